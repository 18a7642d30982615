"""The misconceptions behind wrong answers in X1."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import evaluation, features, optimizers
from labutils.grading.spec import Mistakes

_epoch = optimizers.sgd_epoch
_table = features.interact_with_category


def _step(w: Array, gradient: Array, squares: Array, alpha: float) -> tuple[Array, Array]:
    """An Adagrad step, given the new sums."""
    return w - alpha * gradient / (np.sqrt(squares) + 1e-8), squares


def _stale_errors(
    X: Array, y: Array, w: Array, b: float, alpha: float, order: Array
) -> tuple[Array, float]:
    errors = (X @ w + b - y)[order]
    return w - alpha * errors @ X[order], b - alpha * errors.sum()


def _one_batch_step(
    X: Array, y: Array, w: Array, b: float, alpha: float, order: Array
) -> tuple[Array, float]:
    return _stale_errors(X, y, w, b, alpha / len(order), order)


def _one_after_the_other(
    X: Array, y: Array, w: Array, b: float, alpha: float, order: Array
) -> tuple[Array, float]:
    for i in order:
        w = w - alpha * (X[i] @ w + b - y[i]) * X[i]
        b = b - alpha * (X[i] @ w + b - y[i])
    return w, b


def _alternating(x: Array, category: Array, count: int) -> Array:
    return np.stack(np.hsplit(_table(x, category, count), 2), axis=2).reshape(len(x), -1)


def _bias(predictions: Array, y: Array) -> float:
    return evaluation.bias_variance(predictions, y)[0]


def _only_b_in_the_loop(
    X: Array, y: Array, w: Array, b: float, alpha: float, order: Array
) -> tuple[Array, float]:
    for i in order[:-1]:
        b = b - alpha * (X[i] @ w + b - y[i])
    return _epoch(X, y, w, b, alpha, order[-1:])


def _in_every_row(x: Array, category: Array, count: int) -> Array:
    table = np.zeros((len(x), 2 * count))
    table[:, category], table[:, count + category] = 1, x
    return table


MISTAKES: Mistakes = {
    "decayed_rate": {
        "It uses √t, which is 0 at the first step. Use √(t + 1).": (
            lambda alpha, t: alpha / np.sqrt(t)
        ),
        "The square root is missing, so the rate falls too fast.": lambda alpha, t: alpha / (t + 1),
        "It halves where it must take a root. Note that `** 1/2` means the power 1, and then a "
        "division by 2.": lambda alpha, t: alpha / (t + 1) / 2,
    },
    "adagrad_step": {
        "It divides by the old sums. Add this step's squared gradient first, then take the step.": (
            lambda w, g, old, alpha: (_step(w, g, old, alpha)[0], old + g**2)
        ),
        "The earlier steps are forgotten. Add the squared gradient to the old `squares`. Take the "
        "step with that sum, and return it too.": (
            lambda w, g, old, alpha: _step(w, g, g**2, alpha)
        ),
        "It adds up the squares of all the parameters. Each keeps its own sum, so that each gets "
        "its own rate.": lambda w, g, old, alpha: _step(w, g, old + g @ g, alpha),
        "It divides by `squares`. Divide by its square root.": (
            lambda w, g, old, alpha: (w - alpha * g / (old + g**2 + 1e-8), old + g**2)
        ),
        "It returns the root of the sums. The next step needs the sums themselves.": (
            lambda w, g, old, alpha: (_step(w, g, old + g**2, alpha)[0], np.sqrt(old + g**2))
        ),
    },
    "sgd_epoch": {
        "It visits the rows from first to last. Follow `order`: `for i in order`.": (
            lambda X, y, w, b, alpha, order: _epoch(X, y, w, b, alpha, np.arange(len(y)))
        ),
        "All the errors come from the starting w and b. Find each error with the newest w and b.": (
            _stale_errors
        ),
        "This is one step on all the examples together. Take a step for each example.": (
            _one_batch_step
        ),
        "It finds the error again after changing `w`. Find it once for each example, then update "
        "both.": _one_after_the_other,
        "The step is divided by m. It uses one example, so there is nothing to average.": (
            lambda X, y, w, b, alpha, order: _epoch(X, y, w, b, alpha / len(y), order)
        ),
        "Only the last example gives a step. Each example must move w and b, before the next "
        "error is found.": lambda X, y, w, b, alpha, order: _epoch(X, y, w, b, alpha, order[-1:]),
        "`w` takes only one step, for the last example. It must move with every example, as `b` "
        "does.": _only_b_in_the_loop,
    },
    "interact_with_category": {
        "The columns alternate. Put all the indicators first: x belongs in column `count + k`.": (
            _alternating
        ),
        "The halves are stacked one above the other. Join them side by side, with `np.hstack`.": (
            lambda x, category, count: np.vstack(np.hsplit(_table(x, category, count), 2))
        ),
        "There is one x column for all categories, so they share one slope. Each needs its own: "
        "indicator times x.": lambda x, category, count: np.column_stack(
            [np.eye(count)[category], x]
        ),
        "Each example fills its columns in every row, as an index that begins with `:` does. It "
        "must fill only its own row.": _in_every_row,
    },
    "bias_variance": {
        "`bias_squared` is the whole error. Average the fits first, then compare that with y.": (
            lambda P, y: (np.mean((P - y) ** 2), P.var(axis=0).mean())
        ),
        "`bias_squared` squares the mean miss, so misses cancel. Square each first, then "
        "average.": lambda P, y: (np.mean(P - y) ** 2, P.var(axis=0).mean()),
        "It measures from one mean of the whole table. Each example has its own average fit: use "
        "`axis=0`.": lambda P, y: (np.mean((P.mean() - y) ** 2), P.var()),
        "`variance` runs along each fit. It must run across the fits, for each example: "
        "`axis=0`.": lambda P, y: (_bias(P, y), P.var(axis=1).mean()),
        "`variance` measures from y. Measure from the average fit: y plays no part in it.": (
            lambda P, y: (_bias(P, y), np.mean((P - y) ** 2))
        ),
        "`variance` divides by k − 1. Divide by k, so that the two parts add up to the error.": (
            lambda P, y: (_bias(P, y), P.var(axis=0, ddof=1).mean())
        ),
    },
}
