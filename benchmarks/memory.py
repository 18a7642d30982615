"""How much memory a job takes."""

import tracemalloc
from collections.abc import Callable


def peak_megabytes(job: Callable[..., object], *args: object) -> float:
    """The most that Python and NumPy hold at once for `job(*args)`, apart from its input."""
    tracemalloc.start()
    job(*args)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
