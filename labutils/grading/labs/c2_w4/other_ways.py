"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def variance_reduction(X: Array, y: Array, node_indices: list[int], feature: int) -> float:
    targets, goes_left = y[node_indices], X[node_indices, feature] == 1
    sides = [targets[goes_left], targets[~goes_left]]
    after = [len(side) / len(targets) * _variance(side) for side in sides]
    return _variance(targets) - sum(after)


def _variance(values: Array) -> float:
    return np.sum((values - np.sum(values) / len(values)) ** 2) / len(values)


def best_threshold(x: Array, y: Array) -> tuple[float, float]:
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    after = [
        np.mean(x <= t) * _entropy(y[x <= t]) + np.mean(x > t) * _entropy(y[x > t])
        for t in thresholds
    ]
    best = np.argmin(np.round(after, 12))
    return thresholds[best], _entropy(y) - after[best]


def _entropy(y: Array) -> float:
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(shares * np.log2(shares))
