"""Scaling features, and making new ones from old."""

from collections.abc import Callable

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms._checks import Numbers, Whole, bare, checked
from labutils.algorithms.inputs import (
    Columns,
    as_matrix,
    as_vector,
    require_count,
    require_same_rows,
)
from labutils.algorithms.parts import Parts


@checked(X=Numbers("m", ...))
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


def max_scale(X: Data) -> tuple[Array, Array, Array]:
    """Divide each column by its largest size. The results are as for `zscore_normalize`."""
    X = as_matrix(X)
    largest = np.abs(X).max(axis=0)
    largest[largest == 0] = 1
    return X / largest, np.zeros(X.shape[1]), largest


def mean_normalize(X: Data) -> tuple[Array, Array, Array]:
    """Centre each column and divide it by its range. The results are as for `zscore_normalize`."""
    X = as_matrix(X)
    mu, width = X.mean(axis=0), np.ptp(X, axis=0)
    width[width == 0] = 1
    return (X - mu) / width, mu, width


@checked(degree=Whole(least=1))
def polynomial_features(x: Array, degree: int) -> Array:
    """Turn one feature into its powers.

    Args:
        x: shape (m,), the feature
        degree: the highest power, at least 1

    Returns:
        shape (m, degree), with the columns x, x², x³ and so on
    """
    # BEGIN SOLUTION
    copies = np.column_stack([x] * degree)
    return np.cumprod(copies, axis=1, dtype=float)  # floats, because integers overflow
    # END SOLUTION


def map_feature(x1: Data, x2: Data, degree: int) -> Array:
    """Every product x1^i · x2^j with 1 <= i + j <= degree, as columns: x1, x2, x1², x1·x2, …"""
    columns = as_vector(x1, "x1"), as_vector(x2, "x2")
    require_same_rows(x1=x1, x2=x2)
    require_count(degree=degree)
    powers, ones = bare(polynomial_features), np.ones(len(x1))
    first, second = (np.column_stack([ones, powers(x, int(degree))]) for x in columns)
    total, j = (each[1:] for each in np.tril_indices(int(degree) + 1))
    return first.take(total - j, axis=1) * second.take(j, axis=1)


def polynomial_map(
    X: Data, degree: int, *, products: bool = True, parts: object = None
) -> Callable[[Data], Array]:
    """A function from rows like those of X (m, n) to polynomial features, scaled by X's statistics.

    Two features give all their `products`. Any other number gives the powers of each.
    """
    require_count(degree=degree)
    X, columns, use = as_matrix(X), Columns.of(X), Parts(parts)
    _, mu, sigma = use(zscore_normalize)(X)

    def expand(rows: Array) -> Array:
        # Powers of a feature that lies far from 0 are nearly alike, so it is scaled first too.
        Z = (rows - mu) / sigma
        if products and X.shape[1] == 2:
            return map_feature(Z[:, 0], Z[:, 1], degree)
        return np.hstack([use(polynomial_features)(column, int(degree)) for column in Z.T])

    _, centre, spread = use(zscore_normalize)(expand(X))
    return lambda rows: (expand(columns(rows)) - centre) / spread


@checked(category=Whole("m", below="count"))
def interact_with_category(x: Array, category: Array, count: int) -> Array:
    """Make the features that give each category its own line.

    Args:
        x: shape (m,), the feature
        category: shape (m,), each example's category, a whole number from 0 to count - 1
        count: how many categories there are; some may have no example here

    Returns:
        shape (m, 2 * count). In an example of category k, column k holds 1,
        column count + k holds its x, and all other columns hold 0.
    """
    # BEGIN SOLUTION
    indicators = np.eye(count)[category]
    return np.hstack([indicators, indicators * x[:, None]])
    # END SOLUTION
