"""All of grading that runs a learner's code."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from labutils.grading.borrowing import innermost
from labutils.grading.diagnosis.causes import diagnose
from labutils.grading.evidence import trials_of
from labutils.grading.observe import Observation, find_answer, observe, rebound
from labutils.grading.reading import read
from labutils.grading.spec import Case, Exercise, Function, LabSpec
from labutils.grading.watch import unwatched


def examine(
    lab: LabSpec,
    exercise: Exercise,
    namespace: Mapping[str, Any],
    cases: list[Case],
    explain: bool = True,
) -> Observation:
    """Run an answer and, with `explain`, look for its fault.

    One slip costs one point: if it fails and calls earlier exercises that fail, it is run again
    with the course's in their place.
    """
    with unwatched():  # an answer that calls `my` starts a check inside its own
        function = find_answer(exercise, namespace)
        helped = cache(partial(_with_stand_ins, lab, exercise, function, namespace, cases))
        # A challenge may train until its time is up on a wrong gradient, so that is looked at first.
        if exercise in lab.challenges and callable(function) and (first := helped()):
            if _passes(exercise, cases, first[1]):
                return first[1]
        seen = observe(lab, exercise, function, cases)
        if not _has_fault(exercise, cases, seen):
            return seen
        function, seen = helped() or (function, seen)
        if explain and _has_fault(exercise, cases, seen):
            with suppress(Exception):  # code too odd to diagnose still gets its verdict
                seen.finding = diagnose(lab, function, trials_of(exercise, cases, seen.outcomes))
        return seen


def _with_stand_ins(
    lab: LabSpec,
    exercise: Exercise,
    function: Function,
    namespace: Mapping[str, Any],
    cases: list[Case],
) -> tuple[Function, Observation] | None:
    """The answer with the course's functions for the earlier ones that fail, if it calls any."""
    names = read(innermost(function)).names
    broken = [
        each
        for each in lab.functions[: lab.functions.index(exercise)]
        if names & {each.name, *each.aliases} and not _stands_alone(lab, each, namespace)
    ]
    if not broken:
        return None
    stand_ins = {name: e.reference for e in broken for name in (e.name, *e.aliases)}
    function = rebound(function, stand_ins)
    seen = observe(lab, exercise, function, cases)
    seen.needs = [each.name for each in broken]
    return function, seen


def _stands_alone(lab: LabSpec, exercise: Exercise, namespace: Mapping[str, Any]) -> bool:
    """Whether an exercise passes, or fails only for want of a still earlier one."""
    cases = exercise.draw_cases(0)
    return _passes(exercise, cases, examine(lab, exercise, namespace, cases, explain=False))


def _passes(exercise: Exercise, cases: list[Case], seen: Observation) -> bool:
    return bool(seen.outcomes) and not _has_fault(exercise, cases, seen)


def _has_fault(exercise: Exercise, cases: list[Case], seen: Observation) -> bool:
    if not seen.outcomes or seen.borrowed:
        return False
    trials = trials_of(exercise, cases, seen.outcomes)
    return any(trial.outcome.changed or not trial.right for trial in trials)
