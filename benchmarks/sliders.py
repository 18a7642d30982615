"""Waits in JupyterLab: from a key to the new picture, and from reopening a lab to a live explorer.

`[TABLE…] [LAB…]` runs a part. The tables are `standard`, `explorers` and `reopening`.
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator

from benchmarks.browser import JupyterLab, Notebook, drag, jupyterlab
from labutils.course import lessons
from labutils.grading import labs
from labutils.paths import NOTEBOOKS

# A picture counts when the browser has loaded it and put it in the page. An explorer's picture
# counts only if it is for a new control value, not a refinement of an older one.
STOPWATCH = """() => {
  window.pictures = [];
  // While `held`, no explorer is asked to refine its picture, so it is at rest without a long wait.
  const later = setTimeout;
  window.setTimeout = (f, ...rest) => (window.held && f.name === 'askForMore' ? 0 : later(f, ...rest));
  const note = () => pictures.push(performance.now());
  addEventListener('keydown', event => { window.pressed = event.timeStamp; pictures.length = 0 }, true);
  document.addEventListener('load', event => event.target.closest?.('.jp-OutputArea') && note(), true);
  const draw = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (image, ...rest) {
    draw.call(this, image, ...rest);
    if (image instanceof HTMLImageElement && !this.canvas.closest('.labutils-live')) note();
  };
  new MutationObserver(changes => changes.some(c => c.oldValue !== c.target.dataset.job) && note())
    .observe(document.body, {subtree: true, attributeFilter: ['data-job'], attributeOldValue: true});
}"""

_KEYS = """e => e.type === 'checkbox' ? ['Space', 'Space']
  : e.options ? (e.selectedIndex ? ['ArrowUp', 'ArrowDown'] : ['ArrowDown', 'ArrowUp'])
  : +e.ariaValueNow > +e.ariaValueMin ? ['ArrowLeft', 'ArrowRight'] : ['ArrowRight', 'ArrowLeft']"""
_RESTART = "jupyterapp.shell.currentWidget.sessionContext.restartKernel()"
_IS_LIVE = "cell => cell.querySelector('.labutils-explorer:not(.labutils-dead) [data-serial]')"
_RUN_LAST = """async source => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = notebook.widgets.length - 1;
  const cell = notebook.activeCell;
  cell.model.sharedModel.setSource(source);
  cell.node.scrollIntoView();
  await jupyterapp.commands.execute('notebook:run-cell');
  const outputs = cell.model.outputs.toJSON();
  const error = outputs.find(output => output.evalue);
  if (error) throw Error(error.traceback.join('\\n'));
  return outputs.map(output => output.text ?? '').join('');
}"""
_FLOOR = "import pandas, matplotlib.pyplot, ipywidgets"
TABLES = ("standard", "explorers", "reopening")


def run_last(notebook: Notebook, source: str) -> str:
    """Run `source` in the last cell, and return what it prints."""
    return notebook.page.evaluate(_RUN_LAST, source)


def show(notebook: Notebook, source: str) -> None:
    run_last(notebook, source)
    notebook.page.wait_for_selector(".target", state="attached")
    notebook.cells.last.evaluate("e => e.scrollIntoView()")
    notebook.page.wait_for_timeout(300)


def latency(notebook: Notebook, presses: int, wander: bool = False, busy: bool = False) -> float:
    """The median milliseconds, moving a notch away and back, or with `wander` always onward.

    Each press meets an explorer that is at rest, or with `busy` one that is refining its picture.
    """
    page = notebook.page
    control = page.locator(".target .noUi-handle, .target select, .target input").first
    keys, times = control.evaluate(_KEYS), []
    # JupyterLab would take a menu's arrow keys for its own, where no explorer stops them.
    control.evaluate("e => e.addEventListener('keydown', event => event.stopPropagation())")
    control.focus()
    page.evaluate("held => window.held = held", not busy)
    for press in range(presses + 1):
        page.keyboard.press("ArrowRight" if wander else keys[press % 2])
        # Uneven waits keep out of step with the screen. The longer ones end during the refining.
        page.wait_for_timeout((150 if busy else 70) + 7 * (press % 5))
        page.wait_for_function("pictures.length", polling=20, timeout=20_000)
        times.append(page.evaluate("pictures[0] - pressed"))
    return median(times[1:])


def frames_in_a_drag(cell: Locator, slider: str) -> int:
    """The median of three drags."""
    handle = cell.locator(".widget-slider", has_text=slider).locator(".noUi-handle")
    handle.scroll_into_view_if_needed()
    cell.page.wait_for_timeout(500)  # until JupyterLab has laid out the cells that came into view
    counts = []
    for _ in range(3):
        start, end = drag(handle, 1)
        cell.page.wait_for_timeout(300)
        counts.append(sum(start <= each <= end for each in cell.page.evaluate("pictures")))
    return sorted(counts)[1]


def finished_lab(lab_id: str) -> nbformat.NotebookNode:
    """The learner's edition with every answer filled in, and a spare cell at its end."""
    (source,) = (NOTEBOOKS / "src").glob(f"{lab_id}_*.md")
    book, solved = (lessons.notebook(source, solved) for solved in (False, True))
    for cell, answer in zip(book.cells, solved.cells):
        if cell.cell_type == "code" and "# solutions only" not in answer.source:
            cell.source = answer.source
    book.cells.append(nbformat.v4.new_code_cell())
    return book


