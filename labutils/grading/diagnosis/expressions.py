"""The small edits inside an expression. Each undoes a slip that people really make."""

import ast
import copy
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from labutils.grading.diagnosis.brackets import as_power, regroupings, retyped
from labutils.grading.diagnosis.edit import (
    COMMON,
    RENAMING,
    TELLTALE,
    Edit,
    length_of,
    numpy_call,
    swap,
)
from labutils.grading.diagnosis.program import altered
from labutils.grading.diagnosis.scope import Scope, is_setup, name_of

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Mult, ast.Div),
    ast.Mult: (ast.Div, ast.Add, ast.MatMult, ast.Sub),
    ast.Div: (ast.Mult, ast.FloorDiv, ast.Sub),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.Div, ast.FloorDiv),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
}
_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_SIBLINGS = (
    ("sum", "mean", "prod", "max"),
    ("max", "min", "argmax", "argmin"),
    ("maximum", "minimum"),
    ("max", "maximum"),
    ("min", "minimum"),
    ("std", "var", "mean", "median"),
    ("log", "log2", "log10", "exp"),
    ("sqrt", "square", "abs"),
    ("zeros", "ones", "empty"),
    ("zeros_like", "ones_like"),
    ("dot", "multiply", "outer"),
    ("any", "all"),
    ("sort", "argsort", "unique"),
    ("hstack", "vstack", "column_stack"),
    ("append", "extend"),
    ("det", "inv"),
    ("floor", "ceil"),
    ("logical_and", "logical_or"),
    ("random", "normal"),
)
_REDUCERS = {
    *("sum", "mean", "prod", "max", "min", "argmax", "argmin", "std", "var"),
    *("any", "all", "norm", "concatenate", "count_nonzero"),
}


def expression_edits(node: ast.expr, scope: Scope, group: int) -> Iterator[Edit]:
    """Those of one group."""
    makers = {
        TELLTALE: [_telltales],
        COMMON: [_operators, _comparisons, _constants, _indices, _calls, _orders, _brackets],
        RENAMING: [_names, _entries, _removals],
    }
    return (edit for maker in makers[group] for edit in maker(node, scope))


