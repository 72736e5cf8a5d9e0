"""Layouts that are measured now, and of which only some are written later."""

import gc
from collections.abc import Sequence
from typing import Any, NamedTuple

from . import engine
from .engine_log import EngineLog

INTERNAL_SCHEME = "zine:"
_MAX_TRIALS_HELD = 3
_PAGES_BETWEEN_COLLECTIONS = 60  # A laid-out page weighs megabytes.


class MeasuredPage(NamedTuple):
    anchors: dict[str, Any]


class HeldLayouts:
    """WeasyPrint's documents, which can't leave their process. One that is not held is laid out again."""

    def __init__(self) -> None:
        self._trials: dict[engine.LayoutJob, Any] = {}
        self._kept: dict[engine.LayoutJob, Any] = {}
        self._dropped_pages = 0

    def measure(self, job: engine.LayoutJob) -> tuple[list[MeasuredPage], EngineLog]:
        if self._dropped_pages >= _PAGES_BETWEEN_COLLECTIONS:
            gc.collect()  # A layout's boxes point at each other.
            self._dropped_pages = 0
        log = EngineLog()
        document = self._trials[job] = engine.lay_out(job, log)
        if len(self._trials) > _MAX_TRIALS_HELD:
            self._dropped_pages += len(self._trials.pop(next(iter(self._trials))).pages)
        return measured_pages(document), log

    def keep(self, job: engine.LayoutJob) -> None:
        """Hold a layout until it is written."""
        if job in self._trials:
            self._kept[job] = self._trials.pop(job)

    def write(self, jobs: Sequence[engine.LayoutJob]) -> tuple[bytes, EngineLog]:
        """Return these layouts as one PDF, and let go of them."""
        documents = [self._kept.pop(job, None) or engine.lay_out(job) for job in jobs]
        pages = [page for document in documents for page in document.pages]
        self._dropped_pages += len(pages)
        log = EngineLog()
        return write_apart(documents[-1].copy(pages), forms=jobs[0].forms, log=log), log


def measured_pages(document: Any) -> list[MeasuredPage]:
    return [MeasuredPage(dict(page.anchors)) for page in document.pages]


def write_apart(document: Any, *, forms: bool, log: EngineLog) -> bytes:
    """Return a PDF of pages that may link to others, with which it will be merged."""
    for page in document.pages:
        page.links = [_as_external(*link) for link in page.links]
        page.anchors = {}
        page.bookmarks = []
    return engine.write_pdf(document, forms=forms, log=log)


def _as_external(kind: str, target: str, *rest: Any) -> tuple[Any, ...]:
    """Return an internal link disguised as a URL. WeasyPrint would drop one to a page that it lacks."""
    if kind == "internal":
        return ("external", INTERNAL_SCHEME + target.encode().hex(), *rest)
    return (kind, target, *rest)
