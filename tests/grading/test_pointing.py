"""The marked line is where the fault was made, and not where an edit could make up for it."""

import ast
import re
import textwrap
from pathlib import Path

import numpy as np
import pytest

from labutils import Lab
from labutils.grading.diagnosis.catalogue import edits_of
from labutils.grading.diagnosis.edit import ADDING, SELDOM
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.scope import Scope
from tests.answers import notebook, run_cell
from tests.grading.test_diagnosis import lab_after

# Model-written answers, each under its lab, what the verdict says, and what it must not say.
MISPLACED = re.findall(
    r"^## (\w+) \| (.*) \|(.*)\n((?:(?!## ).*\n)*)",
    Path(__file__).with_name("misplaced.txt").read_text("utf-8"),
    re.M,
)


def verdict_on(lab_id, source):
    return lab_after(lab_id, source).verdict(re.search(r"def (\w+)", source)[1])


@pytest.mark.parametrize(("lab_id", "says", "never", "source"), MISPLACED, ids=lambda s: s[:24])
def test_the_line_is_the_faulty_one(lab_id, says, never, source):
    verdict = verdict_on(lab_id, source)
    assert verdict.line.endswith("# fault") and says in verdict.message
    assert not never or never.strip() not in verdict.message


def test_an_argument_that_reaches_a_test_is_not_said_to_have_no_effect():
    source = """
    def get_best_split(X, y, node_indices):
        gains = [compute_information_gain(X, y, node_indices, j) for j in range(X.shape[1])]
        if min(gains) <= 0:
            return -1
        return int(np.argmax(gains))
    """
    verdict = verdict_on("C2_W4", source)
    assert "no effect" not in verdict.message and verdict.line != "return -1"


def test_a_special_case_that_loses_its_shape_is_told_so():
    source = "def sigmoid(z):\n    return np.array([1 / (1 + np.exp(-v)) for v in np.ravel(z)])"
    assert "must be one number" in verdict_on("C1_W3", source).message


def test_one_entry_too_few_is_not_called_the_result_for_one_example():
    source = """
    def normal_equation(X, y):
        theta = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0]
        return theta[:-2], theta[-1]
    """
    message = verdict_on("C1_W2", source).message
    assert "one entry too few" in message and "example" not in message


def test_a_right_step_of_an_unusual_route_is_not_given_as_the_fault():
    source = """
    def normal_equation(X, y):
        middle = np.mean(y)
        spread = X - X.mean(axis=0)
        w = np.array([column @ (y - middle) / (column @ column) for column in spread.T])
        return w, middle - X.mean(axis=0) @ w
    """
    verdict = verdict_on("C1_W2", source)
    assert not verdict.passed and verdict.line not in (
        "middle = np.mean(y)",
        "spread = X - X.mean(axis=0)",
    )


@pytest.mark.parametrize("table", ["np.c_", "[np.c_]"])
def test_an_object_with_an_entry_at_every_index_does_not_hold_the_search_up(table):
    source = f"""
    def normal_equation(X, y):
        A = {table}
        theta = np.linalg.lstsq(A(X, np.ones(len(X))), y)[0]
        return theta[:-1], theta[-1]
    """
    assert "no function" in verdict_on("C1_W2", source).message


def test_a_value_that_a_right_result_rests_on_is_not_blamed():
    source = """
    def estimate_gaussian(X):
        means, variances = np.zeros(X.shape[1]), np.zeros(X.shape[1])
        for row in X:
            means += row / len(X)
            variances += (row - means) ** 2 / len(X)
        return means, variances
    """
    assert all("means +=" not in place.text for place in verdict_on("C3_W1", source).places)


def test_the_hint_leaves_no_idle_factor_in_the_line():
    source = "def sq_dist(a, b):\n    return np.sum((a - b) ** 2) / 2"
    assert "+    return np.sum((a - b) ** 2)\n" in verdict_on("C3_W2", source).hints[-1]


def test_no_line_is_named_where_nothing_tells_two_repairs_apart():
    source = """
    def confusion_matrix(y, yhat):
        K = max(max(y), max(yhat), 1) + 1
        grid = np.zeros((K, K), dtype=int)
        for actual, predicted in zip(y, yhat):
            grid[predicted][actual] += 1
        return grid
    """
    verdict = verdict_on("C2_W3", source)
    assert verdict.line is None and {place.number for place in verdict.places} == {4, 5}


def test_a_transpose_that_would_fit_any_line_names_none():
    source = """
    def dense_batch(A_in, W, b, g):
        weighted = W.T @ A_in.T
        activations = g(weighted)
        return activations
    """
    verdict = verdict_on("C2_W1", source)
    assert verdict.line is None and "The bias is missing" in verdict.message


def test_a_challenge_does_not_train_on_an_earlier_function_that_is_wrong():
    source = """
    calls = []

    def compute_gradient_reg(X, y, w, b, lambda_=1):
        calls.append(len(X))
        return np.ones(len(w)), 1.0
    """
    namespace = run_cell(textwrap.dedent(source), notebook("C1_W3"))
    verdict = Lab("C1_W3", namespace).verdict("one_vs_rest")
    assert verdict.passed and verdict.needs == ("compute_gradient_reg",)
    assert len(namespace["calls"]) < 20


def test_a_mistake_in_one_result_says_that_the_other_is_right():
    source = """
    def compute_gradient(x, y, w, b):
        errors = w * x + b - y
        return np.mean(errors * x), np.mean(errors) / 2
    """
    assert verdict_on("C1_W1", source).message.startswith("`dj_dw` is right, but `dj_db` is not.")


def test_an_edit_that_makes_a_known_mistake_does_not_lay_it_at_the_learners_door():
    source = """
    def forward(X, layers):
        Z = X
        for W, b, g in layers:
            Z = Z @ W + b
        return g(Z)
    """
    assert "Only the last layer counts" not in verdict_on("C2_W1", source).message


def test_a_name_that_numpy_lacks_is_named():
    assert (
        "`np.sumsq`"
        in verdict_on("C3_W2", "def sq_dist(a, b):\n    return np.sumsq(a - b)").message
    )


def test_no_edit_turns_an_array_into_a_shape():
    source = """
    def bootstrap_sample(X, y, rng):
        count = round(0.63 * len(X))
        rows = np.random.choice(len(X), size=count)
        return X[rows], y[rows]
    """
    program = Program.of(run_cell(textwrap.dedent(source), {})["bootstrap_sample"])
    scope = Scope(program, {"X": np.ones((9, 2)), "y": np.arange(9), "count": 6}, {"np": np})
    edits = [
        e for group in (ADDING, SELDOM) for e in edits_of(program, scope, group, program.lines)
    ]
    lines = {
        line for e in edits for line in ast.unparse(program.changed(e.changes).tree).split("\n")
    }
    assert any("[rows] * y" in line for line in lines)
    assert not any(re.search(r"(count =.*|size=[^)]*)\by\b", line) for line in lines)
