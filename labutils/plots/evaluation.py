"""Training and validation errors side by side, and confusion matrices."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from labutils.algorithms import Array, Data
from labutils.algorithms.inputs import as_labels, as_matrix, as_vector, require_same_rows
from labutils.locale import N_, tr
from labutils.plots import style
from labutils.plots.data import line

SETS: dict[str, style.Look] = {
    N_("training"): {"color": style.BLUE, "linestyle": "-", "marker": "o", "markersize": 4},
    N_("validation"): {"color": style.RED, "linestyle": "--", "marker": "s", "markersize": 4},
}
OFF_SCALE: style.Look = {"color": style.RED, "linestyle": "", "marker": "^", "markersize": 8}
MARK: style.Look = {"color": style.GREEN, "linewidth": 5, "alpha": 0.35}
BASELINE: style.Look = {"color": style.INK, "linestyle": ":", "linewidth": 1.2}


def error_curves(
    settings: Data,
    train_errors: Data,
    val_errors: Data,
    xlabel: str,
    title: str | None = None,
    baseline: float | None = None,
    top: float | None = None,
    log: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Both errors against a setting, such as the degree. Errors above `top` are marked there."""
    require_same_rows(settings=settings, train_errors=train_errors, val_errors=val_errors)
    across = as_vector(settings, "settings")
    errors = as_vector(train_errors, "train_errors"), as_vector(val_errors, "val_errors")
    if log and across.min() <= 0:
        raise ValueError(
            tr("A log axis needs settings above 0, but one is {least:g}.", least=across.min())
        )
    ax = ax or style.panels()
    top = top or 1.1 * max(np.max(errors), baseline or 0) or 1.0
    error_axes(ax, across, xlabel, top, log)
    error_lines(ax, across, *errors)
    entries = set_entries() | ({tr("off the scale"): OFF_SCALE} if np.max(errors) > top else {})
    if baseline is not None:
        ax.axhline(baseline, label="baseline", **BASELINE)
        entries[tr("baseline")] = BASELINE
    style.legend(ax, entries)
    return style.label(ax, title=title)


def set_entries() -> dict[str, style.Look]:
    """The legend of `error_lines`."""
    return {tr(name): look for name, look in SETS.items()}


def error_axes(ax: Axes, settings: Array, xlabel: str, top: float, log: bool = False) -> None:
    """Empty axes for `error_lines`."""
    limits = np.exp(style.span(np.log(settings))) if log else style.span(settings)
    ax.set(xlim=limits, ylim=(0, top))
    if log:
        style.log_axis(ax, "x")
    else:
        ax.locator_params("x", nbins=7, integer=True)
    style.label(ax, tr("{name} (log scale)", name=xlabel) if log else xlabel, tr("error"))


def error_lines(ax: Axes, settings: Data, train: Data, val: Data, suffix: str = "") -> None:
    """The two curves, with a triangle wherever one is above the top of the axes."""
    for (name, look), errors in zip(SETS.items(), (train, val)):
        line(ax, settings, errors, label=name + suffix, **look)
    top = ax.get_ylim()[1]
    if (beyond := np.maximum(train, val) > top).any():
        places = np.asarray(settings)[beyond]
        line(ax, places, np.full(len(places), 0.97 * top), label="off the scale", **OFF_SCALE)


def confusion(counts: Data, names: Sequence[str] | None = None, ax: Axes | None = None) -> Axes:
    """A confusion matrix (K, K) with true classes as rows: right answers blue, mistakes red."""
    table = as_matrix(counts, "counts")
    K = len(table) if names is None else len(names)
    if table.shape != (K, K):
        raise ValueError(
            tr(
                "counts must have shape ({K}, {K}) for {K} classes, not {shape}.",
                K=K,
                shape=table.shape,
            )
        )
    as_labels(table.ravel(), "counts", classes=None)
    ax = ax or style.panels(height=4)
    confusion_axes(ax, range(K) if names is None else names)
    confusion_cells(ax, table)
    return ax


def confusion_axes(ax: Axes, names: Sequence[object]) -> None:
    """Empty axes for `confusion_cells`."""
    K = len(names)
    ax.set(xlim=(-0.5, K - 0.5), ylim=(K - 0.5, -0.5))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_ticks(range(K), [str(name) for name in names], parse_math=False)
    style.label(ax, tr("predicted class"), tr("true class"), tr("Confusion matrix"))


def confusion_cells(ax: Axes, counts: Array) -> None:
    """Each count in its cell. Mistakes have a colour scale of their own, so that a few show."""
    right = np.eye(len(counts), dtype=bool)
    colours = np.where(right[:, :, None], to_rgba(style.BLUE), to_rgba(style.RED))
    most = np.where(right, counts[right].max(), counts[~right].max(initial=0))
    colours[:, :, 3] = 0.5 * np.sqrt(counts / np.maximum(most, 1))
    edges = np.arange(len(counts) + 1) - 0.5
    ax.pcolormesh(edges, edges, colours)
    for (i, j), count in np.ndenumerate(counts):
        if count or len(counts) == 2:
            size = 14 if len(counts) == 2 else 9
            ax.text(
                j, i, f"{count:.0f}", ha="center", va="center", size=size, label=f"cell {i} {j}"
            )
