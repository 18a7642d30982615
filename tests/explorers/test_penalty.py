import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from labutils import Lab, datasets, explorers
from tests.answers import notebook, run_cell
from tests.explorers import drive, ends
from tests.explorers.test_rate import PLAIN_COST, examples

THYROID = datasets.table("thyroid_small")
TESTS = ["t3_resin_uptake", "thyroxine"]
PENALISES_B = """
def compute_cost_reg(X, y, w, b, lambda_):
    return compute_cost(X, y, w, b) + lambda_ * (w @ w + b * b) / (2 * len(y))

def compute_gradient_reg(X, y, w, b, lambda_):
    dj_dw, dj_db = compute_gradient(X, y, w, b)
    return dj_dw + lambda_ * w / len(y), dj_db + lambda_ * b / len(y)
"""


def on_thyroid(lab=None):
    return explorers.regularization(THYROID[TESTS], THYROID["abnormal"], "logistic", lab)


def pipeline(degree, model):
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, StandardScaler(), model)


def test_classification_agrees_with_scikit_learn_at_both_ends_of_each_slider():
    explorer = drive(on_thyroid())
    known, held = datasets.hold_out(THYROID, 0.5)
    for degree in ends(explorer.controls["degree"]):
        for lambda_, row in zip(ends(explorer.controls["lambda_"]), (0, -1)):
            model = LogisticRegression(C=1 / lambda_, solver="newton-cholesky", tol=1e-12)
            theirs = pipeline(degree, model).fit(known[TESTS], known["abnormal"])
            explorer.set(degree=degree, lambda_=lambda_)
            sizes = np.abs(model.coef_[0]).clip(1e-4, 1e4)
            assert explorer.plotted("weights")[:, 1] == pytest.approx(sizes, rel=0.02, abs=1e-4)
            for name, part in (("training", known), ("held", held)):
                score = theirs.score(part[TESTS], part["abnormal"])
                assert explorer.plotted(f"{name} scores")[row] == pytest.approx([lambda_, score])
                assert f"{score:.2f}" in explorer.readout


def test_regression_agrees_with_scikit_learn_at_both_ends_of_each_slider():
    X, y = examples("linear", 1, m=40)
    explorer = drive(explorers.regularization(X, 100 * y + 500))
    known = datasets.hold_out(pd.DataFrame(X), 0.5)[0].index
    for degree in ends(explorer.controls["degree"]):
        for lambda_ in ends(explorer.controls["lambda_"]):
            theirs = pipeline(degree, Ridge(lambda_)).fit(X[known], 100 * y[known] + 500)
            across, up = explorer.set(degree=degree, lambda_=lambda_).plotted("fit").T
            assert up == pytest.approx(theirs.predict(across[:, None]), rel=1e-3)


@pytest.mark.parametrize(("model", "n"), [("linear", 2), ("logistic", 1), ("logistic", 12)])
def test_other_numbers_of_features_shrink_too(model, n):
    explorer = drive(explorers.regularization(*examples(model, n), model))
    low, high = ends(explorer.controls["lambda_"])
    free, shrunk = (explorer.set(lambda_=each).plotted("weights")[:, 1] for each in (low, high))
    assert shrunk.max() < free.max() / 100


def test_a_click_adds_a_training_example_and_the_button_removes_it():
    explorer = on_thyroid().set(lambda_=0.01)
    before = explorer.plotted("weights").copy()
    for kind in (0, 1):
        assert explorer.set(adds=kind).click(0, 130, 20 - kind).plotted(
            f"added {kind}"
        ).tolist() == [[130, 20 - kind]]
    assert len(explorer.click(2, 1, 0.9).plotted("added 1")) == 1
    assert explorer.plotted("weights") != pytest.approx(before, rel=0.1)
    explorer.controls["clear"].click()
    assert explorer.finish().plotted("weights") == pytest.approx(before)


def test_a_clicked_point_pulls_the_regression_curve():
    explorer = explorers.regularization(*examples("linear", 1))
    before = np.interp(0, *explorer.plotted("fit").T)
    assert np.interp(0, *explorer.click(0, 0, 20).plotted("fit").T) > before + 0.3


def test_a_plain_log_loss_spoils_nothing_at_the_smallest_penalty():
    own = on_thyroid(Lab("C1_W3", run_cell(PLAIN_COST, notebook("C1_W3")))).set(lambda_=1e-6)
    course = on_thyroid().set(lambda_=1e-6)
    assert own.plotted("weights") == pytest.approx(course.plotted("weights"), rel=1e-3)
    assert own.readout == course.readout and "your compute_cost_reg" in own.screen.frame["whose"]


@pytest.mark.parametrize("model", ["linear", "logistic"])
def test_an_attempt_that_penalises_b_visibly_shrinks_it(model):
    lab = Lab("C1_W3", run_cell(PENALISES_B, notebook("C1_W3")))
    explorer = explorers.regularization(*examples(model, 1), model, lab).set(lambda_=1e4)
    spared = explorer.plotted("b")[0, 1]
    assert explorer.set(attempt=True).plotted("b")[0, 1] < spared / 10 and not explorer.error


def test_labels_of_one_class_are_refused():
    with pytest.raises(ValueError, match="needs both classes"):
        explorers.regularization(THYROID[TESTS], np.ones(len(THYROID)), "logistic")
