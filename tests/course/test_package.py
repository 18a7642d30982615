"""The package stands alone: built into a wheel from a git URL, it brings the whole course."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from jupyter_server.extension.config import ExtensionConfigManager

from labutils.course import folder
from labutils.paths import NOTEBOOKS, ROOT
from labutils.version import of_clone, version
from tests.course import NAME, POINTS, graded, labutils

RUN = """
import labutils, nbclient, nbformat, sys
from labutils import paths
assert paths.DATA.is_relative_to(sys.prefix) and (paths.DATA / "licenses").is_dir(), paths.DATA
nbclient.execute(nbformat.read(sys.argv[1], as_version=4))
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    unwanted = shutil.ignore_patterns(".*", "my-labs", "__pycache__", "build")
    return shutil.copytree(ROOT, tmp_path / "机器学习 课程", ignore=unwanted)


def built(source, kind):
    (wheel,) = WheelBuilder(str(source)).build(directory=str(source / "dist"), versions=[kind])
    return Path(wheel)


def test_the_version_changes_with_what_is_shipped_and_with_nothing_else(source):
    versions = [of_clone(source)]
    assert labutils("--version").stdout == f"labutils {versions[0]}\n"
    for stray in ("notebooks/.ipynb_checkpoints/a.ipynb", "labutils/__pycache__/a.pyc", "a.txt"):
        (source / stray).parent.mkdir(exist_ok=True)
        (source / stray).touch()
    assert of_clone(source) == versions[0]
    for name in (f"notebooks/{NAME}", "labutils/paths.py", "data/SOURCES.md", "pyproject.toml"):
        with (source / name).open("a") as file:
            file.write("\n")
        versions.append(of_clone(source))
    assert len(set(versions)) == 5
    wheel = built(source, "standard")
    assert versions[-1] in wheel.name
    with ZipFile(wheel) as archive:
        assert not [name for name in archive.namelist() if "/solutions/" in name or "/src/" in name]


def test_jupyter_can_switch_the_server_extension_off(source, tmp_path):
    with ZipFile(built(source, "editable")) as archive:
        archive.extractall(tmp_path / "site")
    (settings,) = map(str, tmp_path.glob("site/*.data/data/etc/jupyter"))
    written_to = f"{settings}/jupyter_server_config.d"  # as the `disable` command chooses it
    manager = ExtensionConfigManager(read_config_path=[settings], write_config_dir=written_to)
    assert manager.enabled("labutils.course.server")
    manager.disable("labutils.course.server")
    assert not manager.enabled("labutils.course.server")


def test_an_editable_install_needs_no_pth_file_and_no_encoding(source, tmp_path):
    site = tmp_path / "site"
    with ZipFile(built(source, "editable")) as archive:
        archive.extractall(site)
    assert not any(path.read_bytes().strip() for path in site.glob("*.pth"))
    assert (site / "labutils/__init__.py").read_bytes().isascii()
    (extension,) = site.glob("*.data/data/share/jupyter/labextensions/labutils")
    build = json.loads((extension / "package.json").read_bytes())["jupyterlab"]["_build"]
    assert (extension / build["load"]).is_file()
    (source / "labutils" / "paths.py").write_text("raise SystemExit('the clone is in use')")
    assert labutils("--version", cwd=site).stderr == "the clone is in use\n"
    source.rename(tmp_path / "moved")
    assert "Set it up again" in labutils("--version", cwd=site, errors="replace").stderr


@pytest.mark.slow
def test_installed_from_git_it_starts_runs_and_grades(source, tmp_path):
    home = tmp_path / "home"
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

    assert version() in labutils("--version", python=python, cwd=home).stdout
    assert labutils("start", "--no-launch", python=python, cwd=home).returncode == 0
    assert all((home / "my-labs" / name).exists() for name in folder.course_files())
    solved = shutil.copy(NOTEBOOKS / "solutions" / NAME, home)
    subprocess.run([python, "-c", RUN, solved], check=True, cwd=home)
    assert graded(solved, python=python, cwd=home)[0]["score"] == POINTS
