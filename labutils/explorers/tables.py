"""Scoring a model of a real table: the ROC curve, folds, and leaks."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from labutils.algorithms import Array, Data, tables
from labutils.algorithms._checks import bare
from labutils.algorithms.inputs import Classes, as_examples, require_same_rows
from labutils.algorithms.parts import Parts
from labutils.algorithms.preparation import fit_logistic
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Readout, Use
from labutils.locale import tr
from labutils.plots import style

_TRAINING: style.Look = {"color": style.SKY, "linestyle": "", "marker": "|", "markersize": 9}
_HELD: style.Look = {"color": style.RED, "linestyle": "", "marker": "|", "markersize": 15}
_DOT: style.Look = {"color": style.RED, "linestyle": "", "marker": "o", "markersize": 8}
_RULE: style.Look = {"color": style.INK, "linestyle": "", "marker": "x", "markersize": 8}


def roc(
    y: Data, scores: Data, names: Sequence[str] | None = None, lab: Lab | None = None
) -> Explorer:
    """A threshold on scores (m,) of two labels y (m,), and its point on the ROC curve."""
    column, labels = as_examples(scores, y, columns=1, classes=2)
    values, classes = column[:, 0], Classes.of(y).names(names)
    by_class = [values[labels == k] for k in (0, 1)]
    tables.roc_area(labels, values)  # says so if a class is missing
    cuts = np.append(np.unique(values), np.inf)
    curve = [1 - np.searchsorted(np.sort(each), cuts) / len(each) for each in by_class]
    low, high = style.span(values, 0.02)
    step = 10.0 ** np.floor(np.log10((high - low) / 30))
    low, high = step * np.floor(low / step), step * np.ceil(high / step)

    def backdrop(axes: list[Axes]) -> None:
        for k, each in enumerate(by_class):
            look: style.Look = {"color": style.COLOURS[k], "linestyle": style.DASHES[k]}
            axes[0].hist(
                each, 20, range=(low, high), histtype="step", label=classes[k], lw=1.6, **look
            )
        style.label(axes[0], tr("score"), tr("examples"), tr("The scores of each class"))
        style.legend(axes[0])
        axes[1].fill_between(curve[0], curve[1], color=style.GREEN, alpha=0.15, linewidth=0)
        axes[1].plot(*curve, color=style.GREEN, label=tr("ROC curve"))
        axes[1].plot([0, 1], [0, 1], ":", color=style.INK, label=tr("guessing"))
        style.label(axes[1], tr("false positive rate"), tr("true positive rate"))
        style.legend(axes[1], loc="lower right")

    @lru_cache(maxsize=2)
    def area(roc_area: Callable[..., float]) -> float:
        return float(roc_area(labels, values))

    def draw(axes: list[Axes], use: Use, threshold: float) -> str:
        false, true = (np.mean(each >= threshold) for each in by_class)
        axes[0].axvspan(threshold, high, color=style.GREY, alpha=0.25, linewidth=0)
        axes[1].plot(false, true, label="point", **_DOT)
        return tr(
            "The shaded scores are called {name}: {true:.0%} of that class, and {false:.0%} of the "
            "other. The area under the whole curve is {area:.3f}.",
            name=classes[1],
            true=true,
            false=false,
            area=area(use(tables.roc_area)),
        )

    start = step * round(np.median(values) / step)
    slider = controls.slider(tr("threshold"), low, high, start, step)
    return Explorer(backdrop, draw, {"threshold": slider}, lab=lab)


def folds(table: Data, y: Data, lab: Lab | None = None) -> Explorer:
    """Cross-validate a logistic regression on a DataFrame, which may hold gaps and words."""
    require_same_rows(table=table, y=y)
    _, labels = as_examples(np.zeros(len(y)), y, classes=2)
    if len(labels) < 20:
        raise ValueError(tr("It takes at least 20 rows to try 10 folds."))
    shown = np.arange(min(len(labels), 60))

    def backdrop(axes: list[Axes]) -> None:
        for ax in axes:
            ax.set(ylim=(10.7, 0.3), yticks=range(1, 11))
        axes[0].set_xlim(-1, len(shown))
        style.label(axes[0], tr("the first rows"), tr("round"), tr("Tall red marks are held out"))
        axes[1].set_xlim(0.4, 1.02)
        style.label(axes[1], tr("ROC area"), tr("round"), tr("Each fold's score, and their mean"))

    def draw(axes: list[Axes], use: Use, k: int, seed: int) -> Iterator[Readout]:
        fold = np.asarray(use(tables.k_folds)(len(labels), k, np.random.default_rng(seed)))
        is_held = fold[shown] == np.arange(k)[:, None]
        areas = np.full(k, np.nan)

        def show() -> None:
            for marks, look in ((~is_held, _TRAINING), (is_held, _HELD)):
                rounds, rows = np.nonzero(marks)
                axes[0].plot(rows, rounds + 1, markeredgewidth=2, **look)
            axes[1].plot(areas.clip(0.41), np.arange(k) + 1, label="areas", **_DOT)

        for number in range(k):
            show()
            yield tr("Training model {number} of {k}…", number=number + 1, k=k)
            held = fold == number
            if len(set(labels[held])) == len(set(labels[~held])) == 2:
                predict = fit_logistic(table[~held], labels[~held], parts=use)
                areas[number] = use(tables.roc_area)(labels[held], predict(table[held]))
        show()
        if np.isnan(areas).any():
            yield tr("Not every fold has a score."), tr("Each needs both classes: try fewer folds.")
            return
        axes[1].axvline(areas.mean(), color=style.INK, linestyle="--", label="mean")
        yield tr(
            "The {k} folds score from {low:.3f} to {high:.3f}. Their mean is {mean:.3f}.",
            k=k,
            low=areas.min(),
            high=areas.max(),
            mean=areas.mean(),
        )

    sliders = {
        "k": controls.int_slider(tr("folds"), 2, 10, 5),
        "seed": controls.int_slider(tr("shuffle"), 0, 20, 0),
    }
    return Explorer(backdrop, draw, sliders, lab=lab)


def leaks(past: Data, future: Data, columns: Sequence[str], lab: Lab | None = None) -> Explorer:
    """What a validation score promises for the flights of P1, beside what later months deliver."""
    months, y = past["month"].to_numpy(), past["late"].to_numpy()
    in_use = future.assign(dep_delay=np.nan)  # not known yet when the prediction is wanted
    steps = (tables.column_medians, tables.impute, tables.one_hot, tables.roc_area)
    sample = np.arange(0, len(past), max(len(past) // 150, 1))
    first = past["date"].to_numpy("datetime64[D]").min()
    past_days, future_days = (
        1 + (each["date"].to_numpy("datetime64[D]") - first).astype(int) for each in (past, future)
    )

    def backdrop(axes: list[Axes]) -> None:
        days = np.unique(future_days)[::2]
        axes[0].plot(days, np.full(len(days), 2), "|", color=style.GREY, markersize=15)
        axes[0].set(xlim=(-3, days[-1] + 3), ylim=(2.6, -0.6))
        axes[0].set_yticks(range(3), [tr("training"), tr("validation"), tr("later months")])
        style.label(axes[0], tr("day"), title=tr("When the flights left"))
        axes[1].set(xlim=(0.5, 1), ylim=(2.6, -0.6))
        axes[1].set_yticks([1, 2], [tr("validation"), tr("later months")])
        style.label(axes[1], tr("ROC area"), title=tr("Promised and delivered"))
        style.legend(axes[1], {tr("model"): _DOT, tr("the hour alone"): _RULE}, "upper right")

    known: dict[object, Array] = {}

    def areas(held: Array, extra: tuple[str, ...], functions: Sequence[Any]) -> Array:
        parts = Parts(**{step.__name__: each for step, each in zip(steps, functions)})
        seen = np.setdiff1d(np.arange(len(y)), held)
        names = list(dict.fromkeys([*columns, *extra]))
        predict = fit_logistic(past[names].iloc[seen], y[seen], parts=parts)
        area = parts(tables.roc_area)
        return np.array(
            [
                [area(rows["late"].to_numpy(), s) for s in (predict(rows), rows["hour"].to_numpy())]
                for rows in (past.iloc[held], in_use)
            ]
        )

    def draw_split(ax: Axes, held: Array) -> None:
        is_held = np.isin(sample, held)
        for row, (marks, colour) in enumerate(((~is_held, style.SKY), (is_held, style.RED))):
            days = past_days[sample[marks]]
            ax.plot(days, np.full(len(days), row), "|", color=colour, markersize=15)

    def draw(
        axes: list[Axes], use: Use, by_time: bool, delay: bool, date: bool
    ) -> Iterator[Readout]:
        if by_time:
            _, held = use(tables.split_by_time)(months, 2)
        else:
            held = np.flatnonzero(use(tables.k_folds)(len(y), 3, np.random.default_rng(0)) == 0)
        held = np.asarray(held)
        extra = tuple(name for name, on in (("dep_delay", delay), ("date", date)) if on)
        functions = tuple(use(bare(step)) for step in steps)
        if (setting := (held.tobytes(), extra, functions)) not in known:
            draw_split(axes[0], held)
            yield tr("Training the model…")
            known[setting] = areas(held, extra, functions)
        draw_split(axes[0], held)
        model, rule = known[setting].T
        axes[1].plot(rule, [1, 2], label="rule", **_RULE)
        axes[1].plot(model, [1, 2], label="model", **_DOT)
        facts = tr(
            "Validation promises {promised:.3f}, and the later months deliver {delivered:.3f}.",
            promised=model[0],
            delivered=model[1],
        )
        if delay:
            yield facts, tr("No split shows this leak, since every old row has dep_delay.")
        elif date and not by_time:
            yield facts, tr("The model has learned which days were bad, and those never return.")
        else:
            yield facts

    switches = {
        "by_time": controls.choice(tr("split"), {tr("at random"): False, tr("by time"): True}),
        "delay": controls.switch(tr("use dep_delay")),
        "date": controls.switch(tr("use the date")),
    }
    return Explorer(backdrop, draw, switches, lab=lab)
