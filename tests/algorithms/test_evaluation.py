import numpy as np
import pandas as pd
import pytest
from sklearn import metrics, model_selection
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from labutils.algorithms import evaluation
from labutils.algorithms.polynomial import fit_polynomial
from labutils.synthetic import printed_digits


def test_errors_match_scikit_learn():
    y, yhat = np.random.default_rng(0).integers(4, size=(2, 50))
    assert evaluation.eval_mse(y, yhat) == pytest.approx(metrics.mean_squared_error(y, yhat) / 2)
    assert evaluation.eval_cat_err(y, yhat) == pytest.approx(metrics.zero_one_loss(y, yhat))
    assert (evaluation.confusion_matrix(y, yhat) == metrics.confusion_matrix(y, yhat)).all()


@pytest.mark.parametrize("kind", [int, float, bool])
@pytest.mark.parametrize("shares", [(0.3, 0.6), (0, 0.5), (0.5, 0), (0, 0), (1, 1)])
def test_binary_scores_match_scikit_learn_even_when_a_class_is_absent(shares, kind):
    y, yhat = (np.random.default_rng(1).random((40, 2)) < shares).T.astype(int)
    expected = metrics.precision_recall_fscore_support(y, yhat, average="binary", zero_division=0)
    labels = y.astype(kind), yhat.astype(kind)
    assert evaluation.precision_recall_f1(*labels) == pytest.approx(expected[:3])
    counts = metrics.confusion_matrix(y, yhat, labels=[0, 1])
    assert evaluation.confusion_matrix(*labels).tolist() == counts.tolist()


def test_split_keeps_pairs_uses_each_example_once_and_shuffles():
    y = np.arange(100)
    sets = evaluation.split_data(np.column_stack([y, -y]), y, 15, 25, np.random.default_rng(0))
    assert [len(part) for part in sets] == [60, 60, 15, 15, 25, 25]
    assert sorted(np.concatenate(sets[1::2])) == list(y)
    for X_part, y_part in zip(sets[::2], sets[1::2]):
        assert (X_part[:, 0] == y_part).all() and np.ptp(y_part) > 70


def test_learning_curve_matches_scikit_learn():
    rng = np.random.default_rng(2)
    X, y, sizes = rng.normal(size=(60, 3)), rng.normal(size=60), [5, 20, 40]
    ours = evaluation.learning_curve(
        X[:40],
        y[:40],
        X[40:],
        y[40:],
        sizes,
        lambda X, y: Ridge().fit(X, y).predict,
        evaluation.eval_mse,
    )
    folds = [(np.arange(40), np.arange(40, 60))]
    _, *theirs = model_selection.learning_curve(
        Ridge(), X, y, train_sizes=sizes, cv=folds, scoring="neg_mean_squared_error"
    )
    assert np.ravel(ours) == pytest.approx(-np.ravel(theirs) / 2)


@pytest.mark.parametrize("lambda_", [0, 0.01, 30])
def test_fit_polynomial_matches_scikit_learn_far_from_zero(lambda_):
    rng = np.random.default_rng(3)
    X, y = rng.uniform(47.2, 47.8, (80, 1)), rng.normal(size=80)
    powers = PolynomialFeatures(8, include_bias=False)
    theirs = make_pipeline(StandardScaler(), powers, StandardScaler(), Ridge(lambda_, solver="svd"))
    ours = fit_polynomial(pd.DataFrame(X[:60]), list(y[:60]), 8, lambda_)
    assert ours(X[60:]) == pytest.approx(theirs.fit(X[:60], y[:60]).predict(X[60:]))


def test_fit_polynomial_takes_powers_of_every_column_and_survives_a_constant_one():
    X = np.column_stack([np.random.default_rng(4).normal(size=(30, 2)), np.full(30, 7)])
    y = X[:, 0] ** 3 - 2 * X[:, 1] ** 2
    assert fit_polynomial(X, y, 3)([[2, 3, 7]]) == pytest.approx([-10])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit_polynomial([1, np.nan], [1, 2], 2), "missing value"),
        (lambda: fit_polynomial([1, 2, 3], [1, 2], 2), "lengths must match"),
        (lambda: fit_polynomial([1, 2], [1, 2], 0), "degree"),
        (lambda: fit_polynomial([1, 2], [1, 2], 1, -1), "lambda_"),
        (lambda: fit_polynomial([1, 2], [1, 2], 1)([[1, 2]]), "1 column"),
        (lambda: printed_digits(0), "1 or more"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_printed_digits_are_seeded_varied_and_look_like_their_labels():
    images, labels = printed_digits(600)
    assert images.shape == (600, 28, 28) and images.min() == 0 and images.max() == 1
    assert (images[:5] == printed_digits(5)[0]).all() and len(np.unique(images, axis=0)) == 600
    rows = images.reshape(600, -1)
    nearest = metrics.pairwise_distances_argmin(rows[500:], rows[:500])
    assert np.mean(labels[nearest] == labels[500:]) > 0.7
