"""The misconceptions behind wrong answers in C1_W3."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import linear, logistic, sigmoid
from labutils.grading.labs._shared import B_PER_FEATURE, ONE_SLOPE, gradient_mistakes, slopes
from labutils.grading.spec import Mistakes

_cost = logistic.compute_cost
_OUTSIDE = "`b` is added after the sigmoid. It belongs inside: `sigmoid(X @ w + b)`."


def _probability(X: Array, w: Array, b: float) -> Array:
    return sigmoid(X @ w + b)


def _log_loss(f: Array, y: Array) -> Array:
    return -y * np.log(f) - (1 - y) * np.log(1 - f)


def _gradient_plus(
    X: Array, y: Array, w: Array, b: float, on_w: Array, on_b: float = 0
) -> tuple[Array, float]:
    dj_dw, dj_db = logistic.compute_gradient(X, y, w, b)
    return dj_dw + on_w / len(y), dj_db + on_b / len(y)


MISTAKES: Mistakes = {
    "sigmoid": {
        "It gives 1 + e^(−z). Note that `1/1 + …` divides by 1 alone: the whole sum under the "
        "line needs brackets.": lambda z: 1 + np.exp(-z),
        "The curve falls where it must rise, as when the exponent has the wrong sign.": (
            lambda z: 1 / (1 + np.exp(z))
        ),
        "2.718 is only close to e. `np.exp(-z)` is exact.": lambda z: 1 / (1 + 2.718**-z),
    },
    "compute_cost": {
        "The sign is wrong. The log of a probability is negative, so both terms need a minus.": (
            lambda X, y, w, b: -_cost(X, y, w, b)
        ),
        "It skips the sigmoid, and takes the log of z. Use f = sigmoid(z).": (
            lambda X, y, w, b: np.mean(_log_loss(X @ w + b, y))
        ),
        "The two classes have changed places. With f = sigmoid(z), y must go with log(f), and "
        "1 − y with log(1 − f).": lambda X, y, w, b: _cost(X, 1 - y, w, b),
        "The examples with y = 0 cost nothing. Their loss is −log(1 − f).": (
            lambda X, y, w, b: np.mean(-y * np.log(_probability(X, w, b)))
        ),
        "It divides by 2m. The log loss has no square, so its cost divides by m.": (
            lambda X, y, w, b: _cost(X, y, w, b) / 2
        ),
        "This is the squared error. Use the log loss.": lambda X, y, w, b: (
            np.mean((_probability(X, w, b) - y) ** 2) / 2
        ),
        B_PER_FEATURE: lambda X, y, w, b: _cost(X, y, w, len(w) * b),
    },
    "compute_gradient": {
        **gradient_mistakes(_probability),
        "It skips the sigmoid. The error is sigmoid(z) − y.": linear.compute_gradient,
        _OUTSIDE: lambda X, y, w, b: slopes(sigmoid(X @ w) + b - y, X),
        "It uses the log loss as the error. The error is f − y, with no log.": (
            lambda X, y, w, b: slopes(_log_loss(_probability(X, w, b), y), X)
        ),
        "The error uses the class, 0 or 1. Use the probability.": (
            lambda X, y, w, b: slopes(logistic.predict(X, w, b) - y, X)
        ),
        ONE_SLOPE: lambda X, y, w, b: slopes(_probability(X, w, b) - y, np.ones(len(y))),
    },
    "predict": {
        "Its boundary is at z = 0.5. Compare the probability with 0.5, or z with 0.": (
            lambda X, w, b: X @ w + b >= 0.5
        ),
        "It returns the probabilities. Compare them with 0.5, and return 0 or 1.": _probability,
        "It returns z. Return the class, 0 or 1.": linear.predict,
        B_PER_FEATURE: lambda X, w, b: logistic.predict(X, w, len(w) * b),
    },
    "compute_cost_reg": {
        "It penalises b too. The penalty is on the weights alone.": lambda X, y, w, b, lambda_: (
            _cost(X, y, w, b) + lambda_ / (2 * len(y)) * (w @ w + b**2)
        ),
        "The penalty has λ/m. It must have λ/2m.": lambda X, y, w, b, lambda_: (
            _cost(X, y, w, b) + lambda_ / len(y) * w @ w
        ),
        "The penalty is m times too large, as with λ/2. It must have λ/2m, and be added once.": (
            lambda X, y, w, b, lambda_: _cost(X, y, w, b) + lambda_ / 2 * w @ w
        ),
        "The penalty is halved twice. It must have λ/2m.": lambda X, y, w, b, lambda_: (
            _cost(X, y, w, b) + lambda_ / (4 * len(y)) * w @ w
        ),
        "It squares the sum of w. Square each weight first, then add them up.": (
            lambda X, y, w, b, lambda_: _cost(X, y, w, b) + lambda_ / (2 * len(y)) * w.sum() ** 2
        ),
        "It subtracts the penalty, which rewards large weights. Add it.": (
            lambda X, y, w, b, lambda_: _cost(X, y, w, b) - lambda_ / (2 * len(y)) * w @ w
        ),
        "The first weight is left out of the penalty. Here b is apart, so all of w counts.": (
            lambda X, y, w, b, lambda_: _cost(X, y, w, b) + lambda_ / (2 * len(y)) * w[1:] @ w[1:]
        ),
    },
    "compute_gradient_reg": {
        "It penalises b too. `dj_db` must stay as it is.": lambda X, y, w, b, lambda_: (
            _gradient_plus(X, y, w, b, lambda_ * w, lambda_ * b)
        ),
        "The new term has λ/2m. The 2 cancels in the derivative, and leaves λ/m.": (
            lambda X, y, w, b, lambda_: _gradient_plus(X, y, w, b, lambda_ / 2 * w)
        ),
        "It subtracts the new term, which would make the weights grow. Add it.": (
            lambda X, y, w, b, lambda_: _gradient_plus(X, y, w, b, -lambda_ * w)
        ),
        "Every slope gets the sum of all weights. Each gets its own weight alone: no sum.": (
            lambda X, y, w, b, lambda_: _gradient_plus(X, y, w, b, lambda_ * w.sum())
        ),
        "The weights are squared. The derivative of w² is 2w, so the new term has w itself.": (
            lambda X, y, w, b, lambda_: _gradient_plus(X, y, w, b, lambda_ * w**2)
        ),
    },
}

_SAME_FOR_EVERY_LAMBDA = "The result is the same for every λ. `lambda_` must scale the penalty."
IGNORED = {
    "compute_cost_reg": {"lambda_": _SAME_FOR_EVERY_LAMBDA},
    "compute_gradient_reg": {"lambda_": _SAME_FOR_EVERY_LAMBDA},
}
