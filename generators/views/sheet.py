"""A character as a sheet shows it."""

from msgspec import Struct
from msgspec.structs import replace

from ..mechanics import advancement_of, armor_of, health_of, stat_test_of
from ..mechanics.attacks import describe_piece, weapon_attacks, worn_armor
from ..mechanics.gear import counts_load, gear_of
from ..mechanics.marks import Marks, boxes
from ..mechanics.training import specialty_rule
from ..mechanics.values import own_tracks
from ..model.character import Character, Values
from ..model.labels import Words
from ..model.saved_rules import SavedRules, Tracker
from ..slots import counted, fill
from ..words import as_sentence, upper_first
from .icons import character_icon, gear_icon, item_icon
from .marking import ENTRY, marked
from .parts import Column, Line, Section, join_nonempty, paragraph, paragraphs, ruled_lines
from .reference import reference_sections
from .sheet_features import feature_sections, spells_section
from .sheet_gear import coins_line, gear_section
from .sheet_look import SheetLook, look_of

# The label of each of a character's traits. It also names the trait's field on a blank sheet.
_TRAITS = {"look": "look", "habit": "habit", "want": "wants", "trinket": "trinket"}
# A track's field starts as the name of its value does: "body" is `body_dice`.
_VALUES_BY_FIRST_WORD = {name.partition("_")[0]: name for name in Values.__struct_fields__}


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
    words: Words = Words()
    look: SheetLook = SheetLook()
    icon: str = ""  # What its frame shows.


def role_of(rules: SavedRules, character: Character) -> str:
    """Return the class or calling, and how far the character has advanced."""
    character_class = rules.classes.get(character.class_ or "")
    title = character_class.name if character_class else upper_first(character.class_ or character.calling)
    origin = (
        rules.origins[character.origin].name
        if character.origin in rules.origins
        else upper_first(character.origin)
    )
    progress = advancement_of(rules).character_progress(character.level)
    return upper_first(join_nonempty(", ", join_nonempty(" ", origin, title), progress))


def marked_role(rules: SavedRules, character: Character) -> str:
    key = "class" if character.class_ else ENTRY.filled(character, "calling")
    return marked(role_of(rules, character), part="class", key=key)


def _attack_columns(words: Words) -> tuple[Column, ...]:
    return Column(words.weapon, 0.33), Column(words.to_hit, 0.42), Column(words.damage, 0.25)


def _stat_boxes(rules: SavedRules, stats: dict[str, int]) -> tuple[StatBox, ...]:
    resistance = health_of(rules).resistance(stats)
    stat_boxes = []
    for stat in {**rules.stats, **stats}:
        rule = rules.stats.get(stat)
        stat_boxes.append(
            StatBox(
                id=stat,
                name=rule.name if rule else "",
                value=stats.get(stat),
                covers=rule.covers if rule else "",
                resistance=resistance.get(stat),
                tick=advancement_of(rules).ticks_stats,
            )
        )
    return tuple(stat_boxes)


def _player_reference(rules: SavedRules, *, with_casting: bool, brief: bool) -> tuple[Section, ...]:
    readers = ("all", "player", "caster") if with_casting else ("all", "player")
    return tuple(reference_sections(rules, readers, brief=brief))


def sheet_of(rules: SavedRules, character: Character, *, brief: bool = False) -> CharacterSheet:
    """Return a character's sheet. A brief one leaves out empty lines and all but the core rules."""
    casting = rules.class_of(character.class_).casting
    is_caster = bool(character.spells or (casting and (casting.slots or casting.per_level)))
    sections = (
        _health_section(rules, character.values, character.class_),
        _attacks_section(rules, character),
        _armor_section(rules, character),
        _specialties_section(rules, character),
        *feature_sections(rules, character),
        spells_section(rules, character),
        gear_section(rules, character, brief),
        _traits_section(rules.words, character),
    )
    return CharacterSheet(
        name=character.name,
        role=marked_role(rules, character),
        background=ENTRY.text(character.background, "background", "background"),
        player=character.player,
        stats=_stat_boxes(rules, character.stats),
        sections=tuple(section for section in sections if section.lines),
        notes=tuple(paragraphs(character.notes, key="notes")),
        reference=_player_reference(rules, with_casting=is_caster, brief=brief),
        character=character,
        words=rules.words,
        look=look_of(rules),
        icon=character_icon(rules, character),
    )