@contextmanager
def after_run_all(server: JupyterLab, folder: Path, lab_id: str) -> Iterator[Notebook]:
    nbformat.write(finished_lab(lab_id), folder / f"{lab_id}.ipynb")
    notebook = server.open(f"{lab_id}.ipynb", viewport={"width": 1440, "height": 1000})
    notebook.run_all()
    yield notebook
    notebook.close()


def reopening(notebook: Notebook) -> str:
    """From a restart to the last explorer, live, and to the floor: the medians of three turns."""
    page, ours, floor = notebook.page, [], []
    cell = notebook.cells_with("explorers.").last.element_handle()
    for _ in range(3):
        started = time.perf_counter()
        page.evaluate(_RESTART)
        run_last(notebook, _FLOOR)
        floor.append(time.perf_counter() - started)
        cell.scroll_into_view_if_needed()
        started = time.perf_counter()
        page.evaluate(_RESTART)
        button = cell.wait_for_selector(".labutils-stopped button")
        assert button
        button.click()
        page.wait_for_function(_IS_LIVE, arg=cell, polling=20)
        ours.append(time.perf_counter() - started)
    return f"{median(ours):.1f} | {median(floor):.1f} | {median(ours) / median(floor):.1f}×"


def list_explorers(notebook: Notebook) -> list[tuple[str, bool]]:
    """The name of each explorer in a lab that has run, and whether it has a λ slider."""
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.page.evaluate(STOPWATCH)
    source = (
        f"import json, sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
        "from benchmarks import scenes as _s; _found = _s.explorers_shown()\n"
        "print(json.dumps([(name, 'lambda_' in e.controls) for name, e in _found]))"
    )
    return json.loads(run_last(notebook, source))


def standard_scene(notebook: Notebook) -> None:
    number = [name for name, _ in list_explorers(notebook)].index("line.learning_rate")
    ours = 0.0
    for way, source in (
        ("ML Labs", "_e"),
        ("`interact`", "_s.with_interact(_e)"),
        ("ipympl", "_s.reattach(_e); _s.with_ipympl(_e)"),
    ):
        pick = f"_e = _found[{number}][1]; _s.mark_target(_e); _e.set(alpha=0.001, steps=100)"
        show(notebook, f"{pick}\n{source}")
        taken = latency(notebook, 20, wander=True)
        ours = ours or taken
        frames = frames_in_a_drag(notebook.cells.last, "rate")
        print(f"| {way} | {taken:.0f} | {taken / ours:.1f}× | {frames} |")


def one_explorer(notebook: Notebook, number: int, has_lambda: bool) -> str:
    """At its costliest setting."""
    show(notebook, f"_e = _found[{number}][1]; _s.mark_target(_e); _s.costliest(_e)\n_e")
    at_rest = latency(notebook, 9)
    refines = notebook.page.locator("canvas[data-busy=true]").count()
    busy = latency(notebook, 9, busy=True) if refines else None
    frames = frames_in_a_drag(notebook.cells.last, "λ") if has_lambda else ""
    show(notebook, "_s.with_interact(_e)")
    theirs = latency(notebook, 5)
    run_last(notebook, "_s.reattach(_e)")
    refining = f"{busy:.0f} | {theirs / busy:.1f}×" if busy else " | "
    return f"{at_rest:.0f} | {theirs / at_rest:.1f}× | {refining} | {frames}"


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - {*TABLES, *labs.ids()}:
        sys.exit(f"These are neither tables nor labs: {', '.join(unknown)}.")
    tables = [each for each in TABLES if each in chosen] or list(TABLES)
    lab_ids = [each for each in labs.ids() if each in chosen] or labs.ids()
    with (
        tempfile.TemporaryDirectory() as scratch,
        jupyterlab(Path(scratch), windowed=True) as server,
    ):
        lab = partial(after_run_all, server, Path(scratch))
        if "standard" in tables and "C1_W1" in lab_ids:
            heading("Standard scene", "Key to picture, ms", "Times ours", "Frames in a 1 s drag")
            with lab("C1_W1") as notebook:
                standard_scene(notebook)
        if "explorers" in tables:
            waits = "At rest, ms", "`interact` takes", "Refining, ms", "`interact` takes"
            heading("Explorer", *waits, "Frames, 1 s λ drag")
            for lab_id in lab_ids:
                with lab(lab_id) as notebook:
                    for number, (name, has_lambda) in enumerate(list_explorers(notebook)):
                        row = one_explorer(notebook, number, has_lambda)
                        print(f"| {lab_id} `{name}` | {row} |", flush=True)
        if "reopening" in tables:
            heading(
                "Lab", "Restart to its last explorer, s", "Restart and three imports, s", "Ratio"
            )
            for lab_id in lab_ids:
                with lab(lab_id) as notebook:
                    print(f"| {lab_id} | {reopening(notebook)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
