"""A dungeon as blocks and as map sheets. Nothing here knows of pages."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from .. import maps
from ..mechanics import advancement_of, health_of
from ..mechanics.marks import Marks
from ..mechanics.money import coins_text
from ..model.dungeon import Boss, Dungeon, Room, current_plan
from ..model.encounter import DANGEROUS, Encounter, Loot
from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..slots import fill, form_for
from ..words import as_sentence, join_words, lower_title, upper_first
from .foe import (
    ally_line,
    ally_lines,
    health_counters,
    rating_line,
    special_lines,
    stats_text,
    uncounted_note,
)
from .loot import loot_text
from .marking import ENTRY, Scope, joined, marked, reworded
from .parts import (
    Block,
    KeyedMap,
    Line,
    Section,
    inline,
    join_nonempty,
    of_entry,
    paragraph,
    paragraphs,
    shortened,
)

_MAX_TITLE_LENGTH = 40
_LETTERS_PER_LINE = 72  # In a usual column.
_MAX_ROOMS_NAMED = 6
_BOSS = Scope("boss.")
_OCCUPANT_PARTS = ("reaction", "hp", "doing", "loot.")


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
    return shortened(dungeon.name.strip(), _MAX_TITLE_LENGTH) or dungeon.rules.words.dungeon


def dungeon_subtitle(dungeon: Dungeon) -> str:
    stage = advancement_of(dungeon.rules).stage(dungeon.level)
    return upper_first(join_nonempty(", ", shortened(dungeon.habitat, 20), stage))


def dungeon_key(dungeon: Dungeon) -> DungeonKey:
    plan = current_plan(dungeon)
    foes = [*dungeon.wandering, *(room.encounter for room in dungeon.rooms if room.encounter)]
    rooms = [_room_block(dungeon, plan, room) for room in dungeon.rooms]
    return DungeonKey(
        _site_blocks(dungeon),
        _rumor_blocks(dungeon),
        _wandering_blocks(dungeon),
        rooms + uncounted_note(dungeon.rules.words, foes),
    )


def _map_words(words: Words) -> maps.MapWords:
    return maps.MapWords(*(getattr(words, name) for name in maps.MapWords._fields))


def dungeon_map(dungeon: Dungeon) -> KeyedMap:
    """Return the GM's map with its key or, under the `player_map` option, the players' map alone."""
    plan = current_plan(dungeon)
    for_players = bool(dungeon.options.player_map)
    traps = [room.id for room in dungeon.rooms if room.trap or room.contents == "trap"]
    on_map = _map_words(dungeon.rules.words)
    return KeyedMap(
        title=dungeon_title(dungeon),
        subtitle="" if for_players else dungeon_subtitle(dungeon),
        blocks=[] if for_players else dungeon_key(dungeon).blocks,
        for_players=for_players,
        draw_sheets=partial(maps.draw_sheets, plan, player=for_players, traps=traps, words=on_map),
        draw_whole=partial(maps.draw, plan, player=for_players, traps=traps, words=on_map),
        words=dungeon.rules.words,
        title_key="name",
    )


def _with_room_numbers(words: Words, text: str, rooms: list[Room]) -> str:
    """Return the text followed by the rooms that it speaks of, as in "(Rooms 2 and 5.)"."""
    if not text or not rooms:
        return text
    numbers = [str(room.id) for room in rooms[:_MAX_ROOMS_NAMED]]
    if len(rooms) > _MAX_ROOMS_NAMED:
        numbers.append(words.other_rooms)
    where = fill(form_for(words.in_rooms, len(rooms)), rooms=join_words(numbers, words.and_word))
    return f"{text} ({where}.)"


def _rooms_with(dungeon: Dungeon, creature: str) -> list[Room]:
    if not creature:
        return []
    return [room for room in dungeon.rooms if room.encounter and room.encounter.creature == creature]


def _site_blocks(dungeon: Dungeon) -> list[Block]:
    words = dungeon.rules.words
    lines = paragraphs(dungeon.name, key="name") if len(dungeon.name.strip()) > _MAX_TITLE_LENGTH else []
    lines += paragraphs(dungeon.was, words.site_once, key="was")
    lines += paragraphs(
        _with_room_numbers(words, dungeon.now, _rooms_with(dungeon, dungeon.holder)),
        words.site_now,
        key="now",
    )
    if boss := dungeon.boss:
        lair = dungeon.boss_room
        lines += paragraphs(
            _with_room_numbers(
                words, as_sentence(join_nonempty(", ", boss.name, boss.role)), [lair] if lair else []
            ),
            words.boss,
            part="boss",
            key=_BOSS.filled(boss, "name", "role"),
        )
        lines += [] if lair else _boss_lines(words, boss)
    prize_rooms = [room for room in dungeon.rooms if room.prize]
    lines += paragraphs(
        _with_room_numbers(words, dungeon.hook, prize_rooms), words.hook, part="hook", key="hook"
    )
    lines += paragraphs(dungeon.notes, words.notes, key="notes")
    return [(Section("site", words.the_site, tuple(lines)),)] if lines else []


def _boss_lines(words: Words, boss: Boss) -> list[Line]:
    return [
        line
        for key in ("wants", "tactic", "deal")
        for line in paragraphs(getattr(boss, key), getattr(words, key), key=_BOSS.key(key))
    ]


def _rumor_blocks(dungeon: Dungeon) -> list[Block]:
    words = dungeon.rules.words
    lines = tuple(
        paragraph(
            f"{roll}. {words.rumor_true if rumor.true else words.rumor_false}",
            rumor.text,
            key=f"rumors.{roll - 1}.text",
        )
        for roll, rumor in enumerate(dungeon.rumors, 1)
    )
    return [(Section("rumors", words.rumors, lines, f"d{len(lines)}", part="rumors"),)] if lines else []


def _wandering_blocks(dungeon: Dungeon) -> list[Block]:
    if not dungeon.wandering:
        return []
    check = dungeon.rules.reference.get("encounter-check")
    lines = [Line("note", text=check.text)] if check and check.text else []
    lines += [_wanderer_line(dungeon, roll, foe) for roll, foe in enumerate(dungeon.wandering, 1)]
    return [
        (
            Section(
                "wandering",
                dungeon.rules.words.wandering,
                tuple(lines),
                f"d{len(dungeon.wandering)}",
                part="wandering",
            ),
        )
    ]


def _wanderer_line(dungeon: Dungeon, roll: int, foe: Encounter) -> Line:
    """Return a wandering creature as one paragraph, without what a room already says of it."""
    rules = dungeon.rules
    room_id = _room_describing(dungeon, foe)
    scope = Scope(parts=()).at("wandering", roll - 1)
    opening = _opening_line(replace(foe, look="") if room_id else foe, scope, f"{roll}. ")
    sentences = [opening.text, *map(_inline_text, _warning_lines(rules.words.warning, foe, scope))]
    if foe.kind == "creature":
        health = health_of(rules).group_health_text(foe)
        sentences.append(joined("", (join_nonempty(" · ", stats_text(rules, foe, scope), health), ".")))
    if room_id:
        sentences.append(fill(rules.words.see_room, room=room_id))
    else:
        sentences += map(_inline_text, special_lines(foe, scope))
    for place, ally in enumerate(foe.allies):
        own = scope.at("allies", place)
        line = ally_line(rules, ally, own, health_of(rules).group_health_text(ally))
        sentences += map(_inline_text, (line, *special_lines(ally, own)))
    sentences += map(_inline_text, _closing_lines(rules, foe, scope))
    return replace(opening, text=join_nonempty(" ", *sentences))


def _room_describing(dungeon: Dungeon, foe: Encounter) -> int | None:
    """Return the id of the first room that has the same creature, with the same specials."""
    specials = [special.name for special in foe.specials]
    for room in _rooms_with(dungeon, foe.creature):
        if room.encounter and [special.name for special in room.encounter.specials] == specials:
            return room.id
    return None


def _inline_text(line: Line) -> str:
    """Return a paragraph as "Lead: text.", to stand inside another."""
    return inline(line, _sentence(join_nonempty(": ", line.lead.rstrip(".:"), line.text)))


def _sentence(text: str) -> str:
    """Return `as_sentence` of a text, with its marks."""
    return reworded(text, as_sentence(text))


def _has_warning(foe: Encounter | None) -> bool:
    """Return whether the encounter's sign is that of a danger, which the party should see in time."""
    return bool(foe and foe.sign and foe.threat and foe.threat.word in DANGEROUS)


