"""One threshold, one tree, and many trees. Each explorer is for two classes."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap

from labutils.algorithms import Array, Data
from labutils.algorithms._bare import trees
from labutils.algorithms._trees.builder import Tree
from labutils.algorithms.inputs import (
    Classes,
    as_sets,
    as_vector,
    names_of,
    require_same_rows,
)
from labutils.algorithms.parts import Parts
from labutils.algorithms.tree_models import TreeModel, boost, fit_forest, fit_tree
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Readout, Use
from labutils.locale import N_, tr, tr_count
from labutils.plots import classes, data, style
from labutils.plots import trees as pictures
from labutils.plots.captions import BoxedCaption
from labutils.plots.tints import Tint

MOST_THRESHOLDS, MOST_DEPTH, MOST_TREES = 150, 10, 100
TREES_PER_FRAME = 4
MOST_ROWS_FOR_THE_EXERCISE = 1000  # a learner's loop takes time with the square of the rows
GRID = 60

_CERTAINTY = LinearSegmentedColormap.from_list("", [style.BLUE, "white", style.RED])
_FOREST, _BOOSTING = {"color": style.GREEN, "marker": "s"}, {"color": style.INK, "marker": "o"}
_VALIDATION, _TRAINING = {"lw": 2}, {"ls": ":", "fillstyle": "none"}
_CURVES: dict[str, style.Look] = {
    N_("forest, validation"): {**_FOREST, **_VALIDATION},
    N_("forest, training"): {**_FOREST, **_TRAINING},
    N_("boosting, validation"): {**_BOOSTING, **_VALIDATION},
    N_("boosting, training"): {**_BOOSTING, **_TRAINING},
}


def threshold(x: Data, y: Data, lab: Lab | None = None) -> Explorer:
    """Move a threshold along one feature, and see the information gain of the split."""
    values, kinds = as_vector(x, "x"), Classes.of(y)
    names, labels = kinds.names(), kinds.numbers(y)
    require_same_rows(x=x, y=y)
    different, rows, name = np.unique(values), list(range(len(values))), names_of(x)[0]
    if len(different) < 2:
        raise ValueError(
            tr("All values of {name} are equal, so no threshold can split them.", name=name)
        )
    cuts = (different[:-1] + different[1:]) / 2
    cuts = cuts[np.unique(np.linspace(0, len(cuts) - 1, MOST_THRESHOLDS).round().astype(int))]
    answers = (values[:, None] <= cuts).astype(int)

    @cache
    def gains_by(gain: Callable[..., float]) -> Array:
        return np.array([gain(answers, labels, rows, j) for j in range(len(cuts))])

    def backdrop(axes: list[Axes]) -> None:
        heights = labels + np.random.default_rng(0).uniform(-0.3, 0.3, len(labels))
        for k in (0, 1):
            data.dots(axes[0], values[labels == k], heights[labels == k], k)
        axes[0].set_yticks([0, 1], names, parse_math=False)
        style.label(axes[0], name, title=tr("The split")).set(
            xlim=style.span(values), ylim=(-0.5, 1.5)
        )
        top = 1.15 * gains_by(trees.compute_information_gain).max() + 0.005
        axes[1].set(xlim=style.span(values), ylim=(0, top))
        style.label(
            axes[1],
            tr("threshold on {name}", name=name),
            tr("information gain (bits)"),
            tr("Every threshold"),
        )

    def draw(axes: list[Axes], use: Use, cut: float) -> str:
        j, gains = np.searchsorted(cuts, cut), gains_by(use(trees.compute_information_gain))
        axes[0].plot([cut, cut], [-0.5, 1.5], color=style.INK, linewidth=2, label="threshold")
        axes[1].plot(cuts, gains, color=style.GREEN, label="gains")
        axes[1].plot(cut, gains[j], "o", color=style.INK, markersize=8, label="choice")
        entropy, yes = use(trees.compute_entropy), answers[:, j] == 1
        left, right = labels[yes], labels[~yes]
        return tr(
            "Up to the threshold: {left_ones} of {left_rows} {name}, entropy {left_entropy:.2f}. "
            "Above it: {right_ones} of {right_rows} {name}, entropy {right_entropy:.2f}. "
            "The gain is {gain:z.3f} bits.",
            name=names[1],
            left_ones=left.sum(),
            left_rows=len(left),
            left_entropy=entropy(left),
            right_ones=right.sum(),
            right_rows=len(right),
            right_entropy=entropy(right),
            gain=gains[j],
        )

    options = [(f"{cut:.6g}", float(cut)) for cut in cuts]
    slider = controls.list_slider(tr("threshold"), options, options[len(cuts) // 2][1])

    def on_click(panel: int, across: float, up: float) -> dict[str, float]:
        return {"cut": float(cuts[np.abs(cuts - across).argmin()])}

    return Explorer(backdrop, draw, {"cut": slider}, height=2.9, on_click=on_click, lab=lab)


class _Scene:
    """Training and validation sets with two features and two classes."""

    def __init__(self, X: Data, y: Data, X_val: Data, y_val: Data) -> None:
        (self.X, self.y), (self.X_val, self.y_val) = as_sets(
            (X, y), (X_val, y_val), columns=2, classes=2
        )
        self.table, self.names = X, Classes.of(y).names()
        self.limits = np.array([style.span(column) for column in self.X.T])

    def backdrop(self, ax: Axes, title: str) -> None:
        classes.scatter_classes(self.table, self.y, self.names, ax)
        style.label(ax, title=title)

    def scores(self, on_training: Array, on_validation: Array) -> tuple[float, float]:
        """The two accuracies, from probabilities of class 1."""
        return np.mean((on_training > 0.5) == self.y), np.mean((on_validation > 0.5) == self.y_val)


def depth(X: Data, y: Data, X_val: Data, y_val: Data, lab: Lab | None = None) -> Explorer:
    """A tree on two features, X (m, 2), beside its regions, as its greatest depth changes."""
    scene = _Scene(X, y, X_val, y_val)

    @cache
    def grown_by(
        best_threshold: Callable[..., tuple[float, float]] | None,
    ) -> tuple[TreeModel, Array]:
        parts = best_threshold and Parts(best_threshold=best_threshold)
        model = fit_tree(X, scene.y, MOST_DEPTH, parts=parts)
        return model, _places(model)

    def backdrop(axes: list[Axes]) -> None:
        scene.backdrop(axes[0], tr("The regions, and the training set"))
        axes[1].set(xlim=(-0.02, 1.02), ylim=(_height(MOST_DEPTH) + 0.5, -0.6))
        style.label(axes[1], title=tr(pictures.DOWNWARDS)).set_axis_off()

    def draw(axes: list[Axes], use: Use, depth: int) -> str:
        small = len(scene.X) <= MOST_ROWS_FOR_THE_EXERCISE
        model, places = grown_by(use(trees.best_threshold) if small else None)
        tree = model.trees[0].cut(depth)
        regions = tree(classes.grid(axes[0], 140)).argmax(axis=1)
        axes[0].add_artist(Tint(regions, ListedColormap(style.COLOURS), 0.16, "regions"))
        axes[0].plot(*_borders(tree, scene.limits).T, color=style.INK, lw=0.8, label="borders")
        _branches(axes[1], tree, places)
        leaf, vote = tree.feature < 0, tree.value.argmax(axis=1)
        for k in (0, 1):
            across, down = places[np.flatnonzero(leaf & (vote == k))].T
            data.dots(axes[1], across, down, k, markersize=6.5, alpha=1, label=f"leaves {k}")
        for node in np.flatnonzero(~leaf & (tree.depth < 2)).tolist():
            asked = fill(pictures.question(model, tree, node, gap=" "), pictures.LETTERS_IN_A_LINE)
            across, down = places[node]
            axes[1].add_artist(BoxedCaption(across, down, asked, points=pictures.POINTS))
        training, validation = scene.scores(tree(scene.X)[:, 1], tree(scene.X_val)[:, 1])
        return tr_count(
            "Depth {depth} gives {count} leaf. The tree is right on {training:.0%} of the training "
            "set and {validation:.0%} of the validation set.",
            "Depth {depth} gives {count} leaves. The tree is right on {training:.0%} of the "
            "training set and {validation:.0%} of the validation set.",
            int(leaf.sum()),
            depth=tree.depth[-1],
            training=training,
            validation=validation,
        )

    sliders = {"depth": controls.int_slider(tr("greatest depth"), 1, MOST_DEPTH, 2)}
    return Explorer(backdrop, draw, sliders, height=3.6, lab=lab)


class _Run:
    """A model's probabilities after each tree, found as they are needed and then kept."""

    def __init__(self, scene: _Scene, name: str, growth: Iterator[tuple[TreeModel, Tree]]) -> None:
        self.name, self.growth, self.total, self.diverged_at = name, growth, np.zeros(()), np.inf
        across, up = np.meshgrid(*(np.linspace(low, high, GRID) for low, high in scene.limits))
        grid = np.column_stack([across.ravel(), up.ravel()])
        self.scene, self.points = scene, np.vstack([scene.X, scene.X_val, grid])
        self.stages: list[list[Array]] = []
        self.errors: list[list[float]] = []

    def extend(self, count: int) -> None:
        labels = self.scene.y, self.scene.y_val
        ends = np.cumsum([len(y) for y in labels])
        for model, tree in islice(self.growth, max(count - len(self.stages), 0)):
            self.total = self.total + tree(self.points)
            stage = np.split(model.combine(self.total, len(self.stages) + 1)[:, 1], ends)
            self.stages.append(stage)
            self.errors.append([np.mean((p - y) ** 2) for p, y in zip(stage, labels)])
            self.diverged_at = len(self.stages) if model.diverged else np.inf

    def draw(self, ax: Axes, curves: Axes, count: int) -> dict[str, float]:
        """Returns the error and the accuracy on the validation set."""
        training, validation, on_grid = self.stages[:count][-1]
        ax.add_artist(Tint(on_grid, _CERTAINTY, 0.3, self.name))
        errors = np.array(self.errors[:count])
        for heights, part in zip(errors.T, ("training", "validation")):
            label = f"{self.name}, {part}"
            curves.plot(
                np.arange(len(errors)) + 1, heights, label=label, markevery=[-1], **_CURVES[label]
            )
        return {"error": errors[-1, 1], "right": self.scene.scores(training, validation)[1]}


