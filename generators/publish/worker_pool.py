"""Sharing chunks of a document between this process and a few workers."""

import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from importlib import import_module

from . import engine
from .settings import Progress
from .worker import Worker

Engine = Callable[[engine.LayoutJob], engine.LayoutResult]
Chunk = Callable[[Engine], bytes]

_MOST_WORKERS = 3


class _Died(Exception):
    pass


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_workers(number: int) -> list[Worker]:
    if getattr(sys, "frozen", False) or not sys.executable:
        return []
    try:
        return [Worker() for _ in range(number)]
    except OSError:
        return []


def render_chunks(chunks: Sequence[Chunk], progress: Progress | None, *, alone: bool = False) -> list[bytes]:
    """Each chunk's PDF, in order. What a worker that dies was doing is done again here."""
    waiting, failures = deque(enumerate(chunks)), list[Exception]()
    done: dict[int, bytes] = {}

    def take(run: Engine, turn: tuple[int, Chunk] | None = None) -> None:
        while not failures:
            try:
                place, chunk = turn = turn or waiting.popleft()
            except IndexError:
                return
            try:
                done[place], turn = chunk(run), None
            except _Died:
                waiting.append((place, chunk))
                return
            if progress:
                progress(len(done), len(chunks))
            if waiting and run is engine.render_pdf:
                gc.collect()  # A layout's boxes point at each other, and would pile up.

    def feed(worker: Worker, turn: tuple[int, Chunk]) -> None:
        def run(job: engine.LayoutJob) -> engine.LayoutResult:
            if (outcome := worker.run(job)) is None:
                raise _Died
            return outcome

        try:
            take(run, turn)
        except Exception as error:
            failures.append(error)

    workers = _start_workers(0 if alone else min(_cores() - 1, len(chunks) - 1, _MOST_WORKERS))
    threads = [threading.Thread(target=feed, args=(each, waiting.popleft()), daemon=True) for each in workers]
    try:
        for thread in threads:
            thread.start()
        take(engine.render_pdf)
        if threads:
            import_module("pikepdf")  # Joining the chunks needs it, and there is a wait to fill.
        for thread in threads:
            thread.join()
        take(engine.render_pdf)
    finally:
        waiting.clear()
        for worker in workers:
            worker.stop()
    if failures:
        raise failures[0]
    return [done[place] for place in range(len(chunks))]
