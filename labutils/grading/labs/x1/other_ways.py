"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def adagrad_step(
    w: Array, gradient: Array, squares: Array, alpha: float, epsilon: float = 1e-8
) -> tuple[Array, Array]:
    squares = squares + gradient**2
    rate = alpha / (np.sqrt(squares) + epsilon)
    return w - rate * gradient, squares


def sgd_epoch(
    X: Array, y: Array, w: Array, b: float, alpha: float, order: Array
) -> tuple[Array, float]:
    for i in order:
        error = X[i] @ w + b - y[i]
        w, b = w - alpha * (error * X[i]), b - alpha * error
    return w, b


def bias_variance(predictions: Array, y: Array) -> tuple[float, float]:
    gaps = predictions - predictions.mean(axis=0)
    variances = np.mean(gaps**2, axis=0)
    return np.mean(np.mean(predictions - y, axis=0) ** 2), float(np.mean(variances))
