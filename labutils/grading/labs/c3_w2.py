"""Checks, hints and questions of C3_W2."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array, pca, recommenders
from labutils.grading.spec import Case, Exercise, Function, LabSpec, Question, number, numbers

_SIZES = (3, 4, 2), (5, 3, 4), (7, 6, 3)  # films, users, and features or genres


def _mask(rng: Generator, rows: int, columns: int) -> Array:
    """Each row has a 0 and at least two 1s, each column has a 1, and the rows' counts differ."""
    R = (rng.random((rows, columns)) < 0.6).astype(float)
    for shift, value in ((0, 1), (1, 1), (2, 0)):
        R[np.arange(rows), (np.arange(rows) + shift) % columns] = value
    R[0, 3:], R[1, 4:], R[1, 0] = 1, 0, 0
    return R


def _slips(messages: dict[str, str], function: Function) -> dict[str, Function]:
    return {message: partial(function, slip) for slip, message in messages.items()}


def _ratings(rng: Generator) -> list[Any]:
    def case(films: int, users: int) -> tuple[Array, Array]:
        R = _mask(rng, films, users)
        stars = [rng.choice(np.arange(1, 11) / 2, users, replace=False) for _ in range(films)]
        return np.array(stars) * R, R

    R = np.array([[1.0, 1, 1, 0], [0, 0, 0, 0], [0, 1, 0, 0]])
    unrated = np.array([[2.0, 4, 1.5, 0], [0, 0, 0, 0], [0, 5, 0, 0]]), R
    zero = np.array([[0.0, 4, 1, 0], [2, 0, 0, 3]]), np.array([[1.0, 1, 1, 0], [1, 0, 1, 1]])
    return [
        *(case(films, users) for films, users in ((3, 4), (4, 6), (7, 5))),
        Case(
            unrated, "A film with no rating must get the mean of all the ratings, and a row of 0s."
        ),
        Case(zero, "A rating may itself be 0. Let R say where the ratings are, not Y."),
    ]


def _normalize_with(slip: str, Y: Array, R: Array) -> Any:
    counts = R.sum(axis=1, keepdims=True)
    mu = recommenders.normalize_ratings(Y, R)[1]
    if slip == "max":
        mu = Y.sum(axis=1, keepdims=True) / np.max(counts, 1)
        return (Y - mu) * R, mu
    fallback = {"zero": 0, "nan": np.nan, "all cells": Y.mean(), "of means": mu[counts > 0].mean()}
    mu = {
        "empty cells": Y.mean(axis=1, keepdims=True),
        "users": (Y.sum(axis=0) / np.maximum(R.sum(axis=0), 1))[None],
        "users flat": Y.sum(axis=0) / np.maximum(R.sum(axis=0), 1),
        "one mean": np.full_like(mu, Y.sum() / R.sum()),
        "one number": Y.sum() / R.sum(),
        "plus one": Y.sum(axis=1, keepdims=True) / (counts + 1),
    }.get(slip, np.where(counts > 0, mu, fallback.get(slip, mu)))
    return {"no mask": Y - mu, "unchanged": Y}.get(slip, (Y - mu) * R), mu


_FALLBACK = "It must get the mean of all the ratings, `Y.sum() / R.sum()`."
_NORMALIZE_SLIPS = {
    "no mask": "The mean is subtracted from the empty cells too. Multiply by R, so they stay 0.",
    "unchanged": "`Y_norm` is still Y. Subtract each film's mean from its ratings.",
    "empty cells": "The mean counts each empty cell as 0 stars. Divide by the film's sum of R.",
    "users": "It takes each user's mean. A film is a row: add up with `axis=1`.",
    "users flat": "It takes each user's mean. A film is a row: use `axis=1, keepdims=True`.",
    "one mean": "Every film gets the same mean. Each film needs the mean of its own row.",
    "one number": "It takes one mean for the whole table. Use `axis=1, keepdims=True`.",
    "plus one": "It adds 1 to every count, which changes every mean. Use `np.maximum(counts, 1)`.",
    "max": "`np.max(counts, 1)` reads the 1 as an axis. Use `np.maximum(counts, 1)`.",
    "zero": f"A film with no rating gets the mean 0. {_FALLBACK}",
    "nan": f"A film with no rating gets 0 / 0, which is NaN. {_FALLBACK}",
    "all cells": f"A film with no rating gets `Y.mean()`, which counts empty cells. {_FALLBACK}",
    "of means": f"A film with no rating gets the mean of the films' means. {_FALLBACK}",
}


