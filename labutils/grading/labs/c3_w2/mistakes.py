"""The misconceptions behind wrong answers in C3_W2."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import pca, recommenders
from labutils.grading.spec import Mistakes

_cost = recommenders.cofi_cost_func
_gradient = recommenders.cofi_gradient
_NO_MASK = "Empty cells count as ratings of 0. Multiply each whole error by the mask R."


def _centred(Y: Array, R: Array, mu: Array) -> tuple[Array, Array]:
    return (Y - mu) * R, mu


def _unmasked(Y: Array, R: Array) -> tuple[Array, Array]:
    mu = recommenders.normalize_ratings(Y, R)[1]
    return Y - mu, mu


def _blanks_in_overall_mean(Y: Array, R: Array) -> tuple[Array, Array]:
    mu = recommenders.normalize_ratings(Y, R)[1]
    return _centred(Y, R, np.where(R.sum(axis=1, keepdims=True) > 0, mu, Y.mean()))


def _mean_of_film_means(Y: Array, R: Array) -> tuple[Array, Array]:
    mu, is_rated = recommenders.normalize_ratings(Y, R)[1], R.any(axis=1, keepdims=True)
    return _centred(Y, R, np.where(is_rated, mu, mu[is_rated].mean()))


def _penalised_biases(
    X: Array, W: Array, b: Array, Y: Array, R: Array, lambda_: float
) -> tuple[Array, Array, Array]:
    dj_dX, dj_dW, dj_db = _gradient(X, W, b, Y, R, lambda_)
    return dj_dX, dj_dW, dj_db + lambda_ * b


def _not_centred(X: Array, k: int) -> tuple[Array, Array, Array]:
    values, V = np.linalg.eigh(X.T @ X)
    return X.mean(axis=0), V.T[::-1][:k], values[::-1][:k] / values.sum()


def _least_variance(X: Array, k: int) -> tuple[Array, Array, Array]:
    mu, U, explained = pca.principal_components(X, X.shape[1])
    return mu, U[::-1][:k], explained[::-1][:k]


def _rows_for_directions(X: Array, k: int) -> tuple[Array, Array, Array]:
    centred = X - X.mean(axis=0)
    values, V = np.linalg.eigh(centred.T @ centred / len(X))
    return X.mean(axis=0), V[::-1][:k], values[::-1][:k] / values.sum()


def _directions_in_columns(X: Array, k: int) -> tuple[Array, Array, Array]:
    mu, U, explained = pca.principal_components(X, k)
    return mu, U.T, explained


def _shares_of_the_kept(X: Array, k: int) -> tuple[Array, Array, Array]:
    mu, U, explained = pca.principal_components(X, k)
    return mu, U, explained / explained.sum()


MISTAKES: Mistakes = {
    "normalize_ratings": {
        "The mean is subtracted from the empty cells too. Multiply by R, so they stay 0.": (
            _unmasked
        ),
        "The mean counts each empty cell as 0 stars. Divide by the film's sum of R.": (
            lambda Y, R: _centred(Y, R, Y.mean(axis=1, keepdims=True))
        ),
        "It takes each user's mean. A film is a row: add up with `axis=1`.": (
            lambda Y, R: _centred(Y, R, (Y.sum(axis=0) / R.sum(axis=0))[None])
        ),
        "A film with no rating gets the mean 0, as if everyone hated it. It must get the mean of "
        "all the ratings.": lambda Y, R: _centred(
            Y, R, (Y.sum(axis=1) / np.maximum(R.sum(axis=1), 1))[:, None]
        ),
        "A film with no rating gets NaN, as from 0 / 0. It must get the mean of all the ratings.": (
            lambda Y, R: _centred(Y, R, (Y.sum(axis=1) / R.sum(axis=1))[:, None])
        ),
        "A film with no rating gets the mean of the whole table, with its empty cells. Divide the "
        "sum of Y by the sum of R.": _blanks_in_overall_mean,
        "A film with no rating gets the mean of the films' means. In the mean of all the ratings, "
        "each rating counts once.": _mean_of_film_means,
    },
    "cofi_cost_func": {
        _NO_MASK: lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, np.ones_like(R), lambda_),
        "It penalises only W. X is learned too, so it needs the penalty too.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, 0) + lambda_ / 2 * np.sum(W**2)
        ),
        "It penalises b. Only X and W have a penalty.": lambda X, W, b, Y, R, lambda_: (
            _cost(X, W, b, Y, R, lambda_) + lambda_ / 2 * np.sum(b**2)
        ),
        "The penalty is halved twice. Its factor is λ/2, once.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_ / 2)
        ),
        "The penalty is not multiplied by `lambda_`.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, 1)
        ),
        "The penalty is added once for each cell. Add it only once, outside any loop or sum.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_ * R.size)
        ),
        "The penalty is added once for each user. Add it only once, outside any loop or sum.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_ * len(W))
        ),
        "It divides by the number of ratings. This cost is a sum: it has no 1/m.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_) / R.sum()
        ),
        "It divides by the number of films. This cost is a sum: it has no 1/m.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_) / len(X)
        ),
        "It averages the squared errors over the cells. This cost is a sum: it has no 1/m.": (
            lambda X, W, b, Y, R, lambda_: _cost(X, W, b, Y, R, lambda_ * R.size) / R.size
        ),
    },
    "cofi_gradient": {
        _NO_MASK: lambda X, W, b, Y, R, lambda_: _gradient(X, W, b, Y, np.ones_like(R), lambda_),
        "A gradient takes the errors with the wrong sign. An error is the prediction minus the "
        "target.": (lambda X, W, b, Y, R, lambda_: _gradient(X, W, b, Y, -R, lambda_)),
        "A penalty term is missing. `dj_dX` needs `lambda_ * X`, and `dj_dW` needs `lambda_ * W`.": (
            lambda X, W, b, Y, R, lambda_: _gradient(X, W, b, Y, R, 0)
        ),
        "The penalty keeps its 1/2, which the derivative cancels.": (
            lambda X, W, b, Y, R, lambda_: _gradient(X, W, b, Y, R, lambda_ / 2)
        ),
        "The errors are divided by the number of films. This cost is a sum: it has no 1/m.": (
            lambda X, W, b, Y, R, lambda_: _gradient(X, W, b, Y, R / len(X), lambda_)
        ),
        "`dj_db` has a penalty. Only X and W have one.": _penalised_biases,
    },
    "sq_dist": {
        "It takes the square root. Return the squared distance.": (
            lambda a, b: np.linalg.norm(a - b)
        ),
        "It does not sum. Add up the squared differences.": lambda a, b: (a - b) ** 2,
        "It squares the sum. Square each difference first.": lambda a, b: np.sum(a - b) ** 2,
    },
    "genre_tastes": {
        "`damping` is left out. Add it to each count, so that few ratings give a small taste.": (
            lambda Y, R, G, damping: Y.T @ G / (R.T @ G)
        ),
        "It counts all films of the genre, rated or not. Count only those that this user rated: "
        "`R.T @ G`.": lambda Y, R, G, damping: Y.T @ G / (G.sum(axis=0) + damping),
        "It counts all the user's ratings, of any genre. Count only those of this genre: "
        "`R.T @ G`.": lambda Y, R, G, damping: Y.T @ G / (R.sum(axis=0)[:, None] + damping),
    },
    "principal_components": {
        "X is not centred. Subtract `mu` before you form the covariance matrix.": _not_centred,
        "It keeps the k directions with the least variance. `eigh` lists the smallest variance "
        "first, so reverse the order.": _least_variance,
        "It takes rows of the matrix of directions. `eigh` puts each direction in a column: choose "
        "columns, then transpose.": _rows_for_directions,
        "`U` has a direction in each column. Transpose it, so that each is a row.": (
            _directions_in_columns
        ),
        "`explained` is divided by the sum of the k kept variances. Divide by the sum of all n.": (
            _shares_of_the_kept
        ),
        "The directions are sorted, but `explained` is not. `eigh` lists the smallest variance "
        "first.": lambda X, k: (*pca.principal_components(X, k)[:2], _least_variance(X, k)[2]),
    },
    "project": {
        "The mean is not subtracted. Distances are measured from `mu`.": lambda X, mu, U: X @ U.T,
        "It subtracts the mean of this X. Use `mu`, which comes from the training set.": (
            lambda X, mu, U: (X - X.mean(axis=0)) @ U.T
        ),
    },
    "reconstruct": {
        "The mean is not added back. The coordinates start from `mu`.": lambda Z, mu, U: Z @ U,
        "The mean is subtracted again. On the way back, add it.": lambda Z, mu, U: Z @ U - mu,
    },
}

IGNORED = {
    "cofi_cost_func": {
        "Y": (
            "The ratings `Y` have no effect on the result. The cost must add up the squared "
            "errors, and an error is the prediction minus the rating."
        ),
        "lambda_": "The result is the same for every λ. `lambda_` must scale the penalty.",
    },
}
