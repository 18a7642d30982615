"""Problems on Course 1."""

import numpy as np
from numpy.random import Generator

from labutils.algorithms import Array, logistic, univariate
from labutils.locale import N_, tr
from labutils.review.problem import Problem, whole


def _line_and_examples(rng: Generator, signs: tuple[int, int]) -> tuple[Array, Array, int, int]:
    """x (2,), y (2,), w and b, with errors of these signs."""
    x0, x1, w, b = whole(rng, 4, 1, 5)
    x = np.array([x0, x1])
    return x, w * x + b - np.multiply(whole(rng, 2, 1, 4), signs), w, b


def _ask(question: str, x: Array, y: Array, w: int, b: int) -> str:
    return tr(question, w=w, b=b, x0=x[0], x1=x[1], y0=y[0], y1=y[1])


def cost(rng: Generator) -> Problem:
    x, y, w, b = _line_and_examples(rng, (1, -1))
    e0, e1 = w * x + b - y
    question = N_(
        "A line has w = {w} and b = {b}. Two examples (x, y) are ({x0}, {y0}) and ({x1}, {y1}). "
        "What is the squared-error cost J?"
    )
    explanation = tr(
        "The predictions are {f0} and {f1}, so the errors are {e0} and {e1}. Their squares add up "
        "to {total}, and dividing by 2m = 4 gives {result:g}.",
        f0=y[0] + e0,
        f1=y[1] + e1,
        e0=e0,
        e1=e1,
        total=e0**2 + e1**2,
        result=(e0**2 + e1**2) / 4,
    )
    return Problem(_ask(question, x, y, w, b), univariate.compute_cost(x, y, w, b), explanation)


def gradient_step(rng: Generator) -> Problem:
    x, y, w, b = _line_and_examples(rng, (1, 1))
    (x0, x1), (e0, e1) = x, w * x + b - y
    dj_dw, _ = univariate.compute_gradient(x, y, w, b)
    slope = (e0 * x0 + e1 * x1) / 2
    question = N_(
        "A line has w = {w} and b = {b}. Two examples (x, y) are ({x0}, {y0}) and ({x1}, {y1}). "
        "What is w after one step of gradient descent with α = 0.1?"
    )
    explanation = tr(
        "The errors are {e0} and {e1}. The slope is the mean of error × x, which is "
        "({e0} × {x0} + {e1} × {x1}) / 2 = {slope:g}. So w becomes {w} − 0.1 × {slope:g} = {result:g}.",
        e0=e0,
        e1=e1,
        x0=x0,
        x1=x1,
        slope=slope,
        w=w,
        result=w - 0.1 * slope,
    )
    return Problem(_ask(question, x, y, w, b), w - 0.1 * dj_dw, explanation)


def scaled_input(rng: Generator) -> Problem:
    mu, sigma, mu_new, x = (10 * each for each in whole(rng, 4))
    question = tr(
        "In the training set a feature has mean {mu} and standard deviation {sigma}. In the test "
        "set its mean is {mu_new}. What is the z-score of a test example with the value {x}?",
        mu=mu,
        sigma=sigma,
        mu_new=mu_new,
        x=x,
    )
    explanation = tr(
        "New inputs are scaled with the training set's statistics, because the weights were learnt "
        "on that scale: ({x} − {mu}) / {sigma} = {result:.2f}.",
        x=x,
        mu=mu,
        sigma=sigma,
        result=(x - mu) / sigma,
    )
    return Problem(question, (x - mu) / sigma, explanation)


def log_loss(rng: Generator) -> Problem:
    f, y = rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9]), rng.integers(2)
    z, truth = np.log(f / (1 - f)), f if y else 1 - f
    answer = logistic.compute_cost(np.array([[z]]), np.array([y]), np.ones(1), 0)
    question = tr(
        "A model gives an example the probability {f:g} of being in class 1. Its label is {y}. "
        "What is its log loss? Use the natural logarithm.",
        f=f,
        y=y,
    )
    explanation = tr(
        "The loss is minus the logarithm of the probability given to the true class. That "
        "probability is {truth:g}, and −log {truth:g} = {result:.2f}.",
        truth=truth,
        result=-np.log(truth),
    )
    return Problem(question, answer, explanation)


def penalty(rng: Generator) -> Problem:
    w0, w1, b, lambda_ = whole(rng, 4, 2, 6)
    model = np.zeros((10, 2)), np.ones(10), np.array([w0, w1]), b
    answer = logistic.compute_cost_reg(*model, lambda_) - logistic.compute_cost(*model)
    question = tr(
        "A model has the weights {w0} and {w1}, and b = {b}. With m = 10 examples and "
        "λ = {lambda_}, how much does the penalty add to the cost?",
        w0=w0,
        w1=w1,
        b=b,
        lambda_=lambda_,
    )
    explanation = tr(
        "The penalty is λ / 2m times the sum of the squared weights, and it spares b: "
        "{lambda_} / 20 × ({w0}² + {w1}²) = {result:g}.",
        lambda_=lambda_,
        w0=w0,
        w1=w1,
        result=lambda_ / 20 * (w0**2 + w1**2),
    )
    return Problem(question, answer, explanation)