def _filters(rng: Generator) -> list[Any]:
    def case(films: int, users: int, n: int) -> tuple[Any, ...]:
        R = _mask(rng, films, users)
        X, W, b = numbers(rng, films, n), numbers(rng, users, n), numbers(rng, 1, users, low=0.2)
        return X, W, b, numbers(rng, films, users) * R + 0.0, R, number(rng, 2.1, 2.9)

    zero = case(4, 5, 3)
    zero[3][0, :2] = 0
    rule = "A rated cell of Y may hold 0, as it does after normalising. Use R to find the ratings."
    return [*(case(*size) for size in _SIZES), (*case(6, 5, 2)[:-1], 0.0), Case(zero, rule)]


def _errors_with(slip: str, X: Array, W: Array, b: Array, Y: Array, R: Array) -> Array:
    bias = {
        "no bias": 0,
        "minus bias": -b,
        "bias per feature": X.shape[1] * b,
        "first bias": b[0, 0],
    }
    f = X @ W.T + bias.get(slip, b)
    masks = {"no mask": 1, "inverted": 1 - R, "positive": Y > 0}
    if slip == "bias outside":
        return (X @ W.T - Y) * R + b
    return (f - Y) * masks.get(slip, R)


_ERROR_SLIPS = {
    "no mask": "It ignores the mask R, so empty cells count as ratings of 0. Multiply each whole error by R.",
    "inverted": "It counts the empty cells and skips the ratings. R is 1 where there is a rating.",
    "positive": "It takes `Y > 0` for the mask, but a normalised rating may be negative. Use R.",
    "no bias": "The prediction leaves out the user's bias b.",
    "minus bias": "The bias is subtracted. A prediction is x · w + b.",
    "bias per feature": "The bias is added once for each feature. Add it once, after the dot product.",
    "first bias": "Every user gets the first bias. User j has the bias `b[0, j]`.",
    "bias outside": "The bias is added after the mask, so it reaches the empty cells. Apply R last.",
}


def _cost_with(slip: str, X: Array, W: Array, b: Array, Y: Array, R: Array, lambda_: float) -> Any:
    errors, (films, users) = _errors_with(slip, X, W, b, Y, R), Y.shape
    fit, x, w = np.sum(errors**2) / 2, lambda_ / 2 * np.sum(X**2), lambda_ / 2 * np.sum(W**2)
    return {
        "only W": fit + w,
        "only X": fit + x,
        "no penalty": fit,
        "only penalty": x + w,
        "b too": fit + x + w + lambda_ / 2 * np.sum(b**2),
        "no lambda": fit + (np.sum(X**2) + np.sum(W**2)) / 2,
        "bare penalty": fit + np.sum(X**2) + np.sum(W**2),
        "bracket W": fit + w + np.sum(X**2),
        "bracket X": fit + x + np.sum(W**2),
        "whole penalty": fit + 2 * (x + w),
        "quarter": fit + (x + w) / 2,
        "minus": fit - x - w,
        "whole errors": 2 * fit + x + w,
        "no halves": 2 * (fit + x + w),
        "per user": fit + users * (x + w),
        "per film": fit + films * (x + w),
        "per cell": fit + films * users * (x + w),
        "per rating": fit + R.sum() * (x + w),
        "own per cell": fit + users * x + films * w,
        "own per rating": fit + lambda_ / 2 * (R.sum(1) @ (X**2).sum(1) + R.sum(0) @ (W**2).sum(1)),
        "square of sum": np.sum(errors) ** 2 / 2 + x + w,
        "no square": np.sum(errors) / 2 + x + w,
        "absolute": np.sum(np.abs(errors)) / 2 + x + w,
        "penalty of sums": fit + lambda_ / 2 * (X.sum() ** 2 + W.sum() ** 2),
        "plain penalty": fit + lambda_ / 2 * (X.sum() + W.sum()),
        "norms": fit + lambda_ / 2 * (np.linalg.norm(X) + np.linalg.norm(W)),
    }.get(slip, fit + x + w)


