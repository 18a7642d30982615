"""Cases and mistakes for the exercises that compute X @ w + b on a table of features."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.grading.spec import Case, Function, number, numbers

SHAPES = ((3, 2), (5, 3), (4, 6), (8, 4))
SQUARE = "It fails when X has as many rows as columns. Check which axis each product runs along."
ONE_FEATURE = "It fails when X has one column. Keep `w` and `dj_dw` as arrays of shape (n,)."
INTEGERS = "It fails when X and y hold integers. An array of integers cannot store fractions."

# Ways to get z = X @ w + b wrong, whatever is done with z next.
_SCORE_SLIPS: dict[str, Function] = {
    "`b` is added once for each feature. Add it once, after the sum over the features.": (
        lambda X, w, b: X @ w + len(w) * b
    ),
    "`b` is added to the weights before the product. Multiply first, then add `b`.": (
        lambda X, w, b: X @ (w + b)
    ),
    "`b` is added to the features before the product. Multiply first, then add `b`.": (
        lambda X, w, b: (X + b) @ w
    ),
    "`b` is left out of `X @ w + b`.": lambda X, w, b: X @ w,
    "The products are averaged over the features. A dot product adds them up.": (
        lambda X, w, b: X @ w / len(w) + b
    ),
    "It adds up the features, then multiplies by the sum of w. Give each its own weight.": (
        lambda X, w, b: X.sum(axis=1) * w.sum() + b
    ),
    "Only the last feature counts. Inside the loop over features, add with `+=` and not `=`.": (
        lambda X, w, b: X[:, -1] * w[-1] + b
    ),
    "The sum for one example carries over to the next. Set it to 0 again for each example.": (
        lambda X, w, b: np.cumsum(X @ w + b)
    ),
    "The dot product for one example carries over to the next. Start from 0 for each example.": (
        lambda X, w, b: np.cumsum(X @ w) + b
    ),
}


def score_mistakes(reference: Function) -> dict[str, Function]:
    """For `reference(X, w, b)` or `reference(X, y, w, b, …)`: all is right except X @ w + b."""

    def with_scores(slip: Function) -> Function:
        def wrong(X: Any, *rest: Any) -> Any:
            at = 0 if len(rest) == 2 else 1
            w, b = rest[at : at + 2]
            # An intercept for each example turns the right scores into the wrong ones.
            return reference(X, *rest[: at + 1], slip(X, w, b) - X @ w, *rest[at + 2 :])

        return wrong

    return {message: with_scores(slip) for message, slip in _SCORE_SLIPS.items()}


def table_cases(rng: Generator, labels: bool = False) -> list[Case]:
    """(X, y, w, b). With `labels`, y is 0 or 1, and z is small enough for any plain log loss."""

    def example(m: int, n: int, whole: bool = False) -> tuple[Any, ...]:
        while True:
            X = rng.integers(-3, 4, (m, n)) if whole else numbers(rng, m, n, low=-2, high=2)
            w, b = numbers(rng, n, low=-1.5, high=1.5), number(rng, 0.3, 0.9) * (-1) ** m
            if np.abs(X @ w + b).max() < 4 and np.abs(X.sum(axis=0)).min() > 0.05:
                break
        if labels:
            y = rng.permutation(np.arange(m) % 3 == 0).astype(int if whole or m > 4 else float)
        else:
            y = rng.integers(2, 9, m) if whole else numbers(rng, m)
        return X, y, w, b

    return [
        *(Case(example(*shape)) for shape in SHAPES),
        Case(example(3, 3), SQUARE),
        Case(example(6, 1), ONE_FEATURE),
        Case(example(5, 2, whole=True), INTEGERS),
    ]


def without_targets(cases: list[Case]) -> list[Case]:
    return [Case((case.args[0], *case.args[2:]), case.rule) for case in cases]


def table_gradient_mistakes(predict: Function) -> dict[str, Function]:
    """The gradient mistakes that need several features."""

    def gradient(formula: Function) -> Function:
        def wrong(X: Any, y: Any, w: Any, b: float) -> Any:
            errors = predict(X, w, b) - y
            return formula(errors, X, errors @ X / len(y), np.mean(errors))

        return wrong

    formulas: dict[str, Function] = {
        "`dj_db` gets each error once for every feature. Add it outside the loop over features.": (
            lambda e, X, dw, db: (dw, db * X.shape[1])
        ),
        "`dj_dw` is summed over the features too. Keep one slope for each: sum over examples only.": (
            lambda e, X, dw, db: (dw.sum(), db)
        ),
        "`dj_dw` is averaged over the whole table. Average each column by itself, with `axis=0`.": (
            lambda e, X, dw, db: (dw.mean(), db)
        ),
        "Every entry of `dj_dw` gets the terms of all features. Add to `dj_dw[j]` alone.": (
            lambda e, X, dw, db: (np.full(len(dw), dw.sum()), db)
        ),
        "`dj_dw` is summed along the wrong axis. Sum over the examples, for one slope a feature.": (
            lambda e, X, dw, db: (e * X.sum(axis=1) / len(e), db)
        ),
        "`dj_dw` leaves out the factor x, so it is the same number as `dj_db`.": (
            lambda e, X, dw, db: (db, db)
        ),
        "`dj_dw` starts as an array of integers, which drops decimals. Start from `np.zeros(n)`.": (
            lambda e, X, dw, db: (reduce(_add_whole, e[:, None] * X, 0) / len(e), db)
        ),
    }
    return {
        **{message: gradient(formula) for message, formula in formulas.items()},
        "y is subtracted after the product with `X.T`. Find the errors first, then multiply.": (
            lambda X, y, w, b: (X.T @ predict(X, w, b) - y, 0)
        ),
    }


def _add_whole(total: Any, term: Any) -> Any:
    return np.trunc(total + term)
