"""Collaborative filtering: choose λ and n, and get recommendations of your own."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from labutils.algorithms import Array, Data, collaborative
from labutils.algorithms._bare import recommenders
from labutils.algorithms.collaborative import Filter
from labutils.algorithms.ratings import as_ratings
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Readout, Use
from labutils.explorers._rate_films import rate_films
from labutils.locale import tr
from labutils.plots import style
from labutils.plots.evaluation import MARK

__all__ = ["rate_films", "regularization"]

STEPS, STEPS_PER_FRAME, ALPHA = 60, 2, 0.1
LAMBDAS = 0.1, 100

_TRAINING: style.Look = {"color": style.BLUE, "linestyle": "--", "linewidth": 2}
_VALIDATION: style.Look = {"color": style.RED, "linewidth": 2}
_BASELINE: style.Look = {"color": style.GREY, "linestyle": ":"}
_THIS_N: style.Look = {"color": style.RED, "marker": "o", "linewidth": 1}
_OTHER_N: style.Look = {"color": style.GREY, "marker": "x", "linestyle": ""}


class _Scorer:
    """The RMSE on one set of ratings, without predicting the empty cells."""

    def __init__(self, Y: Array, R: Array) -> None:
        self.films, self.users = np.nonzero(R == 1)
        self.targets = Y[self.films, self.users]

    def __call__(self, model: Filter) -> float:
        errors = model.predict_pairs(self.films, self.users) - self.targets
        return float(np.sqrt(np.mean(errors**2)))


def regularization(Y: Data, R: Data, Y_val: Data, R_val: Data, lab: Lab | None = None) -> Explorer:
    """Train at the chosen λ and n. The validation error of each finished run stays on show."""
    (Y, R), (Y_val, R_val) = as_ratings(Y, R), as_ratings(Y_val, R_val)
    if R.shape != R_val.shape:
        raise ValueError(
            tr(
                "Y has shape {shape}, but Y_val has shape {other}.",
                shape=Y.shape,
                other=Y_val.shape,
            )
        )
    scorers = _Scorer(Y, R), _Scorer(Y_val, R_val)
    Y_norm, mu = recommenders.normalize_ratings(Y, R)
    start = cache(lambda n: collaborative.start(R, n))
    X, W, b = start(0)
    baseline = scorers[1](Filter(X, W, b, mu))
    low, high = np.array([0.85, 1.25]) * (baseline or 1)
    runs_by_gradient: dict[object, dict[tuple[int, float], float]] = {}

    def backdrop(axes: list[Axes]) -> None:
        for ax, limits in zip(axes, [(0, 1.4 * high), (low, high)]):
            ax.set_ylim(limits)
            ax.axhline(baseline, **_BASELINE)
        style.label(axes[0], tr("step"), tr("RMSE (stars)"), tr("This run")).set_xlim(0, STEPS)
        axes[1].set_xlim(LAMBDAS[0] / 1.3, LAMBDAS[1] * 1.3)
        style.log_axis(axes[1], "x")
        style.label(
            axes[1], tr("λ (log scale)"), tr("validation RMSE (stars)"), tr("Your finished runs")
        )
        lines = {
            tr("training"): _TRAINING,
            tr("validation"): _VALIDATION,
            tr("film mean"): _BASELINE,
        }
        runs = {tr("this n"): _THIS_N, tr("other n"): _OTHER_N, tr("your setting"): MARK}
        style.legend(axes[1], lines | runs, "upper right")

    def draw_finished(ax: Axes, finished: dict[tuple[int, float], float], n: int) -> None:
        runs = np.array([(*key, error) for key, error in sorted(finished.items())]).reshape(-1, 3)
        for beyond, edge, arrow in ((runs[:, 2] > high, high, "^"), (runs[:, 2] < low, low, "v")):
            if beyond.any():
                places = runs[beyond, 1]
                ax.plot(places, [edge] * len(places), arrow, color=style.INK, clip_on=False)
        ax.plot(*runs[runs[:, 0] != n, 1:].T, **_OTHER_N, label="other n")
        ax.plot(*runs[runs[:, 0] == n, 1:].T, **_THIS_N, label="this n")

    def draw(axes: list[Axes], use: Use, lambda_: float, n: int) -> Iterator[Readout]:
        cofi_gradient = use(recommenders.cofi_gradient)
        finished = runs_by_gradient.setdefault(cofi_gradient, {})  # an attempt's marks stay apart
        path = collaborative.adam_steps(
            [each.copy() for each in start(n)],
            lambda X, W, b: cofi_gradient(X, W, b, Y_norm, R, float(lambda_)),
            STEPS,
            ALPHA,
        )
        history = []
        for step, (X, W, b) in enumerate(chain([start(n)], path)):
            if step > 1 and step % STEPS_PER_FRAME:
                continue
            training, validation = (score(Filter(X, W, b, mu)) for score in scorers)
            history.append((step, training, validation))
            steps, *curves = np.transpose(history)
            axes[0].plot(steps, curves[0], **_TRAINING, label="training")
            axes[0].plot(steps, curves[1], **_VALIDATION, label="validation")
            axes[1].plot([lambda_] * 2, [low, high], label="your setting", **MARK)
            if step == STEPS:
                finished[n, lambda_] = validation
            draw_finished(axes[1], finished, n)
            if not np.isfinite(training + validation):
                yield tr("Diverged: the numbers overflowed.")
                return
            verdict = "" if step < STEPS else _verdict(X @ W.T, training, validation, baseline)
            digits = 3 if validation < baseline else 2  # good runs differ in the third decimal
            facts = tr(
                "After step {step} the RMSE is {training:.2f} on the training set and "
                "{validation} on the validation set.",
                step=step,
                training=training,
                validation=f"{validation:.{digits}f}",
            )
            yield facts, verdict

    sliders = {
        "lambda_": controls.log_slider("λ", *LAMBDAS, 1),
        "n": controls.list_slider(tr("features n"), [1, 2, 5, 10, 20, 40], 20),
    }
    return Explorer(backdrop, draw, sliders, lab=lab)


def _verdict(products: Array, training: float, validation: float, baseline: float) -> str:
    if np.abs(products).max() < 0.02 * baseline:
        return tr("It underfits: x · w is 0, and only the means and the biases are left.")
    if validation <= baseline:
        return tr("It beats the film mean, whose RMSE is {rmse:.2f}.", rmse=baseline)
    if training < baseline:
        return tr("It overfits: the film mean does better.")
    return tr("It has not learned: the film mean does better.")
