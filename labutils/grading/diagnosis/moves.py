"""The edits that change, move or remove whole statements."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from labutils.grading.diagnosis.edit import COMMON, RENAMING, TELLTALE, Edit, swap
from labutils.grading.diagnosis.program import Program, altered
from labutils.grading.diagnosis.scope import Scope, is_setup, name_of

_LOOPS = ast.For | ast.While
_UPDATES = (ast.Add, ast.Sub, ast.Mult, ast.Div)


def statement_edits(program: Program, scope: Scope) -> Iterator[Edit]:
    """Those of every group."""
    for node in program.parents:
        if isinstance(node, ast.stmt):
            yield from _rewritings(node, scope)
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list):
                yield from _moves(block)
    for function in program.functions:
        yield from _endings(function)


def _read(target: ast.expr) -> ast.expr:
    return altered(copy.deepcopy(target), ctx=ast.Load())


def _rewritings(node: ast.stmt, scope: Scope) -> Iterator[Edit]:
    in_loop = any(isinstance(each, _LOOPS) for each in scope.program.ancestors(node))
    match node:
        case ast.Assign([ast.Name()], ast.Call(ast.Attribute(attr="append")) as call):
            yield swap("append", TELLTALE, node, ast.Expr(call))
        case ast.Assign([_, _, *_] as targets, value):
            apart = [ast.Assign([target], copy.deepcopy(value)) for target in targets]
            yield swap("shared", TELLTALE, node, apart)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            if isinstance(target, ast.Subscript) or in_loop:
                for op in (ast.Add, ast.Sub, ast.Mult):
                    kind = "overwrite" if in_loop and op is not ast.Sub else "replaces"
                    changes = {node: ast.AugAssign(target, op(), value)}
                    yield Edit(kind, COMMON, changes, node, (target, value), {"name": target})
            if isinstance(value, ast.Name):
                array = ast.Attribute(name_of("np"), "array", ast.Load())
                group = TELLTALE if scope.is_written_into(target) else COMMON
                for options in ([], [ast.keyword("dtype", name_of("float"))]):
                    yield swap("alias", group, value, ast.Call(array, [value], options))
        case ast.AugAssign(target, op, value):
            others: list[Any] = [altered(node, op=new()) for new in _UPDATES if type(op) is not new]
            for other in [*others, ast.Assign([target], value)]:
                yield Edit("operator", COMMON, {node: other}, node, (target, value))
            anew = ast.Assign([target], ast.BinOp(_read(target), op, value))
            yield Edit("in_place", COMMON, {node: anew}, node, (target, value))
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [value])):
            yield swap(
                "unstored", TELLTALE, node, ast.Assign([altered(left, ctx=ast.Store())], value)
            )
        case ast.Expr(ast.UnaryOp(ast.UAdd(), ast.UnaryOp(ast.UAdd(), ast.Name(count)))):
            counted = ast.AugAssign(ast.Name(count, ast.Store()), ast.Add(), ast.Constant(1))
            yield swap("unstored", TELLTALE, node, counted)
        case ast.Expr(value) if getattr(getattr(value, "func", None), "attr", "") != "append":
            yield swap("unstored", COMMON, node, ast.Return(value))
            for name in {n.id: n for n in ast.walk(value) if isinstance(n, ast.Name)}.values():
                if scope.is_variable(name):
                    stored = ast.Assign([ast.Name(name.id, ast.Store())], value)
                    yield swap("unstored", COMMON, node, stored)
        case ast.If(test):
            yield swap("condition", RENAMING, test, ast.UnaryOp(ast.Not(), test))
        case ast.Break() | ast.Pass() if in_loop:
            yield swap(
                "jump" if isinstance(node, ast.Break) else "idle", COMMON, node, ast.Continue()
            )
        case ast.For(iter=ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [items])])):
            yield swap("positions", COMMON, node.iter, items)
        case ast.For(iter=ast.Name() as items):
            for stop in (items, ast.Call(name_of("len"), [items], [])):
                yield swap("loop", COMMON, items, ast.Call(name_of("range"), [stop], []))
    if isinstance(node, ast.For):
        backwards = ast.Subscript(node.iter, ast.Slice(None, None, ast.Constant(-1)), ast.Load())
        yield swap("loop", RENAMING, node.iter, backwards)
    if isinstance(node, ast.For) and isinstance(node.iter, ast.Call):
        for items in scope.selections(node.iter):
            if isinstance(items, ast.Name) and not scope.has_repeats(items):
                yield swap("loop", RENAMING, node.iter, items)
    if not isinstance(node, ast.FunctionDef | ast.Pass):
        yield swap("extra_line", COMMON, node, ast.Pass())


def _moves(block: list[Any]) -> Iterator[Edit]:
    for k, node in enumerate(block):
        before, after = block[k - 1] if k else None, block[k + 1 :]
        if isinstance(node, _LOOPS | ast.If):
            yield from _moves_out(node)
            kind = "outside_loop" if isinstance(node, _LOOPS) else "indentation"
            belongs = after and not (isinstance(node, _LOOPS) and _is_apart(after[0], node))
            for count in range(1, min(len(after), 3) + 1) if belongs else ():
                changes: dict[Any, Any] = {node: altered(node, body=[*node.body, *after[:count]])}
                yield Edit(kind, COMMON, changes | {s: [] for s in after[:count]}, after[0])
            yield from _moves_in(block[:k], node) if isinstance(node, _LOOPS) else ()
        if isinstance(before, ast.If) and not before.orelse and isinstance(node, ast.If):
            yield Edit(
                "elif", COMMON, {before: altered(before, orelse=[node]), node: []}, node.test
            )
        if before and not isinstance(node, ast.Return):
            yield Edit("sequence", RENAMING, {before: node, node: before}, node)
        if len(after) > 1:
            yield Edit("sequence", RENAMING, {node: [], after[1]: [after[1], node]}, node)
            yield Edit("sequence", RENAMING, {node: [after[1], node], after[1]: []}, after[1])


def _moves_in(above: list[Any], loop: Any) -> Iterator[Edit]:
    """Starting values that each pass needs afresh: any one, or the last few together."""
    starts = [s for s in above if isinstance(s, ast.Assign) and not _undoes_loop(s, loop)]
    together = [starts[-count:] for count in (2, 3) if len(starts) >= count]
    together = [group for group in together if all(is_setup(each.value) for each in group)]
    for group in [*([each] for each in starts), *together]:
        changes: dict[Any, Any] = {loop: altered(loop, body=[*group, *loop.body])}
        changes |= {each: [] for each in group}
        yield Edit("not_renewed", COMMON, changes, group[0])


def _is_apart(later: ast.stmt, loop: ast.stmt) -> bool:
    """Whether a second loop reads nothing that a pass of the first one sets afresh."""
    targets = [getattr(loop, "target", loop)]
    targets += [t for n in ast.walk(loop) if isinstance(n, ast.Assign) for t in n.targets]
    fresh = {n.id for each in targets for n in ast.walk(each) if isinstance(n, ast.Name)}
    names = [n for n in ast.walk(later) if isinstance(n, ast.Name)]
    read = {n.id for n in names} - {n.id for n in names if isinstance(n.ctx, ast.Store)}
    return isinstance(later, _LOOPS) and fresh.isdisjoint(read)


def _undoes_loop(start: ast.Assign, loop: ast.stmt) -> bool:
    """With `a = b` at the top of a plain loop, only its last pass would count."""
    has_inner = sum(isinstance(each, _LOOPS) for each in ast.walk(loop)) > 1
    return isinstance(start.value, ast.Name) and not has_inner


def _moves_out(node: Any) -> Iterator[Edit]:
    """Statements that are indented one step too far."""
    body, is_loop = node.body, isinstance(node, _LOOPS)
    for k, first in enumerate(body if len(body) > 1 else []):
        kind, group = "inside_loop" if is_loop else "indentation", COMMON
        if is_loop and isinstance(first, ast.Return):
            kind, group = "return", TELLTALE
        rest = altered(node, body=body[:k] + body[k + 1 :])
        yield Edit(kind, group, {node: [rest, first]}, first)
        if 0 < k < len(body) - 1:
            yield Edit(kind, group, {node: [altered(node, body=body[:k]), *body[k:]]}, first)
        if is_loop and isinstance(first, ast.Assign):
            kind = "reset" if is_setup(first.value) else kind
            yield Edit(kind, group, {node: [first, rest]}, first, quoted={"name": first.targets[0]})


def _endings(function: ast.FunctionDef) -> Iterator[Edit]:
    last = function.body[-1]
    if any(isinstance(n, ast.Return) for n in ast.walk(function)):
        return
    match last:
        case ast.Expr(ast.Call(ast.Name("print"), args)) if args:
            values = [each for each in args if not isinstance(each, ast.Constant)]
            for value in (*values, ast.Tuple(values, ast.Load())):
                yield Edit("prints", TELLTALE, {last: ast.Return(value)}, last)
    stored = [n for n in ast.walk(function) if isinstance(getattr(n, "ctx", None), ast.Store)]
    for node in {n.id: n for n in stored if isinstance(n, ast.Name)}.values():
        changes = {last: [last, ast.Return(name_of(node.id))]}
        yield Edit("no_return", TELLTALE, changes, last)
