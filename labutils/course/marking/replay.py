"""Run a notebook's statements as a kernel would, and test each answer where it is checked.

This runs in the child. It reports what happens as events, and judges nothing:

| Event                          | Meaning                                                   |
|--------------------------------|-----------------------------------------------------------|
| `run, step`                    | A step begins.                                            |
| `failed, step, error`          | It raised, and the rest of its cell is left out.          |
| `defined, exercise, step`      | A new function has taken the exercise's name.             |
| `test, exercise`               | A test of the answer begins.                              |
| `report, exercise, text`       | What the test saw.                                        |
| `choice, question, text`       | `lab.answer` was called.                                  |
| `done`                         | Nothing is left to do.                                    |
"""

import __future__

import ast
import inspect
import linecache
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property
from types import ModuleType
from typing import Any

import labutils
from labutils.course.marking.job import Job, Step
from labutils.grading import labs
from labutils.grading.observe import find_answer
from labutils.grading.remote import write_report
from labutils.grading.spec import Function
from labutils.locale import speaking

# On the student's computer the file, package, typed input or earlier variable may have been there.
_MAY_BE_OURS = OSError, ImportError, EOFError, NameError


class Replay:
    def __init__(self, job: Job, tell: Callable[..., None]) -> None:
        self.job, self.tell, self.spec = job, tell, labs.load(job.lab)
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.namespace = vars(module)
        self.namespace |= {
            "display": lambda *shown, **options: None,
            "get_ipython": lambda: self._shell,
            "lab": _Lab(self, job.lab),
        }
        vars(labutils)["Lab"] = lambda *args, **options: _Lab(self, *args, **options)
        self.asked: set[str] = set()  # the exercises that the running step has checked
        self._untested = set(job.cases)  # those that may have changed since their last test
        self._defined: dict[str, tuple[Any, int]] = {}
        # By reference, since a project's one function earns several points from the same run.
        self._reports: dict[Function, str] = {}
        self._tests: Counter[tuple[str, int]] = Counter()
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

    def run(self) -> None:
        abandoned = None
        for number, step in enumerate(self.job.steps):
            if step.cell == abandoned:
                continue
            self.tell("run", number)
            try:
                if number in self.job.fatal_steps:
                    raise TimeoutError("it did not finish")
                self._execute(step)
            except BaseException as error:
                if not (self.job.lenient and (step.ran_cleanly or isinstance(error, _MAY_BE_OURS))):
                    abandoned = step.cell
                    self.tell("failed", number, f"{type(error).__name__}: {error}"[:200])
            self._note_changes(step, number)
            self._test(self.asked)
            self.asked.clear()
        self._test(set(self.job.cases))
        self.tell("done")

    def _execute(self, step: Step) -> None:
        name, body = _parsed(step.text)
        node = body[step.position]
        code = compile(ast.Module([node], []), name, "exec", self._flags)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        if (awaited := eval(code, self.namespace)) is not None:
            import asyncio  # slow to import

            asyncio.run(awaited)

    def _note_changes(self, step: Step, number: int) -> None:
        for name in step.affects & self.job.cases.keys():
            self._untested.add(name)
            self._reports.pop(self.spec.exercise(name).reference, None)
            function = find_answer(self.spec.exercise(name), self.namespace)
            if callable(function) and function is not self._defined.get(name, (None,))[0]:
                self._defined[name] = function, number
                self.tell("defined", name, number)

    def _test(self, names: set[str]) -> None:
        for name in self.job.cases:
            if name in names and name in self._untested:
                self._untested.remove(name)
                answer = name, self._defined.get(name, (None, -1))[1]
                if self._tests[answer] != self.job.fatal_tests.get(answer):
                    self._tests[answer] += 1
                    self.tell("test", name)
                    self.tell("report", name, self._report(name))

    def _report(self, name: str) -> str:
        if (reference := self.spec.exercise(name).reference) not in self._reports:
            with speaking(self.job.language):
                report = write_report(self.spec, name, self.namespace, self.job.cases[name])
            self._reports[reference] = report
        return self._reports[reference]

    @cached_property
    def _shell(self) -> Any:
        """IPython itself, for the few notebooks whose magics set variables."""
        from IPython.core.interactiveshell import InteractiveShell
        from IPython.utils.text import SList
        from traitlets.config import Config

        class Shell(InteractiveShell):
            def enable_gui(self, gui: str | None = None) -> None:
                """There is no window to keep alive."""

        settings = Config({"HistoryManager": {"enabled": False}})
        shell: Any = Shell.instance(user_module=sys.modules["__main__"], config=settings)
        shell.system = shell.getoutput = lambda *command, **options: SList()
        return shell


class _Lab:
    """Stands in for `Lab`. It notes checks and choices, and hands the rest to a real one."""

    def __init__(self, replay: Replay, lab_id: str, *args: Any, **options: Any) -> None:
        self._replay, self._spec = replay, labs.load(lab_id)

    def check(self, name: Any) -> None:
        self._replay.asked.add(self._spec.exercise(getattr(name, "__name__", name)).name)

    def score(self) -> None:
        self._replay.asked.update(each.name for each in self._spec.functions)

    def answer(self, name: str, choice: Any) -> None:
        self._spec.question(name)
        if self._spec is self._replay.spec:
            self._replay.tell("choice", name, "" if choice is None else str(choice)[:100])

    def hint(self, name: Any) -> None:
        """Nobody is there to read it."""

    solution = hint

    @cached_property
    def _real(self) -> Any:
        from labutils.grading.lab import Lab  # slow to import

        return Lab(self._spec.id, self._replay.namespace)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


@cache
def _parsed(text: str) -> tuple[str, list[ast.stmt]]:
    """A cell's statements, and a file name under which `inspect` finds the text as it was typed."""
    name = f"<cell {hash(text):x}>"
    lines = [line + "\n" for line in text.split("\n")]
    linecache.cache[name] = (len(text), None, lines, name)
    inspect.modulesbyfile[name] = "__main__"  # or it searches every module for the file
    return name, ast.parse(text).body
