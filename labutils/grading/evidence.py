"""A learner's results set beside the reference's, case by case."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from labutils.algorithms import Array
from labutils.grading.observe import Outcome, attempt
from labutils.grading.spec import Case, Exercise, Function
from labutils.grading.values import close, parts


@dataclass
class Trial:
    """One case, with what the learner's function made of it."""

    exercise: Exercise
    case: Case
    outcome: Outcome

    @cached_property
    def got(self) -> list[Array] | None:
        return self._parts(self.outcome)

    @cached_property
    def expected(self) -> list[Array]:
        expected = self.result_of(self.exercise.reference, self.case.args)
        if expected is None:
            raise RuntimeError(f"The course's own {self.exercise.name} fails on a test input.")
        return expected

    @cached_property
    def complaint(self) -> str | None:
        """What the exercise's own `verify` objects to."""
        if self.got is None or self.exercise.verify is None:
            return None
        result = tuple(self.got) if len(self.got) > 1 else self.got[0]
        try:
            return self.exercise.verify(result, *self.case.args)
        except (ValueError, IndexError, TypeError):  # a result so misshapen that it cannot be read
            return ""

    @cached_property
    def right(self) -> bool:
        if self.got is None:
            return False
        if self.exercise.verify:
            return self.complaint is None
        return all(map(self.close, self.got, self.expected))

    def close(self, got: Any, expected: Any) -> bool:
        return close(got, expected, self.exercise.tolerance)

    def result_of(self, function: Function, args: tuple[Any, ...]) -> list[Array] | None:
        return self._parts(attempt(self.exercise, function, args))

    def looks_like(self, mistake: Function, wrong_parts: list[int]) -> bool:
        """Whether a known mistake raises the same error, or gives the same in the wrong parts."""
        theirs = attempt(self.exercise, mistake, self.case.args)
        if theirs.error or self.outcome.error:
            return theirs.error == self.outcome.error
        result = self._parts(theirs)
        if result is None or self.got is None:
            return False
        return all(self.close(self.got[k], result[k]) for k in wrong_parts)

    def _parts(self, outcome: Outcome) -> list[Array] | None:
        return parts(outcome.value, len(self.exercise.returns) or 1)