def _averaged(function: Function) -> dict[str, Function]:
    """Dividing by each m that a learner might choose: all of the result, or one of its two terms."""

    def wrong(count: Function, term: str, *args: Any) -> Any:
        *data, R, lambda_ = args
        m = count(R)
        result = function(*data, R, lambda_ * {"result": 1, "errors": m, "penalty": 1 / m}[term])
        m = 1 if term == "penalty" else m
        return tuple(part / m for part in result) if isinstance(result, tuple) else result / m

    counts: dict[str, Function] = {
        "ratings": np.sum,
        "films": len,
        "users": lambda R: R.shape[1],
        "cells": np.size,
    }
    return {
        f"It divides the {term} by the number of {name}. This cost is a sum: it has no 1/m.": (
            partial(wrong, count, term)
        )
        for name, count in counts.items()
        for term in ("result", "errors", "penalty")
    }


_ONCE = "Add it once, after the loops."
_COST_SLIPS = {
    "only W": "It penalises only W. X is learned too, so it needs the penalty too.",
    "only X": "It penalises only X. W needs the penalty too.",
    "no penalty": "The penalty is missing. Add λ/2 times the sum of the squares in X and in W.",
    "only penalty": "It returns the penalty alone. Add half of the sum of the squared errors.",
    "b too": "It penalises b. Only X and W have a penalty.",
    "no lambda": "The penalty is not multiplied by `lambda_`.",
    "bare penalty": "The penalty lacks its factor `lambda_ / 2`.",
    "bracket W": "λ/2 multiplies only the squares of W. Put brackets around both sums.",
    "bracket X": "λ/2 multiplies only the squares of X. Put brackets around both sums.",
    "whole penalty": "The penalty is twice too large. Its factor is λ/2, not λ.",
    "quarter": "The penalty is halved twice. Halve the squared errors first, then add it.",
    "minus": "The penalty is subtracted. Add it.",
    "whole errors": "The sum of the squared errors is not halved.",
    "no halves": "Both terms lack their factor 1/2.",
    "per user": f"The penalty is inside the loop, so it is added for each user. {_ONCE}",
    "per film": f"The penalty is inside the loop, so it is added for each film. {_ONCE}",
    "per cell": f"The penalty is inside the loops, so it is added for each cell. {_ONCE}",
    "per rating": f"The penalty is inside the loops, so it is added for each rating. {_ONCE}",
    "own per cell": f"Inside the loops, each x and w is penalised again for every cell. {_ONCE}",
    "own per rating": f"Inside the loops, each x and w is penalised again for every rating. {_ONCE}",
    "square of sum": "It squares the sum of the errors. Square each error first, then add them up.",
    "no square": "The errors are not squared, so errors of opposite sign cancel.",
    "absolute": "It takes the absolute value of each error. This cost takes the square.",
    "penalty of sums": "The penalty squares the sums of X and W. Square each entry first.",
    "plain penalty": "The penalty adds up X and W without squaring their entries.",
    "norms": "The penalty uses the lengths of X and W. It needs their sums of squares, with no root.",
}


def _gradient_with(
    slip: str, X: Array, W: Array, b: Array, Y: Array, R: Array, lambda_: float
) -> Any:
    E, (films, users) = _errors_with(slip, X, W, b, Y, R), Y.shape
    E = {"sign": -E, "squared": E**2, "double": 2 * E, "half": E / 2}.get(slip, E)
    on_X, on_W = {
        "no penalty": (0, 0),
        "only W": (0, lambda_),
        "only X": (lambda_, 0),
        "half penalty": (lambda_ / 2,) * 2,
        "double penalty": (2 * lambda_,) * 2,
        "minus": (-lambda_,) * 2,
        "no lambda": (1, 1),
        "per cell": (lambda_ * users, lambda_ * films),
        "per rating": (lambda_ * R.sum(axis=1)[:, None], lambda_ * R.sum(axis=0)[:, None]),
    }.get(slip, (lambda_, lambda_))
    penalised: dict[str, Function] = {"squares": np.square, "summed": np.sum, "bare": np.ones_like}
    shrink = penalised.get(slip, np.asarray)
    dj_db = {
        "b too": E.sum(axis=0)[None] + lambda_ * b,
        "flat b": E.sum(axis=0),
        "film b": E.sum(axis=1)[:, None],
        "film b flat": E.sum(axis=1),
        "one b": E.sum(),
        "mean b": E.mean(axis=0)[None],
    }.get(slip, E.sum(axis=0)[None])
    return E @ W + on_X * shrink(X), E.T @ X + on_W * shrink(W), dj_db


