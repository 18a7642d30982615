"""A folder for each lab, named after its ID.

| File            | Holds                                                              |
|-----------------|--------------------------------------------------------------------|
| `cases.py`      | `EXERCISES`, in the order of the lesson, with their test inputs    |
| `challenge.py`  | `CHALLENGES`, which are scored apart (optional)                    |
| `hints.py`      | `HINTS`, by the name of an exercise or challenge                   |
| `mistakes.py`   | `MISTAKES`, `ERRORS` and `IGNORED`, by name (optional)             |
| `other_ways.py` | Right answers by another route, with the exercise's name (optional) |
| `questions.py`  | `QUESTIONS`                                                        |
"""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from labutils.grading.spec import Exercise, LabSpec
from labutils.locale import tr


@cache
def ids() -> list[str]:
    """The ID of each lab."""
    return sorted(each.name.upper() for each in pkgutil.iter_modules(__path__) if each.ispkg)


def load(lab_id: str) -> LabSpec:
    if lab_id.upper() not in ids():
        raise ValueError(
            tr(
                "There is no lab {lab!r}. The labs are: {known}.",
                lab=lab_id,
                known=", ".join(ids()),
            )
        )
    return _assemble(lab_id.upper())


@cache
def _assemble(lab_id: str) -> LabSpec:
    def table(file: str, name: str) -> Any:
        module = f"{__name__}.{lab_id.lower()}.{file}"
        return getattr(import_module(module), name, {}) if find_spec(module) else {}

    def with_feedback(exercise: Exercise) -> Exercise:
        return replace(
            exercise,
            hints=table("hints", "HINTS")[exercise.name],
            mistakes=table("mistakes", "MISTAKES").get(exercise.name, {}),
            errors=table("mistakes", "ERRORS").get(exercise.name, {}),
            ignored=table("mistakes", "IGNORED").get(exercise.name, {}),
            other_way=table("other_ways", exercise.name) or None,
        )

    return LabSpec(
        lab_id,
        exercises=tuple(map(with_feedback, table("cases", "EXERCISES"))),
        questions=table("questions", "QUESTIONS"),
        challenges=tuple(map(with_feedback, table("challenge", "CHALLENGES"))),
    )
