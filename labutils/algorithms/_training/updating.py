"""Apply a gradient to a network's parameters, and keep Adam's state between steps."""

import numpy as np

from labutils.algorithms import Array, optimizers
from labutils.algorithms.inputs import require_choice, require_positive
from labutils.algorithms.model import Network

FLUSH_EVERY = 64
BLOCK = 2**15  # Adam treats each parameter alone, and this many stay in the CPU's cache


class Optimizer:
    """Moves a network's unfrozen parameters downhill, by "adam" or plain "descent"."""

    moments: list[tuple[Array, Array]]  # Adam's m and v for each block, so that none is copied
    t: int

    def __init__(self, network: Network, alpha: float = 0.001, method: str = "adam") -> None:
        require_positive(alpha=alpha)
        require_choice("optimizer", method, ("adam", "descent"))
        self.network, self.alpha, self.method = network, alpha, method
        self._restart()

    def step(self, gradient: Array) -> None:
        """Take one step, given a gradient laid out like the network's parameters."""
        if self._trainable != self.network.trainable:  # layers were frozen or thawed
            self._restart()
        self.t += 1
        w, gradient = self.network.parameters[self._trainable], gradient[self._trainable]
        alpha = float(self.alpha)  # a NumPy float64 would turn every array into float64
        if self.method == "adam":
            adam_step, as_array = self.network.parts(optimizers.adam_step), self.network.as_array
            for block, (m, v) in enumerate(self.moments):
                at = slice(block * BLOCK, (block + 1) * BLOCK)
                w[at], m, v = adam_step(w[at], gradient[at], m, v, self.t, alpha)
                self.moments[block] = as_array(m), as_array(v)
        else:
            w -= alpha * gradient
        if self.t % FLUSH_EVERY == 0:
            # Where the data gives no slope, the moments (and, under L2, the weights) decay into
            # denormal numbers, which are slow on many CPUs. Zero them well before they get there.
            w[:] = _flushed(w, 1e-12)
            self.moments = [(_flushed(m, 1e-18), _flushed(v, 1e-30)) for m, v in self.moments]

    def _restart(self) -> None:
        self._trainable = self.network.trainable
        w = self.network.parameters[self._trainable]
        blocks = np.split(w, range(BLOCK, len(w), BLOCK))
        self.moments, self.t = [(np.zeros_like(each), np.zeros_like(each)) for each in blocks], 0


def _flushed(values: Array, negligible: float) -> Array:
    return values * (np.abs(values) > negligible)