def blank_sheet(rules: SavedRules, *, brief: bool = False) -> CharacterSheet:
    has_casting_class = any(each.casting for each in (rules.everyone, *rules.classes.values()))
    has_magic = has_casting_class or any(each.spells for each in rules.specialties.values())
    attacks = [Line("row", cells=("", "", ""), field=f"attack-{index}") for index in range(2 if brief else 3)]
    armor = armor_of(rules)
    pieces = [Line("item", marks=armor.marks(armor.blank), field=f"armor-{number}") for number in (1, 2)]
    slot_count = rules.load.items or (10 if brief else 14)
    slots = [Line("item", number=str(slot), field=f"gear-{slot}") for slot in range(1, slot_count + 1)]
    words, load = rules.words, rules.load
    capacity = fill(words.slots_by_stat, stat=load.stat) if load.stat else counted(words.slots, load.items)
    if not counts_load(rules):
        capacity = ""
    features_title = words.specialties if rules.specialties else words.features
    traits = [Line("item", getattr(words, label), field=label) for label in _TRAITS.values()]
    sections = (
        _health_section(rules, Values(), None),
        Section("attacks", words.attacks, tuple(attacks), columns=_attack_columns(words)),
        Section("armor", words.armor, tuple(pieces)),
        Section("features", features_title, tuple(ruled_lines(4, "feature"))),
        Section("spells", rules.words.magic, tuple(ruled_lines(4, "magic")) if has_magic else ()),
        Section("gear", words.gear, (*slots, coins_line(rules, None)), capacity),
        Section("person", words.character, tuple(traits)),
    )
    calling = words.calling if rules.specialties else ""
    roles = (
        words.origin if rules.origins else "",
        words.character_class if rules.classes else calling,
        advancement_of(rules).label,
        words.background,
    )
    return CharacterSheet(
        name="",
        role=join_nonempty(" · ", *roles),
        background="",
        player="",
        stats=_stat_boxes(rules, {}),
        sections=tuple(section for section in sections if section.lines),
        notes=(),
        reference=_player_reference(rules, with_casting=not brief, brief=brief),
        character=None,
        words=words,
        look=look_of(rules),
    )


def health_lines(rules: SavedRules, values: Values) -> list[Line]:
    health, lines = health_of(rules), []
    for label, value, marks, field in health.tracks(values):
        line = Line("track", label, value="" if value is None else str(value), marks=marks, field=field)
        if value is not None and (name := _VALUES_BY_FIRST_WORD.get(field.partition("-")[0])):
            part = "hp" if name in (health.value_key, *health.rolled_keys) else ""
            line = replace(line, part=part, key=f"values.{name}")
        lines.append(line)
    for path, (label, value, marks, field) in own_tracks(rules, values):
        lines.append(
            Line(
                "track",
                label,
                value="" if value is None else str(value),
                marks=marks,
                field=field,
                key="" if value is None else path,
            )
        )
    return lines


def tracker_line(key: str, tracker: Tracker) -> Line:
    marks = Marks("ticks", tracker.labels) if tracker.labels else boxes(tracker.boxes)
    return Line("text", f"{tracker.name}." if tracker.name else "", marks=marks, field=key)


def _health_section(rules: SavedRules, values: Values, class_id: str | None) -> Section:
    trackers = [tracker_line(key, each) for key, each in rules.trackers.items() if each.reader != "gm"]
    lines = (*health_lines(rules, values), *trackers)
    return Section("health", rules.words.health, lines, health_of(rules).health_note(class_id))


def _attacks_section(rules: SavedRules, character: Character) -> Section:
    attacks = weapon_attacks(rules, character)
    stat_test = stat_test_of(rules)
    health = health_of(rules)
    weapons = (item for item in character.gear if gear_of(rules, item).kind == "weapon")
    icons = [
        *(item_icon(rules, item) for item in weapons),
        gear_icon(rules, rules.words.unarmed, kind="unarmed"),
    ]
    rows = tuple(
        Line("row", cells=(each.name, stat_test.to_hit_text(each), health.damage_text(each)), icon=icon)
        for each, icon in zip(attacks, icons, strict=True)
    )
    note = stat_test.attacks_note(attacks[-1])
    return Section("attacks", rules.words.attacks, rows, note, columns=_attack_columns(rules.words))


def _armor_section(rules: SavedRules, character: Character) -> Section:
    armor = armor_of(rules)
    worn = worn_armor(rules, character)
    lines = []
    for number, piece in enumerate(worn, 1):
        text = describe_piece(rules, piece.is_shield, piece.protection)
        if piece.untrained:
            text += "; " + fill(rules.words.untrained, penalty=armor.untrained_penalty(piece.protection))
        marks, figure = armor.marks(piece.protection), armor.figure(piece.protection)
        lines.append(Line("item", piece.name, text, figure=figure, marks=marks, field=f"armor-{number}"))
    total = sum(piece.protection.points + piece.protection.rating for piece in worn)
    aside = fill(rules.words.armor_total, total=f"{total:,}") if len(worn) > 1 and total else ""
    unarmored = Line("item", text=rules.words.no_armor, field="armor")
    return Section("armor", rules.words.armor, tuple(lines) or (unarmored,), aside)


def _specialties_section(rules: SavedRules, character: Character) -> Section:
    lines = []
    for place, specialty in enumerate(character.specialties):
        bonus = specialty.level * rules.training.bonus
        text = f"{specialty.stat} +{bonus}"
        if specialty.stat in character.stats:
            text += f" ({character.stats[specialty.stat] + bonus})"
        if covers := specialty_rule(rules, specialty).text:
            text = fill(rules.words.specialty_covers, bonus=text, covers=covers)
        key = ENTRY.at("specialties", place).key("name", "level")
        lines.append(paragraph(f"{specialty.name} {specialty.level}", f"{text}.", key=key))
    return Section("specialties", rules.words.specialties, tuple(lines), part="class")


def _traits_section(words: Words, character: Character) -> Section:
    lines = [
        paragraph(getattr(words, label), as_sentence(text), part=name, key=name)
        for name, label in {**_TRAITS, "bond": "bond"}.items()
        if (text := getattr(character, name))
    ]
    return Section("person", words.character, tuple(lines), part="details")
