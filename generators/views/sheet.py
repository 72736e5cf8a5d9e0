"""A character as a sheet shows it."""

from itertools import groupby

from msgspec import Struct

from ..mechanics import advancement_of, armor_of, health_of, stat_test_of
from ..mechanics.attacks import weapon_attacks, worn_armor
from ..mechanics.gear import carrying_capacity, gear_of, load_of, magic_bonus
from ..mechanics.marks import Marks, boxes, die_steps
from ..mechanics.training import specialty_rule
from ..model.character import Character, Item, Values
from ..model.saved_rules import SavedRules, Tracker, by_rank
from ..words import as_sentence, count_noun, upper_first
from .parts import Column, Line, Section, paragraph, paragraphs, ruled_lines
from .reference import reference_sections

_MOST_EMPTY_SLOTS = 16
_ATTACK_COLUMNS = (Column("Weapon", 0.33), Column("To hit", 0.42), Column("Damage", 0.25))


class StatBox(Struct, frozen=True):
    id: str
    name: str
    value: int | None
    covers: str
    resistance: int | None
    tick: bool  # Ticked in play, for advancing.


class CharacterSheet(Struct, frozen=True):
    name: str
    role: str
    background: str
    player: str
    stats: tuple[StatBox, ...]
    sections: tuple[Section, ...]
    notes: tuple[Line, ...]
    reference: tuple[Section, ...]
    character: Character | None


def role_of(rules: SavedRules, character: Character) -> str:
    character_class = rules.classes.get(character.class_ or "")
    title = character_class.name if character_class else upper_first(character.class_ or character.calling)
    progress = advancement_of(rules).character_progress(character.level)
    return f"{title}, {progress}" if title else upper_first(progress)


def _stat_boxes(rules: SavedRules, stats: dict[str, int]) -> tuple[StatBox, ...]:
    resistance = health_of(rules).resistance(stats)
    return tuple(
        StatBox(
            id=key,
            name=rule.name if (rule := rules.stats.get(key)) else "",
            value=stats.get(key),
            covers=rule.covers if rule else "",
            resistance=resistance.get(key),
            tick=advancement_of(rules).ticks_stats,
        )
        for key in {**rules.stats, **stats}
    )


def sheet_of(rules: SavedRules, character: Character, *, brief: bool = False) -> CharacterSheet:
    """A brief sheet leaves out empty lines and all but the core rules."""
    character_class = rules.classes.get(character.class_ or "")
    casts = bool(character.spells or (character_class and character_class.casting))
    sections = (
        _health(rules, character.values, character.class_),
        _attacks(rules, character),
        _armor(rules, character),
        _specialties(rules, character),
        *_features(rules, character),
        _spells(rules, character),
        _gear(rules, character, brief),
        _person(character.look, character.habit, character.want, character.trinket),
    )
    return CharacterSheet(
        name=character.name,
        role=role_of(rules, character),
        background=character.background,
        player=character.player,
        stats=_stat_boxes(rules, character.stats),
        sections=tuple(section for section in sections if section.lines),
        notes=tuple(paragraphs(character.notes)),
        reference=tuple(reference_sections(rules, ("all", "player", *["caster"] * casts), brief=brief)),
        character=character,
    )


