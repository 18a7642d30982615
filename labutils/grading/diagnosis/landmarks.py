"""The values that a right answer meets on its way through one case."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.recording import Recorder, joined, numbers_in
from labutils.grading.diagnosis.rehearsal import Rehearsal
from labutils.grading.spec import Case, Exercise
from labutils.grading.values import close

_DIGITS = 8
_SMALL = 12  # a whole number up to this is a position or a count, and shows nothing by itself
_LATER_FACTORS = (-1, 2, -2, 0.5, -0.5)
_COMPUTED = ast.BinOp | ast.Call | ast.Compare | ast.UnaryOp | ast.Subscript | ast.ListComp


class Landmarks:
    """`steps` has the value of each part of each formula; `named`, those that are stored or returned."""

    def __init__(self, exercise: Exercise, case: Case) -> None:
        self.steps: dict[ast.expr, Array | None] = {}
        self.named: list[ast.expr] = []
        self.given = list(map(numbers_in, case.args))
        self._args = case.args
        self._products: list[Array] = []
        self._variables: dict[str, Any] = {}
        for route in _routes(exercise):
            route.rehearsal.renew()
            recording = route.recorder.record(case)
            self.steps |= {node: recording.all_of(node) for node in route.formulas}
            self.named += route.named
            self._variables |= recording.run.variables
            for product in route.products:
                factors = (recording.values.get(each, []) for each in (product.left, product.right))
                self._products += _terms(*factors)

    @cached_property
    def _met(self) -> set[float]:
        met = set(self._given)
        for step in (*self.steps.values(), *self._products):
            if step is not None:
                step = step.astype(float)
                sums = [step.sum(axis) for axis in (None, *range(step.ndim))]
                met.update(*map(entries, [step, step**2, np.sum(step**2), *sums]))
        return met

    @cached_property
    def _given(self) -> set[float]:
        return _entries_within(self._args)

    @cached_property
    def _worked_out(self) -> set[float]:
        return _telling(self._met - self._given)

    def reached(self, values: Iterable[Any]) -> set[float]:
        """The worked-out ones that are among the values, judging an array by its last entry."""
        ends = (v.flat[-1] if isinstance(v, np.ndarray) and v.size else v for v in values)
        return self._worked_out & {round(float(v), _DIGITS) for v in ends if isinstance(v, float)}

    def namesakes(self, variables: Mapping[str, Any]) -> int:
        """How many variables end with the value that they have in a right answer, as `fp` may."""
        pairs = [
            (variables[name], self._variables[name])
            for name in variables
            if name in self._variables
        ]
        arrays = [(numbers_in(own), numbers_in(right)) for own, right in pairs]
        return sum(a is not None and b is not None and close(a, b) for a, b in arrays)

    def has_met(self, values: Array) -> bool:
        return not _telling(entries(values) - self._met)

    def is_strange(self, values: Array) -> bool:
        """Whether they are new, even with a sign or a 2 that a right answer could apply later."""
        return not any(self.has_met(values * each) for each in (1, *_LATER_FACTORS))

    def vouch_for(self, values: Array) -> bool:
        """Whether they are met, and could not be so by chance."""
        return self.has_met(values) and not self._worked_out.isdisjoint(entries(values))


landmarks = lru_cache(maxsize=512)(Landmarks)


def entries(array: Array) -> set[float]:
    return set(array.astype(float).round(_DIGITS).ravel().tolist())


def _entries_within(value: Any) -> set[float]:
    """Also those of arrays inside a list, such as a network's layers."""
    if (array := numbers_in(value)) is not None:
        return entries(array)
    return set().union(*map(_entries_within, value if isinstance(value, list | tuple) else ()))


def _telling(numbers: set[float]) -> set[float]:
    return {each for each in numbers if abs(each) > _SMALL or each % 1}


def _terms(lefts: list[Any], rights: list[Any]) -> Iterator[Array]:
    """What a matrix product adds up, which a loop works out one by one."""
    for left, right in zip(lefts, rights):
        a, b = joined([left]), joined([right])
        if a is not None and b is not None and a.size * b.shape[-1] < 5_000:
            yield a * b if b.ndim == 1 else a[..., None] * b


class _Route:
    """One right answer, ready to be followed."""

    def __init__(self, exercise: Exercise, function: Any, program: Program) -> None:
        self.formulas: list[ast.expr] = [
            node
            for node in program.parents
            if isinstance(node, _COMPUTED) and not isinstance(getattr(node, "ctx", None), ast.Store)
        ]
        self.named = [
            n for n in self.formulas if isinstance(program.parents[n], ast.Assign | ast.Return)
        ]
        self.products = [
            n for n in self.formulas if isinstance(n, ast.BinOp) and isinstance(n.op, ast.MatMult)
        ]
        factors = [each for node in self.products for each in (node.left, node.right)]
        self.rehearsal = Rehearsal(exercise, function)
        self.recorder = Recorder(program, self.rehearsal, [*self.formulas, *factors])


@lru_cache(maxsize=128)
def _routes(exercise: Exercise) -> list[_Route]:
    functions = filter(None, (exercise.reference, exercise.other_way))
    return [_Route(exercise, each, program) for each in functions if (program := Program.of(each))]
