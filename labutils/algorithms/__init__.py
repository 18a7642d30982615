"""The mathematics, one module per topic: NumPy in, NumPy out.

A function with solution markers is an exercise. It trusts its arguments to have the shapes in its
docstring. The functions that take a user's own data check it first, with `inputs`.
"""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
