"""A real JupyterLab in a real Chromium, for the browser tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, sync_playwright

from labutils.course.launch import SERVER_OPTIONS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Notebook:
    """A notebook that is open in the browser."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.cells = page.locator(".jp-Notebook:visible .jp-Cell")

    def command(self, name: str) -> None:
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => document.querySelectorAll('.labutils-still').length
                === document.querySelectorAll('.labutils-live canvas[data-serial]').length"""
        )

    def close(self) -> None:
        """Stop the kernel and close the page."""
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        self.page.close()

    def cells_with(self, text: str) -> Locator:
        """The code cells whose source holds `text`."""
        editor = self.page.locator(".jp-InputArea-editor", has_text=text)
        return self.page.locator(".jp-CodeCell", has=editor)

    def cell(self, text: str) -> Locator:
        return self.cells_with(text).first

    def type(self, cell: Locator, source: str | None) -> None:
        """Click into a cell, and type `source` over its text."""
        cell.locator(".cm-content").click()
        if source is not None:
            self.page.keyboard.press("Control+A")
            self.page.keyboard.insert_text(source)

    def run(self, cell: Locator, source: str | None = None) -> None:
        self.type(cell, source)
        self.command("notebook:run-cell")

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            "jupyterapp.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )


class JupyterLab:
    def __init__(self, browser: Browser, url: str, token: str) -> None:
        self.browser, self._url, self._token = browser, url, token

    def address(self, name: str, notebook_7: bool = False) -> str:
        app = "notebooks" if notebook_7 else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        return f"{self._url}{app}/{name}?token={self._token}"

    def open(
        self, name: str, kernel: bool = True, notebook_7: bool = False, **context: Any
    ) -> Notebook:
        context.setdefault("viewport", {"width": 1366, "height": 900})
        page = self.browser.new_page(**context)
        page.set_default_timeout(120_000)
        page.goto(self.address(name, notebook_7))
        page.wait_for_selector(".jp-Notebook .jp-Cell")
        page.wait_for_selector("#jupyterlab-splash", state="detached")
        notebook = Notebook(page)
        if kernel:
            notebook.wait_for_kernel()
        return notebook


@contextmanager
def jupyterlab(
    folder: Path, dark: bool = False, threads: bool = False, windowed: bool = False
) -> Iterator[JupyterLab]:
    """Serve `folder` with fresh settings.

    `threads` runs widget callbacks off the main thread. `windowed` keeps JupyterLab's default,
    which lays out only the cells that are in view.
    """
    settings = {
        "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    if not windowed:
        settings["notebook-extension/tracker"] = {"windowingMode": "none"}
    if threads:
        settings["apputils-extension/kernels-settings"] = {"commsOverSubshells": "perCommTarget"}
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        for plugin, values in settings.items():
            file = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        places = ("JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        environment = os.environ | dict.fromkeys(places, scratch)
        environment["JUPYTERLAB_SETTINGS_DIR"] = str(home / "settings")
        options = ["--no-browser", "--allow-root", *SERVER_OPTIONS, "--expose-app-in-browser"]
        options.append("--JupyterNotebookApp.expose_app_in_browser=True")
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options, "--ServerApp.port=0"],
            cwd=folder,
            env=environment,
            stderr=subprocess.DEVNULL,
        )
        try:
            found = _wait_for_server(home, server)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                yield JupyterLab(browser, found["url"], found["token"])
        finally:
            server.terminate()
            server.wait()


def _wait_for_server(home: Path, server: subprocess.Popen[bytes]) -> dict[str, Any]:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        time.sleep(0.2)
        if any(home.glob("jpserver-*.html")):
            return json.loads(next(home.glob("jpserver-*.json")).read_text())
    raise RuntimeError("JupyterLab did not start.")


# A mouse does not wait for the page, and the browser passes on one move for each screen refresh.
# Playwright waits for each move's round trip, and so manages little over half as many.
_SWEEP = """async (handle, seconds) => {
  const track = handle.closest('.noUi-base').getBoundingClientRect(), started = performance.now();
  for (let elapsed = 0; elapsed < seconds; elapsed = (performance.now() - started) / 1000) {
    const clientX = track.x + track.width * Math.abs(elapsed * 2 % 2 - 1), clientY = track.y + track.height / 2;
    const move = {clientX, clientY, buttons: 1, bubbles: true, cancelable: true};
    const under = document.elementFromPoint(clientX, clientY);
    under.dispatchEvent(new PointerEvent('pointermove', move));
    under.dispatchEvent(new MouseEvent('mousemove', move));
    await new Promise(requestAnimationFrame);
  }
  return [started, started + 1000 * seconds];
}"""


def drag(handle: Locator, seconds: float) -> list[float]:
    """Sweep a slider from end to end twice a second. Returns the page's times of start and end."""
    handle.hover()
    handle.page.mouse.down()
    span = handle.evaluate(_SWEEP, seconds)
    handle.page.mouse.up()
    return span
