"""What can be told from the text of a learner's function, without running it."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

_HIDDEN_LOOPS = {"vectorize", "apply_along_axis", "frompyfunc", "map"}


@dataclass
class Reading:
    """Plain facts about a function and the notebook's helpers that it calls."""

    blank: bool = False
    calls: list[str] = field(default_factory=list)
    notebook_data: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    slips: list[str] = field(default_factory=list)  # "kind name", as in wording.SLIPS
    loops: int = 0
    prints: bool = False


def read(function: Any) -> Reading:
    """Read a function. One with no source text gives an empty reading."""
    reading = Reading()
    tree = _parse(function)
    if tree is None:
        return reading
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    reading.blank = len(body) == 1 and "raise NotImplementedError" in ast.unparse(body[0])[:25]
    parameters = [arg.arg for arg in tree.args.args]
    required = parameters[: len(parameters) - len(tree.args.defaults)]
    reading.unused = [name for name in required if name not in _names(tree, ast.Load)]
    reading.sizes = sorted(set(_typed_sizes(tree)))
    reading.slips = list(_slips(tree))
    _follow(function, tree, reading)
    return reading


def _parse(function: Any) -> ast.FunctionDef | None:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return tree if isinstance(tree, ast.FunctionDef) else None


def _names(tree: ast.AST, context: type = ast.expr_context) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _follow(function: Any, tree: ast.FunctionDef, reading: Reading) -> None:
    nodes = list(ast.walk(tree))
    mentioned = _names(tree) | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    reading.loops += sum(isinstance(n, ast.For | ast.While | ast.comprehension) for n in nodes)
    reading.loops += len(mentioned & _HIDDEN_LOOPS)
    reading.prints |= "print" in mentioned
    local = _names(tree, ast.Store) | {node.arg for node in nodes if isinstance(node, ast.arg)}
    namespace = getattr(inspect.unwrap(function), "__globals__", {})
    for name in sorted((_names(tree) - local) & namespace.keys() - {tree.name, *reading.calls}):
        value = namespace[name]
        if isinstance(value, FunctionType) and value.__globals__ is namespace:
            reading.calls.append(name)
            if helper := _parse(value):
                _follow(value, helper, reading)
        elif not (callable(value) or isinstance(value, ModuleType) or _is_constant(name, value)):
            reading.notebook_data.append(name)


def _is_constant(name: str, value: Any) -> bool:
    tiny = isinstance(value, float) and abs(value) < 1e-5
    return isinstance(value, int | float) and (tiny or (name.isupper() and len(name) > 1))


def _typed_sizes(tree: ast.AST) -> Iterator[int]:
    """Whole numbers typed where a size belongs: `range(5)`, `np.zeros(3)`, `m = 100`, `/ 47`."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(
                ast.Name("range") | ast.Attribute(attr="arange" | "zeros" | "ones" | "reshape")
            ):
                places = [part for arg in node.args for part in getattr(arg, "elts", [arg])]
                least = 2
            case ast.Assign(targets=[ast.Name("m" | "n" | "K" | "k")]):
                places, least = [node.value], 2
            case ast.BinOp(op=ast.Div()):
                places, least = [n for n in ast.walk(node.right) if isinstance(n, ast.expr)], 3
            case _:
                continue
        for place in places:
            if isinstance(place, ast.Constant) and type(place.value) is int:
                yield from [place.value] * (place.value >= least)


def _slips(tree: ast.FunctionDef) -> Iterator[str]:
    """Lines that are wrong whatever the exercise is."""
    for loop in ast.walk(tree):
        if isinstance(loop, ast.BinOp) and isinstance(loop.op, ast.BitXor):
            yield "caret ^"
        match loop:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(owner), "append"))):
                yield from [f"append {name}"] * (name == owner)
            case ast.Assign([ast.Name(name), ast.Name(other), *_], ast.List() | ast.Call()):
                yield from [f"shared {name}={other}"] * ({name, other} <= set(_filled(tree)))
            case ast.BinOp(ast.Call(ast.Name("len"), [ast.Compare()]), ast.Div()):
                yield "len len"
            case ast.BoolOp(ast.Or(), [ast.Compare(), ast.Constant(int(value))]) if value:
                yield f"or {value}"
        if isinstance(loop, ast.For):
            yield from _loop_slips(loop, tree)


def _filled(tree: ast.AST) -> Iterator[str]:
    """The names of the lists and arrays that are changed in place."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(owner, "append") | ast.Subscript(owner, _, ast.Store()):
                yield _base(owner)