_PENALTY_SLOPE = "The penalty adds `lambda_ * X` to `dj_dX`, and `lambda_ * W` to `dj_dW`."
_GRADIENT_SLIPS = {
    "sign": "The errors have the wrong sign. An error is the prediction minus the target.",
    "squared": "The errors are squared. The gradient uses them as they are.",
    "double": "The errors are doubled. The 2 from the square cancels the cost's 1/2.",
    "half": "The errors are halved. The 2 from the square cancels the cost's 1/2.",
    "no penalty": f"The penalty is missing. {_PENALTY_SLOPE}",
    "only W": f"Only W has its penalty. {_PENALTY_SLOPE}",
    "only X": f"Only X has its penalty. {_PENALTY_SLOPE}",
    "half penalty": f"The penalty keeps its 1/2, which the derivative cancels. {_PENALTY_SLOPE}",
    "double penalty": f"The penalty is twice too large. {_PENALTY_SLOPE}",
    "minus": f"The penalty is subtracted. {_PENALTY_SLOPE}",
    "no lambda": f"`lambda_` is left out. {_PENALTY_SLOPE}",
    "squares": f"X and W are squared, as in the cost. {_PENALTY_SLOPE}",
    "summed": f"X and W are added up, but each entry has its own slope. {_PENALTY_SLOPE}",
    "bare": f"It adds λ alone. {_PENALTY_SLOPE}",
    "per cell": f"The penalty is inside the loops, so it is added for each cell. {_ONCE}",
    "per rating": f"The penalty is inside the loops, so it is added for each rating. {_ONCE}",
    "b too": "`dj_db` has a penalty. Only X and W have one.",
    "flat b": "`dj_db` must have the shape of b, (1, users). Add `keepdims=True` to the sum.",
    "film b": "`dj_db` adds up each film's errors. A user is a column: use `axis=0`.",
    "film b flat": "`dj_db` adds up each film's errors. Use `axis=0, keepdims=True`.",
    "one b": "`dj_db` adds up all the errors. Each user has a bias: use `axis=0, keepdims=True`.",
    "mean b": "`dj_db` is the mean of each user's errors. It must be their sum.",
}


def _tastes(rng: Generator) -> list[Any]:
    def case(films: int, users: int, genres: int) -> tuple[Any, ...]:
        R, G = _mask(rng, films, users), _mask(rng, films, max(genres, 3))[::-1, :genres]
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


def _tastes_with(slip: str, Y: Array, R: Array, G: Array, damping: float) -> Array:
    sums, counts = Y.T @ G, R.T @ G
    if slip == "no brackets":
        return sums / R.T @ G + damping
    return {
        "sum": sums,
        "no damping": sums / counts,
        "no damping, guarded": sums / np.maximum(counts, 1),
        "brackets": sums / counts + damping,
        "each film": sums / (R.T @ (G + damping)),
        "maximum": sums / np.maximum(counts, damping),
        "on top": (sums + damping) / (counts + damping),
        "only on top": (sums + damping) / counts,
        "genre size": sums / (G.sum(axis=0) + damping),
        "user total": sums / (R.sum(axis=0)[:, None] + damping),
        "all films": sums / (len(G) + damping),
        "positive": sums / ((Y > 0).T @ G + damping),
        "upside down": counts / (sums + damping),
    }[slip]


