"""One model fitted to many samples, to show its bias and its variance."""

import numpy as np
from matplotlib.axes import Axes

from labutils.algorithms import Array, Data
from labutils.algorithms._bare import evaluation, features
from labutils.algorithms.inputs import as_examples, names_of
from labutils.explorers import controls
from labutils.explorers._engine.code import Lab
from labutils.explorers._engine.explorer import Explorer, Use
from labutils.locale import tr
from labutils.plots import data, style
from labutils.plots.style import short

FITS, FITS_DRAWN = 60, 20
MOST_DEGREE = 6
SIZES = (10, 20, 40, 80, 160)
MOST_JUDGED = 1000


def many_fits(x: Data, y: Data, lab: Lab | None = None) -> Explorer:
    """Polynomials fitted to 60 random samples of x and y, and judged on the middle 90% of x."""
    names = names_of(x)[0], names_of(y, "y")[0]
    X, y = as_examples(x, y, columns=1)
    x, rng = X[:, 0], np.random.default_rng(0)
    low, high = np.percentile(x, [5, 95])
    if low == high:
        raise ValueError(
            tr("{name} is constant, or nearly so. No curve can be fitted to it.", name=names[0])
        )
    # At the edges one wild fit would outweigh all the others, and hide the average fit.
    judged = rng.permutation(np.flatnonzero((low <= x) & (x <= high)))[:MOST_JUDGED]
    samples = rng.integers(len(x), size=(FITS, SIZES[-1]))
    across = np.linspace(low, high, 40)
    # The power 0 is here so that degree 0 has a column too.
    powers = np.vander(
        (np.append(x, across) - x.mean()) / x.std(), MOST_DEGREE + 1, increasing=True
    )
    at_examples, mu, sigma = features.zscore_normalize(powers[: len(x)])
    at_across = (powers[len(x) :] - mu) / sigma
    top = 1.5 * y.var() or 1.0

    def backdrop(axes: list[Axes]) -> None:
        data.dots(axes[0], x, y, color=style.GREY, markersize=3)
        axes[0].set(xlim=style.span(x), ylim=style.span(y))
        style.label(
            axes[0], *names, tr("{drawn} of the {count} fits", drawn=FITS_DRAWN, count=FITS)
        )
        looks: dict[str, style.Look] = {
            tr("one fit"): {"color": style.RED, "linewidth": 0.8},
            tr("average fit"): {"color": style.BLUE, "linewidth": 2.5, "linestyle": "--"},
        }
        style.legend(axes[0], looks, "lower right")
        axes[1].set(xlim=(-0.6, 2.6), ylim=(0, top))
        axes[1].set_xticks(range(3), [tr("bias² + noise"), tr("variance"), tr("whole error")])
        style.label(axes[1], y=tr("mean squared error"), title=tr("Where the error comes from"))

    def draw(axes: list[Axes], use: Use, degree: int, lambda_: float, size: int) -> str:
        rows = samples[:, :size]
        W, b = _ridges(at_examples[rows, : degree + 1], y[rows], lambda_)
        curves = W @ at_across[:, : degree + 1].T + b[:, None]
        broken = np.column_stack([curves[:FITS_DRAWN], np.full(FITS_DRAWN, np.nan)]).ravel()
        along = np.tile(np.append(across, np.nan), FITS_DRAWN)
        axes[0].plot(along, broken, color=style.RED, linewidth=0.8, alpha=0.6, label="fits")
        axes[0].plot(across, curves.mean(0), "--", color=style.BLUE, linewidth=2.5, label="average")

        predictions = W @ at_examples[judged, : degree + 1].T + b[:, None]
        bias, variance = use(evaluation.bias_variance)(predictions, y[judged])
        bars = {"bias": bias, "variance": variance, "total": bias + variance}
        for k, (name, height) in enumerate(bars.items()):
            look: style.Look = {"linewidth": 42, "solid_capstyle": "butt", "label": name}
            axes[1].plot([k, k], [0, height], color=(style.BLUE, style.RED, style.GREY)[k], **look)
            if height > top:
                axes[1].plot(k, 0.95 * top, "^", color="white", markersize=10)
        return tr(
            "Bias² + noise is {bias} and the variance is {variance}. The whole error is {total}.",
            **{name: short(height) for name, height in bars.items()},
        )

    sliders = {
        "degree": controls.int_slider(tr("degree"), 0, MOST_DEGREE, 1),
        "lambda_": controls.log_slider("λ", 1e-4, 1e3, 1e-4),
        "size": controls.list_slider(tr("examples in a sample"), SIZES, 20),
    }
    return Explorer(backdrop, draw, sliders, panels=(3, 2), height=3.5, lab=lab)


def _ridges(X: Array, y: Array, lambda_: float) -> tuple[Array, Array]:
    """The fit of `solvers.ridge` to each of k samples at once: X is (k, m, n), and y is (k, m)."""
    centre, level = X.mean(axis=1, keepdims=True), y.mean(axis=1, keepdims=True)
    U, sizes, V = np.linalg.svd(X - centre, full_matrices=False)
    shrunk = np.einsum("km,kmj->kj", y - level, U) * sizes / (sizes**2 + lambda_)
    W = np.einsum("kj,kjn->kn", shrunk, V)
    return W, level[:, 0] - np.sum(centre[:, 0] * W, axis=1)
