"""Tables of ratings: build them, check them, score against them, and skip their empty cells."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms.inputs import as_labels, as_matrix, as_vector, require_same_rows


def rating_matrices(
    films: Any, users: Any, ratings: Any, shape: tuple[int, int] | None = None
) -> tuple[Array, Array]:
    """Y and R, of `shape` (films, users), from three columns. Films and users count from 0."""
    film_count, user_count = shape or (None, None)
    rows, columns = as_labels(films, "films", film_count), as_labels(users, "users", user_count)
    values = as_vector(ratings, "ratings")
    require_same_rows(films=films, users=users, ratings=ratings)
    Y, R = np.zeros((2, *(shape or (rows.max() + 1, columns.max() + 1))), np.float32)
    Y[rows, columns], R[rows, columns] = values, 1
    if repeats := len(values) - np.count_nonzero(R):
        raise ValueError(f"{repeats} rating(s) repeat a pair of film and user. Keep one of each.")
    return Y, R


def as_ratings(Y: Any, R: Any) -> tuple[Array, Array]:
    """A user's Y and R in float32. Whatever Y holds where R is 0, NaN too, becomes 0."""
    mask = as_matrix(R, "R", dtype=np.float32)
    rated = mask == 1
    if np.count_nonzero(rated) != np.count_nonzero(mask != 0):
        raise ValueError("R must hold only 1 (rated) and 0 (not rated).")
    if not rated.any():
        raise ValueError("R is 0 everywhere, so there are no ratings.")
    if np.shape(Y) != mask.shape:
        raise ValueError(f"Y has shape {np.shape(Y)}, but R has shape {mask.shape}.")
    return as_matrix(np.where(rated, Y, 0), "Y", dtype=np.float32), mask


def rmse(predictions: Any, Y: Any, R: Any) -> float:
    """The root mean squared error where R is 1. Predictions are broadcast to the shape of Y."""
    Y, R = as_ratings(Y, R)
    if np.ndim(predictions) == 1:
        raise ValueError("predictions needs two axes: (films, users), (films, 1) or (1, users).")
    errors = np.broadcast_to(predictions, Y.shape)[R == 1] - Y[R == 1]
    return float(np.sqrt(np.mean(as_vector(errors, "predictions") ** 2)))


class SparseGradient:
    """`cofi_gradient` for one Y and R, at a cost that grows with the ratings and not the cells.

    With `g`, a prediction is g(x·w + b). For the sigmoid that gives the logistic cost's gradient.
    """

    def __init__(self, Y: Array, R: Array, g: Callable[[Array], Array] = np.asarray) -> None:
        films, users = np.nonzero(R == 1)
        self._g = g
        self._by_user = _Bundles(users, films, R.shape[1], width=32)
        self._by_film = _Bundles(films, users, R.shape[0], width=16)
        self._targets = self._by_user.arrange(Y[films, users])
        self._rated = self._by_user.arrange(R[films, users])
        self._user_slots = self._by_film.arrange(self._by_user.slots)
        self._film_rated = self._by_film.arrange(R[films, users])

    def __call__(self, X: Array, W: Array, b: Array, lambda_: float) -> tuple[Array, Array, Array]:
        by_user, by_film = self._by_user, self._by_film
        features = X.take(by_user.partners, axis=0)
        z = (features @ W.take(by_user.owners, axis=0)[:, :, None])[..., 0] + b.T[by_user.owners]
        errors = (self._g(z) - self._targets) * self._rated
        film_errors = errors.take(self._user_slots) * self._film_rated
        dj_dX = by_film.total(film_errors[:, None] @ W.take(by_film.partners, axis=0))
        dj_dW = by_user.total(errors[:, None] @ features)
        dj_db = by_user.total(errors.sum(axis=1))
        return dj_dX[:, 0] + lambda_ * X, dj_dW[:, 0] + lambda_ * W, dj_db[None]


class _Bundles:
    """Each owner's ratings in rows of one width, padded with 0, so that one `@` serves them all."""

    def __init__(self, owners: Array, partners: Array, count: int, width: int) -> None:
        sizes = np.bincount(owners, minlength=count)
        rows = np.maximum(1, -(-sizes // width))
        self._width, self._first_rows = width, np.cumsum(rows) - rows
        self.owners = np.repeat(np.arange(count), rows)
        sorted_places = np.empty_like(owners)
        sorted_places[np.argsort(owners, kind="stable")] = np.arange(len(owners))
        padding_before = self._first_rows * width - (np.cumsum(sizes) - sizes)
        self.slots = sorted_places + padding_before[owners]
        self.partners = self.arrange(partners)

    def arrange(self, values: Array) -> Array:
        """Put one value for each rating into that rating's slot."""
        table = np.zeros((len(self.owners), self._width), values.dtype)
        table.put(self.slots, values)
        return table

    def total(self, values: Array) -> Array:
        """Add up each owner's rows."""
        return np.add.reduceat(values, self._first_rows)
