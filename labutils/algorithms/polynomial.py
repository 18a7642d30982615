"""Polynomial regression in one call: powers, scaling and a regularised fit."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labutils.algorithms import Array, features, solvers
from labutils.algorithms.inputs import as_examples, as_matrix, require_count, require_non_negative


def fit_polynomial(X: Any, y: Any, degree: int, lambda_: float = 0.0) -> Callable[[Any], Array]:
    """Fit the powers 1 to `degree` of each column of X (m, n). Returns a function that predicts."""
    X, y = as_examples(X, y)
    require_count(degree=degree)
    require_non_negative(lambda_=lambda_)
    # Far from 0, as latitudes are, the powers of a feature are almost the same column.
    _, centre, spread = features.zscore_normalize(X)

    def powers(rows: Array) -> Array:
        table = np.polynomial.polynomial.polyvander((rows - centre) / spread, degree)
        return table[:, :, 1:].reshape(len(rows), -1)

    scaled, mu, sigma = features.zscore_normalize(powers(X))
    w, b = solvers.ridge(scaled, y, lambda_)
    return lambda X_new: (powers(as_matrix(X_new, "X", len(centre))) - mu) @ (w / sigma) + b
