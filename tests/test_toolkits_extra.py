"""Without the `toolkits` extra, a toolkit notebook stops at once and says how to install it."""

import shlex
import subprocess
import sys

import nbformat
import pytest
from packaging.requirements import Requirement

from labutils import kernel
from labutils.paths import NOTEBOOKS, ROOT

PIP = [sys.executable, "-m", "pip", "install"]


def command_in(message):
    return shlex.split(str(message).splitlines()[-1].removeprefix("!"))


@pytest.mark.parametrize("name", ["scikit_learn", "keras", "xgboost"])
def test_first_cell_gives_the_command_for_a_clone(name):
    notebook = nbformat.read(NOTEBOOKS / "toolkits" / f"{name}.ipynb", as_version=4)
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    hide = "import sys; sys.modules |= dict.fromkeys(['sklearn', 'keras', 'tensorflow', 'xgboost'])"
    command = [sys.executable, "-X", "utf8", "-c", f"{hide}\n{first}"]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert finished.returncode == 1 and "Traceback" not in finished.stderr
    assert command_in(finished.stderr) == [*PIP, "-e", f"{ROOT}[toolkits]"]


def test_a_wheel_asks_for_this_platforms_libraries_and_never_for_the_course(monkeypatch, tmp_path):
    monkeypatch.setattr(kernel, "ROOT", tmp_path)
    with pytest.raises(SystemExit) as stop:
        kernel.require_toolkits("not_installed")
    command = command_in(stop.value)
    wanted = [Requirement(each) for each in command[len(PIP) :]]
    assert command[: len(PIP)] == PIP and all(each.specifier for each in wanted)
    names = sorted(each.name.removesuffix("-cpu") for each in wanted)
    assert names == ["keras", "scikit-learn", "tensorflow", "xgboost"]


def test_only_what_is_missing_is_named_and_a_namesake_does_not_count(monkeypatch, tmp_path):
    (tmp_path / "namesake").mkdir()
    (tmp_path / "namesake.ipynb").touch()
    monkeypatch.syspath_prepend(tmp_path)
    kernel.require_toolkits("numpy")
    with pytest.raises(SystemExit, match=r"needs namesake\. "):
        kernel.require_toolkits("numpy", "namesake")
