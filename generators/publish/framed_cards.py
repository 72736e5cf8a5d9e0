"""Planning cards for a player's hand: a title, a picture and a few lines, in the frame of their kind."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from ..press.sizes import Size
from ..views.cards import FoeCard, FramedCard, Framing
from ..views.icons import is_own_picture
from ..views.parts import Line, Section
from . import measure
from .card_rows import (
    FOOTER_HEIGHT,
    MARGIN,
    Column,
    Picture,
    Row,
    card_face,
    card_frame,
    card_scale,
    pictured,
)
from .faces import Face, inset
from .foe_cards import foe_card_faces
from .measure import MM_PER_POINT


class _Look(NamedTuple):
    frame: str
    around: str  # The drawing round the icon.
    icon_share: float
    picture_share: float  # Of the size in `_STEPS`.
    top: float  # The mm of the frame that the title must stay below.
    title_inset: float


_LOOKS: dict[Framing, _Look] = {
    "spell": _Look("starry-corners", "magic-circle", 0.53, 1, 2, 2.6),
    "item": _Look("tag", "wide-rays", 0.9, 0.62, 8.6, 0),
    "talent": _Look("plaque", "medal", 0.57, 0.88, 3.6, 0),
}
# The picture's size on a poker card, and the type's. The picture gives way before the words do.
_STEPS = (
    (38, 10.5),
    (36, 10),
    (35, 9.5),
    (33, 9),
    (29, 9),
    (27, 8.5),
    (23, 8.5),
    (19, 8),
    (14, 8),
    (0, 8),
    (0, 7),
)
_RIBBON_SIZE = 7.5
_RIBBON_HEIGHT = 5
_RIBBON_PADDING = 2.4


def _ribbon(text: str, column: Column, art: bool) -> Row:
    """Return words on a band, or as a plain line if they are too many."""
    ems = measure.text_width(text.upper(), "caps") + 0.08 * len(text)
    width = max(ems * _RIBBON_SIZE * MM_PER_POINT + 2 * _RIBBON_PADDING, 22)
    side = (column.area.width - width) / 2
    if side < 0:
        return column.text([Section("caption", "", (Line("note", text=text),))], 8, gap=1)
    band = column.narrowed(side, side)
    row = band.row([Section("ribbon", "", (Line("text", text=text),))], _RIBBON_SIZE, _RIBBON_HEIGHT)
    if art and side > _RIBBON_HEIGHT * 0.6:
        row.pictures += [
            Picture("drawing", "card-ribbon-left", band.area.x - _RIBBON_HEIGHT, 0, _RIBBON_HEIGHT),
            Picture("drawing", "card-ribbon-right", band.area.right, 0, _RIBBON_HEIGHT),
        ]
    row.height += 1.2
    return row


def _rows(
    shown: FramedCard, column: Column, card: Size, size: float, font_size: float, art: bool
) -> list[Row]:
    look, section = _LOOKS[shown.framing], shown.section
    title = column.narrowed(look.title_inset, look.title_inset).title(
        replace(section, lines=()), 22 * card_scale(card)
    )
    title.give = 1.2
    rows = [title]
    if size:
        x = (card.width - size) / 2
        pictures = pictured(shown.icon, section.title, x, 0, size, look.around, look.icon_share)
        rows.append(Row(size, pictures=pictures, gap=2.2, give=1.5))
    if shown.ribbon:
        rows.append(_ribbon(shown.ribbon, column, art))
        # A band lies over the foot of a round frame.
        is_over = size and shown.framing != "item" and not is_own_picture(shown.icon)
        rows[-1].gap = rows[-1].gap or (-size * 0.11 if is_over else 2)
    lines = tuple(replace(line, figures=line.kind == "text") for line in section.lines)
    if lines:
        body = replace(section, title="", major=False, lines=lines)
        rows.append(column.text([body], font_size, gap=1.2, give=3))
    if shown.small_print:
        small = Section("small-print", "", (Line("text", text=shown.small_print),))
        rows.append(column.text([small], 8, gap=0.6))
        rows[-1].sinks = True
    return rows


def framed_card_faces(
    shown: FramedCard, card: Size, about: dict[str, Any], attempt: int, *, art: bool
) -> list[Face]:
    """Return one card in a frame. A text that is too long for that gets plain cards instead."""
    look, scale = _LOOKS[shown.framing], card_scale(card)
    frame = card_frame(look.frame, card)
    top = look.top * frame.stretch * card.width / 63 if art else 4
    column = Column(inset(card, MARGIN + 3.4, MARGIN + top, FOOTER_HEIGHT + 2.2), attempt)
    for picture, font_size in _STEPS:
        size = picture * look.picture_share * scale if art else 0
        rows = _rows(shown, column, card, size, font_size * max(1, min(scale, 1.1)), art)
        if column.spare(rows) >= 0:
            rows += column.ruled(rows, 9) if shown.ruled else []
            if not shown.ruled:  # A short text stands in the middle.
                rows[0].gap = max(0, column.spare(rows) - sum(row.give for row in rows)) * 0.35
            placed = column.place(rows)
            placed.pictures.insert(0, frame)
            return [card_face("find", card, placed, about | {"framing": shown.framing})]
    remarks = [Line("note", text=text) for text in (shown.ribbon, shown.small_print) if text]
    plain = FoeCard(shown.icon, (replace(shown.section, lines=(*remarks, *shown.section.lines)),), ruled=True)
    return foe_card_faces(plain, card, about, attempt, art=art)
