"""Course 1's public entry points give the right result, or an error that names the cause."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot

import labutils
from labutils import explorers, plots
from labutils.algorithms import features, solvers, univariate
from labutils.explorers import Explorer

TABLE = pd.DataFrame({
    "size": [11, 14, 19, 23, 26, 31, 36, 42, 45, 49, 52, 58],
    "age": [9, 2, 7, 4, 12, 3, 8, 1, 10, 6, 5, 11],
}) * 1000  # fmt: skip
LABELS = pd.Series([0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1], name="label")


def small_rate(X, y, model):
    return labutils.descend(X, y, 1e-10, 20, model)


# Each takes (X, y). With it: how many columns it is given, and whether y must be labels.
ENTRY_POINTS = {
    "descend linear": (partial(small_rate, model="linear"), 2, False),
    "descend logistic": (partial(small_rate, model="logistic"), 2, True),
    "ridge": (partial(solvers.ridge, lambda_=1), 2, False),
    "newton": (partial(solvers.newton, lambda_=1), 2, True),
    "scatter": (plots.scatter, 1, False),
    "curve": (lambda x, y: plots.curve(x, {"y": y}), 1, False),
    "cost_contour": (plots.cost_contour, 1, False),
    "cost_surface": (plots.descent.cost_surface, 1, False),
    "gradient_field": (
        partial(plots.descent.gradient_field, gradient=univariate.compute_gradient),
        1,
        False,
    ),
    "scatter_classes": (partial(plots.scatter_classes, names=["no", "yes"]), 2, True),
    "decision_boundary": (partial(plots.decision_boundary, lambda p: p[:, 0] / 6e4), 2, True),
    "cost_surfaces": (plots.logistic.cost_surfaces, 1, True),
    "by_hand": (explorers.line.by_hand, 1, False),
    "learning_rate line": (explorers.learning_rate, 1, False),
    "learning_rate linear": (explorers.learning_rate, 2, False),
    "learning_rate logistic": (partial(explorers.learning_rate, model="logistic"), 2, True),
    "regularization linear": (explorers.regularization, 1, False),
    "regularization logistic": (partial(explorers.regularization, model="logistic"), 2, True),
    "scaling": (explorers.scaling.compare, 2, False),
    "polynomial": (lambda x, y: explorers.polynomial.degree(x, y, [2e4, 3e4], [0, 1]), 1, False),
    "line_or_sigmoid": (explorers.threshold.line_or_sigmoid, 1, True),
}
NEED_A_SLOPE = {
    *("cost_contour", "cost_surface", "gradient_field", "by_hand", "learning_rate line"),
    *("scaling", "polynomial", "line_or_sigmoid"),
}
each_entry_point = pytest.mark.parametrize("name", ENTRY_POINTS)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


def call(name, X=TABLE, y=LABELS):
    function, columns, _ = ENTRY_POINTS[name]
    return function(X.iloc[:, :columns] if isinstance(X, pd.DataFrame) else X, y)


def points_of(line):
    """A row of NaN lies between the pieces of a boundary."""
    points = line.get_xydata()
    return points[~np.isnan(points).all(axis=1)] if line.get_label() == "boundary" else points


def numbers_in(result):
    """What was computed or drawn, as one flat array."""
    if isinstance(result, tuple):
        return np.append(*result)
    if hasattr(result, "path"):
        return np.append(result.path, result.costs)
    assert not getattr(result, "error", "")
    axes = result.axes if isinstance(result, Explorer) else result.figure.axes
    lines = [points_of(line).ravel() for ax in axes for line in ax.lines]
    heights = [ax.get_zlim() for ax in axes if hasattr(ax, "get_zlim")]
    return np.concatenate([*lines, *heights])


@each_entry_point
@pytest.mark.parametrize(
    ("X", "y", "says"),
    [
        (TABLE.mask(TABLE == 23000), LABELS, r"'size'.*missing value \(NaN\) in row 3"),
        (TABLE.astype("Int64").mask(TABLE == 23000), LABELS, "'size'.*missing value"),
        (TABLE.replace(23000, np.inf), LABELS, "'size'.*infinity"),
        (TABLE, LABELS.mask(LABELS.index == 5), "missing value.*row 5"),
        (TABLE.assign(size="large"), LABELS, "'size'.*text.*'large'"),
        (TABLE.assign(size=pd.Timestamp("2020-01-01")), LABELS, "datetime|'size'.*text"),
        (TABLE, LABELS.set_axis(range(1, 13)), "different index"),
        (TABLE, LABELS[:9], "12 rows.*9"),
        (TABLE, LABELS[::-1], "different order"),
        (TABLE[:0], LABELS[:0], "empty"),
        (TABLE, np.ones((12, 2)), "must have 1 column"),
        ([[1, 2], [3]], [0, 1], "different lengths"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_cause(name, X, y, says):
    with pytest.raises(ValueError, match=says):
        call(name, X, y)


@pytest.mark.parametrize("name", [name for name, entry in ENTRY_POINTS.items() if entry[2]])
@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), ("否", "是")])
def test_any_two_labels_give_the_result_of_0_and_1(name, labels):
    y = LABELS.map(dict(enumerate(labels)))
    assert numbers_in(call(name, y=y)) == pytest.approx(numbers_in(call(name)), nan_ok=True)


def test_names_that_are_the_labels_cannot_swap_the_classes():
    y = LABELS.map({0: "normal", 1: "abnormal"})
    ax = plots.scatter_classes(TABLE, y, names=["normal", "abnormal"])
    (line,) = (line for line in ax.lines if line.get_label() == "abnormal")
    assert line.get_xdata().tolist() == TABLE["size"][LABELS == 1].tolist()


@each_entry_point
def test_integers_lists_and_a_column_for_y_give_the_same_result(name):
    table, y = TABLE.to_numpy()[:, : ENTRY_POINTS[name][1]], LABELS.to_numpy()
    expected = numbers_in(call(name, TABLE.astype(float), LABELS.astype(float)))
    assert np.isfinite(expected).any()
    for X, labels in (
        (table.astype(np.int32), y[:, None].astype(np.uint8)),
        (table.tolist(), y > 0),
    ):
        assert numbers_in(call(name, X, labels)) == pytest.approx(expected, nan_ok=True)


@each_entry_point
def test_a_constant_column_is_harmless_or_named(name):
    constant = TABLE.assign(size=0.1)
    if name in NEED_A_SLOPE:
        with pytest.raises(ValueError, match="constant"):
            call(name, constant)
    else:
        assert np.isfinite(numbers_in(call(name, constant))).all()


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_divergence_is_reported_and_drawn(model):
    run = labutils.descend(TABLE["size"].astype(np.int32), LABELS, 10, 500, model)
    assert run.diverged and "Diverged" in repr(run)
    assert "diverged" in plots.cost_history(run).get_legend().get_texts()[0].get_text()
    assert "diverged" in plots.cost_contour(TABLE["size"], LABELS, run).get_title()


@pytest.mark.parametrize(
    ("function", "settings", "says"),
    [
        (labutils.descend, {"alpha": 0}, "alpha must be a number above 0"),
        (labutils.descend, {"alpha": np.nan}, "alpha must be"),
        (labutils.descend, {"alpha": 1, "steps": 0.5}, "steps must be a whole number"),
        (labutils.descend, {"alpha": 1, "w": [1, 2, 3]}, "2 columns.*3 weights"),
        (labutils.descend, {"alpha": 1, "b": np.nan}, "b must be one finite number"),
        (labutils.descend, {"alpha": 1, "model": "tree"}, "'linear' or 'logistic'"),
        (explorers.learning_rate, {"model": "tree"}, "'linear' or 'logistic'"),
        (explorers.regularization, {"model": "tree"}, "'linear' or 'logistic'"),
        (explorers.regularization, {"held_out": 1}, "leaves one part empty"),
        (solvers.ridge, {"lambda_": -1}, "lambda_ must be"),
        (solvers.newton, {"lambda_": -1}, "lambda_ must be"),
        (plots.cost_contour, {}, "must have 1 column"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(function, settings, says):
    with pytest.raises(ValueError, match=says):
        function(TABLE, LABELS, **settings)


@pytest.mark.parametrize(
    ("costs", "says"),
    [
        ([], "empty"),
        ({}, "empty"),
        (["high"], "text"),
        ([np.nan, 1], "NaN"),
        (np.ones((3, 2)), "column"),
    ],
)
def test_a_bad_cost_history_is_refused(costs, says):
    with pytest.raises(ValueError, match=says):
        plots.cost_history(costs)


def test_a_boundary_has_two_classes_however_many_are_named():
    with pytest.raises(ValueError, match="2 different labels"):
        plots.decision_boundary(lambda p: p[:, 0], TABLE, np.arange(12) % 3, names=["a", "b", "c"])


def test_feature_makers_refuse_bad_data():
    for make in (
        features.max_scale,
        features.mean_normalize,
        partial(features.polynomial_map, degree=2),
    ):
        with pytest.raises(ValueError, match="missing value"):
            make(TABLE.mask(TABLE == 23000))
    with pytest.raises(ValueError, match="2 rows.*1"):
        features.map_feature([1, 2], [1], 2)
    with pytest.raises(ValueError, match="degree must be a whole number"):
        features.map_feature([1], [1], 0)