def ensembles(X: Data, y: Data, X_val: Data, y_val: Data, lab: Lab | None = None) -> Explorer:
    """A random forest beside boosting, on two features: the number of trees, α and λ."""
    scene = _Scene(X, y, X_val, y_val)
    guess = np.mean((scene.y.mean() - scene.y_val) ** 2)

    @cache
    def forest_by(bootstrap_sample: Callable[..., tuple[Array, Array]]) -> _Run:
        model = fit_forest(
            scene.X, scene.y, MOST_TREES, parts=Parts(bootstrap_sample=bootstrap_sample)
        )
        run = _Run(scene, "forest", ((model, tree) for tree in model.trees))
        run.extend(MOST_TREES)
        return run

    @lru_cache(maxsize=1)
    def boosting_by(alpha: float, lambda_: float) -> _Run:
        models = boost(scene.X, scene.y, MOST_TREES, alpha=alpha, lambda_=lambda_)
        return _Run(scene, "boosting", ((model, model.trees[-1]) for model in models))

    def backdrop(axes: list[Axes]) -> None:
        scene.backdrop(axes[0], tr("Random forest"))
        scene.backdrop(axes[1], tr("Boosting"))
        axes[2].set(xlim=(-3, MOST_TREES + 3), ylim=(0, 1.6 * max(guess, 0.01)))
        style.label(axes[2], tr("number of trees"), tr("mean of (probability − y)²"), tr("Error"))
        style.legend(axes[2], {tr(name): look for name, look in _CURVES.items()}, "upper right")

    def draw(
        axes: list[Axes], use: Use, count: int, alpha: float, lambda_: float
    ) -> Iterator[Readout]:
        forest, boosting = forest_by(use(trees.bootstrap_sample)), boosting_by(alpha, lambda_)
        while True:
            boosting.extend(min(count, len(boosting.stages) + TREES_PER_FRAME))
            scores = forest.draw(axes[0], axes[2], count)
            first = tr("Forest: validation error {error:.3f}, {right:.0%} right.", **scores)
            scores = boosting.draw(axes[1], axes[2], count)
            if boosting.diverged_at <= count:
                second = tr("Boosting diverged at tree {number}.", number=boosting.diverged_at)
                yield f"{first} {second}", tr("It overshoots. Lower α or raise λ.")
                return
            second = tr("Boosting: validation error {error:.3f}, {right:.0%} right.", **scores)
            yield f"{first} {second}"
            if len(boosting.stages) >= count:
                return

    sliders = {
        "count": controls.int_slider(tr("number of trees"), 1, MOST_TREES, 30),
        "alpha": controls.log_slider(tr("learning rate α"), 0.01, 10, 0.1),
        "lambda_": controls.log_slider("λ", 0.01, 1000, 1),
    }
    return Explorer(backdrop, draw, sliders, panels=3, height=3.4, lab=lab)


