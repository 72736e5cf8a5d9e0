"""Any PDF as a booklet to staple, or as a mini-zine folded from one sheet."""

from collections.abc import Sequence
from math import ceil

from pikepdf import Array, Name, Pdf, PdfError, Stream

from ..errors import HackpressError, mention
from .document import EXPORT_HINT, open_pdf, pdf_bytes
from .flatten import flatten
from .sheets import MARK_WIDTH, SheetSide, SourcePage, in_print_order, replace_pages
from .sizes import PRINTER_MARGIN, Flip, Rect, Sides, Size, check_creep, check_printing, mini_page_size

_MINI_ROWS = ((5, 4, 3, 2), (6, 7, 8, 1))  # Page numbers. The top row is upside down.
MINI_PAGES = 8

_TOLERANCE = 0.3  # Programs round paper sizes, and a hair too much is no reason to scale.
_MIN_TRIM = 2.0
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
    marks: bool = True,
    creep: float = 0,
) -> bytes:
    """Return landscape sheets for saddle stitch, outermost first. `name` is the file's, for messages.

    The innermost sheet's pages move `creep` mm toward the fold, and the other sheets' in proportion.
    """
    check_printing(flip, sides)
    check_creep(creep)
    sheet = paper.landscape
    half = Size(sheet.width / 2, sheet.height)
    with open_pdf(pdf, name) as document:
        sources = _source_pages(document, name)
        trim = _trim_size(sources, half)
        bleed = min(source.bleed for source in sources) if trim else 0
        pages = _pad_with_blanks(sources, ceil(len(sources) / 4) * 4, keep_back_cover)
        sheets = []
        for first in range(0, len(pages) // 2, 2):
            front, back = SheetSide(sheet), SheetSide(sheet, turned=flip == "long")
            shift = creep * first / max(len(pages) // 2 - 2, 1)
            _place_spread(front, pages[-1 - first], pages[first], half, bleed, shift)
            _place_spread(back, pages[first + 1], pages[-2 - first], half, bleed, shift)
            if trim and marks:
                _mark_trim(front, trim, bleed)
            sheets.append((front, back))
        printed = [side.as_page(document) for side in in_print_order(sheets, sides, reverse)]
        replace_pages(document, printed, duplex=flip if sides == "both" else None)
        return pdf_bytes(document)


def impose_mini(pdf: bytes, *, name: str, paper: Size, marks: bool = True) -> bytes:
    """Return up to eight pages on one side of one landscape sheet."""
    cell = mini_page_size(paper)
    side = SheetSide(paper.landscape)
    with open_pdf(pdf, name) as document:
        if len(document.pages) > MINI_PAGES:
            raise HackpressError(
                f"a mini-zine holds {MINI_PAGES} pages, and this has {len(document.pages):,}.",
                hint=f"Shorten it, or use {mention('impose')} booklet.",
                at=name,
            )
        pages = _pad_with_blanks(_source_pages(document, name), MINI_PAGES, keep_back_cover=True)
        for row, numbers in enumerate(_MINI_ROWS):
            for column, number in enumerate(numbers):
                if source := pages[number - 1]:
                    scale = _scale_to_fit(source, cell)
                    width = min(source.size.width * scale, cell.width)
                    height = min(source.size.height * scale, cell.height)
                    x, y = (column + 0.5) * cell.width, (row + 0.5) * cell.height
                    slot = Rect(x - width / 2, y - height / 2, width, height)
                    side.place(source, slot, slot, scale=scale, turned=row == 0)
        if marks:
            _mark_mini(side, cell)
        replace_pages(document, [side.as_page(document)], duplex=None)
        return pdf_bytes(document)


def _source_pages(pdf: Pdf, name: str) -> list[SourcePage]:
    """Return the pages ready to be placed, with their fields and annotations flattened."""
    for number, page in enumerate(pdf.pages, 1):
        contents = page.obj.get(Name.Contents)
        try:
            for part in contents if isinstance(contents, Array) else [contents]:
                if isinstance(part, Stream):
                    part.read_bytes()
        except PdfError:
            raise HackpressError(
                f"the PDF is broken: page {number} can't be read.", hint=EXPORT_HINT, at=name
            ) from None
    flatten(pdf, name)
    return [SourcePage(pdf, page) for page in pdf.pages]


def _pad_with_blanks(
    sources: Sequence[SourcePage], count: int, keep_back_cover: bool
) -> list[SourcePage | None]:
    """Return `count` pages, with None for each blank one that had to be added."""
    split = len(sources) - 1 if keep_back_cover and len(sources) > 1 else len(sources)
    return [*sources[:split], *[None] * (count - len(sources)), *sources[split:]]


def _scale_to_fit(source: SourcePage, space: Size) -> float:
    if source.size.width <= space.width + _TOLERANCE and source.size.height <= space.height + _TOLERANCE:
        return 1
    return min(space.width / source.size.width, space.height / source.size.height)


def _trim_size(sources: Sequence[SourcePage], half: Size) -> Size | None:
    """Return the size to cut the booklet to, if any: the largest page's, as one cut goes through all."""
    trim = Size(max(source.size.width for source in sources), max(source.size.height for source in sources))
    spare = half.width - trim.width, (half.height - trim.height) / 2
    return trim if min(spare) >= -_TOLERANCE and max(spare) >= _MIN_TRIM else None


def _place_spread(
    side: SheetSide, left: SourcePage | None, right: SourcePage | None, half: Size, bleed: float, shift: float
) -> None:
    for source, is_left in ((left, True), (right, False)):
        if source:
            scale = _scale_to_fit(source, half)
            width, height = source.size.width * scale, source.size.height * scale
            x = half.width - width if is_left else half.width
            slot = Rect(x, (half.height - height) / 2, width, height)
            # Neither bleed nor a shifted page crosses the fold.
            shown = width + bleed - shift
            clip = Rect(half.width - shown if is_left else x, slot.y - bleed, shown, height + 2 * bleed)
            side.place(source, slot._replace(x=x + shift if is_left else x - shift), clip, scale=scale)


def _mark_trim(side: SheetSide, trim: Size, bleed: float) -> None:
    fold, middle = side.size.width / 2, side.size.height / 2
    clearance = bleed + _MARK_GAP
    spare = Size(fold - trim.width, middle - trim.height / 2)
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = fold + across * trim.width, middle + down * trim.height / 2
            # With no paper to print on beyond a corner, the mark runs along the cut on its waste side.
            if spare.width >= _MIN_TRIM:
                if spare.height >= PRINTER_MARGIN + bleed:
                    side.draw_line(x, y + down * clearance, x, y + down * (clearance + _MARK_LENGTH))
                else:
                    beside = x + across * MARK_WIDTH / 2
                    side.draw_line(beside, y, beside, y - down * (PRINTER_MARGIN + _MARK_LENGTH))
            if spare.height >= _MIN_TRIM:
                if spare.width >= PRINTER_MARGIN + bleed:
                    side.draw_line(x + across * clearance, y, x + across * (clearance + _MARK_LENGTH), y)
                else:
                    beside = y + down * MARK_WIDTH / 2
                    side.draw_line(x, beside, x - across * (PRINTER_MARGIN + _MARK_LENGTH), beside)
    if spare.height > clearance:
        for down in (-1, 1):
            y = middle + down * (trim.height / 2 + clearance)
            side.draw_line(fold, y, fold, y + down * _MARK_LENGTH, dashed=True)


def _mark_mini(side: SheetSide, cell: Size) -> None:
    width, height = side.size
    reach = PRINTER_MARGIN + 4
    for column in (1, 2, 3):
        x = column * cell.width
        side.draw_line(x, 1, x, reach, dashed=True)
        side.draw_line(x, height - 1, x, height - reach, dashed=True)
    side.draw_line(1, cell.height, reach, cell.height, dashed=True)
    side.draw_line(width - 1, cell.height, width - reach, cell.height, dashed=True)
    side.draw_line(cell.width, cell.height, 3 * cell.width, cell.height)
