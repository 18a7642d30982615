"""The exercises of X1, and the inputs that test them."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms._bare import evaluation, features, optimizers
from labutils.grading.spec import Arguments, Case, Cases, Exercise, number, numbers


def _rates(rng: Generator) -> Cases:
    ordinary = [(number(rng, 0.2, 0.9), t) for t in (3, 8, 24, 50)]
    return [*ordinary, Case((0.3, 0), "At the first step t is 0, and the rate must be `alpha`.")]


def _adagrad_steps(rng: Generator) -> Cases:
    def case(n: int, alpha: float) -> Arguments:
        gradient = numbers(rng, n, low=1.2) * (-1) ** np.arange(n)
        # Each new w stays far from 0, so that the place of epsilon cannot decide the verdict.
        w = numbers(rng, n, low=1.5) * np.resize([1, 1, -1], n)
        return w, gradient, numbers(rng, n, low=3.1, high=9), alpha

    w = np.array([1.5, -2.0, 2.5])
    return [
        case(3, 0.5),  # not 2, where `w` alone would pass for two results
        case(4, 0.2),
        case(5, 0.7),
        Case(
            (w, np.array([4.0, -0.5, 2.0]), np.zeros(3), 0.3),
            "It fails on the first step, where `squares` is all 0. Add this step's squares first.",
        ),
        Case(
            (w, np.array([3.0, 0.0, -2.0]), np.array([16.0, 0.0, 5.0]), 0.3),
            "A parameter with only 0 gradients must stay where it is. Add `epsilon` to the root.",
        ),
    ]


def _epochs(rng: Generator) -> Cases:
    def case(m: int, n: int, alpha: float, order: list[int]) -> Arguments:
        X, y = numbers(rng, m, n, low=-2, high=2), numbers(rng, m, low=4, high=9)
        w, b = numbers(rng, n, low=-0.9, high=0.9), number(rng, 0.2) * (-1) ** n
        return X, y, w, b, alpha, np.array(order)

    rule = "It fails when `order` holds only some of the rows. Loop over `order` itself."
    whole = np.array([[1, 2], [3, 1], [2, 5]]), np.array([4, 1, 6]), np.array([0.5, -0.2])
    return [
        case(2, 3, 0.1, [1, 0]),
        case(4, 3, 0.05, [1, 3, 0, 2]),
        case(6, 4, 0.08, [4, 2, 5, 0, 3, 1]),
        Case(case(5, 1, 0.1, [3, 0, 4, 2, 1]), "It fails when there is only one feature."),
        Case(case(5, 2, 0.1, [3, 1]), rule),
        Case((*whole, 0.4, 0.02, np.array([1, 2, 0])), "It fails when X and y hold integers."),
    ]


def _categories(rng: Generator) -> Cases:
    def case(category: list[int], count: int) -> Arguments:
        x = numbers(rng, len(category), low=2.1, high=2.9) + np.arange(len(category))
        return x * (-1) ** np.arange(len(category)), np.array(category), count

    absent = "It fails when a category has no example. Use `count`, and keep that one's 0 columns."
    return [
        case([1, 0, 1], 2),
        case([2, 0, 1, 1, 0], 3),
        case([3, 1, 0, 2, 2, 1, 3], 4),
        Case(case([2, 0, 2], 4), absent),
    ]


def _fits(rng: Generator) -> Cases:
    def case(k: int, m: int) -> Arguments:
        # The rows differ in level, and y lies on both sides of them, so no slip can hide.
        predictions = numbers(rng, k, m) + 7 * np.arange(k)[:, None] ** 2
        y = predictions.mean(axis=0).round() + numbers(rng, m, low=2, high=6) * (-1) ** np.arange(m)
        return predictions, y + 0.5 * np.arange(m)

    whole = np.array([[1, 4], [2, 8], [2, 5]]), np.array([3, 4])
    return [
        case(3, 2),
        case(4, 3),
        case(3, 7),
        Case(whole, "It fails when the inputs hold integers."),
    ]


EXERCISES = (
    Exercise(optimizers.decayed_rate, _rates),
    Exercise(optimizers.adagrad_step, _adagrad_steps, returns=("w", "squares")),
    Exercise(optimizers.sgd_epoch, _epochs, returns=("w", "b")),
    Exercise(features.interact_with_category, _categories),
    Exercise(evaluation.bias_variance, _fits, returns=("bias_squared", "variance")),
)
