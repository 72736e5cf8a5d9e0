"""What all cards share: the footer, further cards for a text that is too long, and a deck's backs."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from ..press.sizes import Rect, Size
from ..views.cards import CardBack
from ..views.imprint import Imprint
from ..views.parts import Block, Line, Section, join_nonempty, shortened
from . import measure
from .card_rows import (
    FOOTER_HEIGHT,
    MARGIN,
    MIN_FONT_SIZE,
    Column,
    Picture,
    Placed,
    Row,
    card_face,
    card_scale,
    pictured,
    stacked,
)
from .faces import Face, Frame, fill_frames, inset, usable_fraction
from .measure import MM_PER_POINT

_MAX_FOOTER_LENGTH = 112
_MAX_BACK_FOOTER_LENGTH = 100
_FOOTER_SIZE = 6
_CONTINUED_HEIGHT = 5  # In mm, of the line that says whose a further card is.
# The scene's size on a poker card, and the sign's type.
_BACK_STEPS = ((49, 11.5), (45, 11), (40, 10.5), (34, 10), (26, 9), (18, 8), (0, 8), (0, 7))


def card_footer(
    imprint: Imprint, card: Size, number: str, *facts: str, credit: bool = True
) -> dict[str, Any]:
    """Return a card's `number` and its `footer` of one line, and the word for a further card.

    The last facts are left out if there is no room, and then the first is cut short. The icons' credit stays.
    """
    ending = imprint.icon_credit if credit else ""
    room = (card.width - 2 * MARGIN + 0.6) / (_FOOTER_SIZE * MM_PER_POINT) - measure.text_width(
        f"{number} · "
    )
    kept = [shortened(fact, _MAX_FOOTER_LENGTH) for fact in facts if fact]
    while kept and measure.text_width(join_nonempty(" · ", *kept, ending)) > room:
        last = kept.pop()
        if not kept and last.count(" ") > 2:
            kept.append(last.rpartition(" ")[0].rstrip(",+· ") + "…")
    return {
        "number": number,
        "footer": join_nonempty(" · ", *kept, ending),
        "continued": imprint.words.continued,
    }


def back_footer(imprint: Imprint) -> dict[str, Any]:
    return {"back_footer": shortened(imprint.rules, _MAX_BACK_FOOTER_LENGTH)}


def front_column(card: Size, attempt: int) -> Column:
    return Column(inset(card, MARGIN, MARGIN, FOOTER_HEIGHT), attempt)


def _flowed(block: Block, first: Rect, later: Rect, attempt: int, continued: str) -> list[Frame]:
    def frames() -> Iterator[Frame]:
        yield Frame(*first, MIN_FONT_SIZE, [])
        while True:
            yield Frame(*later, MIN_FONT_SIZE, [])

    return fill_frames([block], frames(), usable_fraction(attempt) * 0.98, continued, tight=True)


def continued_faces(
    head: Sequence[Row], block: Block, title: str, card: Size, about: dict[str, Any], attempt: int
) -> list[Face]:
    """Return as many cards as a block needs in the smallest type. The first has these rows above it."""
    column = front_column(card, attempt)
    placed = column.place([stacked(*head)])
    top = MARGIN + column.area.height - column.spare(head) + 1
    later = inset(card, MARGIN, MARGIN + _CONTINUED_HEIGHT, FOOTER_HEIGHT)
    first, *others = _flowed(
        block, inset(card, MARGIN, top, FOOTER_HEIGHT), later, attempt, about["continued"]
    )
    whose = f"{shortened(title, 28)}, {about['continued']}"
    return [
        card_face("card", card, Placed([*placed.frames, first], placed.pictures), about),
        *(card_face("card", card, Placed([frame], []), about, whose) for frame in others),
    ]


def _back_faces(back: CardBack, card: Size, about: dict[str, Any], attempt: int, art: bool) -> list[Face]:
    column = Column(
        inset(card, MARGIN + (1.2 if art else 3), MARGIN + (1 if art else 5), FOOTER_HEIGHT + 7), attempt
    )
    block = (Section("back", "", (Line("sign", text=back.sign),)),) if back.sign else ()
    for width, font_size in _BACK_STEPS:
        size = width * card_scale(card) if art else 0
        x = (card.width - size) / 2
        scene = [Picture("drawing", back.drawing, x, 0, size, back.habitat)]
        if back.icon:
            scene = pictured(back.icon, back.habitat, x, 0, size, back.drawing, 0.47)
        rows = [Row(size, pictures=scene if size else []), column.text(block, font_size, gap=1)]
        if (spare := column.spare(rows)) >= 0:
            rows[0].gap = min(
                spare, max(0, card.height - size - 38) * 0.25
            )  # The same on most backs of a deck.
            rows[1].gap += (spare - rows[0].gap) * 0.42
            face = card_face("back", card, column.place(rows), about)
            return [replace(face, common_keys=("pictures", "back_footer")) if art else face]
    frames = _flowed(block, column.area, column.area, attempt, about["continued"])
    return [card_face("back", card, Placed([frame], []), about) for frame in frames]


def two_sided_card(
    fronts: list[Face], back: CardBack, card: Size, about: dict[str, Any], attempt: int, *, art: bool
) -> list[Face]:
    """Return fronts and backs in turn. Whichever side runs out first gets faces without text."""
    backs = _back_faces(back, card, about, attempt, art)
    faces = []
    for front, behind in zip_longest(fronts, backs):
        faces.append(front or card_face("card", card, Placed([], []), about, about["continued"]))
        faces.append(behind or replace(backs[0], frames=[]))
    return faces
