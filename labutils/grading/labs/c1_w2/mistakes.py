"""The misconceptions behind wrong answers in C1_W2."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import linear
from labutils.grading.labs._shared import (
    B_PER_FEATURE,
    ONE_SLOPE,
    gradient_mistakes,
    slopes,
    squared_cost_mistakes,
)
from labutils.grading.spec import Mistakes


def _scaled(X: Array, mu: Array, sigma: Array) -> tuple[Array, Array, Array]:
    return (X - mu) / sigma, mu, sigma


def _summed_over_features(X: Array, y: Array, w: Array, b: float) -> tuple[Array, float]:
    return slopes(X @ w + b - y, X.sum(axis=1))


def _without_intercept(X: Array, y: Array) -> Array:
    return np.linalg.solve(X.T @ X, X.T @ y)


def _intercept_first(X: Array, y: Array) -> tuple[Array, float]:
    w, b = linear.normal_equation(X, y)
    return np.append(b, w[:-1]), w[-1]


def _reciprocals(X: Array, y: Array) -> tuple[Array, float]:
    A = np.column_stack([X, np.ones(len(X))])
    theta = 1 / (A.T @ A) @ A.T @ y
    return theta[:-1], theta[-1]


MISTAKES: Mistakes = {
    "predict": {
        "The products are not added up. `*` multiplies entry by entry; the matrix product is "
        "`@`.": lambda X, w, b: X * w + b,
        B_PER_FEATURE: lambda X, w, b: X @ w + len(w) * b,
        "The sum for one example carries over to the next. Each example needs a sum of its "
        "own.": lambda X, w, b: np.cumsum(X @ w) + b,
    },
    "compute_cost": {
        **squared_cost_mistakes(linear.predict),
        B_PER_FEATURE: lambda X, y, w, b: linear.compute_cost(X, y, w, len(w) * b),
    },
    "compute_gradient": {
        **gradient_mistakes(linear.predict),
        "`dj_dw` is summed over the features too. Each weight has its own slope, so sum over the "
        "examples only.": _summed_over_features,
        ONE_SLOPE: lambda X, y, w, b: slopes(X @ w + b - y, np.ones(len(y))),
    },
    "zscore_normalize": {
        "It takes one mean and one deviation for the whole table. Each column has its own scale: "
        "use `axis=0`.": lambda X: _scaled(X, X.mean(), X.std()),
        "It uses the variance. The standard deviation is its square root: `np.std`.": (
            lambda X: _scaled(X, X.mean(axis=0), X.var(axis=0))
        ),
        "The standard deviation divides by m − 1. Here it divides by m, as `np.std` does.": (
            lambda X: _scaled(X, X.mean(axis=0), X.std(axis=0, ddof=1))
        ),
        "It divides by the range. That is mean normalisation: a z-score uses `np.std`.": (
            lambda X: _scaled(X, X.mean(axis=0), np.ptp(X, axis=0))
        ),
        "A standard deviation below 1 is raised to 1. Do that only for a column whose values are "
        "all equal.": lambda X: _scaled(X, X.mean(axis=0), np.maximum(X.std(axis=0), 1)),
        "It works along the wrong axis: each row is scaled. Use `axis=0`, to go down the "
        "columns.": lambda X: _scaled(X, X.mean(1, keepdims=True), X.std(1, keepdims=True)),
    },
    "normal_equation": {
        "It fits a model with no intercept, as if X had no column of ones. That column's weight "
        "is b.": lambda X, y: (_without_intercept(X, y), 0),
        "w is fitted with no intercept, and b afterwards. They must be found together, with a "
        "column of ones.": lambda X, y: (
            _without_intercept(X, y),
            np.mean(y - X @ _without_intercept(X, y)),
        ),
        "θ has no entry for b, so the last weight is taken for it. Add a column of ones to X "
        "first.": lambda X, y: (_without_intercept(X, y)[:-1], _without_intercept(X, y)[-1]),
        "It takes the wrong entries of θ. There, b has the place that the column of ones has in "
        "the table, and the rest is w.": _intercept_first,
        "It turns each entry over, as `** -1` and `1 /` do, which is no matrix inverse. Use "
        "`np.linalg.solve`.": _reciprocals,
    },
    "polynomial_features": {
        "The powers run from 0 to degree − 1. They must run from 1 to `degree`.": (
            lambda x, degree: x[:, None] ** np.arange(degree)
        ),
        "It has a column of ones, x to the power 0. Start at 1: `b` does that job.": (
            lambda x, degree: x[:, None] ** np.arange(degree + 1)
        ),
        "The highest power is missing. Note that `range` stops before its end.": (
            lambda x, degree: x[:, None] ** np.arange(1, degree)
        ),
        "The powers are joined end to end. `np.column_stack` makes each one a column.": (
            lambda x, degree: np.hstack([x**k for k in range(1, degree + 1)])
        ),
    },
}

ERRORS = {
    "normal_equation": {
        "must be square": "`solve` and `inv` need a square matrix, such as `A.T @ A`.",
    },
}
