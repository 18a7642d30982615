"""Polynomial features against a penalty on the weights, scored on held-out rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from ipywidgets import Widget
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labutils import datasets
from labutils.algorithms import Array, solvers
from labutils.algorithms._bare import logistic
from labutils.algorithms.features import polynomial_map
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Use
from labutils.explorers.views import View, draw_added
from labutils.locale import tr
from labutils.plots import style
from labutils.plots.captions import Caption
from labutils.plots.data import line
from labutils.plots.style import short

Function = Callable[..., Any]

LAMBDAS = np.logspace(-6, 4, 21)
SMALL_WEIGHT = 0.01  # keeps the sigmoid away from its flat ends
WEIGHT_SIZES = (1e-4, 1e4)
TRAINING: style.Look = {"color": style.GREEN, "linestyle": "-", "marker": "s", "markersize": 8}
HELD_OUT: style.Look = {
    "color": style.PURPLE,
    "linestyle": "--",
    "marker": "D",
    "markersize": 5,
}


@dataclass(frozen=True)
class _Fit:
    w: Array
    b: float
    z_of: Callable[[Array], Array]
    scores: tuple[float, float]  # training, held out


class _Scene:
    """The examples, the points added to them, and the fits to both."""

    def __init__(self, X: ArrayLike, y: ArrayLike, model: str, held_out: float) -> None:
        self.view = View(X, y, model)
        view, held = self.view, self.view.held
        held[datasets.hold_out(pd.DataFrame(view.y), held_out)[1].index] = True
        self.X, self.y = view.X[~held], view.y[~held]
        if view.classifies and np.ptp(self.y) == 0:
            raise ValueError(
                tr("Every training example has the same label. A classifier needs both classes.")
            )
        # The weights of a regression grow with its targets, and their axis must grow too.
        self.unit = 1.0 if view.classifies else float(np.sqrt(np.mean(self.y**2))) or 1.0
        guess = np.full(held.sum(), self.y.mean() - 0.5 if view.classifies else self.y.mean())
        self.baseline = self.score(guess, view.y[held])
        self.added: list[tuple[float, ...]] = []  # the features, then the target
        self.expander = cache(lambda degree: _remembering(polynomial_map(self.X, degree)))
        self.fit = lru_cache(2000)(self._fit)

    def score(self, z: Array, y: Array) -> float:
        return float(np.mean((z >= 0) == y if self.view.classifies else np.abs(z - y)))

    def backdrop(self, axes: list[Axes]) -> None:
        self.view.backdrop(axes[0])
        axes[1].set(xlim=(0, 1.15), ylim=np.multiply(WEIGHT_SIZES, self.unit) * (0.7, 1.4))
        axes[1].set_xticks([0.5, 1.07], [tr("the weights w"), "b"])
        style.log_axis(axes[1])
        style.label(axes[1], y=tr("size, without the sign (log scale)"), title=tr("Parameters"))
        if self.view.classifies:
            measure, limits = tr("accuracy"), (min(0.5, self.baseline) - 0.05, 1.02)
        else:
            measure, limits = tr("average miss"), (0, 2.5 * self.baseline or 1)
        axes[2].set(xlim=(LAMBDAS[0] / 2, LAMBDAS[-1] * 2), ylim=limits)
        style.log_axis(axes[2], "x")
        axes[2].set_xticks([1e-6, 1e-3, 1, 1e3])
        baseline: style.Look = {"color": style.GREY, "linestyle": ":"}
        axes[2].axhline(self.baseline, **baseline)
        entries = {tr("training"): TRAINING, tr("held out"): HELD_OUT, tr("baseline"): baseline}
        style.legend(axes[2], entries, "lower left" if self.view.classifies else "upper right")
        style.label(axes[2], tr("λ (log scale)"), measure, tr("Scores"))

    def draw_fit(self, axes: list[Axes], fit: _Fit, lambda_: float) -> str:
        self.view.draw(axes[0], fit.z_of)
        kinds = [int(point[-1]) if self.view.classifies else 0 for point in self.added]
        draw_added(axes[0], [point[:2] for point in self.added], kinds)
        sizes = np.clip(np.abs([*fit.w, fit.b]), *np.multiply(WEIGHT_SIZES, self.unit))
        places = np.linspace(0, 1, len(fit.w) + 2)[1:-1]
        line(axes[1], places, sizes[:-1], marker="o", ls="", color=style.INK, ms=4, label="weights")
        line(axes[1], [1.07], sizes[-1:], marker="*", color=style.ORANGE, ms=11, label="b")
        for score, look in zip(fit.scores, (TRAINING, HELD_OUT)):
            line(axes[2], [lambda_], [min(score, axes[2].get_ylim()[1])], zorder=3, **look)
        training, held = fit.scores
        weights = {"count": len(fit.w), "largest": short(max(fit.w, key=abs))}
        if self.view.classifies:
            return tr(
                "Accuracy: {training:.2f} in training, {held:.2f} held out. "
                "Weights: {count}, and the largest is {largest}.",
                training=training,
                held=held,
                **weights,
            )
        return tr(
            "Average miss: {training} in training, {held} held out. "
            "Weights: {count}, and the largest is {largest}.",
            training=short(training),
            held=short(held),
            **weights,
        )

    def functions(self, use: Use) -> tuple[Function, ...]:
        """The exercises that a fit runs."""
        if self.view.classifies:
            return use(logistic.compute_cost_reg), use(logistic.compute_gradient_reg)
        return (use(logistic.compute_gradient_reg),)

    def _fit(
        self,
        functions: tuple[Function, ...],
        added: tuple[tuple[float, ...], ...],
        degree: int,
        lambda_: float,
    ) -> _Fit:
        view, expand = self.view, self.expander(degree)
        rows = np.vstack([np.column_stack([self.X, self.y]), *added])
        X, y = expand(rows[:, :-1]), rows[:, -1]
        solve: Function = solvers.newton if view.classifies else _penalised_regression
        w, b = solve(X, y, lambda_, *functions)

        def z_of(rows: Array) -> Array:
            return expand(rows) @ w + b

        held_out = self.score(z_of(view.X[view.held]), view.y[view.held])
        return _Fit(w, b, z_of, (self.score(X @ w + b, y), held_out))


def regularization(
    X: ArrayLike, y: ArrayLike, model: str = "linear", lab: Lab | None = None, held_out: float = 0.5
) -> Explorer:
    """λ and the polynomial degree for a "linear" or "logistic" model of X (m, n) and y (m,).

    The share `held_out` of the rows is kept from training, as by `datasets.hold_out`. Features are
    scaled for you. Where the panel shows the features, a click adds a training example.
    """
    scene = _Scene(X, y, model, held_out)
    view = scene.view
    curves = np.full((len(LAMBDAS), 2), np.nan)  # the old curves stay until new ones replace them
    settled: dict[object, int] = {}

    def draw(
        axes: list[Axes], use: Use, lambda_: float, degree: int, adds: int | None = None
    ) -> Iterator[str]:
        setting = (scene.functions(use), tuple(scene.added), degree)
        if setting not in settled:
            settled.clear()
        fit, stride = scene.fit(*setting, lambda_), 3 if view.X.size < 2000 else 1
        while True:
            done = settled.setdefault(setting, 0)
            for heights, look, name in zip(curves.T, (TRAINING, HELD_OUT), ("training", "held")):
                fade: style.Look = {"marker": "", "alpha": 1 if done >= len(LAMBDAS) else 0.3}
                line(axes[2], LAMBDAS, heights.copy(), label=f"{name} scores", **look | fade)
            readout = scene.draw_fit(axes, fit, lambda_)
            if adds is not None:
                _say_what_a_click_adds(axes[0], adds)
            yield readout
            if done >= len(LAMBDAS):
                return
            batch = slice(done, done + stride)
            curves[batch] = [scene.fit(*setting, each).scores for each in LAMBDAS[batch]]
            settled[setting] = done + stride

    def on_click(panel: int, across: float, up: float) -> None:
        if panel == 0 and view.is_boundary:
            scene.added.append((across, up, sliders["adds"].value))
        elif panel == 0:
            scene.added.append((across, float(up >= 0.5) if view.classifies else up))

    n = view.X.shape[1]
    highest, degree = {1: (12, 8), 2: (8, 6)}.get(n, (int(np.clip(60 // n, 2, 6)), 1))
    sliders: dict[str, Widget] = {
        "lambda_": controls.log_slider(tr("penalty λ"), LAMBDAS[0], LAMBDAS[-1], 1),
        "degree": controls.int_slider(tr("degree"), 1, highest, degree),
    }
    if view.is_boundary:
        sliders["adds"] = controls.choice(tr("a click adds"), dict(zip(view.class_names, (0, 1))))
    clickable = view.is_curve or view.is_boundary
    if clickable:
        sliders["clear"] = controls.button(tr("Remove my points"), scene.added.clear)
    return Explorer(
        scene.backdrop,
        draw,
        sliders,
        panels=(1.5, 0.7, 1.1),
        height=3.6,
        on_click=on_click if clickable else None,
        lab=lab,
    )


def _remembering(expand: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Each λ needs the features of the same rows: the training set, the held-out set and a grid."""
    of_bytes = lru_cache(3)(lambda data, shape: expand(np.frombuffer(data).reshape(shape)))
    return lambda rows: of_bytes(rows.astype(float).tobytes(), rows.shape)


def _say_what_a_click_adds(ax: Axes, kind: int) -> None:
    words = tr("click: {marker}", marker="●▲"[kind])
    caption = Caption(0.93, 1.04, words, colour=style.COLOURS[kind])
    caption.set_transform(ax.transAxes)
    ax.add_artist(caption)


def _penalised_regression(
    X: Array, y: Array, lambda_: float, gradient_reg: Function
) -> tuple[Array, float]:
    """The normal equation, plus the penalty of a logistic `compute_gradient_reg`."""
    m, n = X.shape
    w, b = np.full(n, SMALL_WEIGHT), SMALL_WEIGHT
    # Labels that equal the predictions leave no errors, so this slope is the penalty's alone.
    slopes = np.append(*gradient_reg(X, logistic.sigmoid(X @ w + b), w, b, lambda_))
    A = np.column_stack([X, np.ones(m)])
    theta = np.linalg.lstsq(A.T @ A / m + np.diag(slopes / SMALL_WEIGHT), A.T @ y / m)[0]
    return theta[:-1], theta[-1]
