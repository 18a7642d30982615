import nbformat

from labutils.course import folder, progress
from labutils.course.launch import START_PAGE
from labutils.grading import labs
from tests.course import NAME, POINTS, handed_in, save

RIGHT = "def predict(x, w, b):\n    return w * x + b"
WRONG_GRADIENT = "def compute_gradient(x, y, w, b):\n    return 0.0, 0.0"


def test_a_new_learner_is_sent_to_the_first_lab(tmp_path):
    folder.fill(tmp_path)
    assert progress.summary(tmp_path).endswith(f"Begin with **[C1_W1]({NAME})**.")


def test_a_folder_without_labs_is_not_a_finished_course(tmp_path):
    assert progress.summary(tmp_path).startswith("There are no labs in this folder.")


def test_the_learner_carries_on_at_the_last_attempt_not_at_what_was_skipped(tmp_path):
    folder.fill(tmp_path)
    save(tmp_path / NAME, handed_in(False, predict=RIGHT, compute_gradient=WRONG_GRADIENT))
    advice, *table = progress.summary(tmp_path).splitlines()
    assert f"({NAME}#cell-id=exercise-compute_gradient)" in advice
    assert f"| 1 / {POINTS} | 0 / 1 |" in table[-1]


def test_a_finished_lab_leads_to_the_next_and_a_damaged_one_is_named(tmp_path):
    folder.fill(tmp_path)
    save(tmp_path / NAME, handed_in())
    save(tmp_path / folder.find(labs.ids()[-1]).name, b"{")
    summary = progress.summary(tmp_path)
    assert summary.startswith("Your next lab is **[C1_W2]")
    assert f"| {POINTS} / {POINTS} | 1 / 1 | ✓ |" in summary and "cut short" in summary


def test_the_start_page_holds_the_progress_before_any_cell_runs(tmp_path):
    folder.fill(tmp_path)
    save(tmp_path / NAME, handed_in(False, predict=RIGHT))
    progress.update_start_page(tmp_path)
    page = nbformat.read(tmp_path / START_PAGE, as_version=4)
    nbformat.validate(page)
    (cell,) = (cell for cell in page.cells if progress.CALL in cell.source and "outputs" in cell)
    assert "Carry on with" in cell.outputs[0].data["text/markdown"]
    assert not folder.outdated(tmp_path)
