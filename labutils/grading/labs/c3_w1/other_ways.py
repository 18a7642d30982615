"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def find_closest_centroids(X: Array, centroids: Array) -> Array:
    distances = np.sqrt(np.sum((X[:, None] - centroids) ** 2, axis=2))
    return np.argmin(distances, axis=1)


def compute_distortion(X: Array, idx: Array, centroids: Array) -> float:
    distances = np.sqrt(np.sum((X - centroids[idx]) ** 2, axis=1))
    return np.mean(distances**2)


def gaussian_density(X: Array, mu: Array, var: Array) -> Array:
    height = 1 / (np.sqrt(2 * np.pi) * np.sqrt(var))
    exponent = -(((X - mu) / np.sqrt(var)) ** 2) / 2
    return np.prod(height) * np.exp(np.sum(exponent, axis=1))


def select_threshold(y_val: Array, p_val: Array) -> tuple[float, float]:
    candidates = np.unique(p_val)
    flagged = p_val < candidates[:, None]
    tp = np.sum(flagged & (y_val == 1), axis=1)
    fp = np.sum(flagged & (y_val == 0), axis=1)
    fn = np.sum(~flagged & (y_val == 1), axis=1)
    precision, recall = tp / np.maximum(tp + fp, 1), tp / (tp + fn)
    F1 = 2 * precision * recall / np.where(tp > 0, precision + recall, 1)
    return candidates[np.argmax(F1)], np.max(F1)