def _loop_slips(loop: ast.For, tree: ast.FunctionDef) -> Iterator[str]:
    if any(isinstance(statement, ast.Return) for statement in loop.body):
        yield "return return"
    updates = [update for update in _updates(loop) if not _moves(update[1], loop)]
    kinds = {(kind, _base(target)) for kind, target in updates}
    after = {
        node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Name)
        and isinstance(node.ctx, ast.Load)
        and node.lineno > (loop.end_lineno or 0)
    }
    for kind, name in sorted(kinds):
        if kind == "divide" and ("add", name) in kinds and ("set", name) not in kinds:
            yield f"divide {name}"
        elif kind == "zero" and ("add", name) in kinds and _escapes(name, loop, after):
            yield f"reset {name}"
        elif kind == "set" and ("add", name) not in kinds and _escapes(name, loop, after):
            if _starts_at_zero(name, loop, tree):
                yield f"overwrite {name}"


def _moves(target: ast.expr, loop: ast.For) -> bool:
    """Whether each pass writes to another place: `out[i]`, or `out[k]` after `k = rows[i]`."""
    assigned = [node.targets[0] for node in loop.body if isinstance(node, ast.Assign)]
    index = _names(target) - {_base(target)}
    return bool(_names(loop.target) & _names(target) or index & set(map(ast.unparse, assigned)))


def _updates(loop: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Each assignment that runs on every pass, as add, divide, set or zero, with its target."""
    kinds: dict[type, str] = {ast.Add: "add", ast.Sub: "add", ast.Div: "divide"}
    for node in getattr(loop, "body", []):
        match node:
            case ast.For():
                yield from _updates(node)
            case ast.AugAssign(target=target, op=op):
                yield kinds.get(type(op), "other"), target
            case ast.Assign(targets=[ast.Name() | ast.Subscript() as target], value=value):
                if _base(target) not in _names(value):
                    yield "set", target
                    yield from [("zero", target)] * _is_zero(value)
                elif isinstance(value, ast.BinOp):
                    yield kinds.get(type(value.op), "other"), target


def _base(target: ast.expr) -> str:
    return ast.unparse(target).partition("[")[0]


def _is_zero(value: ast.expr) -> bool:
    text = ast.unparse(value)
    return text in ("0", "0.0") or text.startswith("np.zeros")


def _escapes(name: str, loop: ast.For, after: set[str]) -> bool:
    """Whether only code after the loop reads the name, so that earlier passes are wasted."""
    assignments = [n for n in ast.walk(loop) if isinstance(n, ast.Assign | ast.AugAssign)]
    targets = [(n, n.target if isinstance(n, ast.AugAssign) else n.targets[0]) for n in assignments]
    own = {id(part) for n, target in targets if _base(target) == name for part in ast.walk(n)}
    uses = [n for n in ast.walk(loop) if isinstance(n, ast.Name) and n.id == name]
    return name in after and all(id(use) in own for use in uses)


def _starts_at_zero(name: str, loop: ast.For, tree: ast.FunctionDef) -> bool:
    return any(
        isinstance(node, ast.Assign)
        and node.lineno < loop.lineno
        and name in _names(node.targets[0])
        and all(map(_is_zero, getattr(node.value, "elts", [node.value])))
        for node in ast.walk(tree)
    )
