"""The exercises of X2, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import generative
from labutils.grading.spec import Arguments, Case, Cases, Exercise, numbers, weights_first


def _signs(n: int) -> Array:
    """Mirrors every second feature, so that no answer can count on positive numbers."""
    return (-1) ** np.arange(n)


def _covariance(rng: Generator, n: int) -> Array:
    """Short numbers, with no 0 off the diagonal and a diagonal large enough to be invertible."""
    upper = np.triu(numbers(rng, n, n, low=0.3, high=0.9), 1) * np.outer(_signs(n), _signs(n))
    return upper + upper.T + np.diag(numbers(rng, n, low=n, high=n + 2))


def _samples(rng: Generator) -> Cases:
    def sample(m: int, n: int) -> tuple[Array]:
        # The trend gives each pair of features a covariance that is not 0.
        trend = np.arange(m)[:, None] ** 2 * np.arange(1, n + 1)
        return ((numbers(rng, m, n, low=1.1, high=1.9) + trend) * _signs(n),)

    whole = np.array([[1, 2], [2, 5], [4, 3]])
    return [
        sample(3, 2),
        sample(5, 3),
        sample(8, 4),
        Case(
            (whole,), "It fails when X holds integers. An array of integers cannot store fractions."
        ),
    ]


def _densities(rng: Generator) -> Cases:
    def case(m: int, n: int) -> Arguments:
        mu = numbers(rng, n, low=0.5, high=2) * _signs(n)
        return numbers(rng, m, n, low=2.5, high=6) * _signs(n), mu, _covariance(rng, n)

    far = np.array([[0.5, 1.5], [90.0, -80.0], [2.0, 0.0]]), *case(1, 2)[1:]
    rule = (
        "Far from the mean the density rounds to 0, and its log becomes −∞. Do not call `np.exp`: "
        "add up the three terms of the log directly."
    )
    return [
        case(3, 2),
        case(4, 3),
        case(7, 5),
        Case(case(4, 1), "It fails when there is only one feature."),
        Case(case(1, 3), "It fails on a single example. The result must then have shape (1,)."),
        Case(far, rule),
    ]


def _evidence(rng: Generator) -> Cases:
    def case(m: int, prior1: float) -> Arguments:
        logs = numbers(rng, m, low=-6, high=-3.1)
        gaps = numbers(rng, m, low=0.4, high=1.9) * (-1) ** np.arange(m)
        return logs, (logs + gaps).round(1), prior1

    tiny = np.array([-1000.0, -999.0]), np.array([-998.5, -1000.0]), 0.4
    apart = np.array([-1000.0, -2.0]), np.array([-2.0, -1000.0]), 0.4
    return [
        case(2, 0.3),
        case(3, 0.8),
        case(5, 0.6),
        Case(
            tiny,
            "`np.exp(-1000)` rounds to 0, so both densities are lost. Stay with logs: find z, and "
            "then take its sigmoid.",
        ),
        Case(
            apart,
            "It fails when z is near ±1000, because `np.exp(z)` overflows. Use 1 / (1 + e^(−z)).",
        ),
    ]


def _pairs(rng: Generator) -> Cases:
    return [
        (_covariance(rng, n), _covariance(rng, n) + 3 * np.eye(n), m0, m1)
        for n, m0, m1 in ((2, 3, 7), (3, 12, 4), (4, 9, 20))
    ]


def _two_gaussians(rng: Generator) -> Cases:
    def case(n: int, prior1: float) -> Arguments:
        mu0, mu1 = numbers(rng, n, low=0.3, high=1.5), numbers(rng, n, low=2, high=5)
        return mu0 * _signs(n), mu1 * _signs(n), _covariance(rng, n), prior1

    return [case(2, 0.3), case(3, 0.8), case(5, 0.6)]


EXERCISES = (
    Exercise(generative.fit_gaussian, _samples, returns=("mu", "Sigma")),
    Exercise(generative.gaussian_log_density, _densities),
    Exercise(generative.posterior, _evidence),
    Exercise(generative.shared_covariance, _pairs),
    Exercise(generative.logistic_weights, _two_gaussians, returns=("w", "b"), tidy=weights_first),
)
