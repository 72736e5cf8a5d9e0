"""The creatures of a dungeon, as its key and its wandering table show them."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from ..mechanics import health_of
from ..mechanics.marks import Marks
from ..model.dungeon import Dungeon, Room
from ..model.encounter import DANGEROUS, Encounter, Loot
from ..model.saved_rules import SavedRules
from ..slots import fill
from ..words import as_sentence, lower_title
from .foe import (
    ally_line,
    ally_lines,
    health_counters,
    rating_line,
    special_lines,
    stats_text,
)
from .icons import creature_icon
from .loot import loot_text
from .marking import Scope, joined, marked, reworded
from .parts import (
    Block,
    Line,
    Section,
    inline,
    join_nonempty,
    paragraph,
    paragraphs,
)

_LETTERS_PER_LINE = 72  # In a usual column.
_OCCUPANT_PARTS = ("reaction", "hp", "doing", "loot.")


def rooms_with(dungeon: Dungeon, creature: str) -> list[Room]:
    if not creature:
        return []
    return [room for room in dungeon.rooms if room.encounter and room.encounter.creature == creature]


def wandering_blocks(dungeon: Dungeon) -> list[Block]:
    if not dungeon.wandering:
        return []
    check = dungeon.rules.reference.get("encounter-check")
    lines = [Line("note", text=check.text)] if check and check.text else []
    lines += [
        line
        for place, foe in enumerate(dungeon.wandering)
        for line in wanderer_lines(
            dungeon.rules,
            place + 1,
            foe,
            Scope(parts=()).at("wandering", place),
            _room_describing(dungeon, foe),
        )
    ]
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


def wanderer_lines(
    rules: SavedRules, roll: int, foe: Encounter, scope: Scope, room_id: int | None = None
) -> list[Line]:
    """Return a wandering creature without what a room already says of it, and then how its meeting goes."""
    opening = _opening_line(replace(foe, look="") if room_id and not foe.allies else foe, scope, f"{roll}. ")
    sentences = [opening.text, *map(inline_text, _warning_lines(rules.words.warning, foe, scope))]
    if foe.kind == "creature":
        health = health_of(rules).group_health_text(foe)
        sentences.append(joined("", (join_nonempty(" · ", stats_text(rules, foe, scope), health), ".")))
    if room_id:
        sentences.append(fill(rules.words.see_room, room=room_id))
    else:
        sentences += map(inline_text, special_lines(foe, scope))
    for place, ally in enumerate(foe.allies):
        own = scope.at("allies", place)
        line = ally_line(rules, ally, own, health_of(rules).group_health_text(ally))
        sentences += map(inline_text, (line, *special_lines(ally, own)))
    if foe.threat:
        sentences.append(inline_text(rating_line(rules.words, foe.threat)))
    meeting = join_nonempty(" ", *map(inline_text, _closing_lines(rules, replace(foe, threat=None), scope)))
    lines = [replace(opening, text=join_nonempty(" ", *sentences), picture=creature_icon(rules, foe))]
    return [*lines, Line("note", text=meeting)] if meeting else lines


def _room_describing(dungeon: Dungeon, foe: Encounter) -> int | None:
    """Return the id of the first room that has the same creature, with the same specials."""
    specials = [special.name for special in foe.specials]
    for room in rooms_with(dungeon, foe.creature):
        if room.encounter and [special.name for special in room.encounter.specials] == specials:
            return room.id
    return None


def inline_text(line: Line) -> str:
    """Return a paragraph as "Lead: text.", to stand inside another."""
    return inline(line, sentence(join_nonempty(": ", line.lead.rstrip(".:"), line.text)))


def sentence(text: str) -> str:
    """Return `as_sentence` of a text, with its marks."""
    return reworded(text, as_sentence(text))


def has_warning(foe: Encounter | None) -> bool:
    """Return whether the encounter's sign is that of a danger, which the party should see in time."""
    return bool(foe and foe.sign and foe.threat and foe.threat.word in DANGEROUS)


def _warning_lines(lead: str, foe: Encounter, scope: Scope) -> list[Line]:
    return paragraphs(foe.sign, lead, key=scope.key("sign")) if has_warning(foe) else []


def _opening_line(foe: Encounter, scope: Scope, label: str = "", boss: str = "") -> Line:
    name = joined("", (label, scope.text(foe.name, "name")))
    if boss and boss != foe.name:
        name = joined("", (boss, " (", scope.text(lower_title(foe.name), "name"), ")"))
    if foe.number and not (boss and foe.number == 1):
        name = joined(" ", (name, scope.text(f"×{foe.number:,}", "number")))
    distance, doing = scope.text(foe.distance, "distance"), scope.text(foe.doing, "doing", "doing")
    scene = sentence(join_nonempty(", ", distance, doing))
    keys = ("look", "text") if has_warning(foe) else ("look", "sign", "text")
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
    text = join_nonempty(" · ", marked(stats, part="creature" if scope.parts else ""), label)
    return [replace(counters, lead="", text=text)]


def _ally_lines(rules: SavedRules, ally: Encounter, scope: Scope) -> list[Line]:
    """Return an ally's lines, with its numbers and its counters on one if they fit."""
    first, *rest = ally_lines(rules, ally, scope)
    marks = rest[-1].marks if rest else None
    if marks and len(first.lead + first.text + rest[-1].lead) + _width_in_letters(marks) <= _LETTERS_PER_LINE:
        text = join_nonempty(" ", inline(first, first.text), rest[-1].lead)
        return [replace(rest[-1], lead=first.lead, text=text), *rest[:-1]]
    return [first, *rest]


def occupant_lines(rules: SavedRules, foe: Encounter, room: Room, boss: str) -> Iterator[Line]:
    # Where a room has a hoard, `loot` means that.
    scope = Scope("encounter.", _OCCUPANT_PARTS if room.loot else (*_OCCUPANT_PARTS, "loot"))
    return resident_lines(rules, foe, scope, boss)


def resident_lines(rules: SavedRules, foe: Encounter, scope: Scope, boss: str = "") -> Iterator[Line]:
    """Yield all of a creature that is met where it lives."""
    yield from _warning_lines(rules.words.warning_at_door, foe, scope)
    yield replace(_opening_line(foe, scope, boss=boss), picture=creature_icon(rules, foe))
    if foe.kind == "creature":
        yield from _stat_lines(rules, foe, scope)
    yield from special_lines(foe, scope)
    for place, ally in enumerate(foe.allies):
        # Followers of the leader's own kind have the specials that were just given.
        own = replace(ally, specials=()) if ally.specials == foe.specials else ally
        yield from _ally_lines(rules, own, scope.at("allies", place))
    yield from _closing_lines(rules, foe, scope)