_COUNT = "Count only the films of this genre that this user rated: `R.T @ G`."
_TASTE_SLIPS = {
    "no brackets": "`/ R.T @ G` divides by `R.T` alone. Put brackets around all that you divide by.",
    "each film": "`damping` is added for every film. Add it once, to the finished count `R.T @ G`.",
    "sum": "It returns the sums. Divide each by its count plus `damping`.",
    "no damping": "`damping` is left out, so a count of 0 gives NaN. Add it to each count.",
    "no damping, guarded": "`damping` is left out. Add it to each count.",
    "brackets": "`damping` is added after the division. Write `/ (counts + damping)`, with brackets.",
    "maximum": "It takes the larger of the count and `damping`. Add them.",
    "on top": "`damping` is added to the sums too. Add it only to the counts.",
    "only on top": "`damping` is added to the sums. Add it to the counts.",
    "genre size": f"It counts all films of the genre, rated or not. {_COUNT}",
    "user total": f"It counts all the user's ratings, of any genre. {_COUNT}",
    "all films": f"It counts all films. {_COUNT}",
    "positive": f"It counts only the ratings above 0, but a normalised rating may be negative. {_COUNT}",
    "upside down": "The sums and the counts have changed places. `Y_norm` gives the sums.",
}


def _vector_pairs(rng: Generator) -> list[Any]:
    def case(n: int) -> tuple[Array, Array]:
        b = numbers(rng, n, low=0.2)
        return np.round(b + numbers(rng, n, low=1.1, high=1.9) * (-1.5) ** np.arange(n), 2), b

    return [case(n) for n in (2, 3, 5, 8)]


def _clouds(rng: Generator) -> list[Any]:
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


def _components_with(slip: str, X: Array, k: int) -> Any:
    mu = X.mean() if slip == "one mean" else X.mean(axis=0)
    centred = X if slip == "not centred" else X - mu
    centred = centred / np.maximum(X.std(axis=0), 1e-9) if slip == "scaled" else centred
    covariance = centred @ centred.T if slip == "examples" else centred.T @ centred
    values, V = np.linalg.eigh(covariance / len(X))
    falling = np.arange(len(values))[::-1]
    order = {"smallest": falling[::-1][:k], "rising": falling[:k][::-1], "all": falling}
    chosen = order.get(slip, falling[:k])
    U = {
        "rows": V[chosen],
        "sorted rows": V[:, falling][:k],
        "both reversed": V[::-1].T[:k],
        "columns": V[:, chosen],
        "unsorted U": V.T[:k],
        "stretched": V.T[chosen] * values[chosen, None],
    }.get(slip, V.T[chosen])
    kept, spreads = values[chosen], np.sqrt(np.abs(values))
    explained = {
        "variances": kept,
        "sample variances": kept * len(X) / (len(X) - 1),
        "among kept": kept / kept.sum(),
        "spreads": spreads[chosen] / spreads.sum(),
        "squares": kept**2 / np.sum(values**2),
        "cumulative": np.cumsum(kept) / values.sum(),
        "unsorted shares": values[:k] / values.sum(),
        "all shares": values[falling] / values.sum(),
    }.get(slip, kept / values.sum())
    return mu, U, explained


_COLUMNS = "`eigh` puts each direction in a column: choose columns, then transpose."
_RISING = "`eigh` lists the smallest variance first."
_SHARE = "Divide each kept variance by the sum of all n variances."
_COMPONENT_SLIPS = {
    "not centred": "X is not centred. Subtract `mu` before you form the covariance matrix.",
    "one mean": "It takes one mean for the whole table. Use `axis=0`, for a mean of each column.",
    "scaled": "It also divides each column by its spread. This function only subtracts the mean.",
    "examples": "The covariance matrix is (m, m). It must be (n, n): put the transpose on the left.",
    "smallest": f"It keeps the k directions with the least variance. {_RISING} Reverse the order.",
    "rising": f"The right directions come in the wrong order. {_RISING} Reverse the order.",
    "all": "It returns all n directions. Keep only the first k.",
    "rows": f"It takes rows of the matrix of directions. {_COLUMNS}",
    "sorted rows": f"It sorts the columns, but then takes rows. {_COLUMNS}",
    "both reversed": "It reverses the rows of the matrix of directions. Reverse its columns: `[:, ::-1]`.",
    "columns": "`U` has a direction in each column. Transpose it, so that each is a row.",
    "unsorted U": f"The variances are sorted, but the directions are not. {_RISING}",
    "stretched": "The directions are multiplied by their variances. Each must have length 1.",
    "variances": f"`explained` holds the variances themselves. {_SHARE}",
    "sample variances": f"`explained` holds variances, not shares. {_SHARE}",
    "among kept": f"`explained` is divided by the sum of the k kept variances. {_SHARE}",
    "spreads": "`explained` uses standard deviations, or singular values. Use their squares.",
    "squares": "`explained` squares the values from `eigh`. They are variances already.",
    "cumulative": "`explained` is a running total. Give each direction its own share.",
    "unsorted shares": f"The directions are sorted, but `explained` is not. {_RISING}",
    "all shares": "`explained` has all n shares. Keep only the first k.",
}


