"""Diagrams for decision trees and their ensembles."""

import numpy as np
from matplotlib.axes import Axes

from labutils.algorithms._bare import compute_entropy
from labutils.locale import tr
from labutils.plots.diagrams.kit import Shape, Sheet
from labutils.plots.style import BLUE, GREEN, GREY, ORANGE, RED


def two_splits() -> Axes:
    """Ten mushrooms, split by two questions, with the entropies and weights of the gain."""
    sheet = Sheet(9, 3.2)

    def node(x: float, y: float, labels: list[int]) -> Shape:
        shape = sheet.box(x, y, "", 0.2 * len(labels) + 0.2, 0.4, GREY)
        for k, label in enumerate(labels):
            marker, colour = ("^", RED) if label else ("o", BLUE)
            sheet.ax.plot(shape.left[0] + 0.2 * (k + 1), y, marker, color=colour, markersize=8)
        return shape

    for x, title, left, right in (
        (2.3, tr("Question A"), [1, 1, 1, 0, 0], [1, 1, 0, 0, 0]),
        (6.7, tr("Question B"), [1, 1], [1, 1, 1, 0, 0, 0, 0, 0]),
    ):
        both = sorted(left + right, reverse=True)
        sheet.label(x, 2.95, title, bold=True)
        parent, gain = node(x, 2.5, both), compute_entropy(np.array(both))
        sheet.label(parent.right[0] + 0.1, 2.5, f"H = {gain:.3g}", align="left")
        for direction, side in ((-1, left), (1, right)):
            weight, entropy = len(side) / len(both), compute_entropy(np.array(side))
            child = node(x + direction, 1.4, side)
            sheet.arrow(
                parent.bottom, child.top, text=f"w = {weight}", offset=(direction * 0.5, 0.08)
            )
            sheet.label(child.x, 1.0, f"H = {entropy:.3g}")
            gain -= weight * entropy
        sheet.label(x, 0.6, tr("gain = {gain:.3f}", gain=gain), bold=True)
    for x, marker, colour, name in (
        (3.4, "^", RED, tr("poisonous")),
        (4.9, "o", BLUE, tr("edible")),
    ):
        sheet.ax.plot(x, 0.2, marker, color=colour, markersize=8)
        sheet.label(x + 0.15, 0.2, name, size=9, align="left")
    return sheet.ax


def forest() -> Axes:
    """Each tree grows on its own bootstrap sample, and their answers are averaged."""
    sheet = Sheet(9, 2.9)
    table = sheet.matrix(1.05, 1.3, 1, 6, tr("training rows"), entries=np.arange(6), colour=GREY)
    mean = sheet.box(8.1, 1.3, tr("the average\nof all answers"), 1.4, colour=GREEN)
    sheet.label(3.7, 2.65, tr("bootstrap samples"), bold=True)
    sheet.label(5.9, 2.65, tr("deep trees, side by side"), bold=True)
    samples = [0, 0, 2, 3, 3, 5], [1, 2, 2, 2, 4, 5], [0, 1, 3, 4, 4, 4]
    for number, (y, rows) in enumerate(zip((2.15, 1.3, 0.45), samples), start=1):
        sample = sheet.matrix(3.7, y, 1, 6, entries=rows, colour=ORANGE)
        tree = sheet.box(5.9, y, tr("tree {number}", number=number), 1.2, 0.5)
        sheet.arrow(table.right, sample.left)
        sheet.arrow(sample.right, tree.left)
        sheet.arrow(tree.right, (mean.left[0], mean.y + (y - mean.y) / 4))
    return sheet.ax


def folds() -> Axes:
    """Cross-validation holds out each fold once."""
    sheet = Sheet(9, 2.5)
    mean = sheet.box(8.2, 1.25, tr("their\naverage"), 1.1, colour=GREEN)
    for held in range(5):
        y = 2.15 - 0.45 * held
        sheet.label(0.6, y, tr("model {number}", number=held + 1), size=9)
        for fold in range(5):
            text, colour = (tr("held out"), RED) if fold == held else (tr("training"), BLUE)
            last = sheet.box(1.6 + 0.95 * fold, y, text, 0.9, 0.36, colour)
        sheet.arrow(last.right, (6.15, y))
        sheet.label(6.55, y, tr("score {number}", number=held + 1), size=9)
        sheet.arrow((6.95, y), (mean.left[0], mean.y + (y - mean.y) / 4), colour=GREY)
    return sheet.ax


def boosting() -> Axes:
    """Each tree learns what the model so far gets wrong, and a part of it is added."""
    sheet = Sheet(9, 2.8)
    model = sheet.box(0.8, 2.2, tr("f₀\nthe mean"), 1.2, colour=GREEN)
    for number, x, before, after in ((1, 0.8, "f₀", "f₁"), (2, 4.2, "f₁", "f₂")):
        residuals = sheet.box(x, 0.6, tr("residuals\ny − {model}", model=before), 1.2, colour=RED)
        tree = sheet.box(x + 2.1, 0.6, tr("small\ntree {number}", number=number), 1.1)
        plus = sheet.circle(tree.x, 2.2, "+", 0.2, GREEN)
        following = sheet.box(
            x + 3.4, 2.2, tr("{model}\na little better", model=after), 1.2, colour=GREEN
        )
        sheet.arrow(model.bottom, residuals.top)
        sheet.arrow(residuals.right, tree.left, text=tr("targets"))
        sheet.arrow(tree.top, plus.bottom, text="× α", offset=(0.25, 0))
        sheet.arrow(model.right, plus.left)
        sheet.arrow(plus.right, following.left)
        model = following
    sheet.arrow(model.bottom, (model.x, 0.95), dashed=True)
    sheet.label(model.x, 0.6, tr("and so on"))
    return sheet.ax
