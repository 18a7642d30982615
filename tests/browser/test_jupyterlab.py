"""Real JupyterLab in Chromium, with widget callbacks on their own thread: the harder case."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from benchmarks.browser import CHROMIUM, drag, jupyterlab
from labutils.course import folder

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need `chromium` on PATH")
expect.set_options(timeout=60_000)

LINEAR, LOGISTIC = "C1_W1_linear_regression.ipynb", "C1_W3_logistic_regression.ipynb"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    path = tmp_path_factory.mktemp("browser") / "我的课程"
    folder.fill(path)
    return path


@pytest.fixture(scope="module")
def server(home):
    with jupyterlab(home, threads=True) as running:
        yield running


@pytest.fixture(scope="module")
def linear(server):
    notebook = server.open(LINEAR)
    notebook.run_all()
    return notebook


def picture(cell):
    expect(cell.locator("canvas")).to_have_attribute("data-busy", "false")
    return cell.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def changes(cell, action):
    before, serial = picture(cell), cell.locator("canvas").get_attribute("data-serial")
    action()
    expect(cell.locator("canvas")).not_to_have_attribute("data-serial", serial)
    return picture(cell) != before


def handle(cell, label):
    return cell.locator(".widget-slider", has_text=label).locator(".noUi-handle")


def click(cell, across, down):
    box = cell.locator("canvas").bounding_box()
    cell.locator("canvas").click(position={"x": across * box["width"], "y": down * box["height"]})


def test_a_typed_answer_is_diagnosed_then_passes_and_drives_the_explorer(linear):
    exercise, check = linear.cell("def predict("), linear.cell('lab.check("predict")')
    explorer = linear.cell("by_hand")
    expect(check).to_contain_text("Not started")

    linear.run(exercise, "def predict(x, w, b):\n    return w * x[1000] + b")
    linear.run(check)
    expect(check).to_contain_text("An index goes past the end")
    linear.run(explorer)
    explorer.get_by_label("Run my attempt").check()
    expect(explorer.locator(".labutils-problem")).to_contain_text("return w * x[1000] + b")

    linear.run(exercise, "def predict(x, w, b):\n    return w * x + b  # 直线")
    linear.run(check)
    expect(check).to_contain_text("Passed: predict")
    linear.run(explorer)
    expect(explorer.locator(".labutils-whose")).to_contain_text("Running your predict.")
    assert changes(explorer, lambda: click(explorer, 0.78, 0.45))
    expect(explorer.locator(".labutils-readout")).not_to_contain_text("w = 0 ")


def test_the_learning_rate_changes_the_picture_and_diverges_at_its_maximum(linear):
    cell = linear.cell("learning_rate(size")
    assert changes(cell, lambda: handle(cell, "learning rate").press("ArrowRight"))
    handle(cell, "learning rate").press("End")
    expect(cell.locator(".labutils-readout")).to_contain_text("Diverged")
    expect(linear.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(
        0
    )


def test_a_fast_drag_while_another_cell_plots_keeps_one_steady_figure(linear):
    cell, other = linear.cell("learning_rate(size"), linear.cell("10 * sizes + 1")
    other.locator(".cm-content").click()
    linear.page.keyboard.press("Control+End")
    linear.page.keyboard.insert_text(
        "\nimport matplotlib.pyplot as plt\nfor k in range(25):\n"
        "    plt.semilogy([1, 10**k]); plt.title(f'$x^{{{k}}}$'); plt.gcf().canvas.draw(); plt.close()\n"
        "print('fin' + 'ished')"
    )
    linear.page.keyboard.press("Control+Enter")
    cell.locator(".jp-OutputArea").evaluate(
        "e => { window.heights = new Set(); new ResizeObserver(() => heights.add(e.offsetHeight)).observe(e) }"
    )
    drag(handle(cell, "learning rate"), seconds=3)
    handle(cell, "learning rate").press("Home")
    expect(other).to_contain_text("finished")
    expect(cell.locator(".labutils-readout")).to_contain_text("still on its way")
    expect(cell.locator("canvas:visible, img:visible")).to_have_count(1)
    assert linear.page.evaluate("heights.size") == 1


def test_lambda_and_a_clicked_point_change_the_picture_on_a_dense_screen(server):
    notebook = server.open(LOGISTIC, device_scale_factor=2)
    notebook.run_all()
    cell = notebook.cell("explorers.regularization(")
    expect(cell.locator("canvas")).to_have_attribute("width", "2000")
    assert changes(cell, lambda: handle(cell, "λ").press("End"))
    assert changes(cell, lambda: click(cell, 0.25, 0.4))
    notebook.close()


def test_a_reopened_notebook_shows_still_pictures_and_no_widget_error(server, linear, home):
    linear.command("docmanager:save")
    linear.close()
    nbformat.validate(json.loads((home / LINEAR).read_bytes()))

    reopened = server.open(LINEAR)
    cell = reopened.cell("learning_rate(size")
    expect(cell.get_by_text("model not found")).to_be_attached()
    expect(cell.locator("img")).to_be_visible()
    expect(cell.get_by_text("Run this cell")).to_be_visible()
    assert "model not found" not in reopened.page.locator(".jp-Notebook").inner_text()


def test_long_training_shows_its_progress_and_survives_an_interrupt(server, home):
    cells = [
        "import labutils; labutils.setup()\n"
        "from labutils.algorithms import model, training\n"
        "X, y, net = [0, 1, 2], [1, 3, 5], model.Network([1, 1])",
        "training.fit(net, X, y, 10**7, alpha=0.05, every=500)",
        "print('It predicts', net.predict([10]).round())",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(book, home / "long.ipynb")
    notebook = server.open("long.ipynb")
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    output = notebook.cell("training.fit").locator(".jp-OutputArea")
    expect(output).to_contain_text("of 10,000,000: training loss")
    notebook.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(output).not_to_contain_text("of 10,000,000: training loss")
    notebook.run(notebook.cell("It predicts"))
    expect(notebook.cell("It predicts")).to_contain_text("It predicts [21.]")
    notebook.close()
