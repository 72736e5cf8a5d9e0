"""Runs of faces as one HTML file or one PDF."""

import threading
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import count, islice
from math import ceil

from msgspec.structs import asdict, replace

from ..errors import warn
from ..views.imprint import Imprint
from . import engine, fonts, worker_pool
from .art import warn_of_missing_icons
from .assets import inlined_css
from .css_notes import warn_of_ignored_css
from .faces import MAX_RETRIES, Face, FacePlanner, LeftOut
from .jinja import templates_in
from .left_out import warn_of_left_out
from .runs import CardRun, PageRun, Paper
from .settings import CustomLook, Progress
from .shortcuts import with_common_frames_apart, with_places_as_classes

_STYLE_SHEETS = (
    "art.css",
    "parts.css",
    "faces.css",
    "panels.css",
    "sheets.css",
    "cards.css",
    "map.css",
    "gm.css",
)
_CARD_STYLE_SHEETS = ("art.css", "parts.css", "faces.css", "cards.css")
# Below so many pages, a second process costs more than it saves.
_MIN_PAGES_TO_SHARE = 3
_PAGES_PER_CHUNK = 10

# Both are keyed by a unit's index in its run.
_Planners = dict[int, FacePlanner]
_PlannedFaces = dict[int, list[Face]]


class Printer:
    """Prints one document, with the user's templates and style sheet if there are any."""

    def __init__(self, title: str, imprint: Imprint, look: CustomLook, *, fillable: bool = False) -> None:
        self.title = title
        self.imprint = imprint
        self.fillable = fillable
        self.templates = templates_in(look.templates, art=imprint.art)
        self._look = look
        self._letters_used: set[str] = set()
        self._unprinted: set[str] = set()
        # By the run's id and the unit. A retry replaces what the attempt before it left out.
        self._left_out: dict[tuple[int, int], list[LeftOut]] = {}
        # Chunks are planned in turn, so that a worker gets its own soon and templates compile once.
        self._planning_lock = threading.Lock()

    def html(self, runs: Sequence[PageRun]) -> str:
        indexes = count()
        body = "".join(
            self._body(
                self._papers(run, {next(indexes): plan(0) for plan in run.units}, for_pdf=False),
                for_pdf=False,
            )
            for run in runs
        )
        fonts.warn_of_missing_letters(letters := set(body))
        warn_of_missing_icons(letters)
        self._warn_of_left_out(runs)
        css = (
            fonts.embedded_css(body) + _page_rule(*runs[0].browser_paper) + page_css(self._look, "screen.css")
        )
        if not runs[0].has_cut_lines:
            css += ".card, .back, .find { outline: 0 }\n"
        return self.templates.page(self.title, body, css)

    def pdf(self, runs: Sequence[PageRun], progress: Progress | None = None) -> bytes:
        chunked_runs = [(run, _split_into_chunks(run)) for run in runs if run.units]
        tasks = [partial(self._render_chunk, run, chunk) for run, chunks in chunked_runs for chunk in chunks]
        is_short = sum(map(_estimated_pages, runs)) < _MIN_PAGES_TO_SHARE
        chunk_pdfs = iter(worker_pool.render_chunks(tasks, progress, is_long=not is_short))
        if any(run.repaginate() for run in runs):
            return self.pdf(runs, progress)
        fonts.warn_of_missing_letters(self._letters_used, self._unprinted)
        warn_of_missing_icons(self._letters_used)
        warn_of_ignored_css(self._look, _STYLE_SHEETS)
        self._warn_of_left_out(runs)
        run_pdfs = [
            run.impose(_merge_pdfs(list(islice(chunk_pdfs, len(chunks))))) for run, chunks in chunked_runs
        ]
        pdf = _merge_pdfs(run_pdfs)
        if self.fillable:
            from ..press.forms import finish_forms  # noqa: PLC0415 (pikepdf)

            return finish_forms(pdf)
        return pdf

    def _warn_of_left_out(self, runs: Sequence[PageRun]) -> None:
        places = {id(run): place for place, run in enumerate(runs)}
        in_order = sorted(self._left_out, key=lambda key: (places[key[0]], key[1]))
        warn_of_left_out(each for key in in_order for each in self._left_out[key])

    @cached_property
    def _pdf_css(self) -> str:
        return page_css(self._look)

    @cached_property
    def _card_css(self) -> str:
        """Our own cards need only some of the styles, and each process has to parse them."""
        return self.templates.css(*_CARD_STYLE_SHEETS) if self._look == CustomLook() else self._pdf_css

    def _papers(self, run: PageRun, planned: _PlannedFaces, *, for_pdf: bool) -> list[Paper]:
        for unit, unit_faces in planned.items():
            self._left_out[id(run), unit] = [face.left_out for face in unit_faces if face.left_out]
        faces = [replace(face, unit=unit) for unit, unit_faces in planned.items() for face in unit_faces]
        return run.papers(faces, for_pdf=for_pdf)

    def _body(self, papers: list[Paper], *, for_pdf: bool) -> str:
        render = self.templates.html if for_pdf else self.templates.marked_html
        return render(
            "papers.html.j2",
            papers=papers,
            for_pdf=for_pdf,
            title=self.title,
            imprint=self.imprint,
            words=asdict(self.imprint.words),
            fillable=self.fillable,
        )

    def _render_chunk(self, run: PageRun, planners: _Planners, render: worker_pool.RenderPdf) -> bytes:
        """Return a chunk's PDF. A unit that overflows is planned again with less room."""
        attempts = dict.fromkeys(planners, 0)
        while True:
            is_last_try = max(attempts.values()) >= MAX_RETRIES
            with self._planning_lock:
                planned = {unit: plan(attempts[unit]) for unit, plan in planners.items()}
                job = self._layout_job(run, planned, allow_overflow=is_last_try)
            result = render(job)
            if is_last_try and result.overflowed:
                cause = "Some text runs out of its place however it is divided."
                warn(cause, hint="Check your templates and CSS.")
            if result.pdf:
                self._unprinted.update(result.unprinted)
                return result.pdf
            for unit in result.overflowed & attempts.keys():
                attempts[unit] += 1

    def _layout_job(self, run: PageRun, planned: _PlannedFaces, *, allow_overflow: bool) -> engine.LayoutJob:
        papers, is_our_look = self._papers(run, planned, for_pdf=True), self._look == CustomLook()
        papers, overlays = with_common_frames_apart(papers) if is_our_look else (papers, ())
        body = self._body(papers, for_pdf=True)
        if is_our_look:
            body = with_places_as_classes(body)
        self._letters_used.update(body)
        page = self.templates.page(self.title, body)
        css = _page_rule(papers[0].width, papers[0].height)
        css += self._card_css if isinstance(run, CardRun) else self._pdf_css
        return engine.LayoutJob(page, css, self.fillable, allow_overflow, overlays)


