"""A function and its helpers as one syntax tree, of which changed copies can be made."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

from labutils.grading.diagnosis.finding import Place
from labutils.grading.reading import functions_behind, parse

# Each node's replacement. A statement may give way to several, or to none.
Changes = Mapping[Any, Any]
# Helpers come from other cells, so each function gets its own range of line numbers.
# None starts at 0: a debugger would take code with the same numbers for the learner's own.
LINES_APART = 10_000


@dataclass(frozen=True)
class Program:
    """The first function of `tree` is the answer. Copies share the nodes that they leave alone."""

    tree: ast.Module
    lines: Mapping[int, Place]

    @staticmethod
    def of(function: Any, trusted: Collection[str] = ()) -> "Program | None":
        """None if there is no source text. Helpers named in `trusted` are left out."""
        if not isinstance(function, FunctionType) or parse(function) is None:
            return None
        body: list[ast.stmt] = []
        lines = {}
        for index, each in enumerate(functions_behind(function, trusted), start=1):
            if source := parse(each, fresh=True):
                offset = index * LINES_APART
                body.append(ast.increment_lineno(_bare(source.tree), offset))
                for k, text in enumerate(map(str.rstrip, source.lines)):
                    place = Place(each.__name__, source.first + k, text, 0, len(text))
                    lines[offset + source.top + k] = place
        return Program(ast.Module(body, []), lines)

    @property
    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]

    @cached_property
    def parents(self) -> dict[Any, Any]:
        """Every node but the root, in the order of the text, with the node that holds it."""
        found: dict[Any, Any] = {}

        def visit(parent: ast.AST) -> None:
            for child in ast.iter_child_nodes(parent):
                if child._fields or isinstance(child, ast.stmt):  # operators are shared objects
                    found[child] = parent
                    visit(child)

        visit(self.tree)
        return found

    def ancestors(self, node: Any) -> Iterator[Any]:
        while node := self.parents.get(node):
            yield node

    def statement_of(self, node: Any) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost statement that a line belongs to."""
        statements = [node for node in self.parents if isinstance(node, ast.stmt)]
        around = [s for s in statements if s.lineno <= line <= (s.end_lineno or s.lineno)]
        return around[-1] if around else None

    def changed(self, changes: Changes) -> "Program":
        above: dict[Any, set[Any]] = {}  # each node that holds a change, and its parts that do
        for node in changes:
            while (parent := self.parents.get(node)) and node not in above.setdefault(
                parent, set()
            ):
                above[parent].add(node)
                node = parent

        def rebuilt(node: Any) -> Any:
            if node in changes:
                return _located(changes[node], node, self.parents)
            new, parts = altered(node), above.get(node, set())
            for name in node._fields:
                value = getattr(node, name, None)
                if type(value) is list and not parts.isdisjoint(value):
                    setattr(
                        new,
                        name,
                        [x for v in value for x in (_listed(rebuilt(v)) if v in parts else [v])],
                    )
                elif isinstance(value, ast.AST) and value in parts:
                    setattr(new, name, rebuilt(value))
            return new

        return Program(rebuilt(self.tree), self.lines)

    def place(self, node: Any, note: str = "", after: Any = None, before: Any = None) -> Place:
        """The first line of a node, or of what lies between its parts `after` and `before`."""
        number, start = (after.end_lineno, after.end_col_offset) if after else _start(node)
        last, end = _start(before) if before else (node.end_lineno, node.end_col_offset)
        line = self.lines[number]
        raw = line.text.encode()  # Python counts columns in bytes
        head, marked = raw[:start].decode(), raw[start : end if last == number else None].decode()
        core = marked.strip(" ()" if after else " ")
        if not core:  # the operator begins the next line
            return self.place(before or self.statement_of(node), note)
        start = len(head) + marked.index(core)
        return Place(line.function, line.number, line.text, start, start + len(core), note)


def altered(node: Any, **fields: Any) -> Any:
    """A shallow copy with some fields replaced. `copy.copy` takes several times as long."""
    new = ast.AST.__new__(type(node))
    vars(new).update(vars(node), **fields)
    return new


def _listed(new: Any) -> list[Any]:
    return new if isinstance(new, list) else [new]


def _start(node: Any) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _located(new: Any, old: Any, placed: Collection[Any] = ()) -> Any:
    """Give the nodes that are new the position of the one that they replace."""
    if isinstance(new, list):
        return [_located(each, old, placed) for each in new]
    if new not in placed:
        if new._attributes and not hasattr(new, "lineno"):
            ast.copy_location(new, old)
        for child in ast.iter_child_nodes(new):
            _located(child, old, placed)
    return new


def _bare(function: ast.FunctionDef) -> ast.FunctionDef:
    """Without what has no part in the result, or could catch the signal to stop."""
    function.decorator_list, function.returns = [], None
    returns = any(isinstance(node, ast.Return) for node in ast.walk(function))
    kept = None if returns else function.body[-1]  # a `print` there may be meant as the result
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = _located(ast.Name("Exception", ast.Load()), node)
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [s for s in body if s is kept or not _is_idle(s)] or [
                _located(ast.Pass(), body[0])
            ]
    return function


def _is_idle(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print"))):
            return True
    return False
