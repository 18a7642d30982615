"""The exercises of C2_W4, and the inputs that test them."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator, default_rng

from labutils.algorithms import Array
from labutils.algorithms._bare import compute_entropy, split_dataset, trees
from labutils.grading import wording
from labutils.grading.spec import Arguments, Case, Cases, Exercise, Function, numbers
from labutils.grading.values import close
from labutils.locale import tr

SAMPLES = 100  # calls of bootstrap_sample on each case


def _first(draw: Callable[[], Arguments], fits: Function) -> Arguments:
    """Draw arguments until they are fit to expose bugs."""
    while not fits(*(args := draw())):
        pass
    return args


def _labels(rng: Generator) -> Cases:
    mixed = [rng.permutation(m) < ones for m, ones in ((3, 1), (5, 4), (8, 3), (40, 1))]
    pure = "It fails when all labels are equal. log₂(0) is not a number, so return 0 before it."
    return [
        *[(y.astype(int),) for y in mixed],
        Case((np.array([0, 1, 1, 0]),), "It fails on an even mix, whose entropy is 1."),
        Case((np.ones(4, int),), pure),
        Case((np.zeros(3, int),), pure),
        Case((np.zeros(0, int),), "It fails on an empty node. Return 0 before you divide by m."),
    ]


def _node(
    rng: Generator, rows: list[int], n: int, feature: int
) -> tuple[Array, Array, list[int], int]:
    """A node below the root, with uneven and mixed children that are unlike the whole table."""
    m, size = rows[-1] + 1, len(rows)
    go_left = np.resize([size - size // 3, size // 3], n)

    def draw() -> Arguments:
        X = np.add.outer(range(m), range(n)) % 2
        X[rows] = np.column_stack([rng.permutation(size) < count for count in go_left])
        return X, rng.integers(0, 2, m), rows, feature

    def fits(X: Array, y: Array, rows: list[int], feature: int) -> bool:
        left, right = split_dataset(X, rows, feature)
        entropies = np.round([compute_entropy(part) for part in (y[left], y[right], y[rows], y)], 6)
        return len({0, *entropies}) == 5 and bool(np.any(X[rows, 0] != X[rows, feature]))

    return _first(draw, fits)


def _nodes(rng: Generator) -> list[Case]:
    cases = [
        Case(_node(rng, [1, 2, 3, 5, 6, 7, 8], n=2, feature=1)),
        Case(_node(rng, [1, 2, 4, 5, 6, 7, 9, 10, 11], n=3, feature=2)),
        Case(_node(rng, [2, 3, 4, 6, 7, 9, 10, 12, 13, 14, 15], n=13, feature=12)),
    ]
    X, y, rows, _ = cases[1].args
    cases += [Case((X, y, rows, 0)), Case((X, y, list(range(len(X))), 1))]
    one_side = "It fails when all of the node's rows go to one side, and the other side is empty."
    return cases + [
        Case((X, y, side, 1), one_side) for side in split_dataset(X, list(range(12)), 1)
    ]


def _splits(rng: Generator) -> list[Case]:
    return [Case((case.args[0], *case.args[2:]), case.rule) for case in _nodes(rng)]


def _measurements(rng: Generator) -> list[Case]:
    def with_targets(X: Array, _: Array, rows: list[int], feature: int) -> Arguments:
        return X, rng.permutation(np.arange(11, 91))[: len(X)] / 10, rows, feature

    cases = [Case(with_targets(*case.args), case.rule) for case in _nodes(rng)]
    alone = np.array([[1, 0], [0, 0], [1, 1], [0, 0]]), np.array([2.0, 5.0, 9.0, 4.0]), [0, 2, 3], 1
    return [*cases, Case(alone, "It fails when one side has a single row. Its variance is 0.")]


def gains_of(X: Array, y: Array, rows: Sequence[int]) -> Array:
    gains = [trees.compute_information_gain(X, y, list(rows), j) for j in range(X.shape[1])]
    return np.round(gains, 9)


def _choices(rng: Generator) -> Cases:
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

    def case(names: list[str], labels: list[int]) -> Arguments:
        node = np.column_stack([*(columns[name] for name in names), labels])
        winner = gains_of(node[:, :-1], node[:, -1], range(8)).argmax()

        def draw() -> Arguments:
            table = rng.integers(0, 2, (12, node.shape[1]))
            rows = [1, 2, 4, 5, 7, 8, 10, 11]
            table[rows] = rng.permutation(node)
            return table[:, :-1], table[:, -1], rows

        def misleads(X: Array, y: Array, _: list[int]) -> bool:
            return all(gains_of(X, y, range(m)).argmax() != winner for m in (8, 12))

        return _first(draw, misleads)

    pure = "It fails when all of the node's labels are equal. No split gains, so it must return -1."
    mixed = "It fails when the labels are mixed, but no split helps. It must then return -1."
    return [
        case(["weak", "best"], labels),
        case(["fair", "poor", "weak"], labels),
        case(["fair", "poor", "best", "weak", "none"], labels),
        case(["weak", "poor", "none", "half", "weak", "poor", "fair", "best"], labels),
        Case(
            case(["weak", "poor"], labels),
            "It fails when the best gain is small. Any gain above 0 counts.",
        ),
        Case(case(["odds", "half"], [1] * 8), pure),
        Case(case(["half", "odds", "none"], [0] * 8), pure),
        Case(case(["odds", "half"], [1, 0, 0, 1] * 2), mixed),
    ]


def cuts(x: Array, y: Array, thresholds: Array) -> Array:
    return gains_of(x[:, None] <= thresholds, y, range(len(x)))


def midpoints(values: Array) -> Array:
    return (values[:-1] + values[1:]) / 2


def _thresholds(rng: Generator) -> Cases:
    def case(labels: str, ranks: list[int] | None = None) -> tuple[Array, Array]:
        """`labels` in the order of x. Equal `ranks` give equal values."""
        y = np.array(list(labels), int)
        steps = rng.permutation(np.arange(1, len(y) + 1))  # uneven gaps, so no grid hits by chance
        x = (np.cumsum(2 * steps) / 4 - 2.5)[ranks or slice(None)]

        def scrambled(order: Array) -> bool:
            best = trees.best_threshold(x, y)[0]
            unpaired = cuts(
                x, y[order], midpoints(np.unique(x))
            )  # a tie would hide this bug's name
            clear = np.sum(unpaired == unpaired.max()) == 1
            return clear and best not in midpoints(x[order]) and (y[order] != y).any()

        (order,) = _first(lambda: (rng.permutation(len(y)),), scrambled)
        return x[order], y[order]

    # With a 1 in x, the entropy of x differs from an entropy that is always 0.
    def with_a_one(x: Array, y: Array) -> tuple[Array, Array]:
        return x - np.sort(x)[3] + 1, y

    repeats = (
        "It fails when values of x repeat. Thresholds lie between different values: `np.unique`."
    )
    return [
        case("00101"),
        case("011011"),
        with_a_one(*case("10111000")),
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


def _tables(rng: Generator) -> Cases:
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


def _many_samples(function: Function, X: Array, y: Array, rng: Generator) -> object:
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
        return tr(wording.COUNT, count=2, names="X_sample, y_sample")
    if (Xs.ndim, ys.ndim) == (2, 3):
        return tr(wording.SWAPPED, names="X_sample, y_sample")
    if (Xs.ndim, ys.ndim) != (3, 2) or Xs.shape[2] != X.shape[1]:
        return tr(
            "It must draw m whole rows: `X_sample` has the shape of X, and `y_sample` that of y."
        )
    if Xs.shape[1] != m or ys.shape[1] != m:
        return tr("The sample must have m rows, as many as X has, and it keeps the repeats.")
    matches = (Xs[:, :, None] == X).all(axis=3)
    if not matches.any(axis=2).all():
        return tr(
            "`X_sample` holds a row that is not a row of X. Copy whole rows, and keep their "
            "decimals."
        )
    rows = matches.argmax(axis=2)
    if not close(ys, y[rows]):
        return tr(
            "Rows lose their targets. Draw the row numbers once, and use them for both X and y."
        )
    different = np.mean([len(set(sample)) for sample in rows.tolist()])
    if different == m:
        return tr(
            "No row ever repeats. Draw with replacement, as `rng.integers` does, and return the "
            "rows that were drawn."
        )
    if (rows == rows[0]).all():
        return tr("Every call gives the same sample. Draw with `rng`, and set no seed of your own.")
    if different == 1:
        return tr("One row fills the whole sample. Draw a new row number for each of the m places.")
    counts = np.bincount(rows.ravel(), minlength=m)
    if counts[0] == 0:
        return tr("The first row is never drawn. Row numbers start at 0.")
    if counts[-1] == 0:
        return tr("The last row is never drawn. `rng.integers(0, m)` already stops at m − 1.")
    expected = m * (1 - (1 - 1 / m) ** m)
    if np.abs(counts / SAMPLES - 1).max() > 0.6 or abs(different / expected - 1) > 0.2:
        return tr("The draws are uneven. Every draw must give each of the m rows the same chance.")
    if (rows[0] != rows[-1]).any():
        return tr(
            "The same generator gives different samples. Draw with `rng`, not with `np.random`."
        )
    return None


EXERCISES = (
    Exercise(compute_entropy, _labels, tolerance=1e-3),
    Exercise(split_dataset, _splits, returns=("left_indices", "right_indices")),
    Exercise(trees.compute_information_gain, _nodes, tolerance=1e-3),
    Exercise(trees.get_best_split, _choices),
    Exercise(trees.best_threshold, _thresholds, returns=("threshold", "gain"), tolerance=1e-3),
    Exercise(trees.variance_reduction, _measurements),
    Exercise(
        trees.bootstrap_sample,
        _tables,
        returns=("X_sample", "y_sample"),
        probe=_many_samples,
        verify=_check_samples,
    ),
)
