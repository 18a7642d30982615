"""The challenge of C1_W1, judged by the cost of the line that it returns."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import univariate
from labutils.algorithms._checks import bare
from labutils.algorithms.challenges.line import fit_line
from labutils.grading.spec import Exercise, number
from labutils.locale import N_, tr

NOT_TWO_NUMBERS = N_("`w` and `b` must each be one number.")
DIVERGED = N_(
    "The descent diverged on this data. A learning rate that suits one scale of x is far too "
    "large for another."
)
OTHER_UNITS = N_(
    "Your slope is the best one for scaled data. `w` and `b` must both be changed back, so that "
    "they fit x and y as they were given."
)
WRONG_INTERCEPT = N_(
    "The slope is right, but the best intercept is {best:.6g} and yours is {b:.6g}. If you moved "
    "or scaled the data, `b` must be changed back too."
)
NOT_LOWEST = N_(
    "Your line has the cost {cost:.6g}, but the lowest is {lowest:.6g}, at w = {w:.6g} and "
    "b = {b:.6g}. Did the descent stop too soon? Where x is huge, tiny or far from 0, no rate suits "
    "both `w` and `b`. And where y is tiny, every change in the cost is tiny too."
)


def _scales(rng: Generator) -> list[tuple[Array, Array]]:
    def case(m: int, x_unit: float, y_unit: float, x_start: float = 0) -> tuple[Array, Array]:
        x = rng.permutation(np.arange(2, 2 + 4 * m, 4) + rng.integers(0, 3, m)) / 10
        scatter = rng.uniform(0.2, 0.5, m) * (-1.0) ** x.argsort().argsort()
        y = (number(rng, 1.5, 3) * x + number(rng, 2, 4) + scatter).round(1)
        return x_start + x_unit * x, y_unit * y

    return [
        case(4, 1, 1),
        case(5, 1000, 100_000),
        case(6, 0.001, -1),
        case(7, 1, 1e-6),
        case(8, 10, 10, x_start=1990),
        case(9, -1e6, 0.01),
    ]


def _verify(line: tuple[Array, Array], x: Array, y: Array) -> str | None:
    if line[0].ndim or line[1].ndim:
        return tr(NOT_TWO_NUMBERS)
    w, b = map(float, line)
    best_w, best_b = np.polyfit(x, y, 1)
    with np.errstate(all="ignore"):
        cost, lowest = (
            univariate.compute_cost(x, y, w, b),
            univariate.compute_cost(x, y, best_w, best_b),
        )
    if cost <= 1.001 * lowest:
        return None
    if np.isclose(w, best_w, rtol=1e-3, atol=0):
        return tr(WRONG_INTERCEPT, best=best_b, b=b)
    x_units, y_units = (np.array([1, v.std(), np.ptp(v), abs(v).max()]) for v in (x, y))
    if np.isclose(w / best_w, np.divide.outer(x_units, y_units), rtol=1e-3, atol=0).any():
        return tr(OTHER_UNITS)
    if not cost < 1e6 * univariate.compute_cost(x, y, 0, 0):
        return tr(DIVERGED)
    return tr(NOT_LOWEST, cost=cost, lowest=lowest, w=best_w, b=best_b)


CHALLENGES = (Exercise(bare(fit_line), _scales, returns=("w", "b"), verify=_verify),)
