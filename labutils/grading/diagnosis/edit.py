"""One small change to a program."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from labutils.grading.diagnosis.program import Changes
from labutils.grading.diagnosis.scope import name_of

# The groups, which the search takes in turn.
TELLTALE, COMMON, RENAMING, ADDING, REPEATED, SELDOM = range(6)


@dataclass(frozen=True)
class Edit:
    """`kind` is a key of `wording.QUESTIONS`. The mark is on `at`, or between two parts of it."""

    kind: str
    group: int
    changes: Changes
    at: Any
    between: tuple[Any, Any] = (None, None)
    quoted: Mapping[str, Any] = field(default_factory=dict)  # nodes that its sentence names
    repeats: tuple["Edit", ...] = ()  # the same edit in other places, which `changes` includes

    @property
    def adds(self) -> bool:
        return self.group in (ADDING, SELDOM)

    @property
    def fits_anywhere(self) -> bool:
        """Whether it adds a minus or a `.T`, which would do as well on any line after the fault."""
        new = self.changes.get(self.at)
        wrapped = getattr(new, "operand" if self.kind == "sign" else "value", None)
        return self.kind in ("sign", "transpose") and wrapped is self.at

    @property
    def is_far_fetched(self) -> bool:
        """Whether it is more often a way round a fault than the undoing of one."""
        match self.at, self.changes.get(self.at):
            case ast.Constant(int(old) | float(old)), ast.Constant(new):
                return new == -old
            case ast.Name(ctx=ast.Store()), ast.Name():
                return True
        return False


def swap(kind: str, group: int, old: Any, new: Any, **quoted: Any) -> Edit:
    return Edit(kind, group, {old: new}, old, quoted=quoted)


def numpy_call(name: str, *args: ast.expr) -> ast.expr:
    """With no arguments, the attribute itself."""
    attribute = ast.Attribute(name_of("np"), name, ast.Load())
    return ast.Call(attribute, list(args), []) if args else attribute


def length_of(node: ast.expr) -> ast.expr:
    return ast.Call(name_of("len"), [node], [])
