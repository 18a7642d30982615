"""One learner works through C1_W1, stops and comes back. The tests are the steps, in order."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.browser import drag
from labutils.course import progress
from labutils.course.launch import START_PAGE
from tests.browser import LINEAR, RATE, carry_on, changes, click, handle

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def linear(server):
    notebook = server.open(LINEAR)
    notebook.run_all()
    return notebook


def test_an_explorer_follows_an_answer_as_it_breaks_and_passes(linear):
    exercise, check = linear.cell("def predict("), linear.cell('lab.check("predict")')
    explorer = linear.cell("by_hand")
    whose, switch = explorer.locator(".labutils-whose"), explorer.get_by_label("Run my attempt")
    expect(check).to_contain_text("Not started")

    linear.run(exercise, "def predict(x, w, b):\n    return w * x[1000] + b")
    linear.run(check)
    expect(check).to_contain_text("An index goes past the end")
    switch.check()
    expect(explorer.locator(".labutils-problem")).to_contain_text("return w * x[1000] + b")

    right = "def predict(x, w, b):\n    return w * x + b  # 直线"
    linear.run(exercise, right)
    expect(whose).to_contain_text("Running your predict.")
    expect(switch).to_have_count(0)
    linear.run(exercise, "def predict(x, w, b):\n    return w * x")
    expect(whose).to_contain_text("Running the course's predict")
    expect(switch).not_to_be_checked()
    linear.run(exercise, right)
    expect(whose).to_contain_text("Running your predict.")
    assert changes(explorer, lambda: click(explorer, 0.78, 0.45))
    expect(explorer.locator(".labutils-readout")).not_to_contain_text("w = 0 ")


def test_the_learning_rate_diverges_at_its_maximum(linear):
    cell = linear.cell(RATE)
    assert changes(cell, lambda: handle(cell, "learning rate").press("ArrowRight"))
    handle(cell, "learning rate").press("End")
    expect(cell.locator(".labutils-readout")).to_contain_text("Diverged")
    errors = linear.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    expect(errors).to_have_count(0)


def test_a_fast_drag_while_a_cell_plots_and_scores_keeps_one_figure_and_every_print(linear):
    cell, other = linear.cell(RATE), linear.cell("lab.score()")
    linear.type(
        other,
        "import matplotlib.pyplot as plt\nfor k in range(12):\n"
        "    plt.semilogy([1, 10**k]); plt.title(f'$x^{{{k}}}$'); plt.gcf().canvas.draw(); plt.close()\n"
        "    lab.score()\nprint('fin' + 'ished')",
    )
    linear.page.keyboard.press("Control+Enter")
    cell.locator(".jp-OutputArea").scroll_into_view_if_needed()
    cell.locator(".jp-OutputArea").evaluate(
        "e => { window.heights = new Set(); new ResizeObserver(() => heights.add(e.offsetHeight)).observe(e) }"
    )
    drag(handle(cell, "learning rate"), seconds=2)
    handle(cell, "learning rate").press("Home")
    expect(other).to_contain_text("finished")
    expect(cell.locator(".labutils-readout")).to_contain_text("still on its way")
    expect(cell.locator("canvas:visible, img:visible")).to_have_count(1)
    assert linear.page.evaluate("heights.size") == 1
    linear.run(other, "lab.score()")


def test_the_kernel_is_called_busy_for_a_widget_that_takes_long(linear):
    cell = linear.cell("lab.score()")
    linear.run(
        cell,
        "import ipywidgets, time; slow = ipywidgets.Button(description='Wait')\n"
        "slow.on_click(lambda _: time.sleep(1)); slow  # lab.score()",
    )
    session = "jupyterapp.shell.currentWidget.sessionContext"
    cell.get_by_role("button", name="Wait").click()
    linear.page.wait_for_function(f"{session}.session.kernel.status === 'busy'")
    linear.wait_for_kernel()
    linear.run(cell, "lab.score()")


def test_a_cell_far_above_can_be_run_again(linear):
    cell = linear.cell("my.predict(")
    linear.run(cell)
    expect(cell.locator(".jp-OutputArea")).to_contain_text("Running your predict.")


def test_after_a_restart_the_controls_are_dead_until_one_click(linear):
    cell = linear.cell(RATE)
    linear.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(cell.get_by_text("These controls have stopped")).to_be_visible()
    expect(cell.locator(".labutils-explorer > [inert] .noUi-handle")).to_have_count(2)
    expect(cell.locator(".labutils-readout")).to_be_hidden()
    carry_on(cell)
    assert changes(cell, lambda: handle(cell, "learning rate").press("End"))


def test_a_result_that_was_not_run_again_stays_and_is_marked_until_it_is(linear):
    check = linear.cell('lab.check("predict")')
    expect(check.locator("[data-labutils-earlier]")).to_contain_text("predict")
    linear.run(check)
    expect(check).to_contain_text("Passed")
    expect(check.locator("[data-labutils-earlier]")).to_have_count(0)


def test_carrying_on_stops_at_an_error_and_shows_it(linear):
    cell, exercise = linear.cell(RATE), linear.cell("def compute_cost(")
    blank = exercise.evaluate(
        "e => jupyterapp.shell.currentWidget.content.widgets.find(w => w.node === e).model.toJSON().source"
    )
    linear.type(exercise, "def compute_cost(x, y, w, b):\n    return 1 +")
    linear.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    cell.get_by_role("button", name="Carry on from here").click()
    expect(exercise.get_by_text("SyntaxError")).to_be_in_viewport()
    linear.type(exercise, blank)
    carry_on(cell)


def test_a_reopened_lab_shows_stills_counts_saved_work_and_resumes(server, linear, home):
    linear.command("docmanager:save")
    linear.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(linear.cell(RATE).get_by_text("These controls have stopped")).to_be_visible()
    linear.close()
    nbformat.validate(json.loads((home / LINEAR).read_bytes()))

    progress.update_start_page(home)
    reopened = server.open(START_PAGE)
    expect(reopened.page.get_by_role("cell", name="1 / 9")).to_be_visible()
    reopened.page.get_by_role("link", name="compute_cost").first.click()
    active = reopened.page.locator(".jp-Notebook:visible .jp-Cell.jp-mod-active")
    expect(active).to_contain_text("def compute_cost(")
    reopened.wait_for_kernel()

    reopened.run(reopened.cell("labutils.setup("))
    reopened.run(reopened.cell("lab.score()"))
    expect(reopened.cell("lab.score()")).to_contain_text("saved answers count: predict")

    cell = reopened.cell("by_hand")
    cell.scroll_into_view_if_needed()
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.get_by_text("model not found")).to_be_hidden()
    expect(cell.locator("img:visible")).to_have_count(1)
    carry_on(cell)
    expect(cell.locator(".labutils-whose")).to_contain_text("Running your predict.")
    reopened.close()
