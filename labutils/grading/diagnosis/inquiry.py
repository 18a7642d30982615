"""One wrong answer, and the experiments that can be made with its code."""

import ast
import inspect
from functools import cached_property
from typing import Any

import numpy as np

from labutils.grading.diagnosis.finding import Finding
from labutils.grading.diagnosis.flow import upstream
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.rehearsal import WORK, Rehearsal, is_harmless
from labutils.grading.diagnosis.scope import is_setup
from labutils.grading.evidence import Trial, first_failure
from labutils.grading.observe import Outcome
from labutils.grading.reading import read
from labutils.grading.spec import Case, Exercise, Function, LabSpec


class Inquiry:
    """`program` is None where the code has no text; `rehearsal` also where it may not be rerun."""

    def __init__(self, lab: LabSpec, function: Function, trials: list[Trial]) -> None:
        self.lab, self.trials, self.exercise = lab, trials, trials[0].exercise
        self.function = inspect.unwrap(function)
        earlier = lab.functions[: lab.functions.index(self.exercise)]
        self.trusted = {name for each in earlier for name in (each.name, *each.aliases)}
        self.program = Program.of(self.function, self.trusted)
        self.ordinary = [trial for trial in trials if not trial.case.rule]
        self.misconception: Finding | None = None
        self.repaired = False
        self.error_is_a_symptom = False  # of one slip, on another line than the one that raised

    @cached_property
    def only_special(self) -> bool:
        """Whether it is right on the ordinary cases, and wrong on another."""
        return all(t.right for t in self.ordinary) and not all(t.right for t in self.trials)

    @cached_property
    def rehearsal(self) -> Rehearsal | None:
        if self.program is None or self.exercise.holds_out:
            return None
        if not is_harmless(self.program, read(self.function).names, self.function.__globals__):
            return None
        return Rehearsal(self.exercise, self.function, self.trusted)

    def solves(self, other: Exercise) -> bool:
        """Whether it is a right answer to another exercise."""
        trials = [Trial(other, case, Outcome()) for case in other.draw_cases(0) if not case.rule]
        return all(map(self.is_right_on, trials))

    def is_right_on(self, trial: Trial) -> bool:
        """False also where it cannot be run again."""
        if not (self.rehearsal and (function := self._unchanged())):
            return False
        return trial.accepts(
            self.rehearsal.run(function, trial.case, WORK / 40, trial.exercise).parts
        )

    def ignored_arguments(self) -> list[str]:
        """Those that can be changed without changing a wrong result, though the right one changes."""
        trials = [trial for trial in self.ordinary if trial.got and not trial.right][:2]
        trials = [t for t in trials if all(np.isfinite(part).all() for part in t.got or ())]
        if self.exercise.verify or not (trials and self.rehearsal and (own := self._unchanged())):
            return []
        rehearsal, reference = self.rehearsal, self.exercise.reference

        def is_ignored(k: int, trial: Trial) -> bool:
            args = trial.case.args
            others = _others(args[k]) if k < len(args) else []
            cases = [Case((*args[:k], other, *args[k + 1 :])) for other in others]
            for case in cases:
                results = rehearsal.run(own, case, WORK / 40).parts
                if not results or not all(map(trial.close, results, trial.got or ())):
                    return False
            right = trial.result_of(reference, cases[0].args) if cases else None
            return right is not None and not trial.accepts(right)

        names = self.exercise.parameters
        unread = (k for k in range(len(names)) if not self._decides(k))
        return [names[k] for k in unread if all(is_ignored(k, t) for t in trials)]

    def _decides(self, position: int) -> bool:
        """Whether an argument reaches a test, which another input might pass."""
        assert self.program
        tests = [node for node in self.program.parents if isinstance(node, ast.Compare)]
        own = {each.arg for each in self.program.functions[0].args.args[position : position + 1]}
        behind = (part for node in upstream(self.program, tests, ()) for part in ast.walk(node))
        uses = (self.program.parents[part] for part in behind if getattr(part, "id", "") in own)
        return not all(isinstance(use, ast.expr) and is_setup(use) for use in uses)

    def depends_on_global(self, name: str) -> bool:
        """Whether a wrong result changes with one of the notebook's arrays or sizes."""
        trial, rehearsal = first_failure(self.trials), self.rehearsal
        if rehearsal is None or trial.got is None or name not in read(self.function).names:
            return False
        value = rehearsal.namespace.get(name)
        is_constant = isinstance(value, float) or (name.isupper() and len(name) > 1)
        if is_constant or not (others := _others(value)) or not (own := self._unchanged()):
            return False
        rehearsal.namespace[name] = others[0]
        results = rehearsal.run(own, trial.case, WORK / 40).parts
        rehearsal.namespace[name] = value
        return not results or not all(map(trial.close, results, trial.got))

    def _unchanged(self) -> Function | None:
        if self.rehearsal is None or self.program is None:
            return None
        return self.rehearsal.compile(self.program, len(self.program.parents))


def _others(value: Any) -> list[Any]:
    """Other values that an argument could have."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return [0.83 * value + 0.1, value * np.nan]
    if isinstance(value, np.ndarray):
        return [np.roll(value, 1), np.zeros_like(value), np.ones_like(value)]
    if isinstance(value, float):
        return [0.83 * value + 0.1, np.nan]
    if isinstance(value, list):
        return [value[:-1], value[1:]]
    return [value + 1] if isinstance(value, int) else []
