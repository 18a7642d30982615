"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np


def count_parameters(sizes: list[int]) -> int:
    inputs, units = np.array(sizes[:-1]), np.array(sizes[1:])
    weights, biases = np.sum(inputs * units), np.sum(units)
    return weights + biases
