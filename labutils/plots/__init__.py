"""Figures, in matplotlib only. Each function draws on `ax`, or on a new figure, and returns it.

The general plots are here by name. The others are in a module for each topic, loaded on first
use: `plots.descent.gradient_field(…)`.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from labutils.plots.classes import decision_boundary, scatter_classes
from labutils.plots.data import curve, scatter
from labutils.plots.descent import cost_contour, cost_history
from labutils.plots.style import panels

__all__ = [
    "cost_contour",
    "cost_history",
    "curve",
    "decision_boundary",
    "scatter_classes",
    "panels",
    "scatter",
]


def __getattr__(name: str) -> Any:
    if name.startswith("_") or not find_spec(f"{__name__}.{name}"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
