"""The exercises of C2_W1, and the inputs that test them."""

from itertools import cycle

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import network, sigmoid
from labutils.algorithms.model import linear
from labutils.grading.labs._tables import INTEGERS
from labutils.grading.spec import Arguments, Case, Cases, Exercise, Function, numbers

_ACTIVATIONS: tuple[Function, ...] = (sigmoid, np.tanh, linear)


def _small(rng: Generator, *shape: int) -> Array:
    """Numbers that keep z away from the flat ends of an activation, where bugs would hide."""
    return numbers(rng, *shape, low=-0.9, high=0.9)


def _layer(rng: Generator, n: int, units: int, g: Function) -> Arguments:
    return _small(rng, n, units), _small(rng, units), g


def _examples(rng: Generator) -> Cases:
    shapes = [(2, 3), (4, 2), (3, 5), (3, 3), (5, 1)]
    cases: list[Arguments | Case] = [
        (numbers(rng, n), *_layer(rng, n, units, g))
        for (n, units), g in zip(shapes, cycle(_ACTIVATIONS))
    ]
    whole = np.array([1, -2]), np.array([[1, -1, 2], [2, 1, 0]]), np.array([2, 1, -1]), sigmoid
    return [*cases, Case(whole, INTEGERS)]


def _batches(rng: Generator) -> Cases:
    def case(m: int, n: int, units: int, g: Function) -> Arguments:
        return numbers(rng, m, n), *_layer(rng, n, units, g)

    one = "It fails with one example or one unit. The result must still have the shape (m, units)."
    whole = np.array([[1, -2], [0, 3], [2, 1]]), *_layer(rng, 2, 2, sigmoid)
    return [
        case(4, 2, 3, sigmoid),
        case(3, 5, 2, np.tanh),
        case(6, 3, 4, linear),
        case(5, 5, 5, sigmoid),
        Case(case(1, 3, 2, sigmoid), one),
        Case(case(4, 3, 1, np.tanh), one),
        Case(whole, INTEGERS),
    ]


def _networks(rng: Generator) -> Cases:
    def case(m: int, *sizes: int) -> Arguments:
        # The first and the last activation vary, so that neither passes for a fixed one.
        activations: list[Function] = [sigmoid, np.tanh] if m % 2 else [np.tanh, sigmoid]
        pairs = zip(sizes, sizes[1:], cycle(activations))
        return numbers(rng, m, sizes[0]), [_layer(rng, *pair) for pair in pairs]

    # In layers of one width a wrong order raises no error, so the numbers can tell which it is.
    return [
        case(3, 2, 2, 2),
        case(4, 3, 3, 3, 3),
        case(2, 4, 4, 4, 4, 4),
        case(5, 3, 3, 3),
        Case(case(5, 3, 4, 2, 1), "It fails when the layers have different numbers of units."),
        Case(case(4, 2, 3), "It fails on a network with only one layer."),
    ]


def _sizes(rng: Generator) -> Cases:
    def distinct(count: int) -> tuple[list[int]]:
        return (rng.choice(np.arange(2, 20), count, replace=False).tolist(),)

    one_layer = Case(distinct(2), "It fails on a network with only one layer.")
    return [([2, 3, 1],), distinct(3), distinct(4), distinct(6), ([5, 5, 5, 2],), one_layer]


EXERCISES = (
    Exercise(network.dense, _examples, aliases=("my_dense",)),
    Exercise(network.dense_batch, _batches, aliases=("my_dense_v",)),
    Exercise(network.forward, _networks),
    Exercise(network.count_parameters, _sizes),
)
