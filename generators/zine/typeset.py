"""The zine as pages: each stretch fitted to its pages, maps facing their keys, and page numbers filled in."""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from ..errors import HackpressError
from ..press.booklet import MINI_PAGES
from ..publish import fonts
from ..publish.settings import Progress
from .flow import FlowItem
from .manuscript import Manuscript
from .merge_pdf import PagePosition, ZineMerger
from .renderer import ZineRenderer
from .section_layout import LaidOutSection, SectionLayouter, ZineSection

# Memory grows with a stretch, so after so many pages it ends: at a chapter, at a heading, or anywhere.
_LONGEST = {"chapter": 20, "heading": 40, "": 60}
_LONGEST_FITTED = 8
_FAIR_GAP = 0.26
_CHAPTER_GAP = 0.38  # Where more of a page is left, the next chapter starts on it. As in sizes.css.j2.
_WORTH_RULING = _CHAPTER_GAP
_MOST_ROUNDS = 4
_MOST_ROOMS = 30  # More than a spread can hold.


class _Typesetter:
    def __init__(self, manuscript: Manuscript, progress: Progress | None) -> None:
        self.manuscript, self.progress = manuscript, progress
        self.dress = ZineRenderer(manuscript, paged=True)
        self.compositor, self.bindery = SectionLayouter(self.dress), ZineMerger()
        self.galleys: list[LaidOutSection] = []
        self.spots: dict[str, PagePosition] = {}
        self.chapter = ""

    @property
    def pages(self) -> int:
        return self.galleys[-1].last if self.galleys else 0

    def set(self, stretch: ZineSection) -> LaidOutSection:
        return self.compositor.set(stretch, self.pages + 1, self.spots)

    def flowed(self, items: Sequence[FlowItem]) -> LaidOutSection:
        """What is too tall to share a page with its heading is split, rather than leave that alone."""
        galley = self.set(ZineSection(tuple(items), self.chapter))
        page = {name: spot.page for name, spot in galley.spots.items()}
        tall = {
            item.id
            for before, item in pairwise(items)
            if before.heading and page.get(before.id) != page.get(item.id)
        }
        if not tall:
            return galley
        return self.set(
            ZineSection(tuple(replace(item, loose=item.id in tall) for item in items), self.chapter)
        )

    def keep(self, galley: LaidOutSection) -> None:
        if None not in galley.folios.values():
            galley.tickets = self.bindery.take(galley.document)
        galley.document = None
        self.galleys.append(galley)
        self.spots |= galley.spots
        chapters = [
            item.heading.text for item in galley.stretch.items if item.kind == "chapter" and item.heading
        ]
        self.chapter = chapters[-1] if chapters else self.chapter

    def text(self, items: list[FlowItem]) -> None:
        waiting = deque(items)
        while waiting:
            if waiting[0].kind in ("page", "column"):
                waiting.popleft()
            else:
                self.keep(self._stretch(waiting))
            if self.progress:
                self.progress(len(items) - len(waiting), len(items))

    def _stretch(self, waiting: deque[FlowItem]) -> LaidOutSection:
        """One chapter, or as many as it takes to end on a page that is well filled."""
        some, more = list[FlowItem](), 1
        while True:
            self._take(some, waiting, more)
            then = waiting[0].kind if waiting else ""
            if then == "map" and some[-1].kind != "map":
                return self._ruled(self._before_map(some, waiting))
            may_go_on = then == "chapter" and self._pages_in(some) <= _LONGEST["chapter"]
            galley = self._fitted(self.flowed(some), by_hand=then == "page", may_go_on=may_go_on)
            if not may_go_on or galley.gaps[-1] <= _CHAPTER_GAP:
                return galley if then == "page" else self._ruled(galley)
            # Doubling keeps the work in step with the length.
            more = max(1, sum(item.kind == "chapter" for item in some))

    def _pages_in(self, items: Sequence[FlowItem]) -> float:
        """A guess, and for all but prose a high one."""
        page = self.dress.page
        full = page.letters(page.text_width) * page.lines
        return sum(0.3 if item.kind in ("figure", "map") else (len(item.html) + 80) / full for item in items)

    def _take(self, some: list[FlowItem], waiting: deque[FlowItem], chapters: int) -> None:
        some.append(waiting.popleft())
        pages = self._pages_in(some)
        while waiting and (kind := waiting[0].kind) not in ("page", "map"):
            chapters -= kind == "chapter" and some[-1].kind != "masthead"
            if not chapters or (pages > _LONGEST.get(kind, _LONGEST[""]) and some[-1].heading is None):
                return
            some.append(waiting.popleft())
            pages += self._pages_in(some[-1:])

    def _fitted(
        self, galley: LaidOutSection, *, by_hand: bool = False, may_go_on: bool = False
    ) -> LaidOutSection:
        """Set a little closer or wider, if that leaves less of its pages empty."""

        def waste(each: LaidOutSection) -> float:
            return sum(gap**2 for gap in each.gaps)

        *within, last = galley.gaps
        if len(within) * self.dress.page.columns >= _LONGEST_FITTED or (by_hand and not within):
            return galley
        has_hole = max(within, default=0) > _FAIR_GAP
        could_save_a_page = bool(within) and 1 - last - sum(within) < 0.16 * len(within)
        fits = ["close", "closer"] * (has_hole or could_save_a_page)
        fits += ["wider"] * (has_hole or _FAIR_GAP < last < (0.48 if may_go_on else 0.6))
        best = galley
        for fit in fits:
            tried = self.set(replace(galley.stretch, fit=fit))
            if waste(tried) < waste(best) - 0.01 and len(tried.gaps) <= len(galley.gaps):
                best = tried
            if max(best.gaps) <= _FAIR_GAP or len(best.gaps) < len(galley.gaps):
                break
        return best

    def _ruled(self, galley: LaidOutSection) -> LaidOutSection:
        """Room that a break of ours leaves over is ruled for notes."""
        if galley.gaps[-1] < _WORTH_RULING or len(galley.gaps) > 3 * _LONGEST["chapter"]:
            return galley
        page = self.dress.page
        # Balanced columns end a little lower than their mean.
        spare = (galley.gaps[-1] - 0.12 * (page.columns > 1)) * page.text_height
        ruled = self.set(replace(galley.stretch, spare=spare))
        return ruled if ruled.last == galley.last else galley

    def _before_map(self, some: list[FlowItem], waiting: deque[FlowItem]) -> LaidOutSection:
        """A map tops a page. What comes before it is chosen so that the key lies on the same spread."""
        maps, rooms, asides = _taken(waiting, "map"), _taken(waiting, "room"), list[FlowItem]()
        while some[-1].kind == "aside":
            asides.insert(0, some.pop())
        galley = self.flowed([*some, *asides])
        page = galley.ends.get(some[-1].id, galley.last)
        if page % 2:
            # The map is next, on a left page. Rumors and wanderers that don't fit here follow the key.
            for fit in ("close", "closer") * (galley.last == page + 1):
                if (closer := self.set(replace(galley.stretch, fit=fit))).last == page:
                    waiting.extendleft(reversed([*maps, *rooms]))
                    return closer
            early = _ended(galley, asides, page)
        elif galley.last % 2 and galley.gaps[-1] < 0.5:
            early = asides
        else:
            # The key starts here, on the left, unless a right page of asides would keep it from running over.
            early = _ended(self.flowed([*some, *rooms[:_MOST_ROOMS]]), rooms, page)
            if (
                galley.last % 2
                and len(rooms) <= _MOST_ROOMS
                and len(self.flowed([*maps, *rooms[len(early) :]]).gaps) > 1
                and len(self.flowed([*maps, *rooms]).gaps) <= 2
            ):
                early = asides
        moved = {item.id for item in early}
        waiting.extendleft(reversed([item for item in (*maps, *rooms, *asides) if item.id not in moved]))
        galley = galley if early == asides else self.flowed([*some, *early])
        fitted = self._fitted(galley)
        return fitted if fitted.last == galley.last else galley

    def ending(self) -> None:
        """The colophon has the back cover, where there is one. Before it, a booklet is filled with notes."""
        choices, dress = self.manuscript.choices, self.dress
        is_mini = "mini" in (choices.size, choices.impose)
        if is_mini and self.pages == MINI_PAGES and self.manuscript.has_cover:
            last = self.galleys.pop()
            items = (*last.stretch.items, dress.colophon())
            self.keep(self._fitted(self.set(replace(last.stretch, items=items, spare=0, fit=""))))
        elif self.manuscript.has_cover and not (is_mini and self.pages > MINI_PAGES):
            while choices.impose and (self.pages + 1) % (MINI_PAGES if is_mini else 4):
                self.keep(self.set(ZineSection(spare=dress.page.text_height)))
            self.keep(self.set(ZineSection(markup=dress.part("back"))))
        if is_mini and self.pages > MINI_PAGES:
            raise self._ninth_page()

    def _ninth_page(self) -> HackpressError:
        placed = [
            (galley.ends.get(item.id, 0), item.line)
            for galley in self.galleys
            for item in galley.stretch.items
            if item.kind != "ending"
        ]
        over = [line for page, line in placed if page > MINI_PAGES]
        where, what = (over[0], "this") if over else (placed[-1][1], "the colophon after this")
        return HackpressError(
            f"{self.manuscript.source.at(where)}: a mini-zine holds {MINI_PAGES} pages, and {what} runs "
            f"onto a ninth ({self.pages:,} in all). Shorten the text, or choose another size."
        )

    def renumbered(self) -> bool:
        """Set again whatever printed a page number that has turned out wrong."""
        old, self.galleys, changed = self.galleys, [], False
        for galley in old:
            folios = {name: self.spots[name].page if name in self.spots else None for name in galley.folios}
            if galley.tickets and galley.folios == folios and galley.first == self.pages + 1:
                self.galleys.append(galley)
                continue
            again, changed = self.set(galley.stretch), True
            again.tickets, again.document = self.bindery.take(again.document), None
            self.galleys.append(again)
            self.spots |= again.spots
        return changed


def _ended(galley: LaidOutSection, items: list[FlowItem], page: int) -> list[FlowItem]:
    return [item for item in items if galley.ends.get(item.id, page + 1) <= page]


def _taken(waiting: deque[FlowItem], kind: str) -> list[FlowItem]:
    found = []
    while waiting and waiting[0].kind == kind:
        found.append(waiting.popleft())
    return found


def as_pages(manuscript: Manuscript, progress: Progress | None = None) -> bytes:
    """The PDF in reading order."""
    setter = _Typesetter(manuscript, progress)
    dress = setter.dress
    if manuscript.has_cover:
        setter.keep(setter.set(ZineSection(markup=dress.cover())))
    setter.text(dress.items() + ([] if manuscript.has_cover else [dress.colophon()]))
    setter.ending()
    for _ in range(_MOST_ROUNDS):
        if not setter.renumbered():
            break
    fonts.warn_of_missing(setter.compositor.letters)
    tickets = [ticket for galley in setter.galleys for ticket in galley.tickets]
    spots = {each.id: setter.spots[each.id] for each in manuscript.headings if each.id in setter.spots}
    return setter.bindery.bound(tickets, spots, manuscript.headings)
