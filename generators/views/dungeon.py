"""A dungeon as blocks and as map sheets. Nothing here knows of pages."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from .. import maps
from ..mechanics import advancement_of
from ..mechanics.money import coins_text
from ..model.dungeon import Boss, Dungeon, Room, current_plan
from ..model.encounter import Loot
from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..slots import fill, form_for
from ..words import as_sentence, join_words, upper_first
from .dungeon_foes import has_warning, occupant_lines, rooms_with, sentence, wandering_blocks
from .foe import (
    uncounted_note,
)
from .loot import loot_text
from .marking import ENTRY, Scope, joined, marked
from .parts import (
    Block,
    KeyedMap,
    Line,
    Section,
    join_nonempty,
    of_entry,
    paragraph,
    paragraphs,
    shortened,
)

_MAX_TITLE_LENGTH = 40
_MAX_ROOMS_NAMED = 6
_BOSS = Scope("boss.")


class DungeonKey(NamedTuple):
    """A site's text, in reading order. `site`, `rumors` and `wandering` may be empty."""

    site: list[Block]
    rumors: list[Block]
    wandering: list[Block]
    rooms: list[Block]

    @property
    def blocks(self) -> list[Block]:
        rows = [row for block in self.wandering for section in block for row in _by_row(section)]
        return [*self.site, *self.rumors, *rows, *self.rooms]


def _by_row(table: Section) -> list[Block]:
    """Return the wandering table as a block for each row, since the whole may be taller than a column."""
    starts = [place for place, line in enumerate(table.lines) if line.kind == "text"][1:]
    first, *rest = (table.lines[start:end] for start, end in pairwise([0, *starts, len(table.lines)]))
    return [
        (replace(table, lines=first),),
        *((replace(table, title="", aside="", lines=each),) for each in rest),
    ]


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
        wandering_blocks(dungeon),
        rooms + uncounted_note(dungeon.rules.words, foes),
    )


def _map_words(words: Words) -> maps.MapWords:
    return maps.MapWords(*(getattr(words, name) for name in maps.MapWords._fields))


def _trapped_rooms(dungeon: Dungeon) -> list[int]:
    return [room.id for room in dungeon.rooms if room.trap or room.contents == "trap"]


def map_on_grid(dungeon: Dungeon) -> str:
    """Return the GM's or the players' map alone, as an SVG of whole squares."""
    return maps.draw_on_grid(
        current_plan(dungeon),
        player=bool(dungeon.options.player_map),
        traps=_trapped_rooms(dungeon),
        words=_map_words(dungeon.rules.words),
    )


def dungeon_map(dungeon: Dungeon) -> KeyedMap:
    """Return the GM's map with its key or, under the `player_map` option, the players' map alone."""
    plan = current_plan(dungeon)
    for_players = bool(dungeon.options.player_map)
    traps, on_map = _trapped_rooms(dungeon), _map_words(dungeon.rules.words)
    return KeyedMap(
        title=dungeon_title(dungeon),
        subtitle="" if for_players else dungeon_subtitle(dungeon),
        blocks=[] if for_players else dungeon_key(dungeon).blocks,
        for_players=for_players,
        draw_sheets=partial(maps.draw_sheets, plan, player=for_players, traps=traps, words=on_map),
        draw_whole=partial(maps.draw, plan, player=for_players, traps=traps, words=on_map),
        words=dungeon.rules.words,
        title_key="name",
        drawn_from=(plan, sorted(traps)),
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


def _site_blocks(dungeon: Dungeon) -> list[Block]:
    words = dungeon.rules.words
    lines = paragraphs(dungeon.name, key="name") if len(dungeon.name.strip()) > _MAX_TITLE_LENGTH else []
    lines += paragraphs(dungeon.was, words.site_once, key="was")
    lines += paragraphs(
        _with_room_numbers(words, dungeon.now, rooms_with(dungeon, dungeon.holder)),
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
    return Line("text", joined("", (name, ",")), joined(" ", (sentence(where), text)), part=part)


def _treasure_lines(rules: SavedRules, room: Room) -> Iterator[Line]:
    if room.prize:
        price = f" ({coins_text(rules, room.prize_value)})" if room.prize_value else ""
        text = join_nonempty(" ", as_sentence(upper_first(room.prize) + price), room.prize_text)
        yield paragraph(
            rules.words.prize,
            text,
            part="prize",
            key=ENTRY.filled(room, "prize", "prize_value", "prize_text"),
        )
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
        occupant = tuple(occupant_lines(rules, room.encounter, room, boss.name if boss else ""))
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
            rules.words, plan, room.id, [each.id for each in dungeon.rooms if has_warning(each.encounter)]
        ),
    )
    # The boss is the site's, and so is not marked as the room's.
    boss_lines = tuple(_boss_lines(rules.words, boss)) if boss else ()
    return (
        *before_boss,
        *([Section("room-creature", "", boss_lines, part="boss")] if boss_lines else []),
        *of_entry(room.id, (*sections, Section("room-ways", "", last_lines))),
    )
