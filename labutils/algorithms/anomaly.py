"""Anomaly detection: learn what is normal, and flag what is unlikely."""

import numpy as np

from labutils.algorithms import Array, Data
from labutils.algorithms._checks import Binary, Numbers, checked, rules
from labutils.algorithms.inputs import Classes, require_non_negative
from labutils.locale import tr


@checked(X=Numbers("m", ...))
def estimate_gaussian(X: Array) -> tuple[Array, Array]:
    """Fit one Gaussian to each feature.

    Args:
        X: shape (m, n), normal examples. They may be integers.

    Returns:
        mu: shape (n,), the mean of each feature
        var: shape (n,), the variance of each feature (dividing by m)
    """
    # BEGIN SOLUTION
    mu = np.mean(X, axis=0)
    var = np.mean((X - mu) ** 2, axis=0)
    return mu, var
    # END SOLUTION


@checked(var=Numbers("n", require=require_non_negative))
def gaussian_density(X: Array, mu: Array, var: Array) -> Array:
    """Find p(x) for each example: the product of the Gaussian densities of its features.

    Args:
        X: shape (m, n), the examples
        mu: shape (n,), the mean of each feature
        var: shape (n,), the variance of each feature. In the check, none is 0.

    Returns:
        p: shape (m,), the density of each example
    """
    # BEGIN SOLUTION
    var = np.where(var > 0, var, 1e-12)  # a constant feature gets a very narrow bell
    each_feature = np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
    return np.prod(each_feature, axis=1)
    # END SOLUTION


@checked(rules.both_labels, y_val=Binary("m"), p_val=Numbers("m"))
def select_threshold(y_val: Array, p_val: Array) -> tuple[float, float]:
    """Find the epsilon with the highest F1, when we flag the examples with p < epsilon.

    Args:
        y_val: shape (m,), 1 for an anomaly and 0 for a normal example. Both occur.
        p_val: shape (m,), the density of each example, or its log, which may be negative

    Returns:
        epsilon: one number. If several are equally good, any will do.
        F1: one number, the F1 score of that epsilon
    """
    # BEGIN SOLUTION
    epsilons = np.unique(p_val)
    # A loop that tries each epsilon is right too, but slower on a long table.
    # An epsilon's place among sorted densities counts those that it flags.
    tp = np.searchsorted(np.sort(p_val[y_val == 1]), epsilons)
    fp = np.searchsorted(np.sort(p_val[y_val == 0]), epsilons)
    fn = np.sum(y_val == 1) - tp
    F1 = 2 * tp / (2 * tp + fp + fn)
    best = np.argmax(F1)
    return epsilons[best], F1[best]
    # END SOLUTION


@checked(var=Numbers("n", require=require_non_negative))
def log_density(X: Array, mu: Array, var: Array) -> Array:
    """Find the natural log of p(x) for each example, even where p(x) itself underflows to 0.

    Args:
        X: shape (m, n), the examples
        mu: shape (n,), the mean of each feature
        var: shape (n,), the variance of each feature. In the check, none is 0.

    Returns:
        shape (m,), log p(x) for each example
    """
    # BEGIN SOLUTION
    var = np.where(var > 0, var, 1e-12)  # a constant feature gets a very narrow bell
    each_feature = -((X - mu) ** 2) / (2 * var) - np.log(2 * np.pi * var) / 2
    return np.sum(each_feature, axis=1)
    # END SOLUTION


def as_anomaly_labels(y_val: Data) -> Array:
    """0 for normal and 1 for an anomaly. Of two other labels, the rarer marks the anomalies."""
    classes = Classes.of(y_val, 2, "y_val")
    labels = classes.numbers(y_val, "y_val")
    if classes.labels.tolist() != [0, 1] and labels.mean() > 0.5:
        labels = 1 - labels
    if labels.min() == labels.max():
        raise ValueError(
            tr(
                "Every label in y_val is {labels}. Choosing a threshold needs both normal "
                "examples (0) and anomalies (1).",
                labels=labels[0],
            )
        )
    return labels
