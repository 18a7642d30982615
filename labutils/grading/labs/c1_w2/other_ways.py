"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def normal_equation(X: Array, y: Array) -> tuple[Array, float]:
    A = np.column_stack([X, np.ones(len(X))])
    theta = np.linalg.inv(A.T @ A) @ A.T @ y
    return theta[:-1], np.linalg.solve(A.T @ A, A.T @ y)[-1]


def zscore_normalize(X: Array) -> tuple[Array, Array, Array]:
    mu = X.mean(axis=0)
    sigma = np.sqrt(np.sum((X - mu) ** 2, axis=0) / len(X))
    return (X - mu) / sigma, mu, sigma
