"""Checks, hints and questions of C2_W3."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array, evaluation
from labutils.grading import wording
from labutils.grading.labs._shared import squared_cost_mistakes
from labutils.grading.spec import Case, Exercise, Function, LabSpec, Question, numbers


def _predictions(rng: Generator) -> list[Any]:
    cases = [(numbers(rng, m), numbers(rng, m, low=3.1, high=6)) for m in (3, 5)]
    whole = np.array([3, 2, 9, 8]), np.array([1, 2, 4, 12])
    rule = "It fails when y and yhat hold integers. Divide with `/`, not `//`."
    return [*cases, (numbers(rng, 8), numbers(rng, 8)), Case(whole, rule)]


def _from_predictions(cost: Function) -> Function:
    return lambda y, yhat: cost(yhat, y, None, None)


_MSE_MISTAKES = {
    message: _from_predictions(cost)
    for message, cost in squared_cost_mistakes(lambda yhat, w, b: yhat).items()
} | {
    "It is the root of the mean squared error. Take no root here, and divide by 2m.": (
        lambda y, yhat: np.sqrt(np.mean((yhat - y) ** 2))
    ),
    "It takes the length of the error vector. Square that length.": (
        lambda y, yhat: np.linalg.norm(yhat - y) / (2 * len(y))
    ),
    "Only yhat is squared. Put brackets around the whole error before `** 2`.": (
        lambda y, yhat: np.sum(y - yhat**2) / (2 * len(y))
    ),
    "The errors are not squared. Square each one before you add them up.": (
        lambda y, yhat: np.sum(y - yhat) / (2 * len(y))
    ),
    "It adds y and yhat. An error is their difference.": (
        lambda y, yhat: np.sum((y + yhat) ** 2) / (2 * len(y))
    ),
}


def _tables(rng: Generator) -> list[Any]:
    def case(m: int, n: int, m_val: int, m_test: int) -> tuple[Any, ...]:
        X = rng.permutation(m * n).reshape(m, n) + 0.5  # no two rows or targets are the same
        y = rng.permutation(m) + 100.0
        return X, y, m_val, m_test, np.random.default_rng(rng.integers(1000))

    return [case(7, 2, 2, 1), case(12, 3, 3, 4), case(60, 4, 13, 17)]


# In a table this long, a shuffle never gives a given set of rows by chance.
_LONG = 50
_IGNORES_RNG = (
    "The shuffle does not come from `rng`. Use `rng.permutation`, and neither `np.random` nor a "
    "seed of your own. Then the caller's seed fixes the split."
)
_SPLIT_NAMES = ("X_train", "y_train", "X_val", "y_val", "X_test", "y_test")


def _split_with_two_seeds(split: Function, *args: Any) -> Any:
    """Only further calls can show whether it is `rng` that decides the split."""
    *rest, rng = deepcopy(args)
    result = split(*args)
    X, y = rest[:2]
    if len(y) >= _LONG and isinstance(result, tuple | list) and len(result) == 6:
        again, other = (split(*deepcopy(rest), each) for each in (rng, np.random.default_rng(1000)))
        repeats, varies = (
            np.array_equal(result[0], again[0]),
            not np.array_equal(again[0], other[0]),
        )
        if not repeats or not (varies or _is_one_block(np.asarray(result[0]), X)):
            raise ValueError("the split does not follow rng")
    return result


def _is_one_block(part: Array, X: Array) -> bool:
    """Whether the part is rows that were neighbours in X, with the end of X joined to its start."""
    inside = np.isin(X[:, 0], part)
    return np.sum(inside != np.roll(inside, 1)) <= 2


def _verify_split(
    result: tuple[Array, ...], X: Array, y: Array, m_val: int, m_test: int, rng: Generator
) -> str | None:
    features, targets = result[::2], result[1::2]
    if [part.ndim for part in result] != [2, 1] * 3:
        return (
            f"Return `{', '.join(_SPLIT_NAMES)}`, in that order. Each X is a table of whole rows, "
            "and each y is a vector."
        )
    sizes, wanted = [len(part) for part in targets], [len(y) - m_val - m_test, m_val, m_test]
    if [part.shape for part in features] != [(size, X.shape[1]) for size in sizes]:
        return "In one set, X does not have one whole row for each y. Pick the same rows from both."
    pairs = {(*row, target) for row, target in zip(X, y)}
    found = [(*row, target) for part in zip(features, targets) for row, target in zip(*part)]
    if not pairs.issuperset(found):
        return "Rows of X have lost their targets. Make one shuffled order, and use it for X and y."
    if len(set(found)) < len(found):
        return (
            "An example appears twice, so a held-out example may be trained on. Shuffle once, "
            "with `rng.permutation`, and cut that order into three slices that do not overlap."
        )
    if len(found) < len(y):
        return (
            f"Some examples are in no set: the sizes are {sizes}, not {wanted}. In `order[a:b]`, b "
            "is where the slice ends, not its length. The next slice starts at b."
        )
    if sizes != wanted:
        order = " The right sizes are in the wrong order." * (sorted(sizes) == sorted(wanted))
        return (
            f"The training, validation and test sets must have {wanted} examples, but they have "
            f"{sizes}.{order}"
        )
    if len(y) >= _LONG and any(_is_one_block(part, X) for part in features):
        return (
            "The examples are not shuffled before the cut. In a sorted table, the sets would "
            "then hold different kinds of example."
        )
    return None


def given_fit(X: Array, y: Array) -> Callable[[Array], Array]:
    """Depends on every value that it is given, and never fits them exactly."""
    w = np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ (y - y.mean()))
    return lambda X_new: X_new @ w + y.mean()


def given_error(y: Array, yhat: Array) -> float:
    """Not eval_mse, and not symmetric, so that the order of its arguments shows."""
    return np.mean((yhat - y) ** 2 + np.abs(y))


def _curves(rng: Generator) -> list[Any]:
    def case(m: int, m_val: int, n: int, sizes: list[int]) -> tuple[Any, ...]:
        sets = numbers(rng, m, n), numbers(rng, m), numbers(rng, m_val, n), numbers(rng, m_val)
        return *sets, sizes, given_fit, given_error

    return [case(5, 3, 1, [2, 4]), case(7, 4, 2, [3, 5, 7]), case(12, 9, 3, [2, 5, 6, 11])]


def _curve_with(slip: str) -> Function:
    def curve(
        X_train: Array,
        y_train: Array,
        X_val: Array,
        y_val: Array,
        sizes: list[int],
        fit: Function,
        error: Function,
    ) -> Any:
        error = evaluation.eval_mse if slip == "own error" else error
        errors = []
        for position, size in enumerate(sizes):
            rows = {
                "one too many": slice(size + 1),
                "one too few": slice(size - 1),
                "not first": slice(1, size),
                "last rows": slice(-size, None),
                "rest": slice(size, None),
                "position": slice(position + 1),
                "all rows": slice(None),
                "shrunk": slice(sizes[0]),
            }.get(slip, slice(size))
            X, y = X_train[rows], y_train[rows]
            model = fit(X_train, y_train) if slip == "fits all" else fit(X, y)
            val_model = fit(X_val, y_val) if slip == "fits val" else model
            X, y = (X_train, y_train) if slip == "scores all" else (X, y)
            held = slice(size if slip == "cut val" else None)
            pairs = (y, model(X)), (y_val[held], val_model(X_val[held]))
            errors.append([error(*pair[:: -1 if slip == "crossed" else 1]) for pair in pairs])
        kept: Any = {"last only": errors[-1], "last in list": errors[-1:]}.get(slip, errors)
        return tuple(np.transpose(kept))

    return curve


_FIRST_ROWS = "`X_train[:size]` gives exactly the first `size` rows."
_CURVE_SLIPS = {
    "scores all": (
        "The training error is measured on the whole training set. Measure it on the `size` "
        "examples that the model learned from."
    ),
    "cut val": "The validation set is cut to `size` too. Always use all of it.",
    "fits val": "A model is trained on the validation set. That set is only for scoring.",
    "all rows": "Every model uses the whole training set. Take the first `size` examples.",
    "fits all": "The model is trained on the whole training set. Train a new one for each size.",
    "shrunk": "The loop overwrites `X_train`, so it stays small. Give the cut rows a new name.",
    "one too many": f"Each model gets one example too many. {_FIRST_ROWS}",
    "one too few": f"Each model gets one example too few. {_FIRST_ROWS}",
    "not first": f"The first example is left out. {_FIRST_ROWS}",
    "last rows": f"It takes the last examples. {_FIRST_ROWS}",
    "rest": f"It takes the examples after the first `size`. {_FIRST_ROWS}",
    "position": "It uses the place in the list as the size. Loop with `for size in sizes`.",
    "crossed": "`error_function` gets its arguments swapped. The targets come first: `(y, yhat)`.",
    "own error": "It always uses squared error. Call the argument `error_function`.",
    "last only": "Only the last size's errors are returned. Append both errors for every size.",
    "last in list": "Only the last size is recorded. Move each `append` inside the loop.",
}


def _labels_from(rng: Generator, counts: Any) -> tuple[Array, Array]:
    """Shuffled (y, yhat) that have this confusion matrix."""
    cells = rng.permutation(np.repeat(np.arange(np.size(counts)), np.ravel(counts)))
    return np.divmod(cells, len(counts))


def _classes(rng: Generator) -> list[Any]:
    return [
        _labels_from(rng, [[1, 0, 2], [0, 1, 0], [0, 1, 0]]),
        _labels_from(rng, [[4, 1], [2, 3]]),
        _labels_from(
            rng, rng.integers(1, 3, (4, 4)) + np.diag([3, 2, 4, 5]) + np.eye(4, k=3, dtype=int) * 2
        ),
    ]


def _error_cases(rng: Generator) -> list[Any]:
    rule = "With no mistakes the error is 0, and with no right answers it is 1."
    extremes = np.eye(3, dtype=int), [[0, 2], [1, 0]]
    return [*_classes(rng), *(Case(_labels_from(rng, counts), rule) for counts in extremes)]


def _matrix_cases(rng: Generator) -> list[Any]:
    size = "K is 1 more than the largest class in y or yhat, and at least 2."
    special = {
        f"It fails when the largest class is only in yhat. {size}": [[2, 0, 1], [1, 1, 0], [0] * 3],
        f"It fails when the largest class is only in y. {size}": [[2, 0, 0], [1, 1, 0], [0, 1, 0]],
        f"It fails when a class has no examples. {size}": [[2, 0, 1], [0] * 3, [0, 0, 1]],
        f"It fails when every label is 0. {size}": [[3, 0], [0, 0]],
    }
    return [*_classes(rng), *(Case(_labels_from(rng, c), rule) for rule, c in special.items())]


def _from_matrix(change: Function) -> Function:
    return lambda y, yhat: change(evaluation.confusion_matrix(y, yhat))


_MATRIX_MISTAKES: dict[str, Function] = {
    "It is transposed. The true class picks the row, and the prediction picks the column.": (
        np.transpose
    ),
    "No count goes above 1. In a loop, use `+= 1`. With whole arrays as indices, `+= 1` counts "
    "a repeated pair only once: use a loop or `np.add.at`.": lambda counts: counts > 0,
    "It returns fractions of all examples. Return the counts.": lambda c: c / c.sum(),
    "Each row is divided by its sum. Return the counts.": lambda c: c / c.sum(1, keepdims=True),
    "Only right answers are counted. A mistake goes in its cell too.": lambda c: np.diag(
        np.diag(c)
    ),
    "Only mistakes are counted. Right answers go on the diagonal.": lambda c: (
        c - np.diag(np.diag(c))
    ),
    "It has only two classes. Find K from the labels.": lambda counts: counts[:2, :2],
    "The last class is left out. Classes count from 0, so K is the largest plus 1.": (
        lambda counts: counts[:-1, :-1]
    ),
    "The classes are in reverse order. Class 0 has the first row and column.": np.flip,
    "Each class is one place too early. Classes count from 0, so do not subtract 1.": (
        lambda counts: np.roll(counts, -1, (0, 1))
    ),
    "Every count is 1 too large. Start from `np.zeros`.": lambda counts: counts + 1,
    "The true class picks the column too. Use the prediction for the column.": (
        lambda counts: np.diag(counts.sum(axis=1))
    ),
}


def _decisions(rng: Generator) -> list[Any]:
    ordinary = [[4, 1], [3, 2]], [[7, 5], [2, 3]], [[rng.integers(12, 20), 2], [7, 4]]
    zero = "A score whose formula would divide by 0 is 0."
    special = {
        f"It fails when nothing is predicted as 1. {zero}": [[3, 0], [2, 0]],
        f"It fails when no true label is 1. {zero}": [[3, 2], [0, 0]],
        f"It fails when precision and recall are both 0. {zero}": [[2, 1], [2, 0]],
        f"It fails when every label is 0. {zero}": [[4, 0], [0, 0]],
        "With no false positives, precision is 1.": [[2, 0], [1, 3]],
        "With no false negatives, recall is 1.": [[2, 1], [0, 3]],
    }
    return [
        *(_labels_from(rng, counts) for counts in ordinary),
        *(Case(_labels_from(rng, counts), rule) for rule, counts in special.items()),
    ]


def _harmonic(p: float, r: float) -> tuple[float, float, float]:
    return p, r, 2 * p * r / (p + r)


def _with_counts(formula: Function) -> Function:
    return _from_matrix(lambda counts: _harmonic(*formula(*counts.ravel())))


def _with_f1(formula: Function) -> Function:
    def scores(y: Array, yhat: Array) -> Any:
        precision, recall, _ = evaluation.precision_recall_f1(y, yhat)
        return precision, recall, formula(np.float64(precision), np.float64(recall))

    return scores


_COUNT_MISTAKES: dict[str, Function] = {
    "Precision and recall have changed places. A false positive has yhat = 1 and y = 0, and it "
    "lowers precision.": lambda tn, fp, fn, tp: (tp / (tp + fn), tp / (tp + fp)),
    "True negatives are counted as true positives. A true positive needs y = 1 and yhat = 1.": (
        lambda tn, fp, fn, tp: ((tp + tn) / (tp + tn + fp), (tp + tn) / (tp + tn + fn))
    ),
    "It scores class 0. The true positives are entry [1, 1] of the confusion matrix.": (
        lambda tn, fp, fn, tp: (tn / (tn + fn), tn / (tn + fp))
    ),
    "It takes the true negatives for the true positives, which are entry [1, 1] of the matrix.": (
        lambda tn, fp, fn, tp: (tn / (tn + fp), tn / (tn + fn))
    ),
    "Brackets are missing: `tp / tp + fp` means 1 + fp. Write `tp / (tp + fp)`.": (
        lambda tn, fp, fn, tp: (1 + fp, 1 + fn)
    ),
    "The true positives are missing below the line. Divide by tp + fp, and by tp + fn.": (
        lambda tn, fp, fn, tp: (tp / fp, tp / fn)
    ),
    "Recall uses the true negatives. Divide by tp + fn, the examples that really are 1.": (
        lambda tn, fp, fn, tp: (tp / (tp + fp), tp / (tp + tn))
    ),
    "Recall is the same as precision. It divides by tp + fn.": (
        lambda tn, fp, fn, tp: (tp / (tp + fp),) * 2
    ),
    "Precision is the same as recall. It divides by tp + fp.": (
        lambda tn, fp, fn, tp: (tp / (tp + fn),) * 2
    ),
    "`precision` is the accuracy. Look only at the examples predicted as 1.": (
        lambda tn, fp, fn, tp: ((tp + tn) / (tn + fp + fn + tp), tp / (tp + fn))
    ),
    "Every mistake is counted as both kinds. A false positive needs yhat = 1 and y = 0.": (
        lambda tn, fp, fn, tp: (tp / (tp + fp + fn),) * 2
    ),
    "It divides by all examples. Divide by tp + fp, and by tp + fn.": (
        lambda tn, fp, fn, tp: (tp / (tn + fp + fn + tp),) * 2
    ),
}
_F1_MISTAKES: dict[str, Function] = {
    "`f1` is the ordinary mean. It must be the harmonic mean, 2PR / (P + R).": (
        lambda p, r: (p + r) / 2
    ),
    "`f1` is the geometric mean. It must be the harmonic mean, 2PR / (P + R).": (
        lambda p, r: np.sqrt(p * r)
    ),
    "`f1` lacks the factor 2 of 2PR / (P + R).": lambda p, r: p * r / (p + r),
    "`f1` lacks brackets. Divide by `(precision + recall)`.": lambda p, r: 2 * p * r / p + r,
    "`f1` is only the product. It must be 2PR / (P + R).": lambda p, r: p * r,
    "`f1` has the sum above the line. It must be 2PR / (P + R).": lambda p, r: (
        2 * (p + r) / (p * r)
    ),
}

EXERCISES = (
    Exercise(
        evaluation.eval_mse,
        _predictions,
        hints=(
            "This is the cost of Course 1, but the predictions are already made.",
            r"$\frac{1}{2m} \sum_i \left(\hat{y}^{(i)} - y^{(i)}\right)^2$, where `m = len(y)`.",
            "1. Subtract `y` from `yhat`. 2. Square with `** 2`. 3. Add up with `np.sum`. "
            "4. Divide by `(2 * m)`, with the brackets.",
        ),
        mistakes=_MSE_MISTAKES,
    ),
    Exercise(
        evaluation.split_data,
        _tables,
        returns=_SPLIT_NAMES,
        probe=_split_with_two_seeds,
        verify=_verify_split,
        errors={
            "does not follow rng": _IGNORES_RNG,
            "'NoneType'": "`rng.shuffle` returns nothing. `rng.permutation(m)` returns the order.",
        },
        hints=(
            "Shuffle the row numbers, not the data. Then the same numbers pick from X and from y.",
            "With `order = rng.permutation(len(y))`, the slice `order[a:b]` holds b − a row "
            "numbers, and `X[order[a:b]]` holds those rows.",
            "1. Make `order`. 2. `val` is `order[:m_val]`. 3. `test` is the next `m_test` numbers. "
            "4. `train` is all that follow. 5. Return `X[train], y[train]`, and so on.",
        ),
    ),
    Exercise(
        evaluation.learning_curve,
        _curves,
        returns=("train_errors", "val_errors"),
        hints=(
            "Loop over `sizes`. Each pass trains one new model, and adds one number to each list.",
            "With `X, y = X_train[:size], y_train[:size]` and `model = fit_function(X, y)`, the "
            "training error is `error_function(y, model(X))`.",
            "Start two empty lists. For each size: 1. cut X and y; 2. fit; 3. append the error on "
            "the cut X and y; 4. append the error on all of `X_val` and `y_val`. Return both lists.",
        ),
        mistakes={message: _curve_with(slip) for slip, message in _CURVE_SLIPS.items()},
        errors={
            "no attribute 'predict'": "The model is a function here. Call it as `model(X)`.",
            "'function' and|and 'function'": (
                "The model is used in place of its predictions. `model(X)` gives the predictions."
            ),
            r"broadcast together with shapes \(\d+,\) \(\d+,\)": (
                "The targets and the predictions have different lengths. Compare each y with the "
                "predictions for its own X."
            ),
            "matmul": "X and y must be cut alike, by rows: `X_train[:size]` and `y_train[:size]`.",
        },
    ),
    Exercise(
        evaluation.eval_cat_err,
        _error_cases,
        hints=(
            "A prediction is right or wrong. It does not matter how far apart the two classes are.",
            r"The number of examples with $\hat{y}^{(i)} \neq y^{(i)}$, divided by $m$.",
            "`yhat != y` is an array of True and False. `np.mean` counts each True as 1.",
        ),
        mistakes={
            "It is the accuracy, the fraction right. Count the wrong ones, with `!=`.": (
                lambda y, yhat: np.mean(y == yhat)
            ),
            "It is the number of mistakes. Divide it by m.": lambda y, yhat: np.sum(y != yhat),
            "It is a percentage. Return a fraction, from 0 to 1.": (
                lambda y, yhat: 100 * np.mean(y != yhat)
            ),
            "It divides by 2m, as eval_mse does. A fraction divides by m.": (
                lambda y, yhat: np.mean(y != yhat) / 2
            ),
            "It measures the distance between classes. Each mistake counts as 1: use `!=`.": (
                lambda y, yhat: np.mean(np.abs(y - yhat))
            ),
            "It squares the distance between classes. Each mistake counts as 1: use `!=`.": (
                lambda y, yhat: np.mean((y - yhat) ** 2)
            ),
            "It is the squared error. Classes are not quantities: compare them with `!=`.": (
                evaluation.eval_mse
            ),
            "It subtracts the classes, so mistakes cancel. Compare them with `!=`.": (
                lambda y, yhat: np.mean(yhat - y)
            ),
            "It subtracts the classes. Compare them with `!=`.": lambda y, yhat: np.mean(y - yhat),
            "Only predictions that are too high count. Use `!=`.": lambda y, yhat: np.mean(
                yhat > y
            ),
            "Only predictions that are too low count. Use `!=`.": lambda y, yhat: np.mean(yhat < y),
            "It divides by the number of right answers. Divide by m.": (
                lambda y, yhat: np.sum(y != yhat) / np.sum(y == yhat)
            ),
            "It works only for the classes 0 and 1. Compare the labels with `!=`.": (
                lambda y, yhat: np.mean((y > 0) != (yhat > 0))
            ),
            wording.BROADCAST: lambda y, yhat: np.mean(y[:, None] != yhat),
        },
    ),
    Exercise(
        evaluation.confusion_matrix,
        _matrix_cases,
        hints=(
            "Start from a square table of zeros. Each example adds 1 to one cell.",
            "`K = max(y.max(), yhat.max(), 1) + 1`. Example i belongs in row `y[i]` and column "
            "`yhat[i]`.",
            "1. Find K. 2. `counts = np.zeros((K, K), dtype=int)`. 3. For each example, add 1 to "
            "`counts[y[i], yhat[i]]`. 4. Return `counts`.",
        ),
        mistakes={message: _from_matrix(change) for message, change in _MATRIX_MISTAKES.items()},
        errors={
            r"index 2 is out of bounds for axis . with size [12]": (
                "The table is too small. K is 1 more than the largest class in y or yhat."
            ),
            "Cannot interpret '.*' as a data type": "A shape needs its own brackets: `np.zeros((K, K))`.",
        },
    ),
    Exercise(
        evaluation.precision_recall_f1,
        _decisions,
        returns=("precision", "recall", "f1"),
        hints=(
            "First count the true positives, the false positives and the false negatives.",
            r"$P = \frac{tp}{tp + fp}$, $R = \frac{tp}{tp + fn}$ and $F_1 = \frac{2 P R}{P + R}$.",
            "1. `tp = np.sum((yhat == 1) & (y == 1))`, and likewise `fp` and `fn`. 2. If `tp` is 0, "
            "return `0, 0, 0`. 3. Otherwise use the three formulas.",
        ),
        mistakes={message: _with_counts(formula) for message, formula in _COUNT_MISTAKES.items()}
        | {message: _with_f1(formula) for message, formula in _F1_MISTAKES.items()},
        errors={
            "truth value of an array": (
                "To join two comparisons of arrays, use `&` and put brackets around each: "
                "`(yhat == 1) & (y == 1)`."
            )
        },
    ),
)

QUESTIONS = (
    Question(
        "which_score",
        "You try 40 models and keep the one with the lowest validation error. Which number tells "
        "a customer how well it will do on new data?",
        {
            "Its validation error, since it never trained on those examples.": (
                "Those examples chose the winner, and it won partly by luck. The number flatters it."
            ),
            "Its test error.": "The test set had no part in training or in choosing, so it is fair.",
            "The lowest test error among the 40 models.": (
                "Then the test set makes the choice, and it becomes a second validation set."
            ),
        },
        right="b",
    ),
    Question(
        "which_way",
        "People get 5% of some examples wrong. Your model gets 5% of the training set wrong, and "
        "19% of the validation set. What do you try?",
        {
            "Lower λ.": "That lets the model follow its training set even more closely. The gap grows.",
            "Add polynomial features.": "That fights bias, but the training error is at the baseline already.",
            "Raise λ.": "The large gap means high variance, and a stronger penalty fights variance.",
            "Train for longer.": "The training error is at the baseline already. The trouble is the gap.",
        },
        right="c",
    ),
    Question(
        "more_data",
        "People get 2% wrong. Your model gets 15% of the training set wrong, and 16% of the "
        "validation set. What will ten times more data do to the validation error?",
        {
            "Almost nothing.": (
                "This is high bias. Data closes the gap, and the gap is only one point. Change the model."
            ),
            "Bring it close to 2%.": "The model cannot even fit the examples that it has.",
            "Lower it to about a tenth of its size.": (
                "It falls only towards the training error, and more data does not lower that."
            ),
        },
        right="a",
    ),
    Question(
        "when_transfer",
        "You have 60 labelled photos of sick and healthy leaves. Which start is most likely to help?",
        {
            "A very large new network, so that the bias is low.": (
                "With 60 examples the trouble is variance. A large new network has nothing else to go on."
            ),
            "A network that was trained on a million sound recordings.": (
                "Its layers find patterns in sound. Transfer needs the same kind of input."
            ),
            "Ten exact copies of each photo.": "A copy holds nothing new. Augmentation must change the photo.",
            "A network that was trained on many kinds of photo.": (
                "Its layers already find edges, spots and shapes. Give it a new last layer."
            ),
        },
        right="d",
    ),
    Question(
        "harmonic_mean",
        "One patient in 100 has an illness. A program says that every patient has it. About what "
        "is its F1 score?",
        {
            "0.02": "Precision is 0.01 and recall is 1. The harmonic mean stays near the smaller one.",
            "0.5": "That is the ordinary mean of precision 0.01 and recall 1. F1 is the harmonic mean.",
            "0.99": 'That is the accuracy of the opposite program, which always says "healthy".',
            "1": "Its recall is 1, but F1 needs good precision too.",
        },
        right="a",
    ),
    Question(
        "subgroups",
        "A speech program gets 4% of all words wrong. One user in 20 has a certain accent. What "
        "do you know about its error for those users?",
        {
            "It is close to 4% too.": "An average says little about a small part of the examples.",
            "It may be very high. Measure it.": (
                "Even 60% for them and 1% for the others gives about 4% in all."
            ),
            "It is fine if accent is not one of the features.": (
                "The accent is in the sound itself. Leaving out a column does not make errors equal."
            ),
        },
        right="b",
    ),
)

LAB = LabSpec("C2_W3", EXERCISES, QUESTIONS)
