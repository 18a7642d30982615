"""What a wrong answer is told: its own line, a true cause, and nothing that is not known."""

import math
import random
import textwrap
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

from labutils import Lab
from labutils.grading import labs, report, wording
from labutils.grading.diagnosis import rehearsal
from labutils.grading.remote import read_report, write_report
from labutils.grading.spec import Case, LabSpec
from tests.answers import notebook, run_cell
from tests.grading.attempts import attempts

ATTEMPTS = list(attempts())


def lab_after(lab_id, source):
    return Lab(lab_id, run_cell(textwrap.dedent(source).lstrip("\n"), notebook(lab_id)))


def marked(verdict):
    return [place.text[place.start : place.end] for place in verdict.places]


def test_every_answer_in_a_beginners_style_passes_or_fails_as_it_should():
    for attempt in ATTEMPTS:
        if len(attempt.faulty_lines) < 2:  # two faults can cancel
            verdict = attempt.in_lab().verdict(attempt.exercise, explain=False)
            assert verdict.passed == (not attempt.faulty_lines), attempt


def test_most_single_faults_get_their_line():
    sample = random.Random(1).sample([a for a in ATTEMPTS if len(a.faulty_lines) == 1], 50)
    found = [a.in_lab().verdict(a.exercise).line in a.faulty_lines for a in sample]
    assert sum(found) >= 42


# The lab, the exercise, the answer, what the verdict says, what it must not say, and its line.
ONCE_MISJUDGED = [
    (
        "C3_W2",
        "cofi_cost_func",
        """
        def cofi_cost_func(X, W, b, Y, R, lambda_):
            b = np.ravel(b)
            size = np.sum(W**2) + np.sum(X**2)
            total = 0
            for u in range(Y.shape[1]):
                for f in range(Y.shape[0]):
                    seen, stars, offset = R[f, u], Y[f, u], b[u]
                    total += lambda_ / 2 * size
            return total / 2
        """,
        "must add up the squared errors",
        "overwrites",
        ...,
    ),
    (
        "C3_W1",
        "find_closest_centroids",
        """
        def find_closest_centroids(X, centroids):
            gaps = [X[:, [k]] - centroids[:, k] for k in range(X.shape[1])]
            return np.hypot(*gaps).argmin(axis=1)
        """,
        "only when `X` has exactly 2 features",
        "number of arguments",
        "return np.hypot(*gaps).argmin(axis=1)",
    ),
    (
        "C1_W3",
        "compute_cost",
        """
        def compute_cost(X, y, w, b):
            f = sigmoid(X @ w + b)
            return -1 / len(y) * (y @ np.log(f)) + (1 - y) @ np.log(1 - f)
        """,
        "`-1 / len(y)` multiplies only the first term",
        "by hand",
        "return -1 / len(y) * (y @ np.log(f)) + (1 - y) @ np.log(1 - f)",
    ),
    (
        "C1_W3",
        "compute_gradient",
        """
        def compute_gradient(X, y, w, b):
            slopes, offset = np.zeros(len(w)), 0.0
            for row in range(len(y)):
                offset += None
                for col in range(len(w)):
                    slopes[col] = None
            return slopes, offset
        """,
        "A placeholder (`None`",
        "overwrites",
        "offset += None",
    ),
    (
        "C1_W2",
        "compute_cost",
        """
        def compute_cost(x, y, w, b):
            return sum((w * x[i] + b - y[i]) ** 2 for i in range(len(x))) / (2 * len(x))
        """,
        "right as the `compute_cost` of C1_W1",
        "by hand",
        "return sum((w * x[i] + b - y[i]) ** 2 for i in range(len(x))) / (2 * len(x))",
    ),
    (
        "C1_W3",
        "compute_gradient_reg",
        """
        def compute_gradient_reg(X, y, w, b, lambda_=1):
            miss = sigmoid(X @ w + b) - y
            return (X.T @ miss + lambda_ * w) / len(y), miss.mean()[0]
        """,
        "`[0]` is used on a single number",
        "changed places",
        "return (X.T @ miss + lambda_ * w) / len(y), miss.mean()[0]",
    ),
    (
        "C3_W1",
        "select_threshold",
        """
        def select_threshold(y_val, p_val):
            top, cut = 0, 0
            for e in np.linspace(p_val.min(), p_val.max(), 1000):
                flags = p_val.copy()
                flags[flags < e] = 1
                flags[flags >= e] = 0
                hits = np.sum((flags == 1) & (y_val == 1))
                score = 2 * hits / (np.sum(flags == 1) + np.sum(y_val == 1))
                if score > top:
                    top, cut = score, e
            return cut, top
        """,
        "marked",
        "never",
        "flags[flags >= e] = 0",
    ),
    (
        "C1_W1",
        "compute_cost",
        """
        def compute_cost(x, y, w, b):
            return np.sum((w * x + b - y) ** 2) / (4 * len(x))
        """,
        "marked",
        "hard-coded",
        "return np.sum((w * x + b - y) ** 2) / (4 * len(x))",
    ),
    (
        "C1_W1",
        "compute_gradient",
        """
        def compute_gradient(x, y, w, b):
            sums = [0, 0]
            for k in range(2):
                sums[k] = np.mean((w * x - b - y) * x ** (1 - k))
            return sums[0], sums[1]
        """,
        "operator",
        "hard-coded",
        "sums[k] = np.mean((w * x - b - y) * x ** (1 - k))",
    ),
    (
        "C2_W3",
        "eval_cat_err",
        """
        def eval_cat_err(y, yhat):
            return np.sum((y ^ yhat) != 0)
        """,
        "",
        "power",
        "return np.sum((y ^ yhat) != 0)",
    ),
]


