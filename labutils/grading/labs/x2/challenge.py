"""The challenge of X2, judged by the posteriors that it returns."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms.challenges.counts import naive_bayes_counts
from labutils.grading.spec import Exercise
from labutils.locale import N_, tr

WRONG_SHAPE = N_(
    "The result must have shape {expected}, with a row for each new example and a column for each "
    "class, but it has shape {shape}."
)
UNDERFLOW = N_(
    "The row of new example {row} holds nan or infinity. With large counts, a product of shares "
    "rounds to 0, and so does `np.exp` of its log. Stay with logs, and subtract each row's largest "
    "before you undo them."
)
UNSEEN = N_(
    "The row of new example {row} holds nan or infinity. If a class never had some thing, only the "
    "smoothing keeps its share above 0, and the log of 0 is minus infinity."
)
NOT_FINITE = N_(
    "The row of new example {row} holds nan or infinity. Look for a division by 0, or for the log "
    "of a number that is not above 0."
)
NOT_ONE = N_(
    "The posteriors of new example {row} add up to {total:.4g}, not to 1. Bayes' rule divides each "
    "class's way by the sum over all the classes, and the result is a probability, not a log."
)
NO_PRIOR = N_("You treat all the classes as equally common. Each needs its prior.")
SHARES_NOT_ONE = N_(
    "Your shares within a class do not add up to 1. Each of the n counts has grown by `smoothing`, "
    "so their total has grown by n times as much."
)
SMOOTHED_ROWS = N_(
    "You add `smoothing` to every example. Add it once, after you have added up a class's counts."
)
PRESENCE_ONLY = N_(
    "You count each thing in a new example only once. A thing that occurs 3 times is 3 draws, so "
    "its share is a factor 3 times."
)
WRONG_POSTERIOR = N_(
    "For new example {row}, the posterior of class {label} should be {expected:.4g}, but yours is "
    "{got:.4g}. That class has the prior {prior:.4g} and the shares {shares}."
)


def _counts(rng: Generator) -> list[tuple[Array, Array, Array, float]]:
    def case(sizes: list[int], n: int, new: int) -> tuple[Array, Array, Array]:
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        X = rng.integers(1, 4, (len(y), n)) + 3 * (y[:, None] == np.arange(n))
        X_new = rng.integers(0, 3, (new, n))
        X_new[0] = np.arange(n) % 2 + 2
        return X, y, X_new

    X, y, _ = never_seen = case([2, 1, 4], 4, 2)
    X[y == 2, 0] = 0
    _, _, X_new = large_counts = case([1, 3, 2, 2], 5, 3)
    X_new[1] = rng.integers(500, 900, 5)
    return [(*case([3, 1], 3, 1), 1.0), (*never_seen, 0.5), (*large_counts, 2.0)]


def _verify(got: Array, X: Array, y: Array, X_new: Array, smoothing: float) -> str | None:
    members = np.eye(y.max() + 1)[y].T
    totals, sizes = members @ X, members.sum(axis=1)
    if got.shape != (len(X_new), len(sizes)):
        return tr(WRONG_SHAPE, expected=(len(X_new), len(sizes)), shape=got.shape)
    for row, (values, counts) in enumerate(zip(got, X_new)):
        if not np.isfinite(values).all():
            if counts.sum() >= 100:
                return tr(UNDERFLOW, row=row)
            return tr(NOT_FINITE if totals.all() else UNSEEN, row=row)
        if not np.isclose(values.sum(), 1, atol=1e-4):
            return tr(NOT_ONE, row=row, total=values.sum())

    def shares_with(added: Array | float) -> Array:
        return (totals + added) / (totals + added).sum(axis=1, keepdims=True)

    def posteriors(shares: Array, priors: Array = sizes, counts: Array = X_new) -> Array:
        logs = counts @ np.log(shares).T + np.log(priors)
        return np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))

    shares = shares_with(smoothing)
    unsmoothed_total = totals.sum(axis=1, keepdims=True)
    known = [
        (None, posteriors(shares)),
        (NO_PRIOR, posteriors(shares, priors=np.ones(len(sizes)))),
        (SHARES_NOT_ONE, posteriors((totals + smoothing) / unsmoothed_total)),
        (SHARES_NOT_ONE, posteriors((totals + smoothing) / (unsmoothed_total + smoothing))),
        (SMOOTHED_ROWS, posteriors(shares_with(smoothing * sizes[:, None]))),
        (PRESENCE_ONLY, posteriors(shares, counts=X_new > 0)),
    ]
    for complaint, result in known:
        if np.allclose(got, result, rtol=1e-4, atol=1e-7):
            return complaint and tr(complaint)
    expected = known[0][1]
    row, label = np.argwhere(~np.isclose(got, expected, rtol=1e-4, atol=1e-7))[0]
    return tr(
        WRONG_POSTERIOR,
        row=row,
        label=label,
        expected=expected[row, label],
        got=got[row, label],
        prior=sizes[label] / len(y),
        shares=shares[label].round(3).tolist(),
    )


CHALLENGES = (Exercise(naive_bayes_counts, _counts, verify=_verify),)
