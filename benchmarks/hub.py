"""JupyterHub with the shipped configuration: memory for each learner, and sliders with ten at once.

`make bench-hub` runs it. `ONLY=3` takes three learners. `ONLY='memory [LAB…]'` runs whole labs, for
their memory alone, and `ONLY=drag` counts one learner's frames in a drag.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import nbformat
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import sliders
from benchmarks.browser import _QUIET, CHROMIUM, Notebook
from labutils.grading import labs
from labutils.paths import NOTEBOOKS, ROOT

INSTALL = Path(os.environ.get("ML_LABS_HUB", ""), "env")
FIRST_LAB = "C1_W1_linear_regression.ipynb"

# The shipped file, on free ports, with the handle by which a script drives JupyterLab.
_ON_FREE_PORTS = """
c.JupyterHub.bind_url = c.JupyterHub.bind_url.replace(":8000", ":{}")
c.JupyterHub.hub_port = {}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{}"
c.Spawner.args.append("--LabApp.expose_app_in_browser=True")
"""

# Each learner moves the slider a notch about four times a second, and notes the wait for the picture.
_SLIDE = """(handle, presses) => { window.waits = (async () => {
  const canvas = handle.closest('.jp-OutputArea').querySelector('canvas[data-job]'), waits = [];
  for (let press = 0; press < presses; press++) {
    await new Promise(done => setTimeout(done, 100 + 300 * Math.random()));
    const job = canvas.dataset.job, pressed = performance.now();
    await new Promise(done => {
      new MutationObserver((_, observer) => canvas.dataset.job !== job && done(observer.disconnect()))
        .observe(canvas, {attributeFilter: ['data-job']});
      const key = press % 10 < 5 ? 'ArrowRight' : 'ArrowLeft';
      handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true, cancelable: true}));
    });
    waits.push(performance.now() - pressed);
  }
  window.finished = waits;
})(); window.finished = null }"""


@dataclass
class Hub:
    url: str
    homes: Path
    password: str
    process: psutil.Popen
    browser: Browser

    def add(self, name: str, enrolled: bool = True) -> None:
        groups = ["--groups", "ml-labs"] if enrolled else []
        home = ["--create-home", "--base-dir", str(self.homes)]
        subprocess.run(["useradd", "--no-log-init", *home, *groups, name], check=True)
        subprocess.run(["chpasswd"], input=f"{name}:{self.password}", text=True, check=True)

    def log_in(self, name: str, password: str = "") -> Page:
        page = self.browser.new_page(viewport={"width": 1366, "height": 900})
        page.set_default_timeout(300_000)
        page.goto(self.url)
        page.fill("[name=username]", name)
        page.fill("[name=password]", password or self.password)
        page.click("[type=submit]", no_wait_after=True)
        return page

    def megabytes(self, name: str) -> float:
        """An account's processes under the hub. A page that several share counts in part for each."""
        family = [self.process, *self.process.children(recursive=True)]
        return sum(each.memory_full_info().pss for each in family if each.username() == name) / 1e6


