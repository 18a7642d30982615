import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from benchmarks import trees as benchmark
from labutils import datasets
from labutils.algorithms import trees
from labutils.algorithms._trees import builder as tree_builder
from labutils.algorithms._trees.criteria import Entropy
from labutils.algorithms.tree_models import boost, fit_boosting, fit_forest, fit_tree

FITS = [fit_tree, fit_forest, fit_boosting]
PETS = pd.DataFrame({"kind": ["cat", "dog", "None", "dog"] * 3, "mass": [4, 30, 1, 9.5] * 3})
LOUD = pd.Series(["no", "yes", "no", "yes"] * 3)


@pytest.mark.parametrize("ones", range(8))
def test_entropy_matches_scipy(ones):
    expected = stats.entropy([ones, 7 - ones], base=2)
    assert trees.compute_entropy(np.repeat([1, 0], [ones, 7 - ones])) == pytest.approx(expected)


def test_worked_information_gains():
    y = np.repeat([1, 0], 5)
    X = np.array([[1, 1, 1, 0, 0, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0, 0, 0, 0, 0]]).T
    gains = [trees.compute_information_gain(X, y, list(range(10)), j) for j in (0, 1)]
    assert gains == pytest.approx([0.029, 0.236], abs=5e-4)
    assert trees.get_best_split(X, y, list(range(10))) == 1
    assert trees.split_dataset(X, [1, 4, 6, 9], 0) == ([1, 6], [4, 9])


def test_worked_variance_reduction():
    X, y = np.array([[1], [1], [1], [1], [0]]), np.array([2, 4, 4, 6, 14])
    assert (np.var(y), np.var(y[:4])) == pytest.approx((17.6, 2))
    assert trees.variance_reduction(X, y, list(range(5)), 0) == pytest.approx(16)


def test_a_rounding_error_is_no_gain():
    for left in range(1, 12):
        y, X = np.tile([1, 0, 0], 12), (np.arange(36) < 3 * left)[:, None]
        assert trees.get_best_split(X, y, list(range(36))) == -1
        assert fit_tree(X, y).trees[0].gain[0] < 1e-100


def test_exercises_match_a_stump_of_scikit_learn():
    X, y = benchmark.synthetic(200)
    peer = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X[:, 3:4], y > 0).tree_
    gain = peer.impurity[0] - peer.impurity[1:] @ peer.n_node_samples[1:] / 200
    assert trees.best_threshold(X[:, 3], y > 0) == pytest.approx((peer.threshold[0], gain))
    peer = DecisionTreeRegressor(max_depth=1).fit(X[50:, 3:4] > 0, y[50:]).tree_
    fall = peer.impurity[0] - peer.impurity[1:] @ peer.n_node_samples[1:] / 150
    assert trees.variance_reduction(X > 0, y, list(range(50, 200)), 3) == pytest.approx(fall)


def test_bootstrap_keeps_pairs_and_63_percent_of_the_rows():
    y = np.arange(20_000)
    X_sample, y_sample = trees.bootstrap_sample(2 * y[:, None], y, np.random.default_rng(0))
    assert (X_sample[:, 0] == 2 * y_sample).all() and len(y_sample) == len(y)
    assert len(set(y_sample)) / len(y) == pytest.approx(1 - 1 / np.e, abs=0.01)


@pytest.mark.parametrize("regression", [False, True])
def test_splits_match_scikit_learn_except_for_ties(regression):
    found = benchmark.compare_splits(regression, seed=0)
    assert found.count("same") > 200 and "different" not in found


def test_the_exercise_and_the_quick_search_grow_the_same_tree():
    X, y = benchmark.synthetic(60)
    X = X[:, :4].round(1)
    quick, slow = (fit_tree(X, y > 0, parts=parts).trees[0] for parts in (None, trees))
    assert quick.depth[-1] > 3 and quick.feature.tolist() == slow.feature.tolist()
    assert quick.threshold == pytest.approx(slow.threshold) and quick.gain == pytest.approx(
        slow.gain
    )


