"""The challenge of C2_W2, judged by the weights that it ends with.

One batch of all the rows has one right result. With smaller batches the shuffle matters, so those
cases have three rows, and the result must be the one that some order of the rows would give.
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import pairwise, permutations, product
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._checks import bare
from labutils.algorithms.challenges.backpropagation import train_network
from labutils.grading.labs._layers import NOT_LAYERS, read_layers
from labutils.grading.spec import Arguments, Cases, Exercise, Function
from labutils.locale import N_, tr

Layers = list[tuple[Array, Array]]
Rows = tuple[int, ...]

# A fair shuffle repeats its batches one time in three, so in all of these once in 40 million.
RUNS_TO_SEE_A_SHUFFLE = 16
TOLERANCE = 1e-5

OTHER_SHAPES = N_(
    "Return as many layers as you were given, with each `W` and `b` in its old shape."
)
STILL = N_("After one step, `{name}` of layer {layer} of {depth} has not moved at all.")
UPHILL = N_(
    "In layer {layer} of {depth}, `{name}` steps uphill. Check the sign of `dZ`, and subtract the "
    "slope."
)
SCALED = N_(
    "In layer {layer} of {depth}, the step of `{name}` is {factor:.3g} times as long as it should "
    "be. Divide `dZ` by the size of the batch just once, and multiply each slope by `alpha`."
)
LAST_LAYER = N_(
    "After one step, `{name}` of the last layer is wrong. Hidden layers use ReLU, but the last "
    "one gives its logits straight to softmax. Its `dZ` is (probabilities − one-hot labels) / m."
)
HIDDEN_LAYER = N_(
    "After one step, the later layers are right, but `{name}` of layer {layer} of {depth} is "
    "wrong. The slope must go back through the weights as they were before the step, and then "
    "only through the ReLU units that were on."
)
LATER_STEPS = N_(
    "With {epochs} epochs of one batch each, the result is not that of {epochs} steps. Each step "
    "needs a new forward pass, with the weights that the step before it made."
)
ONE_BATCH = N_("Your function takes one step on all the rows, although `batch_size` is {size}.")
LEFT_OUT = N_(
    "Your function leaves out one batch of an epoch. Every batch counts, even a smaller last one."
)
NO_ORDER = N_(
    "With {m} rows in batches of {size}, no order of the rows gives your result. Use each row once "
    "in an epoch, keep it with its label, and divide by the size of the batch that it is in."
)
ONE_ORDER = N_("Every epoch has the same batches. Shuffle the rows with `rng` before each epoch.")


def _networks(rng: Generator) -> Cases:
    def case(sizes: Sequence[int], m: int, batch_size: int, epochs: int) -> Arguments:
        A = X = rng.normal(size=(m, sizes[0]))
        layers = []
        for inputs, units in pairwise(sizes):
            W = rng.normal(0, inputs**-0.5, (inputs, units))
            b = -np.mean(A @ W, axis=0)  # each unit is on for some rows, and off for others
            layers.append((W, b))
            A = np.maximum(A @ W + b, 0)
        y = rng.permutation(np.arange(m) % sizes[-1])
        return X, y, layers, rng.integers(3, 8) / 10, batch_size, epochs, rng.spawn(1)[0]

    return [
        case([2, 5, 3], m=4, batch_size=4, epochs=1),
        case([3, 4], m=5, batch_size=5, epochs=1),
        case([2, 5, 5, 4, 3], m=7, batch_size=7, epochs=1),
        case([3, 4, 2], m=5, batch_size=5, epochs=3),
        case([2, 4, 3], m=3, batch_size=1, epochs=1),
        case([2, 4, 3], m=3, batch_size=2, epochs=2),
    ]


def _flat(layers: Layers) -> Array:
    return np.concatenate([array for layer in layers for array in layer], axis=None)


def _probe(train: Function, *args: Any) -> tuple[bool, bool, Array]:
    """Whether it returns layers, whether they keep their shapes, and a row of them for each run."""
    X, y, start, alpha, batch_size, epochs, rng = args
    more = RUNS_TO_SEE_A_SHUFFLE - 1 if epochs > 1 and batch_size < len(X) else 0
    # Only the last run gets the arguments themselves, so a change to them spoils no other run.
    calls = [(*deepcopy((X, y, start)), alpha, batch_size, epochs, rng) for _ in range(more)]
    shapes = [(W.shape, b.shape) for W, b in start]
    runs = []
    for call in [*calls, args]:
        layers = read_layers(train(*call))
        if [(W.shape, b.shape) for W, b in layers] != shapes:
            return bool(layers), False, np.zeros(0)
        runs.append(_flat(layers))
    return True, True, np.array(runs)


def _verify(result: tuple[Array, ...], *args: Any) -> str | None:
    is_layers, same_shapes, runs = result
    X, y, start, alpha, size, epochs, rng = args
    if not same_shapes:
        return tr(OTHER_SHAPES if is_layers else NOT_LAYERS)

    def after(batches: Iterable[Rows]) -> Array:
        layers = start
        for rows in map(list, batches):
            layers = bare(train_network)(X[rows], y[rows], layers, alpha, len(rows), 1, rng)
        return _flat(layers)

    def matches(plans: Iterable[Sequence[tuple[Rows, ...]]]) -> Array:
        """(runs, plans): whether a run ends as a plan does. A plan lists each epoch's batches."""
        ends = np.array([after(rows for epoch in plan for rows in epoch) for plan in plans])
        return np.abs(runs[:, None] - ends).max(axis=2) < TOLERANCE

    every_row = tuple(range(len(X)))
    if size == len(X):
        if epochs == 1:
            return _wrong_step(start, runs[0] - _flat(start), after([every_row]) - _flat(start))
        return None if matches([[(every_row,)] * epochs]).all() else tr(LATER_STEPS, epochs=epochs)

    cuts = _ways_to_cut(len(X), size)
    plans = list(product(cuts, repeat=epochs))
    found = matches(plans)
    if found.any(axis=1).all():
        reshuffled = found[:, [len(set(plan)) > 1 for plan in plans]].any()
        return None if reshuffled or epochs == 1 else tr(ONE_ORDER)
    if matches([[(every_row,)] * epochs]).all():
        return tr(ONE_BATCH, size=size)
    if matches(product([cut[:-1] for cut in cuts], repeat=epochs)).any(axis=1).all():
        return tr(LEFT_OUT)
    return tr(NO_ORDER, m=len(X), size=size)


