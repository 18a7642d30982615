"""Try a changed program: first on the smallest input that fails, and then on the others."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from labutils.grading.diagnosis.edit import Edit
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.rehearsal import WORK, Rehearsal, Run
from labutils.grading.diagnosis.scope import Scope
from labutils.grading.diagnosis.steps import Steps
from labutils.grading.evidence import Trial, first_failure, fresh_trials
from labutils.grading.spec import Function
from labutils.grading.values import changed_arguments

_SLOW_RUN = 3_000  # a run with this much work is screened with shorter loops


@dataclass
class Attempt:
    """The learner's code after some edits. Each edit comes with the program that it changed."""

    program: Program
    edits: tuple[tuple[Program, Edit], ...]
    run: Run
    function: Function | None = None  # good until the next program is compiled
    right_parts: frozenset[int] = frozenset()  # on every ordinary case
    twins: tuple["Attempt", ...] = ()  # first edits of other lines, with the same effect as its own
    scope: Scope | None = field(default=None, repr=False)
    steps: Steps | None = field(default=None, repr=False)

    @property
    def marks(self) -> list[Any]:
        return [edit.at for _, edit in self.edits]

    @property
    def size(self) -> int:
        """In how many places it differs from the learner's code."""
        return sum(1 + len(edit.repeats) for _, edit in self.edits)


class Bench:
    """For an answer whose `trials` hold a failure or a changed input."""

    def __init__(self, program: Program, rehearsal: Rehearsal, trials: list[Trial]) -> None:
        self.rehearsal, self.exercise = rehearsal, rehearsal.exercise
        self._nodes = len(program.parents)
        ordinary = [trial for trial in trials if not trial.case.rule]
        # A slip is worth finding even if the answer also forgets a special case.
        self.is_strict = all(trial.right for trial in ordinary)
        self.screen = first_failure(trials)
        targets = trials if self.is_strict else ordinary
        self._others = sorted((t for t in targets if t is not self.screen), key=lambda t: t.right)
        self._special = [] if self.is_strict else [trial for trial in trials if trial.case.rule]
        self._long_loops: list[ast.Constant] = []
        self._limit = WORK / 4
        run = self._screened(program)[1]
        if run.work > _SLOW_RUN or run.stopped_at:
            self._long_loops = [node for node in program.parents if _is_many(node)]
            run = self._screened(program)[1] if self._long_loops else run
        has_while = any(isinstance(node, ast.While) for node in program.parents)
        usual = 0 if run.endless else 30 * run.work
        self._limit = min(self._limit, usual + (5_000 if has_while else 30_000))
        # Where many results are right, there is nothing to compare one part with.
        self._parts = frozenset(() if self.exercise.verify else range(len(self.exercise.returns)))
        wrong = {k for t in targets if self._parts for k in t.wrong_parts(t.got)}
        self.start = Attempt(program, (), run, right_parts=self._parts - wrong)

    def edited(self, parent: Attempt, edit: Edit) -> Attempt:
        program = parent.program.changed(edit.changes)
        function, run = self._screened(program)
        edits = (*parent.edits, (parent.program, edit))
        return Attempt(program, edits, run, function, twins=parent.twins)

    def steps(self, attempt: Attempt) -> Steps | None:
        """None where the values on the way are random."""
        if attempt.steps is None and not self.exercise.probe:
            with self._shortened():
                trials = [self.screen, *self._others[:1]]
                attempt.steps = Steps(attempt.program, self.rehearsal, trials)
        return attempt.steps

    def repairs(self, newest: Attempt) -> bool:
        return self._is_right(self.screen, newest.run) and self._passes(
            newest.function, self._others
        )

    def settles(self, newest: Attempt) -> bool:
        """Whether a repair is so good that no other edit of its line need be tried."""
        return not _is_guessable(newest.run) and self._passes(newest.function, self._special)

    def holds(self, repair: Attempt) -> bool | None:
        """Whether it mends the special cases too; None if it fails on inputs that it has not seen."""
        if self.changes_input(repair) and not self.changes_input(self.start):
            return None
        fresh = fresh_trials(self.exercise, 4 if _is_guessable(repair.run) else 1)
        fresh = [trial for trial in fresh if self.is_strict or not trial.case.rule]
        with self._shortened():
            function = self.rehearsal.compile(repair.program, self._nodes)
        if not (function and self._passes(function, fresh)):
            return None
        runs = [(t, self.rehearsal.run(function, t.case, self._limit)) for t in self._special]
        passed = sum(self._is_right(*each) for each in runs)
        # An edit that takes a safeguard away can hide a fault on ordinary inputs.
        if any(is_finite(t.got) and run.parts and not is_finite(run.parts) for t, run in runs):
            return None
        return passed == len(runs) if passed >= sum(t.right for t in self._special) else None

    def changes_input(self, attempt: Attempt) -> bool:
        return bool(changed_arguments(self.screen.case.args, attempt.run.args))

    def holds_at_full_length(self, repair: Attempt) -> bool:
        return not self._long_loops or self._passes(
            self.rehearsal.compile(repair.program, self._nodes), [self.screen]
        )

    def mends_a_part(self, parent: Attempt, child: Attempt) -> bool:
        """Whether one more of the results is right. If so, `child.right_parts` is set."""
        if not self._parts or child.run.parts is None:
            return False
        right = self._parts - set(self.screen.wrong_parts(child.run.parts))
        if not right > parent.right_parts or self.rehearsal.spent:
            return False
        function = self.rehearsal.compile(child.program, self._nodes)
        fresh = (trial for trial in fresh_trials(self.exercise) if not trial.case.rule)
        for trial in (*self._others, *fresh):
            if function is None or not right > parent.right_parts:
                return False
            right -= set(trial.wrong_parts(self.rehearsal.run(function, trial.case, WORK).parts))
        child.right_parts = right
        return right > parent.right_parts

    def results(self, attempt: Attempt) -> Iterator[tuple[Trial, list[np.ndarray] | None]]:
        if function := self.rehearsal.compile(attempt.program, self._nodes):
            for trial in (self.screen, *self._others):
                yield trial, self.rehearsal.run(function, trial.case, WORK).parts

    def _screened(self, program: Program) -> tuple[Function | None, Run]:
        with self._shortened():
            function = self.rehearsal.compile(program, self._nodes)
        if function is None:
            return None, Run()
        return function, self.rehearsal.run(function, self.screen.case, self._limit)

    @contextmanager
    def _shortened(self) -> Iterator[None]:
        """A scan of 1,000 steps is tried with 40. A repair is confirmed with all of them."""
        before = [node.value for node in self._long_loops]
        for node in self._long_loops:
            node.value = 40
        try:
            yield
        finally:
            for node, value in zip(self._long_loops, before):
                node.value = value

    def _is_right(self, trial: Trial, run: Run) -> bool:
        if not self.rehearsal.accepted(trial, run):
            return False
        return not (self.is_strict and changed_arguments(trial.case.args, run.args))

    def _passes(self, function: Function | None, trials: list[Trial]) -> bool:
        return function is not None and all(
            self._is_right(trial, self.rehearsal.run(function, trial.case, WORK))
            for trial in trials
        )


def is_finite(results: list[np.ndarray] | None) -> bool:
    return results is not None and all(np.isfinite(part).all() for part in results)


def _is_guessable(run: Run) -> bool:
    """One whole number, such as an index, is often right by chance."""
    return all(part.size == 1 and part % 1 == 0 for part in run.parts or ())


def _is_many(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int and 200 <= node.value <= 10**5
