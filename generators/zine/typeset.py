"""The zine as pages: each stretch fitted to its pages, maps facing their keys, and page numbers filled in."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace

from ..errors import HackpressError
from ..press.booklet import MINI_PAGES
from ..publish import fonts
from ..publish.setting import Progress
from .bindery import Bindery, Spot
from .dress import Dress
from .flow import Item
from .galley import Compositor, Galley, Stretch
from .manuscript import Manuscript

# Memory grows with a stretch, so a long one ends: at a chapter, a heading or anywhere, after so many pages.
_LONGEST = {"chapter": 20, "heading": 40, "": 60}
_LONGEST_FITTED = 8
_FAIR_GAP = 0.24
_WORTH_RULING = 0.3
_MOST_ROUNDS = 4


class _Typesetter:
    def __init__(self, manuscript: Manuscript, progress: Progress | None) -> None:
        self.manuscript, self.progress = manuscript, progress
        self.dress = Dress(manuscript, paged=True)
        self.compositor, self.bindery = Compositor(self.dress), Bindery()
        self.galleys: list[Galley] = []
        self.spots: dict[str, Spot] = {}
        self.chapter = ""

    @property
    def pages(self) -> int:
        return self.galleys[-1].last if self.galleys else 0

    def set(self, stretch: Stretch) -> Galley:
        return self.compositor.set(stretch, self.pages + 1, self.spots)

    def flowed(self, items: Sequence[Item]) -> Galley:
        return self.set(Stretch(tuple(items), self.chapter))

    def keep(self, galley: Galley) -> None:
        if None not in galley.folios.values():
            galley.tickets = self.bindery.take(galley.document)
        galley.document = None
        self.galleys.append(galley)
        self.spots |= galley.spots
        chapters = [
            item.heading.text for item in galley.stretch.items if item.kind == "chapter" and item.heading
        ]
        self.chapter = chapters[-1] if chapters else self.chapter

    def text(self, items: list[Item]) -> None:
        waiting = deque(items)
        while waiting:
            some = self._next_stretch(waiting)
            by_hand = bool(waiting) and waiting[0].kind == "page"
            if waiting and waiting[0].kind == "map" and some and some[-1].kind != "map":
                self.keep(self._ruled(self._before_map(some, waiting)))
            elif some:
                galley = self._fitted(self.flowed(some), by_hand=by_hand)
                self.keep(galley if by_hand else self._ruled(galley))
            if by_hand:
                waiting.popleft()
            if self.progress:
                self.progress(len(items) - len(waiting), len(items))

    def _next_stretch(self, waiting: deque[Item]) -> list[Item]:
        page, some, letters = self.dress.page, list[Item](), 0
        full = page.letters(page.text_width) * page.lines
        while waiting and waiting[0].kind != "page" and not (some and waiting[0].kind == "map"):
            is_long = letters > full * _LONGEST.get(waiting[0].kind, _LONGEST[""])
            if is_long and some[-1].heading is None:
                break
            some.append(waiting.popleft())
            letters += int(full / 3) if some[-1].kind in ("figure", "map") else len(some[-1].html) + 40
        return some if any(item.kind != "column" for item in some) else []

    def _fitted(self, galley: Galley, *, by_hand: bool = False) -> Galley:
        """Set a little closer or wider, if that leaves less of its pages empty."""

        def waste(each: Galley) -> float:
            return sum(gap**2 for gap in each.gaps)

        is_meant = by_hand and len(galley.gaps) == 1
        if is_meant or len(galley.gaps) > _LONGEST_FITTED or max(galley.gaps) <= _FAIR_GAP:
            return galley
        closer, wider = ["close", "closer"] * (len(galley.gaps) > 1), ["wide", "wider"]
        best = galley
        for fit in closer + wider if galley.gaps[-1] > 0.55 else wider + closer:
            tried = self.set(replace(galley.stretch, fit=fit))
            if waste(tried) < waste(best) - 0.01 and len(tried.gaps) <= len(galley.gaps):
                best = tried
            if max(best.gaps) <= _FAIR_GAP:
                break
        return best

    def _ruled(self, galley: Galley) -> Galley:
        """Room that a break of ours leaves over is ruled for notes."""
        if galley.gaps[-1] < _WORTH_RULING or len(galley.gaps) > 3 * _LONGEST["chapter"]:
            return galley
        ruled = self.set(replace(galley.stretch, spare=galley.gaps[-1] * self.dress.page.text_height))
        return ruled if ruled.last == galley.last else galley

    def _before_map(self, some: list[Item], waiting: deque[Item]) -> Galley:
        """A map tops a page. What comes before it is chosen so that the key lies on the same spread."""
        maps, rooms, asides = _taken(waiting, "map"), _taken(waiting, "room"), list[Item]()
        while some[-1].kind == "aside":
            asides.insert(0, some.pop())
        galley = self.flowed([*some, *asides])
        page = galley.ends.get(some[-1].id, galley.last)
        if page % 2 == 0 and galley.last % 2 and galley.gaps[-1] < 0.5:
            page = galley.last
        # The map goes on a left page and its key follows, or the key starts on the left and faces it.
        movable = asides if page % 2 else rooms[:40]
        if movable is not asides:
            galley = self.flowed([*some, *movable])
        early = [item for item in movable if galley.ends.get(item.id, page + 1) <= page]
        moved = {item.id for item in early}
        waiting.extendleft(reversed([item for item in (*maps, *rooms, *asides) if item.id not in moved]))
        if len(early) < len(movable):
            galley = self.flowed([*some, *early])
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
                self.keep(self.set(Stretch(spare=dress.page.text_height)))
            self.keep(self.set(Stretch(markup=dress.part("back"))))
        if is_mini and self.pages > MINI_PAGES:
            items = tuple(item for galley in self.galleys for item in galley.stretch.items)
            ends = {name: page for galley in self.galleys for name, page in galley.ends.items()}
            over = [item for item in items if ends.get(item.id, 0) > MINI_PAGES and item.kind != "ending"]
            where = self.manuscript.source.at(
                (over or [each for each in items if each.kind != "ending"])[0 if over else -1].line
            )
            raise HackpressError(
                f"{where}: a mini-zine holds {MINI_PAGES} pages, and {'this runs' if over else 'the colophon after this runs'} "
                f"onto a ninth, of {self.pages:,}. Shorten the text, or choose another size."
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


def _taken(waiting: deque[Item], kind: str) -> list[Item]:
    found = []
    while waiting and waiting[0].kind == kind:
        found.append(waiting.popleft())
    return found


def as_pages(manuscript: Manuscript, progress: Progress | None = None) -> bytes:
    """The PDF in reading order."""
    setter = _Typesetter(manuscript, progress)
    dress = setter.dress
    if manuscript.has_cover:
        setter.keep(setter.set(Stretch(markup=dress.cover())))
    setter.text(dress.items() + ([] if manuscript.has_cover else [dress.colophon()]))
    setter.ending()
    for _ in range(_MOST_ROUNDS):
        if not setter.renumbered():
            break
    fonts.warn_of_missing(setter.compositor.letters)
    tickets = [ticket for galley in setter.galleys for ticket in galley.tickets]
    spots = {each.id: setter.spots[each.id] for each in manuscript.headings if each.id in setter.spots}
    return setter.bindery.bound(tickets, spots, manuscript.headings)
