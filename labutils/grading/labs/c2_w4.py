"""Checks, hints and questions of C2_W4."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator, default_rng

from labutils.algorithms import Array, trees
from labutils.algorithms.trees import compute_entropy, split_dataset
from labutils.grading import wording
from labutils.grading.spec import Case, Exercise, Function, LabSpec, Question, numbers
from labutils.grading.values import close

SAMPLES = 100  # calls of bootstrap_sample on each case

_ALL_ROWS = "It uses every row of the table. Use only the rows in `node_indices`."
_POSITIONS = (
    "It uses positions in `node_indices` (0, 1, 2, …) as row numbers. The row numbers are the "
    "entries of that list."
)
_LIST = {
    r"only integer scalar arrays|list indices must be": (
        "`node_indices` is a Python list, and an array cannot index a list. Make it an array "
        "first, with `np.array(node_indices)`."
    ),
    r"boolean index did not match": (
        "A True/False array has another length than the array that it selects from. Take both "
        "from the same rows."
    ),
    r"arrays used as indices must be": (
        "An empty list became an array of floats, which cannot select rows. Keep it as a list, or "
        "pass `dtype=int`."
    ),
}


def _variants(function: Function, slips: dict[str, str]) -> dict[str, Function]:
    """For each message, `function` with its slip as the first argument."""
    return {message: partial(function, slip) for slip, message in slips.items()}


def _first(draw: Callable[[], Any], fits: Function) -> Any:
    """Draw arguments until they are fit to expose bugs."""
    while not fits(*(args := draw())):
        pass
    return args


def _labels(rng: Generator) -> list[Any]:
    mixed = [rng.permutation(m) < ones for m, ones in ((3, 1), (5, 4), (8, 3), (40, 1))]
    pure = "It fails when all labels are equal. log₂(0) is not a number, so return 0 before it."
    return [
        *[(y.astype(int),) for y in mixed],
        Case((np.array([0, 1, 1, 0]),), "It fails on an even mix, whose entropy is 1."),
        Case((np.ones(4, int),), pure),
        Case((np.zeros(3, int),), pure),
        Case((np.zeros(0, int),), "It fails on an empty node. Return 0 before you divide by m."),
    ]


def _of_share(formula: Function) -> Function:
    return lambda y: formula(np.mean(y), 1 - np.mean(y)) if 0 < np.sum(y) < len(y) else 0.0


_ENTROPY_FORMULAS: dict[str, Function] = {
    "It uses the natural logarithm, `np.log`. Entropy in bits needs `np.log2`.": (
        lambda p, q: -p * np.log(p) - q * np.log(q)
    ),
    "It uses the logarithm to base 10. Entropy in bits needs `np.log2`.": (
        lambda p, q: -p * np.log10(p) - q * np.log10(q)
    ),
    "Only the first logarithm has base 2. Use `np.log2` in both terms.": (
        lambda p, q: -p * np.log2(p) - q * np.log(q)
    ),
    "The sign is wrong. The logarithm of a share is negative, so both terms need a minus.": (
        lambda p, q: p * np.log2(p) + q * np.log2(q)
    ),
    "The second term has the wrong sign. Both terms need a minus.": (
        lambda p, q: -p * np.log2(p) + q * np.log2(q)
    ),
    "The first term has the wrong sign. Both terms need a minus.": (
        lambda p, q: p * np.log2(p) - q * np.log2(q)
    ),
    "The term for the 0s, with 1 − p, is missing.": lambda p, q: -p * np.log2(p),
    "The term for the 1s, with p, is missing.": lambda p, q: -q * np.log2(q),
    "The logarithms are not weighted. Multiply each by its own share, p or 1 − p.": (
        lambda p, q: -np.log2(p) - np.log2(q)
    ),
    "The shares are crossed. p goes with log₂(p), and 1 − p with log₂(1 − p).": (
        lambda p, q: -q * np.log2(p) - p * np.log2(q)
    ),
    "Both logarithms are of p. The second must be of 1 − p.": lambda p, q: -np.log2(p),
    "Both terms are weighted by p. The second needs 1 − p.": lambda p, q: -p * np.log2(p * q),
    "The brackets around `1 - p` are missing where it multiplies the logarithm.": (
        lambda p, q: -p * np.log2(p) - 1 - p * np.log2(q)
    ),
    "This is the Gini impurity, another measure of mixing. Use the formula for entropy.": (
        lambda p, q: 2 * p * q
    ),
    "It returns p, the share of 1s. Put p into the formula for entropy.": lambda p, q: p,
}


def _entropy_of_counts(y: Array) -> Any:
    counts = np.unique(y, return_counts=True)[1]
    return -np.sum(counts * np.log2(counts))


def _node(rng: Generator, m: int, n: int, size: int) -> tuple[Array, Array, list[int], int]:
    """A node below the root, with uneven and mixed children that are unlike the whole table."""

    def draw() -> tuple[Any, ...]:
        rows = np.sort(rng.choice(np.arange(1, m), size, replace=False)).tolist()
        return rng.integers(0, 2, (m, n)), rng.integers(0, 2, m), rows, int(rng.integers(1, n))

    def fits(X: Array, y: Array, rows: list[int], feature: int) -> bool:
        left, right = split_dataset(X, rows, feature)
        if min(len(left), len(right)) < 2 or len(left) == len(right):
            return False
        entropies = np.round([compute_entropy(part) for part in (y[left], y[right], y[rows], y)], 6)
        return len({0, *entropies}) == 5 and bool(np.any(X[rows, 0] != X[rows, feature]))

    return _first(draw, fits)


def _nodes(rng: Generator) -> list[Case]:
    cases = [Case(_node(rng, *shape)) for shape in ((9, 2, 7), (12, 3, 9), (16, 5, 11))]
    X, y, rows, _ = cases[1].args
    cases += [Case((X, y, rows, 0)), Case((X, y, list(range(len(X))), 1))]
    one_side = "It fails when all of the node's rows go to one side, and the other side is empty."
    return cases + [
        Case((X, y, side, 1), one_side) for side in split_dataset(X, list(range(12)), 1) if side
    ]


def _splits(rng: Generator) -> list[Case]:
    return [Case((case.args[0], *case.args[2:]), case.rule) for case in _nodes(rng)]


def _measurements(rng: Generator) -> list[Case]:
    def with_targets(X: Array, _: Array, rows: list[int], feature: int) -> tuple[Any, ...]:
        return X, rng.permutation(np.arange(11, 91))[: len(X)] / 10, rows, feature

    cases = [Case(with_targets(*case.args), case.rule) for case in _nodes(rng)]
    alone = np.array([[1, 0], [0, 0], [1, 1], [0, 0]]), np.array([2.0, 5.0, 9.0, 4.0]), [0, 2, 3], 1
    return [*cases, Case(alone, "It fails when one side has a single row. Its variance is 0.")]


def _split_with(slip: str, X: Array, node_indices: list[int], feature: int) -> Any:
    rows = np.arange(len(X)) if slip == "all rows" else np.array(node_indices)
    asked = np.arange(len(rows)) if slip in ("first rows", "both") else rows
    column = {"column 0": 0, "column before": feature - 1}.get(slip, feature)
    left = (X[feature, asked] if slip == "transposed" else X[asked, column]) == 1
    left = {"swapped": ~left, "feature": np.full(len(rows), feature == 1)}.get(slip, left)
    left = {"row number": rows == 1, "equals feature": X[rows, feature] == feature}.get(slip, left)
    left = X[rows, 0] == feature if slip == "column 0 equals" else left
    if slip == "masks":
        return left, ~left
    if slip == "one list":
        return rows, rows
    positions = np.arange(len(rows))
    items = {"positions": positions, "both": positions, "rows": X[rows], "values": X[rows, feature]}
    kept = items.get(slip, rows)
    return kept[left], kept if slip == "no else" else kept[~left]


_SPLIT_SLIPS = {
    "swapped": "Left and right are swapped. Rows whose feature is 1 go left, and left comes first.",
    "positions": (
        "It returns positions in `node_indices` (0, 1, 2, …). Return the row numbers, which are "
        "the entries of that list."
    ),
    "first rows": "It looks X up at positions in `node_indices`. Look it up at the row numbers.",
    "both": _POSITIONS,
    "all rows": _ALL_ROWS,
    "column 0": "It always asks about column 0. Ask about the column `feature`.",
    "column 0 equals": "It compares column 0 with `feature`. Test whether `X[i, feature]` is 1.",
    "column before": "It asks about the column before `feature`. Columns count from 0.",
    "transposed": "The two indices of X have changed places. The row comes first: `X[i, feature]`.",
    "feature": "It compares `feature` itself with 1. That is a column number: test `X[i, feature]`.",
    "row number": "It compares the row number with 1. Test that row's entry, `X[i, feature]`.",
    "equals feature": "It compares the entry with `feature`. Compare it with 1.",
    "masks": "It returns True and False for each row. Return the row numbers that they select.",
    "rows": "It returns the rows of X. Return their row numbers.",
    "values": "It returns the values of the feature. Return the row numbers.",
    "one list": "Both sides are one and the same list. Make two: `left, right = [], []`.",
    "no else": "Every row also goes right. Only rows whose feature is 0 do: is an `else` missing?",
}


def _fall_with(measure: Function, slip: str, X: Array, y: Array, rows: Any, feature: int) -> Any:
    """Information gain or variance reduction, with one slip."""
    rows = {"all rows": range(len(y)), "positions": range(len(rows))}.get(slip, rows)
    rows, feature = list(rows), 0 if slip == "column 0" else feature
    sides = split_dataset(X, rows, feature)
    y = X[:, feature] if slip == "of feature" else np.arange(len(y)) if slip == "of indices" else y
    before = measure(y if slip in ("root before", "root twice") else y[rows])
    y = np.arange(len(y)) if slip == "sides of indices" else y
    left, right = (measure(y[side]) if side else 0.0 for side in sides)
    counts = np.array([len(side) for side in sides])
    shares = counts / len(rows)
    weights = {
        "unweighted": (1, 1),
        "halves": (0.5, 0.5),
        "by table": counts / len(y),
        "root twice": counts / len(y),
        "counts": counts,
        "crossed": shares[::-1],
        "added": -shares,
        "brackets": shares * (1, -1),
        "left only": shares * (1, 0),
        "right only": shares * (0, 1),
        "left weight": shares[[0, 0]],
        "left as both": shares * (2, 0),
        "1 minus count": (shares[0], 1 - counts[0]),
        "by labels": [np.mean(y[side]) if side else 0 for side in sides],
    }.get(slip, shares)
    after = np.dot(weights, (left, left if slip == "left twice" else right))
    results = {"after": after, "sign": after - before, "before": before, "no before": -after}
    return results.get(slip, before - after)


def _entropy_by_counting(y: Array) -> float:
    """A right answer that counts the 1s. Unlike the reference, it gives no NaN on other numbers."""
    return compute_entropy(y == 1)


def _fall_mistakes(measure: Function, name: str) -> dict[str, Function]:
    share = "Weight each side by its share of the node's rows."
    slips = {
        "unweighted": f"The two sides are added with no weights. {share}",
        "halves": f"Each side counts one half, whatever its size. {share}",
        "by table": (
            "The weights divide by all rows of the table, which is right only at the root. Divide "
            "by `len(node_indices)`."
        ),
        "counts": "The weights are counts of rows. Divide each by `len(node_indices)`.",
        "crossed": f"The weights are crossed: the left {name} has the right side's weight.",
        "left weight": "Both sides have the left side's weight. Each needs its own.",
        "left as both": "Both sides are the left side. The right side needs its own rows.",
        "1 minus count": "The right weight is 1 minus a count. It is 1 minus the left weight.",
        "by labels": f"The weights come from the values of y. {share}",
        "added": f"The weighted {name} of the sides is added. Subtract it.",
        "brackets": "The right side is added. Put brackets around both sides, then subtract.",
        "left only": f"The right side is left out. Subtract the weighted {name} of both sides.",
        "right only": f"The left side is left out. Subtract the weighted {name} of both sides.",
        "left twice": f"The {name} of the left side is used for the right side too.",
        "after": f"This is the {name} after the split. Subtract it from the node's own {name}.",
        "before": f"This is the node's own {name}. Subtract the weighted {name} of `y[left]` and `y[right]`.",
        "no before": f"The node's own {name} is missing, or is 0. Take the {name} of `y[node_indices]`.",
        "sign": f"The sign is wrong. Take the {name} before the split minus the {name} after it.",
        "root before": f"The {name} before the split is taken over all of y. Use `y[node_indices]`.",
        "root twice": (
            f"The {name} before the split is taken over all of y, and the weights divide by all "
            "rows of the table. Both must use only the rows in `node_indices`."
        ),
        "all rows": _ALL_ROWS,
        "positions": _POSITIONS,
        "column 0": _SPLIT_SLIPS["column 0"],
        "of feature": f"It measures the {name} of the feature. Measure that of y.",
        "of indices": f"It measures the {name} of the row numbers. Look them up in y: `y[left]`.",
        "sides of indices": f"Each side is a list of row numbers. Take the {name} of `y[left]` and `y[right]`.",
    }
    return _variants(partial(_fall_with, measure), slips)


_ROW_NUMBERS = {
    "of indices": "`compute_entropy` gets row numbers. Give it labels, such as `y[left]`.",
    "sides of indices": "`compute_entropy` gets the row numbers of each side. Give it `y[left]` and `y[right]`.",
}
_SPREADS: dict[str, Function] = {
    "It uses the sample variance, which divides by m − 1. Divide by m, as `np.var` does.": (
        partial(np.var, ddof=1)
    ),
    "It uses the standard deviation. The variance is its square: `np.var`.": np.std,
    "The squared distances are added up but not averaged. A variance is their mean.": (
        lambda y: len(y) * np.var(y)
    ),
    "The distances from the mean are not squared. Use `np.var`.": (
        lambda y: np.mean(np.abs(y - np.mean(y)))
    ),
    "It measures entropy, which is for classes. Use `np.var`.": compute_entropy,
}


def _gains(X: Array, y: Array, rows: Any) -> Array:
    gains = [trees.compute_information_gain(X, y, list(rows), j) for j in range(X.shape[1])]
    return np.round(gains, 9)


def _choices(rng: Generator) -> list[Any]:
    """Fixed patterns, so that the best column is clear; rows are shuffled among others."""
    labels = [1, 1, 1, 0, 0, 0, 0, 0]
    columns = {
        "best": [1, 1, 1, 1, 0, 0, 0, 0],
        "fair": [1, 1, 0, 0, 0, 0, 0, 1],
        "weak": [1, 0, 0, 1, 0, 0, 0, 0],
        "poor": [0, 1, 0, 1, 1, 0, 1, 0],
        "none": [1] * 8,
        "odds": [1, 0] * 4,
        "half": [1, 1, 0, 0] * 2,
    }

    def case(names: str, labels: list[int]) -> tuple[Any, ...]:
        node = np.column_stack([*(columns[name] for name in names.split()), labels])
        winner = _gains(node[:, :-1], node[:, -1], range(8)).argmax()

        def draw() -> tuple[Any, ...]:
            table = rng.integers(0, 2, (12, node.shape[1]))
            rows = np.sort(rng.choice(12, 8, replace=False)).tolist()
            table[rows] = rng.permutation(node)
            return table[:, :-1], table[:, -1], rows

        def misleads(X: Array, y: Array, _: list[int]) -> bool:
            return all(_gains(X, y, range(m)).argmax() != winner for m in (8, 12))

        return _first(draw, misleads)

    nothing = "No feature has a gain above 0 in this node, so the result must be -1."
    return [
        case("weak best", labels),
        case("best poor weak", labels),
        case("fair poor best weak none", labels),
        case("weak poor none best", labels),
        Case(
            case("none poor", labels),
            "It fails when the best gain is small. Any gain above 0 counts.",
        ),
        Case(case("odds half", [1] * 8), f"All of the node's labels are equal. {nothing}"),
        Case(case("half odds none", [0] * 8), f"All of the node's labels are equal. {nothing}"),
        Case(
            case("odds half", [1, 0, 0, 1] * 2),
            f"The labels are mixed, but no split helps. {nothing}",
        ),
    ]


def _choice_with(slip: str, X: Array, y: Array, rows: list[int]) -> Any:
    seen = {"all rows": range(len(y)), "positions": range(len(rows))}.get(slip, rows)
    gains = _gains(X, y, seen)
    if slip in ("not first", "not last"):
        gains[0 if slip == "not first" else -1] = 0
    helpful, best = np.flatnonzero(gains > 0), gains.argmax()
    if slip == "argmax":
        return best
    if slip == "zero wins":
        return len(gains) - 1 - gains[::-1].argmax()
    if slip == "gain":
        return gains[best]
    if slip == "rows for columns":
        return X[rows, X.shape[1]]
    if not len(helpful):
        return -1
    return {
        "lowest": gains.argmin(),
        "lowest above 0": helpful[gains[helpful].argmin()],
        "first helpful": helpful[0],
        "last helpful": helpful[-1],
        "last": len(gains) - 1,
        "from 1": best + 1,
        "never": -1,
    }.get(slip, best)


_NO_GAIN = "It picks a split with no gain. Return -1 unless the best gain is above 0."
_CHOICE_SLIPS = {
    "argmax": f"{_NO_GAIN} Start with feature -1 and gain 0. A test on all of y is not enough.",
    "zero wins": f"{_NO_GAIN} Compare with `>`, not `>=`.",
    "all rows": _ALL_ROWS,
    "positions": _POSITIONS,
    "gain": "It returns the best gain. Return the number of the column that has it.",
    "rows for columns": "It asks about a column past the last one. There are `X.shape[1]` columns.",
    "lowest": "It picks the lowest gain. The best split has the highest.",
    "lowest above 0": "It picks the lowest gain above 0. The best split has the highest.",
    "first helpful": "It stops at the first feature that gains anything. Compare all of them.",
    "last helpful": (
        "It picks the last feature that gains anything. When you find a better feature, update "
        "the best gain too, and do not reset it inside the loop."
    ),
    "last": "It always picks the last feature. Remember the best one, and return that.",
    "not first": "The first feature is never tried. Use `range(n)`.",
    "not last": "The last feature is never tried. `range(n)` already stops at n − 1.",
    "from 1": "It counts the columns from 1. They count from 0.",
    "never": "It always returns -1. Is the best feature ever updated, and does the best gain start at 0?",
}


def _cuts(x: Array, y: Array, thresholds: Array) -> Array:
    return _gains(x[:, None] <= thresholds, y, range(len(x)))


def _midpoints(values: Array) -> Array:
    return (values[:-1] + values[1:]) / 2


def _thresholds(rng: Generator) -> list[Any]:
    def case(labels: str, ranks: Any = None) -> tuple[Array, Array]:
        """`labels` in the order of x. Equal `ranks` give equal values."""
        y = np.array(list(labels), int)
        steps = rng.permutation(np.arange(1, len(y) + 1))  # uneven gaps, so no grid hits by chance
        x = (np.cumsum(2 * steps) / 4 - 2.5)[ranks or slice(None)]

        def scrambled(order: Array) -> Any:
            best = trees.best_threshold(x, y)[0]
            unpaired = _cuts(
                x, y[order], _midpoints(np.unique(x))
            )  # a tie would hide this bug's name
            clear = np.sum(unpaired == unpaired.max()) == 1
            return clear and best not in _midpoints(x[order]) and (y[order] != y).any()

        (order,) = _first(lambda: (rng.permutation(len(y)),), scrambled)
        return x[order], y[order]

    repeats = (
        "It fails when values of x repeat. Thresholds lie between different values: `np.unique`."
    )
    return [
        case("00101"),
        case("011011"),
        case("10111000"),
        case("0110111"),
        case("0001001011011"),
        case("011111"),
        case("000001"),
        Case(case("0001111", [0, 1, 2, 2, 2, 3, 4]), repeats),
        Case(case("000011", [0, 1, 2, 2, 3, 4]), repeats),
        Case(
            (np.array([8, 1, 3, 10]), np.array([1, 0, 0, 1])),
            "It fails when x holds integers. A point halfway between them needs `/`, and a float.",
        ),
        Case(
            (np.array([2.0, 5.0, 2.0, 5.0]), np.array([0, 1, 1, 0])),
            "It fails when the best gain is 0. Start the best gain below 0, and try only thresholds "
            "between different values.",
        ),
    ]


def _threshold_with(slip: str, x: Array, y: Array) -> Any:
    values = np.unique(x)
    middles = _midpoints(values)
    thresholds = {
        "low value": values[:-1],
        "unsorted": _midpoints(x),
        "not first": middles[1:],
        "not last": middles[:-1],
        "mean": np.array([x.mean()]),
        "median": np.array([np.median(x)]),
        "brackets": values[:-1] + values[1:] / 2,
        "half gap": np.diff(values) / 2,
        "floor": (values[:-1] + values[1:]) // 2,
        "sum": 2 * middles,
    }.get(slip, middles)
    gains = _cuts(np.sort(x) if slip == "x sorted" else x, y, thresholds)
    helpful = np.flatnonzero(gains > 0)
    best = {"lowest": int(gains.argmin()), "last": -1}.get(slip, int(gains.argmax()))
    best = helpful[-1] if slip == "last helpful" else best
    threshold = {"high value": values[1:], "position": np.arange(len(gains))}.get(slip, thresholds)
    gain = {"last gain": gains[-1], "after": compute_entropy(y) - gains[best]}
    return threshold[best], gain.get(slip, gains[best])


_HALFWAY = "A threshold lies halfway between two neighbouring values"
_THRESHOLD_SLIPS = {
    "low value": f"The threshold is a value of x. {_HALFWAY}: this one and the next.",
    "high value": f"The threshold is a value of x. {_HALFWAY}: this one and the one before.",
    "unsorted": f"x is not sorted first. {_HALFWAY}, and `np.unique` puts them in order.",
    "x sorted": "x is sorted but y is not, so rows lose their labels. Split the original x.",
    "not first": "The lowest threshold is never tried. Check where the loop or the slice starts.",
    "not last": "The highest threshold is never tried. Check where the loop or the slice ends.",
    "mean": "It tries only the mean of x. Try every point halfway between neighbouring values.",
    "median": "It tries only the median of x. Try every point halfway between neighbouring values.",
    "brackets": "Only one value is halved. The point halfway is `(a + b) / 2`, with the brackets.",
    "half gap": "It takes half of the gap, `(b - a) / 2`. The point halfway is `(a + b) / 2`.",
    "floor": "`//` rounds the threshold down. The point halfway is `(a + b) / 2`.",
    "sum": "The two values are added but not halved. The point halfway is `(a + b) / 2`.",
    "lowest": "It picks the lowest gain. The best threshold has the highest.",
    "last": "It returns the last threshold. Remember the best one, and return that.",
    "last helpful": "It keeps the last threshold that gains anything. Update the best gain too.",
    "position": "It returns the position of the best threshold. Return the threshold itself.",
    "last gain": "The threshold is right, but the gain is that of the last one tried.",
    "after": "The threshold is right, but `gain` is the entropy after the split, not the fall in it.",
}


def _search_with(slip: str, x: Array, y: Array) -> tuple[float, float]:
    """The search is right, but its gains have a slip."""
    middles, rows = _midpoints(np.unique(x)), range(len(x))
    answers = x[:, None] <= middles
    if slip == "of x":
        gains = _gains(answers, x == 1, rows) + compute_entropy(y) - _entropy_by_counting(x)
    else:
        columns = range(len(middles))
        gains = np.array([_fall_with(compute_entropy, slip, answers, y, rows, j) for j in columns])
    return middles[gains.argmax()], gains.max()


_GAIN_SLIPS = {
    "unweighted": "The two sides are added with no weights. Weight each by its share of the rows.",
    "halves": "Each side counts one half, whatever its size. Weight each by its share of the rows.",
    "crossed": "The weights are crossed: the left entropy has the right side's weight.",
    "brackets": "The right side is added. Put brackets around both sides, then subtract.",
    "left as both": "Both sides are the left side. The right side is `y[x > t]`.",
    "of x": "It measures the entropy of values of x. The labels of a side are `y[x <= t]`.",
}


def _tables(rng: Generator) -> list[Any]:
    """Each target, and each row, is unlike all others, so that a sample shows where it came from."""
    shapes = ((4, 2), (6, 3), (9, 2), (5, 7))
    return [
        (
            np.column_stack([rng.permutation(m) + 0.5, numbers(rng, m, n - 1)]),
            rng.permutation(m) * 10 + 10,
            default_rng(rng.integers(2**32)),
        )
        for m, n in shapes
    ]


def _many_samples(function: Function, X: Array, y: Array, rng: Generator) -> Any:
    """Samples, stacked. The last is drawn with the generator as it was for the first."""
    state = rng.bit_generator.state
    samples = [function(X, y, rng) for _ in range(SAMPLES)]
    rng.bit_generator.state = state
    samples.append(function(X, y, rng))
    if not isinstance(samples[0], tuple | list) or len(samples[0]) != 2:
        return None if samples[0] is None else (0, 0)
    if any(np.shape(sample[1]) != np.shape(samples[0][1]) for sample in samples):
        return np.zeros((SAMPLES, 0, X.shape[1])), np.zeros((SAMPLES, 0))
    return tuple(zip(*samples))


def _check_samples(result: tuple[Array, Array], X: Array, y: Array, _: Generator) -> str | None:
    (Xs, ys), m = result, len(y)
    if Xs.ndim == 0:
        return wording.COUNT.format(count=2, names="X_sample, y_sample")
    if (Xs.ndim, ys.ndim) == (2, 3):
        return wording.SWAPPED.format(names="X_sample, y_sample")
    if (Xs.ndim, ys.ndim) != (3, 2) or Xs.shape[2] != X.shape[1]:
        return "It must draw m whole rows: `X_sample` has the shape of X, and `y_sample` that of y."
    if Xs.shape[1] != m or ys.shape[1] != m:
        return "The sample must have m rows, as many as X has, and it keeps the repeats."
    matches = (Xs[:, :, None] == X).all(axis=3)
    if not matches.any(axis=2).all():
        return "`X_sample` holds a row that is not a row of X. Copy whole rows, and keep their decimals."
    rows = matches.argmax(axis=2)
    if not close(ys, y[rows]):
        return "Rows lose their targets. Draw the row numbers once, and use them for both X and y."
    different = np.mean([len(set(sample)) for sample in rows.tolist()])
    if different == m:
        return "No row ever repeats, so it draws without replacement. Use `rng.integers`."
    if (rows == rows[0]).all():
        return "Every call gives the same sample. Draw with `rng`, and set no seed of your own."
    if different == 1:
        return "One row fills the whole sample. Draw a new row number for each of the m places."
    counts = np.bincount(rows.ravel(), minlength=m)
    if counts[0] == 0:
        return "The first row is never drawn. Row numbers start at 0."
    if counts[-1] == 0:
        return "The last row is never drawn. `rng.integers(0, m)` already stops at m − 1."
    expected = m * (1 - (1 - 1 / m) ** m)
    if np.abs(counts / SAMPLES - 1).max() > 0.6 or abs(different / expected - 1) > 0.2:
        return "The draws are uneven. Every draw must give each of the m rows the same chance."
    if (rows[0] != rows[-1]).any():
        return "The same generator gives different samples. Draw with `rng`, not with `np.random`."
    return None


EXERCISES = (
    Exercise(
        compute_entropy,
        _labels,
        tolerance=1e-3,  # leaves room for a small constant inside the logarithm
        hints=(
            "Deal with the special cases first: no labels, no 1s, or only 1s. Then find p.",
            r"$H = -p \log_2 p - (1 - p) \log_2 (1 - p)$, where $p$ is the share of 1s.",
            "1. If `len(y)` is 0, return 0. 2. `p` is the mean of `y`. 3. If `p` is 0 or 1, return "
            "0. 4. Return the formula, with `np.log2`.",
        ),
        mistakes={
            **{message: _of_share(formula) for message, formula in _ENTROPY_FORMULAS.items()},
            "It uses counts in the formula. Divide each by m to get a share.": _entropy_of_counts,
            "p is the count of 1s, so 1 − p is 0 or negative. Divide the count by m.": (
                lambda y: -(p := np.sum(y)) * np.log2(p) - (1 - p) * np.log2(1 - p)
            ),
            "p is the count of 1s. Divide the count by m to get a share.": (
                lambda y: 0 if np.sum(y) < 2 else np.nan
            ),
        },
        errors={
            "math domain error|expected a positive input": (
                "It takes the logarithm of 0 or less. p must be a share, and if it is 0 or 1, "
                "return 0 before the logarithm."
            )
        },
    ),
    Exercise(
        split_dataset,
        _splits,
        returns=("left_indices", "right_indices"),
        hints=(
            "Start with two empty lists, and go through the entries of `node_indices`.",
            "Row `i` goes left if `X[i, feature]` is 1, and right if it is 0.",
            "1. `left, right = [], []`. 2. `for i in node_indices:` append `i` itself to one of "
            "them. 3. After the loop, `return left, right`.",
        ),
        mistakes=_variants(_split_with, _SPLIT_SLIPS),
        errors={
            **_LIST,
            "truth value of an array": "`if` gets a whole row or column. Test one entry, `X[i, feature]`.",
        },
    ),
    Exercise(
        trees.compute_information_gain,
        _nodes,
        tolerance=1e-3,
        hints=(
            "You need three entropies: of the node, of its left side and of its right side.",
            r"$H_\text{node} - (w_\text{left} H_\text{left} + w_\text{right} H_\text{right})$, where "
            "each $w$ is that side's share of the node's rows.",
            "1. Get `left, right` from `split_dataset`. 2. The labels are `y[node_indices]`, "
            "`y[left]` and `y[right]`. 3. The left weight is `len(left) / len(node_indices)`. "
            "4. Return the formula.",
        ),
        mistakes={
            **_fall_mistakes(compute_entropy, "entropy"),
            **_variants(partial(_fall_with, _entropy_by_counting), _ROW_NUMBERS),
        },
        errors=_LIST,
    ),
    Exercise(
        trees.get_best_split,
        _choices,
        hints=(
            "Try every column, and remember the best one so far. There are `X.shape[1]` columns.",
            "The answer is the column with the highest gain, if that gain is above 0. If not, it is -1.",
            "1. Start with `best_feature = -1` and `best_gain = 0`. 2. Find each column's gain. "
            "3. If it is `>` the best gain, update both variables. 4. Return `best_feature`.",
        ),
        mistakes=_variants(_choice_with, _CHOICE_SLIPS),
        errors=_LIST,
    ),
    Exercise(
        trees.best_threshold,
        _thresholds,
        returns=("threshold", "gain"),
        tolerance=1e-3,
        hints=(
            "`np.unique(x)` gives the different values in order. Each neighbouring pair gives one "
            "threshold to try.",
            "For a threshold `t`, the sides are `y[x <= t]` and `y[x > t]`. The gain is the entropy "
            "of `y` minus their weighted entropies.",
            "1. `values = np.unique(x)`, and start with `best_gain = -1`. 2. For each `k` in "
            "`range(len(values) - 1)`, take `t = (values[k] + values[k + 1]) / 2`. 3. Find its gain, "
            "and keep both if it is the best so far. 4. Return the best threshold and its gain.",
        ),
        mistakes={
            **_variants(_threshold_with, _THRESHOLD_SLIPS),
            **_variants(_search_with, _GAIN_SLIPS),
        },
    ),
    Exercise(
        trees.variance_reduction,
        _measurements,
        hints=(
            "Copy the body of your `compute_information_gain`, and change every entropy. `np.var` of "
            "an empty side is NaN, so test for that first.",
            r"$V_\text{node} - (w_\text{left} V_\text{left} + w_\text{right} V_\text{right})$, where "
            "$V$ is a variance and $w$ is a share of the node's rows.",
            "1. Get `left, right` from `split_dataset`. 2. If either is empty, return 0. 3. Take "
            "`np.var` of `y[node_indices]`, `y[left]` and `y[right]`. 4. Return the formula.",
        ),
        mistakes={
            **_fall_mistakes(np.var, "variance"),
            **{message: partial(_fall_with, spread, "") for message, spread in _SPREADS.items()},
        },
        errors=_LIST,
    ),
    Exercise(
        trees.bootstrap_sample,
        _tables,
        returns=("X_sample", "y_sample"),
        probe=_many_samples,
        verify=_check_samples,
        hints=(
            "Draw row numbers, not rows. Then X and y can use the same ones.",
            "`rng.integers(0, m, size=m)` gives m numbers from 0 to m − 1, and they can repeat.",
            "1. `m = len(X)`. 2. Draw `rows`. 3. `return X[rows], y[rows]`.",
        ),
        errors={
            "no attribute 'rand": "A generator has no such method. Whole numbers come from `rng.integers`.",
            "must be 1-dimensional": "Draw row numbers with `rng.integers`, then select those rows.",
        },
    ),
)

QUESTIONS = (
    Question(
        "why_weights",
        "A node has 50 poisonous and 50 edible mushrooms. A question sends one mushroom left and 99 "
        "right. The left side is pure. How good is the question?",
        {
            "Very good, because one of its two sides has no entropy at all.": (
                "That side holds only 1% of the rows, so its weight is 0.01."
            ),
            "Almost useless: it gains about 0.01 bits.": (
                "99% of the rows are as mixed as before. That is why the sides have weights."
            ),
            "Harmful: its gain is below 0.": "A split never raises the weighted entropy. The lowest gain is 0.",
        },
        right="b",
    ),
    Question(
        "units",
        "You change a feature from grams to kilograms, and grow the tree again. What happens?",
        {
            "That feature matters less, because its numbers are smaller.": (
                "A gain depends only on which rows go left and which go right."
            ),
            "The tree needs a larger learning rate.": "A single tree has no learning rate. It tries every threshold.",
            "Its thresholds change, but no prediction does.": (
                "The order of the rows is the same, so the same splits win. Trees need no scaling."
            ),
        },
        right="c",
    ),
    Question(
        "beyond_the_data",
        "The longest flipper in the training set is about 230 mm. What mass does the regression tree "
        "predict for a penguin with flippers of 300 mm?",
        {
            "The same as for 230 mm.": "Both reach the last leaf. A tree cannot continue a trend beyond its data.",
            "Much more, because mass rises with length.": "A line would say so. A leaf holds one fixed number.",
            "Nothing: the penguin reaches no leaf.": "Every question has an answer, so every row reaches a leaf.",
        },
        right="a",
    ),
    Question(
        "why_random_features",
        "In a random forest, each node may choose from only a few random features. Why?",
        {
            "It makes each single tree more accurate.": "A tree with less choice is usually a little worse.",
            "It finds the useless features and removes them from the table.": (
                "Nothing is removed. The next node draws from all of the features again."
            ),
            "It makes the trees differ more.": (
                "An average removes only the errors that the trees do not share."
            ),
        },
        right="c",
    ),
    Question(
        "what_boosting_fits",
        "In gradient boosting, what does the tenth tree learn from?",
        {
            "A new random sample, in which wrongly predicted rows are more likely.": (
                "Nothing is drawn at random. The rows stay the same, and their targets change."
            ),
            "All rows, with the errors of the first nine trees as targets.": (
                "Each tree corrects what the sum of the earlier trees still gets wrong."
            ),
            "All rows, with the errors of the ninth tree alone as targets.": (
                "The model is the sum of all of the trees so far. The errors are those of that sum."
            ),
        },
        right="b",
    ),
    Question(
        "more_trees",
        "You go from 100 trees to 2,000, and change nothing else. Which model may start to overfit?",
        {
            "Boosting.": "Each new tree fits the training set more closely. Choose the number on a validation set.",
            "The forest.": "More trees only make its average steadier. They cost time, not accuracy.",
            "Neither, because more trees always help.": "Look at the explorer's validation curves with α = 1.",
        },
        right="a",
    ),
)

LAB = LabSpec("C2_W4", EXERCISES, QUESTIONS)
