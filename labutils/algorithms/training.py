"""Train a network by mini-batches, all at once or a few steps at a time."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms.inputs import (
    names_of,
    require_choice,
    require_count,
    require_non_negative,
    require_positive,
)
from labutils.algorithms.model import Network

Augment = Callable[[Array, np.random.Generator], Array]

# A cost this many times worse than both the start and an all-zero output counts as divergence.
DIVERGED_RATIO = 10
FLUSH_EVERY = 64


class Optimizer:
    """Moves a network's unfrozen parameters downhill, by "adam" or plain "descent"."""

    m: Array
    v: Array
    t: int

    def __init__(self, network: Network, alpha: float = 0.001, method: str = "adam") -> None:
        require_positive(alpha=alpha)
        require_choice("The optimizer", method, ("adam", "descent"))
        self.network, self.alpha, self.method = network, alpha, method
        self._restart()

    def step(self, gradient: Array) -> None:
        """Take one step, given a gradient laid out like the network's parameters."""
        network = self.network
        w, gradient = network.parameters[network.trainable], gradient[network.trainable]
        if len(w) != len(self.m):  # layers were frozen or thawed
            self._restart()
        self.t += 1
        alpha = float(self.alpha)  # a NumPy float64 would turn every array into float64
        if self.method == "adam":
            w[:], m, v = network.parts.adam_step(w, gradient, self.m, self.v, self.t, alpha)
            self.m, self.v = np.asarray(m, w.dtype), np.asarray(v, w.dtype)
        else:
            w -= alpha * gradient
        if self.t % FLUSH_EVERY == 0:
            # Where the data gives no slope, the moments (and, under L2, the weights) decay into
            # denormal numbers, which are slow on many CPUs. Zero them well before they get there.
            for values, negligible in ((w, 1e-12), (self.m, 1e-18), (self.v, 1e-30)):
                values *= np.abs(values) > negligible

    def _restart(self) -> None:
        w = self.network.parameters[self.network.trainable]
        self.m, self.v, self.t = np.zeros_like(w), np.zeros_like(w), 0


@dataclass(frozen=True)
class Progress:
    """How far training has come."""

    steps: int
    epochs: float
    costs: tuple[float, ...]  # for each report, the mean loss of its batches, without the L2 term
    diverged: bool

    def __repr__(self) -> str:
        if self.diverged:
            return f"Diverged within {self.steps:,} steps. Lower the learning rate or scale X."
        return f"After {self.steps:,} steps the training loss is {self.costs[-1]:,.3g}."


def train(
    network: Network,
    X: Any,
    y: Any,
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
    stepper = Optimizer(network, alpha, optimizer)
    if hasattr(X, "columns"):
        network.feature_names = names_of(X)
    with np.errstate(all="ignore"):
        start = max(network.mean_loss(Z, Y) for Z in (network(features), np.zeros_like(Y)))
    batches = _batches(features, Y, epochs, batch_size, np.random.default_rng(seed), augment)
    per_epoch, decay = ceil(len(Y) / batch_size), float(lambda_) / len(Y)

    # An inner generator, so that bad input is refused at the call and not at the first report.
    def reports() -> Iterator[Progress]:
        costs: list[float] = []
        safe = network.parameters.copy()
        total, stride = epochs * per_epoch, every or per_epoch
        for done in range(0, total, stride):
            steps = min(done + stride, total)
            before = network.parameters.copy()
            costs.append(_descend(stepper, islice(batches, stride), decay))
            overflowed = not (np.isfinite(costs[-1]) and np.isfinite(network.parameters).all())
            if overflowed:
                network.parameters = safe
            diverged = overflowed or costs[-1] > DIVERGED_RATIO * start
            yield Progress(steps, steps / per_epoch, tuple(costs), diverged)
            if overflowed:
                return
            safe = before

    return reports()


def fit(network: Network, X: Any, y: Any, epochs: int = 100, **settings: Any) -> Progress:
    """Train the network to the end, with the settings of `train`, and return the last report."""
    return deque(train(network, X, y, epochs, **settings), maxlen=1)[0]


def _batches(
    X: Array, Y: Array, epochs: int, size: int, rng: np.random.Generator, augment: Augment | None
) -> Iterator[tuple[Array, Array]]:
    for _ in range(epochs):
        varied = X if augment is None else np.asarray(augment(X, rng))
        if varied.shape != X.shape:
            raise ValueError(f"augment must return the shape {X.shape}, not {varied.shape}.")
        order = rng.permutation(len(X))
        for start in range(0, len(X), size):
            rows = order[start : start + size]
            yield varied.take(rows, axis=0), Y.take(rows, axis=0)


def _descend(optimizer: Optimizer, batches: Iterator[tuple[Array, Array]], decay: float) -> float:
    """Take a step on each batch, and return their mean loss."""
    network, logits, targets = optimizer.network, [], []
    with np.errstate(all="ignore"):  # overflow is reported as divergence
        for X, Y in batches:
            activations = network.activations(X)
            dZ = network.loss_slope(activations[-1], Y)
            optimizer.step(network.backward(activations, dZ, decay))
            logits.append(activations[-1])
            targets.append(Y)
        return network.mean_loss(np.concatenate(logits), np.concatenate(targets))
