"""`my`: the learner's functions as the cells of a lesson reach them."""

from collections.abc import Sequence
from pkgutil import resolve_name
from types import SimpleNamespace
from typing import Any

from IPython import get_ipython

from labutils.grading import wording
from labutils.grading.answers import Answers
from labutils.grading.spec import Function
from labutils.grading.toolbox import Toolbox
from labutils.locale import tr

SECONDS_FOR_SLOW_CODE = 2.0


class Cells:
    """Chooses afresh for each cell whose code runs, and says so in a line when the cell ends."""

    def __init__(self, answers: Answers) -> None:
        self.answers = answers
        self._begin()
        if shell := get_ipython():
            shell.events.register("pre_run_cell", self._begin)
            shell.events.register("post_run_cell", self._end)

    def say(self, references: Sequence[Function]) -> None:
        """Say now whose these functions are, and so not at the end of the cell."""
        for reference in references:
            self.toolbox(reference)
        self._end()

    def _begin(self, _: object = None) -> None:
        self.toolbox = Toolbox(self.answers, SECONDS_FOR_SLOW_CODE)
        self._said: dict[str, str] = {}

    def _end(self, _: object = None) -> None:
        if line := self.toolbox.describe(said=self._said):
            print(line)
        self._said = dict(self.toolbox.notes)


class My:
    """`my.NAME` is your function while it passes, and the course's until then."""

    __slots__ = ("_cells", "_names")

    def __init__(self, cells: Cells, names: Sequence[str]) -> None:
        self._cells, self._names = cells, names
        cells.say([cells.answers.lab.exercise(name).reference for name in names])

    def __getattr__(self, name: str) -> "Current":
        if name.startswith("_"):
            raise AttributeError(name)
        lab = self._cells.answers.lab
        if name not in dir(self):
            raise AttributeError(
                tr(wording.NO_SUCH_EXERCISE, lab=lab.id, name=name, known=", ".join(dir(self)))
            )
        return Current(self._cells, lab.exercise(name).reference)

    def __dir__(self) -> list[str]:
        return [exercise.name for exercise in self._cells.answers.lab.functions]

    @property
    def __dict__(self) -> dict[str, "Current"]:  # type: ignore[override]
        """For `Parts(**vars(my))`: the functions that were named, or else the graded ones."""
        graded = [exercise.name for exercise in self._cells.answers.lab.exercises]
        return {name: getattr(self, name) for name in self._names or graded}

    def __deepcopy__(self, memo: object) -> "My":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """A saved model is loaded with none of the learner's functions, so runs the course's."""
        return SimpleNamespace, ()


class Current:
    """Chooses at each call, so a model that keeps it never runs old or broken code."""

    def __init__(self, cells: Cells, reference: Function) -> None:
        self._cells, self._reference = cells, reference
        self.__name__, self.__doc__ = reference.__name__, reference.__doc__

    def __call__(self, *args: Any, **named: Any) -> Any:
        return self.chosen(*args, **named)

    @property
    def chosen(self) -> Function:
        """The function that a call would run now."""
        return self._cells.toolbox(self._reference)

    @property
    def is_yours(self) -> bool:
        """Whether the learner's function passes now."""
        answers = self._cells.answers
        return answers[answers.lab.exercise(self.__name__)].status == "passed"

    def __repr__(self) -> str:
        return f"my.{self.__name__}"

    def __deepcopy__(self, memo: object) -> "Current":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """A saved model is loaded with the course's function."""
        return resolve_name, (f"{self._reference.__module__}:{self.__name__}",)
