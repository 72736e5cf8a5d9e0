"""Sharing chunks of a document between this process and a few workers."""

import gc
import threading
from collections import deque
from collections.abc import Callable, Sequence
from importlib import import_module

from . import engine
from .settings import Progress
from .worker import Worker, WorkerDied, cores, take_workers

RenderPdf = Callable[[engine.LayoutJob], engine.LayoutResult]
ChunkTask = Callable[[RenderPdf], bytes]

_MAX_AT_ONCE = 4


class _ChunkQueue:
    """The chunks of one document, which several threads take in turn."""

    def __init__(self, chunks: Sequence[ChunkTask], progress: Progress | None) -> None:
        self.chunks = chunks
        self.progress = progress
        self.waiting = deque(range(len(chunks)))
        self.pdfs: dict[int, bytes] = {}
        self.errors: list[Exception] = []
        self.planned = threading.Semaphore(0)  # Released for each job that is sent, and by each thread's end.

    def take(self) -> int | None:
        """Return the index of a chunk that no one has yet, or None if there is none."""
        try:
            return self.waiting.popleft()
        except IndexError:
            return None

    def _render(self, index: int, render: RenderPdf) -> None:
        self.pdfs[index] = self.chunks[index](render)
        if self.progress:
            self.progress(len(self.pdfs), len(self.chunks))

    def render_here(self) -> None:
        """Render chunks in this process, until none is waiting or another thread has failed."""
        while not self.errors:
            index = self.take()
            if index is None:
                return
            self._render(index, engine.render_pdf)
            if self.waiting:
                gc.collect()  # A layout's boxes point at each other, and would pile up.

    def render_in(self, worker: Worker, index: int | None) -> None:
        """Have a worker render this chunk, and then those that are waiting."""

        def render(job: engine.LayoutJob) -> engine.LayoutResult:
            self.planned.release()
            result: engine.LayoutResult = worker.call("render_pdf", job)
            return result

        try:
            while index is not None and not self.errors:
                self._render(index, render)
                index = self.take()
        except WorkerDied:
            assert index is not None
            self.waiting.append(index)
        except Exception as error:
            self.errors.append(error)
        finally:
            self.planned.release()


def render_chunks(
    chunks: Sequence[ChunkTask], progress: Progress | None, *, is_long: bool = True
) -> list[bytes]:
    """Return each chunk's PDF, in order. If a worker dies, its chunk is done again in this process."""
    queue = _ChunkQueue(chunks, progress)
    at_once = min(cores(), len(chunks), _MAX_AT_ONCE) if is_long else 1
    # Workers that were started early have loaded WeasyPrint, which this process then need not do.
    workers = take_workers(at_once, may_start=False)
    workers += take_workers(max(0, at_once - 1 - len(workers)))
    threads = [
        threading.Thread(target=queue.render_in, args=(worker, queue.take()), daemon=True)
        for worker in workers
    ]
    try:
        for thread in threads:
            thread.start()
        if len(workers) < at_once:
            queue.render_here()
        for _ in threads:
            queue.planned.acquire()  # An import would hold up the planning.
        if threads:
            import_module("pikepdf")  # Joining the chunks needs it, and there is a wait to fill.
        for thread in threads:
            thread.join()
        queue.render_here()
    finally:
        queue.waiting.clear()
        for worker in workers:
            worker.stop()
    if queue.errors:
        raise queue.errors[0]
    return [queue.pdfs[index] for index in range(len(chunks))]
