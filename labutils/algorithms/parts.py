"""The one way to make a model run on your own functions: its `parts=`."""

from collections.abc import Callable
from functools import cache
from typing import Any

from labutils.algorithms._checks.decorator import NAMES, F, bare
from labutils.locale import tr


class Parts:
    """Functions that take the place of exercises: `Parts(my)`, or `Parts(relu=my_relu)`.

    A model calls it with an exercise, and gets the function to run. That is the one named here,
    or else the one that `source` has, or else the course's, without its checks.

    Args:
        source: has functions under the names of exercises, as `my` does; or is called with an
            exercise, as an explorer's `use` and another `Parts` are
    """

    def __init__(self, source: Any = None, /, **functions: Callable[..., Any] | None) -> None:
        own = {getattr(function, "__name__", None) for function in functions.values()}
        if unknown := functions.keys() - NAMES - own:
            raise TypeError(tr("No exercise is called {unknown!r}.", unknown=min(unknown)))
        self._source, self._functions = source, functions

    def __call__(self, exercise: F) -> F:
        function: Any = self._functions.get(exercise.__name__)
        if function is None and callable(self._source):
            function = self._source(bare(exercise))
        elif function is None:
            function = getattr(self._source, exercise.__name__, exercise)
        return bare(function)

    def settled(self) -> "Parts":
        """The same functions, each chosen once, for a loop in which nobody can change them."""

        @cache
        def choose(exercise: F) -> F:
            function = self(exercise)
            return getattr(function, "chosen", function)  # `my.NAME` would choose at every call

        return Parts(choose)

    def __deepcopy__(self, memo: object) -> "Parts":
        return self  # a copy of a model runs on the same functions
