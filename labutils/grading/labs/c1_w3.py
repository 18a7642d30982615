"""Checks, hints and questions of C1_W3."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import linear, logistic
from labutils.algorithms.logistic import sigmoid
from labutils.grading import wording
from labutils.grading.labs._shared import gradient_mistakes
from labutils.grading.labs._tables import (
    score_mistakes,
    table_cases,
    table_gradient_mistakes,
    without_targets,
)
from labutils.grading.spec import (
    Case,
    Exercise,
    Function,
    LabSpec,
    Question,
    number,
    numbers,
    weights_first,
)

# Room for the small number that some answers add inside each log.
COST_TOLERANCE = 2e-4


def _probability(X: Any, w: Any, b: Any) -> Any:
    return sigmoid(X @ w + b)


def _scores(rng: Generator) -> list[Any]:
    return [
        (np.array([number(rng, -3, -1), number(rng, 0.2, 3)]),),
        (numbers(rng, 5),),
        (np.array([-8.0, -0.5, 0.0, 2.5, 4.0, 9.0]),),
        Case((number(rng),), "It fails when z is one number, which has no length and no shape."),
        Case((numbers(rng, 2, 3),), "It fails when z is a table. `np.exp` takes any shape."),
        Case((np.array([-2, 0, 3]),), "It fails on integers. Their array cannot store fractions."),
    ]


def _labelled(rng: Generator) -> list[Case]:
    return table_cases(rng, labels=True)


def _costs(rng: Generator) -> list[Case]:
    # With every z between 0 and 1, a skipped sigmoid gives a number and not just one more NaN.
    X, w = numbers(rng, 7, 2, low=0.2, high=0.8), numbers(rng, 2, low=0.2, high=0.4)
    return [*_labelled(rng), Case((X, np.array([1, 0, 0, 1, 1, 0, 1]), w, 0.2))]


def _decisions(rng: Generator) -> list[Any]:
    def case(m: int, n: int) -> tuple[Any, ...]:
        """Scores on both sides of 0, some of them close to it, so that any shift changes a class."""
        while True:
            w, b = numbers(rng, n, low=-2, high=2), number(rng, 1.1, 1.9) * (-1) ** n
            X = numbers(rng, 400, n)
            z = X @ w + b
            bands = [(0.005, 0.2), (-0.2, -0.005), (0.6, 0.95), (-5, -0.6), (1.1, 5)]
            rows = [np.flatnonzero((low < z) & (z < high)) for low, high in bands]
            if min(map(len, rows)) >= 4:
                return X[[rows[k % 5][k // 5] for k in rng.permutation(m)]], w, b

    on_the_line = np.array([[1.0, 2.0], [3.0, 0.5], [-2.0, 1.0]]), np.array([2.0, -1.5]), 1.0
    rule = "A probability of exactly 0.5 must give 1. Compare with `>=`, not `>`, and do not round."
    special = without_targets(_labelled(rng))[-3:]
    return [
        *(case(m, n) for m, n in ((4, 2), (7, 3), (12, 4), (20, 5))),
        Case(on_the_line, rule),
        *(each for each in special if np.abs(linear.predict(*each.args)).min() > 1e-9),
    ]


def _penalised(rng: Generator) -> list[Case]:
    cases = _labelled(rng)
    lambdas = [number(rng, low, low + 0.4) for low in (2.3, 0.3, 4.1, 1.2, 1.5, 0.5)]
    return [
        *(Case((*case.args, lambda_), case.rule) for case, lambda_ in zip(cases, [*lambdas, 3])),
        Case((*cases[1].args, 0.0), "It fails when `lambda_` is 0, which means no penalty."),
    ]


def _loss(formula: Function) -> Function:
    return lambda X, y, w, b: np.mean(formula(_probability(X, w, b), y, X @ w + b))


def _log_loss(f: Any, y: Any) -> Any:
    return -y * np.log(f) - (1 - y) * np.log(1 - f)


_LOSS_MISTAKES: dict[str, Function] = {
    "The sign is wrong. The log of a probability is negative, so both terms need a minus.": (
        lambda f, y, z: -_log_loss(f, y)
    ),
    "The term for y = 0 has the wrong sign. Both terms are subtracted: check the brackets.": (
        lambda f, y, z: -y * np.log(f) + (1 - y) * np.log(1 - f)
    ),
    "The term for y = 1 has the wrong sign. Both terms are subtracted.": (
        lambda f, y, z: y * np.log(f) - (1 - y) * np.log(1 - f)
    ),
    "It skips the sigmoid, and takes the log of z. Use f = sigmoid(z).": (
        lambda f, y, z: _log_loss(z, y)
    ),
    "The sigmoid is applied twice.": lambda f, y, z: _log_loss(sigmoid(f), y),
    "The two cases are swapped: y goes with log(f), and 1 − y with log(1 − f).": (
        lambda f, y, z: _log_loss(f, 1 - y)
    ),
    "The term for y = 0 is missing: subtract (1 − y) · log(1 − f) too.": (
        lambda f, y, z: -y * np.log(f)
    ),
    "The term for y = 1 is missing: subtract y · log(f) too.": (
        lambda f, y, z: -(1 - y) * np.log(1 - f)
    ),
    "Both terms use log(f). The term for y = 0 uses log(1 − f).": lambda f, y, z: -np.log(f),
    "It has 1 − log(f) where log(1 − f) belongs.": (
        lambda f, y, z: -y * np.log(f) - (1 - y) * (1 - np.log(f))
    ),
    "`1 - y` needs brackets before it is multiplied.": (
        lambda f, y, z: -y * np.log(f) - 1 - y * np.log(1 - f)
    ),
    "`1 - y` needs its own brackets inside the sum.": (
        lambda f, y, z: -(y * np.log(f) + 1 - y * np.log(1 - f))
    ),
    "It divides by 2m. The log loss has no square, so its cost divides by m.": (
        lambda f, y, z: _log_loss(f, y) / 2
    ),
    "It uses the log to base 10. Use the natural log, `np.log`.": (
        lambda f, y, z: _log_loss(f, y) / np.log(10)
    ),
    "It uses the log to base 2. Use the natural log, `np.log`.": (
        lambda f, y, z: _log_loss(f, y) / np.log(2)
    ),
    "This is the squared error. Use the log loss.": lambda f, y, z: (f - y) ** 2 / 2,
    "This is the mean squared error. Use the log loss.": lambda f, y, z: (f - y) ** 2,
    "The logs are missing: the loss is −log(f) or −log(1 − f).": (
        lambda f, y, z: -y * f - (1 - y) * (1 - f)
    ),
    f"{wording.BROADCAST} The mean hides it.": lambda f, y, z: _log_loss(f[:, None], y),
    wording.BROADCAST: lambda f, y, z: _log_loss(f[:, None], y).sum(axis=0),
}

_OUTSIDE = "`b` is added after the sigmoid. It belongs inside: `sigmoid(X @ w + b)`."


def _cost_plus(formula: Function) -> Function:
    def cost(X: Any, y: Any, w: Any, b: float, lambda_: float) -> Any:
        return formula(logistic.compute_cost(X, y, w, b), lambda_ / (2 * len(y)), w, b, len(y))

    return cost


# J is the plain cost, and c is λ/2m.
_PENALTY_MISTAKES: dict[str, Function] = {
    "It penalises b too. The penalty is on the weights alone.": (
        lambda J, c, w, b, m: J + c * (w @ w + b**2)
    ),
    "The penalty has λ/m. It must have λ/2m.": lambda J, c, w, b, m: J + 2 * c * w @ w,
    "The penalty has λ/2. It must have λ/2m.": lambda J, c, w, b, m: J + m * c * w @ w,
    "The penalty has λ alone. It must have λ/2m.": lambda J, c, w, b, m: J + 2 * m * c * w @ w,
    "The penalty is multiplied by m: `lambda_/2*m` means (λ/2)·m. Write `(2 * m)`.": (
        lambda J, c, w, b, m: J + m**2 * c * w @ w
    ),
    "The penalty is halved twice. It must have λ/2m.": lambda J, c, w, b, m: J + c * w @ w / 2,
    "The penalty is divided by m twice. It must have λ/2m.": (
        lambda J, c, w, b, m: J + c * w @ w / m
    ),
    "The penalty is divided by the number of features. Divide by 2m, with m examples.": (
        lambda J, c, w, b, m: J + c * m / len(w) * w @ w
    ),
    "The penalty averages the squared weights. Add them up.": (
        lambda J, c, w, b, m: J + c * np.mean(w**2)
    ),
    "It squares the sum of w. Square each weight first, then add them up.": (
        lambda J, c, w, b, m: J + c * w.sum() ** 2
    ),
    "The weights are not squared in the penalty.": lambda J, c, w, b, m: J + c * w.sum(),
    "The penalty takes the absolute value of each weight. This one takes the square.": (
        lambda J, c, w, b, m: J + c * np.abs(w).sum()
    ),
    "The penalty has the length of w. Square it: the sum of squares needs no root.": (
        lambda J, c, w, b, m: J + c * np.linalg.norm(w)
    ),
    "It subtracts the penalty, which rewards large weights. Add it.": (
        lambda J, c, w, b, m: J - c * w @ w
    ),
    "The first weight is left out of the penalty. Here b is apart, so all of w counts.": (
        lambda J, c, w, b, m: J + c * w[1:] @ w[1:]
    ),
    "The last weight is left out of the penalty. Here b is apart, so all of w counts.": (
        lambda J, c, w, b, m: J + c * w[:-1] @ w[:-1]
    ),
    "Only the last weight is in the penalty. Inside the loop, add with `+=`.": (
        lambda J, c, w, b, m: J + c * w[-1] ** 2
    ),
    "The squared weights are never added up. Sum them, to get one number.": (
        lambda J, c, w, b, m: J + c * w**2
    ),
    "It returns the penalty alone. Add the cost from `compute_cost`.": (
        lambda J, c, w, b, m: c * w @ w
    ),
    "The penalty is missing: this is the plain cost.": lambda J, c, w, b, m: J,
    "The plain cost is divided by m again. `compute_cost` has done that already.": (
        lambda J, c, w, b, m: J / m + c * w @ w
    ),
    "λ/2m multiplies the plain cost too. It multiplies the squared weights alone.": (
        lambda J, c, w, b, m: c * (J + w @ w)
    ),
}


def _gradient_plus(formula: Function) -> Function:
    def gradient(X: Any, y: Any, w: Any, b: float, lambda_: float) -> Any:
        return formula(*logistic.compute_gradient(X, y, w, b), lambda_ / len(y), w, b, len(y))

    return gradient


_NO_LAMBDA = "The penalty is the same for every λ. Multiply it by `lambda_`."
_OTHER_ORDER = (
    "`dj_dw` and `dj_db` have changed places. Unpack them in the order that your "
    "`compute_gradient` returns them."
)
# c is λ/m.
_DECAY_MISTAKES: dict[str, Function] = {
    "It penalises b too. `dj_db` stays as it is.": (
        lambda dw, db, c, w, b, m: (dw + c * w, db + c * b)
    ),
    "The new term has λ/2m. The 2 cancels in the derivative, and leaves λ/m.": (
        lambda dw, db, c, w, b, m: (dw + c * w / 2, db)
    ),
    "The new term has 2λ/m. The 2 cancels in the derivative, and leaves λ/m.": (
        lambda dw, db, c, w, b, m: (dw + 2 * c * w, db)
    ),
    "The new term is not divided by m. It is λ/m times w.": (
        lambda dw, db, c, w, b, m: (dw + m * c * w, db)
    ),
    "The new term is divided by m twice. Add it after the plain gradient is averaged.": (
        lambda dw, db, c, w, b, m: (dw + c * w / m, db)
    ),
    "The new term is divided by the number of features. Divide by m, the number of examples.": (
        lambda dw, db, c, w, b, m: (dw + c * m / len(w) * w, db)
    ),
    "It subtracts the new term, which would make the weights grow. Add it.": (
        lambda dw, db, c, w, b, m: (dw - c * w, db)
    ),
    "The weights are squared. The derivative of w² is 2w, so the new term has w itself.": (
        lambda dw, db, c, w, b, m: (dw + c * w**2, db)
    ),
    "Every slope gets the sum of all weights. Each gets its own weight alone: no sum.": (
        lambda dw, db, c, w, b, m: (dw + c * w.sum(), db)
    ),
    "It adds the penalty itself. Add its derivative: λ/m times w.": (
        lambda dw, db, c, w, b, m: (dw + c * w @ w / 2, db)
    ),
    "The new term lacks the factor w.": lambda dw, db, c, w, b, m: (dw + c, db),
    "The new term multiplies `dj_dw`. It must multiply w.": (
        lambda dw, db, c, w, b, m: (dw + c * dw, db)
    ),
    "The first weight gets no penalty. Here b is apart, so all of w does.": (
        lambda dw, db, c, w, b, m: (dw + c * np.append(0, w[1:]), db)
    ),
    "The new term replaces the plain gradient. Add the two.": (
        lambda dw, db, c, w, b, m: (c * w, db)
    ),
    "The penalty is missing: this is the plain gradient.": lambda dw, db, c, w, b, m: (dw, db),
    _OTHER_ORDER: lambda dw, db, c, w, b, m: (db + c * w, dw),
    f"{_OTHER_ORDER} The new term went to the slope of b.": (
        lambda dw, db, c, w, b, m: (dw, db + c * w)
    ),
}

EXERCISES = (
    Exercise(
        sigmoid,
        _scores,
        hints=(
            "`np.exp` takes one number or a whole array, so you need no loop.",
            r"$g(z) = \frac{1}{1 + e^{-z}}$",
            "Return 1 divided by the whole of `1 + np.exp(-z)`. Put that sum in brackets.",
        ),
        mistakes={
            "`1/1 + …` divides by 1 alone. Put brackets around the whole sum under the line.": (
                lambda z: 1 + np.exp(-z)
            ),
            "The exponent has the wrong sign, so the curve falls. Use `np.exp(-z)`.": (
                lambda z: 1 / (1 + np.exp(z))
            ),
            "The exponential is subtracted from 1. Add it.": lambda z: 1 / (1 - np.exp(-z)),
            "The minus is outside the exponential. It belongs inside: `np.exp(-z)`.": (
                lambda z: 1 / (1 - np.exp(z))
            ),
            "The `1 +` under the line is missing.": np.exp,
            "The 1 is inside the exponential. Add it afterwards.": lambda z: 1 / np.exp(1 - z),
            "It multiplies e by −z. The power of e is `np.exp(-z)`.": lambda z: 1 / (1 - np.e * z),
            "It uses a power of 2. The power of e is `np.exp(-z)`.": lambda z: 1 / (1 + 2.0**-z),
            **{
                f"{e} is only close to e. `np.exp(-z)` is exact.": lambda z, e=e: 1 / (1 + e**-z)
                for e in (2.7, 2.71, 2.72, 2.718)
            },
        },
        errors={"name 'e' is not": "Python does not know `e`. The power of e is `np.exp(-z)`."},
    ),
    Exercise(
        logistic.compute_cost,
        _costs,
        tolerance=COST_TOLERANCE,
        hints=(
            "First find the probabilities `f` with your `sigmoid`. Then one loss for each example.",
            r"$J = \frac{1}{m} \sum_i \left[ -y^{(i)} \log f^{(i)} - (1 - y^{(i)}) \log(1 - f^{(i)}) "
            r"\right]$",
            "1. `f = sigmoid(X @ w + b)`. 2. Make the array of losses, with `np.log(f)` and "
            "`np.log(1 - f)`. 3. Return its mean.",
        ),
        mistakes={
            **{message: _loss(formula) for message, formula in _LOSS_MISTAKES.items()},
            **score_mistakes(logistic.compute_cost),
            _OUTSIDE: lambda X, y, w, b: np.mean(_log_loss(sigmoid(X @ w) + b, y)),
        },
        errors={
            "math domain error|expected a positive input": (
                "It takes the log of a number that is not positive. Did it skip the sigmoid?"
            ),
        },
    ),
    Exercise(
        logistic.compute_gradient,
        _labelled,
        returns=("dj_dw", "dj_db"),
        tidy=weights_first,
        hints=(
            "It is last week's gradient. Only the prediction inside the error is new.",
            r"With $\mathbf{f} = g(X \mathbf{w} + b)$: `dj_dw` is $\frac{1}{m} X^T (\mathbf{f} - "
            r"\mathbf{y})$, and `dj_db` is the mean of $\mathbf{f} - \mathbf{y}$.",
            "1. `errors` is `sigmoid(X @ w + b)` minus `y`. 2. Divide `X.T @ errors` by m. "
            "3. Take the mean of `errors`. 4. `return dj_dw, dj_db`.",
        ),
        mistakes={
            "It skips the sigmoid. The error is sigmoid(z) − y.": linear.compute_gradient,
            **gradient_mistakes(_probability),
            **table_gradient_mistakes(_probability),
            **score_mistakes(logistic.compute_gradient),
            **{
                message: lambda X, y, w, b, e=error: linear.compute_gradient(
                    X, -e(X @ w, b, y), 0 * w, 0
                )
                for message, error in {
                    _OUTSIDE: lambda s, b, y: sigmoid(s) + b - y,
                    "y is subtracted inside the sigmoid. Subtract it afterwards.": (
                        lambda s, b, y: sigmoid(s + b - y)
                    ),
                    "It uses the log loss as the error. The error is f − y, with no log.": (
                        lambda s, b, y: _log_loss(sigmoid(s + b), y)
                    ),
                    "The error uses the class, 0 or 1. Use the probability.": (
                        lambda s, b, y: 1.0 * (s + b >= 0) - y
                    ),
                    "The errors have a factor f(1 − f). With the log loss that factor cancels.": (
                        lambda s, b, y: (sigmoid(s + b) - y) * sigmoid(s + b) * sigmoid(-s - b)
                    ),
                }.items()
            },
        },
    ),
    Exercise(
        logistic.predict,
        _decisions,
        hints=(
            "Find the probabilities, then compare them with 0.5. A comparison works on a whole array.",
            r"$\hat{y} = 1$ if $g(\mathbf{w} \cdot \mathbf{x} + b) \ge 0.5$, and otherwise $\hat{y} = 0$.",
            "1. `f = sigmoid(X @ w + b)`. 2. `f >= 0.5` is an array of True and False. "
            "3. `.astype(int)` turns those into 1 and 0.",
        ),
        mistakes={
            "It compares z with 0.5. Compare the probability with 0.5, or z with 0.": (
                lambda X, w, b: X @ w + b >= 0.5
            ),
            "It tests whether z is above 0.5. Compare the probability with 0.5, or z with 0.": (
                lambda X, w, b: X @ w + b > 0.5
            ),
            "It returns the probabilities. Compare them with 0.5, and return 0 or 1.": _probability,
            "It returns z. Return the class, 0 or 1.": linear.predict,
            "It compares the probability with 0, so every answer is 1. Compare it with 0.5.": (
                lambda X, w, b: np.ones(len(X))
            ),
            "Every answer is 0. Compare each probability with 0.5, before any `int` or `astype`.": (
                lambda X, w, b: np.zeros(len(X))
            ),
            "The classes are swapped. A high probability means 1.": lambda X, w, b: X @ w + b < 0,
            "The classes are −1 and 1. They must be 0 and 1.": lambda X, w, b: np.sign(X @ w + b),
            _OUTSIDE: lambda X, w, b: sigmoid(X @ w) + b >= 0.5,
            **score_mistakes(logistic.predict),
        },
    ),
    Exercise(
        logistic.compute_cost_reg,
        _penalised,
        tolerance=COST_TOLERANCE,
        hints=(
            "Call your `compute_cost`, and add one number to it. `b` has no part in that number.",
            r"The penalty is $\frac{\lambda}{2m} \sum_j w_j^2$, where `m = len(y)`.",
            "1. Add up `w ** 2`. 2. Multiply by `lambda_ / (2 * m)`, with the brackets. 3. Add "
            "`compute_cost(X, y, w, b)`.",
        ),
        mistakes={
            **{message: _cost_plus(wrong) for message, wrong in _PENALTY_MISTAKES.items()},
            _NO_LAMBDA: lambda *args: logistic.compute_cost_reg(*args[:4]),
        },
    ),
    Exercise(
        logistic.compute_gradient_reg,
        _penalised,
        returns=("dj_dw", "dj_db"),
        tidy=weights_first,
        hints=(
            "Call your `compute_gradient`. Only one of its two results changes.",
            r"Add $\frac{\lambda}{m} w_j$ to each $\frac{\partial J}{\partial w_j}$.",
            "1. Get `dj_dw, dj_db` from `compute_gradient`. 2. Add `lambda_ / m` times the array `w` "
            "to `dj_dw`. 3. Return both.",
        ),
        mistakes={
            **{message: _gradient_plus(wrong) for message, wrong in _DECAY_MISTAKES.items()},
            _NO_LAMBDA: lambda *args: logistic.compute_gradient_reg(*args[:4]),
        },
        errors={
            "invalid index to scalar|'(numpy.)?float(64)?' object (is not subs|does not support item)": (
                f"One number is indexed as if it were an array. Perhaps {_OTHER_ORDER}"
            ),
        },
    ),
)

QUESTIONS = (
    Question(
        "lower_threshold",
        "A clinic lowers the threshold from 0.5 to 0.2. What happens?",
        {
            "The model learns new values of w and b.": "The threshold is used after training. w and b stay.",
            "Fewer tumours are called malignant.": "A probability of 0.3 used to give 0. Now it gives 1.",
            "More tumours are called malignant.": (
                "Fewer cancers are missed, and there are more false alarms."
            ),
        },
        right="c",
    ),
    Question(
        "largest_loss",
        "A tumour is malignant. How large can its log loss be?",
        {
            "There is no limit.": "−log(f) grows without end as f nears 0.",
            "At most 1, because f is at most 1.": "f is at most 1, but −log(0.01) is already 4.6.",
            "At most log 2, about 0.69.": "That is the loss at f = 0.5. A wrong answer costs more.",
        },
        right="a",
    ),
    Question(
        "why_log_loss",
        "Why do we not train the sigmoid on squared error?",
        {
            "That cost has sharp corners, where there is no gradient.": (
                "It is smooth: the sigmoid and the square both have a slope everywhere."
            ),
            "That cost is almost flat where the model is badly wrong.": (
                "It is not convex, and a descent crawls on the flat parts. The log loss stays steep there."
            ),
            "That cost cannot be computed for labels 0 and 1.": "It can: the left surface shows it.",
        },
        right="b",
    ),
    Question(
        "one_point",
        "On a test set of 142 tumours your model scores 91.5%, and a friend's scores 92.3%. What "
        "can you conclude?",
        {
            "Your code has a bug.": "Right code gave both scores above, after different numbers of steps.",
            "Your friend's model has a lower cost.": "Accuracy can fall while the cost falls, as it did above.",
            "Your friend's model is better on new patients.": "Another 142 tumours could reverse the order.",
            "Very little: they differ by one tumour.": "130 against 131. One tumour is 0.7 percentage points here.",
        },
        right="d",
    ),
    Question(
        "huge_lambda",
        "With a huge λ, what probability does the model give to every patient?",
        {
            "The share of abnormal patients in the training set": (
                "The weights go to 0, but b has no penalty, so it still learns that share."
            ),
            "Exactly 0.5, because every parameter is pushed to 0": "That needs b = 0, and b has no penalty.",
            "Exactly 0": "That needs a huge negative b, and the abnormal patients would have a huge loss.",
        },
        right="a",
    ),
    Question(
        "overfit_cure",
        "A model scores 0.99 on its training set and 0.80 on held-out data. Which change may help?",
        {
            "A higher degree": "More features let it follow the accidents of the training set still better.",
            "A larger λ": "It overfits. A larger penalty helps, and so do more data or fewer features.",
            "More steps of descent": "That fits the training set better, and it fits too well already.",
        },
        right="b",
    ),
)

LAB = LabSpec("C1_W3", EXERCISES, QUESTIONS)
