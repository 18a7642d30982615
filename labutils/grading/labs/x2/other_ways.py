"""Right answers that take the longer way, whose values a learner's may meet too."""

import numpy as np

from labutils.algorithms import Array


def fit_gaussian(X: Array) -> tuple[Array, Array]:
    centred = X - X.mean(axis=0)
    return X.mean(axis=0), np.sum(centred[:, :, None] * centred[:, None] / len(X), axis=0)


def gaussian_log_density(X: Array, mu: Array, Sigma: Array) -> Array:
    constant = len(mu) * np.log(2 * np.pi) + np.log(np.linalg.det(Sigma))
    distances = np.array([(x - mu) @ np.linalg.inv(Sigma) @ (x - mu) for x in X])
    return -constant / 2 - distances / 2


def posterior(log_density0: Array, log_density1: Array, prior1: float) -> Array:
    score0, score1 = log_density0 + np.log(1 - prior1), log_density1 + np.log(prior1)
    return np.exp(score1) / (np.exp(score0) + np.exp(score1))


def shared_covariance(Sigma0: Array, Sigma1: Array, m0: int, m1: int) -> Array:
    return m0 / (m0 + m1) * Sigma0 + m1 / (m0 + m1) * Sigma1


def logistic_weights(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> tuple[Array, float]:
    inverse = np.linalg.inv(Sigma)
    squares = mu0 @ inverse @ mu0 - mu1 @ inverse @ mu1
    return inverse @ (mu1 - mu0), squares / 2 + np.log(prior1) - np.log(1 - prior1)
