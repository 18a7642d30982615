"""A network's units: how they are joined, and how strongly each one answers."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from labutils.algorithms import Array
from labutils.algorithms.inputs import require_count
from labutils.locale import N_, tr
from labutils.plots import style


def diagram(sizes: Sequence[int], ax: Axes | None = None) -> Axes:
    """A small network, such as [2, 3, 1]: a circle for each unit and a line for each weight."""
    require_count(**{f"sizes[{i}]": size for i, size in enumerate(sizes)})
    ax = ax or style.panels(height=2.6)
    layers = [[(k, (size - 1) / 2 - j) for j in range(size)] for k, size in enumerate(sizes)]
    for before, after in pairwise(layers):
        for ends in product(before, after):
            ax.plot(*np.transpose(ends), color=style.GREY, linewidth=1)
    top = max(sizes) / 2
    for k, places in enumerate(layers):
        kind = (
            N_("layer {number} (output)") if k == len(sizes) - 1 else N_("layer {number} (hidden)")
        )
        shape, colour = ("o", style.BLUE) if k else ("s", style.GREY)
        ax.plot(*np.transpose(places), shape, color=colour, markersize=min(22, 50 / top))
        ax.text(k, top, tr(kind, number=k) if k else tr("inputs"), ha="center", size=10)
    ax.set(xlim=(-0.4, len(sizes) - 0.6), ylim=(-top, top * 1.25))
    ax.set_axis_off()
    return ax


def bar_backdrop(ax: Axes, count: int, limits: tuple[float, float], *labels: str) -> None:
    """Axes for `count` of `bars`. The labels are those of x, y and the title."""
    ax.set(xlim=(-0.7, count - 0.3), ylim=limits, xticks=range(0, count, -(-count // 10)))
    style.label(ax, *labels)


def bars(ax: Axes, heights: Array, label: str, colour: str = style.BLUE) -> None:
    """Upright bars at 0, 1, 2, … They are one broken line, which draws much faster than `ax.bar`."""
    places, gaps = np.arange(len(heights)), np.full(len(heights), np.nan)
    width = 0.7 * 72 * ax.bbox.width / ax.figure.dpi / np.ptp(ax.get_xlim())
    look: style.Look = {"color": colour, "linewidth": width, "solid_capstyle": "butt"}
    across, up = np.c_[places, places, gaps].ravel(), np.c_[0 * places, heights, gaps].ravel()
    ax.plot(across, up, label=label, **look)


def active_side(ax: Axes, w: Array, b: float, label: str) -> None:
    """Draw the line w·x + b = 0, and tint the side where it is positive."""
    limits = ax.get_xlim(), ax.get_ylim()
    corners = np.array(list(product(*limits)))[[0, 1, 3, 2, 0]]
    outline, crossings = [], []
    for (start, z_start), (end, z_end) in pairwise(zip(corners, corners @ w + b)):
        if z_start >= 0:
            outline.append(start)
        if (z_start >= 0) != (z_end >= 0):
            crossings.append(start + (end - start) * z_start / (z_start - z_end))
            outline.append(crossings[-1])
    if outline:
        ax.add_artist(Polygon(outline, color=style.GREEN, alpha=0.18, linewidth=0))
    ax.plot(*np.reshape(crossings, (-1, 2)).T, color=style.INK, linewidth=1.5, label=label)
