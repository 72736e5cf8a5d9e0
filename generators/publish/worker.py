"""Another process that lays out pages.

It is a plain child on pipes rather than multiprocessing's, so that it never imports the user's
script again, and so that it ends when its parent does. The command line starts one before all else,
so this module imports little.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from ..errors import HackpressError
from .scratch import ScratchFolder

_START_SCRIPT = (
    "import sys; sys.path[:] = sys.argv[2:]; from {}.worker_process import serve; serve(sys.argv[1])"
)


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        self._scratch = ScratchFolder()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START_SCRIPT.format(__package__), self._scratch.name, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def call(self, name: str, argument: object) -> Any:
        """Return what the process gives for `render_pdf`, or for a method of its `HeldLayouts`."""
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((name, argument), self.process.stdin)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerDied from None
        if isinstance(answer, HackpressError):
            raise answer
        return answer

    def stop(self) -> None:
        assert self.process.stdin and self.process.stdout
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()
        for pipe in (self.process.stdin, self.process.stdout):
            with contextlib.suppress(OSError):
                pipe.close()


_early_workers: list[Worker] = []


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_workers(count: int) -> list[Worker]:
    if cores() < 2 or getattr(sys, "frozen", False) or not sys.executable:
        return []
    try:
        return [Worker() for _ in range(count)]
    except OSError:
        return []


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
    workers = _early_workers[:count]
    del _early_workers[:count]
    return workers + _start_workers(count - len(workers)) if may_start else workers
