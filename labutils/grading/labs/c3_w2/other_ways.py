"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def principal_components(X: Array, k: int) -> tuple[Array, Array, Array]:
    centred = X - X.mean(axis=0)
    covariance = np.sum(centred[:, :, None] * centred[:, None] / len(X), axis=0)
    _, singular, directions = np.linalg.svd(centred, full_matrices=False)
    return X.mean(axis=0), directions[:k], (singular**2 / len(X) / np.trace(covariance))[:k]