def test_trees_grown_together_from_copies_equal_trees_grown_alone_from_repeated_rows():
    X, y = benchmark.synthetic(300)
    copies = np.random.default_rng(0).multinomial(300, np.ones(300) / 300, size=3)
    criterion, search = Entropy(np.column_stack([y <= 0, y > 0])), tree_builder.SortedSearch(X)
    for tree, counts in zip(tree_builder.grow(X, criterion, search, copies), copies, strict=True):
        (alone,) = fit_tree(X.repeat(counts, axis=0), y.repeat(counts) > 0).trees
        assert (tree.size == alone.size).all() and (tree(X) == alone(X)).all()


def test_each_stopping_rule():
    X, y = benchmark.synthetic(400)
    whole = fit_tree(X, y > 0)
    assert (whole.predict(X) == (y > 0)).all()
    shallow, large, useful = (
        fit_tree(X, y > 0, **rule).trees[0]
        for rule in ({"max_depth": 3}, {"min_rows": 50}, {"min_gain": 0.1})
    )
    assert shallow.depth[-1] == 3 and (shallow(X) == whole.trees[0].cut(3)(X)).all()
    assert 50 <= large.size[large.feature >= 0].min() < 100
    assert useful.gain[useful.feature >= 0].min() > 0.1 >= useful.gain[useful.feature < 0].max() > 0


def test_a_forest_varies_its_roots_follows_its_seed_and_looks_past_constant_features():
    X, y = benchmark.synthetic(200)
    first, again, other = (fit_forest(X, y > 0, 30, seed=seed) for seed in (0, 0, 1))
    assert (first.probabilities(X) == again.probabilities(X)).all()
    assert (first.probabilities(X) != other.probabilities(X)).any()
    bagged = fit_forest(X, y > 0, 30, max_features=16)
    roots = [len({tree.feature[0] for tree in model.trees}) for model in (first, bagged)]
    assert roots[0] > 2 * roots[1]
    padded = np.column_stack([np.zeros((200, 30)), y])
    assert all(tree.feature[0] == 30 for tree in fit_forest(padded, y > 0, 10).trees)


def test_boosting_without_lambda_matches_scikit_learn():
    X, y = benchmark.synthetic(300)
    peer = GradientBoostingRegressor(n_estimators=20, max_depth=2, learning_rate=0.3).fit(X, y)
    ours = fit_boosting(X, y, 20, max_depth=2, alpha=0.3, lambda_=0, regression=True)
    assert ours.predict(X) == pytest.approx(peer.predict(X))


def test_lambda_shrinks_leaves_by_the_formula():
    model = fit_boosting([0, 0, 1], [1, 1, 7], 1, alpha=1, lambda_=2, regression=True)
    assert model.predict([0, 1]) == pytest.approx([3 - 4 / (2 + 2), 3 + 4 / (1 + 2)])
    model = fit_boosting([0, 0, 1, 1], [0, 0, 1, 1], 1, alpha=1, lambda_=2)
    assert model.probabilities([1])[0, 1] == pytest.approx(stats.logistic.cdf(1 / (0.5 + 2)))


def test_forest_and_boosting_are_near_scikit_learn_on_the_heart_table(monkeypatch):
    monkeypatch.setattr(benchmark, "SEEDS", range(2))
    X, y = benchmark.table("heart_disease", "disease")
    for ours, peer in (
        (fit_forest, benchmark.peer_forest),
        (lambda X, y, seed: fit_boosting(X, y), benchmark.peer_boosting),
    ):
        assert benchmark.cross_validated(ours, X, y) > benchmark.cross_validated(peer, X, y) - 2


@pytest.mark.parametrize("regression", [False, True])
def test_divergence_is_reported(regression):
    X, y = benchmark.synthetic(100)
    y = y if regression else y > 0
    assert list(boost(X, y, alpha=50, max_depth=1, regression=regression))[-1].diverged
    with pytest.raises(ValueError, match="diverged"):
        fit_boosting(X, y, alpha=50, max_depth=1, regression=regression)


@pytest.mark.parametrize("fit", FITS)
def test_text_columns_three_classes_and_columns_by_name(fit):
    train, test = datasets.hold_out(datasets.table("penguins").dropna())
    model = fit(train.drop(columns="species"), train["species"])
    assert np.mean(model.predict(test[test.columns[::-1]]) == test["species"]) > 0.93
    assert model.probabilities(test).sum(axis=1) == pytest.approx(1)
    assert sum(model.importances().values()) == pytest.approx(1)
    assert set(model.importances()) == set(train.columns) - {"species"}


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "X",
    [
        PETS,
        PETS.to_numpy(),
        PETS.to_numpy().tolist(),
        PETS["kind"],
        PETS.convert_dtypes(),
        PETS.astype("category"),
    ],
)
def test_every_kind_of_table(fit, X):
    assert fit(X, LOUD.to_frame()).predict(X).tolist() == LOUD.tolist()


