"""What a setting does to held-out error: a polynomial's, a network's, and a threshold."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from labutils.algorithms import Array, Data, solvers
from labutils.algorithms._bare import evaluation, features
from labutils.algorithms.features import polynomial_map
from labutils.algorithms.inputs import (
    Classes,
    as_sets,
    as_vector,
    names_of,
    require_same_rows,
)
from labutils.algorithms.model import Network
from labutils.algorithms.training import train
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Readout, Use
from labutils.locale import tr
from labutils.plots import classes, data, style
from labutils.plots import evaluation as charts
from labutils.plots.style import short

DEGREES = (1, 2, 3, 4, 5, 6, 8, 10, 12)
LAMBDAS = (1e-5, 1e-3, 0.01, 0.1, 1, 10, 100, 1000)
SIZES = (20, 40, 80, 160, 320, 640)
NETWORK_STEPS, STEPS_PER_FRAME = 800, 25


def complexity(
    x_train: Data,
    y_train: Data,
    x_val: Data,
    y_val: Data,
    names: Sequence[str] | None = None,
    baseline: float | None = None,
    lab: Lab | None = None,
) -> Explorer:
    """A polynomial in one feature, with both errors against its degree, λ and training size."""
    xlabel, ylabel = names or (names_of(x_train)[0], names_of(y_train, "y")[0])
    (X, y), (X_val, y_val) = as_sets((x_train, y_train), (x_val, y_val), columns=1)
    if len(y) <= SIZES[0]:
        raise ValueError(
            tr(
                "The training set needs over {least} examples, but it has {count}.",
                least=SIZES[0],
                count=len(y),
            )
        )
    sizes = sorted({min(size, len(y)) for size in SIZES})
    X, y = X[: sizes[-1]], y[: sizes[-1]]
    across = np.linspace(*style.span(X, 0.01), 200)
    sweeps: dict[str, Sequence[float]] = {"degree": DEGREES, "λ": LAMBDAS, "examples": sizes}

    @lru_cache(32)  # they do not depend on λ
    def powers(degree: int, m: int) -> list[Array]:
        expand = polynomial_map(X[:m], degree)
        return [expand(rows) for rows in (X[:m], X_val, across)]

    def predictions(degree: int, lambda_: float, m: int) -> list[Array]:
        """On the training set, on the validation set, and along the curve."""
        w, b = solvers.ridge(powers(degree, m)[0], y[:m], lambda_)
        return [rows @ w + b for rows in powers(degree, m)]

    @lru_cache(4096)  # a slider leaves its own curve as it was
    def errors(
        eval_mse: Callable[..., float], degree: int, lambda_: float, m: int
    ) -> tuple[float, float]:
        seen, held, _ = predictions(degree, lambda_, m)
        return eval_mse(y[:m], seen), eval_mse(y_val, held)

    def backdrop(axes: list[Axes]) -> None:
        axes[0].set(xlim=style.span(X), ylim=style.span(y))
        style.label(axes[0], xlabel, ylabel, tr("The model and its training set"))
        top = 1.5 * evaluation.eval_mse(y_val, np.full(len(y_val), y.mean())) or 1.0
        labels = tr("degree"), "λ", tr("examples")
        for ax, label, (name, values) in zip(axes[1:], labels, sweeps.items()):
            charts.error_axes(ax, np.array(values), label, top, log=name != "degree")
            style.label(ax, title=tr("Moving only the {name} slider", name=label))
        entries = charts.set_entries()
        entries |= {tr("off the scale"): charts.OFF_SCALE, tr("your setting"): charts.MARK}
        if baseline is not None:
            entries[tr("baseline")] = charts.BASELINE
            for ax in axes[1:]:
                ax.axhline(baseline, label="baseline", **charts.BASELINE)
        handles = [Line2D([], [], label=name, **look) for name, look in entries.items()]
        axes[0].figure.legend(handles=handles, loc="outside lower center", ncols=3, fontsize=9)

    def draw(axes: list[Axes], use: Use, degree: int, lambda_: float, examples: int) -> str:
        eval_mse, now = use(evaluation.eval_mse), (degree, lambda_, examples)
        data.dots(axes[0], X[:examples, 0], y[:examples], label="examples")
        data.line(axes[0], across, predictions(*now)[-1], color=style.INK, linewidth=2, label="fit")
        for k, (name, usual) in enumerate(sweeps.items()):
            values = sorted({*usual, now[k]})
            pairs = [errors(eval_mse, *now[:k], value, *now[k + 1 :]) for value in values]
            data.line(axes[k + 1], [now[k]] * 2, axes[k + 1].get_ylim(), **charts.MARK)
            seen, held = np.transpose(pairs)
            charts.error_lines(axes[k + 1], values, seen, held, f" by {name}")
        train_error, val_error = errors(eval_mse, *now)
        return tr(
            "The training error is {training}, and the validation error is {validation}.",
            training=short(train_error),
            validation=short(val_error),
        )

    sliders = {
        "degree": controls.int_slider(tr("degree"), DEGREES[0], DEGREES[-1], 1),
        "lambda_": controls.log_slider("λ", LAMBDAS[0], LAMBDAS[-1], 0.001),
        "examples": controls.list_slider(tr("examples"), sizes, min(40, sizes[-1])),
    }
    return Explorer(backdrop, draw, sliders, rows=2, height=5.3, lab=lab)


def network_size(
    X_train: Data,
    y_train: Data,
    X_val: Data,
    y_val: Data,
    names: Sequence[str] | None = None,
    lab: Lab | None = None,
) -> Explorer:
    """A network with two hidden layers learns two classes from two features, while you watch."""
    (X, y), (X_val, y_val) = as_sets((X_train, y_train), (X_val, y_val), columns=2, classes=2)
    names = Classes.of(y_train).names(names)
    scaled, mu, sigma = features.zscore_normalize(X)
    scaled_val = (X_val - mu) / sigma

    def backdrop(axes: list[Axes]) -> None:
        classes.scatter_classes(X_train, y, names, axes[0])
        style.label(axes[0], title=tr("The training set and the boundary"))
        charts.error_axes(axes[1], np.array([0, NETWORK_STEPS]), tr("step"), top=0.75)
        style.label(axes[1], y=tr("fraction wrong"), title=tr("Errors during training"))
        style.legend(axes[1], charts.set_entries(), "upper right")

    def draw(axes: list[Axes], use: Use, units: int, lambda_: float) -> Iterator[str]:
        eval_cat_err = use(evaluation.eval_cat_err)
        network = Network([2, units, units, 1], loss="binary")
        points, history = (classes.grid(axes[0], 60) - mu) / sigma, []
        for progress in train(
            network,
            scaled,
            y,
            NETWORK_STEPS,
            alpha=0.02,
            batch_size=None,
            lambda_=lambda_,
            every=STEPS_PER_FRAME,
        ):
            train_error = eval_cat_err(y, network.predict(scaled))
            val_error = eval_cat_err(y_val, network.predict(scaled_val))
            history.append((progress.steps, train_error, val_error))
            classes.boundary(axes[0], network(points)[:, 0], level=0)
            charts.error_lines(axes[1], *np.transpose(history))
            yield tr(
                "{parameters:,} parameters, step {step}: the training error is ≈ {training:.2f}, "
                "and the validation error is ≈ {validation:.2f}.",
                parameters=network.parameters.size,
                step=progress.steps,
                training=train_error,
                validation=val_error,
            )

    sliders = {
        "units": controls.list_slider(tr("units"), (2, 4, 8, 16, 32, 64), 32),
        "lambda_": controls.log_slider("λ", 0.001, 100, 0.001),
    }
    return Explorer(backdrop, draw, sliders, height=3.6, lab=lab)


def threshold(
    y: Data, probabilities: Data, names: Sequence[str] | None = None, lab: Lab | None = None
) -> Explorer:
    """Predict 1 from a threshold up; see the confusion matrix and the precision-recall curve."""
    require_same_rows(y=y, probabilities=probabilities)
    kinds = Classes.of(y)
    names = kinds.names(names)
    y, f = kinds.numbers(y), as_vector(probabilities, "probabilities")
    if f.min() < 0 or f.max() > 1:
        raise ValueError(
            tr(
                "probabilities must be from 0 to 1, not {low:g} to {high:g}.",
                low=f.min(),
                high=f.max(),
            )
        )
    if len(set(y)) < 2:
        raise ValueError(tr("y must hold both classes, but every label is {label}.", label=y[0]))

    def backdrop(axes: list[Axes]) -> None:
        heights = np.random.default_rng(0).uniform(-0.35, 0.35, len(y)) - y  # so that dots part
        for k in (0, 1):
            data.dots(axes[0], f[y == k], heights[y == k], k, markersize=4)
        axes[0].set(xlim=(-0.04, 1.04), ylim=(-1.5, 0.5))
        axes[0].set_yticks([0, -1], names, parse_math=False)
        style.label(
            axes[0], tr("predicted probability"), tr("true class"), tr("Each dot is an example")
        )
        charts.confusion_axes(axes[1], names)
        levels = [level for level in np.arange(101) / 100 if level <= f.max()]
        precision, recall, _ = np.transpose(
            [evaluation.precision_recall_f1(y, f >= level) for level in levels]
        )
        axes[2].plot(recall, precision, color=style.BLUE, label="curve")
        axes[2].set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
        style.label(axes[2], tr("recall"), tr("precision"), tr("Precision-recall curve"))

    def draw(axes: list[Axes], use: Use, threshold: float) -> Readout:
        yhat = (f >= threshold).astype(int)
        axes[0].plot([threshold] * 2, axes[0].get_ylim(), color=style.INK, label="threshold")
        charts.confusion_cells(axes[1], use(evaluation.confusion_matrix)(y, yhat))
        precision, recall, f1 = use(evaluation.precision_recall_f1)(y, yhat)
        axes[2].plot(recall, precision, "o", color=style.INK, markersize=9, label="choice")
        facts = tr(
            "Predicted as {name}: {count} of {total} examples. Precision {precision:.2f}, "
            "recall {recall:.2f}, F1 {f1:.2f}, accuracy {accuracy:.3f}.",
            name=names[1],
            count=yhat.sum(),
            total=len(y),
            precision=precision,
            recall=recall,
            f1=f1,
            accuracy=np.mean(yhat == y),
        )
        if yhat.any():
            return facts
        return facts, tr("Precision would be 0/0 here, so it counts as 0.")

    slider = {"threshold": controls.slider(tr("threshold"), 0, 1, 0.5, 0.01)}
    return Explorer(backdrop, draw, slider, panels=3, lab=lab)