def _ways_to_cut(m: int, size: int) -> set[tuple[Rows, ...]]:
    """Every sequence of batches that one epoch can have."""
    return {
        tuple(tuple(sorted(order[start : start + size])) for start in range(0, m, size))
        for order in permutations(range(m))
    }


def _wrong_step(start: Layers, step: Array, expected: Array) -> str | None:
    """The first fault on the way back from the last layer."""
    end = len(step)
    for layer, (W, b) in reversed(list(enumerate(start, start=1))):
        for name, count in (("b", b.size), ("W", W.size)):
            got, right = step[end - count : end], expected[end - count : end]
            end -= count
            if np.abs(got - right).max() < TOLERANCE:
                continue
            factor = got @ right / (right @ right)
            if not got.any():
                complaint = STILL
            elif np.abs(got - factor * right).max() < TOLERANCE * np.abs(got).max():
                complaint = UPHILL if factor < 0 else SCALED
            else:
                complaint = LAST_LAYER if layer == len(start) else HIDDEN_LAYER
            return tr(complaint, name=name, layer=layer, depth=len(start), factor=factor)
    return None


CHALLENGES = (
    Exercise(
        train_network,
        _networks,
        returns=("is_layers", "same_shapes", "runs"),
        probe=_probe,
        verify=_verify,
    ),
)
