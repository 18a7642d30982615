"""The misconceptions behind wrong answers in C2_W3."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import evaluation
from labutils.grading import wording
from labutils.grading.labs._shared import DIVIDED_BY_M, NOT_SQUARED, SQUARED_SUM, TIMES_M
from labutils.grading.spec import Function, Mistakes

_curve: Function = evaluation.learning_curve
_matrix = evaluation.confusion_matrix


def _scored_on_all(
    X: Array, y: Array, X_val: Array, y_val: Array, *rest: Any
) -> tuple[Array, Array]:
    return _curve(X, y, X, y, *rest)[1], _curve(X, y, X_val, y_val, *rest)[1]


def _validation_cut(
    X: Array, y: Array, X_val: Array, y_val: Array, sizes: Sequence[int], *functions: Function
) -> Array:
    return np.hstack([_curve(X, y, X_val[:m], y_val[:m], [m], *functions) for m in sizes])


def _trained_on_all(*args: Any) -> tuple[Array, Array]:
    X, y, *rest, fit, error = args
    return _curve(X, y, *rest, lambda *_: fit(X, y), error)


def _scores(tp: float, fp: float, fn: float) -> tuple[float, float, float]:
    return tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)


def _ordinary_mean(y: Array, yhat: Array) -> tuple[float, float, float]:
    precision, recall, _ = evaluation.precision_recall_f1(y, yhat)
    return precision, recall, (precision + recall) / 2


MISTAKES: Mistakes = {
    "eval_mse": {
        DIVIDED_BY_M: lambda y, yhat: np.mean((yhat - y) ** 2),
        TIMES_M: lambda y, yhat: np.sum((yhat - y) ** 2) / 2 * len(y),
        SQUARED_SUM: lambda y, yhat: np.sum(yhat - y) ** 2 / (2 * len(y)),
        NOT_SQUARED: lambda y, yhat: np.mean(y - yhat) / 2,
        wording.BROADCAST: lambda y, yhat: np.sum((yhat[:, None] - y) ** 2) / (2 * len(y)),
        "It is the root of the mean squared error. Take no root here, and divide by 2m.": (
            lambda y, yhat: np.sqrt(np.mean((yhat - y) ** 2))
        ),
    },
    "learning_curve": {
        "The training error is measured on the whole training set. Measure it on the `size` "
        "examples that the model learned from.": _scored_on_all,
        "The validation set is cut to `size` too. Always use all of it.": _validation_cut,
        "The model is trained on the whole training set. Train a new one for each size.": (
            _trained_on_all
        ),
        "Every model gets only as many examples as the first. If the cut rows replace `X_train`, "
        "it can never grow again.": lambda X, y, X_val, y_val, sizes, *rest: _curve(
            X, y, X_val, y_val, [sizes[0]] * len(sizes), *rest
        ),
        "It uses squared error in place of the given function. Call the argument `error_function` "
        "for both errors.": lambda *args: _curve(*args[:-1], evaluation.eval_mse),
        "`error_function` gets its arguments swapped. The targets come first: `(y, yhat)`.": (
            lambda *args: _curve(*args[:-1], lambda y, yhat: args[-1](yhat, y))
        ),
    },
    "eval_cat_err": {
        "It is the accuracy, the fraction right. Count the wrong ones, with `!=`.": (
            lambda y, yhat: np.mean(y == yhat)
        ),
        "It is the number of mistakes. Divide it by m.": lambda y, yhat: np.sum(y != yhat),
        "It is a percentage. Return a fraction, from 0 to 1.": (
            lambda y, yhat: 100 * np.mean(y != yhat)
        ),
        "It divides by 2m, as `eval_mse` does. A fraction divides by m.": (
            lambda y, yhat: np.mean(y != yhat) / 2
        ),
        "It measures the distance between classes. Classes are not quantities, so each mistake "
        "counts as 1.": lambda y, yhat: np.mean(np.abs(y - yhat)),
    },
    "confusion_matrix": {
        "It is transposed. The true class picks the row, and the prediction picks the column.": (
            lambda y, yhat: _matrix(yhat, y)
        ),
        "No count goes above 1. In a loop, use `+= 1`. With whole arrays as indices, `+= 1` counts "
        "a repeated pair only once: use a loop or `np.add.at`.": lambda y, yhat: (
            _matrix(y, yhat) > 0
        ),
        "It has only two classes. Find K from the labels.": lambda y, yhat: _matrix(y, yhat)[
            :2, :2
        ],
    },
    "precision_recall_f1": {
        "Precision and recall are mixed up. A false positive has yhat = 1 and y = 0, and it must "
        "lower precision, not recall.": lambda y, yhat: evaluation.precision_recall_f1(yhat, y),
        "True negatives are counted as true positives. A true positive needs y = 1 and yhat = "
        "1.": lambda y, yhat: _scores(np.sum(y == yhat), np.sum(yhat > y), np.sum(yhat < y)),
        "It scores class 0. The true positives are entry [1, 1] of the confusion matrix.": (
            lambda y, yhat: evaluation.precision_recall_f1(1 - y, 1 - yhat)
        ),
        "`f1` is the ordinary mean. It must be the harmonic mean, 2PR / (P + R).": _ordinary_mean,
    },
}

ERRORS = {
    "split_data": {
        "does not follow rng": (
            "The shuffle does not come from `rng`. Use `rng.permutation`, and neither `np.random` "
            "nor a seed of your own. Then the caller's seed fixes the split."
        ),
    },
    "learning_curve": {
        "no attribute 'predict'": "The model is a function here. Call it as `model(X)`.",
    },
    "precision_recall_f1": {
        "truth value of an array": (
            "A whole array is used as one True or False. To join two comparisons of arrays, use "
            "`&` and put brackets around each: `(yhat == 1) & (y == 1)`."
        ),
    },
}
