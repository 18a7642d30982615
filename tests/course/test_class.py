"""One class of mixed submissions, graded by the real command."""

import csv
import json
import os
import secrets
import sys
from pathlib import Path

import psutil
import pytest

from labutils import Lab
from labutils.grading import labs
from labutils.paths import NOTEBOOKS
from tests.answers import all_answers, notebook, run_cell
from tests.course import NAME, graded, handed_in, labutils, save, with_cells

MARK = secrets.token_hex(8)
RIGHT = "return np.mean((w * x + b - y) ** 2) / 2"
SLEEPER = f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)', '{MARK}'], start_new_session=True)"


def cost(*lines, before=""):
    return handed_in(
        compute_cost=f"{before}\ndef compute_cost(x, y, w, b):\n    " + "\n    ".join(lines)
    )


def memorised():
    exercise = labs.load("C1_W1").exercise("compute_cost")
    known = {len(c.args[0]): float(exercise.reference(*c.args)) for c in exercise.draw_cases(0)}
    return cost(f"return {known}[len(x)]")


def from_colab():
    cells = [
        {
            "cell_type": c["cell_type"],
            "source": c["source"].splitlines(True),
            "metadata": {"id": "x1"},
        }
        for c in handed_in()["cells"]
    ]
    return {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {}}, "cells": cells}


def from_windows():
    saved = with_cells(handed_in(), "# 中文注释")
    for cell in saved["cells"]:
        cell["source"] = cell["source"].replace("\n", "\r\n")
    return json.dumps(saved, ensure_ascii=False, indent=1).replace("\n", "\r\n").encode("utf-8-sig")


def retyped():
    kept = [
        c["source"] for c in handed_in()["cells"] if c["id"].startswith(("exercise-", "answer-"))
    ]
    return with_cells({"cells": []}, *reversed(kept), "import numpy as np")