def page_css(look: CustomLook, *extra_names: str) -> str:
    """Return the styles of pages and cards, with the user's own last."""
    ours = templates_in(look.templates).css(*_STYLE_SHEETS, *extra_names)
    return ours + (inlined_css(look.css) if look.css else "")


def _page_rule(width: float, height: float) -> str:
    return f"@page {{ size: {width:g}mm {height:g}mm; margin: 0 }}\n"


def _estimated_pages(run: PageRun) -> float:
    """Return about how many full pages of work a run is."""
    return len(run.units) * _PAGES_PER_CHUNK / run.max_units_per_chunk


def _split_into_chunks(run: PageRun) -> list[_Planners]:
    """Split a run for an even number of layouts, whatever the computer, so that all give the same bytes."""
    units = list(enumerate(run.units))
    chunk_count = 1
    if _estimated_pages(run) >= _MIN_PAGES_TO_SHARE:
        chunk_count = ceil(len(units) / run.max_units_per_chunk / 2) * 2
    size = ceil(len(units) / chunk_count / run.faces_per_page) * run.faces_per_page
    return [dict(units[start : start + size]) for start in range(0, len(units), size)]


def _merge_pdfs(pdfs: list[bytes]) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    from ..press.merge import merge  # noqa: PLC0415 (pikepdf)

    return merge(pdfs)
