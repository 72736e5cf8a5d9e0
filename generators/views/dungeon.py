"""A dungeon as blocks and as map sheets. Nothing here knows of pages."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from .. import maps
from ..mechanics import advancement_of, health_of
from ..mechanics.marks import Marks
from ..model.dungeon import Dungeon, Room, current_plan
from ..model.encounter import Encounter, Loot
from ..model.saved_rules import SavedRules
from ..words import as_sentence, join_words, upper_first
from .foe import health_counters, rating_line, uncounted_note
from .loot import loot_text
from .parts import Block, KeyedMap, Line, Section, paragraph, paragraphs, shortened

_LONGEST_TITLE = 40
_LINE = 72  # Letters, in a usual column.
_MOST_ROOMS_NAMED = 6
_WAYS = {
    "none": "passage",
    "open": "door",
    "stuck": "stuck door",
    "locked": "locked door",
    "secret": "secret door",
}


class DungeonKey(NamedTuple):
    """A site's text, in reading order. `site`, `rumors` and `wandering` may be empty."""

    site: list[Block]
    rumors: list[Block]
    wandering: list[Block]
    rooms: list[Block]

    @property
    def blocks(self) -> list[Block]:
        return [*self.site, *self.rumors, *self.wandering, *self.rooms]


def dungeon_title(dungeon: Dungeon) -> str:
    return shortened(dungeon.name.strip(), _LONGEST_TITLE) or "Dungeon"


def dungeon_subtitle(dungeon: Dungeon) -> str:
    place = shortened(dungeon.habitat, 20)
    return upper_first(", ".join(filter(None, (place, advancement_of(dungeon.rules).stage(dungeon.level)))))


def dungeon_key(dungeon: Dungeon) -> DungeonKey:
    plan = current_plan(dungeon)
    foes = [*dungeon.wandering, *(room.encounter for room in dungeon.rooms if room.encounter)]
    rooms = [_room(dungeon.rules, plan, room) for room in dungeon.rooms]
    return DungeonKey(_site(dungeon), _rumors(dungeon), _wandering(dungeon), rooms + uncounted_note(foes))


def dungeon_map(dungeon: Dungeon) -> KeyedMap:
    """Return the GM's map with its key or, under the `player_map` option, the players' map alone."""
    plan, player = current_plan(dungeon), bool(dungeon.options.player_map)
    traps = [room.id for room in dungeon.rooms if room.trap or room.contents == "trap"]
    return KeyedMap(
        title=dungeon_title(dungeon),
        subtitle="" if player else dungeon_subtitle(dungeon),
        blocks=[] if player else dungeon_key(dungeon).blocks,
        for_players=player,
        draw_sheets=partial(maps.sheets, plan, player=player, traps=traps),
        draw_whole=partial(maps.draw, plan, player=player, traps=traps),
    )


def _in_rooms(ids: list[int]) -> str:
    shown = [*map(str, ids[:_MOST_ROOMS_NAMED]), *["others"] * (len(ids) > _MOST_ROOMS_NAMED)]
    return f" (Room{'s' * (len(ids) > 1)}\u00a0{join_words(shown)}.)" if ids else ""


def _rooms_of(dungeon: Dungeon, creature: str) -> list[Room]:
    return [
        room for room in dungeon.rooms if creature and room.encounter and room.encounter.creature == creature
    ]


def _site(dungeon: Dungeon) -> list[Block]:
    held = _in_rooms([room.id for room in _rooms_of(dungeon, dungeon.holder)])
    prized = _in_rooms([room.id for room in dungeon.rooms if room.prize])
    lines = (
        *(paragraphs(dungeon.name) if len(dungeon.name.strip()) > _LONGEST_TITLE else ()),
        *paragraphs(dungeon.was, "Once"),
        *paragraphs(dungeon.now and dungeon.now + held, "Now"),
        *paragraphs(dungeon.hook and dungeon.hook + prized, "Hook"),
        *paragraphs(dungeon.notes, "Notes"),
    )
    return [(Section("site", "The site", lines),)] if lines else []


def _rumors(dungeon: Dungeon) -> list[Block]:
    lines = tuple(
        paragraph(f"{roll}. {'True' if rumor.true else 'False'}", rumor.text)
        for roll, rumor in enumerate(dungeon.rumors, 1)
    )
    return [(Section("rumors", "Rumors", lines, f"d{len(lines)}"),)] if lines else []


def _wandering(dungeon: Dungeon) -> list[Block]:
    check = dungeon.rules.reference.get("encounter-check")
    lines = [Line("note", text=check.text)] if check and check.text else []
    lines += [_wanderer(dungeon, roll, foe) for roll, foe in enumerate(dungeon.wandering, 1)]
    table = Section("wandering", "Wandering", tuple(lines), f"d{len(dungeon.wandering)}")
    return [(table,)] if dungeon.wandering else []


def _wanderer(dungeon: Dungeon, roll: int, foe: Encounter) -> Line:
    """One paragraph. What a room already says of this creature is not said again."""
    rules = dungeon.rules
    home = _home_of(dungeon, foe)
    opening = _opening(replace(foe, look="") if home else foe, f"{roll}. ")
    parts = [opening.text]
    if foe.kind == "creature":
        health = health_of(rules).group_health_text(foe)
        parts.append(" · ".join(filter(None, (_stats(rules, foe), health))) + ".")
    parts += (
        [f"See room {home}."] if home else [_plain(paragraph(each.name, each.text)) for each in foe.specials]
    )
    parts += map(_plain, _dealings(rules, foe))
    return replace(opening, text=" ".join(filter(None, parts)))


