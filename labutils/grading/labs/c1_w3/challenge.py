"""The challenge of C1_W3, judged by the classes that it gives where the answer is clear."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array
from labutils.algorithms._bare import sigmoid, zscore_normalize
from labutils.algorithms._checks import bare
from labutils.algorithms.challenges.one_vs_rest import one_vs_rest
from labutils.algorithms.solvers import newton
from labutils.grading.spec import Exercise, Function
from labutils.grading.values import show
from labutils.locale import N_, tr

# Only rows where the best class leads by this much count, so a descent may stop a little early.
CLEAR_LEAD = 0.1

NO_FUNCTION = N_(
    "`one_vs_rest` must return a function. Define one inside it, and return its name with no "
    "brackets after it."
)
WRONG_SHAPE = N_(
    "Given {count} rows, your function must return one class for each, in shape ({count},). It "
    "returns shape {shape}."
)
NOT_CLASSES = N_("Your function must return classes from 0 to {last}, but it returns {value:.6g}.")
NO_PENALTY = N_("These are the answers of models with too weak a penalty. Train with `lambda_`.")
UNDECIDED = N_(
    "Your function is right wherever exactly one model says yes. But sometimes none does, or "
    "several do. Compare the probabilities, not the answers 0 and 1."
)
NEVER_CHOSEN = N_(
    "Your function never answers class {missing}. Here y has {count} classes, and each needs a "
    "model of its own, trained on labels that are 1 for that class and 0 for the rest. If each has "
    "one, check that its descent converges."
)
WRONG_CLASS = N_(
    "For the row {row} your function answers {got:g}. But fully trained models give the "
    "probabilities {probabilities}, so the answer is {expected}. Check the labels that each model "
    "learns from, and that each descent converges."
)


def _groups(rng: Generator) -> list[tuple[Array, Array, float]]:
    def case(sizes: list[int], n: int, lambda_: float) -> tuple[Array, Array, float]:
        y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        angles = 2 * np.pi * y / len(sizes) + rng.uniform(0, 2 * np.pi)
        X = rng.normal(0, 0.25, (len(y), n))
        X[:, :2] += np.column_stack([np.cos(angles), np.sin(angles)])
        return zscore_normalize(X)[0].round(2), y, lambda_

    # In the last case the penalty is strong, and so the largest class wins far more ground.
    return [case([4, 5, 3], 2, 0.5), case([4, 6, 3, 5, 4], 3, 1.5), case([3, 12, 4], 2, 8.0)]


def _new_rows(X: Array) -> Array:
    """The same rows for the probe and for the verdict, spread over the range of z-scores."""
    return np.random.default_rng(0).uniform(-1.8, 1.8, (200, X.shape[1])).round(1)


def _probe(fit: Function, X: Array, y: Array, lambda_: float) -> tuple[bool, Array]:
    classify = fit(X, y, lambda_)
    return (True, classify(_new_rows(X))) if callable(classify) else (False, y)


def _probabilities(X: Array, y: Array, lambda_: float) -> Array:
    models = [newton(X, (y == k).astype(int), lambda_) for k in np.unique(y)]
    return np.column_stack([sigmoid(_new_rows(X) @ w + b) for w, b in models])


def _wrong_rows(got: Array, probabilities: Array) -> Array:
    second, first = np.sort(probabilities)[:, -2:].T
    return (got != probabilities.argmax(axis=1)) & (first - second > CLEAR_LEAD)


def _verify(result: tuple[Array, Array], X: Array, y: Array, lambda_: float) -> str | None:
    is_function, got = result
    rows, classes = _new_rows(X), np.unique(y)
    if not is_function:
        return tr(NO_FUNCTION)
    if got.shape != (len(rows),):
        return tr(WRONG_SHAPE, count=len(rows), shape=got.shape)
    if (strays := np.setdiff1d(got, classes)).size:
        return tr(NOT_CLASSES, last=classes[-1], value=strays[0])
    probabilities = _probabilities(X, y, lambda_)
    wrong = _wrong_rows(got, probabilities)
    if not wrong.any():
        return None
    weaker = (_probabilities(X, y, weak) for weak in (0.1, 1) if weak < lambda_)
    if any(not _wrong_rows(got, each).any() for each in weaker):
        return tr(NO_PENALTY)
    says_yes = probabilities > 0.5
    first, last = says_yes.argmax(axis=1), (says_yes * classes).max(axis=1)
    firm = np.all(np.abs(probabilities - 0.5) > CLEAR_LEAD / 2, axis=1)
    if wrong[firm].any() and any(np.all(got[firm] == choice[firm]) for choice in (first, last)):
        return tr(UNDECIDED)
    if (missing := np.setdiff1d(probabilities[wrong].argmax(axis=1), got)).size:
        return tr(NEVER_CHOSEN, missing=missing[0], count=len(classes))
    at = np.argmax(wrong * probabilities.max(axis=1))
    return tr(
        WRONG_CLASS,
        row=show(rows[at]),
        got=got[at],
        probabilities=show(probabilities[at].round(2)),
        expected=probabilities[at].argmax(),
    )


CHALLENGES = (
    Exercise(
        bare(one_vs_rest),
        _groups,
        returns=("is_function", "classes"),
        probe=_probe,
        verify=_verify,
        seconds=10,  # many thousands of small steps for each class is an honest design
    ),
)
