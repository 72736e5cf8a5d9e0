"""Card faces arranged on sheets to cut."""

from collections.abc import Sequence
from typing import Literal

from pikepdf import Page, Pdf

from ..errors import HackpressError, check_choice
from .document import POINTS, grown, opened, page_box, saved
from .sheets import Leaf, Side, in_print_order, replace_pages
from .sizes import (
    Flip,
    Offset,
    Rect,
    Sides,
    Size,
    behind,
    card_grid,
    check_backs,
    check_bleed,
    check_offset,
    check_printing,
)

Layout = Literal["duplex", "fold", "single"]

_MARK_GAP = 0.5  # Small, because on Letter the marks have little printable margin to lie in.
_MARK_LENGTH = 7.0
_SLACK = 0.5


def impose_cards(
    faces: bytes,
    *,
    card: Size,
    paper: Size,
    layout: Layout,
    flip: Flip = "long",
    back_offset: Offset = (0, 0),
    bleed: float = 0,
    sides: Sides = "both",
    reverse: bool = False,
    backs: bool = True,
) -> bytes:
    """Sheets from a PDF of one face a page: front 1, back 1, front 2, or only fronts without `backs`.

    `back_offset` moves a duplex sheet's backs right and down, as the PDF shows that page.
    """
    check_choice("--layout", layout, ("duplex", "fold", "single"))
    check_printing(flip, sides)
    check_bleed(bleed)
    check_offset(back_offset)
    fold = layout == "fold" and backs
    check_backs(sides, fold=fold, backs=backs)
    paper = paper.portrait
    slots = () if layout == "single" else card_grid(card, paper, bleed=bleed, fold=fold).slots
    with opened(faces, "The cards") as pdf:
        cards = _cards(pdf, card, bleed, backs)
        if layout == "single":
            pages = in_print_order(cards, sides, reverse)
            for page in pages:
                media = page_box(page)
                page.obj.BleedBox = media.as_array()
                page.obj.TrimBox = grown(media, -bleed * POINTS).as_array()
        else:
            sheets = []
            for first in range(0, len(cards), len(slots)):
                leaves = [[Leaf(pdf, face) for face in one] for one in cards[first : first + len(slots)]]
                used = slots[: len(leaves)]
                front = _folded(leaves, used, paper, bleed) if fold else _fronts(leaves, used, paper, bleed)
                _mark(front, used, bleed, fold)
                two_sided = backs and not fold
                back = [_backs(leaves, used, paper, bleed, flip, back_offset)] if two_sided else []
                sheets.append([front, *back])
            pages = [side.as_page(pdf) for side in in_print_order(sheets, sides, reverse)]
        replace_pages(pdf, pages, duplex=flip if backs and not fold and sides == "both" else None)
        if layout == "single":
            del pdf.Root.ViewerPreferences.Duplex  # The shop does its own imposing.
        return saved(pdf)


def _cards(pdf: Pdf, card: Size, bleed: float, backs: bool) -> list[list[Page]]:
    pages = list(pdf.pages)
    if backs and len(pages) % 2:
        raise HackpressError(
            f"The cards have an odd number of faces ({len(pages)}), so fronts and backs would not match. "
            "Look for a template or style that adds a page."
        )
    wanted = Size(card.width + 2 * bleed, card.height + 2 * bleed)
    for index, page in enumerate(pages, 1):
        box = page_box(page)
        size = Size(box.width / POINTS, box.height / POINTS)
        if abs(size.width - wanted.width) > _SLACK or abs(size.height - wanted.height) > _SLACK:
            raise HackpressError(
                f"Card face {index} is {size}, not {wanted}. Remove any @page size from your styles."
            )
    each = 2 if backs else 1
    return [pages[first : first + each] for first in range(0, len(pages), each)]


def _fronts(cards: Sequence[Sequence[Leaf]], slots: Sequence[Rect], paper: Size, bleed: float) -> Side:
    side = Side(paper)
    for faces, slot in zip(cards, slots, strict=True):
        side.place(faces[0], slot, slot.grown(bleed))
    return side


def _backs(
    cards: Sequence[Sequence[Leaf]], slots: Sequence[Rect], paper: Size, bleed: float, flip: Flip, by: Offset
) -> Side:
    side = Side(paper)
    for faces, slot in zip(cards, slots, strict=True):
        at = behind(slot, paper, flip, by)
        side.place(faces[1], at, at.grown(bleed), turned=flip == "short")
    return side


def _folded(cards: Sequence[Sequence[Leaf]], slots: Sequence[Rect], paper: Size, bleed: float) -> Side:
    side = Side(paper)
    for faces, slot in zip(cards, slots, strict=True):
        for face, at, clip in zip(faces, _halves(slot), _halves(slot.grown(bleed)), strict=True):
            side.place(face, at, clip)
    return side


def _halves(rect: Rect) -> tuple[Rect, Rect]:
    left = rect._replace(width=rect.width / 2)
    return left, left._replace(x=left.right)


def _mark(side: Side, slots: Sequence[Rect], bleed: float, fold: bool) -> None:
    """Mark both ends of every cut and fold, around the cards that the sheet holds."""
    xs = sorted({round(x, 4) for slot in slots for x in (slot.x, slot.right)})
    ys = sorted({round(y, 4) for slot in slots for y in (slot.y, slot.bottom)})
    folds = sorted({round(slot.x + slot.width / 2, 4) for slot in slots if fold})
    clear = bleed + _MARK_GAP
    left, right, top, bottom = xs[0] - clear, xs[-1] + clear, ys[0] - clear, ys[-1] + clear
    for x in xs + folds:
        side.line(x, top, x, max(top - _MARK_LENGTH, 1), dashed=x in folds)
        side.line(x, bottom, x, min(bottom + _MARK_LENGTH, side.size.height - 1), dashed=x in folds)
    for y in ys:
        side.line(left, y, max(left - _MARK_LENGTH, 1), y)
        side.line(right, y, min(right + _MARK_LENGTH, side.size.width - 1), y)
