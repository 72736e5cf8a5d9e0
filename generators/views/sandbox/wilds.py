"""A region's key of hexes, and its chapter on travel."""

from msgspec.structs import replace

from ...maps.hexes import MILES_PER_HEX
from ...model.encounter import Encounter
from ...model.links import name_key
from ...model.region import Going, Site
from ...model.walk import find_all
from ...slots import fill
from ...words import lower_first
from ..dungeon_foes import resident_lines, wanderer_lines
from ..foe import uncounted_note
from ..loot import loot_text
from ..marking import Scope, joined, marked
from ..parts import (
    Band,
    Block,
    Chapter,
    Column,
    Line,
    Section,
    join_nonempty,
    paragraph,
    paragraphs,
    shortened,
)
from .backlinks import Backlinks
from .people import MAX_TITLE_LENGTH, PersonView
from .plots import clue_sections, hideout_sections, lead_sections, role_lines
from .references import References, anchor_of

TRAVEL = "travel"  # An anchor.


def hex_anchor(site: Site) -> str:
    """A town or a dungeon has pages of its own, which have its anchor."""
    return anchor_of(f"hex-{site.id}" if site.about or site.dungeon else site.id)


def _ground(refs: References, site: Site) -> str:
    words = refs.words
    here = next(each for each in refs.region.hexes if each.id == site.hex)
    ways = {
        words.legend_river: here.river_to and not here.crossing,
        words.legend_road: here.roads and not here.crossing,
        getattr(words, f"legend_{here.crossing}", ""): here.crossing,
    }
    return ", ".join(
        map(lower_first, (getattr(words, f"terrain_{here.terrain}"), *(key for key in ways if ways[key])))
    )


def _summary(refs: References, site: Site) -> list[Line]:
    """Return one line on a site that has pages of its own."""
    kind = getattr(refs.words, f"size_{site.about.size}") if site.about else refs.words.marker_dungeon
    text = site.about.origin if site.about else site.dungeon.was if site.dungeon else ""
    return [paragraph(joined("", (marked(kind, link=anchor_of(site.id)), refs.page(site.id, ", "))), text)]


def _site_block(refs: References, site: Site, backlinks: Backlinks) -> Block:
    words, scope, region = refs.words, refs.scope(site), refs.region
    title = marked(f"{site.hex} {shortened(site.name, MAX_TITLE_LENGTH - 10)}", key=scope.key("name"))
    first = Section("hex", title, (), _ground(refs, site), part=site.id, anchor=hex_anchor(site))
    if site.about or site.dungeon:
        return (replace(first, lines=tuple(_summary(refs, site))),)
    sign = region.mystery.sign if region.mystery and region.mystery.site == site.id else ""
    look = join_nonempty(" ", scope.text(site.text, "text"), marked(sign, key="mystery.sign"))
    lines = [
        *(paragraphs(site.name) if len(site.name) > MAX_TITLE_LENGTH - 10 else []),
        *([Line("note", text=look)] if look else []),
        *paragraphs(site.feature, key=scope.key("feature")),
        *paragraphs(site.notes, words.notes, key=scope.key("notes")),
    ]
    sections = [replace(first, lines=tuple(lines))]
    own = Scope(scope.path, ())
    if site.encounter:
        foes = tuple(resident_lines(refs.rules, site.encounter, own.at("encounter")))
        sections.append(Section("room-creature", "", foes, part=site.id))
    last = (
        [paragraph(words.hoard, hoard)]
        if site.loot and (hoard := loot_text(refs.rules, site.loot, own))
        else []
    )
    leaders = {each.leader for each in region.factions}
    for npc in (each for each in region.npcs if each.site == site.id and each.id not in leaders):
        view = PersonView(refs.rules, npc, refs.scope(npc), f"{npc.id}.")
        sections += (
            view.in_town(anchor_of(npc.id), *role_lines(refs, npc), with_specials=True),
            *clue_sections(refs, npc.id),
        )
    sections += (*lead_sections(refs, site), *clue_sections(refs, site.id), *hideout_sections(refs, site.id))
    arrivals = backlinks.arrivals(site)
    return refs.linked(
        (*sections, Section("room-ways", "", (*last, *arrivals, *backlinks.lines(site, *arrivals)))),
        site.id,
    )


def hexes_chapter(refs: References, backlinks: Backlinks) -> Chapter:
    sites = sorted(refs.region.sites, key=lambda each: each.hex)
    blocks = [_site_block(refs, each, backlinks) for each in sites]
    blocks += uncounted_note(refs.words, [each.encounter for each in sites if each.encounter])
    return Chapter(refs.words.hexes, [Band(blocks)], sizes=(9.5, 9, 8.5))


def _ground_name(refs: References, going: Going) -> str:
    label = f"legend_{going.terrain}" if going.terrain in ("road", "river") else f"terrain_{going.terrain}"
    return getattr(refs.words, label, going.terrain)


def _encounter_blocks(refs: References, place: int, going: Going) -> list[Block]:
    """Return a table as a block for each row, since the whole may be taller than a column."""
    part, blocks = f"{TRAVEL}.{going.terrain}", list[Block]()
    for row, foe in enumerate(going.encounters):
        lines = wanderer_lines(refs.rules, row + 1, foe, Scope(parts=()).at(TRAVEL, place, "encounters", row))
        title, die = ("", "") if row else (_ground_name(refs, going), f"d{len(going.encounters)}")
        blocks.append((Section("wandering", title, tuple(lines), die, part=part),))
    return blocks


def _neighborhoods(refs: References) -> list[Line]:
    words, region = refs.words, refs.region
    texts = [fill(words.near_lair, site=name_key(each.name)) for each in region.sites if each.encounter]
    texts += (
        fill(words.near_seat, site=name_key(refs.name(each.seat)), faction=name_key(each.name))
        for each in region.factions
        if each.members and refs.name(each.seat)
    )
    lines = [Line("item", text=each) for each in texts]
    return [*lines, Line("note", text=words.near_several)] if len(lines) > 1 else lines


def travel_chapter(refs: References) -> Chapter:
    words, region = refs.words, refs.region
    columns = (Column(words.ground, 0.22), Column(words.hours_a_hex, 0.13, "center"), Column("", 0.65))
    rows = tuple(
        Line(
            "row",
            cells=(_ground_name(refs, each), str(each.hours), each.text),
            key=f"{TRAVEL}.{at}.hours {TRAVEL}.{at}.text",
        )
        for at, each in enumerate(region.travel)
    )
    rule = Line("text", text=fill(words.travel_day, miles=MILES_PER_HEX))
    blocks: list[Block] = [
        (
            Section("travel", words.travel, (rule,), anchor=anchor_of(TRAVEL)),
            Section("going", "", rows, columns=columns),
        )
    ]
    weather = tuple(
        Line(
            "entry",
            text=join_nonempty(" ", each.text, each.effect),
            number=str(at + 1),
            key=Scope().at("weather", at).filled(each, "text", "effect"),
        )
        for at, each in enumerate(region.weather)
    )
    if weather:
        blocks.append(
            (Section("weather", words.weather, weather, f"d{len(weather)} {words.each_day}", part="weather"),)
        )
    if near := _neighborhoods(refs):
        blocks.append(refs.linked((Section("near", words.encounters, tuple(near)),)))
    blocks += (
        block for place, each in enumerate(region.travel) for block in _encounter_blocks(refs, place, each)
    )
    blocks += uncounted_note(words, list(find_all(region.travel, Encounter)))
    return Chapter(words.travel, [Band(blocks)], sizes=(9.5, 9, 8.5))