@pytest.mark.parametrize("fit", FITS)
def test_one_class_one_row_and_constant_features(fit):
    assert fit([1, 2], ["a", "a"]).predict([5]).tolist() == ["a"]
    assert fit([[1, 2]], [3.5], regression=True).predict([[0, 0]]).tolist() == [3.5]
    assert fit(np.ones((9, 2)), [7] * 8 + [3]).predict([[0, 0]]).tolist() == [7]


def test_extreme_values_split_exactly():
    x = [-1.7e308, 1, np.nextafter(1, 2), np.nextafter(np.nextafter(1, 2), 2), 1.6e308, 1.7e308]
    assert fit_tree(x, [0, 1] * 3).predict(x).tolist() == [0, 1] * 3
    y = 1e12 + np.array([0, 1, 0, 2, 5, 3])
    assert (fit_tree(x, y, regression=True).predict(x) == y).all()


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (PETS.assign(mass=[np.nan] + [1] * 11), LOUD, "'mass' has a missing value"),
        (PETS.assign(kind=["cat", None] * 6), LOUD, "'kind' has a missing value in row 1"),
        (PETS.assign(kind=pd.array(["cat", None] * 6)), LOUD, "'kind' has a missing value"),
        (PETS.assign(mass=np.inf), LOUD, "'mass' has an infinity"),
        (
            PETS.assign(mass=[*range(11), "?"]),
            LOUD,
            r"'mass' mixes numbers with text, such as '\?'",
        ),
        (PETS.assign(day=pd.Timestamp(2020, 1, 1)), LOUD, "'day' holds datetime"),
        (PETS[["mass", "mass"]], LOUD, "two columns called 'mass'"),
        (PETS, ["no", np.nan] * 6, "y has a missing value"),
        (PETS, LOUD[:5], "12 rows but y has 5"),
        (PETS, LOUD[::-1], "different order"),
        (PETS, PETS, "y must have 1 column"),
        (PETS, PETS["mass"], "regression=True"),
        (PETS[:0], LOUD[:0], "empty"),
        ([[1, 2], [3]], [0, 1], "different lengths"),
        (np.zeros((2, 2, 2)), [0, 1], "one row per example"),
        ([f"name {i}" for i in range(300)], [0, 1] * 150, "300 categories"),
    ],
)
def test_bad_training_data_is_named(fit, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, y)


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (PETS.assign(kind=None), "'kind' has a missing value"),
        (PETS.assign(mass=np.nan), "'mass' has a missing value"),
        (PETS.assign(mass="heavy"), "'mass' holds text"),
        (PETS[["kind"]], r"lacks these columns.*\['mass'\]"),
        (["cat", 4], "must have 2 column"),
    ],
)
def test_bad_data_to_predict_is_named(X, cause):
    with pytest.raises(ValueError, match=cause):
        fit_tree(PETS, LOUD).predict(X)


@pytest.mark.parametrize(
    ("fit", "setting"),
    [
        (fit_tree, {"max_depth": -1}),
        (fit_tree, {"min_rows": 0.5}),
        (fit_tree, {"min_gain": np.nan}),
        (fit_forest, {"num_trees": 0}),
        (fit_forest, {"max_features": "sqrt"}),
        (fit_boosting, {"alpha": 0}),
        (fit_boosting, {"lambda_": -1}),
    ],
)
def test_bad_settings_are_named(fit, setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        fit(PETS, LOUD, **setting)


@pytest.mark.parametrize("seed", range(20))
def test_best_threshold_is_the_first_best_of_trying_each_in_turn(seed):
    rng = np.random.default_rng(seed)
    x, y, thresholds = rng.permutation(12) // 2, rng.integers(2, size=12), np.arange(5) + 0.5
    answers = x[:, None] <= thresholds
    gains = [trees.compute_information_gain(answers, y, list(range(12)), j) for j in range(5)]
    best = np.argmax(np.round(gains, 12))
    assert trees.best_threshold(x, y) == pytest.approx((thresholds[best], gains[best]))
