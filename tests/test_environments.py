import sys

import pytest

from labutils.environments import install_advice, lunar_lander


@pytest.mark.parametrize("missing", ["gymnasium", "Box2D", "pygame"])
def test_a_missing_package_is_named(missing, monkeypatch, capsys):
    if missing == "pygame":
        pytest.importorskip("Box2D")
    monkeypatch.setitem(sys.modules, missing, None)
    assert lunar_lander() is None
    assert f"{missing} cannot be imported" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("platform", "python", "says"),
    [
        ("linux-x86_64", (3, 11), "To get it, run this"),
        ("macosx-11.0-arm64", (3, 13), "To get it, run this"),
        ("win-amd64", (3, 12), "To get it, run this"),
        ("linux-x86_64", (3, 14), "PYTHON=python3.13"),
        ("win-amd64", (3, 14), "py -3.13"),
        ("linux-aarch64", (3, 12), "must be compiled"),
        ("linux-aarch64", (3, 14), "must be compiled"),
        ("win-arm64", (3, 12), "x86-64"),
    ],
)
def test_advice_fits_the_platform(platform, python, says):
    assert says in install_advice(platform, python)