def _warning_lines(lead: str, foe: Encounter, scope: Scope) -> list[Line]:
    return paragraphs(foe.sign, lead, key=scope.key("sign")) if _has_warning(foe) else []


def _opening_line(foe: Encounter, scope: Scope, label: str = "", boss: str = "") -> Line:
    name = joined("", (label, scope.text(foe.name, "name")))
    if boss and boss != foe.name:
        name = joined("", (boss, " (", scope.text(lower_title(foe.name), "name"), ")"))
    if foe.number and not (boss and foe.number == 1):
        name = joined(" ", (name, scope.text(f"×{foe.number:,}", "number")))
    distance, doing = scope.text(foe.distance, "distance"), scope.text(foe.doing, "doing", "doing")
    scene = _sentence(join_nonempty(", ", distance, doing))
    keys = ("look", "text") if _has_warning(foe) else ("look", "sign", "text")
    text = join_nonempty(" ", scene, *(scope.text(getattr(foe, key), key) for key in keys))
    return Line("text", joined("", (name, ",")), text) if scene else paragraph(name, text)


def _closing_lines(rules: SavedRules, foe: Encounter, scope: Scope) -> Iterator[Line]:
    """Yield an encounter's wants, reaction, loot, notes and rating."""
    yield from paragraphs(foe.wants, rules.words.wants, key=scope.key("wants"))
    if foe.reaction:
        reactions = [
            scope.text(reaction.text or as_sentence(reaction.name), f"reaction.{place}.text")
            for place, reaction in enumerate(foe.reaction)
        ]
        yield paragraph(
            rules.words.reaction, joined(f" {rules.words.then}: ", reactions), part=scope.part("reaction")
        )
    if loot := loot_text(rules, foe.loot or Loot(), scope):
        yield paragraph(rules.words.loot, loot, part=scope.part("loot"))
    yield from paragraphs(foe.notes, rules.words.notes, key=scope.key("notes"))
    if foe.threat:
        yield rating_line(rules.words, foe.threat)


