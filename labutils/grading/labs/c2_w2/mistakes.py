"""The misconceptions behind wrong answers in C2_W2."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import network, optimizers, sigmoid
from labutils.grading.labs.c2_w2.cases import OVERFLOW
from labutils.grading.spec import Mistakes

_loss = network.cross_entropy_from_logits


def _shares(powers: Array, axis: int | None) -> Array:
    return powers / powers.sum(axis, keepdims=True)


def _true(table: Array, y: Array) -> Array:
    return table[np.arange(len(y)), y]


def _sum_over_batch(Z: Array, y: Array) -> float:
    shifted = Z - Z.max(axis=1, keepdims=True)
    return np.log(np.exp(shifted).sum()) - _true(shifted, y).mean()


def _uncorrected(
    w: Array, gradient: Array, m: Array, v: Array, t: int, *rest: float
) -> tuple[Array, Array, Array]:
    return optimizers.adam_step(w, gradient, m, v, 10**9, *rest)  # by then no correction is left


def _corrected_means(
    w: Array, gradient: Array, m: Array, v: Array, t: int, alpha: float, *rest: float
) -> tuple[Array, Array, Array]:
    beta1, beta2 = rest[:2] or (0.9, 0.999)
    w, m, v = optimizers.adam_step(w, gradient, m, v, t, alpha, *rest)
    return w, m / (1 - beta1**t), v / (1 - beta2**t)


def _matrix_products(image: Array, kernel: Array) -> Array:
    return np.sum(np.lib.stride_tricks.sliding_window_view(image, kernel.shape) @ kernel, (2, 3))


MISTAKES: Mistakes = {
    "relu": {
        "It finds the largest entry, as `np.max` does. `np.maximum` compares each entry with "
        "0.": lambda z: np.max(z, 0),
        "It returns only 0 or 1, which is ReLU's slope. A positive z must stay as it is.": (
            lambda z: z > 0
        ),
        "It drops the negative entries. Keep their places, with 0 in them.": lambda z: z[z > 0],
    },
    "softmax": {
        OVERFLOW: lambda z: _shares(np.exp(z), -1),
        "It sums over the whole batch. Each example's row needs its own sum and its own maximum: "
        "use `axis=-1, keepdims=True`.": lambda z: _shares(np.exp(z - z.max()), None),
        "It sums over the whole batch, where each row needs its own sum: use `axis=-1, "
        "keepdims=True`. And `np.exp` overflows on large logits, unless you first subtract the "
        "row's largest.": lambda z: _shares(np.exp(z), None),
        "It sums down the columns, across examples. Sum along each row, with `axis=-1`.": (
            lambda z: _shares(np.exp(z - z.max(axis=0)), 0)
        ),
        "It divides the logits by their sum. Take `np.exp` first, so that all are positive.": (
            lambda z: _shares(z, -1)
        ),
        "That is a sigmoid for each logit. Softmax divides each power by their sum.": sigmoid,
    },
    "cross_entropy_from_logits": {
        "The sign is wrong. The loss is minus the log, so it is never negative.": (
            lambda Z, y: -_loss(Z, y)
        ),
        "It adds the losses up. Divide by m to get their mean.": lambda Z, y: _loss(Z, y) * len(y),
        "It takes whole columns, as `[:, y]` does. Take one entry of each row, with "
        "`[np.arange(m), y]`.": lambda Z, y: -np.log(network.softmax(Z)[:, y]).mean(),
        "It takes the predicted class. The loss is for the true class, `y`.": (
            lambda Z, y: _loss(Z, Z.argmax(axis=1))
        ),
        "Softmax is applied, and its result is then treated as logits. Start from `Z` itself.": (
            lambda Z, y: _loss(network.softmax(Z), y)
        ),
        "The log-sum-exp is shifted, but the true logit is not. Take both from the shifted "
        "logits.": lambda Z, y: _loss(Z, y) - Z.max(axis=1).mean(),
        "It sums the powers over the whole batch. Each example's row needs its own sum.": (
            _sum_over_batch
        ),
    },
    "dense_backward": {
        "It divides by m, or takes a mean. `dZ` already holds the 1/m, so only add up.": (
            lambda A, W, dZ: network.dense_backward(A, W, dZ / len(A))
        ),
        "`db` sums over the units. Sum over the examples, with `axis=0`.": (
            lambda A, W, dZ: (dZ @ W.T, A.T @ dZ, dZ.sum(axis=1))
        ),
        "`db` sums the whole table. Each unit has its own bias: use `axis=0`.": (
            lambda A, W, dZ: (dZ @ W.T, A.T @ dZ, dZ.sum())
        ),
        "`dA_in` has ReLU's slope in it. That is a separate step: leave it out here.": (
            lambda A, W, dZ: (dZ @ W.T * (A > 0), A.T @ dZ, dZ.sum(axis=0))
        ),
    },
    "adam_step": {
        "The step has no bias correction. Divide m and v by `1 - beta**t` for the step.": (
            _uncorrected
        ),
        "It returns a corrected m or v. The correction is only for the step: the next call needs "
        "both uncorrected.": _corrected_means,
        "m and v start again from 0. Carry on from the m and v that are given.": (
            lambda w, gradient, m, v, *rest: optimizers.adam_step(w, gradient, 0 * m, 0 * v, *rest)
        ),
        "The correction uses `t + 1`. `t` already counts from 1.": (
            lambda w, gradient, m, v, t, *rest: optimizers.adam_step(
                w, gradient, m, v, t + 1, *rest
            )
        ),
    },
    "convolve": {
        "The kernel is flipped, as in signal processing. A network lays it on the image as it "
        "is.": lambda image, kernel: network.convolve(image, np.flip(kernel)),
        "It takes a matrix product of patch and kernel. Multiply entry by entry, with `*`.": (
            _matrix_products
        ),
        "The last row and column are missing. There are height − rows + 1 places: note the "
        "+ 1.": lambda image, kernel: network.convolve(image, kernel)[:-1, :-1],
        "The kernel jumps by its own size. Move it one pixel at a time.": lambda image, kernel: (
            network.convolve(image, kernel)[:: len(kernel), :: kernel.shape[1]]
        ),
    },
}

ERRORS = {
    "softmax": {
        r"broadcast together with shapes \((\d+),\d+\) \(\1,\)": (
            "The shapes do not fit. A maximum or sum for each row must stay a column, (m, 1): use "
            "`axis=-1, keepdims=True`."
        ),
    },
    "cross_entropy_from_logits": {
        r"operands could not be broadcast": (
            "The shapes do not fit. A maximum for each row must stay a column, with "
            "`keepdims=True`. And `y` holds class numbers, which pick the true logits: "
            "`[np.arange(m), y]`."
        ),
    },
    "convolve": {
        r"operands could not be broadcast": (
            "The shapes do not fit. Each patch must have the kernel's shape: take its size from "
            "`kernel.shape`, and stop while the kernel is still wholly inside the image."
        ),
    },
}
