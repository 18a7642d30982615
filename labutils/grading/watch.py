"""Run a learner's function under a time limit, and notice which functions it calls."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any


class TooSlow(BaseException):
    """Raised inside the learner's code. Not an Exception, which that code might catch."""


class Scrap(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 600 - self.tell())])
        return len(text)


@contextmanager
def watch(code: Any, seconds: float) -> Iterator[set[CodeType]]:
    """Stop a notebook's code after `seconds`. Yields the course's code that gets called.

    `code` is one of the notebook's functions, or its variables.
    Tracing works on every platform and on any thread, which signals do not.
    """
    namespace = getattr(code, "__globals__", code)
    deadline = time.perf_counter() + seconds
    called: set[CodeType] = set()

    def on_line(frame: FrameType, event: str, arg: Any) -> Any:
        if time.perf_counter() > deadline:
            raise TooSlow
        return on_line

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        if frame.f_globals is namespace:
            return on_line
        if str(frame.f_globals.get("__name__")).startswith("labutils."):
            called.add(frame.f_code)
        return None

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield called
    finally:
        sys.settrace(debugger)
