"""Scaling features, and making new ones from old."""

import numpy as np

from labutils.algorithms import Array


def zscore_normalize(X: Array) -> tuple[Array, Array, Array]:
    """Give each column a mean of 0 and a standard deviation of 1.

    Args:
        X: shape (m, n), the features

    Returns:
        X_norm: shape (m, n), equal to (X - mu) / sigma
        mu: shape (n,), the mean of each column
        sigma: shape (n,), the standard deviation of each column (dividing by m),
            but 1 for a column whose values are all equal
    """
    # BEGIN SOLUTION
    mu = np.mean(X, axis=0)
    constant = np.all(X == X[0], axis=0)
    sigma = np.where(constant, 1, np.std(X, axis=0))
    return (X - mu) / sigma, mu, sigma
    # END SOLUTION


def polynomial_features(x: Array, degree: int) -> Array:
    """Turn one feature into its powers.

    Args:
        x: shape (m,), the feature
        degree: the highest power, at least 1

    Returns:
        shape (m, degree), with the columns x, x², x³ and so on
    """
    # BEGIN SOLUTION
    return x[:, None] ** np.arange(1.0, degree + 1)  # float powers, because integers overflow
    # END SOLUTION


def map_feature(x1: Array, x2: Array, degree: int) -> Array:
    """Every product x1^i · x2^j with 1 <= i + j <= degree, as columns: x1, x2, x1², x1·x2, …"""
    first, second = (np.vander(np.asarray(x, float), degree + 1, increasing=True) for x in (x1, x2))
    totals = range(1, degree + 1)
    return np.column_stack([first[:, t - j] * second[:, j] for t in totals for j in range(t + 1)])
