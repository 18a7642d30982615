"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def softmax(z: Array) -> Array:
    powers = np.exp(z)
    return powers / powers.sum(axis=-1, keepdims=True)


def cross_entropy_from_logits(Z: Array, y: Array) -> float:
    log_sum_exp = np.log(np.exp(Z).sum(axis=1))
    log_p = np.log(np.exp(Z) / np.exp(log_sum_exp)[:, None])
    return -np.mean(log_p[np.arange(len(y)), y])


def adam_step(
    w: Array, gradient: Array, m: Array, v: Array, t: int, alpha: float, *options: float
) -> tuple[Array, Array, Array]:
    beta1, beta2, epsilon = *options, *(0.9, 0.999, 1e-8)[len(options) :]
    m = m + (1 - beta1) * (gradient - m)
    v = v + (1 - beta2) * (gradient**2 - v)
    direction = m / (1 - beta1**t) / (np.sqrt(v / (1 - beta2**t)) + epsilon)
    return w - alpha * direction, m, v