def _home_of(dungeon: Dungeon, foe: Encounter) -> int | None:
    """The first room that describes such a creature."""
    alike = (
        room.id
        for room in _rooms_of(dungeon, foe.creature)
        if room.encounter
        and [each.name for each in room.encounter.specials] == [each.name for each in foe.specials]
    )
    return next(alike, None)


def _plain(line: Line) -> str:
    return as_sentence(": ".join(filter(None, (line.lead.rstrip(".:"), line.text))))


def _opening(foe: Encounter, label: str = "") -> Line:
    name = label + foe.name + (f" ×{foe.number:,}" if foe.number else "")
    scene = as_sentence(", ".join(filter(None, (foe.distance, foe.doing))))
    told = " ".join(filter(None, (scene, foe.look, foe.sign, foe.text)))
    return Line("text", f"{name},", told) if scene else paragraph(name, told)


def _stats(rules: SavedRules, foe: Encounter) -> str:
    cells = health_of(rules).stat_cells(foe)
    pairs = zip(cells[::2], cells[1::2], strict=True)
    return " · ".join(f"{name} {value}".strip() for name, value in pairs if value)


def _dealings(rules: SavedRules, foe: Encounter) -> Iterator[Line]:
    yield from paragraphs(foe.wants, "Wants")
    if foe.reaction:
        yield paragraph(
            "Reaction", " Then: ".join(each.text or as_sentence(each.name) for each in foe.reaction)
        )
    if carried := loot_text(rules, foe.loot or Loot(), []):
        yield paragraph("Loot", carried)
    yield from paragraphs(foe.notes, "Notes")
    if foe.threat:
        yield rating_line(foe.threat)


def _letters_in(marks: Marks) -> int:
    return len(marks.labels) * (8 * any(marks.labels) + 3 * marks.inner + 2)


def _resident(rules: SavedRules, foe: Encounter) -> Iterator[Line]:
    yield _opening(foe)
    if foe.kind == "creature":
        stats = _stats(rules, foe)
        boxes = health_counters(rules, foe) if foe.number or foe.hp else Line()
        name = boxes.lead or "HP" * bool(foe.hp)
        if boxes.marks and len(stats) + len(name) + _letters_in(boxes.marks) > _LINE:
            yield from (Line(text=stats), Line(text=name, marks=boxes.marks))
        else:
            yield Line(text=f"{stats} · {name}" if name else stats, marks=boxes.marks)
    yield from (paragraph(special.name, special.text) for special in foe.specials)
    yield from _dealings(rules, foe)


def _exits(plan: maps.Plan, room: int) -> Line:
    ways = [f"{plan.entrance.side[0].upper()} steps out"] * (plan.entrance.room == room)
    for way in maps.exits(plan, room):
        key = "" if way.door != "locked" else " (no key)" if way.key is None else f" (key in {way.key})"
        ways.append(f"{way.side[0].upper()}\u00a0{_WAYS[way.door]} to\u00a0{way.to}{key}")
    if plan.stairs and plan.stairs.room == room:
        ways.append(f"{plan.stairs.side[0].upper()} stairs down")
    return Line("note", text=f"Exits: {'; '.join(ways) or 'none'}.")


def _placed(name: str, where: str, text: str) -> Line:
    return Line("text", f"{name},", f"{as_sentence(where)} {text}") if where else paragraph(name, text)


def _finds(rules: SavedRules, room: Room) -> Iterator[Line]:
    if room.prize:
        yield paragraph("Prize", as_sentence(upper_first(room.prize)))
    if hoard := loot_text(rules, room.loot or Loot(), []):
        yield _placed("Hoard", room.loot_where, hoard)
    for key in room.keys:
        yield _placed(
            upper_first(key.name), key.where, "Opens the door between {} and {}.".format(*key.opens)
        )
    yield from paragraphs(room.notes, "Notes")


def _room(rules: SavedRules, plan: maps.Plan, room: Room) -> Block:
    shape = next(each for each in plan.rooms if each.id == room.id)
    name = shortened(room.name, _LONGEST_TITLE)
    lines = paragraphs(room.name) if name != room.name else []
    lines += paragraphs(f"{room.text} {room.dressing}")
    sections = [Section("room", f"{room.id}. {name}".strip(), tuple(lines), maps.describe(shape))]
    if room.encounter:
        sections.append(Section("room-creature", "", tuple(_resident(rules, room.encounter))))
    if trap := room.trap:
        trigger = trap.trigger and f"Set off by {as_sentence(trap.trigger)}"
        text = " ".join(filter(None, (trap.sign, trigger, trap.effect)))
        sections.append(Section("room-trap", "", (paragraph(f"Trap: {trap.name}", text),)))
    if room.special:
        sections.append(Section("room-special", "", (paragraph(room.special.name, room.special.text),)))
    return (*sections, Section("room-ways", "", (*_finds(rules, room), _exits(plan, room.id))))
