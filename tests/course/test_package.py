"""The package stands alone: built into a wheel from a git URL, it brings the whole course."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from labutils.course import folder
from labutils.paths import NOTEBOOKS, ROOT
from tests.course import NAME, graded, labutils

RUN = """
import labutils, nbclient, nbformat, sys
from labutils import paths
assert paths.DATA.is_relative_to(sys.prefix) and (paths.DATA / "licenses").is_dir(), paths.DATA
nbclient.execute(nbformat.read(sys.argv[1], as_version=4))
"""


def test_installed_from_git_it_starts_runs_and_grades(tmp_path):
    source, home = tmp_path / "source", tmp_path / "home"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "my-labs", "__pycache__"))
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    venv.create(tmp_path / "env")
    places = {"base": str(tmp_path / "env"), "platbase": str(tmp_path / "env")}
    python = shutil.which("python", path=sysconfig.get_path("scripts", vars=places))
    install = ["--python", python, "install", "--no-deps", f"git+{source.as_uri()}"]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    # The dependencies are borrowed. A folder added this way does not bring its editable installs.
    Path(sysconfig.get_path("purelib", vars=places), "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )
    shutil.rmtree(source, ignore_errors=True)
    home.mkdir()

    assert labutils("start", "--no-launch", python=python, cwd=home).returncode == 0
    assert all((home / "my-labs" / name).exists() for name in folder.course_files())
    solved = shutil.copy(NOTEBOOKS / "solutions" / NAME, home)
    subprocess.run([python, "-c", RUN, solved], check=True, cwd=home)
    assert graded(solved, python=python, cwd=home)[0]["score"] == 9
