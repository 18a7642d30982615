"""Run changed copies of a learner's code, within a fixed amount of work.

Work is counted in lines and calls, so that a verdict is the same on a slow machine and a fast one.
"""

import ast
import copy
import math
import pickle
import time
import traceback
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import wraps
from types import FrameType, ModuleType
from typing import Any

import numpy as np

from labutils.algorithms import Array
from labutils.grading.diagnosis.program import LINES_APART, Program
from labutils.grading.evidence import Trial
from labutils.grading.observe import rebound
from labutils.grading.reading import functions_behind, parse, read
from labutils.grading.spec import Arguments, Case, Exercise, Function
from labutils.grading.values import copied, parts, plain, size_of
from labutils.grading.watch import TooSlow, tracing

WORK = 420_000  # for all of one diagnosis
_WORK_PER_RUN, _WORK_PER_NODE, _ENTRIES_PER_WORK = 70, 1.2, 400
_MORE_PER_LINE, _WORK_PER_VERIFYING_CALL = 1, 3
# Only for work that the count cannot see, such as a large matrix product on every line.
_SECONDS = 2.0
_FILE = "<rehearsal>"  # not the learner's cell, so that no breakpoint is hit
_NEED_FINITE = {"lstsq", "svd"}  # on NaN, LAPACK prints past Python and may never return
_PURE_MODULES = {
    *("numpy", "math", "copy", "random", "statistics", "scipy", "pandas"),
    *("collections", "itertools", "functools", "operator", "heapq", "labutils"),
}
_IMPURE_NAMES = {"open", "input", "display", "exec", "eval", "get_ipython", "lab"}
_IMPURE_METHODS = {"save", "savez", "savetxt", "tofile", "to_csv", "write", "write_text", "plot"}


@dataclass
class Run:
    """One call of a changed copy."""

    parts: list[Array] | None = None
    stopped_at: int = 0  # the line that raised or ran too long, if one did
    endless: bool = False
    variables: dict[str, Any] = field(default_factory=dict)  # as they were at the end
    args: Arguments = ()  # likewise
    work: float = 0