def _width_in_letters(marks: Marks) -> int:
    label_width = 8 if any(marks.labels) else 0
    return len(marks.labels) * (label_width + 3 * marks.inner + 2)


def _stat_lines(rules: SavedRules, foe: Encounter, scope: Scope) -> list[Line]:
    """Return a creature's numbers and its health counters, on one line if they fit."""
    stats = stats_text(rules, foe, scope)
    counters = health_counters(rules, foe, scope) if foe.number or foe.hp else Line()
    label = counters.lead or (rules.words.hp if foe.hp else "")
    if counters.marks and len(stats) + len(label) + _width_in_letters(counters.marks) > _LETTERS_PER_LINE:
        return [Line(text=stats), replace(counters, lead="", text=label)]
    text = join_nonempty(" · ", marked(stats, part="creature"), label)
    return [replace(counters, lead="", text=text)]


def _occupant_lines(rules: SavedRules, foe: Encounter, room: Room, boss: str) -> Iterator[Line]:
    # Where a room has a hoard, `loot` means that.
    scope = Scope("encounter.", _OCCUPANT_PARTS if room.loot else (*_OCCUPANT_PARTS, "loot"))
    yield from _warning_lines(rules.words.warning_at_door, foe, scope)
    yield _opening_line(foe, scope, boss=boss)
    if foe.kind == "creature":
        yield from _stat_lines(rules, foe, scope)
    yield from special_lines(foe, scope)
    for place, ally in enumerate(foe.allies):
        # Followers of the leader's own kind have the specials that were just given.
        own = replace(ally, specials=()) if ally.specials == foe.specials else ally
        yield from ally_lines(rules, own, scope.at("allies", place))
    yield from _closing_lines(rules, foe, scope)


