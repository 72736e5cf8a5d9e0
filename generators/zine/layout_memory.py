"""Layouts kept from one build to the next, so that an edit costs only the sections that it changes."""

import re
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from ..publish import engine
from ..publish.engine_log import EngineLog
from ..publish.held_layouts import MeasuredPage, measured_pages, write_apart

# Items are numbered through the whole zine, so a new paragraph renames all that follow it.
_ITEM_ID = re.compile(r'(<div [^<>]*?\bid=")(_\d+)"')
_BUILDS_KEPT = 4  # So that what is typed and then undone is still here.


@dataclass
class _Entry:
    """A laid-out page weighs megabytes, so only its measures and its PDF are kept."""

    pages: list[MeasuredPage] = field(default_factory=list)
    log: EngineLog = field(default_factory=EngineLog)
    pdf: bytes = b""
    last_build: int = 0


class RememberedLayout:
    """Stands for WeasyPrint's document, which is made only if what is asked of it is not known."""

    def __init__(
        self, key: str, entry: _Entry, job: engine.LayoutJob, ids: list[str], log: EngineLog
    ) -> None:
        self.key = key  # The same for pages that look the same.
        self._entry, self._job, self._log = entry, job, log
        self._document: Any = None
        if not entry.pages:
            self._document = engine.lay_out(job, entry.log)
            entry.pages = measured_pages(self._document)
        names = {f"_{place}": name for place, name in enumerate(ids)}
        self.pages = [
            MeasuredPage({names.get(name, name): box for name, box in page.anchors.items()})
            for page in entry.pages
        ]
        self._repeat_log()

    def pdf(self) -> bytes:
        if not self._entry.pdf:
            document = self._document or engine.lay_out(self._job)
            self._entry.pdf = write_apart(document, forms=self._job.forms, log=self._entry.log)
        self._repeat_log()
        return self._entry.pdf

    def _repeat_log(self) -> None:
        self._log.errors += self._entry.log.errors
        self._log.unprinted |= self._entry.log.unprinted


class LayoutMemory:
    """A layout is known by all of its HTML and CSS, which hold its pictures and fonts, so none goes stale."""

    def __init__(self) -> None:
        self._entries: dict[str, _Entry] = {}
        self._build = 0
        self._pdfs: list[bytes] = []
        self._page_count = 0

    def start_build(self) -> None:
        """Forget what the last few builds did not use."""
        self._build += 1
        self._pdfs, self._page_count = [], 0
        oldest = self._build - _BUILDS_KEPT
        self._entries = {key: each for key, each in self._entries.items() if each.last_build >= oldest}

    def expect(self, job: engine.LayoutJob) -> None:
        """Do nothing. Its other methods, too, are those of `Lanes`."""

    def keep(self, layout: RememberedLayout) -> None:
        self._pdfs.append(layout.pdf())
        self._page_count += len(layout.pages)

    def written(self, log: EngineLog) -> tuple[list[bytes], list[int]]:
        return self._pdfs, list(range(self._page_count))

    def lay_out(self, job: engine.LayoutJob, log: EngineLog) -> RememberedLayout:
        ids: list[str] = []

        def renumbered(found: re.Match[str]) -> str:
            ids.append(found[2])
            return f'{found[1]}_{len(ids) - 1}"'

        job = job._replace(html=_ITEM_ID.sub(renumbered, job.html))
        key = blake2b(f"{job.forms}\0{job.css}\0{job.html}".encode(), digest_size=16).hexdigest()
        entry = self._entries.setdefault(key, _Entry())
        entry.last_build = self._build
        return RememberedLayout(key, entry, job, ids, log)