def _projections(rng: Generator, back: bool = False) -> list[Any]:
    def case(m: int, n: int, k: int) -> tuple[Array, Array, Array]:
        U = np.linalg.qr(rng.normal(size=(n, k)))[0].T
        return numbers(rng, m, k if back else n), numbers(rng, n, low=1.1), U

    return [
        *(case(*size) for size in ((4, 3, 2), (2, 5, 3), (7, 6, 4))),
        Case(
            case(3, 2, 1),
            "With k = 1 the result must still have two axes, and a row for each example.",
        ),
        Case(case(1, 3, 2), "With one example the result must still have two axes."),
    ]


_BIAS_ROW = {
    "index 1 is out of bounds for axis 0 with size 1": (
        "`b` has shape (1, users), so it has only one row. The bias of user j is `b[0, j]`."
    )
}
_ERRORS_HINT = "`errors = (X @ W.T + b - Y) * R`"

EXERCISES = (
    Exercise(
        recommenders.normalize_ratings,
        _ratings,
        returns=("Y_norm", "mu"),
        hints=(
            "A row of Y adds up to the film's stars. A row of R adds up to its number of ratings.",
            r"$\mu_i = \sum_j Y_{ij} / \sum_j R_{ij}$, and `Y_norm` is $(Y - \mu)$ times R, cell by cell.",
            "1. `counts = R.sum(axis=1, keepdims=True)`. 2. Divide the row sums of Y by "
            "`np.maximum(counts, 1)`. 3. With `np.where`, put `Y.sum() / R.sum()` where the count "
            "is 0. 4. Subtract `mu`, multiply by R, and return both.",
        ),
        mistakes=_slips(_NORMALIZE_SLIPS, _normalize_with),
        errors={
            r"broadcast together with shapes \((\d+),\d+\) \(\1,\)": (
                "`mu` has shape (films,), so it cannot be subtracted from each row. Make it a "
                "column, with `keepdims=True` in the sums."
            )
        },
    ),
    Exercise(
        recommenders.cofi_cost_func,
        _filters,
        hints=(
            "`X @ W.T + b` holds a prediction for every cell. R says which cells count.",
            r"$J = \frac{1}{2} \sum E_{ij}^2 + \frac{\lambda}{2} (\sum X^2 + \sum W^2)$, where "
            r"$E_{ij}$ is the error of a rated cell, and 0 elsewhere.",
            f"1. {_ERRORS_HINT}. 2. Square them, add them up and halve. 3. Add `lambda_ / 2` times "
            "the sum of the squares in X and in W.",
        ),
        mistakes=_slips(_ERROR_SLIPS | _COST_SLIPS, _cost_with)
        | _averaged(recommenders.cofi_cost_func),
        errors=_BIAS_ROW,
    ),
    Exercise(
        recommenders.cofi_gradient,
        _filters,
        returns=("dj_dX", "dj_dW", "dj_db"),
        hints=(
            "Begin with the same table of errors as in the cost. Each result has the shape of its "
            "parameter, and only one matrix product gives that shape.",
            r"$\partial J / \partial X = E W + \lambda X$ and $\partial J / \partial W = E^T X + "
            r"\lambda W$. $\partial J / \partial b$ is the sum of each column of $E$.",
            f"1. {_ERRORS_HINT}. 2. `dj_dX` starts with `errors @ W`, and `dj_dW` with "
            "`errors.T @ X`. 3. Add each one's penalty. 4. For `dj_db`, sum with `axis=0, "
            "keepdims=True`.",
        ),
        mistakes=_slips(_ERROR_SLIPS | _GRADIENT_SLIPS, _gradient_with)
        | _averaged(recommenders.cofi_gradient),
        errors=_BIAS_ROW,
    ),
    Exercise(
        recommenders.sq_dist,
        _vector_pairs,
        hints=(
            "`a - b` holds the difference in each entry.",
            r"$\lVert a - b \rVert^2 = \sum_k (a_k - b_k)^2$",
            "Subtract, square with `** 2`, and add up with `np.sum`. Take no root.",
        ),
        mistakes={
            "It takes the square root. Return the squared distance.": lambda a, b: np.linalg.norm(
                a - b
            ),
            "It does not sum. Add up the squared differences.": lambda a, b: (a - b) ** 2,
            "It squares the sum. Square each difference first.": lambda a, b: np.sum(a - b) ** 2,
            "The differences are not squared.": lambda a, b: np.sum(a - b),
            "It adds up absolute differences. Square them.": lambda a, b: np.sum(np.abs(a - b)),
            "It takes the mean of the squares. Take their sum.": lambda a, b: np.mean((a - b) ** 2),
            "It squares a and b apart. Subtract first, then square.": lambda a, b: np.sum(
                a**2 - b**2
            ),
            "Only b is squared. Put brackets around `a - b`.": lambda a, b: np.sum(a - b**2),
            "The last entry is left out. `range(n)` already stops at n − 1.": (
                lambda a, b: np.sum((a - b)[:-1] ** 2)
            ),
            "The first entry is left out. Python counts from 0: use `range(n)`.": (
                lambda a, b: np.sum((a - b)[1:] ** 2)
            ),
            "It adds a and b. Subtract them.": lambda a, b: np.sum((a + b) ** 2),
            "It returns the dot product. Subtract, square and add up.": lambda a, b: a @ b,
        },
    ),
    Exercise(
        recommenders.genre_tastes,
        _tastes,
        hints=(
            "You need two tables of shape (users, genres): sums of ratings, and counts of ratings.",
            r"For user $j$ and genre $k$ the sum is $\sum_i Y_{ij} G_{ik}$. That is a matrix product "
            "over the films. The count is the same with R.",
            "1. `sums = Y_norm.T @ G`. 2. Get `counts` from R in the same way. 3. Divide the sums "
            "by `(counts + damping)`.",
        ),
        mistakes=_slips(_TASTE_SLIPS, _tastes_with),
    ),
    Exercise(
        pca.principal_components,
        _clouds,
        returns=("mu", "U", "explained"),
        tidy=_either_sign,
        hints=(
            "Follow the four steps above the exercise. Print the shape after each one.",
            r"With $X_c = X - \mu$, the covariance matrix is $X_c^T X_c / m$. `np.linalg.eigh` of it "
            "gives the variances, smallest first, and a direction in each column.",
            "1. `mu = X.mean(axis=0)`. 2. `variances, directions = np.linalg.eigh(covariance)`. "
            "3. `largest = np.argsort(variances)[::-1][:k]`. 4. U is `directions[:, largest].T`. "
            "5. Divide `variances[largest]` by the sum of all the variances.",
        ),
        mistakes=_slips(_COMPONENT_SLIPS, _components_with),
    ),
    Exercise(
        pca.project,
        _projections,
        hints=(
            "Each coordinate is a dot product of one centred example with one row of U.",
            r"$Z = (X - \mu) U^T$",
            "Subtract `mu` from X, in brackets. Then multiply by `U.T` with `@`.",
        ),
        mistakes={
            "The mean is not subtracted. Distances are measured from `mu`.": lambda X, mu, U: (
                X @ U.T
            ),
            "The mean is added. Subtract it.": lambda X, mu, U: (X + mu) @ U.T,
            "It subtracts the mean of this X. Use `mu`, which comes from the training set.": (
                lambda X, mu, U: (X - X.mean(axis=0)) @ U.T
            ),
            "It goes back to n features. Stop at the k coordinates.": (
                lambda X, mu, U: (X - mu) @ U.T @ U + mu
            ),
            "`mu` is subtracted after the product. Subtract it from X first.": (
                lambda X, mu, U: X @ U.T - mu
            ),
            "Only `mu` is multiplied by `U.T`. Put brackets around `X - mu`.": (
                lambda X, mu, U: X - mu @ U.T
            ),
        },
    ),
    Exercise(
        pca.reconstruct,
        partial(_projections, back=True),
        hints=(
            "Start at the mean, and walk along each direction as far as its coordinate says.",
            r"$\hat{X} = Z U + \mu$",
            "Multiply Z by U with `@`, with no transpose. Then add `mu`.",
        ),
        mistakes={
            "The mean is not added back. The coordinates start from `mu`.": lambda Z, mu, U: Z @ U,
            "The mean is subtracted again. On the way back, add it.": lambda Z, mu, U: Z @ U - mu,
            "Only the first direction is used. Add up all k of them.": (
                lambda Z, mu, U: Z[:, :1] @ U[:1] + mu
            ),
            "The mean is added once for each direction. Add it once.": (
                lambda Z, mu, U: Z @ U + len(U) * mu
            ),
            "`mu` is added to Z, which has k columns. Multiply by U first, then add `mu`.": (
                lambda Z, mu, U: (Z + mu) @ U
            ),
        },
    ),
)