def blank_sheet(rules: SavedRules, *, brief: bool = False) -> CharacterSheet:
    casts = any(each.casting for each in rules.classes.values()) or any(
        each.spells for each in rules.specialties.values()
    )
    rows = tuple(
        Line("row", cells=("", "", ""), field=f"attack-{place}") for place in range(2 if brief else 3)
    )
    armor = [
        Line("item", marks=armor_of(rules).marks(armor_of(rules).blank), field=f"armor-{place}")
        for place in (1, 2)
    ]
    slots = [
        Line("item", number=str(slot), field=f"gear-{slot}")
        for slot in range(1, (rules.load.items or (10 if brief else 14)) + 1)
    ]
    rule = f"slots: {rules.load.stat}" if rules.load.stat else count_noun(rules.load.items, "slot")
    person = [Line("item", lead, field=lead.lower()) for lead in ("Look", "Habit", "Wants", "Trinket")]
    sections = (
        _health(rules, Values(), None),
        Section("attacks", "Attacks", rows, columns=_ATTACK_COLUMNS),
        Section("armor", "Armor", tuple(armor)),
        Section(
            "features", "Specialties" if rules.specialties else "Features", tuple(ruled_lines(4, "feature"))
        ),
        Section("spells", rules.words.magic, tuple(ruled_lines(4 * casts, "magic"))),
        Section("gear", "Gear", (*slots, _coins(rules, None)), rule),
        Section("person", "Character", tuple(person)),
    )
    progress = advancement_of(rules).label
    return CharacterSheet(
        name="",
        role=f"{'Class' if rules.classes else 'Calling'} · {progress} · Background",
        background="",
        player="",
        stats=_stat_boxes(rules, {}),
        sections=tuple(section for section in sections if section.lines),
        notes=(),
        reference=tuple(reference_sections(rules, ("all", "player", *["caster"] * (not brief)), brief=brief)),
        character=None,
    )


def health_lines(rules: SavedRules, values: Values) -> list[Line]:
    return [
        Line("track", label, value="" if value is None else str(value), marks=marks, field=field)
        for label, value, marks, field in health_of(rules).tracks(values)
    ]


def tracker_line(key: str, tracker: Tracker) -> Line:
    marks = Marks("ticks", tracker.labels) if tracker.labels else boxes(tracker.boxes)
    return Line("text", tracker.name and f"{tracker.name}.", marks=marks, field=key)


def _health(rules: SavedRules, values: Values, class_id: str | None) -> Section:
    trackers = [tracker_line(key, each) for key, each in rules.trackers.items() if each.reader != "gm"]
    lines = (*health_lines(rules, values), *trackers)
    return Section("health", "Health", lines, health_of(rules).health_note(class_id))


def _attacks(rules: SavedRules, character: Character) -> Section:
    attacks, stat_test, health = weapon_attacks(rules, character), stat_test_of(rules), health_of(rules)
    rows = tuple(
        Line("row", cells=(each.name, stat_test.to_hit_text(each), health.damage_text(each)))
        for each in attacks
    )
    return Section("attacks", "Attacks", rows, stat_test.attacks_note(attacks[-1]), columns=_ATTACK_COLUMNS)


def _armor(rules: SavedRules, character: Character) -> Section:
    armor, worn, lines = armor_of(rules), worn_armor(rules, character), []
    for place, piece in enumerate(worn, 1):
        text = armor.describe(piece.protection)
        if piece.untrained:
            text += f"; untrained: {armor.untrained_penalty(piece.protection)}"
        lines.append(
            Line("item", piece.name, text, marks=armor.marks(piece.protection), field=f"armor-{place}")
        )
    total = sum(piece.protection.points + piece.protection.rating for piece in worn)
    aside = f"{total:,} in all" if len(worn) > 1 and total else ""
    return Section("armor", "Armor", tuple(lines) or (Line("item", text="None", field="armor"),), aside)


def _specialties(rules: SavedRules, character: Character) -> Section:
    lines = []
    for each in character.specialties:
        bonus, covers = each.level * rules.training.bonus, specialty_rule(rules, each).text
        total = f" ({character.stats[each.stat] + bonus})" if each.stat in character.stats else ""
        lines.append(
            paragraph(
                f"{each.name} {each.level}", f"{each.stat} +{bonus}{total}{covers and ' for '}{covers}."
            )
        )
    return Section("specialties", "Specialties", tuple(lines))


