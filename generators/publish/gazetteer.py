"""Chapters and maps as one run of numbered pages, whose references to each other give those numbers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial

from msgspec.structs import replace

from ..press.sizes import Rect
from ..views.imprint import Imprint
from ..views.marking import UNKNOWN_PAGE, spans_of, spliced
from ..views.parts import Chapter, KeyedMap, with_texts
from .faces import MAX_RETRIES, Face, Frame, ruled_notes
from .keyed_map import plan_keyed_map
from .pages import NOTES_FONT_SIZE, footer_height, plan_chapter, text_area
from .runs import KeptPlan, PageRun
from .settings import PrintSettings


class _Pagination:
    """The page of each anchor. A chapter that overflowed is planned with less room, which may move them."""

    def __init__(
        self, planners: Sequence[Callable[[int], list[Face]]], on_spread: Sequence[bool], notes: Face
    ) -> None:
        self._planners, self._on_spread, self._notes = planners, on_spread, notes
        self._settled = [0] * len(planners)  # The attempts that the numbers are from.
        self._latest = list(self._settled)
        self._numbers: tuple[list[int], dict[str, int]] | None = None

    def _count(self) -> tuple[list[int], dict[str, int]]:
        """Return the first page of each chapter and of what would follow, and the page of each anchor."""
        starts, pages, page = [], dict[str, int](), 1
        for plan, attempt, on_spread in zip(self._planners, self._settled, self._on_spread, strict=True):
            if on_spread and page % 2 and page > 1:
                page += 1
            starts.append(page)
            for face in plan(attempt):
                pages |= {
                    each.anchor: page for frame in face.frames for each in frame.sections if each.anchor
                }
                page += 1
        return [*starts, page], pages

    def faces(self, unit: int, attempt: int) -> list[Face]:
        """Return a chapter's pages, and a page for notes if the next must start a page later."""
        starts, pages = self._numbers = self._numbers or self._count()
        self._latest[unit] = min(self._settled[unit] + attempt, MAX_RETRIES)
        faces = self._planners[unit](self._latest[unit])
        if starts[unit] + len(faces) < starts[unit + 1]:
            faces = [*faces, self._notes]
        return [
            _numbered(face, starts[unit] + place, pages, again=place > 0) for place, face in enumerate(faces)
        ]

    def reusing(self, kept: KeptPlan, facts: Sequence[object]) -> "_Pagination":
        """Return the same for a preview, which plans only the chapters whose `facts` are new."""

        def reused(unit: int, attempt: int) -> list[Face]:
            plan = partial(self._planners[unit], attempt)
            return plan() if facts[unit] is None else kept((facts[unit], attempt), plan)

        planners = [cache(partial(reused, unit)) for unit in range(len(facts))]
        return _Pagination(planners, self._on_spread, self._notes)

    def settle(self) -> bool:
        """Take in the retries, and return whether they changed any number."""
        before, self._settled = self._numbers, list(self._latest)
        self._numbers = self._count()
        return before != self._numbers


def _numbered(face: Face, folio: int, pages: Mapping[str, int], *, again: bool) -> Face:
    def with_pages(text: str) -> str:
        for span in reversed([each for each in spans_of(text) if each.page_of]):
            page, shown = pages.get(span.page_of, folio), text[span.start : span.end]
            # A reference to this very page is left out, but not a bare number in a table.
            is_needed = page != folio or shown == UNKNOWN_PAGE
            text = spliced(
                text, span.start, span.end, shown.replace(UNKNOWN_PAGE, str(page)) if is_needed else ""
            )
        return text

    frames = [
        replace(frame, sections=[with_texts(each, with_pages) for each in frame.sections])
        for frame in face.frames
    ]
    about = {"folio": folio, "again": again, "chapter": "" if again else face.about["title"]}
    return replace(face, frames=frames, about=face.about | about)


def _facts(chapter: Chapter | KeyedMap, area: Rect) -> object:
    """Return all that a chapter's plan depends on but the rules and the settings, if that is known."""
    if isinstance(chapter, Chapter):
        return chapter, area
    if chapter.drawn_from is None:
        return None
    facts = chapter._asdict() | {"links": dict(chapter.links), "area": area}
    return {name: value for name, value in facts.items() if not callable(value)}


@dataclass(frozen=True, kw_only=True)
class _GazetteerRun(PageRun):
    pagination: _Pagination

    def preview_plans(self, kept: KeptPlan) -> list[list[Face]]:
        """A plan is kept before it has page numbers, since a change in another chapter may move those."""
        pagination = self.pagination.reusing(kept, self.unit_facts)
        return [pagination.faces(unit, 0) for unit in range(len(self.units))]

    def repaginate(self) -> bool:
        return self.pagination.settle()


def gazetteer_run(
    chapters: Sequence[Chapter | KeyedMap], settings: PrintSettings, imprint: Imprint
) -> PageRun:
    paper = settings.paper
    area = text_area(paper, footer_height(imprint, paper))
    planners = [
        cache(
            partial(plan_chapter, each, imprint, paper, area)
            if isinstance(each, Chapter)
            else partial(plan_keyed_map, each, imprint, paper, area)
        )
        for each in chapters
    ]
    lines = [replace(each, title="") for each in ruled_notes(imprint.words, area.height, NOTES_FONT_SIZE)]
    about = {"title": imprint.words.notes, "subtitle": "", "icons": False}
    notes = Face("page", *paper, [Frame(*area, NOTES_FONT_SIZE, lines)], about)
    pagination = _Pagination(
        planners, [isinstance(each, KeyedMap) and each.on_spread for each in chapters], notes
    )
    units = [partial(pagination.faces, unit) for unit in range(len(chapters))]
    facts = [_facts(each, area) for each in chapters]
    return _GazetteerRun(units, paper, max_units_per_chunk=3, unit_facts=facts, pagination=pagination)
