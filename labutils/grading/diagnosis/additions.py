"""The edits that put in what was left out: a factor, a term, a step or an index.

There are many, so those that people seldom need are in a later group.
"""

import ast
from collections.abc import Iterator

import numpy as np

from labutils.grading.diagnosis.edit import ADDING, SELDOM, Edit, length_of, numpy_call, swap
from labutils.grading.diagnosis.scope import Scope

_USUAL_STEPS, _OTHER_STEPS = ("sqrt", "mean", "sum", "log", "abs"), ("exp", "max", "array")


def additions(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    """Those of both groups."""
    is_stored = isinstance(scope.program.parents[node], ast.stmt | ast.Tuple)
    usual = ADDING if is_stored and scope.is_whole(node) else SELDOM
    yield from _operands(node, scope, usual)
    if scope.is_value(node) and not isinstance(node, ast.Constant):
        yield from _steps(node, scope, usual)
        yield from _indices(node, scope)


def _operands(node: ast.expr, scope: Scope, usual: int) -> Iterator[Edit]:
    if scope.is_term(node):
        for other in [*scope.operands(node), ast.Constant(2)]:
            yield swap("no_factor", usual, node, ast.BinOp(node, ast.Mult(), other))
            if scope.axes(other) in (0, None) and not _is_same_name(other, node):
                group = SELDOM if isinstance(other, ast.Subscript) else usual
                yield swap("no_division", group, node, ast.BinOp(node, ast.Div(), other))
    if isinstance(scope.program.parents[node], ast.Slice):
        for other in scope.names(node, like=ast.Constant(0)):
            yield swap("index", ADDING, node, ast.BinOp(other, ast.Add(), node))
    if scope.is_whole(node):
        for other in [*scope.operands(node), ast.Constant(1)]:
            if not _is_term(other, node):
                group = usual if isinstance(other, ast.Constant) else SELDOM
                yield swap("no_term", usual, node, ast.BinOp(node, ast.Add(), other))
                yield swap("no_term", group, node, ast.BinOp(node, ast.Sub(), other))
        for size in scope.sizes(node)[:2]:
            twice = ast.BinOp(ast.Constant(2), ast.Mult(), size)
            yield swap("no_division", SELDOM, node, ast.BinOp(node, ast.Div(), twice))


def _steps(node: ast.expr, scope: Scope, usual: int) -> Iterator[Edit]:
    steps: list[tuple[int, ast.expr]] = []
    if not scope.is_index(node):
        steps += [
            (usual, ast.BinOp(node, ast.Pow(), ast.Constant(2))),
            (SELDOM, ast.BinOp(ast.Constant(1), ast.Sub(), node)),
            (SELDOM, length_of(node)),
        ]
    if scope.is_term(node):
        steps += [(usual, numpy_call(name, node)) for name in _USUAL_STEPS]
        steps += [(SELDOM, numpy_call(name, node)) for name in _OTHER_STEPS]
        steps += [(usual, ast.Call(function, [node], [])) for function in scope.functions(node)]
        steps += [(SELDOM, ast.BinOp(ast.Constant(1), ast.Div(), node))]
    elif not scope.is_index(node):
        steps += [(SELDOM, numpy_call("sqrt", node))]
    if scope.axes(node) != 0:
        is_one = ast.Compare(node, [ast.Eq()], [ast.Constant(1)])  # 0s and 1s, used as a mask
        steps += [(usual, is_one)] if isinstance(node, ast.Subscript) else []
        column = ast.Tuple([ast.Slice(None, None, None), ast.Constant(None)], ast.Load())
        steps += [(ADDING, ast.Subscript(node, column, ast.Load()))]
        steps += [(SELDOM, numpy_call("ravel", node))]
        steps += [(usual, numpy_call("unique", node))] if scope.is_whole(node) else []
    if isinstance(node, ast.Attribute) and callable(getattr(np.ndarray, node.attr, None)):
        steps += [(ADDING, ast.Call(node, [], []))]
    return (swap("no_step", group, node, new) for group, new in steps)


def _indices(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    if not isinstance(node, ast.Name):
        return
    if scope.is_position(node):  # where its entry belongs
        for table in (*scope.names(node), *scope.entries(node)):
            if scope.axes(table) == 1:
                yield swap("no_step", ADDING, node, ast.Subscript(table, node, ast.Load()))
    is_passed = isinstance(scope.program.parents[node], ast.Call)
    for rows in scope.selections(node):
        group = ADDING if is_passed else SELDOM
        yield swap("no_index", group, node, ast.Subscript(node, rows, ast.Load()))
    tried = {node.id, *(each.id for each in scope.names(node, like=node))}
    for other in (*(n for n in scope.names(node) if n.id not in tried), *scope.entries(node)):
        yield swap("name", SELDOM, node, other)


def _is_same_name(operand: ast.expr, node: ast.expr) -> bool:
    """`a / a` and `a - a` only stand for a constant."""
    return isinstance(operand, ast.Name) and operand.id == getattr(node, "id", None)


def _is_term(operand: ast.expr, node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return _is_term(operand, node.left) or _is_term(operand, node.right)
    return _is_same_name(operand, node)
