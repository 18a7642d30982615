"""The misconceptions behind wrong answers in C2_W4."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import compute_entropy, split_dataset, trees
from labutils.grading.labs.c2_w4.cases import cuts, gains_of, midpoints
from labutils.grading.spec import Function, Mistakes

_ALL_ROWS = "It uses every row of the table. Use only the rows in `node_indices`."


def _one_term(y: Array) -> float:
    return -y.mean() * np.log2(y.mean()) if y.any() else 0


def _weighted(measure: Function, X: Array, y: Array, rows: list[int], feature: int) -> float:
    """The measure of each side, times its number of rows."""
    return sum(len(side) * measure(y[side]) for side in split_dataset(X, rows, feature) if side)


def _unweighted(measure: Function, X: Array, y: Array, rows: list[int], feature: int) -> float:
    return sum(measure(y[side]) for side in split_dataset(X, rows, feature) if side)


def _fall(measure: Function, X: Array, y: Array, rows: list[int], feature: int) -> float:
    return measure(y[rows]) - _weighted(measure, X, y, rows, feature) / len(rows)


def _weighting_mistakes(measure: Function) -> dict[str, Function]:
    """For information gain and variance reduction, which differ only in what they measure."""
    return {
        "The two sides are added with no weights. Weight each side by its share of the node's "
        "rows.": lambda X, y, rows, j: measure(y[rows]) - _unweighted(measure, X, y, rows, j),
        "Each side counts one half, whatever its size. Weight each side by its share of the "
        "node's rows.": lambda X, y, rows, j: (
            measure(y[rows]) - _unweighted(measure, X, y, rows, j) / 2
        ),
        "The weights divide by all rows of the table, which is right only at the root. Divide by "
        "`len(node_indices)`.": lambda X, y, rows, j: (
            measure(y[rows]) - _weighted(measure, X, y, rows, j) / len(y)
        ),
        "The value before the split is taken over all of y. Use `y[node_indices]`.": (
            lambda X, y, rows, j: measure(y) - _weighted(measure, X, y, rows, j) / len(rows)
        ),
        "The value before the split is taken over all of y, and the weights divide by all rows of "
        "the table. Both must use only the rows in `node_indices`.": lambda X, y, rows, j: (
            measure(y) - _weighted(measure, X, y, rows, j) / len(y)
        ),
        _ALL_ROWS: lambda X, y, rows, j: _fall(measure, X, y, list(range(len(y))), j),
    }


def _entropy_of_row_numbers(X: Array, y: Array, rows: list[int], feature: int) -> float:
    is_one = np.arange(len(y)) == 1  # all that an entropy which counts the 1s finds there
    return compute_entropy(y[rows]) - _weighted(compute_entropy, X, is_one, rows, feature) / len(
        rows
    )


def _last_that_gains(X: Array, y: Array, rows: list[int]) -> int:
    return int(max(np.flatnonzero(gains_of(X, y, rows) > 0), default=-1))


def _best_of(thresholds: Array, x: Array, y: Array) -> tuple[float, float]:
    gains = cuts(x, y, thresholds)
    return thresholds[gains.argmax()], gains.max()


def _entropy_of_x(x: Array, y: Array) -> tuple[float, float]:
    is_one = x == 1  # all that an entropy which counts the 1s finds there
    threshold, gain = trees.best_threshold(x, is_one)
    return threshold, gain + compute_entropy(y) - compute_entropy(is_one)


MISTAKES: Mistakes = {
    "compute_entropy": {
        "It uses the natural logarithm, `np.log`. Entropy in bits needs `np.log2`.": (
            lambda y: compute_entropy(y) * np.log(2)
        ),
        "The sign is wrong. The logarithm of a share is negative, so both terms need a minus.": (
            lambda y: -compute_entropy(y)
        ),
        "The term for the 0s, with 1 − p, is missing.": _one_term,
    },
    "split_dataset": {
        "Rows end up on the wrong side. Rows whose feature is 1 go left, and left comes first.": (
            lambda X, rows, j: split_dataset(1 - X, rows, j)
        ),
        "It returns positions in `node_indices` (0, 1, 2, …). Return the row numbers, which are "
        "the entries of that list.": lambda X, rows, j: split_dataset(
            X[rows], [*range(len(rows))], j
        ),
        "It uses positions in `node_indices` (0, 1, 2, …) as row numbers. The row numbers are the "
        "entries of that list.": lambda X, rows, j: split_dataset(X, [*range(len(rows))], j),
        _ALL_ROWS: lambda X, rows, j: split_dataset(X, [*range(len(X))], j),
        "It returns True and False for each row. Return the row numbers that they select.": (
            lambda X, rows, j: (X[rows, j] == 1, X[rows, j] == 0)
        ),
    },
    "compute_information_gain": {
        **_weighting_mistakes(compute_entropy),
        "Each side is weighted by its share of 1s. Weight it by its share of the node's rows.": (
            lambda X, y, rows, j: (
                compute_entropy(y[rows])
                - _unweighted(lambda side: side.mean() * compute_entropy(side), X, y, rows, j)
            )
        ),
        "It measures the entropy of the row numbers of each side. Look them up in y: `y[left]`.": (
            _entropy_of_row_numbers
        ),
    },
    "get_best_split": {
        "It picks a split with no gain. Return -1 unless the best gain is above 0. A test on all "
        "of y does not tell whether this node is pure.": lambda X, y, rows: gains_of(
            X, y, rows
        ).argmax(),
        _ALL_ROWS: lambda X, y, rows: trees.get_best_split(X, y, list(range(len(y)))),
        "It returns the best gain. Return the number of the column that has it.": (
            lambda X, y, rows: gains_of(X, y, rows).max()
        ),
        "It picks the last feature that gains anything. Each gain must be compared with the best "
        "one so far.": _last_that_gains,
        "It always picks the last feature, which is where a loop's variable ends. Remember the "
        "best one.": lambda X, y, rows: X.shape[1] - 1,
    },
    "best_threshold": {
        "The threshold is a value of x. It must lie halfway between that value and the next.": (
            lambda x, y: _best_of(np.unique(x), x, y)
        ),
        "x is not sorted first. A threshold lies halfway between two neighbouring values, and "
        "`np.unique` puts them in order.": lambda x, y: _best_of(midpoints(x), x, y),
        "x is sorted but y is not, so rows lose their labels. Split the original x.": (
            lambda x, y: trees.best_threshold(np.sort(x), y)
        ),
        "It measures the entropy of values of x. The labels of a side are `y[x <= t]`.": (
            _entropy_of_x
        ),
    },
    "variance_reduction": {
        **_weighting_mistakes(np.var),
        "It uses the sample variance, which divides by m − 1. Divide by m, as `np.var` does.": (
            lambda *node: _fall(lambda y: np.var(y, ddof=1), *node)
        ),
        "It uses the standard deviation. The variance is its square: `np.var`.": (
            lambda *node: _fall(np.std, *node)
        ),
        "It takes the variance of each side's list of row numbers. Look them up in y: `y[left]`.": (
            lambda X, y, rows, j: (
                np.var(y[rows]) - _weighted(np.var, X, np.arange(len(y)), rows, j) / len(rows)
            )
        ),
    },
}

ERRORS = {
    "compute_entropy": {
        "math domain error|expected a positive input": (
            "It takes the logarithm of 0 or less. p must be a share, and if it is 0 or 1, "
            "return 0 before the logarithm."
        ),
    },
    "split_dataset": {
        "only integer scalar arrays": (
            "An array stands where one whole number is needed, as in `range` or the index of a "
            "list. `node_indices` is a Python list: `np.array(node_indices)` makes an array of it."
        ),
    },
    "bootstrap_sample": {
        "object has no attribute 'rand": (
            "A generator has no such method. Whole numbers come from `rng.integers`."
        ),
    },
}