@pytest.mark.parametrize("row", ONCE_MISJUDGED, ids=lambda row: f"{row[0]}-{row[1]}")
def test_an_answer_that_invites_a_false_diagnosis_gets_a_true_one(row):
    lab_id, name, source, says, never, line = row
    verdict = lab_after(lab_id, source).verdict(name)
    assert not verdict.passed and says in verdict.message and never not in verdict.message
    assert line is ... or verdict.line == line


# The lab, the answer, and the change that the last hint shows. Other edits would pass too.
COMPENSATED = [
    (
        "C3_W3",
        """
        def discounted_return(rewards, gamma):
            total, steps = 0, len(rewards)
            weight = gamma
            for t in range(steps):
                total += weight * rewards[t]
                weight *= gamma
            return total
        """,
        "weight = 1",
    ),
    (
        "C1_W1",
        """
        def predict(x, w, b):
            return np.sum(x * w) + b
        """,
        "return x * w + b",
    ),
    (
        "C1_W3",
        """
        def sigmoid(z):
            z = np.array(z, dtype=float)
            grown = np.exp(z)
            return 1 / (1 + grown)
        """,
        "grown = np.exp(-z)",
    ),
    (
        "X1",
        """
        def decayed_rate(alpha, t):
            return alpha / (1 + t) ** 1 / 2
        """,
        "return alpha / (1 + t) ** (1 / 2)",
    ),
]


@pytest.mark.parametrize(("lab_id", "source", "change"), COMPENSATED, ids=lambda each: each[:12])
def test_the_repair_undoes_the_fault_and_does_not_make_up_for_it(lab_id, source, change):
    verdict = lab_after(lab_id, source).verdict(source.split()[1].partition("(")[0])
    assert f"+    {change}\n" in verdict.hints[1]


def test_the_kind_of_edit_is_left_out_once_a_misconception_gives_the_cause():
    template = "def sq_dist(a, b):\n    return {}"
    slip, known = (
        lab_after("C3_W2", template.format(body)).verdict("sq_dist")
        for body in ("np.sum((a + b) ** 2)", "np.sqrt(np.sum((a - b) ** 2))")
    )
    assert slip.message.endswith(wording.WAYS["operator"])
    assert "square root" in known.message and known.message.endswith(wording.MENDS)


