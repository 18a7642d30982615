"""What users stored or wrote for release 0.1.0 still runs, and scores what it scored."""

import ast
import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from labutils.course.carry import carry_over
from labutils.course.files import read_notebook
from labutils.explorers._engine.explorer import FAILED
from labutils.paths import NOTEBOOKS
from tests.course import graded, save
from tests.manual import run_examples
from tests.released import released_labs, released_notebook, released_text

POINTS = 139


def points(notebook):
    return sum(cell["id"].startswith(("check-", "question-")) for cell in notebook["cells"])


def run_all(notebook, folder):
    notebook = nbformat.reads(json.dumps(notebook), as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    shown = "\n".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)
    assert FAILED not in shown
    return shown


@pytest.mark.slow
@pytest.mark.parametrize("name", released_labs())
def test_a_released_lab_runs_to_full_marks(name, tmp_path):
    notebook = released_notebook(f"solutions/{name}")
    shown = run_all(notebook, tmp_path)
    assert f": {points(notebook)} of " in shown
    # An explorer may stand before its exercise. A cell's own line begins with these words.
    assert not re.search(r"^Running the course's", shown, re.M)


def test_released_labs_are_marked_in_full_before_and_after_an_update(tmp_path):
    for name in released_labs():
        notebook = released_notebook(f"solutions/{name}")
        save(tmp_path / "before" / name, notebook)
        save(tmp_path / "after" / name, carry_over(notebook, read_notebook(NOTEBOOKS / name)))
    rows = graded(tmp_path)
    assert sum(row["score"] for row in rows) == 2 * POINTS


@pytest.mark.slow
def test_a_lab_with_a_note_in_every_other_cell_runs_after_an_update(tmp_path):
    (name,) = (each for each in released_labs() if each.startswith("X2"))
    notebook = released_notebook(f"solutions/{name}")
    for cell in [cell for cell in notebook["cells"] if cell["cell_type"] == "code"][::2]:
        cell["source"] += "\n# my note"
    shown = run_all(carry_over(notebook, read_notebook(NOTEBOOKS / name)), tmp_path)
    assert f": {points(notebook)} of " in shown


def test_the_examples_of_the_released_manual_run(capsys):
    namespace = run_examples(released_text("api.md"))
    assert not namespace["run"].diverged
    assert namespace["verdict"].status == "failed"
    assert namespace["explorer"].plotted("limit")[0, 0] == 5000
    accuracies = re.findall(r"Test accuracy: (\S+)", capsys.readouterr().out)
    assert len(accuracies) == 3 and min(map(float, accuracies)) > 0.9


@pytest.mark.parametrize("name", released_labs())
def test_a_lessons_own_functions_can_still_be_called_as_they_were(name):
    """After an update, cells of both editions may call either edition's function."""

    def signatures(notebook):
        code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        nodes = (node for source in code for node in ast.parse(source).body)
        return {n.name: len(n.args.args) for n in nodes if isinstance(n, ast.FunctionDef)}

    old, new = signatures(released_notebook(name)), signatures(read_notebook(NOTEBOOKS / name))
    assert not [function for function in old.keys() & new.keys() if old[function] != new[function]]
