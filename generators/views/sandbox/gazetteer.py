"""A whole region in reading order: its map, mystery, factions, hexes, travel, towns, dungeons and people."""

from functools import partial

from msgspec.structs import replace

from ...maps.hexes import HexWords, Marker, MarkerKind, draw_region
from ...mechanics import advancement_of
from ...model.region import Region, Site
from ...slots import fill
from ...words import upper_first
from ..marking import marked
from ..parts import (
    Band,
    Block,
    Chapter,
    Column,
    KeyedMap,
    Line,
    MapLink,
    Section,
    paragraph,
    paragraphs,
    shortened,
)
from .backlinks import Backlinks
from .dungeon import site_dungeon_map
from .people import MAX_TITLE_LENGTH, aged_trade
from .plots import factions_chapter, mystery_chapter
from .references import References, anchor_of
from .town import town_map
from .wilds import hexes_chapter, travel_chapter

_MAP_HEIGHT = 178  # mm
_MAX_MAP_HEIGHT = 215
_WHOLE_MAP = (200, 220)
_PEOPLE = "people"  # An anchor.


def region_title(region: Region) -> str:
    return shortened(region.name.strip(), MAX_TITLE_LENGTH) or region.rules.words.region


def _marker_kind(region: Region, site: Site) -> MarkerKind:
    if site.about:
        return "village" if site.about.size == "village" else "town"
    return "seat" if any(each.seat == site.id for each in region.factions) else site.kind


def region_map(refs: References, blocks: list[Block], *, for_players: bool = False) -> KeyedMap:
    """The players see only the towns. If landmarks showed, a hex without one would betray its lair."""
    region, words = refs.region, refs.words
    shown = [each for each in region.sites if each.kind == "town" or not for_players]
    draw = partial(
        draw_region,
        region.hexes,
        [Marker(each.hex, _marker_kind(region, each), each.name) for each in shown],
        seed=str(region.map_wobble),
        words=HexWords(*(getattr(words, name) for name in HexWords._fields)),
        art=not region.options.no_art,
    )
    return KeyedMap(
        title=region_title(region),
        subtitle="" if for_players else upper_first(advancement_of(region.rules).stage(region.level)),
        blocks=blocks,
        for_players=for_players,
        draw_sheets=lambda width, height: [draw(width, min(height, _MAX_MAP_HEIGHT))],
        draw_whole=lambda: draw(*_WHOLE_MAP).svg,
        words=words,
        title_key="name",
        title_part="name",
        map_height=_MAP_HEIGHT,
        drawn_from=(draw.args, region.map_wobble),
        links={}
        if for_players
        else {each.hex: MapLink(anchor_of(each.id), f"{each.hex} {each.name}") for each in shown},
    )


def _beginning(refs: References) -> Block:
    region, words = refs.region, refs.words
    home = next((each.name for each in region.sites if each.about), "")
    lines = paragraphs(region.name, key="name") if len(region.name) > MAX_TITLE_LENGTH else []
    lines += paragraphs(fill(words.begin_in, town=home) if home else "")
    if region.mystery and region.mystery.problem:
        lines.append(
            paragraph(region.mystery.name or words.mystery, region.mystery.problem, key="mystery.problem")
        )
    lines += (*paragraphs(region.notes, words.notes, key="notes"), Line("note", text=words.how_to_use))
    return refs.linked((Section("begin", words.to_begin, tuple(lines)),))


def _first_anchor(chapter: Chapter | KeyedMap) -> str:
    blocks = chapter.blocks if isinstance(chapter, KeyedMap) else chapter.bands[0].blocks
    return blocks[0][0].anchor.removeprefix(anchor_of("")) if blocks else ""


def _contents(refs: References, chapters: list[Chapter | KeyedMap]) -> Block:
    columns = (Column("", 0.6), Column("", 0.3), Column("", 0.1, "right"))
    rows = tuple(
        Line("row", cells=(marked(each.title, link=anchor_of(key)), each.subtitle, refs.page_number(key)))
        for each in chapters
        if (key := _first_anchor(each))
    )
    return (Section("contents", refs.words.contents, rows, columns=columns),)


def _people_index(refs: References) -> Chapter:
    words = refs.words
    columns = (
        Column(words.name, 0.42),
        Column(words.trade, 0.36),
        Column(words.hex, 0.13),
        Column("", 0.09, "right"),
    )
    rows = [
        Line(
            "row",
            cells=(
                marked(each.name, link=anchor_of(each.id)),
                aged_trade(words, each),
                refs.hex_of(each.id),
                refs.page_number(each.id),
            ),
        )
        for each in sorted(refs.region.npcs, key=lambda each: each.name.casefold())
    ]
    half = (len(rows) + 1) // 2
    first, second = (
        Section("index", "", tuple(each), columns=columns) for each in (rows[:half], rows[half:])
    )
    blocks: list[Block] = [
        (replace(first, anchor=anchor_of(_PEOPLE), major=True),),
        (replace(second, major=True),),
    ]
    return Chapter(words.people, [Band(blocks)], sizes=(9.5, 9, 8.5, 8), notes=True)


def gazetteer(region: Region, *, paged: bool) -> list[Chapter | KeyedMap]:
    """Return the GM's chapters or, under the `player_map` option, the players' map alone.

    If it is `paged`, references have room for page numbers, and there are contents and an index.
    """
    refs = References(region, paged=paged)
    if region.options.player_map:
        return [region_map(refs, [], for_players=True)]
    backlinks = Backlinks(refs)
    chapters: list[Chapter | KeyedMap] = []
    if region.mystery:
        chapters.append(mystery_chapter(refs, region.mystery))
    if region.factions:
        chapters.append(factions_chapter(refs))
    chapters += (hexes_chapter(refs, backlinks), travel_chapter(refs))
    chapters += (town_map(refs, each, backlinks) for each in region.sites if each.about)
    chapters += (site_dungeon_map(refs, each, backlinks) for each in region.sites if each.dungeon)
    if not paged:
        return [region_map(refs, [_beginning(refs)]), *chapters]
    if region.npcs:
        chapters.append(_people_index(refs))
    return [region_map(refs, [_beginning(refs), _contents(refs, chapters)]), *chapters]


def lone_town_map(region: Region) -> KeyedMap:
    refs = References(region, paged=False)
    return town_map(refs, region.sites[0], Backlinks(refs), for_players=bool(region.options.player_map))
