"""The exercises of C1_W3, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms._bare import logistic, sigmoid
from labutils.grading.labs._tables import table_cases, without_targets
from labutils.grading.spec import Arguments, Case, Cases, Exercise, number, numbers, weights_first

# Room for the small number that some answers add inside each log.
COST_TOLERANCE = 2e-4


def _scores(rng: Generator) -> Cases:
    return [
        (np.array([number(rng, -3, -1), number(rng, 0.2, 3)]),),
        (numbers(rng, 5),),
        (np.array([-8.0, -0.5, 0.0, 2.5, 4.0, 9.0]),),
        Case((number(rng, -3, -0.2),), "It fails when z is one number, and not an array."),
        Case((numbers(rng, 2, 3),), "It fails when z is a table. `np.exp` takes any shape."),
        Case((np.array([-2, 0, 3]),), "It fails on integers. Their array cannot store fractions."),
    ]


def _labelled(rng: Generator) -> list[Case]:
    return table_cases(rng, labels=True)


def _costs(rng: Generator) -> list[Case]:
    # With every z between 0 and 1, a skipped sigmoid gives a number and not just one more NaN.
    X, w = numbers(rng, 7, 2, low=0.2, high=0.8), numbers(rng, 2, low=0.2, high=0.4)
    return [*_labelled(rng), Case((X, np.array([1, 0, 0, 1, 1, 0, 1]), w, 0.2))]


def _decisions(rng: Generator) -> Cases:
    def case(m: int, n: int) -> Arguments:
        """Scores on both sides of 0, some of them close to it, so that any shift changes a class."""
        while True:
            w, b = numbers(rng, n, low=-2, high=2), number(rng, 1.1, 1.9) * (-1) ** n
            X = numbers(rng, 1000, n)
            z = X @ w + b
            # Two bands lie around 0.5, to tell a boundary there from one that is only near it.
            bands = [
                (0.005, 0.2),
                (-0.2, -0.005),
                (0.505, 0.6),
                (-5, -0.6),
                (1.1, 5),
                (0.41, 0.495),
            ]
            rows = [np.flatnonzero((low < z) & (z < high)) for low, high in bands]
            if min(map(len, rows)) >= 4:
                return X[[rows[k % 6][k // 6] for k in range(m)]], w, b

    on_the_line = np.array([[1.0, 2.0], [3.0, 0.5], [-2.0, 1.0]]), np.array([2.0, -1.5]), 1.0
    rule = "A probability of exactly 0.5 must give 1. Compare with `>=`, not `>`, and do not round."
    return [
        *(case(m, n) for m, n in ((4, 2), (7, 3), (12, 4), (20, 5))),
        Case(on_the_line, rule),
        *without_targets(_labelled(rng))[-3:],
    ]


def _penalised(rng: Generator) -> list[Case]:
    cases = _labelled(rng)
    lambdas = [number(rng, low, low + 0.4) for low in (2.3, 0.3, 4.1, 1.2, 1.5, 0.5)]
    return [
        *(Case((*case.args, lambda_), case.rule) for case, lambda_ in zip(cases, [*lambdas, 3])),
        Case((*cases[1].args, 0.0), "It fails when `lambda_` is 0, which means no penalty."),
    ]


EXERCISES = (
    Exercise(sigmoid, _scores),
    Exercise(logistic.compute_cost, _costs, tolerance=COST_TOLERANCE),
    Exercise(logistic.compute_gradient, _labelled, returns=("dj_dw", "dj_db"), tidy=weights_first),
    Exercise(logistic.predict, _decisions),
    Exercise(logistic.compute_cost_reg, _penalised, tolerance=COST_TOLERANCE),
    Exercise(
        logistic.compute_gradient_reg, _penalised, returns=("dj_dw", "dj_db"), tidy=weights_first
    ),
)
