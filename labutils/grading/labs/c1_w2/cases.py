"""The exercises of C1_W2, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import features, linear
from labutils.grading.labs._tables import INTEGERS, table_cases, without_targets
from labutils.grading.spec import Case, Cases, Exercise, numbers, weights_first


def _columns(rng: Generator, m: int, n: int) -> Array:
    """A table whose columns differ in centre and spread, and repeat no other."""
    while True:
        X = (numbers(rng, m, n) * np.arange(1, n + 1) + 4 * np.arange(1, n + 1)).round(1)
        if np.linalg.svd(X - X.mean(axis=0), compute_uv=False)[min(m - 1, n) - 1] > 0.5:
            return X


def _tables(rng: Generator) -> Cases:
    constant = _columns(rng, 4, 3)
    constant[:, 1] = 2.5
    rule = "It fails on a column whose values are all equal. Set its `sigma` to 1, then divide."
    return [
        (_columns(rng, 3, 2),),
        ((_columns(rng, 5, 3) / [10, 1, 1]).round(2),),  # one sigma is below 1 on every seed
        *((_columns(rng, m, n),) for m, n in ((4, 6), (9, 4))),
        Case((_columns(rng, 3, 3),), "It fails on a square table. Work down each column."),
        Case(
            (np.array([[1, 20], [2, 50], [6, 30], [4, 90]]),),
            INTEGERS,
        ),
        Case((constant,), rule),
    ]


def _fits(rng: Generator) -> Cases:
    whole = np.array([[1, 2], [2, 7], [6, 3], [4, 9], [5, 5]]), np.array([3, 2, 9, 8, 4])
    return [
        *((_columns(rng, m, n), numbers(rng, m)) for m, n in ((4, 2), (6, 3), (9, 4))),
        Case((_columns(rng, 5, 1), numbers(rng, 5)), "It fails when X has one column."),
        Case(whole, INTEGERS),
    ]


def _powers(rng: Generator) -> Cases:
    rule = "It fails at degree 1. The result must then be one column, of shape (m, 1)."
    return [
        *((numbers(rng, m), degree) for m, degree in ((2, 3), (3, 4), (7, 2), (4, 6))),
        (np.array([-2.0, 0.5, 3.0, -1.5, 0.0]), 3),
        Case((numbers(rng, 3), 1), rule),
    ]


EXERCISES = (
    Exercise(linear.predict, lambda rng: without_targets(table_cases(rng))),
    Exercise(linear.compute_cost, table_cases),
    Exercise(linear.compute_gradient, table_cases, returns=("dj_dw", "dj_db"), tidy=weights_first),
    Exercise(features.zscore_normalize, _tables, returns=("X_norm", "mu", "sigma")),
    Exercise(linear.normal_equation, _fits, returns=("w", "b")),
    Exercise(features.polynomial_features, _powers),
)
