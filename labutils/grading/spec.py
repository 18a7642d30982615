"""What a lab declares to the grader: its exercises, their inputs and mistakes, and its questions."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.algorithms._checks import bare
from labutils.grading import wording
from labutils.locale import tr

SECONDS_PER_CALL = 3.0

Function = Callable[..., Any]
Arguments = tuple[Any, ...]  # of one call of an exercise
# For each exercise: what to say, and a function that makes that mistake.
Mistakes = dict[str, dict[str, Function]]


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments of one call. `rule` is said when only this special input goes wrong."""

    args: Arguments
    rule: str = ""
    held_out: Any = None  # see `Exercise.holds_out`


Cases = Sequence[Arguments | Case]


@dataclass(frozen=True, eq=False)
class Exercise:
    """One graded function. Its result is one array or number, or a tuple of them."""

    reference: Function
    # Small inputs first, since the first that fails is shown. A plain tuple is an ordinary case.
    cases: Callable[[np.random.Generator], Cases]
    # A nudge, the formula and an outline, in Markdown.
    hints: tuple[str, ...] = ()
    # What to say, and a function that makes that mistake.
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    # A pattern in "ErrorType: text", and what to say about it.
    errors: Mapping[str, str] = field(default_factory=dict)
    # An argument, and what to say when it has no effect on the result.
    ignored: Mapping[str, str] = field(default_factory=dict)
    # A right answer, for ordinary cases, that meets common values which the reference does not.
    other_way: Function | None = None
    # Said first when only special cases fail.
    so_far: str = ""
    # The names of the results, when there are several.
    returns: tuple[str, ...] = ()
    # Other names that the learner's function may have.
    aliases: tuple[str, ...] = ()
    # Puts another accepted form of the result into the reference's form.
    tidy: Function | None = None
    # probe(function, *args) stands in for the plain call: to call a random function many times.
    probe: Function | None = None
    # verify(result, *args) returns a complaint or None, where many results are right.
    verify: Callable[..., str | None] | None = None
    # The results that are the same in every right answer, even so. They spare a search `verify`.
    fixed: tuple[str, ...] = ()
    # If true, `verify` also gets each case's `held_out`, which a student's process never sees.
    # Such an exercise is a project, which may build on any of the course's models.
    holds_out: bool = False
    # on_pass(result, *args, held_out) is what a project that passes is told.
    on_pass: Callable[..., str] | None = None
    # The name of this point, if it is a further one for a function that is listed before it.
    further_point: str = ""
    # The most processor time that one call may take.
    seconds: float = SECONDS_PER_CALL
    # The reference's loops that are short, as over clusters. A learner's may run over examples.
    short_loops: int = 0
    tolerance: float = 1e-5

    def __post_init__(self) -> None:
        object.__setattr__(self, "reference", bare(self.reference))

    @property
    def name(self) -> str:
        return self.further_point or self.reference.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def draw_cases(self, seed: int) -> list[Case]:
        """The same objects each time, so copy the arguments before a call."""
        return list(_drawn(self, seed))

    def call(self, function: Function, args: Arguments) -> Any:
        result = self.probe(function, *args) if self.probe else function(*args)
        return self.tidy(result) if self.tidy else result


@lru_cache(maxsize=256)
def _drawn(exercise: Exercise, seed: int) -> list[Case]:
    drawn = exercise.cases(np.random.default_rng(seed))
    return [case if isinstance(case, Case) else Case(case) for case in drawn]


@dataclass(frozen=True)
class Question:
    """A concept question. `choices` maps each choice to what is said to a learner who picks it."""

    name: str
    prompt: str
    choices: Mapping[str, str]
    right: str  # the letter of the right choice

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip("abcdef", self.choices))


@dataclass(frozen=True)
class LabSpec:
    """A lab's graded parts, in the order of the lesson. Each is worth one point, but
    the challenges are scored apart.
    """

    id: str
    exercises: tuple[Exercise, ...]
    questions: tuple[Question, ...]
    challenges: tuple[Exercise, ...] = ()

    @property
    def functions(self) -> tuple[Exercise, ...]:
        """Everything that the learner writes."""
        return self.exercises + self.challenges

    def exercise(self, name: str) -> Exercise:
        return self._find(name, self.functions, wording.NO_SUCH_EXERCISE)

    def question(self, name: str) -> Question:
        return self._find(name, self.questions, wording.NO_SUCH_QUESTION)

    def _find(self, name: str, items: Sequence[Any], missing: str) -> Any:
        for item in items:
            if item.name == name:
                return item
        known = ", ".join(item.name for item in items)
        raise ValueError(tr(missing, lab=self.id, name=name, known=known))


def numbers(rng: np.random.Generator, *shape: int, low: float = -3, high: float = 3) -> Array:
    """Short numbers that a learner can check by hand. None is 0 or ±1, which would hide bugs."""
    tenths = np.arange(round(low * 10), round(high * 10) + 1)
    return rng.choice(tenths[~np.isin(tenths, (-10, 0, 10))], shape) / 10


def number(rng: np.random.Generator, low: float = -3, high: float = 3) -> float:
    """One of `numbers`, as a Python float."""
    return float(numbers(rng, low=low, high=high))


def weights_first(result: Any) -> Any:
    """Accept (dj_db, dj_dw) for (dj_dw, dj_db) where w is a vector, so that shapes tell which."""
    match result:
        case (first, list() | np.ndarray() as second) if np.ndim(first) == 0 < np.ndim(second):
            return second, first
    return result
