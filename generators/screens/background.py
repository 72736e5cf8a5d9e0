"""Long jobs, each in a process of its own, so that one can be cancelled and none holds up a click."""

import contextlib
import logging
import multiprocessing
import os
import secrets
import signal
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..errors import HackpressError, HackpressWarning, Problem, warn
from ..publish.scratch import ScratchFolder, working_in

CANCELLED = "cancelled"  # The code of a problem.

_WAIT = 0.3  # Seconds that a page waits to hear of a job's end, before it hears of its progress.
_MAX_RUNNING = 4
_MAX_REMEMBERED = 50
_CRASHED = Problem("The job stopped before it was done.", "Try again, perhaps with fewer pages.")


def _serve(pipe: Any, scratch: str) -> None:
    """Run the jobs that come down a pipe, until the server goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # WeasyPrint prints its own notice where Pango is missing.
    if hasattr(os, "nice"):
        os.nice(5)
    sending = threading.Lock()

    def progress(done: int, total: int) -> None:
        with sending:
            pipe.send(("progress", (done, total)))

    with working_in(scratch), contextlib.suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", HackpressWarning)
                outcome: tuple[Any, tuple[Problem, ...]]
                try:
                    outcome = function(progress, *arguments), ()
                except HackpressError as error:
                    outcome = None, error.details
            notes = [each.message.detail for each in caught if isinstance(each.message, HackpressWarning)]
            pipe.send(("done", (*outcome, notes)))


class _Process:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._scratch = ScratchFolder()
        self._process = context.Process(target=_serve, args=(theirs, self._scratch.name), daemon=True)
        self._process.start()
        theirs.close()

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._scratch.cleanup()


@dataclass
class _Job:
    process: _Process
    progress: tuple[int, int] = (0, 0)
    result: dict[str, Any] | None = None
    problems: tuple[Problem, ...] = ()
    notes: list[Problem] = field(default_factory=list)
    is_cancelled: bool = False
    ended: threading.Event = field(default_factory=threading.Event)


class Background:
    """Each lane keeps one idle process, with whatever its last job loaded and cached."""

    def __init__(self) -> None:
        self._idle: dict[str, _Process] = {}
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()

    def start(
        self,
        lane: str,
        function: Callable[..., Any],
        *arguments: Any,
        finish: Callable[[Any], dict[str, Any]],
    ) -> dict[str, Any]:
        """Run `function(progress, *arguments)` in a process, and then `finish` here on what it returns.

        An action returns what this returns, and the page then gets what `finish` returns.
        """
        with self._lock:
            if sum(not job.ended.is_set() for job in self._jobs.values()) >= _MAX_RUNNING:
                raise HackpressError("Too many long jobs are under way.", hint="Wait for one, or cancel it.")
            for old in [key for key, job in self._jobs.items() if job.ended.is_set()][:-_MAX_REMEMBERED]:
                del self._jobs[old]
            idle = self._idle.pop(lane, None)
            key, job = secrets.token_hex(8), _Job(idle if idle and idle.is_alive() else _Process())
            self._jobs[key] = job
        work = (function, arguments)
        threading.Thread(target=self._follow, args=(lane, job, work, finish), daemon=True).start()
        return {"job": key}

    def _follow(self, lane: str, job: _Job, work: Any, finish: Callable[[Any], dict[str, Any]]) -> None:
        try:
            job.process.pipe.send(work)
            while (message := job.process.pipe.recv())[0] == "progress":
                job.progress = message[1]
            value, job.problems, job.notes = message[1]
            with self._lock:
                if job.is_cancelled or self._idle.setdefault(lane, job.process) is not job.process:
                    job.process.stop()
                job.progress = (1, 1)
            if not job.problems and not job.is_cancelled:
                job.result = finish(value)
        except HackpressError as error:
            job.problems = error.details
        except Exception as error:
            if not isinstance(error, EOFError | OSError):
                logging.getLogger(__name__).exception("A long job failed.")
            job.problems = (_CRASHED,)
        finally:
            job.ended.set()

    def status(self, key: str) -> dict[str, Any]:
        if (job := self._jobs.get(key)) is None:
            raise HackpressError(_CRASHED)
        if not job.ended.wait(_WAIT):
            return {"done": job.progress[0], "total": job.progress[1]}
        self._jobs.pop(key, None)
        if job.is_cancelled and job.result is None:
            raise HackpressError(Problem("Cancelled.", code=CANCELLED))
        for note in job.notes:
            warn(note)
        if job.problems:
            raise HackpressError(*job.problems)
        return {"result": job.result}

    def cancel(self, key: str) -> None:
        with self._lock:
            if (job := self._jobs.get(key)) is not None:
                job.is_cancelled = True
                # A process whose job is over may be at work on the next.
                users = [each for each in self._jobs.values() if each.process is job.process]
                if users[-1] is job and job.process not in self._idle.values() and not job.ended.is_set():
                    job.process.stop()

    def close(self) -> None:
        for key in list(self._jobs):
            self.cancel(key)
        with self._lock:
            while self._idle:
                self._idle.popitem()[1].stop()
