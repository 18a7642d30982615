"""The challenge of C2_W3, judged by which rows each model learns from and is asked about."""

from itertools import product

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import evaluation
from labutils.algorithms.challenges.selection import choose_model
from labutils.grading.spec import Case, Exercise, Function
from labutils.grading.values import as_array, plain
from labutils.locale import N_, tr

THREE_NUMBERS = N_("Return three numbers: the degree, λ and the test error.")
NO_MODEL = N_("You train no model with `fit_function`. Use that argument, not a fit of your own.")
CHANGED_ROWS = N_(
    "Give `fit_function` and its models whole rows of `X` as they are, with no scaling, and keep "
    "each row with its own `y`."
)
UNTRIED = N_("You never try degree {degree:g} with λ = {lambda_:g}. Any pair may be the best.")
BY_TRAINING_ERROR = N_(
    "You choose the pair with the lowest training error. Compare the models on rows that they did "
    "not learn from."
)
WORSE_PAIR = N_(
    "You return degree {degree:g} and λ = {lambda_:g}, but degree {best_degree:g} with "
    "λ = {best_lambda:g} has the lowest error on rows that it did not learn from."
)
NO_TEST_SET = N_(
    "No rows are shown only to the chosen model. Set some test rows aside once, before you try "
    "any pair, and use them only to score the model that you have chosen."
)
SMALL_TEST_SET = N_(
    "Only {count} of the {m} rows are kept for the chosen model alone. Set at least a tenth "
    "aside, once, before you try any pair."
)
TRAINED_ON_TEST = N_("The model that you score has learned from the test rows.")
OTHER_SCORE = N_(
    "You return the error {got:.4g}, but on your {count} test rows the chosen model's `eval_mse` "
    "is {expected:.4g}."
)
NOT_SHUFFLED = N_(
    "Your test rows are neighbours in the table, which may be sorted. Shuffle before you cut."
)


def _rows_in(X: Array, some: Array) -> Array:
    """The row of X that is nearest to each of `some`."""
    return np.abs(np.reshape(some, (len(some), -1))[:, :1] - X[:, 0]).argmin(axis=1)


def _contest(rng: Generator, m: int, degrees: list[int], lambdas: list[float], winner: int) -> Case:
    """Real fits rank differently on each split. These models miss by set amounts, so that one
    pair wins on any new rows, and is last on the rows that it learned from."""
    X = np.cumsum(rng.integers(1, 9, (m, 1)), axis=0) / 10
    y = (X[:, 0] + rng.uniform(0, 5, m)).round(1)
    noise = rng.choice([-1, 1], m) * rng.uniform(0.9, 1.1, m)
    pairs = list(product(degrees, lambdas))
    on_new = {pair: rng.uniform(1.4, 1.8) for pair in pairs} | {pairs[winner]: 1.0}

    def fit_function(X_fit: Array, y_fit: Array, degree: int, lambda_: float) -> Function:
        known, pair = _rows_in(X, X_fit), (degree, lambda_)
        on_known = 0.9 if pair == pairs[winner] else (1 + lambda_) / (20 * degree)

        def model(X_new: Array) -> Array:
            rows = _rows_in(X, X_new)
            misses = np.where(np.isin(rows, known), on_known, on_new.get(pair, 2.0))
            return y[rows] + misses * noise[rows]

        return model

    return Case((X, y, degrees, lambdas, fit_function, np.random.default_rng(rng.integers(2**32))))


def _contests(rng: Generator) -> list[Case]:
    return [
        _contest(rng, 60, [1, 3], [0.1, 1.0], winner=1),
        _contest(rng, 75, [2, 4, 7], [0.01, 3.0], winner=5),
        _contest(rng, 83, [2, 5], [0.0, 0.3, 10.0], winner=0),
    ]


def _probe(
    choose: Function,
    X: Array,
    y: Array,
    degrees: list[int],
    lambdas: list[float],
    fit_function: Function,
    rng: Generator,
) -> tuple[object, ...]:
    """The answer, and for each model: its pair, the rows that it learned from and was asked about."""
    pairs, learned, asked, intact = [], [], [], []
    features, targets = X.copy(), y.copy()

    def noting_fit(X: Array, y: Array, degree: int, lambda_: float) -> Function:
        rows, model = _rows_in(features, X), fit_function(X, y, degree, lambda_)
        intact.append(np.array_equal(features[rows], X) and np.array_equal(targets[rows], y))
        pairs.append((degree, lambda_))
        learned.append(np.isin(np.arange(len(targets)), rows))
        asked.append(shown := np.zeros(len(targets), dtype=bool))

        def noting_model(X: Array) -> Array:
            rows = _rows_in(features, X)
            intact.append(np.array_equal(features[rows], X))
            shown[rows] = True
            return model(X)

        return noting_model

    answer = as_array(plain(choose(X, y, degrees, lambdas, noting_fit, rng)))
    return [] if answer is None else answer, all(intact), pairs, learned, asked


def _verify(
    result: tuple[Array, ...],
    X: Array,
    y: Array,
    degrees: list[int],
    lambdas: list[float],
    fit_function: Function,
    rng: Generator,
) -> str | None:
    answer, intact, pairs, learned, asked = result
    if answer.shape != (3,):
        return tr(THREE_NUMBERS)
    if not len(pairs):
        return tr(NO_MODEL)
    if not intact:
        return tr(CHANGED_ROWS)
    offered, chosen = list(product(degrees, lambdas)), tuple(answer[:2])
    for degree, lambda_ in offered:
        if [degree, lambda_] not in pairs.tolist():
            return tr(UNTRIED, degree=degree, lambda_=lambda_)

    def error(pair: tuple[float, ...], train: Array, test: Array) -> float:
        return evaluation.eval_mse(y[test], fit_function(X[train], y[train], *pair)(X[test]))

    half = np.arange(len(y)) % 2 == 0
    best = min(offered, key=lambda pair: error(pair, half, ~half))
    learned, asked, is_chosen = learned > 0, asked > 0, (pairs == chosen).all(axis=1)
    best_on_own_rows = min(offered, key=lambda pair: error(pair, half, half))
    if chosen == best_on_own_rows and (learned & asked).any():  # a wrong index can give it too
        return tr(BY_TRAINING_ERROR)
    if chosen != best:
        return tr(
            WORSE_PAIR,
            degree=chosen[0],
            lambda_=chosen[1],
            best_degree=best[0],
            best_lambda=best[1],
        )

    test = asked[is_chosen].any(axis=0) & ~(learned | asked)[~is_chosen].any(axis=0)
    if not test.any():
        return tr(NO_TEST_SET)
    if test.sum() < len(y) // 10:
        return tr(SMALL_TEST_SET, count=test.sum(), m=len(y))
    if learned[is_chosen & asked[:, test].any(axis=1)][:, test].any():
        return tr(TRAINED_ON_TEST)
    expected = error(best, ~test, test)
    if not np.isclose(answer[2], expected, rtol=1e-5):
        return tr(OTHER_SCORE, got=answer[2], count=test.sum(), expected=expected)
    return tr(NOT_SHUFFLED) if np.ptp(np.flatnonzero(test)) < test.sum() else None


CHALLENGES = (
    Exercise(
        choose_model,
        _contests,
        returns=("answer", "intact", "pairs", "learned", "asked"),
        probe=_probe,
        verify=_verify,
    ),
)
