"""Train a network by mini-batches, all at once or a few steps at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from math import ceil
from typing import Any

import numpy as np

from labutils.algorithms import Array, Data, _progress
from labutils.algorithms._training.stepping import Batch, Stepper
from labutils.algorithms.inputs import require_count, require_non_negative
from labutils.algorithms.model import Network
from labutils.locale import tr

Augment = Callable[[Array, np.random.Generator], Array]

# A cost this many times worse than both the start and an all-zero output counts as divergence.
DIVERGED_RATIO = 10


@dataclass(frozen=True)
class Progress:
    """How far training has come."""

    steps: int
    epochs: float
    costs: tuple[float, ...]  # for each report, the mean loss of its batches, without the L2 term
    diverged: bool

    def __repr__(self) -> str:
        if self.diverged:
            return tr(
                "Diverged within {steps:,} steps. Lower the learning rate or scale X.",
                steps=self.steps,
            )
        return tr(
            "After {steps:,} steps the training loss is {costs:,.3g}.",
            steps=self.steps,
            costs=self.costs[-1],
        )


def train(
    network: Network,
    X: Data,
    y: Data,
    epochs: int = 100,
    *,
    alpha: float = 0.001,
    batch_size: int | None = 32,
    optimizer: str = "adam",
    lambda_: float = 0.0,
    seed: int = 0,
    every: int | None = None,
    augment: Augment | None = None,
) -> Iterator[Progress]:
    """Train the network in place while you loop over the reports. Stop whenever you like.

    If the numbers overflow, training ends with a diverged report, and the network goes back to
    earlier parameters that gave a finite cost.

    Args:
        X: shape (m, n), the features
        y: shape (m,), targets or labels; (m, outputs) for several values or yes-or-no labels
        epochs: how many times to pass over the examples
        alpha: the learning rate
        batch_size: the examples in each step; None for all of them
        optimizer: "adam" or "descent"
        lambda_: adds lambda_ / (2 m) times the squared weights to the cost
        seed: fixes the order of the examples, and the augmentation
        every: the steps between reports; None for one report an epoch
        augment: called as augment(X, rng) before each epoch, to get a varied copy of X
    """
    features, Y = network.as_examples(X, y)
    batch_size = len(Y) if batch_size is None else batch_size
    require_count(epochs=epochs, batch_size=batch_size, every=1 if every is None else every)
    epochs, batch_size, every = int(epochs), int(batch_size), every and int(every)
    require_non_negative(lambda_=lambda_)
    # A column of zeros, such as a pixel in the corner of every digit, gives its weights no slope.
    used = np.asarray(features.any(axis=0))
    if lambda_ or augment or not used.any():
        used[:] = True
    stepper = Stepper(network, alpha, optimizer, float(lambda_) / len(Y), used)
    network.remember(X, y)
    features = features if used.all() else features.compress(used, axis=1)
    batches = _batches(features, Y, epochs, batch_size, np.random.default_rng(seed), augment)
    per_epoch = ceil(len(Y) / batch_size)

    untrained = stepper.optimizer.network.copy()
    with np.errstate(all="ignore"):
        blank_cost = network.mean_loss(np.zeros_like(Y), Y)

    @cache  # it takes a pass over all of the data, and most runs never ask
    def starting_cost() -> float:
        with np.errstate(all="ignore"):
            return untrained.mean_loss(untrained(features), Y)

    # An inner generator, so that bad input is refused at the call and not at the first report.
    def reports() -> Iterator[Progress]:
        costs: list[float] = []
        safe = network.parameters.copy()
        total, stride = epochs * per_epoch, every or per_epoch
        for done in range(0, total, stride):
            steps = min(done + stride, total)
            before = network.parameters.copy()
            costs.append(stepper.descend(islice(batches, stride)))
            overflowed = not (np.isfinite(costs[-1]) and np.isfinite(network.parameters).all())
            if overflowed:
                network.parameters = safe
            bar = costs[-1] / DIVERGED_RATIO
            diverged = overflowed or (bar > blank_cost and bar > starting_cost())
            yield Progress(steps, steps / per_epoch, tuple(costs), diverged)
            if overflowed:
                return
            safe = before

    return reports()


def fit(network: Network, X: Data, y: Data, epochs: int = 100, **settings: Any) -> Progress:
    """Train the network to the end, with the settings of `train`, and return the last report."""
    with _progress.line() as show:
        for report in train(network, X, y, epochs, **settings):
            show(
                tr(
                    "Epoch {epochs:,} of {other_epochs:,}: training loss {costs:.3g}",
                    epochs=int(report.epochs),
                    other_epochs=epochs,
                    costs=report.costs[-1],
                )
            )
    return report


def _batches(
    X: Array, Y: Array, epochs: int, size: int, rng: np.random.Generator, augment: Augment | None
) -> Iterator[Batch]:
    # A DataFrame is stored column by column. Taking a few rows would then copy all of it.
    X, Y = np.ascontiguousarray(X), np.ascontiguousarray(Y)
    for _ in range(epochs):
        varied = X if augment is None else np.ascontiguousarray(augment(X, rng), X.dtype)
        if varied.shape != X.shape:
            raise ValueError(
                tr(
                    "augment must return the shape {shape}, not {other_shape}.",
                    shape=X.shape,
                    other_shape=varied.shape,
                )
            )
        order = rng.permutation(len(X))
        targets = Y.take(order, axis=0)
        for start in range(0, len(X), size):
            yield varied.take(order[start : start + size], axis=0), targets[start : start + size]
