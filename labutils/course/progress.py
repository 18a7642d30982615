"""How far a learner has come, from their saved notebooks, and where to carry on.

As a program, it prints the statuses in one file for `lab.score()`.
"""

import filecmp
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from labutils.course import folder
from labutils.course.files import CourseError, read_notebook, write_atomically
from labutils.course.launch import START_PAGE
from labutils.grading import labs
from labutils.locale import N_, language, speaking, tr
from labutils.paths import edition_folder

if TYPE_CHECKING:
    from labutils.course.marking.batch import Result

CALL = "labutils.progress()"
_NO_LABS = N_("There are no labs in this folder. Run this in the folder that holds your labs.")
_BEGIN = N_("You have no saved answers yet. Begin with **{lab}**.")
_NEXT_LAB = N_("Your next lab is **{lab}**.")
_CARRY_ON = N_(
    "Carry on with **{place}** in {lab}. When it opens, choose "
    "**Run → Run All Above Selected Cell**."
)
_FINISHED = N_("You have finished every lab.")
_HEADINGS = N_("| Lab | Points | Challenges | Next |")


def progress() -> None:
    """Show the points in each lab that you have saved in this folder, and where to carry on."""
    from IPython.display import display

    display(_forms(Path()), raw=True)


def update_start_page(directory: Path) -> None:
    """Store the progress as the output of the start page's cell, so that it shows on opening."""
    with suppress(CourseError, OSError):  # a damaged or read-only page must not stop the launch
        page = read_notebook(directory / START_PAGE)
        for cell in page["cells"]:
            if cell.get("cell_type") == "code" and CALL in cell["source"]:
                outputs = [
                    {"output_type": "display_data", "data": _forms(directory), "metadata": {}}
                ]
                if cell.get("outputs") != outputs:
                    cell["outputs"] = outputs
                    text = json.dumps(page, indent=1, ensure_ascii=False)
                    write_atomically(directory / START_PAGE, f"{text}\n".encode())
                return


def summary(directory: Path) -> str:
    """In Markdown."""
    files = [directory / folder.find(lab_id).name for lab_id in labs.ids()]
    files = [file for file in files if file.is_file()]
    if not files:
        return tr(_NO_LABS)
    shipped = edition_folder(language())
    touched = [file for file in files if not filecmp.cmp(file, shipped / file.name)]
    results = sorted(_marked(touched), key=lambda result: files.index(result.file))
    begun = [result for result in results if result.problem or _attempted(result)]
    unfinished = [result for result in begun if _next_cell(result)]
    fresh = [file for file in files if file not in [result.file for result in begun]]

    if unfinished:
        last = max(unfinished, key=lambda result: result.file.stat().st_mtime)
        advice = tr(_CARRY_ON, place=_next_link(last), lab=_link(last.file))
    elif fresh:
        advice = tr(_NEXT_LAB if begun else _BEGIN, lab=_link(fresh[0]))
    else:
        advice = "" if any(result.problem for result in begun) else tr(_FINISHED)
    table = [tr(_HEADINGS), "|---|--:|--:|---|", *map(_row, begun)] if begun else []
    return "\n".join([advice, "", *table]).strip()


def _forms(directory: Path) -> dict[str, str]:
    with speaking(folder.language_of(directory)):
        return dict.fromkeys(("text/markdown", "text/plain"), summary(directory))


def _marked(files: list[Path]) -> "list[Result]":
    if not files:
        return []
    from labutils.course.marking import batch  # a first start has no need to load the marker

    return list(batch.grade(files, seed=0, confined=False))


def _attempted(result: "Result") -> set[str]:
    verdicts = result.verdicts + result.challenges
    return {each.name for each in verdicts if each.status != "not_started"}


def _next_cell(result: "Result") -> tuple[str, str] | None:
    """The name and cell id of the first open item from the last attempt on, or else the first."""
    names = {f"exercise-{each.name}": each for each in result.exercises}
    names |= {f"question-{each.name}": each for each in result.questions}
    ids = [cell.get("id") for cell in read_notebook(result.file)["cells"]] if names else []
    order = sorted(names, key=lambda id: ids.index(id) if id in ids else len(ids))
    last = max((k for k, id in enumerate(order) if names[id].name in _attempted(result)), default=0)
    open_ids = (id for id in order[last:] + order[:last] if not names[id].passed)
    return next(((names[id].name, id) for id in open_ids), None)


def _row(result: "Result") -> str:
    if result.problem:
        return f"| {_link(result.file)} | | | {result.problem} |"
    solved = sum(each.passed for each in result.challenges)
    points = f"{result.score} / {len(result.verdicts)}"
    challenges = f"{solved} / {len(result.challenges)}" if result.challenges else ""
    return f"| {_link(result.file)} | {points} | {challenges} | {_next_link(result) or '✓'} |"


def _next_link(result: "Result") -> str:
    found = _next_cell(result)
    return f"[{found[0]}]({quote(result.file.name)}#cell-id={found[1]})" if found else ""


def _link(file: Path) -> str:
    lab_id = next(each for each in labs.ids() if file.name.startswith(f"{each}_"))
    return f"[{lab_id}]({quote(file.name)})"


if __name__ == "__main__":
    (marks,) = _marked([Path(sys.argv[1])])
    statuses = {each.name: each.status for each in marks.verdicts + marks.challenges}
    print(json.dumps({marks.lab: statuses}))
