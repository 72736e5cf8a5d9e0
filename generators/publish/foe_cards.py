"""Planning the front of an encounter's card: the largest portrait and type at which all of it fits."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from ..art import glyphs
from ..press.sizes import Size
from ..views.cards import FoeCard
from ..views.parts import (
    Block,
    Line,
    Section,
    condensed,
    run_together,
    with_counters_as_text,
    with_small_counters,
)
from . import measure
from .card_rows import (
    MAX_SIZE_WITHOUT_ART,
    MIN_FONT_SIZE,
    Picture,
    Row,
    card_face,
    card_scale,
    pictured,
    side_by_side,
)
from .cards import continued_faces, front_column
from .faces import Face
from .measure import MM_PER_POINT, stack_height

_MIN_PORTRAIT_WITH_RAYS = 15
_MIN_PORTRAIT_BESIDE_LOOK = 12
_COUNTERS_SHARE = 0.46  # Of the width, where the rating stands beside them.
# In ems.
_BOX_PADDING = 0.55
_ICON_WIDTH = 2


class _Step(NamedTuple):
    portrait: float  # In mm, on a poker card.
    size: float
    boxed: bool = True  # Whether the reaction has a box, and the loot an icon.


# The picture gives way before the words do.
_STEPS = (
    *(_Step(26, 9.5), _Step(25, 9), _Step(24, 8.5), _Step(23, 8), _Step(20, 8), _Step(17, 8)),
    *(_Step(17, 7.5), _Step(15, 7.5), _Step(15, 7.25), _Step(12, 7.25), _Step(12, 7)),
    *(_Step(12, 7, False), _Step(8, 7, False)),
)
_LAST_STEP = _Step(5, MIN_FONT_SIZE, False)


class _Front:
    """One card's lines, sorted by where they go."""

    def __init__(self, foe: FoeCard, card: Size, attempt: int, art: bool) -> None:
        self.foe, self.art = foe, art
        self.scale = card_scale(card)
        self.column = front_column(card, attempt)
        self.first, *self.later = foe.block
        lines = self.first.lines
        self.stats = [line for line in lines if line.kind == "stats"]
        self.look = [line for line in lines if line.kind == "note"][:1] if self.stats else []
        self.counters = [line for line in lines if line.marks and line.marks.kind == "counters"]
        self.body = [line for line in lines if line not in (*self.stats, *self.look, *self.counters)]

    def section(self, lines: Sequence[Line]) -> Section:
        return replace(self.first, title="", aside="", major=False, lines=tuple(lines))

    def head(self, step: _Step) -> tuple[list[Row], list[Line]]:
        """Return the portrait, title and strip, and those of their lines that have no room there."""
        size = step.portrait * self.scale
        is_large = step.portrait >= _MIN_PORTRAIT_BESIDE_LOOK
        has_rays = step.portrait >= _MIN_PORTRAIT_WITH_RAYS
        beside = self.column.narrowed(size + (0.6 if has_rays else 1.5)) if self.art else self.column
        largest = min(19 * self.scale if self.art else 14, 7 + step.portrait * 0.7)
        title = replace(self.first, lines=tuple(self.look) if is_large else ())
        head = beside.title(
            title, largest, 3 if step.portrait > 20 else 2 if is_large else 1, min(step.size, 9)
        )
        if self.art:
            x = self.column.area.x - (0.5 if has_rays else 0)
            pictures = pictured(self.foe.icon, self.first.title, x, 0, size, "rays" if has_rays else "", 0.72)
            head = side_by_side(Row(size, pictures=pictures), head)
        strip = self.stats and self.column.strip(self.section(self.stats), step.size)
        rest = [*([] if strip else self.stats), *([] if is_large else self.look)]
        if not strip:
            strip = self.column.row([Section("rule", "", ())], step.size, 0.6)
        strip.gap = 0.9 if step.boxed else 0.4
        return [head, strip], rest

    def allies(self, step: _Step) -> Iterator[Row]:
        size = (9 if step.portrait >= _MIN_PORTRAIT_WITH_RAYS else 6.5) * self.scale
        for ally in self.foe.allies:
            has_icon = self.art and step is not _LAST_STEP
            column = self.column.narrowed(size + 1.3) if has_icon else self.column
            row = column.text([replace(self.section(ally.lines), id="ally")], step.size, gap=0.4, give=1)
            if has_icon:
                row.pictures.append(Picture("icon", ally.icon, self.column.area.x, 0, size, ally.name))
                row.height = max(row.height, size)
            yield row

    def tally(self, step: _Step, rating: list[Line]) -> Iterator[Row]:
        """Yield the counters and the rating: side by side, if the counters are few."""
        counters, width = [self.section(self.counters)], self.column.area.width
        left = self.column.narrowed(0, width * (1 - _COUNTERS_SHARE)) if rating else self.column
        larger = [step.size * 1.25] if self.counters and not self.counters[0].lead else []
        for size in (*larger, step.size) if self.counters and step.boxed else ():
            if stack_height(counters, left.area.width, size) < 3 * size * MM_PER_POINT:  # In one line.
                rows = [left.text(counters, size, give=0.8)]
                if rating:
                    right = self.column.narrowed(width * _COUNTERS_SHARE)
                    rows.append(right.text([self.section(rating)], min(step.size, 8)))
                yield side_by_side(*rows)
                return
        if lines := [*self.counters, *rating]:
            yield self.column.text([self.section(lines)], step.size, give=0.8)

    def footing(self, size: float) -> Row:
        """Return the reaction in a box, whose title stands in its top edge, and the loot after an icon."""
        em, width = size * MM_PER_POINT, self.column.area.width
        sections, height = [], 0.0
        for section in self.later:
            icon = self.foe.section_icons.get(section.id, "")
            untitled = replace(section, title="")
            title = (measure.text_width(section.title.upper(), "caps") + 0.06 * len(section.title)) * 0.88
            if section.id == "reaction" and (title + _ICON_WIDTH + 1.6) * em < width:
                height += (
                    stack_height([untitled], width - 2 * _BOX_PADDING * em - 0.6, size) + 1.55 * em + 0.6
                )
                sections.append(replace(section, icon=icon))
            elif section.id == "loot" and self.art and icon in glyphs.letters("icons"):
                height += stack_height([untitled], width - _ICON_WIDTH * em, size) + 0.1 * em
                first, *rest = section.lines
                sections.append(
                    replace(untitled, lines=(replace(first, icon=icon, alt=section.title), *rest))
                )
            else:
                sections += condensed((section,))
                height += stack_height(sections[-1:], width, size) + 0.1 * em
        return self.column.row(sections, size, height, gap=0.75 * em, give=1.6)

    def rows(self, step: _Step) -> list[Row]:
        rows, rest = self.head(step)
        rating = [self.foe.rating] if self.foe.rating else []
        if lines := [*rest, *self.body]:
            body = self.column.text(
                [self.section(lines)], step.size, gap=1.2 if step.boxed else 0.6, give=0.6
            )
            rows[-1:] = _under_strip(rows[-1], body)
        lower = [*self.tally(step, [] if self.foe.allies else rating), *self.allies(step)]
        if self.foe.allies and rating:
            lower.append(self.column.text([self.section(rating)], step.size, give=0.6))
        if self.later and step.boxed:
            lower.append(self.footing(step.size))
        elif self.later:
            lower.append(self.column.text(condensed(tuple(self.later)), step.size, give=0.6))
        if lower and not self.foe.ruled:
            lower[0].sinks = True
        return rows + lower

    def as_text(self, opening: Sequence[Line]) -> Block:
        """Return all below the head as plain paragraphs."""
        allies = (line for ally in self.foe.allies for line in ally.lines)
        rating = [self.foe.rating] if self.foe.rating else []
        return condensed(
            (self.section([*opening, *self.body, *self.counters, *allies, *rating]), *self.later)
        )


