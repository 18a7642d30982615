"""Start the processes that run students' code, and end them with all that they started."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from labutils.course.files import CourseError
from labutils.course.marking.job import Job
from labutils.locale import tr
from labutils.threads import ONE_BLAS_THREAD

# macOS has fork too, but its system libraries are not safe to use after one.
FORKS = sys.platform == "linux"
COMMAND = [sys.executable, "-P", "-X", "utf8", "-m", "labutils.course.marking.child"]
MOST_SWEEPS = 5

_PRELOADED = {
    "answers": ["cloudpickle", "numpy.ma", "numpy.random"],
    "project": ["pandas"],
    "lesson": [
        "pandas",
        "matplotlib.pyplot",
        "ipywidgets",
        "labutils.grading.lab",
        "labutils.explorers",
    ],
}
# Python and compiled libraries need these to be found and loaded, above all with conda on Windows.
_KEPT = (
    *("PATH", "SYSTEMROOT", "WINDIR", "CONDA_PREFIX", "PYTHONHOME"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PROCESSOR_ARCHITECTURE"),
)


class CannotStart(CourseError):
    """No student's code has run, so this is no mark."""

    def __init__(self, errors: str) -> None:
        lines = errors.strip().splitlines()
        self.reason = lines[-1].strip() if lines else tr("It ended without a message.")
        super().__init__(
            tr("The process that runs the notebooks could not start: {reason}", reason=self.reason)
        )


class Launcher:
    """Any thread may use it. Close it when done."""

    def __init__(self) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        # A large process is slower to fork, so the few jobs that need more have their own.
        self._servers: dict[str, psutil.Popen] = {}
        self._locks = {kind: threading.Lock() for kind in _PRELOADED}

    def start(self, job: Job, scratch: Path) -> psutil.Process | None:
        """A child that does the job in `scratch`, or None if it has ended already."""
        if not FORKS:
            return self._open(["work", str(scratch), str(os.getpid())], subprocess.DEVNULL)
        kind = "lesson" if job.runs_lesson else "answers" if job.reads_data else "project"
        with self._locks[kind]:
            if kind not in self._servers:
                self._servers[kind] = self._open(["serve", *_PRELOADED[kind]], subprocess.PIPE)
            server, request = self._servers[kind], [job.lab, job.language, str(scratch)]
            with suppress(BrokenPipeError):
                server.stdin.write(json.dumps(request).encode() + b"\n")
            if not (reply := server.stdout.readline()):
                raise CannotStart(self.errors())
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(int(reply))
        return None

    def errors(self) -> str:
        """What Python said if it failed before it reached a job."""
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace")

    def close(self) -> None:
        for server in self._servers.values():
            with suppress(psutil.NoSuchProcess):
                server.kill()
            server.communicate()
        self._errors.close()

    def _open(self, arguments: list[str], pipes: int) -> psutil.Popen:
        try:
            return psutil.Popen(
                [*COMMAND, *arguments],
                bufsize=0,
                env=environment(),
                stdin=pipes,
                stdout=pipes,
                stderr=self._errors,
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(str(error)) from None


def environment() -> dict[str, str]:
    """None of the teacher's variables, but for those that say where Python's parts are."""
    kept = {name: os.environ[name] for name in _KEPT if name in os.environ}
    folders = [*filter(None, sys.path), str(Path(__file__).parents[3])]
    ours = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, folders)), "MPLBACKEND": "agg"}
    return kept | ours | ONE_BLAS_THREAD


def end(child: psutil.Process) -> None:
    """End a child and its process group, which a confined process cannot leave on Linux."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        child.kill()
        child.wait(5)


def end_strays(scratch: Path, older: set[int]) -> None:
    """End the processes that left their group. They still have the child's folder or variables."""
    for _ in range(MOST_SWEEPS):  # bounded, since a process may refuse to end
        strays = []
        for pid in set(psutil.pids()) - older:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if str(scratch) in (process.environ().get("HOME"), process.cwd()):
                    strays.append(process)
                    process.kill()
        if not strays:
            return
        psutil.wait_procs(strays, timeout=0.2)
