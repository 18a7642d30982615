"""Where the model of P2 does well, and where it does not."""

from collections.abc import Callable, Iterator

import numpy as np
from matplotlib.axes import Axes

from labutils.algorithms import Array, Data, project, tables
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Use
from labutils.locale import tr
from labutils.plots import style

_MODEL: style.Look = {"color": style.RED, "marker": "o", "markersize": 7}
_RULE: style.Look = {"color": style.INK, "marker": "x", "markersize": 7}
_MOST_GROUPS = 8


def errors(train: Data, rows: Data, late: Data, lab: Lab | None = None) -> Explorer:
    """Train `fit` on the newest months of `train`, and score the flights `rows`, group by group."""
    y, hour = np.asarray(late), rows["sched_dep_time"].to_numpy() // 100
    train_months = train["date"].str[:7].to_numpy(str)
    kinds = {
        "month": rows["date"].str[:7].to_numpy(str),
        "origin": rows["origin"].to_numpy(str),
        "carrier": rows["carrier"].to_numpy(str),
        "weather": np.where(rows["precip"] > 0, tr("wet"), tr("dry")),
    }
    groups = {kind: _largest_groups(values) for kind, values in kinds.items()}

    def areas(scores: Array, kind: str) -> list[float]:
        return [tables.roc_area(y[among], scores[among]) for among in groups[kind].values()]

    def backdrop(axes: list[Axes], kind: str) -> None:
        axes[0].axhline(100 * y.mean(), color=style.GREY, linestyle=":")
        axes[0].set(xlim=(0.5, 10.5), ylim=(0, 80), xticks=range(1, 11))
        style.label(
            axes[0],
            tr("tenths of the flights, from the lowest scores to the highest"),
            tr("late (%)"),
            tr("Are the flights with high scores late?"),
        )
        places = range(len(groups[kind]))
        axes[1].plot(areas(hour, kind), places, linestyle="", label="rule", **_RULE)
        axes[1].set(xlim=(0.4, 1), ylim=(len(places) - 0.5, -0.5))
        axes[1].set_yticks(places, list(groups[kind]))
        style.label(axes[1], tr("ROC area"), title=tr("Within each group"))
        entries = {tr("model"): _MODEL, tr("the hour alone"): _RULE}
        style.legend(axes[1], {name: look | {"ls": ""} for name, look in entries.items()}, 1)

    known: dict[object, Array] = {}

    def scores_of(fit: Callable[[Data], Callable[[Data], Array]], months: int) -> Array:
        newest = np.isin(train_months, np.unique(train_months)[-months:])
        return np.ravel(fit(train[newest].copy())(rows.copy())).astype(float)

    def draw(axes: list[Axes], use: Use, kind: str, months: int) -> Iterator[str]:
        if (setting := (use(project.fit), months)) not in known:
            yield tr("Training the model…")  # so a drag does not train at every notch on its way
            known[setting] = scores_of(*setting)
        scores = known[setting]
        area = tables.roc_area(y, scores)
        shares = [y[tenth].mean() for tenth in np.array_split(np.argsort(scores), 10)]
        axes[0].plot(range(1, 11), 100 * np.array(shares), label="tenths", **_MODEL)
        within = areas(scores, kind)
        axes[1].plot(within, range(len(within)), linestyle="", label="model", **_MODEL)
        yield tr(
            "The ROC area is {area:.3f}, and the hour alone has {rule:.3f}. Of the highest tenth, "
            "{top:.0%} are late, against {all:.0%} of all flights.",
            area=area,
            rule=tables.roc_area(y, hour),
            top=shares[-1],
            all=y.mean(),
        )

    names = {
        tr("month"): "month",
        tr("airport"): "origin",
        tr("airline"): "carrier",
        tr("weather"): "weather",
    }
    count = len(np.unique(train_months))
    settings = {
        "kind": controls.choice(tr("group by"), names),
        "months": controls.int_slider(tr("months of training"), 1, count, count),
    }
    return Explorer(backdrop, draw, settings, lab=lab)


def _largest_groups(values: Array) -> dict[str, Array]:
    names, counts = np.unique(values, return_counts=True)
    return {name: values == name for name in np.sort(names[np.argsort(-counts)[:_MOST_GROUPS]])}