QUESTIONS = (
    Question(
        "new_user",
        "A new user has rated nothing. Training leaves this user's w and b at 0. With mean "
        "normalisation, what does the model predict for this user?",
        {
            "0 stars for every film.": "x · w + b is 0, but the film's mean is then added back.",
            "Each film's mean rating.": "x · w + b is 0, so only μ is left: a sensible first guess.",
            "The same rating for every film: the mean of all ratings.": (
                "Each film has a mean of its own, and that is what is added back."
            ),
        },
        right="b",
    ),
    Question(
        "meaning_of_features",
        "You train the filter twice, from different random starts. Both runs predict almost the "
        "same ratings. What can you say about feature number 3 in the two runs?",
        {
            "It is the same feature, because the predictions are the same.": (
                "Turn every x and w by one angle: the features change, and no dot product does."
            ),
            "It is the third most important genre in both runs.": "The filter is never told any genre.",
            "It may be quite different.": (
                "The cost depends on dot products and lengths. Turning the axes changes neither."
            ),
        },
        right="c",
    ),
    Question(
        "binary_penalty",
        "You switch from stars to clicks, with a sigmoid and the logistic loss. Do X and W still "
        "need a penalty?",
        {
            "Yes. Without it they grow, and the model becomes sure of wrong answers.": (
                "A larger x · w keeps lowering the loss of each training label that is already right."
            ),
            "No. The sigmoid keeps each prediction between 0 and 1, so nothing can overfit.": (
                "The predictions are bounded, but they can still match the training labels and fail elsewhere."
            ),
            "Only W does, as in logistic regression.": "X is learned too. It would grow while W shrinks.",
        },
        right="a",
    ),
    Question(
        "why_towers_agree",
        "The two towers get different inputs and share no weights. Why does the dot product of "
        "their outputs mean anything?",
        {
            "Both outputs have the same number of entries, and length 1.": (
                "That makes the product possible. The towers from two different runs had it too."
            ),
            "They are trained together on one cost.": (
                "Each tower's slope depends on the other's output, so each adapts to the other."
            ),
            "Entry k of both outputs stands for genre k.": "Nobody gives the entries a meaning.",
        },
        right="b",
    ),
    Question(
        "leaky_features",
        "A team finds each user's genre tastes from all the ratings. Then it splits the ratings, "
        "and trains on the training set only. What is true of its test error?",
        {
            "It is fair, because no test rating was a training target.": (
                "The test ratings still reach the model, inside its features."
            ),
            "It is too high, because the features and the targets do not match.": (
                "The features hold part of each test answer, which makes the test easier."
            ),
            "It is lower than the error in real use.": (
                "In real use, the rating to predict does not exist yet, so no feature can hold it."
            ),
        },
        right="c",
    ),
    Question(
        "pca_or_regression",
        "PCA with one component and linear regression both draw a line through points. What is "
        "the difference?",
        {
            "PCA has no target, and measures gaps at right angles to the line.": (
                "Regression picks one column as the target, and measures gaps only along that column."
            ),
            "There is none: with scaled features, both methods find the same line.": (
                "The penguins were scaled, and the two curves were lowest at different angles."
            ),
            "PCA makes the variance along its line as small as it can.": (
                "It makes that variance as large as it can, which makes the gaps small."
            ),
        },
        right="a",
    ),
)

LAB = LabSpec("C3_W2", EXERCISES, QUESTIONS)