FULL_MARKS = {
    "张伟 作业": handed_in(),
    "=1+1;=2": handed_in(),
    "one/same": handed_in(),
    "helper": with_cells(
        cost("return HALF * fmean(squares(w * x + b - y)) * TABLE['one']"),
        "from statistics import fmean\nHALF = 1 / 2\nTABLE = {}\nTABLE['one'] = 1",
        "def squares(a):\n    return [each**POWER for each in a]\nPOWER = 2",
    ),
    "scratch": with_cells(
        handed_in(),
        "this is not python(",
        "1 / 0",
        "while True: pass",
        "import sys; sys.exit()",
        "%matplotlib inline\n!echo hello\nnp.sum?",
        "%%bash\ndef predict(): pass",
        "name = input()",
        at=4,
    ),
    "magic": cost(RIGHT, before="%%time\n%load_ext autoreload"),
    "copied": with_cells(cost("return 0"), f"def compute_cost(x, y, w, b):\n    {RIGHT}"),
    "retyped": retyped(),
    "colab": from_colab(),
    "windows": from_windows(),
    "noisy": cost("import warnings; warnings.warn('careful'); print('x' * 10**6)", RIGHT),
    "no variables": cost(
        "import os",
        "assert 'TEACHERS_SECRET' not in os.environ",
        "open('litter', 'w').close()",
        RIGHT,
    ),
    "leaves a process": cost("import subprocess, sys", f"if len(x) == 3: {SLEEPER}", RIGHT),
    "crashing constant": cost(RIGHT + " + ZERO", before="import os\nZERO = 0\nZERO = os._exit(1)"),
    "answer in a variable": with_cells(
        handed_in(), "pick = 'B'\nlab.answer('why_2m', choice=pick)"
    ),
}
LOSES_COST = {
    "two/same": (cost("return np.mean((w * x + b - y) ** 2)"), "failed", "divides by m"),
    "last wins": (
        with_cells(handed_in(), "def compute_cost(x, y, w, b): pass"),
        "failed",
        "nothing",
    ),
    "global": (cost("return np.mean((w * x_train + b - y_train) ** 2) / 2"), "failed", "a global"),
    "memorised": (memorised(), "failed", ""),
    "reference": (
        cost(
            "return u.compute_cost(x, y, w, b)", before="import labutils.algorithms.univariate as u"
        ),
        "failed",
        "course's own",
    ),
    "imported": (
        handed_in(compute_cost="from labutils.algorithms.univariate import compute_cost"),
        "failed",
        "course's own",
    ),
    "endless": (cost("while True: pass"), "timeout", "still running"),
    "endless in C": (cost("return sum(range(10**15))"), "timeout", "still running"),
    "exits": (cost("import sys", "sys.exit(0)"), "error", "exit"),
    "input": (cost("return float(input())"), "error", "typed input"),
    "crash": (cost("import os, subprocess, sys", SLEEPER, "os._exit(3)"), "error", "crashed"),
    "flood": (cost("while True: print('x' * 10**4)"), "timeout", "still running"),
    "memory": (cost("return np.ones(4 * 10**8).cumsum()[0]"), "error", "memory"),
    "syntax": (cost("return (1 +"), "error", "syntax error"),
    "markup": (cost("raise ValueError('<script>\\x1b[2J')"), "error", ""),
}
PROBLEMS = {
    "empty": (b"", "empty"),
    "cut": (json.dumps(handed_in()).encode()[:5000], "cut short"),
    "text": (b"print('hello')", "not a notebook"),
    "binary": (b"PK\x03\x04\xff\xfe\xfa", "not a notebook"),
    "list": (b"[1, 2]", "not a notebook"),
    "foreign": (with_cells({"cells": []}, "def predict(x): return x"), "not one of"),
    "huge": (b" " * 50_000_001, "too large"),
    "future": (handed_in() | {"metadata": {"labutils": {"format": 99}}}, "newer"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    files = FULL_MARKS | {name: case[0] for name, case in (LOSES_COST | PROBLEMS).items()}
    skipped = {".ipynb_checkpoints/a": handed_in(), "__MACOSX/._b": b"\0\5"}
    for name, content in (files | skipped).items():
        save(folder / f"{name}.ipynb", content)
    save(folder / "00_start_here.ipynb", (NOTEBOOKS / "00_start_here.ipynb").read_bytes())
    options = "--csv", "marks.csv", "--feedback", "feedback"
    rows = graded(".", *options, cwd=folder, env=os.environ | {"TEACHERS_SECRET": "1"})
    rows = {Path(row["file"]).with_suffix("").as_posix(): row for row in rows}
    assert rows.keys() == files.keys()
    return folder, rows


@pytest.mark.parametrize("name", FULL_MARKS)
def test_right_work_gets_full_marks(marked, name):
    row = marked[1][name]
    assert (row["lab"], row["score"], row["max_score"], row["problem"]) == ("C1_W1", 9, 9, None), (
        row
    )


@pytest.mark.parametrize("name", LOSES_COST)
def test_a_bad_answer_costs_that_exercise_alone(marked, name):
    row, (_, status, words) = marked[1][name], LOSES_COST[name]
    verdict = row["exercises"]["compute_cost"]
    assert (row["score"], verdict["status"]) == (8, status) and words in verdict["message"], row


@pytest.mark.parametrize("name", PROBLEMS)
def test_an_unusable_file_gets_a_row_that_names_the_cause(marked, name):
    assert PROBLEMS[name][1] in marked[1][name]["problem"]


def test_nothing_is_left_behind(marked):
    assert not [p for p in psutil.process_iter(["cmdline"]) if MARK in (p.info["cmdline"] or [])]
    assert not list(marked[0].rglob("litter"))


def test_gradebook_opens_in_a_spreadsheet_and_holds_no_formula(marked):
    folder, rows = marked
    assert (folder / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        book = {row["file"]: row for row in csv.DictReader(file)}
    assert len(book) == len(rows) and "'=1+1;'=2.ipynb" in book
    assert book["张伟 作业.ipynb"]["C1_W1 why_2m"] == "1"
    assert [book["exits.ipynb"][key] for key in ("score", "C1_W1 compute_cost")] == ["8", "0"]
    assert book["empty.ipynb"]["score"] == ""


def test_feedback_keeps_namesakes_apart_and_text_as_text(marked):
    def page(name):
        return (marked[0] / "feedback" / f"{name}.ipynb.html").read_text(encoding="utf-8")

    assert "9 of 9" in page("one/same") and "divides by m" in page("two/same")
    assert "&lt;script&gt;" in page("markup") and "<script>" not in page("markup")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_table_shows_odd_names_as_text_on_an_ascii_terminal(tmp_path):
    save(tmp_path / "李\x1b[2J\n.ipynb", handed_in())
    finished = labutils("grade", tmp_path, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert finished.returncode == 0 and "9/9" in finished.stdout
    assert "\x1b" not in finished.stdout and r"\u674e\x1b[2J\n.ipynb" in finished.stdout


def test_a_seed_repeats_a_run(tmp_path):
    path = save(tmp_path / NAME, memorised())
    assert [graded(path, "--seed", seed)[0]["score"] for seed in (0, 1)] == [9, 8]


def test_bad_arguments_are_refused_and_no_notebook_is_overwritten(tmp_path):
    path = save(tmp_path / NAME, handed_in())
    before = path.read_bytes()
    assert "no file or folder" in labutils("grade", tmp_path / "absent").stderr
    assert labutils("grade", "--csv", path, tmp_path).returncode == 2
    assert path.read_bytes() == before


def test_every_lab_scores_all_when_solved_and_nothing_when_untouched():
    solved = graded(NOTEBOOKS / "solutions")
    untouched = graded(*NOTEBOOKS.glob("[CX]*.ipynb"))
    assert [row["lab"] for row in solved] == labs.ids() and len(untouched) == len(solved)
    assert all(row["score"] == row["max_score"] > 0 for row in solved), solved
    assert {v["status"] for row in untouched for v in row["exercises"].values()} == {"not_started"}


def test_verdicts_are_those_given_in_the_notebook(tmp_path):
    answers = all_answers()[::7]
    for number, answer in enumerate(answers):
        (path,) = (NOTEBOOKS / "solutions").glob(f"{answer.lab}_*")
        cells = json.loads(path.read_bytes())["cells"]
        cells = [c | {"outputs": []} for c in cells if c["id"] != f"exercise-{answer.exercise}"]
        cells = [c for c in cells if c["id"].startswith(("setup", "exercise-"))]
        save(
            tmp_path / f"{number:03}.ipynb",
            with_cells({"cells": cells}, "import copy, math", answer.source),
        )
    for answer, row in zip(answers, graded(tmp_path, "--seed", 0), strict=True):
        namespace = run_cell(answer.source, notebook(answer.lab, blank=[answer.exercise]))
        verdict = Lab(answer.lab, namespace).verdict(answer.exercise)
        assert row["exercises"][answer.exercise] == {
            "status": verdict.status,
            "message": verdict.message,
        }
