"""Rules for walking downhill on a cost."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labutils.algorithms import Array


def gradient_descent(
    x: Array,
    y: Array,
    w: Any,
    b: float,
    cost_function: Callable[..., float],
    gradient_function: Callable[..., tuple[Any, float]],
    alpha: float,
    num_iters: int,
) -> tuple[Any, float, Array]:
    """Take num_iters steps downhill, starting from w and b.

    Args:
        x, y: the training examples, to pass on to the two functions
        w: the starting weight: a number, or an array that you must not change in place
        b: the starting intercept
        cost_function: call it as cost_function(x, y, w, b) to get the cost
        gradient_function: call it as gradient_function(x, y, w, b) to get (dj_dw, dj_db)
        alpha: the learning rate
        num_iters: how many steps to take

    Returns:
        w, b: the parameters after the last step
        costs: a list or array of num_iters numbers, the cost after each step
    """
    # BEGIN SOLUTION
    costs = []
    for _ in range(num_iters):
        dj_dw, dj_db = gradient_function(x, y, w, b)
        w = w - alpha * dj_dw
        b = b - alpha * dj_db
        costs.append(cost_function(x, y, w, b))
    return w, b, np.array(costs)
    # END SOLUTION
