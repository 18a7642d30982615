"""Set the course up in a virtual environment, unless that is done already.

It runs before anything is installed, on whatever Python the user has, so it needs only the
standard library of Python 3.8.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from importlib.util import find_spec
from pathlib import Path

CLONE = Path(__file__).resolve().parents[1]
OLDEST = (3, 11)
PYTHON = "Scripts/python.exe" if os.name == "nt" else "bin/python"
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "labutils"]  # the course itself is built
# The first import compiles these and lists the fonts, which can happen while JupyterLab opens.
WARM_UP = "import ipykernel.kernelapp, pandas, matplotlib.pyplot, anywidget, labutils.explorers"


def main() -> None:
    parser = argparse.ArgumentParser(description="Set the course up.")
    parser.add_argument("extras", nargs="*", help="such as toolkits or dev")
    parser.add_argument("--venv", type=Path, default=CLONE / ".venv")
    parser.add_argument("--constraint", type=Path, default=CLONE / "constraints.txt")
    parser.add_argument("--newest", action="store_true", help="ignore the tested versions")
    parser.add_argument("--this-python", action="store_true", help="replace any other in the venv")
    options = parser.parse_args()
    folder, pins = options.venv.absolute(), None if options.newest else options.constraint.resolve()

    found = interpreter(python_in(folder))
    is_new = not found or (options.this_python and found != interpreter(sys.executable))
    if is_new:
        create(folder)
    stamps = [folder / f"has-{part}" for part in ("course", *options.extras)]
    wanted = fingerprint(pins)
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing the course. This needs the internet, and may take a minute.", flush=True)
    try:
        install(python_in(folder), options.extras, pins)
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        if is_new:  # so that the next try may use another Python
            shutil.rmtree(folder)
        sys.exit("The install did not finish. Your labs are untouched, and you can try again.")
    for stamp in stamps:
        stamp.write_text(wanted)
    if not options.extras:
        quiet = subprocess.DEVNULL
        subprocess.Popen([python_in(folder), "-c", WARM_UP], stdout=quiet, stderr=quiet)


def python_in(folder: Path) -> str:
    return str(folder / PYTHON)


def interpreter(python: str) -> str:
    """Which Python this is, or nothing if it does not run or is too old."""
    code = f"import sys; assert sys.version_info >= {OLDEST}; print(ascii(sys.version))"
    try:
        return subprocess.run([python, "-I", "-c", code], capture_output=True).stdout.decode()
    except OSError:
        return ""


def create(folder: Path) -> None:
    if sys.version_info < OLDEST:
        sys.exit(
            f"ML Labs needs Python 3.11 or newer, and this is {sys.version.split()[0]}. Install a "
            "newer one. With make, you can name it: make lab PYTHON=python3.12"
        )
    if any(folder.glob("*")) and not (folder / "pyvenv.cfg").exists():
        sys.exit(f"{folder} is not a virtual environment. Move it away, and try again.")
    if Path(sys.prefix).resolve() == folder.resolve():
        sys.exit(f"{folder} cannot be rebuilt by its own Python. Name another.")
    venv.create(folder, clear=True, symlinks=os.name != "nt")


def fingerprint(pins: Path | None) -> str:
    """It changes when the install must be done again, as after `git pull` or moving the folder."""
    copied = sorted(CLONE.glob("labutils/course/labextension/*"))
    files = [CLONE / "pyproject.toml", CLONE / "hatch_build.py", *copied, *([pins] if pins else [])]
    return hashlib.sha256(bytes(CLONE) + b"".join(map(Path.read_bytes, files))).hexdigest()


def install(python: str, extras: list[str], pins: Path | None) -> None:
    """With uv, which takes a fraction of pip's time. It is not kept, as it is large."""
    course = ["--editable", f".[{','.join(extras)}]" if extras else "."]
    # uv splits this option at spaces, which the path to the clone may hold.
    limits = [*WHEELS_ONLY, *(["--constraint", os.path.relpath(pins, CLONE)] if pins else [])]
    # The user's own pip is ready at once. A new one takes seconds to unpack.
    pip = [sys.executable if find_spec("pip") else with_pip(python), "-m", "pip"]
    with tempfile.TemporaryDirectory() as scratch:
        try:
            fetch = ["install", "--quiet", "--no-compile", "--no-user", "--target", scratch]
            run([*pip, *fetch, *limits, "uv"], PIP_ROOT_USER_ACTION="ignore")
            (uv,) = (path for path in Path(scratch).glob("*/uv*") if is_uv(path))
            uv_pip = [str(uv), "pip", "install", "--quiet", "--python", python]
            run([*uv_pip, *limits, "pip", *course], **mirror(pip))
        except (subprocess.CalledProcessError, OSError):
            # Only pip knows the rest of its settings, such as a campus's proxy or certificate.
            print("Trying again with pip, which is slower.", flush=True)
            run(
                [
                    with_pip(python),
                    "-m",
                    "pip",
                    "install",
                    "--quiet",
                    "--no-compile",
                    *limits,
                    *course,
                ]
            )


def is_uv(path: Path) -> bool:
    return path.name in ("uv", "uv.exe") and path.is_file()


def with_pip(python: str) -> str:
    if subprocess.run([python, "-c", "import pip"], capture_output=True).returncode:
        if not find_spec("ensurepip"):
            print("This Python has no pip. On Debian or Ubuntu, install python3-venv.")
        run([python, "-m", "ensurepip", "--default-pip"])
    return python


def mirror(pip: list[str]) -> dict[str, str]:
    """The package index that the user has chosen for pip, as a setting for uv."""
    listing = subprocess.run([*pip, "config", "list"], capture_output=True).stdout
    settings = dict(line.partition("=")[::2] for line in listing.decode("latin-1").splitlines())
    for section in (":env:", "install", "global"):
        if address := settings.get(f"{section}.index-url"):
            return {"UV_DEFAULT_INDEX": address.strip("'")}
    return {}


def run(command: list[str], **settings: str) -> None:
    defaults = {"PIP_DISABLE_PIP_VERSION_CHECK": "1", "PIP_REQUIRE_VIRTUALENV": "0", **settings}
    subprocess.run(command, cwd=CLONE, env={**defaults, **os.environ}, check=True)


if __name__ == "__main__":
    main()
