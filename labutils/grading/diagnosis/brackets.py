"""The other ways to put brackets in a formula."""

import ast
import copy
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

_STRENGTH: dict[type, int] = {
    **dict.fromkeys((ast.Add, ast.Sub), 1),
    **dict.fromkeys((ast.Mult, ast.Div, ast.MatMult, ast.FloorDiv), 2),
    ast.Pow: 3,
}
# A formula as it is written: operand, operator, operand, and so on.
Chain = list[Any]


def regroupings(node: ast.expr, parent: ast.AST) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    """`node` with one pair of brackets added, removed or moved; and the factor that gains terms."""
    if _is_formula(node) and not (_is_formula(parent) and _is_bare(node, parent)):
        yield from _in_chain(_chain(node))
    for new in _around_calls(node):
        yield new, None


def as_power(node: ast.BinOp) -> ast.expr:
    """`^` read as `**`, which binds far more tightly. An exponent is a number or a name."""
    left = _chain(node.left) if node.left.col_offset == node.col_offset else [node.left]
    exponent, *rest = _chain(node.right)
    if not isinstance(exponent, ast.Constant):
        left[-1] = ast.BinOp(left[-1], ast.Mult(), ast.Constant(1.0))  # floats cannot grow huge
    return _built([*left, ast.Pow(), exponent, *rest])


def retyped(node: ast.BinOp, op: ast.operator, parents: Mapping[Any, Any]) -> dict[Any, ast.expr]:
    """The change to its formula if `op` were typed for its own, where that binds differently."""
    whole: Any = node
    if not _is_formula(node) or _STRENGTH.get(type(op), 0) <= _STRENGTH[type(node.op)]:
        return {}
    while _is_formula(parents[whole]) and _is_bare(whole, parents[whole]):
        whole = parents[whole]
    chain = _chain(whole, {node: op})
    return {whole: _built(chain)} if len(_chain(node)) > 3 else {}


def _is_formula(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and type(node.op) in _STRENGTH


def _is_bare(part: Any, whole: Any) -> bool:
    """Whether a part of a formula needs no brackets."""
    gap = _STRENGTH[type(part.op)] - _STRENGTH[type(whole.op)]
    return gap > 0 or (gap == 0 and part is whole.left and not isinstance(part.op, ast.Pow))


def _chain(node: Any, operators: Mapping[ast.AST, ast.operator] = {}) -> Chain:
    if not _is_formula(node):
        return [node]
    left, right = (
        _chain(part, operators) if _is_formula(part) and _is_bare(part, node) else [part]
        for part in (node.left, node.right)
    )
    return [*left, operators.get(node, node.op), *right]


def _built(chain: Chain) -> ast.expr:
    if len(chain) == 1:
        return chain[0]
    weakest = min(range(len(chain) - 2, 0, -2), key=lambda k: _STRENGTH[type(chain[k])])
    return ast.BinOp(_built(chain[:weakest]), chain[weakest], _built(chain[weakest + 1 :]))


def _in_chain(chain: Chain) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    for first, last in combinations(range(0, len(chain), 2), 2):
        before, inside, after = chain[:first], chain[first : last + 1], chain[last + 1 :]
        weakest = min(_STRENGTH[type(op)] for op in inside[1::2])
        left, right = (_STRENGTH[type(op[0])] if op else 0 for op in (before[-1:], after[:1]))
        if left == 3 and not (isinstance(before[-2], ast.Name) or isinstance(inside[1], ast.Div)):
            continue  # a longer exponent on a typed number could be huge
        binds = left == weakest and isinstance(before[-1], ast.Sub | ast.Div)
        if binds or max(left, right) > weakest:
            is_factor = weakest == 1 and left == 2 and isinstance(before[-1], ast.Mult)
            only_factors = all(_STRENGTH[type(op)] > 1 for op in before[1::2])
            factor = _built(before[:-1]) if is_factor and only_factors else None
            yield _built([*before, _built(inside), *after]), factor
    for k in range(0, len(chain), 2):
        if _is_formula(chain[k]):
            opened = [*chain[:k], *_chain(chain[k]), *chain[k + 1 :]]
            yield _built(opened), None
            yield from _moved_bracket(opened, k, k + len(_chain(chain[k])) - 1)
    for k in range(0, len(chain) - 2 if len(chain) > 3 else 0, 2):  # a call closed too early
        if isinstance(chain[k], ast.Call) and chain[k].args and _STRENGTH[type(chain[k + 1])] < 3:
            longer = _built([*_chain(chain[k].args[0]), *chain[k + 1 : k + 3]])
            yield _built([*chain[:k], _with_argument(chain[k], longer), *chain[k + 3 :]]), None
    match chain:
        case [factor, ast.Mult() as times, ast.BinOp(term, ast.Add() as plus, other)]:
            yield ast.BinOp(term, plus, ast.BinOp(factor, times, other)), None
    match chain[0]:
        case ast.UnaryOp(ast.USub(), operand) if len(chain) > 1:
            yield ast.UnaryOp(ast.USub(), _built([operand, *chain[1:]])), None


def _moved_bracket(chain: Chain, first: int, last: int) -> Iterator[tuple[ast.expr, None]]:
    """One of the brackets around chain[first : last + 1], moved by an operand or two."""
    ranges = [(first + step, last) for step in (-4, -2, 2)]
    for start, end in ranges + [(first, last + step) for step in (-2, 2, 4)]:
        if 0 <= start < end < len(chain):
            yield _built([*chain[:start], _built(chain[start : end + 1]), *chain[end + 1 :]]), None


def _around_calls(node: ast.expr) -> Iterator[ast.expr]:
    """`f(a) - b` for `f(a - b)`, and the like."""
    match node:
        case ast.BinOp(left, op, right):
            if inner := _argument(left):
                yield _with_argument(left, ast.BinOp(inner, op, right))
                if _is_formula(node) and _is_formula(inner):
                    yield _with_argument(left, _built([*_chain(inner), op, right]))
            if inner := _argument(right):
                yield _with_argument(right, ast.BinOp(left, op, inner))
        case ast.UnaryOp(op, operand):
            if inner := _argument(operand):
                yield _with_argument(operand, ast.UnaryOp(op, inner))
            if isinstance(operand, ast.BinOp):
                yield ast.BinOp(ast.UnaryOp(op, operand.left), operand.op, operand.right)
    match node:
        case ast.Call(function, [first, *middle, ast.BinOp(left, op, right)], keywords):
            yield ast.BinOp(ast.Call(function, [first, *middle, left], keywords), op, right)
    match _argument(node):
        case ast.BinOp(left, op, right):
            yield ast.BinOp(_with_argument(node, left), op, right)
            yield ast.BinOp(left, op, _with_argument(node, right))
        case ast.UnaryOp(op, operand):
            yield ast.UnaryOp(op, _with_argument(node, operand))
        case ast.Call(args=[first, *_]) as inner:
            yield _with_argument(inner, _with_argument(node, first))


def _argument(node: ast.expr) -> ast.expr | None:
    """What a call works on: `a` in both `np.sum(a)` and `a.sum()`."""
    match node:
        case ast.Call(ast.Name("len"), [ast.Name()]):  # `len(X - 1)` would only hide the 1
            return None
        case ast.Call(args=[first, *_]):
            return first
        case ast.Call(ast.Attribute(owner)):
            return owner
    return None


def _with_argument(call: Any, argument: ast.expr) -> ast.expr:
    if call.args:
        return ast.Call(call.func, [argument, *call.args[1:]], call.keywords)
    method = ast.Attribute(argument, call.func.attr, ast.Load())
    return ast.Call(method, [], copy.copy(call.keywords))
