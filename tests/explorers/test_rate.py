import numpy as np
import pytest
from scipy.special import expit

import labutils
from labutils import Lab, explorers
from tests.answers import notebook, run_cell
from tests.explorers import drive, ends

PLAIN_COST = """
def compute_cost(X, y, w, b):
    f = sigmoid(X @ w + b)
    return np.mean(-y * np.log(f) - (1 - y) * np.log(1 - f))
"""


def examples(model, n, m=80):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(m, n))
    z = X.sum(axis=1) / n**0.5 + 0.5 + rng.normal(size=m)
    return X, z > 0 if model == "logistic" else z


@pytest.mark.parametrize(
    ("model", "n"),
    [("linear", 2), ("linear", 5), ("logistic", 1), ("logistic", 2), ("logistic", 5)],
)
def test_learning_rate_crawls_converges_and_diverges(model, n):
    X, y = examples(model, n)
    explorer = drive(explorers.learning_rate(X, y, model))
    low, high = ends(explorer.controls["alpha"])
    for steps in ends(explorer.controls["steps"]):
        costs = explorer.set(alpha=low, steps=steps).plotted("cost")[:, 1]
        assert costs == pytest.approx(labutils.descend(X, y, low, steps, model).costs)
        assert "on its way" in explorer.readout
        costs = explorer.set(alpha=high).plotted("cost")[:, 1]
        assert costs[1] > costs[0] and "Diverged" in explorer.readout
    assert "converged" in explorer.set(alpha=0.5).readout


def test_the_left_panel_shows_the_model_that_the_descent_reached():
    def reached(model, n):
        X, y = examples(model, n)
        run = labutils.descend(X, y, 0.1, 100, model)
        return explorers.learning_rate(X, y, model).set(alpha=0.1), X, run

    explorer, _, run = reached("logistic", 1)
    across, up = explorer.plotted("fit").T
    assert up == pytest.approx(expit(run.w * across + run.b))
    explorer, _, run = reached("logistic", 2)
    assert explorer.plotted("boundary") @ run.w == pytest.approx(-run.b)
    explorer, X, run = reached("linear", 5)
    assert explorer.plotted("examples")[:, 0] == pytest.approx(X @ run.w + run.b)


def test_a_plain_log_loss_gives_the_same_history_at_the_largest_rate():
    X, y = examples("logistic", 2)
    lab = Lab("C1_W3", run_cell(PLAIN_COST, notebook("C1_W3")))
    own, course = (explorers.learning_rate(X, y, "logistic", each) for each in (lab, None))
    high = ends(own.controls["alpha"])[1]
    costs, expected = (each.set(alpha=high, steps=20).plotted("cost") for each in (own, course))
    assert costs == pytest.approx(expected) and costs[1, 1] > 10
    assert "your compute_cost" in own.screen.frame["whose"]
