"""The exercises of C2_W3, and the inputs that test them."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array, Data
from labutils.algorithms._bare import evaluation
from labutils.grading.spec import Arguments, Case, Cases, Exercise, Function, numbers
from labutils.locale import tr


def _predictions(rng: Generator) -> Cases:
    cases = [(numbers(rng, m), numbers(rng, m, low=3.1, high=6)) for m in (3, 5)]
    whole = np.array([3, 2, 9, 8]), np.array([1, 2, 4, 12])
    rule = "It fails when y and yhat hold integers. An array of integers cannot store fractions."
    return [*cases, (numbers(rng, 8), numbers(rng, 8)), Case(whole, rule)]


def _tables(rng: Generator) -> Cases:
    def case(m: int, n: int, m_val: int, m_test: int) -> Arguments:
        X = rng.permutation(m * n).reshape(m, n) + 0.5  # no two rows or targets are the same
        y = rng.permutation(m) + 100.0
        return X, y, m_val, m_test, np.random.default_rng(rng.integers(1000))

    return [case(7, 2, 2, 1), case(12, 3, 3, 4), case(60, 4, 13, 17)]


# In a table this long, a shuffle never gives a given set of rows by chance.
_LONG = 50


_SPLIT_NAMES = ("X_train", "y_train", "X_val", "y_val", "X_test", "y_test")


def _split_with_two_seeds(split: Function, *args: Any) -> object:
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
        return tr(
            "Return `{names}`, in that order. Each X is a table of whole rows, and each y is a "
            "vector.",
            names=", ".join(_SPLIT_NAMES),
        )
    sizes, wanted = [len(part) for part in targets], [len(y) - m_val - m_test, m_val, m_test]
    if [part.shape for part in features] != [(size, X.shape[1]) for size in sizes]:
        return tr(
            "In one set, X does not have one whole row for each y. Pick the same rows from both."
        )
    pairs = {(*row, target) for row, target in zip(X, y)}
    found = [(*row, target) for part in zip(features, targets) for row, target in zip(*part)]
    rows, values = set(map(tuple, X)), set(y)
    if not all(pair[:-1] in rows and pair[-1] in values for pair in found):
        return tr(
            "A set holds a row or a target that is not in the data. Pick whole rows of X and "
            "entries of y, and leave their values as they are."
        )
    if not pairs.issuperset(found):
        return tr(
            "Rows of X have lost their targets. Make one shuffled order, and use it for X and y."
        )
    if len(set(found)) < len(found):
        return tr(
            "An example appears twice, but each must be in exactly one set. Shuffle once, with "
            "`rng.permutation`, and cut that order into three slices that do not overlap."
        )
    if len(found) < len(y):
        return tr(
            "Some examples are in no set: the sizes are {sizes}, not {wanted}. In `order[a:b]`, b "
            "is where the slice ends, not its length. The next slice starts at b.",
            sizes=sizes,
            wanted=wanted,
        )
    if sizes != wanted:
        return tr(
            "The training, validation and test sets must have {wanted} examples, in that order, "
            "but they have {sizes}.",
            sizes=sizes,
            wanted=wanted,
        )
    if len(y) >= _LONG and any(_is_one_block(part, X) for part in features):
        return tr(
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


def _curves(rng: Generator) -> Cases:
    def case(m: int, m_val: int, n: int, sizes: list[int]) -> Arguments:
        sets = numbers(rng, m, n), numbers(rng, m), numbers(rng, m_val, n), numbers(rng, m_val)
        return *sets, sizes, given_fit, given_error

    return [case(5, 3, 1, [2, 4]), case(7, 4, 2, [3, 5, 7]), case(12, 9, 3, [2, 5, 6, 11])]


def _labels_from(rng: Generator, counts: Data) -> tuple[Array, Array]:
    """Shuffled (y, yhat) that have this confusion matrix.

    Its last cells stand at both ends, so that a loop which misses an end shows on every seed.
    """
    cells = np.repeat(np.arange(np.size(counts)), np.ravel(counts))
    return np.divmod([cells[-1], *rng.permutation(cells[:-2]), cells[-2]], len(counts))


def _classes(rng: Generator) -> Cases:
    four = 1 + np.diag([3, 2, 4, 5]) + 2 * np.eye(4, k=3, dtype=int)
    four += rng.multinomial(6, np.full(16, 1 / 16)).reshape(4, 4)
    tables = [[1, 0, 2], [0, 1, 0], [0, 1, 0]], [[4, 1], [2, 3]], four
    return [_labels_from(rng, counts) for counts in tables]


def _error_cases(rng: Generator) -> Cases:
    rule = "With no mistakes the error must be 0, and with no right answers it must be 1."
    extremes = np.eye(3, dtype=int), [[0, 2], [1, 0]]
    return [*_classes(rng), *(Case(_labels_from(rng, counts), rule) for counts in extremes)]


def _matrix_cases(rng: Generator) -> Cases:
    one_side = (
        "It fails when the largest class is in only one of y and yhat. K must be 1 more than the "
        "largest class in y or yhat."
    )
    absent = "It fails when a class has no examples. That class still needs its row and its column."
    special = [
        (one_side, [[2, 0, 1], [1, 1, 0], [0, 0, 0]]),
        (one_side, [[2, 0, 0], [1, 1, 0], [0, 1, 0]]),
        (absent, [[2, 0, 1], [0, 0, 0], [0, 0, 1]]),
        ("It fails when every label is 0. K must be at least 2.", [[3, 0], [0, 0]]),
    ]
    return [*_classes(rng), *(Case(_labels_from(rng, c), rule) for rule, c in special)]


def _decisions(rng: Generator) -> Cases:
    more = rng.integers(3)
    ordinary = [[4, 1], [3, 2]], [[7, 5], [2, 3]], [[19 - more, 2], [7, 4 + more]]
    special = {
        # First, since F1 divides by 0 in the next three cases too.
        "It fails when precision and recall are both 0. F1 must then be 0.": [[2, 1], [2, 0]],
        "It fails when nothing is predicted as 1. A score that would divide by 0 must be 0.": [
            [3, 0],
            [2, 0],
        ],
        "It fails when no true label is 1. A score that would divide by 0 must be 0.": [
            [3, 2],
            [0, 0],
        ],
        "It fails when every label is 0. All three scores must then be 0.": [[4, 0], [0, 0]],
        "It fails when there are no false positives. Precision must then be 1.": [[2, 0], [1, 3]],
        "It fails when there are no false negatives. Recall must then be 1.": [[2, 1], [0, 3]],
    }
    return [
        *(_labels_from(rng, counts) for counts in ordinary),
        *(Case(_labels_from(rng, counts), rule) for rule, counts in special.items()),
    ]


EXERCISES = (
    Exercise(evaluation.eval_mse, _predictions),
    Exercise(
        evaluation.split_data,
        _tables,
        returns=_SPLIT_NAMES,
        probe=_split_with_two_seeds,
        verify=_verify_split,
    ),
    Exercise(evaluation.learning_curve, _curves, returns=("train_errors", "val_errors")),
    Exercise(evaluation.eval_cat_err, _error_cases),
    Exercise(evaluation.confusion_matrix, _matrix_cases),
    Exercise(evaluation.precision_recall_f1, _decisions, returns=("precision", "recall", "f1")),
)