def _exits_line(words: Words, plan: maps.Plan, room_id: int, warned: Collection[int]) -> Line:
    def letter(side: maps.Side) -> str:
        return str(getattr(words, f"exit_{side}"))

    exits = []
    if plan.entrance.room == room_id:
        exits.append(f"{letter(plan.entrance.side)} {words.steps_out}")
    for way in maps.exits(plan, room_id):
        leads = fill(words.exit_to, door=getattr(words, f"door_{way.door}"), room=way.to)
        text = f"{letter(way.side)}\N{NO-BREAK SPACE}{leads}"
        if way.door == "locked":
            text += f" ({words.no_key if way.key is None else fill(words.key_in, room=way.key)})"
        if way.to in warned:
            text += f" ({words.see_warning})"
        exits.append(text)
    if plan.stairs and plan.stairs.room == room_id:
        exits.append(f"{letter(plan.stairs.side)} {words.stairs_down}")
    return Line("note", text=f"{words.exits}: {'; '.join(exits) or words.no_exits}.")


def _find_line(name: str, where: str, text: str, part: str = "") -> Line:
    """Return a thing to be found in a room, with where it lies if that is known."""
    if not where:
        return paragraph(name, text, part=part)
    return Line("text", joined("", (name, ",")), joined(" ", (_sentence(where), text)), part=part)


def _treasure_lines(rules: SavedRules, room: Room) -> Iterator[Line]:
    if room.prize:
        price = f" ({coins_text(rules, room.prize_value)})" if room.prize_value else ""
        text = join_nonempty(" ", as_sentence(upper_first(room.prize) + price), room.prize_text)
        yield paragraph(rules.words.prize, text, key=ENTRY.filled(room, "prize", "prize_value", "prize_text"))
    if hoard := loot_text(rules, room.loot or Loot(), ENTRY):
        yield _find_line(rules.words.hoard, marked(room.loot_where, key="loot_where"), hoard, "loot")
    for place, key in enumerate(room.keys):
        one, other = key.opens
        scope = ENTRY.at("keys", place)
        name, where = scope.text(upper_first(key.name), "name"), scope.text(key.where, "where")
        yield _find_line(name, where, fill(rules.words.key_opens, one=one, other=other))


def _room_block(dungeon: Dungeon, plan: maps.Plan, room: Room) -> Block:
    rules, boss = dungeon.rules, dungeon.boss if room is dungeon.boss_room else None
    shape = next(each for each in plan.rooms if each.id == room.id)
    name = shortened(room.name, _MAX_TITLE_LENGTH)
    lines = paragraphs(room.name, key="name") if name != room.name else []
    lines += paragraphs(f"{room.text} {room.dressing}", key=ENTRY.filled(room, "text", "dressing"))
    title = marked(f"{room.id}. {name}".strip(), key="name")
    sections = [
        Section("room", title, tuple(lines), maps.describe_room(shape, _map_words(rules.words)), part="room")
    ]
    if room.encounter:
        occupant = tuple(_occupant_lines(rules, room.encounter, room, boss.name if boss else ""))
        sections.append(Section("room-creature", "", occupant, part="creature"))
    before_boss, sections = of_entry(room.id, tuple(sections)), []
    if trap := room.trap:
        trigger = as_sentence(fill(rules.words.trap_trigger, trigger=trap.trigger)) if trap.trigger else ""
        texts = {"sign": trap.sign, "trigger": trigger, "effect": trap.effect}
        text = join_nonempty(" ", *(marked(each, key=f"trap.{key}") for key, each in texts.items()))
        line = paragraph(marked(f"{rules.words.trap}: {trap.name}", key="trap.name"), text)
        sections.append(Section("room-trap", "", (line,), part="trap"))
    if room.special:
        line = paragraph(
            marked(room.special.name, key="special.name"), marked(room.special.text, key="special.text")
        )
        sections.append(Section("room-special", "", (line,), part="special"))
    last_lines = (
        *_treasure_lines(rules, room),
        *paragraphs(room.notes, rules.words.notes, key="notes"),
        _exits_line(
            rules.words, plan, room.id, [each.id for each in dungeon.rooms if _has_warning(each.encounter)]
        ),
    )
    # The boss is the site's, and so is not marked as the room's.
    boss_lines = tuple(_boss_lines(rules.words, boss)) if boss else ()
    return (
        *before_boss,
        *([Section("room-creature", "", boss_lines, part="boss")] if boss_lines else []),
        *of_entry(room.id, (*sections, Section("room-ways", "", last_lines))),
    )
