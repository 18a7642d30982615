"""Collaborative filtering: learn film features and user weights from ratings alone."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from labutils.algorithms import Array, Data, logistic, optimizers, recommenders
from labutils.algorithms._checks import bare
from labutils.algorithms._training.sparse import SparseGradient
from labutils.algorithms.inputs import (
    as_labels,
    as_vector,
    require_count,
    require_non_negative,
    require_positive,
)
from labutils.algorithms.ratings import as_ratings
from labutils.locale import tr


@dataclass(frozen=True, repr=False)
class Filter:
    """A model that predicts x·w + b + mu, or the sigmoid of that for binary labels."""

    X: Array
    W: Array
    b: Array
    mu: Array
    binary: bool = False

    def predict(self) -> Array:
        """A prediction for every film and user, shape (films, users)."""
        z = self.X @ self.W.T
        z += self.b  # in place, since this table can fill much of the memory
        z += self.mu
        return bare(logistic.sigmoid)(z) if self.binary else z

    def predict_pairs(self, films: Array, users: Array) -> Array:
        """The same predictions for the listed pairs alone."""
        z = np.einsum("ij,ij->i", self.X.take(films, axis=0), self.W.take(users, axis=0))
        z = z + self.b.take(users) + self.mu.take(films)
        return bare(logistic.sigmoid)(z) if self.binary else z

    def predict_new_user(self, ratings: dict[int, float], lambda_: float) -> Array:
        """Predictions (films,) for someone who gave these ratings. X stays as it is.

        Only their weights are fitted. A bias would explain a list of favourites as mere generosity.
        """
        require_positive(lambda_=lambda_)
        if self.binary:
            raise ValueError(
                tr("A new user can be added to a model of ratings, not of binary labels.")
            )
        if not ratings:
            return self.mu[:, 0]
        films = as_labels(list(ratings), tr("the rated films"), len(self.X))
        targets = as_vector(list(ratings.values()), tr("the ratings")) - self.mu[films, 0]
        rated = self.X[films].astype(float)
        w = np.linalg.solve(rated.T @ rated + lambda_ * np.eye(rated.shape[1]), rated.T @ targets)
        return self.X @ w + self.mu[:, 0]


def start(R: Array, n: int, seed: int = 0) -> list[Array]:
    """Small random X and W, and b = 0. A film or user with no rating starts, and stays, at 0."""
    rng = np.random.default_rng(seed)
    X, W = (
        0.1 * rng.standard_normal((len(rows), n), np.float32) * rows.any(axis=1, keepdims=True)
        for rows in (R, R.T)
    )
    return [X, W, np.zeros((1, R.shape[1]), np.float32)]


def adam_steps(
    parameters: list[Array], gradient: Callable[..., tuple[Array, ...]], steps: int, alpha: float
) -> Iterator[list[Array]]:
    """The parameters after each step of Adam on `gradient(*parameters)`."""
    states = [(w, np.zeros_like(w), np.zeros_like(w)) for w in parameters]
    for t in range(1, int(steps) + 1):
        slopes = gradient(*parameters)
        states = [
            bare(optimizers.adam_step)(w, np.asarray(slope, w.dtype), m, v, t, float(alpha))
            for (w, m, v), slope in zip(states, slopes, strict=True)
        ]
        parameters = [w for w, _, _ in states]
        yield parameters


def fit(
    Y: Data,
    R: Data,
    n: int = 20,
    lambda_: float = 15.0,
    steps: int = 100,
    *,
    alpha: float = 0.1,
    binary: bool = False,
    seed: int = 0,
) -> Filter:
    """Train a model with Adam. Only the rated cells are visited.

    Args:
        Y: shape (films, users), the ratings; it is not read where R is 0
        R: shape (films, users), 1 where there is a rating and 0 elsewhere
        n: the number of features; 0 leaves only the film means and the users' biases
        lambda_: the strength of the penalty on X and W
        binary: Y holds 0 and 1, and the cost is logistic
        seed: fixes the starting X and W
    """
    Y, R = as_ratings(Y, R)
    require_count(steps=steps)
    require_positive(alpha=alpha)
    require_non_negative(lambda_=lambda_)
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(
            tr("n must be a whole number of features, 0 or more, but it is {n!r}.", n=n)
        )
    if binary:
        as_labels(Y[R == 1], "Y")
        mu = np.zeros((len(Y), 1), np.float32)
        sparse = SparseGradient(Y, R, bare(logistic.sigmoid))
    else:
        Y_norm, mu = bare(recommenders.normalize_ratings)(Y, R)
        sparse = SparseGradient(Y_norm, R)
    path = adam_steps(start(R, n, seed), lambda *p: sparse(*p, float(lambda_)), steps, alpha)
    with np.errstate(all="ignore"):
        X, W, b = deque(path, maxlen=1)[0]
    if not all(np.isfinite(each).all() for each in (X, W, b)):
        raise ValueError(tr("Diverged: the numbers overflowed. Lower alpha, or scale the ratings."))
    return Filter(X, W, b, mu, binary)
