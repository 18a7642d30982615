"""Gymnasium's lunar lander. Nothing else imports Gymnasium, so the course runs without it."""

import sys
import sysconfig
from importlib import import_module
from typing import Any

NOT_INSTALLED = """\
The lunar lander is not available, because {name} cannot be imported here.
Every exercise and question works without it. Only the lander's cells are skipped.
{advice}"""

_INSTALL = """\
run this in a new cell, and then restart the kernel:

    %pip install "gymnasium[box2d]>=1.3\""""

_OLDER_PYTHON = """\
Box2D has no ready-made package for Python 3.14 or newer. Install Python 3.13, delete the
folder .venv in the course's folder, and set the course up again. Your labs are kept.

    make lab PYTHON=python3.13

On Windows, follow the README, and begin with `py -3.13 -m venv .venv`.
The README's conda commands work too: they bring Python 3.12."""

_ARM_LINUX = """\
Box2D has no ready-made package for Linux on Arm, so it must be compiled. Install the tools
in a terminal. On Debian or Ubuntu:

    sudo apt install g++ swig python3-dev

Then run this in a new cell, and restart the kernel:

    %pip install gymnasium pygame-ce box2d-py==2.3.8"""

_INTEL_PYTHON = f"""\
Box2D has no ready-made package for this kind of Python. On Windows, also on Arm, install the
64-bit Intel (x86-64) version of Python 3.13. Delete the folder .venv in the course's folder,
and follow the README with that Python. If this message appears again,
{_INSTALL}"""


def lunar_lander() -> Any:
    """A new `LunarLander-v3`. Where it cannot be had, this says what to do and returns None."""
    for name in ("gymnasium", "Box2D", "pygame"):
        try:
            import_module(name)
        except ImportError:
            advice = install_advice(sysconfig.get_platform(), sys.version_info[:2])
            print(NOT_INSTALLED.format(name=name, advice=advice))
            return None
    return import_module("gymnasium").make("LunarLander-v3")


def install_advice(platform: str, python: tuple[int, int]) -> str:
    """How to get Box2D. `platform` is Python's own, which may be emulated."""
    if platform == "linux-aarch64":
        return _ARM_LINUX
    if not platform.startswith(("macosx", "linux-x86_64", "win-amd64")):
        return _INTEL_PYTHON
    return _OLDER_PYTHON if python >= (3, 14) else f"To get it, {_INSTALL}"