def test_of_two_faults_without_a_repair_one_gets_its_line():
    source = """
    def dense_batch(A_in, W, b, g):
        inputs = np.array(A_in)
        Z = inputs @ W - b
        return 1 / (1 + np.exp(-Z))
    """
    verdict = lab_after("C2_W1", source).verdict("dense_batch")
    assert verdict.line == "Z = inputs @ W - b" and "would make it right" not in verdict.message


def test_a_size_is_called_the_number_of_examples_only_where_it_is():
    source = """
    def bias_variance(predictions, y):
        centre = predictions.mean(axis=0)
        return np.mean((centre - y) ** 2), np.sum((predictions - centre) ** 2) / len(y)
    """
    verdict = lab_after("X1", source).verdict("bias_variance")
    assert verdict.line and "examples" not in verdict.message


def test_a_width_that_only_goes_along_with_another_size_is_not_blamed():
    def cases(rng):
        sizes = [(4, 2, 2), (5, 3, 4), (6, 4, 3)]
        return [(rng.normal(size=(m, n)), rng.normal(size=(k, n))) for m, n, k in sizes]

    exercise = replace(labs.load("C3_W1").exercise("find_closest_centroids"), cases=cases)
    source = """def find_closest_centroids(X, centroids):
    first, second = centroids
    return 1 * (np.sum((X - second) ** 2, axis=1) < np.sum((X - first) ** 2, axis=1))"""
    lab, name = LabSpec("C3_W1", (exercise,), ()), exercise.name
    text = write_report(lab, name, run_cell(source, {"np": np}), exercise.draw_cases(0))
    message = read_report(lab, name, text, 0).message
    assert "names left of `=`" in message and "features" not in message


def test_a_crash_in_the_diagnosis_fails_a_test_but_a_learner_gets_a_verdict(monkeypatch):
    monkeypatch.setattr("labutils.grading.examine.diagnose", lambda *args: 1 / 0)
    lab = lab_after("C1_W1", "def predict(x, w, b):\n    return x")
    with pytest.raises(ZeroDivisionError):
        lab.verdict("predict")
    monkeypatch.setattr("labutils.grading.examine.suppress", suppress)
    assert lab.verdict("predict").status == "failed"


def test_a_softmax_for_one_vector_hears_first_that_it_is_right_for_that():
    namespace = notebook("C2_W2", blank=["softmax"])
    run_cell("def my_softmax(z):\n    top = np.exp(z)\n    return top / top.sum()", namespace)
    verdict = Lab("C2_W2", namespace).verdict("softmax")
    assert verdict.status == "failed"
    assert verdict.message.startswith("It is right for one small vector")


def test_a_limit_on_the_feature_fails_on_every_seed():
    source = """
def split_dataset(X, node_indices, feature):
    if feature > 3:
        return [], []
    return ([i for i in node_indices if X[i, feature] == 1],
            [i for i in node_indices if X[i, feature] == 0])
"""
    namespace = run_cell(source, notebook("C2_W4"))
    for seed in range(40):
        assert not Lab("C2_W4", namespace, seed).verdict("split_dataset", explain=False).passed


HELPER = """
def 误差(x, y, w, b):
    预测 = w * x + b
    return 预测 + y  # <b>
def compute_gradient(x, y, w, b):
    e = 误差(x, y, w, b)
    return np.mean(e * x), np.mean(e)
"""


def test_a_fault_in_a_helper_is_marked_under_the_right_column():
    verdict = lab_after("C1_W1", HELPER).verdict("compute_gradient")
    assert verdict.line == "return 预测 + y  # <b>" and marked(verdict) == ["+"]
    code, marks = report.verdict_text(verdict).splitlines()[1:3]
    assert "line 3, in 误差 |" in code
    assert marks.index("^") == code.index("+") + 4  # four characters are twice as wide
    assert "<b>\n" not in report.verdict_html(verdict) and "# &lt;b&gt;" in report.verdict_html(
        verdict
    )


