"""Photograph a whole notebook in JupyterLab: `python -m benchmarks.screenshots NOTEBOOK FOLDER`."""

import argparse
import shutil
import tempfile
from pathlib import Path

from benchmarks.browser import jupyterlab


def photograph(source: Path, folder: Path, dark: bool = False) -> None:
    """Run every cell at laptop width, and save the notebook as a series of tall pages."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, jupyterlab(Path(scratch), dark) as server:
        shutil.copy(source, scratch)
        notebook = server.open(source.name, viewport={"width": 1366, "height": 1250})
        notebook.run_all()
        scroller = notebook.page.locator(".jp-WindowedPanel-outer")
        height, total = scroller.evaluate("e => [e.clientHeight, e.scrollHeight]")
        for number, top in enumerate(range(0, total - height + 200, height - 60), start=1):
            scroller.evaluate("(e, top) => e.scrollTo(0, top)", top)
            notebook.page.wait_for_timeout(400)
            print(path := folder / f"{source.stem}-{number:02}.png")
            scroller.screenshot(path=path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dark", action="store_true")
    photograph(**vars(parser.parse_args()))
