"""All the edits of one group, whatever they change."""

import ast
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from typing import Any

from labutils.grading.diagnosis.additions import additions
from labutils.grading.diagnosis.edit import ADDING, COMMON, RENAMING, REPEATED, SELDOM, Edit
from labutils.grading.diagnosis.expressions import expression_edits
from labutils.grading.diagnosis.moves import statement_edits
from labutils.grading.diagnosis.program import Program, altered
from labutils.grading.diagnosis.scope import Scope, name_of

# Of the edits of one line that would do, the first is the one that is shown.
_PLAINEST = {kind: k for k, kind in enumerate(("operator", "comparison", "constant", "name"))}
_REPEATABLE = {
    *("operator", "comparison", "constant", "size", "index", "axis", "function"),
    *("name", "order", "sign", "overwrite", "which_size", "no_index"),
    *("extra", "no_division", "no_factor"),
}


def edits_of(program: Program, scope: Scope, group: int, lines: Collection[int]) -> list[Edit]:
    """Those that are marked on one of these lines."""
    if group == REPEATED:
        return list(_repeated(program, scope, lines))
    nodes = [n for n in program.parents if isinstance(n, ast.expr) and n.lineno in lines]
    if group in (ADDING, SELDOM):
        found = (edit for node in nodes for edit in additions(node, scope) if edit.group == group)
        return [edit for edit in found if not _makes_a_shape(edit, scope)]
    statements = statement_edits(program, scope)
    edits = [edit for edit in statements if edit.group == group and edit.at.lineno in lines]
    inside = [edit for node in nodes for edit in expression_edits(node, scope, group)]
    inside.sort(key=lambda edit: _PLAINEST.get(edit.kind, len(_PLAINEST)))
    removals = {id(edit): plain for edit in inside if (plain := _as_removal(edit, program))}
    plainest = [edit for edit in removals.values() if edit.kind != "operator"]  # those repeat these
    return [*edits, *plainest, *(edit for edit in inside if id(edit) not in removals)]


def _makes_a_shape(edit: Edit, scope: Scope) -> bool:
    """Whether it brings an array into a size. As a shape, ten small numbers ask for gigabytes."""
    if not scope.is_size(edit.at):
        return False
    before, after = (
        {n.id for n in ast.walk(each) if isinstance(n, ast.Name)}
        for each in (edit.at, edit.changes[edit.at])
    )
    return any(scope.axes(name_of(name)) for name in after - before)


def _as_removal(edit: Edit, program: Program) -> Edit | None:
    """A hint may show the edit, so one that would leave `n * 1` or `n + 0` writes `n`."""
    (old, new), *others = edit.changes.items()
    if others or edit.kind not in ("operator", "constant", "index"):
        return None
    if isinstance(new, ast.Constant) and isinstance(around := program.parents[old], ast.BinOp):
        old, new = around, altered(around, **{"left" if old is around.left else "right": new})
    match new:
        case (
            ast.BinOp(kept, ast.Mult() | ast.Div() | ast.Pow(), ast.Constant(1))
            | ast.BinOp(ast.Constant(1), ast.Mult(), kept)
            | ast.BinOp(kept, ast.Add() | ast.Sub(), ast.Constant(0))
            | ast.BinOp(ast.Constant(0), ast.Add(), kept)
        ):
            return replace(edit, changes={old: kept})
    return None


def _repeated(program: Program, scope: Scope, lines: Collection[int]) -> Iterator[Edit]:
    """One slip made wherever it could be, as when the line for b is a copy of the line for w."""
    alike: dict[Hashable, list[Edit]] = defaultdict(list)
    for group in (COMMON, RENAMING, ADDING):
        for edit in edits_of(program, scope, group, program.lines):
            if edit.kind in _REPEATABLE and len(edit.changes) == 1 and not edit.is_far_fetched:
                alike[edit.kind, _gist(edit)].append(edit)
    for edits in alike.values():
        if 2 <= len(edits) <= 4 and edits[0].at.lineno in lines:
            changes = {old: new for each in edits for old, new in each.changes.items()}
            yield replace(edits[0], changes=changes, repeats=tuple(edits[1:]))


def _gist(edit: Edit) -> tuple[Any, ...]:
    [(old, new)] = edit.changes.items()
    if edit.kind == "extra" or old is not edit.at and isinstance(edit.at, ast.Constant):
        return _outline(edit.at), type(getattr(old, "op", old))
    if edit.adds and isinstance(new, ast.BinOp):
        return ast.dump(new.right), type(old), old.lineno if isinstance(old, ast.Name) else 0
    if edit.adds and isinstance(new, ast.Subscript):
        return ast.dump(new.slice), old.lineno
    return _outline(old), _outline(new)


def _outline(node: Any) -> str | tuple[Any, ...]:
    """What a node is, leaving out the names inside it."""
    if isinstance(node, ast.Name):
        return node.id
    return tuple(
        repr(each.value) if isinstance(each, ast.Constant) else getattr(each, "attr", type(each))
        for each in ast.walk(node)
    )
