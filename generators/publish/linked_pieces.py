"""A zine's pieces for chapters and maps that refer to each other."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from ..maps import MapSheet
from ..views.marking import UNKNOWN_PAGE, Span, remarked, spans_of, spliced
from ..views.parts import Block, Chapter, KeyedMap, Section, with_texts
from .map_pages import maps_for_page, sheets_in_text
from .zine_pieces import MapSpot, PieceKind, ZinePiece, ZineSpace

_ON_SCREEN = (170, 200)  # mm


def _spots(keyed_map: KeyedMap, sheet: MapSheet) -> tuple[MapSpot, ...]:
    across, down = 100 / sheet.width_mm, 100 / sheet.height_mm
    return tuple(
        MapSpot(
            *keyed_map.links[each.key],
            each.x * across,
            each.y * down,
            each.width * across,
            each.height * down,
        )
        for each in sheet.spots
        if each.key in keyed_map.links
    )


def _map_pieces(keyed_map: KeyedMap, space: ZineSpace) -> list[ZinePiece]:
    if space.paged and space.page:
        sheets = sheets_in_text(keyed_map, space.page)
        svgs = [sheets[0].svg] if len(sheets) == 1 else maps_for_page(keyed_map, space.page)
        return [ZinePiece("plan", svg=svg) for svg in svgs]
    if space.page and keyed_map.links:
        (sheet,) = keyed_map.draw_sheets(*_ON_SCREEN)
        return [ZinePiece("plan", svg=sheet.svg, spots=_spots(keyed_map, sheet))]
    return [ZinePiece("plan", svg=keyed_map.draw_whole())]


def _with_whole_tables(blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks with each table in one piece, where it was cut in two for a sheet's columns."""
    whole: list[Block] = []
    for block in blocks:
        first, *rest = block
        if whole and first.columns and first.columns == whole[-1][-1].columns and not first.title:
            *before, last = whole[-1]
            whole[-1] = (*before, replace(last, lines=(*last.lines, *first.lines)), *rest)
        else:
            whole.append(block)
    return whole


def _block_pieces(block: Block) -> Iterator[ZinePiece]:
    """Each anchor starts a piece, since a zine knows the pages of whole pieces only."""
    starts = [
        place
        for place, section in enumerate(block)
        if not place or section.anchor or (section.title and not block[place - 1].major)
    ]
    for start, end in zip(starts, [*starts[1:], len(block)], strict=True):
        first, *rest = block[start:end]
        # A long list may be split, as a table may.
        is_list = first.id == "rumors" or any(line.kind in ("row", "item") for line in block[end - 1].lines)
        kind: PieceKind = "table" if is_list else "room"
        depth = 2 if block[0].major and start else 1
        yield ZinePiece(kind, (replace(first, anchor=""), *rest), anchor=first.anchor, depth=depth)


def linked_pieces(chapters: Sequence[Chapter | KeyedMap], space: ZineSpace) -> Iterator[ZinePiece]:
    """Yield each chapter's title and blocks. A map follows the opening words of its key."""
    for chapter in chapters:
        if isinstance(chapter, KeyedMap):
            blocks, maps = chapter.blocks, _map_pieces(chapter, space)
        else:
            blocks, maps = [block for band in chapter.bands for block in band.blocks], []
        pieces = [piece for block in _with_whole_tables(blocks) for piece in _block_pieces(block)]
        if isinstance(chapter, KeyedMap) and chapter.for_players:
            yield from (*maps, *(replace(each, depth=0) for each in pieces))
            continue
        if pieces and pieces[0].sections[0].title == chapter.title:
            first, *rest = pieces[0].sections
            pieces[0] = replace(pieces[0], sections=(replace(first, title=""), *rest))
        yield ZinePiece("title", (Section("part", chapter.title, (), chapter.subtitle, major=True),))
        yield from (*pieces[:1], *maps, *pieces[1:])


def with_own_anchors(
    pieces: Sequence[ZinePiece], prefix: str, page_of: Callable[[str], str] | None
) -> list[ZinePiece]:
    """Return a block's pieces with `prefix` before each anchor, and with links as their only marks.

    `page_of` gives what stands for the page of an anchor. Without it, references have no pages.
    """
    anchors = {piece.anchor for piece in pieces if piece.anchor}

    def as_link(span: Span) -> Span:
        if span.link not in anchors:
            return Span(0, 0, "", "")
        return Span(span.start, span.end, "", "", prefix + span.link)

    def text(old: str) -> str:
        for start, end, *_, anchor in reversed([each for each in spans_of(old) if each.page_of]):
            if page_of and anchor in anchors:
                start += old[start:end].index(UNKNOWN_PAGE)
                old = spliced(old, start, start + len(UNKNOWN_PAGE), page_of(prefix + anchor))
            else:
                old = spliced(old, start, end, "")
        return spliced(remarked(old, as_link), 0, 0, "")  # Splicing drops the marks that are empty.

    def section(old: Section) -> Section:
        lines = tuple(replace(line, part="", key="") for line in with_texts(old, text).lines)
        return replace(old, title=text(old.title), aside=text(old.aside), lines=lines, part="")

    return [
        replace(
            piece,
            sections=tuple(map(section, piece.sections)),
            anchor=piece.anchor and prefix + piece.anchor,
            spots=tuple(replace(each, anchor=prefix + each.anchor) for each in piece.spots),
        )
        for piece in pieces
    ]
