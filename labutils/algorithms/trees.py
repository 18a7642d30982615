"""The steps of growing a decision tree, one node at a time."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._checks import Binary, Rows, Whole, checked, rules

_ANSWERS, _NODE = Binary("m", "n"), Whole("rows", below="m")


@checked(y=Binary("m", may_be_empty=True))
def compute_entropy(y: Array) -> float:
    """Measure how mixed the labels are, in bits.

    Args:
        y: shape (m,), labels that are 0 or 1; it may be empty

    Returns:
        one number from 0 to 1; it is 0 if y is empty or all of its labels are equal
    """
    # BEGIN SOLUTION
    ones = np.sum(y)
    if ones == 0 or ones == len(y):
        return 0.0
    p = ones / len(y)
    return -p * np.log2(p) - (1 - p) * np.log2(1 - p)
    # END SOLUTION


@checked(
    X=Binary("m", "n"),
    node_indices=Whole("rows", below="m", may_be_empty=True),
    feature=Whole(below="n"),
)
def split_dataset(X: Array, node_indices: list[int], feature: int) -> tuple[list[int], list[int]]:
    """Send each row of a node to the left or to the right.

    Args:
        X: shape (m, n), the whole table of features, each 0 or 1
        node_indices: a list of the numbers of the rows that are in this node
        feature: the number of the column to ask about

    Returns:
        left_indices: a list of those row numbers where the feature is 1, in their given order
        right_indices: the same, where the feature is 0
    """
    # BEGIN SOLUTION
    rows = np.array(node_indices, dtype=int)
    goes_left = X[rows, feature] == 1
    return rows[goes_left].tolist(), rows[~goes_left].tolist()
    # END SOLUTION


@checked(X=_ANSWERS, y=Binary("m"), node_indices=_NODE, feature=Whole(below="n"))
def compute_information_gain(X: Array, y: Array, node_indices: list[int], feature: int) -> float:
    """Find how much entropy a split removes from a node.

    Args:
        X: shape (m, n), the whole table of features, each 0 or 1
        y: shape (m,), all of the labels, each 0 or 1
        node_indices: a list of the numbers of the rows that are in this node, at least one
        feature: the number of the column to ask about

    Returns:
        one number, the information gain; it is 0 if all of the rows go to one side
    """
    # BEGIN SOLUTION
    left, right = split_dataset(X, node_indices, feature)
    share_left, share_right = len(left) / len(node_indices), len(right) / len(node_indices)
    after = share_left * compute_entropy(y[left]) + share_right * compute_entropy(y[right])
    return compute_entropy(y[node_indices]) - after
    # END SOLUTION


@checked(X=_ANSWERS, y=Binary("m"), node_indices=_NODE)
def get_best_split(X: Array, y: Array, node_indices: list[int]) -> int:
    """Choose the feature to ask about in a node.

    Args:
        X: shape (m, n), the whole table of features, each 0 or 1
        y: shape (m,), all of the labels, each 0 or 1
        node_indices: a list of the numbers of the rows that are in this node, at least one

    Returns:
        the number of the column with the highest information gain (any one, if several tie),
        or -1 if no column has a gain above 0
    """
    # BEGIN SOLUTION
    gains = [compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])]
    rounded = np.round(gains, 12)  # so that a rounding error does not count as a gain
    return int(np.argmax(rounded)) if np.max(rounded) > 0 else -1
    # END SOLUTION


@checked(rules.varying_x, y=Binary("m"))
def best_threshold(x: Array, y: Array) -> tuple[float, float]:
    """Find the best question of the form "is x <= threshold?" for one node.

    Args:
        x: shape (m,), one feature of the node's rows, in any order; at least two values differ
        y: shape (m,), their labels, each 0 or 1

    Returns:
        threshold: of the points halfway between neighbouring different values of x,
            the one with the highest information gain (any one, if several tie)
        gain: that information gain, which may be 0
    """
    # BEGIN SOLUTION
    values = np.unique(x)
    thresholds = (values[:-1] + values[1:]) / 2
    # A loop that tries each threshold is right too, but slower on a long table.
    # A threshold's place among sorted values counts those that go left.
    rows_left = np.searchsorted(np.sort(x), thresholds, side="right")
    ones_left = np.searchsorted(np.sort(x[y == 1]), thresholds, side="right")
    after = np.zeros(len(thresholds))
    for rows, ones in [(rows_left, ones_left), (len(y) - rows_left, np.sum(y) - ones_left)]:
        mixed = (0 < ones) & (ones < rows)  # a pure side has the entropy 0
        p = ones[mixed] / rows[mixed]
        entropy = np.zeros(len(thresholds))
        entropy[mixed] = -p * np.log2(p) - (1 - p) * np.log2(1 - p)
        after = after + rows / len(y) * entropy
    gains = compute_entropy(y) - after
    best = np.argmax(np.round(gains, 12))  # so that a rounding error does not break a tie
    return thresholds[best], gains[best]
    # END SOLUTION


@checked(X=_ANSWERS, node_indices=_NODE, feature=Whole(below="n"))
def variance_reduction(X: Array, y: Array, node_indices: list[int], feature: int) -> float:
    """Find how much variance a split removes from a node. A variance divides by its count.

    Args:
        X: shape (m, n), the whole table of features, each 0 or 1
        y: shape (m,), all of the targets, which are any numbers
        node_indices: a list of the numbers of the rows that are in this node, at least one
        feature: the number of the column to ask about

    Returns:
        one number, the fall in variance; it is 0 if all of the rows go to one side
    """
    # BEGIN SOLUTION
    left, right = split_dataset(X, node_indices, feature)
    if len(left) == 0 or len(right) == 0:
        return 0.0
    after = (len(left) * np.var(y[left]) + len(right) * np.var(y[right])) / len(node_indices)
    return np.var(y[node_indices]) - after
    # END SOLUTION


@checked(X=Rows("m", ...), y=Rows("m", ...))
def bootstrap_sample(X: Array, y: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """Draw m examples at random, with replacement. Every draw gives each row the same chance.

    Args:
        X: shape (m, n), the features
        y: shape (m,), the targets
        rng: the random generator to draw with

    Returns:
        X_sample: shape (m, n), the rows that were drawn
        y_sample: shape (m,), the targets of those same rows
    """
    # BEGIN SOLUTION
    rows = rng.integers(0, len(X), size=len(X))
    return X[rows], y[rows]
    # END SOLUTION
