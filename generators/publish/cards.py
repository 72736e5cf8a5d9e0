"""Planning cards: the largest type at which each one fits, and further cards for what still does not."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.parts import Block, Line, Section, condensed, ruled_lines, run_together, shortened
from . import measure
from .faces import CONTINUED, Face, Frame, fill_frames, inset, usable_fraction
from .measure import MM_PER_POINT, stack_height

LEAST = 7.0
_EDGE = 3.6
_FOOT = 7.6
MAX_FOOTER_LENGTH = 112


def card_footer(number: int, of: int, *facts: str) -> dict[str, Any]:
    """Return a card's `number` and `footer`, as its template gets them."""
    return {
        "number": f"{number}/{of}",
        "footer": shortened(" · ".join(filter(None, facts)), MAX_FOOTER_LENGTH),
    }


def _sizes(largest: float) -> list[float]:
    return [quarter / 4 for quarter in range(int(largest * 4), int(LEAST * 4) - 1, -1)]


def _fitted(block: Block, area: Rect, largest: float, attempt: int, drop: float) -> list[Frame]:
    """A further card's text starts `drop` mm lower, under the line that says whose it is."""
    tries = [(block, size) for size in _sizes(largest)] + [(condensed(block), size) for size in _sizes(8)]
    for sections, size in [*tries, (run_together(block), LEAST)]:
        if stack_height(sections, area.width, size) <= area.height * usable_fraction(attempt) - 0.2:
            return [Frame(*area, size, list(sections))]

    def frames() -> Iterator[Frame]:
        yield Frame(*area, LEAST, [])
        while True:
            yield Frame(area.x, area.y + drop, area.width, area.height - drop, LEAST, [])

    return fill_frames([block], frames(), usable_fraction(attempt) * 0.98, tight=True)


def _faces(template: str, frames: list[Frame], card: Size, about: dict[str, Any], title: str) -> list[Face]:
    name = f"{shortened(title, 28)}, {CONTINUED}"
    return [
        Face(template, *card, [frame], about | {"continued": name * bool(at)})
        for at, frame in enumerate(frames)
    ]


def _rule_the_rest(frame: Frame, attempt: int) -> None:
    pitch = measure.line_height(Line("item"), 30) * frame.size * MM_PER_POINT
    if (number := int((frame.height * usable_fraction(attempt) - frame.filled - 2) / pitch)) >= 2:
        frame.sections.append(Section("lines", "", tuple(ruled_lines(number))))


def card_front(
    block: Block, card: Size, about: dict[str, Any], attempt: int, *, lines: bool = False
) -> list[Face]:
    """With `lines`, room that is left is ruled for notes."""
    frames = _fitted(block, inset(card, _EDGE, _EDGE, _FOOT), 9 + (card.height > 100), attempt, drop=5)
    if lines:
        _rule_the_rest(frames[-1], attempt)
    return _faces("card", frames, card, about, block[0].title)


def item_card_faces(block: Block, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    """A card for a player's hand: framed like a back, with room for their guesses."""
    frames = _fitted(block, inset(card, _EDGE + 4.5, 20, _FOOT + 4), 9.5, attempt, drop=0)
    _rule_the_rest(frames[-1], attempt)
    return _faces("find", frames, card, about, block[0].title)


def card_back(sign: str, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    area = inset(card, _EDGE + 4, 25, _FOOT + 8)
    frames = (
        _fitted((Section("back", "", (Line("sign", text=sign),)),), area, 12, attempt, drop=0) if sign else []
    )
    if len(frames) == 1:
        slack = (area.height * usable_fraction(attempt) - frames[0].filled) * 0.38
        frames[0] = replace(frames[0], y=area.y + slack, height=area.height - slack)
    return [Face("back", *card, [frame], about) for frame in frames]


def two_sided_card(block: Block, sign: str, card: Size, about: dict[str, Any], attempt: int) -> list[Face]:
    """Front, back, front, back."""
    fronts = card_front(block, card, about, attempt, lines=block[0].id != "creature")
    pairs = zip_longest(fronts, card_back(sign, card, about, attempt))
    empty_front = Face("card", *card, [], about | {"continued": CONTINUED})
    empty_back = Face("back", *card, [], about)
    return list(chain.from_iterable((one or empty_front, other or empty_back) for one, other in pairs))
