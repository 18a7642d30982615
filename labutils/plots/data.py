"""Points and curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from labutils.algorithms import Array, Data
from labutils.algorithms.inputs import as_examples, as_vector, names_of, require_same_rows
from labutils.locale import tr
from labutils.plots import style


def scatter(
    x: Data, y: Data, xlabel: str | None = None, ylabel: str | None = None, ax: Axes | None = None
) -> Axes:
    """One dot for each example. A Series names its own axis."""
    X, targets = as_examples(x, y, columns=1)
    ax = ax or style.panels()
    dots(ax, X[:, 0], targets, label=tr("data"))
    return style.label(ax, xlabel or names_of(x)[0], ylabel or names_of(y, "y")[0])


def curve(
    x: Data,
    curves: Mapping[str, Data],
    xlabel: str | None = None,
    ylabel: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Named curves over x, each in its own colour and dash."""
    ax = ax or style.panels()
    across = as_vector(x, "x")
    order = np.argsort(across)
    for k, (name, heights) in enumerate(curves.items(), start=len(ax.lines)):
        require_same_rows(**{"x": x, f"curves[{name!r}]": heights})
        look: style.Look = {
            "color": style.COLOURS[k % 8],
            "linestyle": style.DASHES[(len(ax.lines) - _dotted(ax)) % 4],
        }
        ax.plot(across[order], as_vector(heights, name)[order], label=name, linewidth=2, **look)
    style.legend(ax)
    return style.label(ax, xlabel, ylabel)


def dots(ax: Axes, x: Array, y: Array, kind: int = 0, **look: Any) -> None:
    """Markers in the colour and shape of class `kind`. Much quicker to draw than `ax.scatter`."""
    usual: style.Look = {
        "color": style.COLOURS[kind % 8],
        "marker": style.MARKERS[kind % 8],
        "markersize": 5 if len(x) < 500 else 2.5,
        "markeredgewidth": 0,
        "alpha": 0.65,
    }
    ax.plot(x, y, linestyle="", **(usual | look))


def residuals(ax: Axes, x: Array, y: Array, predictions: Array) -> None:
    """A thin line from each example to its prediction."""
    gaps = np.full(len(x), np.nan)  # one broken line draws faster than many lines
    ends = np.column_stack([x, x, gaps]).ravel(), np.column_stack([y, predictions, gaps]).ravel()
    ax.plot(*ends, color=style.GREY, linewidth=0.7, label="residuals")


def _dotted(ax: Axes) -> int:
    return sum(line.get_linestyle() == "None" for line in ax.lines)


def line(ax: Axes, across: Data, up: Data, **look: Any) -> None:
    """`ax.plot` in half the time, for a panel whose limits are set."""
    ax.add_artist(Line2D(across, up, **look))
