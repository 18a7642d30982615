"""Settings for the kernel that runs a lesson."""

from typing import Any

from IPython import get_ipython
from matplotlib.axes import Axes
from matplotlib_inline.config import InlineBackend
from threadpoolctl import threadpool_limits


def setup() -> None:
    """Draw sharp figures, print nothing for the Axes that a plot returns, and use one BLAS thread."""
    # The course's matrices are small. When a browser keeps a core busy, threads that wait for each
    # other make training several times slower than one thread does.
    threadpool_limits(1, "blas")
    backend: Any = InlineBackend.instance()
    backend.print_figure_kwargs = {"bbox_inches": None}  # the layout is tight already
    backend.figure_formats = {"retina"}
    if shell := get_ipython():
        shell.display_formatter.ipython_display_formatter.for_type(Axes, lambda ax: None)