def _features(rules: SavedRules, character: Character) -> list[Section]:
    character_class = rules.classes.get(character.class_ or "")
    own: list[Line] = []
    learned: list[Line] = []
    for each in character.features:
        uses = rules.features[each.id].uses * each.times if each.id in rules.features else 0
        name = each.name if each.times == 1 else f"{each.name} ×{each.times}"
        (learned if each.group else own).append(paragraph(name, each.text, boxes(uses), each.id))
    if character_class and character_class.trained:
        own.append(Line("note", text=f"Trained in {character_class.trained}."))
    return [
        Section("features", character_class.name if character_class else "Features", tuple(own)),
        Section("talents", "Skills and stunts", tuple(learned)),
    ]


def _spells(rules: SavedRules, character: Character) -> Section:
    character_class = rules.classes.get(character.class_ or "")
    casting = character_class.casting if character_class else None
    slots = dict(enumerate(by_rank(casting.slots, character.level, ()), 1)) if casting else {}
    ordered = sorted(character.spells, key=lambda spell: spell.level or 0)
    known = {
        level or 0: list(spells) for level, spells in groupby(ordered, key=lambda spell: spell.level or 0)
    }
    lines = []
    for level in sorted({*known, *slots}):
        if casting and casting.slots and level:
            number = slots.get(level, 0)
            text = count_noun(number, "slot") if number else "no slots yet"
            lead = f"Level {level}" if set(known) != {0} else "Castings"
            lines.append(Line("item", lead, text, marks=boxes(number), field=f"slots-{level}"))
        for spell in known.get(level, ()):
            rank = f" ({spell.level})" if spell.level and not (casting and casting.slots) else ""
            lines.append(paragraph(spell.name + rank, spell.text))
    aside = (
        f"test {casting.stat} {character.stats[casting.stat]}"
        if casting and casting.stat in character.stats
        else ""
    )
    return Section("spells", rules.words.magic, tuple(lines), aside)


def _item(rules: SavedRules, item: Item, number: str, field: str) -> Line:
    gear, bonus = gear_of(rules, item), magic_bonus(item)
    marks: Marks | None = None
    notes = [gear.note]
    if gear.kind not in ("armor", "shield"):
        marks = die_steps(gear.usage_die) if gear.usage_die else boxes(gear.uses or 0)
    if gear.bundle > 1:
        each = f"{gear.usage_die} each" if gear.usage_die else f"{gear.uses} uses each" if gear.uses else ""
        marks, notes = boxes(gear.bundle * item.quantity), [each, gear.note]
    notes += [
        f"magic +{bonus}" * bool(bonus),
        "silver" * item.silver,
        f"+{gear.carry} slots" * bool(gear.carry),
    ]
    remark = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    times = f" ×{item.quantity:,}" if item.quantity > 1 else ""
    return Line("item", text=f"{item.name}{times}{remark}", number=number, marks=marks, field=field)


def _coins(rules: SavedRules, coins: int | None) -> Line:
    return Line("item", upper_first(rules.words.coins), "" if coins is None else f"{coins:,}", field="coins")


def _gear(rules: SavedRules, character: Character, brief: bool) -> Section:
    lines, free, slot = [], [], 0
    for place, item in enumerate(character.gear, 1):
        if taken := load_of(rules, [item]):
            lines.append(_item(rules, item, str(slot + 1), f"gear-{place}"))
            slot += taken
        else:
            free.append(_item(rules, item, "–", f"gear-{place}"))
    most = carrying_capacity(rules, character.stats, character.gear)
    empty = range(slot + 1, min(most, slot + (2 if brief else _MOST_EMPTY_SLOTS)) + 1)
    lines += [Line("item", number=str(number), field=f"slot-{number}") for number in empty]
    aside = f"{slot:,} of {most:,} slots{', overloaded' * (slot > most)}"
    return Section("gear", "Gear", (*lines, *free, _coins(rules, character.coins)), aside)


def _person(*texts: str) -> Section:
    details = zip(("Look", "Habit", "Wants", "Trinket"), texts, strict=True)
    return Section(
        "person", "Character", tuple(paragraph(lead, as_sentence(text)) for lead, text in details if text)
    )
