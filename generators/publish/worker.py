"""Other processes that lay out pages.

A worker is a plain child on pipes rather than multiprocessing's, so that it never imports the user's
script again, and so that it ends when its parent does. The command line starts one before all else,
so this module imports little.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from ..errors import HackpressError
from .scratch import ScratchFolder

_START_SCRIPT = (
    "import sys; sys.path[:] = sys.argv[3:]; from {}.worker_process import serve; serve(*sys.argv[1:3])"
)
# Windows can't fork, and on macOS it is not safe once Pango is loaded.
_IS_LINUX = sys.platform == "linux"


class WorkerDied(Exception):
    pass


class WorkerGroup:
    """A child process, which loads WeasyPrint and then forks until there are `count` workers."""

    def __init__(self, count: int = 1) -> None:
        self._scratch = ScratchFolder()
        self._has_forks = count > 1
        pipes = [(os.pipe(), os.pipe()) for _ in range(count - 1)]
        parent_ends = [
            (os.fdopen(requests[1], "wb"), os.fdopen(answers[0], "rb")) for requests, answers in pipes
        ]
        child_ends = [end for requests, answers in pipes for end in (requests[0], answers[1])]
        script, descriptors = _START_SCRIPT.format(__package__), " ".join(map(str, child_ends))
        try:
            self.process = subprocess.Popen(
                [sys.executable, "-c", script, self._scratch.name, descriptors, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pass_fds=child_ends,
                process_group=0 if self._has_forks else None,
                # WeasyPrint first tries other systems' names for its libraries. Without a PATH, Python
                # does not run a compiler and a linker to look for each.
                env=os.environ | {"PATH": ""} if _IS_LINUX else None,
            )
        finally:
            for end in child_ends:
                os.close(end)
        assert self.process.stdin and self.process.stdout
        self.workers = [
            Worker(self, *each) for each in ((self.process.stdin, self.process.stdout), *parent_ends)
        ]

    def stop(self) -> None:
        if self.process.returncode is None:  # Each of its workers stops it, so this may be done already.
            if self._has_forks:
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
            self.process.wait()
        for worker in self.workers:
            with contextlib.suppress(OSError):
                worker.requests.close()
            with contextlib.suppress(OSError, ValueError), worker.answers:
                worker.answers.read()  # It ends when the worker has, which can then write no more files.
        self._scratch.cleanup()


class Worker(NamedTuple):
    group: WorkerGroup
    requests: IO[bytes]
    answers: IO[bytes]

    def call(self, name: str, argument: object) -> Any:
        """Return what the process gives for `render_pdf`, or for a method of its `HeldLayouts`."""
        try:
            pickle.dump((name, argument), self.requests)
            self.requests.flush()
            answer = pickle.load(self.answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerDied from None
        if isinstance(answer, HackpressError):
            raise answer
        return answer

    def stop(self) -> None:
        """Stop this worker, and the others of its group."""
        self.group.stop()


_early_workers: list[Worker] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_workers(count: int) -> list[Worker]:
    if not count or cores() < 2 or getattr(sys, "frozen", False) or not sys.executable:
        return []
    try:
        groups = [WorkerGroup(count)] if _IS_LINUX else [WorkerGroup() for _ in range(count)]
    except OSError:
        return []
    return [worker for group in groups for worker in group.workers]


@contextlib.contextmanager
def early_workers(count: int) -> Iterator[None]:
    """Start workers for a PDF that is yet to be rolled, so that they load WeasyPrint meanwhile."""
    _early_workers.extend(_start_workers(count))
    try:
        yield
    finally:
        while _early_workers:
            _early_workers.pop().stop()


def take_workers(count: int, *, may_start: bool = True) -> list[Worker]:
    """Return at most so many workers, which the caller must stop. Those that were started early are first."""
    _early_workers[:] = [each for each in _early_workers if not each.answers.closed]
    workers = _early_workers[:count]
    del _early_workers[:count]
    return workers + _start_workers(count - len(workers)) if may_start else workers