def _places(model: TreeModel) -> Array:
    """A place (nodes, 2) for each node. The root has two halves; below, leaves share the width."""
    tree, forks = model.trees[0], pictures.forks(model, model.trees[0])
    leaves, start, width = (
        np.ones(len(tree.depth)),
        np.zeros(len(tree.depth)),
        np.ones(len(tree.depth)),
    )
    for node, yes, no in forks[::-1]:
        leaves[node] = leaves[yes] + leaves[no]
    for node, yes, no in forks:
        share = leaves[yes] / leaves[node] if node else 0.5
        width[[yes, no]] = share * width[node], (1 - share) * width[node]
        start[[yes, no]] = start[node], start[node] + width[yes]
    return np.column_stack([start + width / 2, _height(tree.depth)])


def _branches(ax: Axes, tree: Tree, places: Array) -> None:
    parents = np.flatnonzero(tree.feature >= 0)
    child, gaps = tree.child[parents], np.full((len(parents), 2), np.nan)
    forks = np.stack([places[child], places[parents], places[child + 1], gaps], axis=1)
    ax.plot(*forks.reshape(-1, 2).T, color=style.GREY, linewidth=1.2, label="branches")


def _height(depth: Array | int) -> Array:
    """The levels with written questions need more room than those below."""
    return np.asarray(np.interp(depth, [0, 2, MOST_DEPTH], [0, 2.2, 8]))


def _borders(tree: Tree, limits: Array) -> Array:
    """The line that each question draws across its own rectangle, as one broken line."""
    rectangles, child, line = {0: limits}, tree.child, [np.empty((0, 2))]
    for node in np.flatnonzero(tree.feature >= 0).tolist():
        below, above, border = np.tile(rectangles[node], (3, 1, 1))
        j = tree.feature[node]
        below[j, 1] = above[j, 0] = border[j] = tree.threshold[node]
        rectangles[child[node]], rectangles[child[node] + 1] = below, above
        line += [border.T, np.full((1, 2), np.nan)]
    return np.vstack(line)
