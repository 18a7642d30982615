"""Linear regression and its features, against scikit-learn, SciPy and values worked by hand."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import MaxAbsScaler, PolynomialFeatures, StandardScaler

import labutils
from labutils.algorithms import features, linear, solvers, univariate
from labutils.algorithms.optimizers import gradient_descent

RNG = np.random.default_rng(0)
X = RNG.normal([1, -2, 0.5], [1, 0.5, 2], (40, 3))
Y = X @ [2, -1, 0.5] + 3 + RNG.normal(size=40)
W, B = np.array([0.3, -1.2, 0.7]), 0.4
LINE = univariate.compute_cost, univariate.compute_gradient


def test_one_feature_agrees_with_scipy():
    x, line = X[:, 0], linregress(X[:, 0], Y)
    assert univariate.predict(x, 0.3, B) == pytest.approx(np.polyval([0.3, B], x))
    cost = univariate.compute_cost(x, Y, 0.3, B)
    assert cost == pytest.approx(mean_squared_error(Y, np.polyval([0.3, B], x)) / 2)
    slopes = approx_fprime([0.3, B], lambda p: univariate.compute_cost(x, Y, *p))
    assert univariate.compute_gradient(x, Y, 0.3, B) == pytest.approx(slopes, rel=1e-5)
    w, b, _ = gradient_descent(x, Y, 0.0, 0.0, *LINE, 0.3, 500)
    assert (w, b) == pytest.approx((line.slope, line.intercept))


def test_descent_fits_the_two_worked_houses():
    x, y = np.array([1.0, 3.0]), np.array([230.0, 530.0])
    assert gradient_descent(x, y, 0.0, 0.0, *LINE, 0.1, 1)[:2] == pytest.approx((91, 38))
    w, b, costs = gradient_descent(x, y, 0.0, 0.0, *LINE, 0.1, 4000)
    assert (w, b) == pytest.approx((150, 80)) and len(costs) == 4000


def test_each_step_of_descent_is_that_of_scikit_learn():
    """On a single example, stochastic descent and ours are the same thing."""
    theirs = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.02, max_iter=7, tol=None)
    theirs.fit(X[:1], Y[:1], coef_init=W.copy(), intercept_init=B)
    functions = linear.compute_cost, linear.compute_gradient
    w, b, costs = gradient_descent(X[:1], Y[:1], W, B, *functions, 0.02, 7)
    assert [*w, b] == pytest.approx([*theirs.coef_, *theirs.intercept_])
    assert costs[-1] == pytest.approx(mean_squared_error(Y[:1], theirs.predict(X[:1])) / 2)


def test_several_features_agree_with_scikit_learn():
    theirs = LinearRegression().fit(X, Y)
    w, b = linear.normal_equation(X, Y)
    assert [*w, b] == pytest.approx([*theirs.coef_, theirs.intercept_])
    assert linear.predict(X, w, b) == pytest.approx(theirs.predict(X))
    error = mean_squared_error(Y, theirs.predict(X))
    assert linear.compute_cost(X, Y, w, b) == pytest.approx(error / 2)
    run = labutils.descend(X, Y, 0.2, 3000)
    assert run.path[-1] == pytest.approx([*w, b]) and not run.diverged


def test_gradient_agrees_with_finite_differences():
    slopes = approx_fprime([*W, B], lambda p: linear.compute_cost(X, Y, p[:-1], p[-1]))
    assert np.append(*linear.compute_gradient(X, Y, W, B)) == pytest.approx(slopes, rel=1e-5)


def test_normal_equation_copes_with_constant_and_repeated_columns():
    wide = np.column_stack([X, np.full(40, 7), X[:, 0]])
    predictions = linear.predict(wide, *linear.normal_equation(wide, Y))
    assert predictions == pytest.approx(LinearRegression().fit(X, Y).predict(X))


@pytest.mark.parametrize("lambda_", [0, 0.3, 100])
def test_ridge_agrees_with_scikit_learn(lambda_):
    theirs = Ridge(lambda_).fit(X, Y)
    expected = [*theirs.coef_, theirs.intercept_]
    assert np.append(*solvers.ridge(X, Y, lambda_)) == pytest.approx(expected)


def test_scalings_agree_with_scikit_learn_on_a_constant_column_too():
    table = np.column_stack([X, np.full(40, 0.1), np.zeros(40)])
    theirs = StandardScaler().fit(table)
    expected = theirs.transform(table), theirs.mean_, theirs.scale_
    for ours, right in zip(features.zscore_normalize(table), expected, strict=True):
        assert ours == pytest.approx(right)
    assert features.max_scale(table)[0] == pytest.approx(MaxAbsScaler().fit_transform(table))
    scaled = features.mean_normalize([[1, 5], [2, 5], [6, 5]])[0]
    assert scaled == pytest.approx(np.array([[-0.4, 0], [-0.2, 0], [0.6, 0]]))


def test_polynomials_agree_with_scikit_learn():
    theirs = PolynomialFeatures(6, include_bias=False)
    assert features.polynomial_features(X[:, 0], 6) == pytest.approx(theirs.fit_transform(X[:, :1]))
    products = features.map_feature(X[:, 0], X[:, 1], 6)
    assert products.shape == (40, 27) and products == pytest.approx(theirs.fit_transform(X[:, :2]))
    assert features.polynomial_features(np.array([3000], np.int32), 7)[0, -1] == 3000.0**7


@pytest.mark.parametrize("n", [1, 2])
def test_polynomial_map_scales_new_rows_as_in_training(n):
    steps = StandardScaler(), PolynomialFeatures(4, include_bias=False), StandardScaler()
    known, new = X[:30, :n], X[30:, :n]
    for step in steps:
        known, new = step.fit_transform(known), step.transform(new)
    assert features.polynomial_map(X[:30, :n], 4)(X[30:, :n]) == pytest.approx(new)
