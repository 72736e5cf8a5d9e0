"""Planning cards: the largest type at which each one fits, and further cards for what still does not."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from ..model.labels import Words
from ..press.sizes import Rect, Size
from ..views.parts import (
    Block,
    Line,
    Section,
    condensed,
    join_nonempty,
    ruled_lines,
    run_together,
    shortened,
    with_counters_as_text,
    with_small_counters,
)
from ..views.roster import character_card
from ..views.sheet import CharacterSheet
from . import measure
from .faces import Face, Frame, fill_frames, inset, usable_fraction
from .measure import MM_PER_POINT, stack_height
from .sheet_parts import WHOLE_SHEET_HINT, left_out_of

MAX_FOOTER_LENGTH = 112
_MIN_FONT_SIZE = 7.0
_MAX_CONDENSED_FONT_SIZE = 8.0
_MAX_FRAMED_FONT_SIZE = 10.5
# In mm.
_MARGIN = 3.6
_FOOTER_HEIGHT = 7.6


def card_footer(words: Words, number: int, total: int, *facts: str) -> dict[str, Any]:
    """Return a card's `number` and `footer`, as its template gets them, and the word for a further card."""
    return {
        "number": f"{number}/{total}",
        "footer": shortened(join_nonempty(" · ", *facts), MAX_FOOTER_LENGTH),
        "continued": words.continued,
    }


def _font_sizes(largest: float) -> list[float]:
    """Return the sizes from this one down to the smallest, in steps of a quarter point."""
    return [quarters / 4 for quarters in range(int(largest * 4), int(_MIN_FONT_SIZE * 4) - 1, -1)]


def _fit_block(
    block: Block, area: Rect, max_size: float, attempt: int, continued: str, title_height: float = 0
) -> list[Frame]:
    """Return a frame for each card that a block needs.

    A further card's text starts `title_height` mm lower, under the line that says whose it is.
    """
    candidates = [(block, size) for size in _font_sizes(max_size)]
    candidates += [(condensed(block), size) for size in _font_sizes(_MAX_CONDENSED_FONT_SIZE)]
    small, as_text = with_small_counters(block), with_counters_as_text(block)
    tightest = (
        run_together(block),
        condensed(small),
        run_together(small),
        condensed(as_text),
        run_together(as_text),
    )
    candidates += [(sections, _MIN_FONT_SIZE) for sections in tightest]
    for sections, size in candidates:
        if stack_height(sections, area.width, size) <= area.height * usable_fraction(attempt) - 0.2:
            return [Frame(*area, size, list(sections))]

    def frames() -> Iterator[Frame]:
        yield Frame(*area, _MIN_FONT_SIZE, [])
        while True:
            yield Frame(
                area.x, area.y + title_height, area.width, area.height - title_height, _MIN_FONT_SIZE, []
            )

    return fill_frames([block], frames(), usable_fraction(attempt) * 0.98, continued, tight=True)


def _faces(template: str, frames: list[Frame], card: Size, about: dict[str, Any], title: str) -> list[Face]:
    continued = f"{shortened(title, 28)}, {about['continued']}"
    return [
        Face(template, *card, [frame], about | {"continued": continued if index > 0 else ""})
        for index, frame in enumerate(frames)
    ]


def _add_ruled_lines(frame: Frame, attempt: int) -> None:
    free_height = frame.height * usable_fraction(attempt) - frame.filled - 2
    count = int(free_height / (measure.RULED_LINE_HEIGHT * frame.size * MM_PER_POINT))
    if count >= 2:
        frame.sections.append(Section("lines", "", tuple(ruled_lines(count))))


def card_front(
    block: Block, card: Size, about: dict[str, Any], attempt: int, *, ruled: bool = False
) -> list[Face]:
    """Return the front of a card, and of any further ones. With `ruled`, spare room gets lines for notes."""
    max_size = 10 if card.height > 100 else 9
    frames = _fit_block(
        block,
        inset(card, _MARGIN, _MARGIN, _FOOTER_HEIGHT),
        max_size,
        attempt,
        about["continued"],
        title_height=5,
    )
    if ruled:
        _add_ruled_lines(frames[-1], attempt)
    return _faces("card", frames, card, about, block[0].title)


def character_card_faces(
    sheet: CharacterSheet, card: Size, about: dict[str, Any], attempt: int
) -> list[Face]:
    """Return a character's cards, which carry only the essential rules."""
    first, *others = card_front(character_card(sheet, complete=True), card, about, attempt, ruled=True)
    essential = [rule for rule in sheet.reference if rule.essential]
    return [replace(first, left_out=left_out_of(sheet, essential, WHOLE_SHEET_HINT)), *others]


def item_card_faces(block: Block, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    """Return a card for a player's hand: framed like a back, with room for their guesses."""
    frames = _fit_block(
        block, inset(card, _MARGIN + 4.5, 20, _FOOTER_HEIGHT + 4), 9.5, attempt, about["continued"]
    )
    _add_ruled_lines(frames[-1], attempt)
    return _faces("find", frames, card, about, block[0].title)


def framed_card(block: Block, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    """Return a card of a few lines in large type, in a frame. A long text gets a plain card instead."""
    area = inset(card, _MARGIN + 4.5, 20, _FOOTER_HEIGHT + 4)
    longest_word = max(measure.word_widths(block[0].title, "title", measure.MAJOR_TITLE_SIZE), default=1)
    unbroken_size = area.width * 0.96 / (longest_word * MM_PER_POINT)
    for size in _font_sizes(min(_MAX_FRAMED_FONT_SIZE, unbroken_size)):
        if stack_height(block, area.width, size) <= area.height * usable_fraction(attempt) - 1:
            return _faces("find", [Frame(*area, size, list(block))], card, about, block[0].title)
    return card_front(block, card, about, attempt)


def _card_back(sign: str, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    if not sign:
        return []
    area = inset(card, _MARGIN + 4, 25, _FOOTER_HEIGHT + 8)
    frames = _fit_block(
        (Section("back", "", (Line("sign", text=sign),)),), area, 12, attempt, about["continued"]
    )
    if len(frames) == 1:
        # The sign stands a little above the middle.
        space_above = (area.height * usable_fraction(attempt) - frames[0].filled) * 0.38
        frames[0] = replace(frames[0], y=area.y + space_above, height=area.height - space_above)
    return [Face("back", *card, [frame], about) for frame in frames]


def two_sided_card(block: Block, sign: str, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    """Return fronts and backs in turn. Whichever side runs out first gets empty faces."""
    fronts = card_front(block, card, about, attempt, ruled=block[0].id != "creature")
    empty_front = Face("card", *card, [], about)
    empty_back = Face("back", *card, [], about)
    faces = []
    for front, back in zip_longest(fronts, _card_back(sign, card, about, attempt)):
        faces += [front or empty_front, back or empty_back]
    return faces
