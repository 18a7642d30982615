"""The exercises of C2_W2, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import network, optimizers
from labutils.grading.spec import Arguments, Case, Cases, Exercise, numbers
from labutils.locale import N_


def _both_signs(rng: Generator) -> Cases:
    def mixed(*shape: int) -> tuple[Array]:
        sizes = numbers(rng, *shape, low=0.1, high=9)
        return (sizes * np.resize([-1, 1], shape),)

    table = "It fails on a table, or a stack of tables. `np.maximum` takes any shape."
    zero = Case(
        (np.array([0.0, 2.5, -1.5]),), "It fails when z is exactly 0. The result there must be 0."
    )
    edges = (np.array([0.04, -0.04, 0.65, -0.65, 250.5, -250.5]),)
    tables = Case(mixed(2, 3), table), Case(mixed(2, 3, 2), table)
    return [mixed(3), mixed(4), mixed(7), edges, *tables, zero]


OVERFLOW = (
    "It fails on large logits, where a plain `np.exp` overflows. Subtract the largest logit of "
    "each example first: that changes no probability."
)


_ONE_MAXIMUM = (
    "It fails when one row's logits are far below another's. One maximum for the whole table turns "
    "such a row into zeros. Subtract each row's own: use `axis=-1, keepdims=True`."
)


_SO_FAR = N_("It is right for one small vector, but this exercise asks for more.")


def _logits(rng: Generator) -> Cases:
    table = "It works for one example, but not for a table. Treat each row alone, with `axis=-1`."
    integers = "It fails when the logits are integers. An array of integers cannot store fractions."
    far_apart = numbers(rng, 2, 3) + [[990], [-990]]
    return [
        (np.array([0.5, 2.0, -1.5]),),
        *[(numbers(rng, classes),) for classes in (4, 6)],
        *[Case((numbers(rng, *shape),), table) for shape in ((2, 3), (4, 4), (1, 5))],
        Case((np.array([1, 3, 2]),), integers),
        Case((np.array([1000.0, 998.5, -1000.0, -999.0, -998.0]),), OVERFLOW),
        Case((numbers(rng, 2, 3) + 990,), OVERFLOW),
        Case((numbers(rng, 3) - 990,), "It fails on very negative logits. Subtract the largest."),
        Case((far_apart,), _ONE_MAXIMUM),
    ]


def _labelled_logits(rng: Generator) -> Cases:
    def case(m: int, classes: int) -> tuple[Array, Array]:
        return numbers(rng, m, classes), np.resize(np.arange(classes)[::-1], m)

    sure_and_wrong = np.array([[1000.0, -1000.0, 0.0], [0.5, 2.0, -1.5]]), np.array([1, 2])
    Z, y = case(2, 3)
    rule = (
        "It fails when a row's logits are far apart, and the true class's probability rounds to "
        "0. Never form that probability, and do not clip it: use log-sum-exp minus the true "
        "logit, after subtracting the row's largest."
    )
    return [
        case(2, 3),
        case(5, 4),
        case(7, 2),
        Case(case(1, 4), "It fails when there is only one example."),
        Case((numbers(rng, 4, 3), np.array([1, 0, 0, 1])), "It fails when a class is not in `y`."),
        Case((Z + 990, y), OVERFLOW),
        Case((Z + [[990], [-990]], y), _ONE_MAXIMUM),
        Case(sure_and_wrong, rule),
    ]


def _upstream_slopes(rng: Generator) -> Cases:
    def case(m: int, n: int, units: int) -> Arguments:
        return numbers(rng, m, n), numbers(rng, n, units), numbers(rng, m, units)

    one = "It fails with one example or one unit. The results must keep the docstring's shapes."
    ordinary = [case(*shape) for shape in ((2, 3, 4), (5, 2, 3), (4, 6, 2), (3, 3, 3))]
    return [*ordinary, Case(case(1, 3, 2), one), Case(case(4, 2, 1), one)]


def _adam_states(rng: Generator) -> Cases:
    def case(t: int, alpha: float, *shape: int) -> Arguments:
        w, gradient, m = numbers(rng, 3, *shape)
        v = numbers(rng, *shape, low=0.1, high=0.9) / 10
        return w, gradient, m * (t > 1), v * (t > 1), t, alpha

    w, _, *first = case(1, 0.1, 2)
    betas = "It fails with other values of `beta1` and `beta2`. Use the arguments, not numbers."
    zero = "It fails where a slope is 0. `epsilon` under the line is there to prevent 0 / 0."
    epsilon = (
        "It fails with another `epsilon`. Use the argument, and add it after the square root of "
        "the corrected v."
    )
    return [
        case(2, 0.1, 2),
        case(1, 0.5, 3),
        case(5, 0.3, 4),
        case(40, 0.2, 5),
        Case(case(3, 0.1, 2, 3), "It fails when w is a table. It may have any shape."),
        Case((*case(3, 0.1, 2), 0.6, 0.8), betas),
        Case((w, np.array([0.0, 1.5]), *first), zero),
        Case((*case(2, 0.1, 2), 0.9, 0.999, 0.5), epsilon),
    ]


def _images(rng: Generator) -> Cases:
    def case(height: int, width: int, rows: int, columns: int) -> tuple[Array, Array]:
        weights = rng.choice(np.arange(-9, 10) / 2, (rows, columns), replace=False)
        return numbers(rng, height, width, low=0.1), weights

    oblong = "It fails when the kernel is not square. Take its rows and its columns from `.shape`."
    integers = (
        "It fails when the image holds integers. An array of integers cannot store fractions."
    )
    return [
        case(3, 4, 2, 2),
        case(5, 7, 3, 3),
        case(6, 8, 4, 4),
        case(4, 7, 2, 2),
        Case(case(4, 6, 2, 3), oblong),
        Case(case(5, 3, 2, 2), "It fails when the image is higher than it is wide."),
        Case(case(3, 3, 3, 3), "It fails when the kernel is as large as the image: one place."),
        Case((np.array([[1, 4, 2], [0, 3, 7]]), np.array([[0.3, -0.7], [0.2, 1.1]])), integers),
    ]


EXERCISES = (
    Exercise(network.relu, _both_signs),
    Exercise(
        network.softmax,
        _logits,
        aliases=("my_softmax",),
        so_far=_SO_FAR,
    ),
    Exercise(network.cross_entropy_from_logits, _labelled_logits),
    Exercise(network.dense_backward, _upstream_slopes, returns=("dA_in", "dW", "db")),
    Exercise(optimizers.adam_step, _adam_states, returns=("w", "m", "v")),
    Exercise(network.convolve, _images),
)