def test_two_faults_are_both_marked():
    source = """
    def compute_gradient(x, y, w, b):
        dj_dw, dj_db = 0, 0
        for i in range(len(x)):
            error = w * x[i] + b - y[i]
            dj_dw += error * y[i]
            dj_db -= error
        return dj_dw / len(x), dj_db / len(x)
    """
    verdict = lab_after("C1_W1", source).verdict("compute_gradient")
    assert [place.number for place in verdict.places[:2]] == [5, 6]
    assert "2 places" in verdict.message


def test_where_two_lines_would_each_do_both_are_shown():
    source = """
    def sq_dist(a, b):
        total = -np.sum((a - b) ** 2)
        return total * 1
    """
    verdict = lab_after("C3_W2", source).verdict("sq_dist")
    assert {place.number for place in verdict.places} == {2, 3}
    assert "any one of the marked lines" in verdict.message


def test_without_a_repair_it_says_how_far_the_work_is_right():
    source = """
    def compute_cost(x, y, w, b):
        errors = w * x + b - y
        sizes = np.log(np.cosh(errors)) + np.tanh(errors)
        return np.sum(sizes) / (2 * len(x))
    """
    verdict = lab_after("C1_W1", source).verdict("compute_cost")
    assert "line 2 turn up" in verdict.message and verdict.line.startswith("sizes =")


def test_the_fix_is_kept_for_the_second_hint(monkeypatch):
    shown = []
    monkeypatch.setattr("labutils.grading.lab.display", lambda forms, raw: shown.append(forms))
    lab = lab_after("C1_W1", "def predict(x, w, b):\n    return w * x - b")
    lab.check("predict")
    for _ in range(3):
        lab.hint("predict")
    check, nudge, edit, general = (forms["text/plain"] for forms in shown)
    assert ["w * x + b" in text for text in (check, nudge, edit)] == [False, False, True]
    assert "`-` on line 2" in nudge and general.startswith("**Hint 1 of 3")


@pytest.mark.parametrize("earlier", ["return w * x - b", "raise NotImplementedError", "while 1: x"])
def test_one_slip_costs_one_point_in_the_notebook_and_in_marking(earlier):
    namespace = run_cell(f"def predict(x, w, b):\n    {earlier}", notebook("C1_W1"))
    lab, broken = labs.load("C1_W1"), namespace["predict"]
    text = write_report(lab, "compute_cost", namespace, lab.exercise("compute_cost").draw_cases(5))
    marks = read_report(lab, "compute_cost", text, 5)
    for verdict in (Lab("C1_W1", namespace).verdict("compute_cost"), marks):
        assert verdict.passed and verdict.needs == ("predict",) and "`predict`" in verdict.message
    assert namespace["predict"] is broken


def test_a_fault_of_its_own_is_found_behind_a_broken_earlier_exercise():
    source = """
    def predict(x, w, b):
        return w * x
    def compute_cost(x, y, w, b):
        return np.sum((predict(x, w, b) + y) ** 2) / (2 * len(x))
    """
    verdict = lab_after("C1_W1", source).verdict("compute_cost")
    assert marked(verdict) == ["+"] and "also calls `predict`" in verdict.message


def test_marking_gets_the_line_but_takes_no_word_for_a_pass():
    lab, namespace = labs.load("C1_W1"), run_cell(HELPER, notebook("C1_W1"))
    name = "compute_gradient"
    text = write_report(lab, name, namespace, lab.exercise(name).draw_cases(5))
    assert read_report(lab, name, text, 5).line == "return 预测 + y  # <b>"
    right = write_report(lab, name, notebook("C1_W1"), lab.exercise(name).draw_cases(5))
    assert read_report(lab, name, right, 5).passed and not read_report(lab, name, right, 6).passed


