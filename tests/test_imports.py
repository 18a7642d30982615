"""Imports point one way."""

import ast
import sys

import pytest

from labutils.paths import ROOT

MAY_IMPORT = {
    "algorithms": {"numpy"},
    "plots": {"numpy", "matplotlib", "contourpy", "PIL", "labutils.algorithms"},
}
NEVER_IMPORTS = {
    "explorers": {"labutils.grading", "labutils.course", "matplotlib.pyplot"},
    "grading": {"labutils.explorers", "labutils.plots", "labutils.course", "matplotlib", "pandas"},
}


def imports(layer):
    for file in (ROOT / "labutils" / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (prefix + alias.name for alias in node.names)


def within(name, packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_lower_layers_import_only_what_is_below_them(layer):
    allowed = MAY_IMPORT[layer] | {f"labutils.{layer}", "labutils.locale"} | sys.stdlib_module_names
    assert {name for name in imports(layer) if not within(name, allowed)} == set()


@pytest.mark.parametrize("layer", NEVER_IMPORTS)
def test_middle_layers_import_nothing_beside_or_above_them(layer):
    assert {name for name in imports(layer) if within(name, NEVER_IMPORTS[layer])} == set()