def _telltales(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    """Text that is nearly always wrong. Even so, it is blamed only if the edit helps."""
    match node:
        case ast.BinOp(left, ast.BitXor(), right):
            yield Edit("caret", TELLTALE, {node: as_power(node)}, node, (left, right))
        case ast.Call(ast.Name("len"), [ast.Compare() as test]):
            yield swap("length", TELLTALE, node, numpy_call("sum", test))
        case ast.BinOp(ast.Name(name) as left, ast.Mult(), right) if callable(
            scope.values.get(name)
        ):
            yield Edit(
                "operator", TELLTALE, {node: ast.Call(left, [right], [])}, node, (left, right)
            )
        case ast.Attribute(attr="shuffle") if not isinstance(
            scope.program.statement_of(node), ast.Expr
        ):
            yield swap("shuffle", TELLTALE, node, altered(node, attr="permutation"))
        case ast.BoolOp(ast.Or(), [ast.Compare() as test, ast.Constant() as other]):
            whole = altered(node, values=[test, altered(test, comparators=[other])])
            yield Edit("or", TELLTALE, {node: whole}, other)
        case ast.Subscript(value, index, ast.Load()) if scope.is_lone_number(value):
            yield swap("indexed_number", TELLTALE, node, value, index=index)
        case ast.Name(name, ast.Load()) if scope.is_foreign(node):
            kind = "global" if name in scope.notebook else "undefined"
            uses = [n for n in scope.program.parents if isinstance(n, ast.Name) and n.id == name]
            others = [*scope.names(node), *scope.sizes(node)]
            others += [numpy_call(name)] if kind == "undefined" and hasattr(np, name) else []
            for meant in others if node is uses[0] else ():
                changes = {use: copy.deepcopy(meant) for use in uses}
                yield Edit(kind, TELLTALE, changes, node, quoted={"name": node})


def _operators(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, op, right):
            others = _OPERATORS.get(type(op), ())
            if isinstance(op, ast.Mult) and scope.is_safe_power(left, right):
                others += (ast.Pow,)
            around = getattr(scope.program.parents[node], "func", None)
            if getattr(around, "attr", "") == "mean":  # `@` would only hide a mean meant as a sum
                others = tuple(each for each in others if each is not ast.MatMult)
            for other in others:
                changes = {node: altered(node, op=other())}
                yield Edit("operator", COMMON, changes, node, (left, right))
                if changes := retyped(node, other(), scope.program.parents):
                    yield Edit("operator", COMMON, changes, node, (left, right))
            if isinstance(op, ast.MatMult | ast.Mult) and scope.axes(left) == 1:
                yield swap("function", COMMON, node, numpy_call("outer", left, right))
            if isinstance(op, ast.Div) and scope.axes(right) == 2:
                solve = ast.Attribute(numpy_call("linalg"), "solve", ast.Load())
                yield swap("function", COMMON, node, ast.Call(solve, [right, left], []))
        case ast.BoolOp(op, [left, right]):
            is_and = isinstance(op, ast.And)
            for new in (
                altered(node, op=ast.Or() if is_and else ast.And()),
                ast.BinOp(left, ast.BitAnd() if is_and else ast.BitOr(), right),
            ):
                yield Edit("operator", COMMON, {node: new}, node, (left, right))
        case ast.UnaryOp(ast.USub() | ast.Not() | ast.Invert(), operand):
            yield swap("sign", COMMON, node, operand)
            if isinstance(node.op, ast.Invert):  # of whole numbers, it makes no mask
                is_zero = ast.Compare(operand, [ast.Eq()], [ast.Constant(0)])
                yield swap("operator", COMMON, node, is_zero)


def _comparisons(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        # Against a label, `>= 0` and `<= 1` always hold: they only take the test away.
        label = getattr(node.comparators[0], "value", None)
        is_label = isinstance(node.ops[0], ast.Eq | ast.NotEq) and label in (0, 1)
        always = (ast.LtE if label else ast.GtE) if is_label else None
        for other in _COMPARISONS:
            if other not in (type(node.ops[0]), always):
                changes = {node: altered(node, ops=[other()])}
                yield Edit("comparison", COMMON, changes, node, (node.left, node.comparators[0]))


def _constants(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    parent = scope.program.parents[node]
    match node:
        case ast.Constant(bool(value)):
            yield swap("constant", COMMON, node, ast.Constant(not value))
        case ast.Constant(int(value) | float(value)):
            is_axis = getattr(parent, "arg", None) == "axis"
            kind = "axis" if is_axis else "index" if scope.is_index(node) else "constant"
            others = [value + 1, value - 1, 0, 1, 2 if value else 0, -1]
            if isinstance(getattr(parent, "op", None), ast.Mult | ast.Div | ast.Pow):
                others = [each for each in others if each]  # a 0 would only take a term away
            others += [0.5, -value] if kind == "constant" else []
            for other in dict.fromkeys(others):
                if other != value:
                    yield swap(kind, COMMON, node, ast.Constant(other))
            if isinstance(parent, ast.Assign):
                yield swap(kind, COMMON, node, numpy_call("inf"))
                yield swap(kind, COMMON, node, ast.UnaryOp(ast.USub(), numpy_call("inf")))
            if value >= 2 and not is_axis:
                for size in scope.sizes(node):
                    yield swap("size", COMMON, node, size, size=node)
        case ast.List([]):
            for size in scope.sizes(node):
                yield swap("constant", COMMON, node, numpy_call("zeros", size))
        case ast.Attribute(attr="inf") | ast.Call(ast.Name("float"), [ast.Constant(str())]):
            yield swap("sign", COMMON, node, ast.UnaryOp(ast.USub(), node))


def _indices(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    everything = ast.Slice(None, None, None)
    if scope.is_index(node) and isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp):
        for op in (ast.Add, ast.Sub):
            yield swap("index", COMMON, node, ast.BinOp(node, op(), ast.Constant(1)))
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)) if scope.is_index(node):
            yield swap("index", COMMON, node, left)
        case ast.Call(ast.Name("range") | ast.Attribute(attr="arange"), [stop]):
            for end in (stop, ast.BinOp(stop, ast.Add(), ast.Constant(1))):
                yield swap("index", COMMON, node, altered(node, args=[ast.Constant(1), end]))
        case ast.Call(
            ast.Name("range") | ast.Attribute(attr="arange"),
            [ast.Constant(1), ast.BinOp(stop, ast.Add(), ast.Constant(1))],
        ):
            yield swap("index", COMMON, node, altered(node, args=[stop]))
        case ast.Call(ast.Name("range"), [start, stop]) if not isinstance(start, ast.Constant):
            yield swap("index", COMMON, node, altered(node, args=[stop]))
        case ast.Slice(lower, upper, step):
            for new in (ast.Slice(upper, lower, step), everything):
                yield swap("index", COMMON, node, new)
            if lower and upper:  # a length where the end belongs
                end = ast.BinOp(copy.deepcopy(lower), ast.Add(), upper)
                yield swap("index", COMMON, node, ast.Slice(lower, end, step))
            if not step:
                yield swap("index", COMMON, node, ast.Slice(lower, upper, ast.Constant(-1)))
        case ast.Subscript(ast.Subscript(_, first) as inner, second):
            new = altered(node, value=altered(inner, slice=second), slice=first)
            yield swap("index", COMMON, node, new)
            if isinstance(first, ast.Slice):  # `a[i:j][k]` picks among rows again
                both = ast.Tuple([first, second], ast.Load())
                yield swap("index", COMMON, node, altered(node, value=inner.value, slice=both))
        case ast.Subscript(table, ast.Tuple([first, second])):
            if isinstance(first, ast.Slice) and scope.axes(second) == 1:  # one entry of each row
                yield swap(
                    "index", COMMON, first, numpy_call("arange", length_of(copy.deepcopy(second)))
                )
            for index in (first, second):
                yield swap("index", COMMON, node, altered(node, slice=index))
        case ast.Subscript(ast.Name() as table, index) if scope.axes(table) in (2, None):
            for other in (everything, ast.Constant(0), *scope.counters(node)):
                for pair in ([other, index], [index, other]):
                    new = altered(node, slice=ast.Tuple(list(pair), ast.Load()))
                    yield swap("index", COMMON, node, new)
        case ast.Call(ast.Name("len"), [table]) if scope.axes(table) in (2, None):
            shape = ast.Attribute(table, "shape", ast.Load())
            yield swap(
                "which_size", COMMON, node, ast.Subscript(shape, ast.Constant(1), ast.Load())
            )
        case ast.Attribute(table, "size" | "shape") if scope.is_value(node):
            yield swap("which_size", COMMON, node, length_of(table))
        case ast.Name(ctx=ast.Load()) if scope.is_value(node) and scope.axes(node) != 0:
            for counter in scope.counters(node):
                yield swap("no_index", COMMON, node, ast.Subscript(node, counter, ast.Load()))
        case ast.Name(name, ast.Store()) if isinstance(scope.program.parents[node], ast.stmt):
            value = getattr(scope.program.parents[node], "value", node)
            reads = [n for n in ast.walk(value) if isinstance(n, ast.Name) and n.id == name]
            for counter in scope.counters(node):
                entry = {n: ast.Subscript(name_of(name), counter, n.ctx) for n in (*reads, node)}
                yield Edit("no_index", COMMON, entry, node)


def _calls(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    called = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
    siblings = [each for family in _SIBLINGS if called in family for each in family]
    for other in dict.fromkeys(siblings):
        if other != called:
            is_method = isinstance(node.func, ast.Attribute)
            new = altered(node.func, attr=other) if is_method else numpy_call(other)
            yield swap("function", COMMON, node.func, new)
    match node.func:
        case ast.Attribute(ast.Name("math"), other) if hasattr(np, other):
            yield swap("function", COMMON, node.func, numpy_call(other))
        case ast.Name("sum" | "max" | "min" as other):
            yield swap("function", COMMON, node.func, numpy_call(other))
        case ast.Name("len"):
            yield swap("function", COMMON, node.func, numpy_call("sum"))
        case ast.Attribute(attr="zeros_like" | "zeros" | "empty_like") if not node.keywords:
            for kind in ("float", "int"):
                new = altered(node, keywords=[ast.keyword("dtype", name_of(kind))])
                yield swap("type", COMMON, node, new)
        case ast.Attribute(values, "astype"):
            yield swap("function", COMMON, node, numpy_call("round", values))
        case ast.Attribute(original, "copy") if not node.args:
            yield swap(
                "constant", COMMON, node, numpy_call("zeros_like", original, name_of("float"))
            )
            yield swap("type", COMMON, node, numpy_call("array", original, name_of("float")))
        case ast.Attribute(attr="arange") if "rng" in scope.values:
            yield swap(
                "function",
                COMMON,
                node.func,
                ast.Attribute(name_of("rng"), "permutation", ast.Load()),
            )
        case ast.Attribute(ast.Attribute(attr="random"), other) if "rng" in scope.values:
            method = {"randint": "integers", "rand": "random"}.get(other, other)
            yield swap(
                "function", COMMON, node.func, ast.Attribute(name_of("rng"), method, ast.Load())
            )
    for keyword in node.keywords:
        rest = [each for each in node.keywords if each is not keyword]
        yield Edit("option", COMMON, {node: altered(node, keywords=rest)}, keyword)
    if called in _REDUCERS and isinstance(node.func, ast.Attribute):
        given = {keyword.arg for keyword in node.keywords}
        axes = [[]] if "axis" in given else [[("axis", axis)] for axis in (0, -1, 1)]
        for axis in axes:
            for options in (axis, [*axis, ("keepdims", True)]):
                if options and not given & dict(options).keys():
                    extra = [ast.keyword(key, ast.Constant(value)) for key, value in options]
                    new = altered(node, keywords=[*node.keywords, *extra])
                    yield swap("axis", COMMON, node, new)


def _orders(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.MatMult(), right):
            yield swap("order", COMMON, node, altered(node, left=right, right=left))
        case ast.BinOp(left, ast.Pow(), right) if scope.is_safe_power(right, left):
            yield swap("order", COMMON, node, altered(node, left=right, right=left))
        case ast.IfExp(_, body, orelse):
            yield swap("order", COMMON, node, altered(node, body=orelse, orelse=body))
        case ast.Call(args=items) | ast.Tuple(items) | ast.List(items) if len(items) <= 6:
            for a, b in combinations(items, 2):
                yield Edit("order", COMMON, {a: b, b: a}, node)


def _brackets(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    for new, factor in regroupings(node, scope.program.parents[node]):
        if factor:
            yield swap("one_term", COMMON, node, new, factor=factor)
        elif not any(_reduces_a_number(each, scope) for each in ast.walk(new)):
            yield swap("brackets", COMMON, node, new)


def _reduces_a_number(node: ast.AST, scope: Scope) -> bool:
    """`np.sum(2)` is a way to take a sum out, and no better place for it."""
    match node:
        case ast.Call(ast.Attribute(attr=name), [only]):
            return name in _REDUCERS and scope.axes(only) == 0
    return False


def _names(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and scope.is_variable(node) and not scope.is_only_append(node):
        kind = "index" if scope.is_index(node) else "name"
        for other in scope.names(node, like=node):
            yield swap(kind, RENAMING, node, altered(node, id=other.id))
        for size in scope.sizes(node)[:3] if scope.is_bound(node) else ():
            yield swap("which_size", RENAMING, node, size)
        match scope.program.parents[node]:
            case ast.BinOp(total, ast.Div(), count) if count is node:
                for items in (each for each in ast.walk(total) if isinstance(each, ast.Name)):
                    if scope.axes(items):
                        yield swap("which_size", RENAMING, node, length_of(name_of(items.id)))
                for size in scope.sizes(node)[:1]:
                    yield swap("which_size", RENAMING, node, size)
        if isinstance(scope.program.parents[node], ast.Assign) and scope.is_value(node):
            for start in (0, 1):
                yield swap("constant", RENAMING, node, ast.Constant(start))
    elif isinstance(node, ast.Call) and len(node.args) == 2:  # such as X and y, which go together
        for pair in pairwise(scope.names(node)) if all(map(scope.axes, node.args)) else ():
            yield swap("name", RENAMING, node, altered(node, args=list(pair)))
    elif isinstance(node, ast.Subscript) and scope.is_value(node) and scope.axes(node) == 0:
        for other in scope.names(node) if not (scope.is_index(node) or is_setup(node)) else ():
            if isinstance(scope.values.get(other.id), np.floating):  # a number that it worked out
                yield swap("name", RENAMING, node, other)
    elif isinstance(node, ast.Constant) and not isinstance(node.value, str):
        match list(scope.program.ancestors(node)):
            case [ast.AugAssign(), ast.If(), *_]:
                return  # `count += 1` under a test: a wrong count comes from the test
        counters_only = scope.is_index(node)
        for other in scope.counters(node) if counters_only else scope.names(node, like=node):
            yield swap("index" if counters_only else "constant", RENAMING, node, other)


def _entries(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    if isinstance(node, ast.Subscript) and scope.is_value(node) and not is_setup(node):
        for entry in scope.entries(node):
            if scope.axes(node) in (None, scope.axes(entry)):
                yield swap("name", RENAMING, node, entry)
    if isinstance(node, ast.Call) and isinstance(scope.program.parents[node], ast.Assign):
        for given in scope.parameters(node):  # worked out again, though it is an argument
            yield swap("name", RENAMING, node, name_of(given))


def _removals(node: ast.expr, scope: Scope) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, _, right) | ast.BoolOp(_, [left, right]):
            yield Edit("extra", RENAMING, {node: left}, right)
            yield Edit("extra", RENAMING, {node: right}, left)
        case ast.Call(function, args):
            if args and not isinstance(args[0], ast.Starred):
                yield Edit("extra", RENAMING, {node: args[0]}, function)
            if isinstance(function, ast.Attribute):
                yield swap("extra", RENAMING, node, function.value)
        case ast.IfExp(test):  # a class, where the value that decides it belongs
            for name in (each for each in ast.walk(test) if isinstance(each, ast.Name)):
                yield swap("extra", RENAMING, node, name_of(name.id))
        case ast.Compare(left):
            yield swap("extra", RENAMING, node, left)
        case ast.Attribute(value, "T"):
            yield swap("transpose", RENAMING, node, value)
        case ast.Subscript(ctx=ast.Load()) if scope.takes_an_entry(node):
            pass  # with the whole array there, each pass would only repeat the first
        case ast.Subscript(value) if getattr(value, "attr", "") not in ("c_", "r_"):
            bare = altered(value, ctx=node.ctx) if isinstance(value, ast.Name) else value
            yield swap("extra_index", RENAMING, node, bare)
    if scope.is_value(node) and scope.axes(node) in (2, None):
        if isinstance(node, ast.Name) or scope.is_term(node):
            yield swap("transpose", RENAMING, node, ast.Attribute(node, "T", ast.Load()))
    if scope.is_term(node):
        yield swap("sign", RENAMING, node, ast.UnaryOp(ast.USub(), node))
