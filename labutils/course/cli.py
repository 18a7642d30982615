"""The `labutils` command."""

import argparse
import secrets
import sys
from pathlib import Path
from typing import Any

from labutils.course import batch, folder, gradebook
from labutils.course.files import CourseError
from labutils.course.gradebook import printable


def main(arguments: list[str] | None = None) -> None:
    stream: Any = sys.stdout
    stream.reconfigure(errors="backslashreplace")  # a console may have no Chinese characters
    options = vars(_parser().parse_args(arguments))
    try:
        options.pop("command")(**options)
    except (CourseError, OSError) as error:
        _tell(f"labutils: {error}")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("labutils", description="The ML Labs course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(command: Any) -> argparse.ArgumentParser:
        made = commands.add_parser(
            command.__name__, help=command.__doc__, description=command.__doc__
        )
        made.set_defaults(command=command)
        return made

    place: dict[str, Any] = {
        "nargs": "?",
        "type": Path,
        "metavar": "DIR",
        "help": "default: my-labs",
    }
    starting = add(start)
    starting.add_argument("directory", default=folder.DEFAULT, **place)
    starting.add_argument("--no-launch", action="store_true", help="only copy the labs")
    grading = add(grade)
    grading.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="notebooks or folders")
    grading.add_argument("--json", action="store_true", help="print JSON in place of the table")
    grading.add_argument("--csv", type=Path, metavar="FILE", help="write a gradebook")
    grading.add_argument(
        "--feedback", type=Path, metavar="DIR", help="write a page for each notebook"
    )
    grading.add_argument("--seed", type=int, help="repeat the test inputs of an earlier run")
    for replacing in (add(reset), add(update)):
        replacing.add_argument("lab", metavar="LAB", help="a lab's ID, such as C1_W1")
        replacing.add_argument("directory", **place)
    return parser


def start(directory: Path, no_launch: bool) -> None:
    """Copy the labs to your own folder, and open JupyterLab."""
    copied = folder.fill(directory)
    print(printable(f"Your labs are in {directory.resolve()} ({len(copied)} notebooks added)."))
    where = "" if directory == folder.DEFAULT else f' "{directory}"'
    for name in folder.outdated(directory):
        print(f"There is a newer edition of {name.stem}. To take it and keep your answers, run:")
        print(printable(f"    labutils update {name.stem}{where}"))
    if not no_launch:
        sys.stdout.flush()
        sys.exit(folder.launch(directory))


def reset(lab: str, directory: Path | None) -> None:
    """Get a clean copy of a lab. The old file is kept."""
    name, directory = folder.find(lab), directory or folder.locate()
    _report(f"{directory / name} is now a clean copy.", folder.reset(directory, name))


def update(lab: str, directory: Path | None) -> None:
    """Take the newest edition of a lab, with your answers. The old file is kept."""
    name, directory = folder.find(lab), directory or folder.locate()
    _report(f"{directory / name} is now the newest edition.", folder.update(directory, name))


def grade(
    paths: list[Path], json: bool, csv: Path | None, feedback: Path | None, seed: int | None
) -> None:
    """Show your progress, or grade the given notebooks and folders."""
    if csv and ".ipynb" in csv.name.lower():
        raise CourseError(f"--csv names the gradebook to write, and {csv} is a notebook.")
    if seed is not None and seed < 0:
        raise CourseError("--seed must be 0 or more.")
    seed = secrets.randbelow(10**9) if seed is None else seed
    files = _handed_in(paths) if paths else _own_labs()
    graded: dict[Path, batch.Result] = {}
    terminal = sys.stderr.isatty()
    for result in batch.grade(files, seed):
        graded[result.file] = result
        if terminal:
            bar = "#" * (30 * len(graded) // len(files))
            print(f"\r[{bar:.<30}] {len(graded)}/{len(files)}", end="", file=sys.stderr, flush=True)
    if terminal:
        print(file=sys.stderr)
    results = [graded[file] for file in files]

    if json:
        print(gradebook.as_json(results, seed))
    else:
        score, most = sum(r.score for r in results), sum(len(r.verdicts) for r in results)
        print(f"{gradebook.as_table(results)}\n\n{score} of {most} points. Seed: {seed}.")
    if csv:
        gradebook.write_csv(results, csv)
    if feedback:
        gradebook.write_feedback(results, feedback)


def _handed_in(paths: list[Path]) -> list[Path]:
    notebooks, others = batch.find_notebooks(paths)
    others = [file for file in others if not file.name.startswith(".")]
    if others:
        _tell(f"Skipped {len(others)} file(s) with no .ipynb in the name, such as {others[0]}.")
    if not notebooks:
        _tell("No notebooks were found.")
    return notebooks


def _own_labs() -> list[Path]:
    notebooks, _ = batch.find_notebooks([place := folder.locate()])
    return [file for file in notebooks if file.parent == place and ".old-" not in file.name]


def _report(news: str, kept: Path | None) -> None:
    print(printable(news + (f" Your old file is kept as {kept.name}." if kept else "")))
    print("If it is open in JupyterLab, choose File > Reload Notebook from Disk.")


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
