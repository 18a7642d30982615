"""What an edit may use at each place in a program, judging by the values that one run left."""

import ast
import builtins
from collections.abc import Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

import numpy as np

from labutils.grading.diagnosis.program import Program

# A whole number above this is never offered, since it could become a size or an exponent.
_LARGEST_WHOLE = 5_000
_TAKE_A_SHAPE = {"zeros", "ones", "full", "empty", "random"}


def name_of(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


class Scope:
    """Every method that gives nodes makes new ones."""

    def __init__(
        self, program: Program, values: Mapping[str, Any], notebook: Mapping[str, Any]
    ) -> None:
        self.program, self.values, self.notebook = program, values, notebook
        self._bound: dict[ast.AST, dict[str, int]] = {
            function: {} for function in program.functions
        }
        self._function: dict[Any, Any] = {}
        for node, parent in program.parents.items():
            function = self._function[node] = self._function.get(parent, node)
            match node:
                case ast.arg(name):
                    self._bound[function].setdefault(name, 0)
                case ast.Name(name, ast.Store()) | ast.FunctionDef(name) if node is not function:
                    self._bound[function].setdefault(name, node.lineno)
                case ast.alias(name, short):
                    self._bound[function].setdefault(short or name, node.lineno)
        self._axes = {name: _axes(value) for name, value in values.items()}

    def is_variable(self, node: ast.Name) -> bool:
        return node.id in self._bound[self._function[node]]

    def is_foreign(self, node: ast.Name) -> bool:
        """Whether a name is data from the notebook, or is defined nowhere."""
        if self.is_variable(node):
            return False
        if node.id not in self.notebook:
            return not hasattr(builtins, node.id)
        value = self.notebook[node.id]
        return not callable(value) and not isinstance(value, ModuleType)

    def is_index(self, node: ast.expr) -> bool:
        """Whether a node is an index, or a bound of a slice or a range."""
        match self.program.parents[node]:
            case ast.Slice() | ast.Call(ast.Name("range") | ast.Attribute(attr="arange")) as parent:
                return node is not getattr(parent, "func", None)
            case ast.Subscript(slice=index):
                return node is index
            case ast.Tuple() as parent:
                return self.is_index(parent)
        return False

    def is_bound(self, node: ast.expr) -> bool:
        called = getattr(self.program.parents[node], "func", node)
        return called is not node and getattr(called, "id", "") == "range"

    def is_size(self, node: ast.expr) -> bool:
        """Whether a node goes into the size of a new array, at once or through one variable."""
        statement = self.program.statement_of(node)
        stored = {getattr(each, "id", "") for each in getattr(statement, "targets", ())}
        return any(node is each or getattr(each, "id", None) in stored for each in self._in_sizes)

    @cached_property
    def _in_sizes(self) -> list[ast.AST]:
        sizes: list[ast.AST] = []
        for node in self.program.parents:
            match node:
                case ast.keyword("size" | "shape", size):
                    sizes += ast.walk(size)
                case ast.Call(ast.Attribute(attr=name), [size, *_]) if name in _TAKE_A_SHAPE:
                    sizes += ast.walk(size)
        return sizes

    def is_value(self, node: ast.expr) -> bool:
        """Whether a node is a number or an array that is used as a whole."""
        parent = self.program.parents[node]
        if isinstance(node, ast.Tuple | ast.Slice | ast.List | ast.Starred | ast.GeneratorExp):
            return False
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            return False
        if isinstance(parent, ast.Attribute):
            is_data = not isinstance(node, ast.Name) or self.is_variable(node)
            return is_data and parent.attr not in ("shape", "append", "linalg")
        if isinstance(parent, ast.Subscript):
            return node is parent.slice
        is_callee = node is getattr(parent, "func", None)
        return not is_callee and not isinstance(parent, ast.Expr | ast.For | ast.arguments)

    def is_whole(self, node: ast.expr) -> bool:
        """Whether a node is all that is stored, returned or passed, or stands in brackets."""
        parent = self.program.parents[node]
        if not self.is_value(node) or self.is_index(node) or is_setup(node):
            return False
        match parent:
            case ast.Tuple():
                return isinstance(self.program.parents[parent], ast.Return | ast.Assign)
            case ast.Call(ast.Name("len" | "range" | "enumerate" | "zip")):
                return False
            case ast.Call(args=args):
                return len(args) == 1 and not is_setup(parent)
            case ast.BinOp(op=ast.Mult() | ast.Div() | ast.Pow() | ast.MatMult()):
                return isinstance(getattr(node, "op", None), ast.Add | ast.Sub)
        return isinstance(parent, ast.Assign | ast.AugAssign | ast.Return | ast.ListComp)

    def is_term(self, node: ast.expr) -> bool:
        """Whether a node is whole, or one of the things that are added up in a sum."""
        parent = self.program.parents[node]
        if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub):
            is_sum = isinstance(getattr(node, "op", None), ast.Add | ast.Sub)
            return not is_sum and not self.is_index(parent)
        return self.is_whole(node)

    def is_position(self, node: ast.expr) -> bool:
        """Whether a node is a variable that counts a loop's passes, or holds whole numbers."""
        value, counters = self.values.get(getattr(node, "id", "")), self.counters(node)
        is_counter = any(each.id == getattr(node, "id", "") for each in counters)
        first = (
            value[0]
            if isinstance(value, list | np.ndarray) and _axes(value) == 1 and len(value)
            else None
        )
        return is_counter or isinstance(value, np.integer) or isinstance(first, int | np.integer)

    def takes_an_entry(self, node: ast.Subscript) -> bool:
        """As in `size = x[i]`, at the top of a loop over `i`."""
        is_counter = any(each.id == getattr(node.slice, "id", "") for each in self.counters(node))
        return is_counter and isinstance(self.program.parents[node], ast.Assign)

    def has_repeats(self, node: ast.Name) -> bool:
        value = self.values.get(node.id)
        return isinstance(value, np.ndarray) and len(np.unique(value)) < value.size

    def is_written_into(self, node: ast.expr) -> bool:
        """Whether some statement stores into the array that has this name."""
        return any(
            isinstance(each, ast.Subscript)
            and isinstance(each.ctx, ast.Store)
            and getattr(each.value, "id", None) == getattr(node, "id", "")
            for each in self.program.parents
        )

    def is_only_append(self, node: ast.Name) -> bool:
        """Whether a list would stay empty if this `append` went to another."""
        methods = (n for n in self.program.parents if isinstance(n, ast.Attribute))
        lists = (n.value for n in methods if n.attr == "append")
        return [n for n in lists if getattr(n, "id", "") == node.id] == [node]

    def is_safe_power(self, base: ast.expr, exponent: ast.expr) -> bool:
        """Whether the power stays small, or is a float, which can overflow but cannot grow."""
        if isinstance(exponent, ast.Constant):
            return exponent.value in (2, 3)
        value = self.values.get(
            getattr(base.value if isinstance(base, ast.Subscript) else base, "id", "")
        )
        return isinstance(value, float | np.ndarray)  # whole numbers in an array wrap round

    def is_lone_number(self, node: ast.expr) -> bool:
        """Whether the text shows that a node is one number."""
        match node:
            case ast.Call(ast.Attribute(owner, "sum" | "mean" | "max" | "min"), args, []):
                is_method = not isinstance(owner, ast.Name) or self.is_variable(owner)
                return len(args) == (0 if is_method else 1)
        return isinstance(node, ast.Name) and self.axes(node) == 0

    def axes(self, node: ast.expr) -> int | None:
        """How many axes a node's value has, if that is known."""
        match node:
            case ast.Name(name):
                return self._axes.get(name)
            case ast.Constant() | ast.Call(ast.Name("len" | "int")):
                return 0
            case ast.Subscript(ast.Attribute(attr="shape")):
                return 0
            case ast.Subscript(table, index):
                whole, indices = self.axes(table), getattr(index, "elts", [index])
                if whole is not None and all(self.axes(each) == 0 for each in indices):
                    return whole - len(indices)
            case ast.BinOp(left, op, right) if not isinstance(op, ast.MatMult):
                a, b = self.axes(left), self.axes(right)
                return None if a is None or b is None else max(a, b)
            case ast.UnaryOp(_, operand):
                return self.axes(operand)
        return None

    def names(self, node: ast.expr, like: ast.expr | None = None) -> list[ast.Name]:
        """The variables that have a value by then; with `like`, those of the same sort."""
        names = [name for name in self._known(node) if name != getattr(like, "id", None)]
        if like is not None and (axes := self.axes(like)) is not None:
            names = [
                n for n in names if self._axes.get(n) is None or bool(self._axes[n]) == bool(axes)
            ]
            if self.is_index(node):
                names = [name for name in names if not isinstance(self.values.get(name), float)]
        return [name_of(name) for name in names]

    def counters(self, node: ast.expr) -> list[ast.Name]:
        """The whole numbers that the loops around a node run through."""
        found = []
        for each in self.program.ancestors(node):
            for loop in getattr(each, "generators", [each]):
                if isinstance(loop, ast.For | ast.comprehension):
                    found += [n.id for n in ast.walk(loop.target) if isinstance(n, ast.Name)]
                elif isinstance(loop, ast.While):
                    found += [n.id for n in ast.walk(loop.test) if isinstance(n, ast.Name)][:1]
        return [
            name_of(n) for n in found[::-1] if isinstance(self.values.get(n, 0), int | np.integer)
        ]

    def sizes(self, node: ast.expr) -> list[ast.expr]:
        """Ways to write the different lengths of the inputs, the first input's first."""
        found: dict[int, ast.expr] = {}
        for name in self.parameters(node):
            value = self.values.get(name)
            if isinstance(value, np.ndarray | list) and self._axes[name]:
                found.setdefault(len(value), ast.Call(name_of("len"), [name_of(name)], []))
            if isinstance(value, np.ndarray) and value.ndim > 1:
                shape = ast.Attribute(name_of(name), "shape", ast.Load())
                found.setdefault(-value.shape[1], ast.Subscript(shape, ast.Constant(1), ast.Load()))
            if type(value) is int and 0 < value < _LARGEST_WHOLE:
                found.setdefault(_LARGEST_WHOLE + value, name_of(name))
        return list(found.values())

    def entries(self, node: ast.expr) -> list[ast.expr]:
        """The entries of arrays that the loops around a node have reached."""
        counters = [counter.id for counter in self.counters(node)]
        found: list[ast.expr] = []
        for name in (each.id for each in self.names(node)):
            indices: list[Any] = [name_of(i) for i in counters] if self._axes.get(name) else []
            if self._axes.get(name) == 2:
                pairs = [(i, j) for i in counters for j in counters if i != j]
                indices += [ast.Tuple([name_of(i), name_of(j)], ast.Load()) for i, j in pairs]
            found += [ast.Subscript(name_of(name), index, ast.Load()) for index in indices]
        return found

    def operands(self, node: ast.expr) -> list[ast.expr]:
        """What may have been left out of a sum or a product."""
        counters = {counter.id for counter in self.counters(node)}
        names = [name for name in self.names(node) if name.id not in counters]
        found = [*names, *self.entries(node), *self.sizes(node)[:1]]
        if self.axes(node) == 0:
            return [each for each in found if self.axes(each) in (0, None)]
        return found

    def selections(self, node: ast.expr) -> list[ast.expr]:
        """The variables and slices that could pick rows of an array."""
        if self.axes(node) == 0:
            return []
        names = [name for name in self.names(node) if self.axes(name) in (1, None)]
        arrays = {k: value for k, value in self.values.items() if isinstance(value, np.ndarray)}
        found: list[ast.expr] = [
            n for n in names if n.id not in arrays or arrays[n.id].dtype.kind in "bi"
        ]
        one, last = ast.Constant(1), ast.Constant(-1)
        stops = [last, *self.counters(node)]
        return [
            *found,
            ast.Slice(one, None, None),
            *(ast.Slice(None, stop, None) for stop in stops),
        ]

    def functions(self, node: ast.expr) -> list[ast.Name]:
        """The functions that may have been left out: those passed in, and the sigmoid."""
        passed = [name for name in self.parameters(node) if callable(self.values.get(name))]
        return [name_of(name) for name in (*passed, *self.notebook.keys() & {"sigmoid"})]

    def parameters(self, node: ast.expr) -> list[str]:
        return [argument.arg for argument in self._function[node].args.args]

    def _known(self, node: ast.expr) -> list[str]:
        last = self.program.statement_of(node).lineno
        counters = {counter.id for counter in self.counters(node)}
        return [
            name
            for name, line in self._bound[self._function[node]].items()
            if (line < last or name in counters) and not _is_huge(self.values.get(name))
        ]


def is_setup(node: ast.expr) -> bool:
    """Whether an expression only takes a size, or makes a place for results to go."""
    match node:
        case ast.Constant() | ast.List([]) | ast.Attribute(attr="shape" | "size" | "inf"):
            return True
        case ast.Subscript(ast.Attribute(attr="shape")) | ast.Call(ast.Name("len"), [ast.Name()]):
            return True
        case ast.Call(ast.Attribute(attr="zeros" | "zeros_like" | "empty" | "ones" | "copy")):
            return True
        case ast.Tuple(items):
            return all(map(is_setup, items))
    return False


def _axes(value: object) -> int | None:
    if isinstance(value, list | tuple):  # no deeper than this, since a list may hold itself
        first = value[0] if value else 0
        return 2 if isinstance(first, list | tuple) else 1 + getattr(first, "ndim", 0)
    if isinstance(value, np.ndarray | np.generic):
        return value.ndim
    return 0 if isinstance(value, int | float) else None


def _is_huge(value: object) -> bool:
    return isinstance(value, int | np.integer) and abs(int(value)) > _LARGEST_WHOLE
