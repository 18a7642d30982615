"""The exercises of C3_W2, and the inputs that test them."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import pca, recommenders
from labutils.grading.spec import Arguments, Case, Cases, Exercise, number, numbers

_SIZES = (3, 4, 2), (5, 3, 4), (7, 6, 3)  # films, users, and features or genres


def _mask(rows: int, columns: int) -> Array:
    """Each row has a 0 and at least two 1s, each column has a 1, and the rows' counts differ."""
    R = (np.add.outer(np.arange(rows) ** 2, range(columns)) % 5 < 3).astype(float)
    for shift, value in ((0, 1), (1, 1), (2, 0)):
        R[np.arange(rows), (np.arange(rows) + shift) % columns] = value
    R[0, 3:], R[1, 4:], R[1, 0] = 1, 0, 0
    return R


def _ratings(rng: Generator) -> Cases:
    def case(films: int, users: int) -> tuple[Array, Array]:
        R = _mask(films, users)
        stars = [rng.choice(np.arange(1, 11) / 2, users, replace=False) for _ in range(films)]
        return np.array(stars) * R, R

    R = np.array([[1.0, 1, 1, 0], [0, 0, 0, 0], [0, 1, 0, 1]])
    unrated = np.array([[2.0, 4, 1.5, 0], [0, 0, 0, 0], [0, 5, 0, 3.5]]), R
    once = np.array([[2.0, 4, 1.5], [0, 5, 0]]), np.array([[1.0, 1, 1], [0, 1, 0]])
    zero = np.array([[0.0, 4, 1, 0], [2, 0, 0, 3]]), np.array([[1.0, 1, 1, 0], [1, 0, 1, 1]])
    return [
        *(case(films, users) for films, users in ((3, 4), (4, 6), (7, 5))),
        Case(
            unrated, "A film with no rating must get the mean of all the ratings, and a row of 0s."
        ),
        Case(once, "It fails for a film with one rating. That rating is the film's mean."),
        Case(zero, "A rating may itself be 0. Let R say where the ratings are, not Y."),
    ]


def _filters(rng: Generator) -> Cases:
    def case(films: int, users: int, n: int) -> Arguments:
        R = _mask(films, users)
        X, W, b = numbers(rng, films, n), numbers(rng, users, n), numbers(rng, 1, users, low=0.2)
        b[0, 1] *= -1
        return X, W, b, numbers(rng, films, users) * R + 0.0, R, number(rng, 2.1, 2.9)

    zero = case(4, 5, 3)
    zero[3][0, :2] = 0
    rule = "A rated cell of Y may hold 0, as it does after normalising. Use R to find the ratings."
    return [*(case(*size) for size in _SIZES), (*case(6, 5, 2)[:-1], 0.0), Case(zero, rule)]


def _tastes(rng: Generator) -> Cases:
    def case(films: int, users: int, genres: int) -> Arguments:
        R, G = _mask(films, users), _mask(films, max(genres, 3))[::-1, :genres]
        return (
            numbers(rng, films, users, low=-2, high=2) * R + 0.0,
            R,
            G.copy(),
            number(rng, 2.1, 4),
        )

    zero, unseen = case(4, 5, 3), case(5, 4, 3)
    zero[0][0, :2], unseen[2][:, 0] = 0, 0
    return [
        *(case(*size) for size in _SIZES),
        Case(zero, "A rated cell of `Y_norm` may hold 0. Count the ratings with R."),
        Case(unseen, "A user who rated no film of a genre must get 0 for it: 0 / damping."),
    ]


def _vector_pairs(rng: Generator) -> Cases:
    def case(n: int) -> tuple[Array, Array]:
        b = numbers(rng, n, low=0.2) * np.resize([1, 1, -1], n)
        return np.round(b + numbers(rng, n, low=1.1, high=1.9) * (-1.5) ** np.arange(n), 2), b

    return [case(n) for n in (2, 3, 5, 8)]


def _clouds(rng: Generator) -> Cases:
    def case(m: int, n: int, k: int) -> tuple[Array, int]:
        # Spreads far apart, so that no two directions tie.
        spread = np.linalg.svd(np.diff(np.eye(m)) @ rng.normal(size=(m - 1, n)), False)[0]
        turn = np.linalg.qr(rng.normal(size=(n, n)))[0]
        return np.round(
            spread * 12 * 0.6 ** np.arange(n) @ turn + numbers(rng, n, low=2, high=5), 1
        ), k

    constant = np.insert(case(6, 3, 2)[0], 1, 4.0, axis=1), 2
    return [
        *(case(*size) for size in ((5, 3, 2), (7, 5, 3), (9, 4, 2))),
        Case(case(6, 3, 1), "With k = 1, U must still have two axes: its shape is (1, n)."),
        Case(case(6, 3, 3), "It must also work when k is n, and keep all the directions."),
        Case(constant, "It fails when a column is constant. Do not divide by its spread."),
    ]


def _either_sign(result: Any) -> Any:
    """A direction may point either way. `np.linalg.eig` may also call real numbers complex."""
    with suppress(TypeError, ValueError, IndexError):
        mu, U, explained = (np.real_if_close(part) for part in result)
        tall = U.shape[0] > U.shape[1]  # wrong, but its cause can then be named
        return mu, pca.with_fixed_signs(U.T).T if tall else pca.with_fixed_signs(U), explained
    return result


def _projections(rng: Generator, back: bool = False) -> Cases:
    def case(m: int, n: int, k: int) -> tuple[Array, Array, Array]:
        U = np.linalg.qr(rng.normal(size=(n, k)))[0].T
        rows, mu = numbers(rng, m, k if back else n), numbers(rng, n, low=1.1)
        return rows, mu * np.resize([1, 1, -1], n), U

    return [
        *(case(*size) for size in ((4, 3, 2), (2, 5, 3), (7, 6, 4))),
        Case(
            case(3, 2, 1),
            "With k = 1 the result must still have two axes, and a row for each example.",
        ),
        Case(case(1, 3, 2), "With one example the result must still have two axes."),
    ]


EXERCISES = (
    Exercise(recommenders.normalize_ratings, _ratings, returns=("Y_norm", "mu")),
    Exercise(recommenders.cofi_cost_func, _filters),
    Exercise(recommenders.cofi_gradient, _filters, returns=("dj_dX", "dj_dW", "dj_db")),
    Exercise(recommenders.sq_dist, _vector_pairs),
    Exercise(recommenders.genre_tastes, _tastes),
    Exercise(
        pca.principal_components, _clouds, returns=("mu", "U", "explained"), tidy=_either_sign
    ),
    Exercise(pca.project, _projections),
    Exercise(pca.reconstruct, partial(_projections, back=True)),
)
