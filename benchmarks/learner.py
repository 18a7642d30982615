"""The exercises that train a network, written step by step as the lessons describe them."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms.network import Activation


def dense_batch(A_in: Array, W: Array, b: Array, g: Activation) -> Array:
    Z = np.matmul(A_in, W) + b
    return g(Z)


def relu(z: Array) -> Array:
    return np.maximum(0, z)


def softmax(z: Array) -> Array:
    shifted = z - np.max(z, axis=-1, keepdims=True)
    powers = np.exp(shifted)
    return powers / np.sum(powers, axis=-1, keepdims=True)


def cross_entropy_from_logits(Z: Array, y: Array) -> float:
    shifted = Z - np.max(Z, axis=1, keepdims=True)
    log_probabilities = shifted - np.log(np.sum(np.exp(shifted), axis=1, keepdims=True))
    return -np.mean(log_probabilities[np.arange(len(y)), y])


def dense_backward(A_in: Array, W: Array, dZ: Array) -> tuple[Array, Array, Array]:
    return dZ @ W.T, A_in.T @ dZ, np.sum(dZ, axis=0)


def adam_step(
    w: Array,
    gradient: Array,
    m: Array,
    v: Array,
    t: int,
    alpha: float,
    beta1: float = 0.9,
    beta2: float = 0.999,
    epsilon: float = 1e-8,
) -> tuple[Array, Array, Array]:
    m = beta1 * m + (1 - beta1) * gradient
    v = beta2 * v + (1 - beta2) * gradient**2
    m_hat = m / (1 - beta1**t)
    v_hat = v / (1 - beta2**t)
    w = w - alpha * m_hat / (np.sqrt(v_hat) + epsilon)
    return w, m, v
