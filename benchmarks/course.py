"""Run All on each solved lab, the slowest check in each, imports, and the size of an install."""

import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import nbclient
import nbformat
import numpy as np

from labutils import Lab
from labutils.grading import labs
from labutils.grading.source import exercise_source
from labutils.paths import NOTEBOOKS, ROOT


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return median(times)


def solved(lab_id: str) -> Path:
    return next(NOTEBOOKS.glob(f"solutions/{lab_id}_*.ipynb"))


def run_all(lab_id: str) -> float:
    """The seconds that nbclient takes over a solved lab, starting and stopping its kernel too."""
    notebook = nbformat.read(solved(lab_id), as_version=4)
    return seconds(lambda: nbclient.execute(notebook, extra_arguments=["--log-level=ERROR"]))


def slowest_checks(lab_id: str) -> tuple[float, float]:
    """The slowest check of a right answer, and of a wrong one that no diagnosis fits."""
    exercises = labs.load(lab_id).exercises
    namespace: dict[str, Any] = {"np": np}
    for exercise in exercises:
        exec(exercise_source(exercise.reference, solved=True), namespace)
    right, wrong = [], []
    for exercise in exercises:
        name = exercise.name
        right.append(seconds(partial(Lab(lab_id, namespace).verdict, name), 3))
        spoilt = namespace | {name: partial(_spoil, namespace[name])}
        wrong.append(seconds(partial(Lab(lab_id, spoilt).verdict, name), 3))
    return max(right), max(wrong)


def _spoil(function: Callable[..., Any], *args: Any) -> Any:
    result = function(*args)
    parts = [
        np.sin(np.asarray(part, float))
        for part in (result if isinstance(result, tuple) else [result])
    ]
    return tuple(parts) if isinstance(result, tuple) else parts[0]


def install_megabytes(*options: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        venv.create(scratch, with_pip=True)
        install = ["install", *options, "-c", str(ROOT / "constraints.txt"), str(ROOT)]
        command = [sys.executable, "-m", "pip", "--python", scratch, *install]
        subprocess.run(command, check=True, capture_output=True)
        files = (path for path in Path(scratch).rglob("*") if not path.is_symlink())
        return sum(path.stat().st_size for path in files if path.is_file()) / 1e6


def main() -> None:
    print(
        "| Lab | Run All, s | Slowest check, right, ms | Slowest check, wrong, ms |\n|---|--:|--:|--:|"
    )
    total = 0.0
    for lab_id in labs.ids():
        total += (taken := run_all(lab_id))
        right, wrong = slowest_checks(lab_id)
        print(f"| {lab_id} | {taken:.1f} | {1000 * right:.0f} | {1000 * wrong:.0f} |", flush=True)
    print(f"| All | {total:.1f} | | |\n\n| In a new Python | Seconds |\n|---|--:|")
    for code in (
        "import labutils",
        "from labutils import Lab, datasets, explorers, plots",
        "import pandas, matplotlib.pyplot, ipywidgets",
    ):
        print(
            f"| `{code}` | {seconds(partial(subprocess.run, [sys.executable, '-c', code], check=True), 5):.2f} |"
        )
    print("\n| Install, without the toolkits | MB |\n|---|--:|")
    print(
        f"| As `make lab` does it, with `--no-compile` | {install_megabytes('--no-compile'):.0f} |"
    )
    print(f"| With every module byte-compiled, as plain pip does | {install_megabytes():.0f} |")


if __name__ == "__main__":
    main()
