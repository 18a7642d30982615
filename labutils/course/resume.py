"""Which cells "Carry on from here" runs. The JupyterLab extension in `labextension/` asks."""

import json
import re
from collections.abc import Container, Set

from IPython import get_ipython
from IPython.display import JSON

from labutils.course import folder
from labutils.course.files import Cell, Notebook, read_notebook, stamp
from labutils.course.names import names_in
from labutils.grading import labs
from labutils.locale import ENGLISH, languages
from labutils.paths import edition_folder


def cells_to_run(notebook: Notebook, here: int) -> list[int]:
    """The cells above `here` that are the learner's, or that the rest of the notebook needs.

    Only a cell of today's course is left out. Those are known to change nothing but their names.
    """
    ours, kept = _course_cells(notebook)
    code = {k: cell for k, cell in enumerate(notebook["cells"]) if cell["cell_type"] == "code"}
    theirs = {k for k, cell in code.items() if cell["source"] not in ours}
    for k in theirs:  # a function of theirs may read a variable that is set further down
        kept |= _may_read(code[k])
    chosen, needed = [], set[str]()
    for k in reversed(code):
        names = names_in(code[k])
        if k >= here or k in theirs or names.sets & (needed | kept):
            needed = (needed if k in theirs else needed - names.sets) | names.needs
            chosen.append(k)
    return sorted(k for k in chosen if k < here)


def plan(request: str) -> JSON:
    """The cells to run, and the others above whose results this kernel did not make."""
    notebook, here = json.loads(request)
    run, history = cells_to_run(notebook, here), get_ipython().user_ns["_ih"]
    above = enumerate(notebook["cells"][:here])
    earlier = [k for k, cell in above if k not in run and cell["source"] not in history]
    return JSON({"run": run, "earlier": earlier})


def _course_cells(notebook: Notebook) -> tuple[Container[str], set[str]]:
    """The lab's cells as they are handed out, and the names that its grader reads."""
    lab_id, language = stamp(notebook).get("lab"), stamp(notebook).get("language", ENGLISH)
    if lab_id not in labs.ids() or language not in languages():
        return (), set()
    cells = read_notebook(edition_folder(language) / folder.find(lab_id))["cells"]
    return {cell["source"] for cell in cells}, {each.name for each in labs.load(lab_id).functions}


def _may_read(cell: Cell) -> Set[str]:
    """In a cell with a magic, such as `%timeit`, any word may be a variable."""
    if re.search(r"^\s*[%!]", cell["source"], re.M):
        return set(re.findall(r"\w+", cell["source"]))
    return names_in(cell).needs
