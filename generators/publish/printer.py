"""Runs of faces as one HTML file or one PDF."""

import threading
from collections.abc import Sequence
from functools import partial
from itertools import count, islice
from math import ceil

from msgspec.structs import replace

from ..errors import warn
from ..views.imprint import Imprint
from . import engine, fonts, worker_pool
from .assets import inlined_css
from .faces import Face, FacePlanner
from .jinja import templates_in
from .runs import PageRun
from .settings import CustomLook, Progress

_MOST_ATTEMPTS = 8
# Below so many pages, a second process costs more than it saves.
_WORTH_SHARING = 3
_PAGES_AT_ONCE = 10
# Of two chunks the worker gets the larger, since this process also plans both and joins them.
_WORKERS_SHARE = 0.56


class Printer:
    def __init__(self, title: str, imprint: Imprint, look: CustomLook, *, fillable: bool = False) -> None:
        self.templates = templates_in(look.templates)
        self.about = {"title": title, "imprint": imprint, "fillable": fillable}
        self.title, self.fillable = title, fillable
        self.own_css = inlined_css(look.css) if look.css else ""
        self.letters: set[str] = set()
        # Chunks are planned in turn, so that a worker gets its own soon and templates compile once.
        self._planning = threading.Lock()

    def css(self, *more: str) -> str:
        return self.templates.css("parts.css", "faces.css", "map.css", *more) + self.own_css

    def _body(self, run: PageRun, planned: Sequence[tuple[int, list[Face]]], *, for_pdf: bool) -> str:
        faces = [replace(face, unit=unit) for unit, some in planned for face in some]
        papers = run.papers(faces, for_pdf=for_pdf)
        return self.templates.html("papers.html.j2", papers=papers, for_pdf=for_pdf, **self.about)

    def page(self, body: str, css: str = "") -> str:
        """A whole HTML document around markup that is ready."""
        return self.templates.page(self.title, body, css)

    def html(self, runs: Sequence[PageRun]) -> str:
        numbers = count()
        body = "".join(
            self._body(run, [(next(numbers), unit(0)) for unit in run.units], for_pdf=False) for run in runs
        )
        fonts.warn_of_missing(set(body))
        return self.page(
            body, fonts.embedded_css(body) + _page_rule(*runs[0].browser_paper) + self.css("screen.css")
        )

    def pdf(self, runs: Sequence[PageRun], progress: Progress | None = None) -> bytes:
        runs = [run for run in runs if run.units]
        cuts = [_cut(run) for run in runs]
        chunks = [
            partial(self._chunk, run, units) for run, cut in zip(runs, cuts, strict=True) for units in cut
        ]
        alone = sum(map(_pages, runs)) < _WORTH_SHARING
        parts = iter(worker_pool.render_chunks(chunks, progress, alone=alone))
        fonts.warn_of_missing(self.letters)
        joined = [_merged(list(islice(parts, len(cut)))) for cut in cuts]
        pdf = _merged([run.finished(each) for run, each in zip(runs, joined, strict=True)])
        if self.fillable:
            from ..press.forms import finish_forms  # noqa: PLC0415 (pikepdf)

            return finish_forms(pdf)
        return pdf

    def _chunk(
        self, run: PageRun, units: Sequence[tuple[int, FacePlanner]], lay_out: worker_pool.Engine
    ) -> bytes:
        """Lay out as planned; whatever overflows all the same is planned again with less room."""
        attempts = {number: 0 for number, _ in units}
        while True:
            insist = max(attempts.values()) >= _MOST_ATTEMPTS
            with self._planning:
                job = self._job(run, [(number, unit(attempts[number])) for number, unit in units], insist)
            outcome = lay_out(job)
            if insist and outcome.overflowed:
                warn("Some text runs out of its place however it is divided. Check your templates and CSS.")
            if outcome.pdf:
                return outcome.pdf
            for number in outcome.overflowed & attempts.keys():
                attempts[number] += 1

    def _job(self, run: PageRun, planned: Sequence[tuple[int, list[Face]]], insist: bool) -> engine.LayoutJob:
        body = self._body(run, planned, for_pdf=True)
        self.letters.update(body)
        size = run.papers(planned[0][1][:1], for_pdf=True)[0]
        return engine.LayoutJob(
            self.page(body), _page_rule(size.width, size.height) + self.css(), self.fillable, insist
        )


def _page_rule(width: float, height: float) -> str:
    return f"@page {{ size: {width:g}mm {height:g}mm; margin: 0 }}\n"


def _pages(run: PageRun) -> float:
    """About how many full pages of work a run is."""
    return len(run.units) * _PAGES_AT_ONCE / run.most_at_once


def _cut(run: PageRun) -> list[Sequence[tuple[int, FacePlanner]]]:
    """An even number of chunks, whatever the computer, so that the bytes are the same on any."""
    units = list(enumerate(run.units))
    number = ceil(len(units) / run.most_at_once / 2) * 2 if _pages(run) >= _WORTH_SHARING else 1
    size = round(len(units) * _WORKERS_SHARE) if number == 2 else ceil(len(units) / number)
    size = ceil(size / run.stacked) * run.stacked
    return [units[at : at + size] for at in range(0, len(units), size)]


def _merged(parts: list[bytes]) -> bytes:
    if len(parts) == 1:
        return parts[0]
    from ..press.merge import merge  # noqa: PLC0415 (pikepdf)

    return merge(parts)
