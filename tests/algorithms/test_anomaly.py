import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score, precision_recall_curve

from labutils.algorithms import anomaly


def examples(n):
    return np.random.default_rng(n).normal(5, np.arange(1, n + 1), (60, n))


def test_fit_and_densities_agree_with_scipy():
    X = examples(3)
    mu, var = anomaly.estimate_gaussian(X)
    assert np.array([mu, var**0.5]).T == pytest.approx(np.array([stats.norm.fit(x) for x in X.T]))
    peer = stats.multivariate_normal(mu, np.diag(var))
    assert anomaly.gaussian_density(X, mu, var) == pytest.approx(peer.pdf(X))
    assert anomaly.log_density(X, mu, var) == pytest.approx(peer.logpdf(X))


def test_logs_survive_where_the_density_underflows():
    X = examples(500)
    mu, var = anomaly.estimate_gaussian(X)
    assert not anomaly.gaussian_density(X, mu, var).any()
    expected = stats.norm.logpdf(X, mu, var**0.5).sum(axis=1)
    assert anomaly.log_density(X, mu, var) == pytest.approx(expected)


@pytest.mark.parametrize("constant", [3, 0.1])
@pytest.mark.parametrize("density", [anomaly.gaussian_density, anomaly.log_density])
def test_a_constant_feature_keeps_the_ranking_and_any_change_in_it_stands_out(constant, density):
    X = examples(2)
    wider = np.column_stack([X, np.full(len(X), constant)])
    fitted = anomaly.estimate_gaussian(wider)
    p = density(wider, *fitted)
    assert (np.argsort(p) == np.argsort(density(X, *anomaly.estimate_gaussian(X)))).all()
    assert density(wider + [0, 0, 0.01], *fitted).max() < p.min() < np.inf


@pytest.mark.parametrize("seed", range(5))
def test_threshold_reaches_the_best_f1_of_scikit_learn_with_ties(seed):
    rng = np.random.default_rng(seed)
    y = (rng.random(200) < 0.15).astype(int)
    p = np.exp(10 * rng.normal(-2 * y).round(1))
    precision, recall, _ = precision_recall_curve(y, -p)
    epsilon, F1 = anomaly.select_threshold(y, p)
    assert F1 == pytest.approx(np.max(2 * precision * recall / (precision + recall + 1e-12)))
    assert F1 == pytest.approx(f1_score(y, p < epsilon))


@pytest.mark.parametrize("seed", range(20))
def test_threshold_is_the_first_best_of_trying_each_in_turn(seed):
    rng = np.random.default_rng(seed)
    y, p = rng.permutation(12) < 4, rng.permutation(12) // 2 - 3
    scores = {each: 2 * np.sum(y[p < each]) / (np.sum(p < each) + 4) for each in np.unique(p)}
    best = max(scores, key=scores.get)
    assert anomaly.select_threshold(y, p) == (best, scores[best])
