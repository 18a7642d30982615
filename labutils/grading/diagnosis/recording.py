"""Run a program, and note the value of chosen expressions each time that they are worked out."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.grading.diagnosis.program import Program, altered
from labutils.grading.diagnosis.rehearsal import Rehearsal, Run
from labutils.grading.diagnosis.scope import name_of
from labutils.grading.spec import Case

_WORK_PER_RUN = 30_000
_LARGEST = 5_000  # entries in a value that is worth following


@dataclass(frozen=True)
class Recording:
    """One call. `log` has each expression with its value, in the order of time."""

    run: Run
    log: list[tuple[ast.expr, Any]]

    @cached_property
    def values(self) -> dict[ast.expr, list[Any]]:
        found: dict[ast.expr, list[Any]] = {}
        for node, value in self.log:
            found.setdefault(node, []).append(value)
        return found

    def all_of(self, node: ast.expr) -> Array | None:
        """All the numbers that an expression gave, in order; None if they are not numbers."""
        return joined(self.values.get(node, []))


class Recorder:
    """It is good until its rehearsal compiles another program."""

    def __init__(self, program: Program, rehearsal: Rehearsal, nodes: Sequence[ast.expr]) -> None:
        self._rehearsal, self._nodes = rehearsal, nodes
        numbers = {node: k for k, node in enumerate(nodes)}
        noting = Program(_noting(program.tree, numbers), program.lines)
        self._function = rehearsal.compile(noting, 3 * len(program.parents), _note=self._note)
        self._log: list[tuple[ast.expr, Any]] = []
        self._fed: tuple[ast.expr, Array] | None = None

    def record(self, case: Case, fed: tuple[ast.expr, Array] | None = None) -> Recording:
        """With `fed`, that expression gives those numbers in place of its own."""
        self._log, self._fed = [], fed
        if self._function is None:
            return Recording(Run(), [])
        return Recording(self._rehearsal.run(self._function, case, _WORK_PER_RUN), self._log)

    def _note(self, k: int, value: Any) -> Any:
        node = self._nodes[k]
        if self._fed is None:
            self._log.append(
                (node, value.copy() if isinstance(value, np.ndarray | list) else value)
            )
        elif self._fed[0] is node:
            size, rest = np.size(value), self._fed[1]
            self._fed = node, rest[size:]
            return rest[:size].reshape(np.shape(value))[()]
        return value


def _noting(node: Any, numbers: dict[ast.expr, int]) -> Any:
    if isinstance(node, list):
        return [_noting(each, numbers) for each in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    new = altered(node, **{name: _noting(value, numbers) for name, value in ast.iter_fields(node)})
    if node not in numbers:
        return new
    call: Any = ast.Call(name_of("_note"), [ast.Constant(numbers[node]), new], [])
    for each in (call, call.func, call.args[0]):
        ast.copy_location(each, node)
    return call


def numbers_in(value: Any) -> Array | None:
    try:
        array = np.asarray(value if _is_numeric(value) else None)
    except (ValueError, RecursionError):
        return None
    return array if array.dtype.kind in "biuf" and array.size <= _LARGEST else None


def _is_numeric(value: Any) -> bool:
    """NumPy would walk an object such as `np.c_` for ever, since it has an entry at every index."""
    if isinstance(value, list | tuple):
        return all(map(_is_numeric, value))
    return isinstance(value, (float, int, range)) or hasattr(value, "__array__")


def joined(values: list[Any]) -> Array | None:
    """Several values as one array."""
    values = [part for each in values for part in (each if isinstance(each, tuple) else [each])]
    if len(values) == 1:
        return numbers_in(values[0])
    if (whole := numbers_in(values)) is not None:
        return whole if values else None
    pieces = [piece.ravel() for piece in map(numbers_in, values) if piece is not None]
    return np.concatenate(pieces) if len(pieces) == len(values) else None