def test_edits_that_never_end_are_cut_short(monkeypatch):
    runs, run = [], rehearsal.Rehearsal.run
    monkeypatch.setattr(
        rehearsal.Rehearsal, "run", lambda *args: runs.append(run(*args)) or runs[-1]
    )
    source = """
    def predict(x, w, b):
        out, i = np.zeros(0), 0
        while i < len(x):
            one = np.array([np.tanh(np.sin(x[i]))])
            out = np.append(out, one)
            try:
                i += 1
            except:
                pass
        return out
    """
    assert lab_after("C1_W1", source).verdict("predict").status == "failed"
    assert any(each.endless for each in runs)
    assert sum(each.work for each in runs) < 1.2 * rehearsal.WORK


@pytest.mark.parametrize(
    ("start", "step"),
    [("x", "np.append(a, a)"), ("[1]", "a + a"), ("3", "a * a"), ("[]", "a.append(a) or a")],
)
def test_a_value_that_doubles_on_every_pass_is_stopped(start, step):
    source = f"def predict(x, w, b):\n    a = {start}\n    for _ in range(22):\n        a = {step}"
    exercise, function = (
        labs.load("C1_W1").exercise("predict"),
        run_cell(source, {"np": np})["predict"],
    )
    stage = rehearsal.Rehearsal(exercise, function)
    assert stage.run(stage.namespace["predict"], exercise.draw_cases(0)[0], math.inf).endless


def test_the_search_leaves_the_notebook_as_it_was(tmp_path):
    namespace = notebook("C1_W1") | {"calls": [], "path": tmp_path / "log"}
    run_cell("def predict(x, w, b):\n    calls.append(1)\n    return w * x - b", namespace)
    verdict, count = Lab("C1_W1", namespace).verdict("predict"), 5
    assert verdict.line and len(namespace["calls"]) == count
    source = "def predict(x, w, b):\n    with open(path, 'a') as f: f.write('.')\n    return x"
    Lab("C1_W1", run_cell(source, namespace)).verdict("predict")
    assert namespace["path"].read_text() == "." * count


def test_a_loop_that_never_ends_is_pointed_at():
    source = """
    def predict(x, w, b):
        out, i = np.zeros(len(x)), 0
        while i < len(x):
            out[i] = w * x[i] + b
        i += 1
        return out
    """
    verdict = lab_after("C1_W1", source).verdict("predict")
    assert verdict.status == "timeout" and verdict.line == "i += 1"


def test_answers_with_one_kind_of_fault_share_a_cause_and_a_summary():
    template = "def sq_dist(a, b):\n    for i in range(len(a)):\n        {0} = (a[i] - b[i]) ** 2\n        return {0}"
    first, second = (lab_after("C3_W2", template.format(n)).verdict("sq_dist") for n in "st")
    assert (first.cause, first.summary) == (second.cause, second.summary)
    assert first.summary == wording.CAUSES["return"]


def test_held_out_truth_is_judged_by_the_parent_alone():
    def verify(result, a, b, truth):
        return None if result == truth.item() else "It misses."

    def cases(rng):
        return [Case((np.ones(2), np.zeros(2)), held_out=np.array(2.0))]

    exercise = labs.load("C3_W2").exercise("sq_dist")
    exercise = replace(exercise, cases=cases, verify=verify, holds_out=True)
    lab, stripped = LabSpec("C3_W2", (exercise,), ()), [Case(exercise.draw_cases(0)[0].args)]
    verdicts = []
    for body in ("return 2", "return 3", "return a[5]"):
        text = write_report(lab, "sq_dist", run_cell(f"def sq_dist(a, b): {body}", {}), stripped)
        verdicts.append(read_report(lab, "sq_dist", text, 0))
    assert [verdict.status for verdict in verdicts] == ["passed", "failed", "error"]
    assert verdicts[1].message == "It misses." and marked(verdicts[2]) == ["a[5]"]
