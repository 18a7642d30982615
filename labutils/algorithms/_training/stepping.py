"""Take training steps on batches: the forward pass, the backward pass and the update."""

from collections.abc import Callable, Iterable

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._training.updating import Optimizer
from labutils.algorithms.model import Network
from labutils.algorithms.network import dense_backward

Batch = tuple[Array, Array]  # some rows of the features, and their targets


class Stepper:
    """Steps a network through batches that hold only the `used` (n,) columns of its input.

    It works on a copy of the parameters that those columns reach, and then copies them back.
    """

    def __init__(
        self, network: Network, alpha: float, method: str, decay: float, used: Array
    ) -> None:
        self.network, self.decay, self.inputs = network, decay, int(used.sum())
        self.moving = np.ones(network.parameters.size, bool)
        self.moving[: network.weights[0].size] = used.repeat(network.sizes[1])
        self.working = network.parameters[self.moving]
        self.optimizer = Optimizer(network.using(self.working, self.inputs), alpha, method)

    def descend(self, batches: Iterable[Batch]) -> float:
        """Take a step on each batch, and return their mean loss."""
        # The caller may have changed the network since the last report.
        self.working[:] = self.network.parameters[self.moving]
        twin = self.optimizer.network = self.network.using(self.working, self.inputs)
        twin.parts = twin.parts.settled()
        spare_rows = _needs_no_rows(twin.parts(dense_backward))
        logits, targets = [], []
        with np.errstate(all="ignore"):  # overflow is reported as divergence
            try:
                for X, Y in batches:
                    activations = twin.activations(X)
                    logits.append(activations[-1].copy())  # a learner's softmax may overwrite them
                    targets.append(Y)
                    dZ = twin.loss_slope(activations[-1], Y)
                    self.optimizer.step(twin.backward(activations, dZ, self.decay, spare_rows))
            finally:
                self.network.parameters[self.moving] = self.working
            Z = np.asfortranarray(np.concatenate(logits))  # NumPy is slow along short rows
            return twin.mean_loss(Z, np.concatenate(targets))


def _needs_no_rows(backward: Callable[..., tuple[Array, ...]]) -> bool:
    """Whether a `dense_backward` gives the same dW and db when W has no rows."""
    A_in, W, dZ = np.arange(8.0).reshape(2, 4), np.ones((4, 3)), np.arange(6.0).reshape(2, 3)
    try:
        whole, spare = (backward(A_in.copy(), each, dZ.copy())[1:] for each in (W, W[:0]))
        return all(map(np.array_equal, whole, spare))
    except Exception:  # it reads W in some other way, and so gets all of it
        return False
