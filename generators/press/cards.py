"""Card faces arranged on sheets to cut."""

from collections.abc import Sequence
from typing import Literal

from pikepdf import Page, Pdf

from ..errors import HackpressError, check_choice, mention
from .document import POINTS_PER_MM, grown, open_pdf, page_box, pdf_bytes
from .sheets import SheetSide, SourcePage, in_print_order, replace_pages
from .sizes import (
    Flip,
    Offset,
    Rect,
    Sides,
    Size,
    card_grid,
    check_backs,
    check_bleed,
    check_offset,
    check_printing,
    position_on_back,
)

CardLayout = Literal["duplex", "fold", "single"]

_MARK_GAP = 0.5  # Small, because on Letter the marks have little printable margin to lie in.
_MARK_LENGTH = 7.0
_TOLERANCE = 0.5


def impose_cards(
    faces: bytes,
    *,
    card: Size,
    paper: Size,
    layout: CardLayout,
    flip: Flip = "long",
    back_offset: Offset = (0, 0),
    bleed: float = 0,
    sides: Sides = "both",
    reverse: bool = False,
    backs: bool = True,
    marks: bool = True,
    back_first: bool = False,
) -> bytes:
    """Return sheets from a PDF of one face a page: front 1, back 1, front 2, or without `backs` only fronts.

    `back_offset` moves a duplex sheet's backs right and down, as the PDF shows that page.
    With `back_first`, a back is on the page before its front, or to the left of it on a sheet to fold.
    """
    check_choice(mention("layout"), layout, ("duplex", "fold", "single"))
    check_printing(flip, sides)
    check_bleed(bleed)
    check_offset(back_offset)
    fold = layout == "fold" and backs
    check_backs(sides, fold=fold, backs=backs)
    two_sided = backs and not fold
    paper = paper.portrait
    slots = () if layout == "single" else card_grid(card, paper, bleed=bleed, fold=fold).slots
    with open_pdf(faces, "The cards") as pdf:
        cards = _faces_by_card(pdf, card, bleed, backs)
        if fold and back_first:
            cards = [faces[::-1] for faces in cards]
        if layout == "single":
            pages = in_print_order(cards, sides, reverse, back_first=back_first)
            for page in pages:
                media = page_box(page)
                page.obj.BleedBox = media.as_array()
                page.obj.TrimBox = grown(media, -bleed * POINTS_PER_MM).as_array()
        else:
            sheets = []
            for first in range(0, len(cards), len(slots)):
                sources = [
                    [SourcePage(pdf, face) for face in pair] for pair in cards[first : first + len(slots)]
                ]
                used = slots[: len(sources)]
                front = (
                    _place_folded(sources, used, paper, bleed)
                    if fold
                    else _place_fronts(sources, used, paper, bleed)
                )
                if marks:
                    _mark_cuts(front, used, bleed, fold)
                sheet = [front]
                if two_sided:
                    sheet.append(_place_backs(sources, used, paper, bleed, flip, back_offset))
                sheets.append(sheet)
            pages = [
                side.as_page(pdf) for side in in_print_order(sheets, sides, reverse, back_first=back_first)
            ]
        replace_pages(pdf, pages, duplex=flip if two_sided and sides == "both" else None)
        if layout == "single":
            del pdf.Root.ViewerPreferences.Duplex  # The shop does its own imposing.
        return pdf_bytes(pdf)


def _faces_by_card(pdf: Pdf, card: Size, bleed: float, backs: bool) -> list[list[Page]]:
    """Return each card's faces, having checked their number and size."""
    pages = list(pdf.pages)
    if backs and len(pages) % 2:
        raise HackpressError(
            f"The cards have an odd number of faces ({len(pages)}), so fronts and backs would not match.",
            hint="Look for a template or style that adds a page.",
        )
    wanted = Size(card.width + 2 * bleed, card.height + 2 * bleed)
    for index, page in enumerate(pages, 1):
        box = page_box(page)
        size = Size(box.width / POINTS_PER_MM, box.height / POINTS_PER_MM)
        if abs(size.width - wanted.width) > _TOLERANCE or abs(size.height - wanted.height) > _TOLERANCE:
            raise HackpressError(
                f"Card face {index} is {size}, not {wanted}.", hint="Remove any @page size from your styles."
            )
    faces_per_card = 2 if backs else 1
    return [pages[first : first + faces_per_card] for first in range(0, len(pages), faces_per_card)]


def _place_fronts(
    cards: Sequence[Sequence[SourcePage]], slots: Sequence[Rect], paper: Size, bleed: float
) -> SheetSide:
    side = SheetSide(paper)
    for faces, slot in zip(cards, slots, strict=True):
        side.place(faces[0], slot, slot.grown(bleed))
    return side


def _place_backs(
    cards: Sequence[Sequence[SourcePage]],
    slots: Sequence[Rect],
    paper: Size,
    bleed: float,
    flip: Flip,
    offset: Offset,
) -> SheetSide:
    side = SheetSide(paper)
    for faces, slot in zip(cards, slots, strict=True):
        target = position_on_back(slot, paper, flip, offset)
        side.place(faces[1], target, target.grown(bleed), turned=flip == "short")
    return side


def _place_folded(
    cards: Sequence[Sequence[SourcePage]], slots: Sequence[Rect], paper: Size, bleed: float
) -> SheetSide:
    side = SheetSide(paper)
    for faces, slot in zip(cards, slots, strict=True):
        for face, target, clip in zip(faces, _halves(slot), _halves(slot.grown(bleed)), strict=True):
            side.place(face, target, clip)
    return side


def _halves(rect: Rect) -> tuple[Rect, Rect]:
    left = rect._replace(width=rect.width / 2)
    return left, left._replace(x=left.right)


def _mark_cuts(side: SheetSide, slots: Sequence[Rect], bleed: float, fold: bool) -> None:
    """Mark both ends of every cut and fold, around the cards that the sheet holds."""
    xs = sorted({round(x, 4) for slot in slots for x in (slot.x, slot.right)})
    ys = sorted({round(y, 4) for slot in slots for y in (slot.y, slot.bottom)})
    folds = sorted({round(slot.x + slot.width / 2, 4) for slot in slots if fold})
    clearance = bleed + _MARK_GAP
    left, right, top, bottom = xs[0] - clearance, xs[-1] + clearance, ys[0] - clearance, ys[-1] + clearance
    for x in xs + folds:
        side.draw_line(x, top, x, max(top - _MARK_LENGTH, 1), dashed=x in folds)
        side.draw_line(x, bottom, x, min(bottom + _MARK_LENGTH, side.size.height - 1), dashed=x in folds)
    for y in ys:
        side.draw_line(left, y, max(left - _MARK_LENGTH, 1), y)
        side.draw_line(right, y, min(right + _MARK_LENGTH, side.size.width - 1), y)
