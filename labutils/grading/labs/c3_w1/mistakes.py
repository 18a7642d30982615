"""The misconceptions behind wrong answers in C3_W1."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import anomaly, clustering
from labutils.grading.labs import _thresholds
from labutils.grading.labs.c3_w1.cases import gaps_of, squares_of
from labutils.grading.spec import Mistakes

_TWO_FEATURES = "It uses only the first two features. An example can have any number of them."
_VAR_AS_SIGMA = "It treats `var` as σ and squares it. `var` is σ² already."


def _mean_of_all_entries(X: Array, idx: Array, K: int) -> list[Array]:
    return [np.full(X.shape[1], X[idx == k].mean()) for k in range(K)]


def _mean_of_cluster_means(X: Array, idx: Array, centroids: Array) -> float:
    squares = np.sum((X - centroids[idx]) ** 2, axis=1)
    return float(np.mean(np.bincount(idx, squares) / np.bincount(idx)))


def _empty_becomes(place: Array | float, X: Array, idx: Array, centroids: Array) -> Array:
    return clustering.move_centroids(X, idx, np.zeros(centroids.shape) + place)


def _bells(X: Array, mu: Array, var: Array) -> Array:
    """The density of each feature of each example."""
    return np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)


MISTAKES: Mistakes = {
    "find_closest_centroids": {
        "It returns the shortest squared distance. Return which centroid has it: `np.argmin`, not "
        "`np.min`.": lambda X, c: squares_of(X, c).min(axis=1),
        "It returns the shortest distance. Return which centroid has it: `np.argmin`, not "
        "`np.min`.": lambda X, c: squares_of(X, c).min(axis=1) ** 0.5,
        "It returns the shortest distance, cut to a whole number. Return which centroid has it: "
        "`np.argmin`, not `np.min`.": lambda X, c: np.trunc(squares_of(X, c).min(axis=1) ** 0.5),
        "It picks the farthest centroid. Pick the nearest, with `np.argmin`.": (
            lambda X, c: squares_of(X, c).argmax(axis=1)
        ),
        "It adds up absolute differences (the L1 distance). Square each difference, then add.": (
            lambda X, c: np.abs(gaps_of(X, c)).sum(axis=2).argmin(axis=1)
        ),
        "It adds up the differences with their signs, so they can cancel. Square each difference "
        "first, then add.": lambda X, c: np.argmin(gaps_of(X, c).sum(axis=2) ** 2, axis=1),
        _TWO_FEATURES: lambda X, c: squares_of(X[:, :2], c[:, :2]).argmin(axis=1),
        "It finds the nearest example for each centroid. Take `argmin` along the other axis.": (
            lambda X, c: squares_of(X, c).argmin(axis=0)
        ),
        "The last centroid always wins. Each distance must be compared with the shortest one so "
        "far.": lambda X, c: np.full(len(X), len(c) - 1),
        "The distances carry over from one example to the next. Each example needs a new list.": (
            lambda X, c: [squares_of(X[: i + 1], c).argmin() for i in range(len(X))]
        ),
    },
    "compute_centroids": {
        "It mixes all the features of a cluster into one number, as a mean with no `axis=0` "
        "does.": _mean_of_all_entries,
        "Each cluster's sum is not divided by its size.": (
            lambda X, idx, K: [X[idx == k].sum(axis=0) for k in range(K)]
        ),
        "Each sum is divided by m. Divide by the number of examples in that cluster.": (
            lambda X, idx, K: [X[idx == k].sum(axis=0) / len(X) for k in range(K)]
        ),
        "It takes the median. k-means takes the mean.": (
            lambda X, idx, K: [np.median(X[idx == k], axis=0) for k in range(K)]
        ),
        "It takes cluster numbers for row numbers, as `X[idx]` does. Pick one cluster's rows with "
        "`X[idx == k]`.": lambda X, idx, K: [X[idx].mean(axis=0)] * K,
    },
    "compute_distortion": {
        "It averages the distances. Average their squares: take no square root.": (
            lambda X, idx, c: np.linalg.norm(X - c[idx], axis=1).mean()
        ),
        "It divides by m·n, as a mean of the whole table does. Sum over the features, then divide "
        "by m.": lambda X, idx, c: np.mean((X - c[idx]) ** 2),
        "It divides by 2m, as the cost of a regression does. The distortion divides by m.": (
            lambda X, idx, c: clustering.compute_distortion(X, idx, c) / 2
        ),
        "It divides by K. Divide by m, the number of examples.": (
            lambda X, idx, c: np.sum((X - c[idx]) ** 2) / len(c)
        ),
        "Each cluster counts equally, whatever its size. Take one mean over all m examples.": (
            _mean_of_cluster_means
        ),
        "It measures to the nearest centroid. Measure to the one that `idx` names.": (
            lambda X, idx, c: squares_of(X, c).min(axis=1).mean()
        ),
    },
    "move_centroids": {
        "An empty cluster's centroid becomes NaN, since there is nothing to take a mean of. Leave "
        "it where it was. `np.any(idx == k)` tells whether cluster k has examples.": (
            lambda X, idx, c: _empty_becomes(np.nan, X, idx, c)
        ),
        "An empty cluster's centroid jumps to the origin, all zeros. Leave it where it was.": (
            lambda X, idx, c: _empty_becomes(0, X, idx, c)
        ),
        "An empty cluster's centroid jumps to the mean of all examples. Leave it where it was.": (
            lambda X, idx, c: _empty_becomes(X.mean(axis=0), X, idx, c)
        ),
        "An empty cluster is dropped, so the result has fewer than K rows. Leave its centroid "
        "where it was.": lambda X, idx, c: clustering.move_centroids(X, idx, c)[np.unique(idx)],
        "Only centroid 1 moves. Note that `np.any(idx) == k` closes its bracket too soon, and "
        "compares True with k.": lambda X, idx, c: [c[0], X[idx == 1].mean(axis=0), *c[2:]],
    },
    "estimate_gaussian": {
        "`var` is divided by m − 1. This lab divides by m.": (
            lambda X: (X.mean(axis=0), X.var(axis=0, ddof=1))
        ),
        "`var` holds the standard deviation σ. Return the variance σ², with no square root.": (
            lambda X: (X.mean(axis=0), X.std(axis=0))
        ),
        "`var` is measured from a mean that is not finished yet. Complete `mu` first, in a loop of "
        "its own.": lambda X: (
            X.mean(axis=0),
            np.mean((X - X.cumsum(axis=0) / len(X)) ** 2, axis=0),
        ),
        "It takes one value for the whole table. Pass `axis=0` to get one for each feature.": (
            lambda X: (X.mean(), X.var())
        ),
        "It works along `axis=1`, across each example. Use `axis=0`, down each feature.": (
            lambda X: (X.mean(axis=1), X.var(axis=1))
        ),
    },
    "gaussian_density": {
        "It adds the densities of the features. Independent features multiply.": (
            lambda X, mu, var: _bells(X, mu, var).sum(axis=1)
        ),
        "It gives a value for each feature of each example. Multiply across the features, with "
        "`axis=1`.": _bells,
        _VAR_AS_SIGMA: lambda X, mu, var: anomaly.gaussian_density(X, mu, var**2),
        "It uses σ where the formula has σ². `var` is σ²: use it as it is.": (
            lambda X, mu, var: anomaly.gaussian_density(X, mu, np.sqrt(var))
        ),
    },
    "log_density": {
        "It multiplies the logs. The log of a product is the sum of the logs.": (
            lambda X, mu, var: np.log(_bells(X, mu, var)).prod(axis=1)
        ),
        "It returns p itself. Return log p.": anomaly.gaussian_density,
        _VAR_AS_SIGMA: lambda X, mu, var: anomaly.log_density(X, mu, var**2),
        "The part with 2πσ² is missing. It makes the area under each bell 1.": (
            lambda X, mu, var: -np.sum((X - mu) ** 2 / (2 * var), axis=1)
        ),
        "log 2πσ² is not halved. In a log, the square root becomes a factor ½.": (
            lambda X, mu, var: -np.sum((X - mu) ** 2 / (2 * var) + np.log(2 * np.pi * var), axis=1)
        ),
    },
}

ERRORS = {
    "move_centroids": {
        "^ZeroDivisionError": (
            "It divides by 0, and that is the size of an empty cluster. Test for an empty "
            "cluster before you take a mean, in `compute_centroids` too if you call it."
        ),
    },
    "select_threshold": {"^ZeroDivisionError": _thresholds.ZERO_BY_ZERO},
}