@contextmanager
def hub() -> Iterator[Hub]:
    if "ML_LABS_HUB" not in os.environ:
        sys.exit("This makes Unix accounts, so it runs only through `make bench-hub`.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        ports = _free_ports(3)
        shipped = (ROOT / "hub" / "jupyterhub_config.py").read_text()
        (folder / "jupyterhub_config.py").write_text(shipped + _ON_FREE_PORTS.format(*ports))
        subprocess.run(["groupadd", "ml-labs"], check=True)
        log = stack.enter_context((INSTALL.parent / "hub.log").open("w"))
        path = {"PATH": f"{INSTALL}/bin:{os.environ['PATH']}", "LANG": "C.UTF-8"}
        process = psutil.Popen(["jupyterhub"], cwd=folder, env=path, stdout=log, stderr=log)
        stack.callback(process.wait)
        stack.callback(process.terminate)
        while "is now running" not in (said := Path(log.name).read_text()):
            if process.poll() is not None:
                raise RuntimeError(f"JupyterHub did not start:\n{said}")
            time.sleep(0.2)
        playwright = stack.enter_context(sync_playwright())
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield Hub(f"http://127.0.0.1:{ports[0]}", folder, secrets.token_hex(8), process, browser)


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        servers = [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [server.getsockname()[1] for server in servers]


def open_lab(page: Page, name: str, folder: str = "my-labs", windowed: bool = False) -> Notebook:
    """`windowed` keeps JupyterLab's default, which lays out only the cells that are in view."""
    page.get_by_role("heading", name="Start here").wait_for()
    page.evaluate(
        """async ([path, windowed]) => {
          await jupyterapp.restored;
          const panel = await jupyterapp.commands.execute('docmanager:open', {path});
          await panel.sessionContext.ready;
          if (windowed) return;
          panel.content.notebookConfig = {...panel.content.notebookConfig, windowingMode: 'none'};
        }""",
        [f"{folder}/{name}", windowed],
    )
    return Notebook(page)


def run_to_first_explorer(page: Page) -> None:
    """Starts the run. `slide` waits for it."""
    page.evaluate(
        """() => {
          const notebook = jupyterapp.shell.currentWidget.content;
          const calls = cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes('explorers.');
          notebook.activeCellIndex = notebook.widgets.findIndex(calls) + 1;
          jupyterapp.commands.execute('notebook:run-all-above');
        }"""
    )


def slide(pages: list[Page], presses: int) -> list[float]:
    """The milliseconds from each key press to its picture, with all the pages sliding at once."""
    for page in pages:
        page.locator("canvas[data-job]").first.scroll_into_view_if_needed()
    for page in pages:
        page.locator(".noUi-handle").first.evaluate(_SLIDE, presses)
    finished = (page.wait_for_function("window.finished", polling=500) for page in pages)
    return [wait for waits in finished for wait in waits.json_value()]


def _cpu_seconds(running: Hub) -> float:
    family = running.process.children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in family)


def sliding(running: Hub, learners: int = 10) -> None:
    names = [f"learner{number}" for number in range(learners)]
    for name in names:
        running.add(name)
    pages = list(map(running.log_in, names))
    for page in pages:
        open_lab(page, FIRST_LAB)
        run_to_first_explorer(page)
    slide(pages, 2)
    print(
        "| Learners sliding | Key to picture, median ms | 95th percentile | Server CPU a picture, ms |"
    )
    print("|--:|--:|--:|--:|")
    for group in (pages[:1], pages):
        before = _cpu_seconds(running)
        waits = slide(group, 20)
        work = (_cpu_seconds(running) - before) * 1000 / len(waits)
        slow = quantiles(waits, n=20)[-1]
        print(f"| {len(group)} | {median(waits):.0f} | {slow:.0f} | {work:.0f} |")
    print(f"\nA learner at the first explorer: {median(map(running.megabytes, names)):.0f} MB.")
    print(f"The hub and its proxy: {running.megabytes('root'):.0f} MB.")


def dragging(running: Hub) -> None:
    """The λ drag of the slider benchmark, on each of C1_W3's explorers that has one."""
    running.add("learner")
    page = running.log_in("learner")
    page.get_by_role("heading", name="Start here").wait_for()
    nbformat.write(sliders.finished_lab("C1_W3"), running.homes / "learner/my-labs/drag.ipynb")
    shutil.chown(running.homes / "learner/my-labs/drag.ipynb", "learner")
    notebook = open_lab(page, "drag.ipynb", windowed=True)
    notebook.run_all()
    page.evaluate(sliders.STOPWATCH)
    cells = notebook.cells_with("explorers.regularization(").all()
    frames = [sliders.frames_in_a_drag(cell, "λ") for cell in cells]
    print(f"Frames in a 1 s λ drag, on C1_W3's explorers: {', '.join(map(str, frames))}.")


def memory(running: Hub, lab_ids: list[str]) -> None:
    running.add("learner")
    page = running.log_in("learner")
    page.get_by_role("heading", name="Start here").wait_for()
    print("| One learner's server, after Run All on the solved lab | MB |\n|---|--:|")
    for lab_id in lab_ids or labs.ids():
        (solved,) = NOTEBOOKS.glob(f"solutions/{lab_id}_*.ipynb")
        mine = running.homes / "learner" / "my-labs" / solved.name
        shutil.copyfile(solved, mine)
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        open_lab(page, solved.name).command("notebook:run-all-cells")
        print(f"| {solved.stem} | {running.megabytes('learner'):.0f} |", flush=True)
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")


if __name__ == "__main__":
    with hub() as running:
        if sys.argv[1:2] == ["memory"]:
            memory(running, sys.argv[2:])
        elif sys.argv[1:] == ["drag"]:
            dragging(running)
        else:
            sliding(running, *map(int, sys.argv[1:]))
