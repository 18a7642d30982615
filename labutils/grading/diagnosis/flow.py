"""Where a program works out its values, and which of them rest on which."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from labutils.grading.diagnosis.program import Program
from labutils.grading.diagnosis.scope import is_setup, name_of

_LOOPS = ast.For | ast.While


def sites(program: Program) -> Iterator[ast.expr]:
    """The expressions whose values are stored, returned or tested."""
    for node in program.parents:
        match node:
            case ast.Assign(value=value):
                value = _increment(node) or value
            case ast.AugAssign(value=value) | ast.If(value) | ast.Return(ast.expr() as value):
                pass
            case ast.Expr(ast.Call(ast.Attribute(attr="append"), [value])):
                pass
            case _:
                continue
        for part in _parts(value):
            is_number = isinstance(part, ast.Constant) and part.value not in (0, None)
            if (is_number or not is_setup(part)) and not _is_handed_on(part, node):
                yield part


def totals(program: Program) -> Iterator[ast.Name]:
    """Where a variable is read that several statements build up, once they have done so."""
    built: dict[str, int] = {}  # the last line of the loop that does it
    for node in program.parents:
        match node:
            case ast.AugAssign(target) | ast.Expr(ast.Call(ast.Attribute(target, "append"))):
                pass
            case ast.Assign([target]) if _increment(node) or isinstance(target, ast.Subscript):
                pass
            case ast.Name(name, ast.Load()) if node.lineno > built.get(name, node.lineno):
                yield node
                continue
            case _:
                continue
        built[base(target)] = _loops(program, node)[0].end_lineno if in_loop(program, node) else 0


def is_running_total(program: Program, site: ast.expr) -> bool:
    """As in `a = a + b + c`, whose values before the last mean nothing."""
    match program.parents[site]:
        case ast.Assign([target]) if in_loop(program, site):
            return any(getattr(each, "id", None) == base(target) for each in ast.walk(site))
    return False


def jumps(program: Program) -> Iterator[ast.expr | ast.stmt]:
    """Each branch that leaves a loop or the function early, or does nothing, and its test.

    Also the line after a `while` loop, which may be the one that should have ended it.
    """
    for node in program.parents:
        if isinstance(node, ast.If):
            for last in (*node.body[-1:], *node.orelse[-1:]):
                if isinstance(last, ast.Break | ast.Continue | ast.Pass | ast.Return):
                    yield from (node.test, last)
        elif isinstance(node, ast.While):
            block = getattr(program.parents[node], "body", [])
            yield from (after for before, after in pairwise(block) if before is node)


def in_loop(program: Program, node: ast.AST) -> bool:
    return bool(_loops(program, node))


def returned(program: Program, wrong: Collection[int], count: int) -> list[ast.expr]:
    """The expressions that return the `wrong` ones of `count` results."""
    nodes = ast.walk(program.functions[0])
    found = []
    for value in (node.value for node in nodes if isinstance(node, ast.Return) and node.value):
        parts = _parts(value)
        found += [parts[k] for k in wrong] if len(parts) == count else parts
    return found


def upstream(program: Program, ends: list[Any], agreeing: Collection[ast.AST]) -> set[Any]:
    """The expressions that `ends` rest on, looking no further back than those that agree."""
    sources, helpers = _sources(program), {function.name for function in program.functions}
    found: set[Any] = set()
    waiting = list(ends)
    edge: list[Any] = []  # what builds a total that agrees
    while waiting:
        if (node := waiting.pop()) in found:
            continue
        found.add(node)
        if isinstance(node, ast.Tuple):
            waiting += node.elts
            continue
        waiting += _deciding(program, node)
        if node not in agreeing or node in ends:
            last = max([node.lineno, *(loop.end_lineno for loop in _loops(program, node))])
            for read in (each for each in ast.walk(node) if isinstance(each, ast.Name)):
                values = [v for v in sources[read.id] if read.id in helpers or v.lineno <= last]
                (edge if read in agreeing and read is not node else waiting).extend(values)
    return found.union(edge, *(_deciding(program, each) for each in edge))


def _deciding(program: Program, node: ast.AST) -> Iterator[ast.expr]:
    """What decides whether, how often and to what place a value goes."""
    for each in program.ancestors(node):
        match each:
            case ast.If(test) | ast.While(test) | ast.For(iter=test):
                yield test
            case ast.Assign([ast.Subscript() as place]) | ast.AugAssign(ast.Subscript() as place):
                yield from (n.slice for n in ast.walk(place) if isinstance(n, ast.Subscript))


def _sources(program: Program) -> dict[str, list[Any]]:
    """For each variable and helper, the expressions that give it a value."""
    found: dict[str, list[Any]] = defaultdict(list)
    for node in program.parents:
        match node:
            case ast.Assign(targets, value):
                value = _increment(node) or value
            case ast.AugAssign(target, _, value) | ast.For(target, value):
                targets = [target]
            case ast.Expr(ast.Call(ast.Attribute(target, "append"), [value])):
                targets = [target]
            case ast.Expr(value):  # it may change any array that it names, or was meant to
                targets = [each for each in ast.walk(value) if isinstance(each, ast.Name)]
            case ast.Return(ast.expr() as value):
                owner = next(a for a in program.ancestors(node) if isinstance(a, ast.FunctionDef))
                targets = [name_of(owner.name)]
            case _:
                continue
        for part in (part for each in targets for part in _parts(each)):
            found[base(part)].append(value)
    return found


def _loops(program: Program, node: ast.AST) -> list[Any]:
    """The innermost first."""
    return [each for each in program.ancestors(node) if isinstance(each, _LOOPS)]


def _parts(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def base(node: ast.expr) -> str:
    """The `a` of `a[i][j]`."""
    return base(node.value) if isinstance(node, ast.Subscript) else getattr(node, "id", "")


def _increment(statement: ast.Assign) -> ast.expr | None:
    """`b` in `a = a + b`, which is `a += b` written out."""
    match statement:
        case ast.Assign([target], ast.BinOp(left, ast.Add(), right)):
            is_own = base(target) == base(left) and ast.unparse(target) == ast.unparse(left)
            return right if is_own else None
    return None


def _is_handed_on(part: ast.expr, statement: ast.AST) -> bool:
    match part, statement:
        case ast.Call(ast.Attribute(attr="array" | "asarray"), [ast.Name()]), _:
            return True
        case ast.Name(), ast.Return() | ast.Expr() | ast.Assign([ast.Subscript() | ast.Tuple()]):
            return True
    return False
