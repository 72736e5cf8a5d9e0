"""Any PDF as a booklet to staple, or as a mini-zine folded from one sheet."""

from collections.abc import Sequence

from pikepdf import Array, Name, Pdf, PdfError, Stream

from ..errors import HackpressError
from .document import opened, saved
from .flatten import flatten
from .sheets import LINE, Leaf, Side, in_print_order, replace_pages
from .sizes import MARGIN, Flip, Rect, Sides, Size, check_printing, mini_page

MINI_ROWS = ((5, 4, 3, 2), (6, 7, 8, 1))
MINI_PAGES = 8

_SLACK = 0.3  # Programs round paper sizes, and a hair too much is no reason to scale.
_WORTH_TRIMMING = 2.0
_MARK_GAP = 1.0
_MARK_LENGTH = 7.0


def impose_booklet(
    pdf: bytes,
    *,
    name: str,
    paper: Size,
    flip: Flip = "short",
    sides: Sides = "both",
    reverse: bool = False,
    keep_back_cover: bool = True,
) -> bytes:
    """Landscape sheets for saddle stitch, outermost first. `name` is the file's, for messages."""
    check_printing(flip, sides)
    sheet = paper.landscape
    half = Size(sheet.width / 2, sheet.height)
    with opened(pdf, name) as document:
        leaves = _leaves(document, name)
        trim = _trim(leaves, half)
        bleed = min(leaf.bleed for leaf in leaves) if trim else 0
        pages = _padded(leaves, -(-len(leaves) // 4) * 4, keep_back_cover)
        sheets = []
        for low in range(0, len(pages) // 2, 2):
            front, back = Side(sheet), Side(sheet, turned=flip == "long")
            _spread(front, pages[-1 - low], pages[low], half, bleed)
            _spread(back, pages[low + 1], pages[-2 - low], half, bleed)
            if trim:
                _mark_trim(front, trim, bleed)
            sheets.append((front, back))
        printed = [side.as_page(document) for side in in_print_order(sheets, sides, reverse)]
        replace_pages(document, printed, duplex=flip if sides == "both" else None)
        return saved(document)


def impose_mini(pdf: bytes, *, name: str, paper: Size) -> bytes:
    """Up to eight pages on one side of one landscape sheet."""
    cell = mini_page(paper)
    side = Side(paper.landscape)
    with opened(pdf, name) as document:
        if len(document.pages) > MINI_PAGES:
            raise HackpressError(
                f"{name}: a mini-zine holds {MINI_PAGES} pages, and this has {len(document.pages):,}. "
                "Shorten it, or use --impose booklet."
            )
        pages = _padded(_leaves(document, name), MINI_PAGES, keep_back_cover=True)
        for row, numbers in enumerate(MINI_ROWS):
            for column, number in enumerate(numbers):
                if leaf := pages[number - 1]:
                    scale = _scale(leaf, cell)
                    width, height = (
                        min(part * scale, most) for part, most in zip(leaf.size, cell, strict=True)
                    )
                    x, y = (column + 0.5) * cell.width, (row + 0.5) * cell.height
                    at = Rect(x - width / 2, y - height / 2, width, height)
                    side.place(leaf, at, at, scale=scale, turned=row == 0)
        _mark_mini(side, cell)
        replace_pages(document, [side.as_page(document)], duplex=None)
        return saved(document)


def _leaves(pdf: Pdf, name: str) -> list[Leaf]:
    for number, page in enumerate(pdf.pages, 1):
        contents = page.obj.get(Name.Contents)
        try:
            for part in contents if isinstance(contents, Array) else [contents]:
                if isinstance(part, Stream):
                    part.read_bytes()
        except PdfError:
            raise HackpressError(
                f"{name}: the PDF is broken: page {number} can't be read. Export or download it again."
            ) from None
    flatten(pdf, name)
    return [Leaf(pdf, page) for page in pdf.pages]


def _padded(leaves: Sequence[Leaf], count: int, keep_back_cover: bool) -> list[Leaf | None]:
    split = len(leaves) - 1 if keep_back_cover and len(leaves) > 1 else len(leaves)
    return [*leaves[:split], *[None] * (count - len(leaves)), *leaves[split:]]


def _scale(leaf: Leaf, room: Size) -> float:
    if leaf.size.width <= room.width + _SLACK and leaf.size.height <= room.height + _SLACK:
        return 1
    return min(room.width / leaf.size.width, room.height / leaf.size.height)


def _trim(leaves: Sequence[Leaf], half: Size) -> Size | None:
    """The size to cut the booklet to. One cut goes through every page, so it is the largest one's."""
    trim = Size(max(leaf.size.width for leaf in leaves), max(leaf.size.height for leaf in leaves))
    spare = half.width - trim.width, (half.height - trim.height) / 2
    return trim if min(spare) >= -_SLACK and max(spare) >= _WORTH_TRIMMING else None


def _spread(side: Side, left: Leaf | None, right: Leaf | None, half: Size, bleed: float) -> None:
    for leaf, is_left in ((left, True), (right, False)):
        if leaf:
            scale = _scale(leaf, half)
            width, height = leaf.size.width * scale, leaf.size.height * scale
            at = Rect(half.width - width * is_left, (half.height - height) / 2, width, height)
            clip = Rect(at.x - bleed * is_left, at.y - bleed, width + bleed, height + 2 * bleed)
            side.place(leaf, at, clip, scale=scale)


def _mark_trim(side: Side, trim: Size, bleed: float) -> None:
    fold, middle = side.size.width / 2, side.size.height / 2
    clear = bleed + _MARK_GAP
    spare = Size(fold - trim.width, middle - trim.height / 2)
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = fold + across * trim.width, middle + down * trim.height / 2
            # With no paper to print on beyond a corner, the mark runs along the cut on its waste side.
            if spare.width >= _WORTH_TRIMMING:
                if spare.height >= MARGIN + bleed:
                    side.line(x, y + down * clear, x, y + down * (clear + _MARK_LENGTH))
                else:
                    beside = x + across * LINE / 2
                    side.line(beside, y, beside, y - down * (MARGIN + _MARK_LENGTH))
            if spare.height >= _WORTH_TRIMMING:
                if spare.width >= MARGIN + bleed:
                    side.line(x + across * clear, y, x + across * (clear + _MARK_LENGTH), y)
                else:
                    beside = y + down * LINE / 2
                    side.line(x, beside, x - across * (MARGIN + _MARK_LENGTH), beside)
    if spare.height > clear:
        for down in (-1, 1):
            y = middle + down * (trim.height / 2 + clear)
            side.line(fold, y, fold, y + down * _MARK_LENGTH, dashed=True)


def _mark_mini(side: Side, cell: Size) -> None:
    width, height = side.size
    reach = MARGIN + 4
    for column in (1, 2, 3):
        x = column * cell.width
        side.line(x, 1, x, reach, dashed=True)
        side.line(x, height - 1, x, height - reach, dashed=True)
    side.line(1, cell.height, reach, cell.height, dashed=True)
    side.line(width - 1, cell.height, width - reach, cell.height, dashed=True)
    side.line(cell.width, cell.height, 3 * cell.width, cell.height)
