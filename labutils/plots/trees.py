"""Decision trees as diagrams, and what they rely on."""

import textwrap
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text

from labutils.algorithms import Array
from labutils.algorithms._trees.builder import Tree
from labutils.algorithms.inputs import require_count
from labutils.algorithms.tree_models import TreeModel
from labutils.locale import N_, tr, tr_count
from labutils.plots import style
from labutils.plots.diagrams.kit import tint

DOWNWARDS, SIDEWAYS = N_("Yes goes left, and no goes right"), N_("Yes goes up, and no goes down")
MOST_LEAVES = 256
LETTERS_IN_A_LINE, POINTS = 26, 8
PAGE, TITLE, BETWEEN_BOXES, BETWEEN_LEVELS = 10.5, 0.35, 0.16, 0.34  # inches


def diagram(
    model: TreeModel, levels: int = 3, names: Sequence[str] | None = None, ax: Axes | None = None
) -> Axes:
    """The first `levels` of questions of a model's first tree. `names` renames its classes.

    The figure grows with the tree, and a tree that is too wide for the page lies on its side.
    In an `ax` of your own, the text shrinks to fit.
    """
    from matplotlib import pyplot

    require_count(levels=levels)
    if model.alpha:
        raise ValueError(
            tr("A boosted tree holds corrections, not predictions. Draw a plain tree.")
        )
    if names and (model.classes is None or len(names) != len(model.classes)):
        raise ValueError(
            tr(
                "names must hold one name for each class of the model: {classes}.",
                classes=model.classes,
            )
        )
    tree = model.trees[0].cut(levels)
    if (leaves := np.sum(tree.feature < 0)) > MOST_LEAVES:
        raise ValueError(
            tr(
                "The diagram would have {leaves:,} leaves, and the limit is {most}. Lower levels.",
                leaves=leaves,
                most=MOST_LEAVES,
            )
        )
    figure = None if ax else pyplot.figure()
    ax = ax or pyplot.axes()
    boxes = [_box(ax, *_node(model, tree, node, names)) for node in range(len(tree.depth))]
    sizes = np.array([each.get_window_extent().size for each in boxes]) / ax.figure.dpi
    splits = forks(model, tree)
    places, branches, room = _arrange(splits, tree.depth, sizes)
    if sideways := room[0] > PAGE:
        places, branches, room = (
            each[..., ::-1] for each in _arrange(splits, tree.depth, sizes[:, ::-1])
        )

    margin = max(3 - room[0], 0) / 2  # so that the title of a tiny tree fits
    ax.set(xlim=(-margin, room[0] + margin), ylim=(room[1], 0))
    if figure:
        figure.set_size_inches(room[0] + 2 * margin, room[1] + TITLE)
        ax.set_position((0, 0, 1, room[1] / (room[1] + TITLE)))
    scale = min(1, *np.divide(ax.bbox.size, ax.figure.dpi) / (room[0] + 2 * margin, room[1]))
    for each, place in zip(boxes, places):
        each.set(position=place, fontsize=POINTS * scale)
    ax.plot(*branches.T, color=style.GREY, linewidth=1.2, label="branches")
    style.label(ax, title=tr(SIDEWAYS if sideways else DOWNWARDS)).set_axis_off()
    return ax


def importances(model: TreeModel, most: int = 8, ax: Axes | None = None) -> Axes:
    """A bar for each of the columns that gained most."""
    require_count(most=most)
    names, shares = zip(*list(model.importances().items())[: int(most)][::-1])
    ax = ax or style.panels(height=1 + 0.25 * len(names))
    ax.barh(range(len(names)), 100 * np.array(shares), color=style.BLUE)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    return style.label(ax, tr("share of all the gain (%)"))


