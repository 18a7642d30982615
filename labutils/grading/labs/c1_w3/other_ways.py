"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def compute_cost(X: Array, y: Array, w: Array, b: float) -> float:
    f = 1 / (1 + np.exp(-(X @ w + b)))
    losses = -y * np.log(f) - (1 - y) * np.log(1 - f)
    return -np.mean(-losses)


def compute_cost_reg(X: Array, y: Array, w: Array, b: float, lambda_: float) -> float:
    return compute_cost(X, y, w, b) + np.sum(lambda_ * w**2 / (2 * len(y)))


def compute_gradient_reg(
    X: Array, y: Array, w: Array, b: float, lambda_: float
) -> tuple[Array, float]:
    errors = 1 / (1 + np.exp(-(X @ w + b))) - y
    return (X.T @ errors + lambda_ * w) / len(y), np.mean(errors)
