"""Labelled points, and the regions that a classifier gives to each class."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from labutils.algorithms import Array, Data
from labutils.algorithms.inputs import (
    Classes,
    as_label_values,
    as_matrix,
    as_vector,
    is_text,
    names_of,
    require_same_rows,
)
from labutils.locale import tr
from labutils.plots import style
from labutils.plots.data import dots, line


def scatter_classes(
    X: Data, y: Data, names: Sequence[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Examples with two features, X (m, 2), marked by their label in y"""
    points = as_matrix(X, "X", columns=2)
    values = as_label_values(y)
    numbered = not is_text(values) and np.isin(values, range(len(style.COLOURS))).all()
    classes = Classes.of(y, len(names) if names else len(style.COLOURS) if numbered else None)
    if len(classes) > len(style.COLOURS):
        raise ValueError(
            tr(
                "y has {count} labels, and a plot can show {other_count}.",
                count=len(classes),
                other_count=len(style.COLOURS),
            )
        )
    labels, names = classes.numbers(y), classes.names(names)
    require_same_rows(X=X, y=y)
    ax = ax or style.panels()
    for k in np.unique(labels):
        dots(
            ax,
            points[labels == k, 0],
            points[labels == k, 1],
            k,
            label=names[k],
        )
    ax.set(xlim=style.span(points[:, 0]), ylim=style.span(points[:, 1]))
    style.legend(ax)
    return style.label(ax, *names_of(X))


def decision_boundary(
    probability: Callable[[Array], Data],
    X: Data,
    y: Data,
    threshold: float = 0.5,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Two classes, and where `probability`, a function of points (k, 2), crosses the threshold."""
    ax = scatter_classes(X, y, Classes.of(y).names(names and names[:2]), ax)
    points = grid(ax, 150)
    values = as_vector(probability(points), "probability(points)")
    require_same_rows(**{"points": points, "probability(points)": values})
    boundary(ax, values, threshold)
    return ax


def grid(ax: Axes, size: int = 70) -> Array:
    """Points (size², 2) that cover a panel. `boundary` and `regions` take a value for each."""
    return np.column_stack([side.ravel() for side in _mesh(ax, size)])


def boundary(ax: Axes, values: Array, level: float = 0.5, label: str = "boundary") -> None:
    """Tint class 1 where the values on a `grid` reach `level`, and draw the line where they do."""
    across, up = _mesh(ax, round(len(values) ** 0.5))
    heights = np.clip(np.nan_to_num(values.reshape(across.shape) - level), -1e9, 1e9)
    # `ax.contour` takes several times as long to set up its colours as this takes in all.
    contours: Any = contour_generator(
        across, up, heights, line_type="ChunkCombinedNan", fill_type="ChunkCombinedCode"
    )
    for colour, levels in zip(style.COLOURS, [(-2e9, -1e-300), (-1e-300, 2e9)]):
        (corners,), (codes,) = contours.filled(*levels)
        if corners is not None:
            look: style.Look = {"alpha": 0.13, "linewidth": 0, "antialiased": False, "zorder": 0}
            ax.add_artist(PathPatch(Path(corners, codes), facecolor=colour, **look))
    ((points,),) = contours.lines(0)
    places = np.empty((2, 0)) if points is None else points.T
    line(ax, places[0], places[1], color=style.INK, linewidth=1.5, label=label)


def regions(ax: Axes, classes: Array, label: str = "regions") -> None:
    """Tint each point of a `grid` in the colour of its class."""
    side = round(len(classes) ** 0.5)
    ax.imshow(
        classes.reshape(side, side),
        ListedColormap(style.COLOURS),
        vmin=0,
        vmax=len(style.COLOURS),
        extent=(*ax.get_xlim(), *ax.get_ylim()),
        origin="lower",
        aspect="auto",
        interpolation="nearest",
        alpha=0.16,
        label=label,
    )


def _mesh(ax: Axes, size: int) -> tuple[Array, ...]:
    return np.meshgrid(np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size))