def forks(model: TreeModel, tree: Tree) -> Array:
    """Each node that asks a question, with its yes and its no: (questions, 3), from the root down."""
    nodes = np.flatnonzero(tree.feature >= 0)
    below = tree.child[nodes]
    above = below + 1
    yes_is_above = model.yes_or_no[tree.feature[nodes]]
    return np.where(yes_is_above, [nodes, above, below], [nodes, below, above]).T


def question(model: TreeModel, tree: Tree, node: int, gap: str = "\n") -> str:
    j = tree.feature[node]
    name = model.encoding.names[j]
    if not model.yes_or_no[j]:
        return f"{name}{gap}≤ {tree.threshold[node]:.6g}?"
    column, _, category = name.partition(" = ")
    return f"{column}{gap}= {category or 1}?"


def _box(ax: Axes, text: str, colour: str) -> Text:
    lines = "\n".join(textwrap.fill(line, LETTERS_IN_A_LINE) for line in text.splitlines())
    outline = {"boxstyle": "square", "facecolor": tint(colour, 0.25), "edgecolor": style.GREY}
    return ax.text(
        0, 0, lines, fontsize=POINTS, bbox=outline, ha="center", va="center", parse_math=False
    )


def _node(model: TreeModel, tree: Tree, node: int, names: Sequence[str] | None) -> tuple[str, str]:
    """The text and the colour of a node's box."""
    count, value = int(tree.size[node]), tree.value[node]
    rows = tr_count("{count:,} row", "{count:,} rows", count)
    if tree.feature[node] >= 0:
        return f"{question(model, tree, node)}\n{rows}", "white"
    more = " …" if model.trees[0].feature[node] >= 0 else ""
    if model.classes is None:
        return f"{style.short(value[0])}\n{rows}{more}", style.GREEN
    k = int(value.argmax())
    share = 1.0 if value[k] == 1 else min(value[k], 0.99)  # only a pure leaf may say 100%
    rows = tr_count(
        "{share:.0%} of\n{count:,} row", "{share:.0%} of\n{count:,} rows", count, share=share
    )
    return f"{names[k] if names else model.classes[k]}\n{rows}{more}", style.COLOURS[k % 8]


def _arrange(splits: Array, depths: Array, sizes: Array) -> tuple[Array, Array, Array]:
    """For boxes of these sizes (nodes, 2): their centres, the branches, and the room for it all."""
    across = _side_by_side(splits, sizes[:, 0] + BETWEEN_BOXES)
    heights = np.zeros(depths[-1] + 1)
    np.maximum.at(heights, depths, sizes[:, 1] + BETWEEN_LEVELS)
    bottoms = np.cumsum(heights)
    places = np.column_stack([across, (bottoms - heights / 2)[depths]])
    branches = [
        point
        for node, *children in splits
        for child in children
        for point in (
            places[node],
            (across[node], bottoms[depths[node]]),
            (across[child], bottoms[depths[node]]),
            places[child],
            (np.nan, np.nan),
        )
    ]
    width = np.max(across + sizes[:, 0] / 2) + BETWEEN_BOXES / 2
    return places, np.reshape(branches, (-1, 2)), np.array([width, bottoms[-1]])


def _side_by_side(splits: Array, widths: Array) -> Array:
    """The centre of each box, with two sides pushed together until they touch on some level."""
    # A node's outline: how far its subtree reaches to each side of it, on each level.
    outlines = [np.array([[-width, width]]) / 2 for width in widths]
    across = np.zeros(len(widths))
    for node, yes, no in splits[::-1]:
        shared = min(len(outlines[yes]), len(outlines[no]))
        half = np.max(outlines[yes][:shared, 1] - outlines[no][:shared, 0]) / 2
        across[[yes, no]] = -half, half
        left, right = outlines[yes] - half, outlines[no] + half
        both = np.column_stack([left[:shared, 0], right[:shared, 1]])
        outlines[node] = np.vstack([outlines[node], both, left[shared:], right[shared:]])
    across[0] = -outlines[0].min()
    for node, yes, no in splits:
        across[[yes, no]] += across[node]
    return across
