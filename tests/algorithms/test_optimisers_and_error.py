import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import SGDRegressor
from sklearn.metrics import mean_squared_error

from labutils.algorithms import solvers
from labutils.algorithms.evaluation import bias_variance
from labutils.algorithms.features import interact_with_category
from labutils.algorithms.optimizers import adagrad_step, decayed_rate, sgd_epoch


@pytest.fixture
def examples():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, 3))
    return X, X @ [2, -1, 0.5] + 3 + rng.normal(size=30), rng.permutation(30)


def scikit_learns_epoch(X, y, **rate):
    model = SGDRegressor(penalty=None, eta0=0.05, shuffle=False, **rate).partial_fit(X, y)
    return np.append(model.coef_, model.intercept_)


def test_adagrad_on_a_case_worked_by_hand():
    w, squares = adagrad_step(np.array([1.0, 2.0, 3.0]), np.array([3, -5, 0]), np.zeros(3), 0.5)
    assert w == pytest.approx([0.5, 2.5, 3]) and squares.tolist() == [9, 25, 0]
    w, squares = adagrad_step(w, np.array([4, 12, 0]), squares, 0.5)
    assert w == pytest.approx([0.5 - 2 / 5, 2.5 - 6 / 13, 3]) and squares.tolist() == [25, 169, 0]


def test_adagrad_is_the_decayed_rate_over_the_root_mean_square():
    gradients = np.random.default_rng(0).normal(size=(9, 2))
    squares = np.zeros(2)
    for t, gradient in enumerate(gradients):
        w, squares = adagrad_step(np.zeros(2), gradient, squares, 0.3)
        usual = np.sqrt(np.mean(gradients[: t + 1] ** 2, axis=0))
        assert -w == pytest.approx(decayed_rate(0.3, t) * gradient / usual)


def test_sgd_epoch_agrees_with_scikit_learn(examples):
    X, y, order = examples
    ours = np.append(*sgd_epoch(X, y, np.zeros(3), 0.0, 0.05, order))
    assert ours == pytest.approx(scikit_learns_epoch(X[order], y[order], learning_rate="constant"))


def test_decayed_rate_agrees_with_scikit_learns_schedule(examples):
    X, y, _ = examples
    w, b = np.zeros(3), 0.0
    for t in range(len(y)):
        w, b = sgd_epoch(X, y, w, b, decayed_rate(0.05, t), [t])
    theirs = scikit_learns_epoch(X, y, learning_rate="invscaling", power_t=0.5)
    assert np.append(w, b) == pytest.approx(theirs)


def test_interactions_agree_with_pandas_and_give_each_category_its_own_line(examples):
    X, y, order = examples
    x, category = X[:, 0], order % 3
    columns = interact_with_category(x, category, 4)
    dummies = pd.get_dummies(pd.Categorical(category, range(4)), dtype=float)
    assert columns == pytest.approx(np.hstack([dummies, dummies.mul(x, axis=0)]))
    w, b = solvers.ridge(columns, y, 1e-9)
    for k in range(3):
        own = np.polyfit(x[category == k], y[category == k], 1)
        assert [w[4 + k], w[k] + b] == pytest.approx(own, abs=1e-6)


def test_bias_and_variance_add_up_to_the_error():
    assert bias_variance(np.array([[4], [8]]), np.array([5])) == (1, 4)
    rng = np.random.default_rng(0)
    predictions, y = rng.normal(size=(7, 5)), rng.normal(size=5)
    errors = [mean_squared_error(y, fit) for fit in predictions]
    assert sum(bias_variance(predictions, y)) == pytest.approx(np.mean(errors))


def test_bias_and_variance_of_a_shrunken_mean_match_the_theory():
    samples = np.random.default_rng(0).normal(10, 3, size=(4, 200_000, 1))
    assert bias_variance(0.8 * samples.mean(axis=0), np.array([10])) == pytest.approx(
        (2**2, 0.8**2 * 3**2 / 4), rel=0.02
    )
