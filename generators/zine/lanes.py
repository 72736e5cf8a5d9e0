"""Laying out a zine's sections in two processes, while the typesetter asks for one after another.

Layouts go to the lanes in turn, and each lane writes its own. Which lane gets which does not depend on
the number of cores or on timing, so neither do the bytes.
"""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import cycle
from typing import Any

from ..gc_pause import paused_collector
from ..publish.engine import LayoutJob
from ..publish.engine_log import EngineLog
from ..publish.held_layouts import HeldLayouts, MeasuredPage
from ..publish.worker import Worker, WorkerDied, take_workers
from .manuscript import Manuscript

# A laid-out page weighs megabytes and a written one kilobytes, but each writing subsets the fonts anew.
_PAGES_PER_BATCH = 20
_MAX_LAYOUTS_KNOWN = 12
_MIN_LETTERS_TO_SHARE = 10_000  # For a shorter zine, starting workers costs more than it saves.
_LETTERS_PER_BLOCK = 2_000


@dataclass
class _Batch:
    """Layouts that are written as one PDF."""

    jobs: list[LayoutJob] = field(default_factory=list)
    page_count: int = 0
    written: Callable[[], tuple[bytes, EngineLog]] | None = None


class _Lane:
    """Does what is asked in order: in its worker, or without one in this process, once it is needed."""

    def __init__(self, worker: Worker | None) -> None:
        self._worker = worker
        self._thread = ThreadPoolExecutor(1)
        self._here = HeldLayouts()
        self.batch = _Batch()

    def start(self, method: str, argument: object) -> Callable[[], Any]:
        """Start a method of `HeldLayouts`, and return a function that gives its result."""
        do_here = cache(partial(getattr(self._here, method), argument))
        if self._worker is None:
            return do_here
        return partial(self._result, self._thread.submit(self._worker.call, method, argument), do_here)

    def _result(self, future: Future[Any], do_here: Callable[[], Any]) -> Any:
        try:
            return future.result()
        except WorkerDied:
            self.stop()
            return do_here()

    def keep(self, job: LayoutJob, page_count: int) -> None:
        if self._worker:
            self.start("keep", job)
        else:
            self._here.keep(job)
        self.batch.jobs.append(job)
        self.batch.page_count += page_count
        if self.batch.page_count >= _PAGES_PER_BATCH:
            self.write_batch()

    def write_batch(self) -> None:
        batch, self.batch = self.batch, _Batch()
        if batch.jobs:
            batch.written = self.start("write", batch.jobs)
            if self._worker is None:
                batch.written()  # Now, to free the layouts.

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None
        self._thread.shutdown()


@dataclass
class LaneLayout:
    pages: list[MeasuredPage]
    job: LayoutJob
    lane: _Lane
    key: str = ""


class Lanes:
    def __init__(self, lanes: list[_Lane]) -> None:
        self._lanes = lanes
        self._turns = cycle(lanes)
        self._started: dict[LayoutJob, tuple[_Lane, Callable[[], Any]]] = {}
        self._batches: list[_Batch] = []
        self._places: list[tuple[int, int]] = []  # Each kept page's batch, and its index there.

    def expect(self, job: LayoutJob) -> None:
        """Start on a layout that is likely to be asked for next."""
        if job not in self._started:
            lane = next(self._turns)
            self._started[job] = lane, lane.start("measure", job)
            if len(self._started) > _MAX_LAYOUTS_KNOWN:
                del self._started[next(iter(self._started))]

    def lay_out(self, job: LayoutJob, log: EngineLog) -> LaneLayout:
        self.expect(job)
        lane, measured = self._started[job]
        pages, its_log = measured()
        log.add(its_log)
        return LaneLayout(pages, job, lane)

    def keep(self, layout: LaneLayout) -> None:
        """Have a layout's pages written."""
        batch = layout.lane.batch
        if not batch.jobs:
            self._batches.append(batch)
        number = next(number for number, each in enumerate(self._batches) if each is batch)
        self._places += [(number, batch.page_count + index) for index in range(len(layout.pages))]
        layout.lane.keep(layout.job, len(layout.pages))
        next(self._turns)  # Or one lane would get every section's best trial, and most of the writing.

    def written(self, log: EngineLog) -> tuple[list[bytes], list[int]]:
        """Return PDFs of all the kept pages, and the index that each page has once they are joined."""
        for lane in self._lanes:
            lane.write_batch()
        pdfs, starts = [], [0]
        for batch in self._batches:
            assert batch.written
            pdf, its_log = batch.written()
            log.add(its_log)
            pdfs.append(pdf)
            starts.append(starts[-1] + batch.page_count)
        return pdfs, [starts[number] + index for number, index in self._places]


@contextlib.contextmanager
def open_lanes(manuscript: Manuscript) -> Iterator[Lanes]:
    """Yield two lanes for a long zine. A short one gets one, and a worker only if that has been started."""
    blocks = sum("document" in token.meta for token in manuscript.tokens)
    is_long = len(manuscript.text.text) + blocks * _LETTERS_PER_BLOCK >= _MIN_LETTERS_TO_SHARE
    count = 2 if is_long else 1
    workers = take_workers(count, may_start=is_long)
    lanes = [_Lane(workers[index] if index < len(workers) else None) for index in range(count)]
    try:
        with paused_collector():
            yield Lanes(lanes)
    finally:
        for lane in lanes:
            lane.stop()