class Rehearsal:
    """A copy of the notebook's variables, and the work that is left to spend in it."""

    def __init__(
        self, exercise: Exercise, function: Function, trusted: Collection[str] = ()
    ) -> None:
        self.exercise, self.trusted = exercise, trusted
        self.namespace = rebound(function, {}, filename=_FILE).__globals__
        for name in read(function).names & self.namespace.keys():
            if isinstance(self.namespace[name], np.ndarray | list | dict | set):
                self.namespace[name] = copy.copy(self.namespace[name])
        for name in self.namespace.keys() & trusted:
            if len(read(function.__globals__.get(name)).calls) > 1:  # so it is costly
                self.namespace[name] = _remembering(self.namespace[name])
        self.namespace.setdefault("np", np)  # some edits bring it in
        # A list that holds itself twice is a tree without end, which NumPy would try to walk.
        trees = [source.tree for source in map(parse, functions_behind(function)) if source]
        nodes = (node for tree in trees for node in ast.walk(tree))
        fills_lists = any(isinstance(node, ast.List | ast.ListComp) for node in nodes)
        self._lines_per_look = 1 if fills_lists or "append" in read(function).attributes else 8
        self.renew()

    def renew(self) -> None:
        self.left, self._deadline = float(WORK), time.thread_time() + _SECONDS

    @property
    def spent(self) -> bool:
        return self.left <= 0 or time.thread_time() > self._deadline

    def compile(self, program: Program, nodes: int, **extras: Any) -> Function | None:
        """The program's answer as a function, which is good until the next one is compiled."""
        self.left -= nodes * _WORK_PER_NODE
        self.namespace.update(extras)
        try:
            exec(compile(program.tree, _FILE, "exec", dont_inherit=True), self.namespace)
        except Exception:  # such as `break` moved out of its loop
            return None
        return self.namespace[program.functions[0].name]

    def run(
        self, function: Function, case: Case, limit: float, exercise: Exercise | None = None
    ) -> Run:
        """Call a function, and stop it after `limit` work or when a value grows out of bounds."""
        exercise = exercise or self.exercise
        run, entries = Run(args=copied(case.args)), size_of(case.args)
        namespace, deadline, every = self.namespace, self._deadline, self._lines_per_look
        work, lines, weight = 0.0, 0, 1 + entries / _ENTRIES_PER_WORK

        def on_call(frame: FrameType, event: str, arg: object) -> Any:
            nonlocal work
            work += weight
            if work > limit:
                raise TooSlow
            if frame.f_code.co_name in _NEED_FINITE:
                for name in ("a", "b"):  # nothing counts work in here, so only numbers are read
                    np.asarray_chkfinite(plain(frame.f_locals.get(name, 0)))
            return on_line if frame.f_globals is namespace else None

        def on_line(frame: FrameType, event: str, arg: object) -> Any:
            nonlocal work, lines, weight
            work += weight + _MORE_PER_LINE
            lines += 1
            if event == "return":
                run.variables.update(frame.f_locals)
            elif lines % every == 0:  # a value that doubles on every pass cannot get far
                largest = max(map(_bulk, frame.f_locals.values()), default=0)
                late = lines % 256 == 0 and time.thread_time() > deadline
                if late or work > limit or largest > 100_000 + 50 * entries:
                    run.variables.update(frame.f_locals)
                    raise TooSlow
                weight = max(weight, largest / _ENTRIES_PER_WORK)
            return on_line

        try:
            with tracing(on_call):
                value = exercise.call(function, run.args)
            run.parts = parts(plain(value), len(exercise.returns) or 1)
        except (Exception, SystemExit, TooSlow) as error:
            frames = traceback.walk_tb(error.__traceback__)
            own = [
                n for frame, n in frames if frame.f_code.co_filename == _FILE and n > LINES_APART
            ]
            run.stopped_at, run.endless = own[-1] if own else -1, isinstance(error, TooSlow)
        run.work = work
        self.left -= work + _WORK_PER_RUN
        return run

    def accepted(self, trial: Trial, run: Run) -> bool:
        """Whether a run's results are right. An exercise's own `verify` is work too."""
        if not self.exercise.verify:
            return trial.accepts(run.parts)

        def on_call(frame: FrameType, event: str, arg: object) -> None:
            self.left -= _WORK_PER_VERIFYING_CALL

        with tracing(on_call):
            return trial.accepts(run.parts)


def _remembering(function: Function) -> Function:
    """Most edits call an earlier exercise just as the answer itself does."""
    results: dict[bytes, Any] = {}

    @wraps(function)
    def remembered(*args: Any, **options: Any) -> Any:
        if (key := pickle.dumps((args, options))) not in results:
            results[key] = function(*args, **options)
        return copied((results[key],))[0]

    return remembered


def _bulk(value: Any, depth: int = 0) -> float:
    kind = type(value)
    if kind is np.ndarray:
        return value.size
    if kind is int:
        return value.bit_length() * 20
    if (kind is list or kind is tuple) and value:
        if depth > 8:
            return math.inf
        is_nested = isinstance(value[-1], list | tuple)
        return len(value) * (max(1, _bulk(value[-1], depth + 1)) if is_nested else 1)
    return len(value) if kind is str else 0


def is_harmless(program: Program, names: set[str], namespace: Mapping[str, Any]) -> bool:
    """Whether the code only calculates, so that running it a thousand times does no damage."""
    modules = set()
    for value in (namespace[name] for name in names & namespace.keys()):
        if isinstance(value, ModuleType):
            modules.add(value.__name__)
        elif callable(value) and getattr(value, "__globals__", None) is not namespace:
            modules.add(getattr(value, "__module__", None) or "numpy")  # a ufunc may name none
    for node in program.parents:
        match node:
            case ast.Import(aliases):
                modules.update(alias.name for alias in aliases)
            case ast.ImportFrom(module):
                modules.add(module or "")
            case ast.Attribute(attr=method) if method in _IMPURE_METHODS:
                return False
    pure = all(module.partition(".")[0] in _PURE_MODULES for module in modules)
    return pure and not names & _IMPURE_NAMES
