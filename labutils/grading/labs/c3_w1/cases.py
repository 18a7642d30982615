"""The exercises of C3_W1, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import anomaly, clustering
from labutils.grading.labs import _thresholds
from labutils.grading.spec import Case, Cases, Exercise, numbers

_TRUNCATED = (
    "It fails when an input holds integers. An array of integers cannot store fractions, and "
    "`np.zeros_like` and `.copy()` keep that type. Start from `np.zeros`, or use `.astype(float)`."
)


def gaps_of(X: Array, centroids: Array) -> Array:
    return X[:, None] - centroids


def squares_of(X: Array, centroids: Array) -> Array:
    return np.sum(gaps_of(X, centroids) ** 2, axis=2)


def _points_and_centroids(rng: Generator) -> Cases:
    def without_ties(m: int, n: int, K: int) -> tuple[Array, Array]:
        centroids = numbers(rng, K, n) + 0.01 * np.arange(K)[:, None]
        beside_each = centroids + 0.01 * np.arange(1, K + 1)[:, None]
        X = np.vstack([beside_each, numbers(rng, 2 * m + K, n)])
        nearest_two = np.sort(squares_of(X, centroids))[:, :2]
        return X[np.ptp(nearest_two, axis=1) > 0.005][: m + K][::-1].copy(), centroids

    # The first example is nearest to centroid 1 in a straight line, but to 0 along the axes.
    X, centroids = np.array([[0, 0], [1, 6], [-6, -1], [5, 2]]), np.array([[0, 5], [3, 3], [-7, 0]])
    shift = rng.integers(1, 4, 2) + 0.5
    rule = "It fails when all centroids are far away. Start the shortest distance at `np.inf`."
    return [
        (X + shift, centroids + shift),
        without_ties(4, 3, 2),
        without_ties(30, 4, 5),
        without_ties(80, 5, 7),
        Case((X * 10.0**7, centroids * 10.0**7), rule),
    ]


def _clustered(rng: Generator) -> list[tuple[Array, Array, Array]]:
    """Clusters of unequal sizes, none empty, and centroids that are neither means nor nearest."""
    cases = []
    for n, sizes in ((2, (3, 1, 2)), (3, (3, 4)), (4, (2, 4, 1, 3, 5))):
        idx = np.repeat(np.arange(len(sizes)), sizes)
        idx = np.concatenate([idx[-1:], rng.permutation(idx[:-1])])
        cases.append((numbers(rng, len(idx), n), idx, numbers(rng, len(sizes), n)))
    return cases


_WHOLE = np.array([[1, 2], [2, 7], [8, 4], [5, 9], [4, 4]]), np.array([0, 0, 1, 1, 0])


def _groups(rng: Generator) -> Cases:
    cases = [(X, idx, len(centroids)) for X, idx, centroids in _clustered(rng)]
    return [*cases, Case((*_WHOLE, 2), _TRUNCATED)]


def _moves(rng: Generator) -> Cases:
    def with_empty(empty: list[int], X: Array, idx: Array, centroids: Array) -> tuple[Array, ...]:
        K = len(centroids) + len(empty)
        return X, np.delete(np.arange(K), empty)[idx], numbers(rng, K, X.shape[1])

    first, second, third = _clustered(rng)
    return [
        with_empty([1], *first),
        with_empty([2], *second),
        with_empty([0, 4], *third),
        second,
        Case((*_WHOLE, np.array([[1, 1], [9, 9], [3, 20]])), _TRUNCATED),
        Case(
            (np.array([[-2.0, 3.0], [2.0, -3.0]]), np.array([0, 0]), numbers(rng, 2, 2)),
            "It fails on a cluster whose mean is 0. Look in `idx` to find the empty clusters.",
        ),
    ]


def _tables(rng: Generator) -> Cases:
    cases = [(numbers(rng, m, n) + np.arange(2, n + 2),) for m, n in ((3, 2), (5, 3), (8, 4))]
    return [*cases, Case(_WHOLE[:1], _TRUNCATED)]


def _bells(rng: Generator) -> Cases:
    """Examples near the mean, so that no density is too small to compare."""
    cases = []
    for m, n in ((3, 2), (4, 1), (5, 3), (6, 4)):
        mu, var = numbers(rng, n), numbers(rng, n, low=0.3, high=0.8) * np.arange(1, n + 1) + 0.01
        cases.append((mu + numbers(rng, m, n, low=-0.9, high=0.9), mu, var))
    rule = "It fails when X holds integers. An array of integers cannot store fractions."
    return [*cases, Case((_WHOLE[0], np.array([4.0, 5.2]), np.array([6.0, 6.2])), rule)]


def _bells_that_underflow(rng: Generator) -> Cases:
    rule = (
        "It fails where the density has underflowed to 0, so its log is lost. Use the formula for "
        "log p, which has no `exp` and no product."
    )
    far = np.array([[90.0, 2.0], [1.5, 0.5]]), numbers(rng, 2), np.array([2.0, 0.5])
    wide = numbers(rng, 2, 400), numbers(rng, 400), numbers(rng, 400, low=20, high=30)
    return [*_bells(rng), Case(far, rule), Case(wide, rule)]


EXERCISES = (
    Exercise(clustering.find_closest_centroids, _points_and_centroids, short_loops=1),
    Exercise(clustering.compute_centroids, _groups),
    Exercise(clustering.compute_distortion, _clustered),
    Exercise(clustering.move_centroids, _moves, short_loops=1),
    Exercise(anomaly.estimate_gaussian, _tables, returns=("mu", "var")),
    Exercise(anomaly.gaussian_density, _bells),
    Exercise(
        anomaly.select_threshold,
        _thresholds.cases,
        returns=("epsilon", "F1"),
        verify=_thresholds.verify,
        fixed=("F1",),
    ),
    Exercise(anomaly.log_density, _bells_that_underflow),
)
