"""The misconceptions behind wrong answers in X2."""

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._bare import generative, sigmoid
from labutils.grading.spec import Mistakes

_NO_PRIOR = "The prior plays no part. Add log(prior1 / (1 − prior1))."
_NO_INVERSE = "It uses `Sigma` itself. It must use the inverse, `np.linalg.inv(Sigma)`."
_RECIPROCALS = (
    "It turns each entry of `Sigma` over: `1 / Sigma` and `Sigma ** -1` work entry by entry. Use "
    "`np.linalg.inv(Sigma)`."
)


def _log_density(squared_distances: Array, Sigma: Array) -> Array:
    return -(squared_distances + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2


def _distances(X: Array, mu: Array, matrix: Array) -> Array:
    return np.sum((X - mu) @ matrix * (X - mu), axis=1)


def _with_intercept(w: Array, mu0: Array, mu1: Array, prior1: float) -> tuple[Array, float]:
    return w, -w @ (mu0 + mu1) / 2 + np.log(prior1 / (1 - prior1))


MISTAKES: Mistakes = {
    "fit_gaussian": {
        "`Sigma` divides by m − 1, as `np.cov` does by default. Maximum likelihood divides by m.": (
            lambda X: (X.mean(axis=0), np.cov(X.T))
        ),
        "It takes each row for a feature, as `np.cov` does by default. Here a row is an example.": (
            lambda X: (X.mean(axis=0), np.cov(X))
        ),
        "The mean is not subtracted. Build `Sigma` from `X - mu`.": (
            lambda X: (X.mean(axis=0), X.T @ X / len(X))
        ),
        "It returns only the variances. `Sigma` is a matrix, with an entry for each pair of "
        "features.": lambda X: (X.mean(axis=0), X.var(axis=0)),
        "Every entry gets the same number. `.T` does nothing to one row, so its product with "
        "itself is one number: use `np.outer`.": lambda X: (
            X.mean(axis=0),
            np.full((X.shape[1], X.shape[1]), X.var(axis=0).sum()),
        ),
        "It returns standard deviations. `Sigma` is a matrix, with an entry for each pair of "
        "features.": lambda X: (X.mean(axis=0), X.std(axis=0)),
    },
    "gaussian_log_density": {
        "It returns the density. Return its log.": (
            lambda X, mu, Sigma: np.exp(generative.gaussian_log_density(X, mu, Sigma))
        ),
        _NO_INVERSE: lambda X, mu, Sigma: _log_density(_distances(X, mu, Sigma), Sigma),
        _RECIPROCALS: lambda X, mu, Sigma: _log_density(_distances(X, mu, 1 / Sigma), Sigma),
        "It pairs every example with every other, as `D @ inverse @ D.T` does. Only the diagonal "
        "of that table is needed.": lambda X, mu, Sigma: _log_density(
            (X - mu) @ np.linalg.inv(Sigma) @ (X - mu).T, Sigma
        ),
        "The distance term is squared twice. The product is d² already, so add no square.": (
            lambda X, mu, Sigma: _log_density(_distances(X, mu, np.linalg.inv(Sigma)) ** 2, Sigma)
        ),
        "log 2π is multiplied by the number of examples. Use n, the number of features.": (
            lambda X, mu, Sigma: (
                generative.gaussian_log_density(X, mu, Sigma)
                + (len(mu) - len(X)) * np.log(2 * np.pi) / 2
            )
        ),
    },
    "posterior": {
        _NO_PRIOR: lambda log0, log1, prior1: sigmoid(log1 - log0),
        "The priors have changed places. The prior term is log(prior1 / (1 − prior1)).": (
            lambda log0, log1, prior1: generative.posterior(log0, log1, 1 - prior1)
        ),
        "It returns the probability of class 0. Check the sign of z, and the minus in e^(−z).": (
            lambda log0, log1, prior1: 1 - generative.posterior(log0, log1, prior1)
        ),
        "It treats the logs as if they were densities. Find z from them, then take its sigmoid.": (
            lambda log0, log1, prior1: log1 * prior1 / (log1 * prior1 + log0 * (1 - prior1))
        ),
        "It divides the logs. The log of a ratio is a difference of logs.": (
            lambda log0, log1, prior1: generative.posterior(0 * log0, log1 / log0, prior1)
        ),
    },
    "shared_covariance": {
        "Both classes count equally. Weight each matrix by the size of its class.": (
            lambda A, B, m0, m1: (A + B) / 2
        ),
        "The sizes have changed places. `m0` goes with `Sigma0`.": (
            lambda A, B, m0, m1: generative.shared_covariance(A, B, m1, m0)
        ),
        "It weights by m0 − 1 and m1 − 1. Maximum likelihood weights by m0 and m1.": (
            lambda A, B, m0, m1: generative.shared_covariance(A, B, m0 - 1, m1 - 1)
        ),
    },
    "logistic_weights": {
        _NO_PRIOR: lambda mu0, mu1, Sigma, p: generative.logistic_weights(mu0, mu1, Sigma, 0.5),
        _NO_INVERSE: lambda mu0, mu1, Sigma, p: _with_intercept(Sigma @ (mu1 - mu0), mu0, mu1, p),
        _RECIPROCALS: lambda mu0, mu1, Sigma, p: _with_intercept(
            1 / Sigma @ (mu1 - mu0), mu0, mu1, p
        ),
        "`w` points towards class 0. Subtract `mu0` from `mu1`.": (
            lambda mu0, mu1, Sigma, p: generative.logistic_weights(mu1, mu0, Sigma, p)
        ),
        "In `b`, the term with the means has the wrong sign. It must be subtracted.": (
            lambda mu0, mu1, Sigma, p: _with_intercept(
                np.linalg.solve(Sigma, mu1 - mu0), -mu0, -mu1, p
            )
        ),
        "`b` uses the difference of the means. The boundary lies midway between them, so it needs "
        "their sum.": lambda mu0, mu1, Sigma, p: _with_intercept(
            np.linalg.solve(Sigma, mu1 - mu0), -mu0, mu1, p
        ),
    },
}

ERRORS = {
    "posterior": {
        "^OverflowError": (
            "A number grows too large. `math.exp` stops there, while `np.exp` goes on with "
            "infinity."
        ),
    },
}
