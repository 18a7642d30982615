"""Which cells "Carry on from here" runs."""

import pytest
from nbclient import NotebookClient

from benchmarks.sliders import finished_lab
from labutils.course.files import read_notebook
from labutils.course.resume import cells_to_run
from labutils.grading import labs
from labutils.paths import NOTEBOOKS
from tests.course import NAME, handed_in, with_cells
from tests.test_any_order import results


def explorer_places(notebook):
    code = ((k, cell) for k, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code")
    return [k for k, cell in code if "explorers." in cell["source"]]


def chosen(notebook, explorer=-1):
    places = cells_to_run(notebook, explorer_places(notebook)[explorer])
    return "\n".join(notebook["cells"][k]["source"] for k in places)


@pytest.mark.parametrize("edition", ["", "zh"])
def test_an_untouched_lab_runs_its_set_up_and_exercises_and_draws_nothing(edition):
    code = chosen(read_notebook(NOTEBOOKS / edition / NAME))
    assert "labutils.setup(" in code
    assert all(f"def {each.name}(" in code for each in labs.load("C1_W1").exercises)
    assert not any(word in code for word in ("explorers.", "plots.", "lab.check", "lab.answer"))


def test_what_only_later_cells_need_runs_too():
    notebook = handed_in(solved=False)
    assert "histories = " not in chosen(notebook)
    assert "histories = " in chosen(with_cells(notebook, "print(histories)"))


@pytest.mark.parametrize("own", ["histories.clear()", "%timeit len(histories)", "def f(:"])
def test_a_cell_of_the_learners_runs_with_all_that_it_reads(own):
    notebook = handed_in(solved=False)
    code = chosen(with_cells(notebook, own, at=explorer_places(notebook)[-1]))
    assert code.endswith(own)
    assert ("histories = " in code) == ("histories" in own)


def test_a_function_may_read_a_variable_that_is_set_below_it():
    own = "def predict(x, w, b):\n    return histories"
    assert "histories = " in chosen(handed_in(solved=False, predict=own))


def test_answers_to_questions_run():
    assert chosen(finished_lab("C1_W1")).count("lab.answer(") == len(labs.load("C1_W1").questions)


@pytest.mark.parametrize("stamp", [{}, {"lab": "no such lab"}, {"lab": "C1_W1", "language": "xx"}])
def test_in_a_notebook_that_is_not_a_known_lab_every_cell_above_runs(stamp):
    notebook = handed_in(solved=False) | {"metadata": {"labutils": stamp}}
    here = explorer_places(notebook)[-1]
    above = [k for k in range(here) if notebook["cells"][k]["cell_type"] == "code"]
    assert cells_to_run(notebook, here) == above


@pytest.mark.slow
@pytest.mark.parametrize("lab_id", labs.ids())
def test_the_rest_of_a_lab_gives_the_results_of_run_all(lab_id, tmp_path):
    def run(places):
        book = finished_lab(lab_id)
        book.cells = [book.cells[k] for k in places]
        options = {"coalesce_streams": True, "store_widget_state": False, "timeout": 600}
        NotebookClient(book, resources={"metadata": {"path": tmp_path}}, **options).execute()
        code = (each for each in zip(places, book.cells) if each[1].cell_type == "code")
        return {k: results(cell) for k, cell in code if "watch_training" not in cell.source}

    notebook = finished_lab(lab_id)
    end, explorers = len(notebook.cells), explorer_places(notebook)
    whole = run(range(end))
    for here in {explorers[len(explorers) // 2], explorers[-1]}:
        part = run([*cells_to_run(notebook, here), *range(here, end)])
        assert part == {k: whole[k] for k in part}