def _under_strip(strip: Row, body: Row) -> list[Row]:
    """Return the two rows, as one section where their type allows. Each frame costs time in a PDF."""
    (upper,), (lower,) = strip.frames, body.frames
    (stats,), (text,) = upper.sections, lower.sections
    if upper.size != lower.size or not stats.lines or body.gap < 1:
        return [strip, body]
    height = strip.height + 0.5 * lower.size * MM_PER_POINT + body.height
    frame = replace(upper, height=height, sections=[replace(stats, lines=stats.lines + text.lines)])
    return [Row(height, [frame], gap=strip.gap)]


def foe_card_faces(foe: FoeCard, card: Size, about: dict[str, Any], attempt: int, *, art: bool) -> list[Face]:
    """Return the front of a card, and of any further ones."""
    front = _Front(foe, card, attempt, art)
    column = front.column
    steps = [*(each for each in _STEPS if art or each.size <= MAX_SIZE_WITHOUT_ART), _LAST_STEP]
    rows_at = cache(front.rows)
    if (first := bisect_left(steps, True, key=lambda step: column.spare(rows_at(step)) >= 0)) < len(steps):
        rows = rows_at(steps[first])
        notes = column.ruled(rows, steps[first].size) if foe.ruled else []
        return [card_face("card", card, column.place(rows + notes), about)]
    head, rest = front.head(_LAST_STEP)
    block = front.as_text(rest)
    for sections in _tighter(block):
        rows = [*head, column.text(sections, MIN_FONT_SIZE, gap=0.5)]
        if column.spare(rows) >= 0:
            return [card_face("card", card, column.place(rows), about)]
    return continued_faces(head, block, front.first.title, card, about, attempt)


def _tighter(block: Block) -> Iterator[Block]:
    """Yield the block in forms that take ever less room."""
    for each in (block, with_small_counters(block), with_counters_as_text(block)):
        yield each
        yield run_together(each)
