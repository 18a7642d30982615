"""From a key press on a control to the new picture, in JupyterLab: `[LAB…]` picks the labs."""

import json
import sys
import tempfile
from pathlib import Path
from statistics import median

import nbformat

from benchmarks.browser import Notebook, drag, jupyterlab
from labutils.grading import labs

# A picture counts when the browser has loaded it and put it in the page. An explorer's picture
# counts only if it is for a new control value, not a refinement of an older one.
_STOPWATCH = """() => {
  window.pictures = [];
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


def show(notebook: Notebook, source: str) -> None:
    notebook.run(notebook.cells.nth(1), source)
    notebook.page.wait_for_selector(".target")
    notebook.page.wait_for_timeout(700)


def latency(notebook: Notebook, presses: int, wander: bool = False) -> float:
    """The median milliseconds, moving a notch away and back, or with `wander` always onward."""
    page = notebook.page
    control = page.locator(".target .noUi-handle, .target select, .target input").first
    keys = control.evaluate(
        """e => e.type === 'checkbox' ? ['Space', 'Space']
          : e.options ? (e.selectedIndex ? ['ArrowUp', 'ArrowDown'] : ['ArrowDown', 'ArrowUp'])
          : +e.ariaValueNow > +e.ariaValueMin ? ['ArrowLeft', 'ArrowRight'] : ['ArrowRight', 'ArrowLeft']"""
    )
    control.focus()
    times = []
    for press in range(presses + 2):
        page.wait_for_function("!document.querySelector('[data-busy=true]')", polling=100)
        page.keyboard.press("ArrowRight" if wander else keys[press % 2])
        page.wait_for_timeout(150 + 7 * press)  # uneven, so as not to fall in step with the screen
        page.wait_for_function("pictures.length", polling=100, timeout=20_000)
        times.append(page.evaluate("pictures[0] - pressed"))
        page.wait_for_timeout(50)
    return median(times[2:])


def frames_in_a_drag(notebook: Notebook, slider: str) -> int:
    notebook.page.evaluate("pictures.length = 0")
    drag(notebook.page.locator(".widget-slider", has_text=slider).locator(".noUi-handle"), 1)
    frames = notebook.page.evaluate("pictures.length")
    notebook.page.wait_for_timeout(1000)
    return frames


def load(notebook: Notebook, lab_id: str) -> list[tuple[str, bool]]:
    """The name of each explorer in a lab, and whether it has a λ slider."""
    notebook.page.evaluate(_STOPWATCH)
    source = (
        f"import json, sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
        f"from benchmarks import scenes as _s; _found = _s.explorers_of({lab_id!r})\n"
        "print(json.dumps([(name, 'lambda_' in e.controls) for name, e in _found]))"
    )
    notebook.run(notebook.cells.first, source)
    return json.loads(notebook.cells.first.locator(".jp-OutputArea pre").last.inner_text())


def standard_scene(notebook: Notebook) -> None:
    names = [name for name, _ in load(notebook, "C1_W1")]
    pick = f"_e = _found[{names.index('line.learning_rate')}][1]; _s.mark_target(_e)\n"
    print(
        "| Way of drawing | Key to picture, ms | Times ours | Frames in a 1 s drag |\n|---|--:|--:|--:|"
    )
    ours = 0.0
    for way, source in (
        ("ML Labs", "_e"),
        ("`interact`", "_s.with_interact(_e)"),
        ("ipympl", "_s.reattach(_e); _s.with_ipympl(_e)"),
    ):
        show(notebook, f"{pick}_e.set(alpha=0.001)\n{source}")
        taken = latency(notebook, 20, wander=True)
        ours = ours or taken
        print(
            f"| {way} | {taken:.0f} | {taken / ours:.1f}× | {frames_in_a_drag(notebook, 'rate')} |",
            flush=True,
        )


def every_explorer(notebook: Notebook, lab_id: str) -> None:
    for number, (name, has_lambda) in enumerate(load(notebook, lab_id)):
        pick = f"_e = _found[{number}][1]; _s.mark_target(_e)\n"
        row, frames = [], ""
        for setting in ("", "_s.costliest(_e)\n"):
            show(notebook, f"{pick}{setting}_e")
            ours = latency(notebook, 6)
            show(notebook, "_s.with_interact(_e)")
            theirs = latency(notebook, 3)
            row += [f"{ours:.0f}", f"{theirs / ours:.1f}×"]
            notebook.run(notebook.cells.nth(1), "_s.reattach(_e)")
        if has_lambda:
            show(notebook, "_e")
            frames = str(frames_in_a_drag(notebook, "λ"))
        print(f"| {lab_id} `{name}` | {' | '.join(row)} | {frames} |", flush=True)


def main(lab_ids: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as server:

        def blank(name: str) -> Notebook:
            cells = [nbformat.v4.new_code_cell(), nbformat.v4.new_code_cell()]
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=kernel), Path(scratch, name)
            )
            return server.open(name, viewport={"width": 1440, "height": 1000})

        if not lab_ids or lab_ids == ["standard"]:
            standard_scene(notebook := blank("standard.ipynb"))
            notebook.close()
        print(
            "\n| Explorer | Default, ms | `interact` takes | Costliest, ms | `interact` takes | Frames, 1 s λ drag |"
        )
        print("|---|--:|--:|--:|--:|--:|")
        for lab_id in (each for each in labs.ids() if not lab_ids or each in lab_ids):
            every_explorer(notebook := blank(f"{lab_id}.ipynb"), lab_id)
            notebook.close()


if __name__ == "__main__":
    main(sys.argv[1:])
