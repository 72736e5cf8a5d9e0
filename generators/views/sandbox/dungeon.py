"""A region's dungeon: the pages that it would have alone, with its clues and the region's marks."""

from msgspec.structs import replace

from ...model.region import Site, whole_dungeon
from ..dungeon import dungeon_map
from ..marking import remarked
from ..parts import Block, KeyedMap, Line, Section, with_texts
from .backlinks import Backlinks
from .plots import clue_sections, hideout_sections, lead_sections
from .references import References, anchor_of


def _in_region(refs: References, site: Site, section: Section) -> Section:
    """Return a section whose keys are paths in the region, and whose `trap` of entry 4 is `s3.4.trap`."""
    assert site.dungeon
    scope, room = refs.scope(site), section.entry
    places = {each.id: place for place, each in enumerate(site.dungeon.rooms)}
    within = scope.at("dungeon", "rooms", places[room]) if room else scope.at("dungeon")

    def part(name: str) -> str:
        if name in ("boss", "prize") or not room:
            return name and f"{site.id}.{name}"
        return name and f"{site.id}.{room}" + ("" if name == "room" else f".{name}")

    def key(names: str) -> str:
        of_site = ("name", "notes") if not room else ()
        return " ".join((scope if each in of_site else within).key(each) for each in names.split())

    def text(old: str) -> str:
        return remarked(old, lambda span: span._replace(part=part(span.part), key=key(span.key)))

    def line(old: Line) -> Line:
        return replace(old, part=part(old.part), key=key(old.key))

    section = replace(section, title=text(section.title), lines=tuple(map(line, section.lines)))
    return replace(with_texts(section, text), entry=None, part=part(section.part))


def site_dungeon_map(refs: References, site: Site, backlinks: Backlinks) -> KeyedMap:
    keyed = dungeon_map(whole_dungeon(refs.region, site))
    opening = Section("site", "", (), anchor=anchor_of(site.id))
    blocks: list[Block] = []
    for old in (
        keyed.blocks if keyed.blocks and keyed.blocks[0][0].id == "site" else [(opening,), *keyed.blocks]
    ):
        block = tuple(_in_region(refs, site, each) for each in old)
        if block[0].id == "site":
            first = replace(block[0], part=site.id, anchor=opening.anchor)
            more = Section("site", "", tuple(backlinks.lines(site)))
            extras = (
                more,
                *lead_sections(refs, site),
                *clue_sections(refs, site.id),
                *hideout_sections(refs, site.id),
            )
            block = (first, *refs.linked(extras, site.id))
        elif block[0].id == "room":
            clues = refs.linked(tuple(clue_sections(refs, site.id, old[0].entry)), site.id)
            block = (block[0], *clues, *block[1:])
        blocks.append(block)
    return keyed._replace(
        blocks=blocks, subtitle=f"{refs.words.hex} {site.hex}", title_key=refs.scope(site).key("name")
    )
