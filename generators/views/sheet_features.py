"""A character's features and spells, as a sheet shows them."""

from msgspec.structs import replace

from ..mechanics import advancement_of
from ..mechanics.advancement import favored_stats
from ..mechanics.casting import casting_of
from ..mechanics.marks import boxes
from ..model.character import Character, Spell
from ..model.saved_rules import SavedRules
from ..slots import counted, fill
from ..words import join_words
from .marking import ENTRY, joined
from .parts import Line, Section, inline, paragraph


def _class_notes(rules: SavedRules, character: Character) -> list[Line]:
    words, notes = rules.words, []
    if trained := rules.class_of(character.class_).trained:
        notes.append(fill(words.trained_in, training=trained))
    if advancement_of(rules).favors_stats and (favored := favored_stats(rules, character)):
        label = words.favors if len(favored) == 1 else words.favors_several
        notes.append(fill(label, stat=favored[0], stats=join_words(favored, words.and_word)))
    return [Line("note", text=" ".join(notes))] if notes else []


def _names_together(lines: list[Line]) -> list[Line]:
    """Return the lines with those that are only a name, such as languages, joined into one."""
    bare = [line for line in lines if not (line.text or line.marks)]
    if len(bare) < 2:
        return lines
    names = joined(", ", (inline(line, line.lead) for line in bare))
    return [*(line for line in lines if line not in bare), Line("text", names)]


def feature_sections(rules: SavedRules, character: Character) -> list[Section]:
    """Return what comes with the class, then each list that is picked from, then other talents."""
    by_group: dict[str, list[Line]] = {"": [], **{group: [] for group in rules.picks}}
    talents: list[Line] = []
    for place, feature in enumerate(character.features):
        uses = rules.features[feature.id].uses * feature.times if feature.id in rules.features else 0
        name = feature.name if feature.times == 1 else f"{feature.name} ×{feature.times}"
        key = ENTRY.at("features", place).filled(feature, "name", "text")
        line = paragraph(name, feature.text, boxes(uses), feature.id, key=key)
        if feature.group:
            line = replace(line, part=ENTRY.part("talents", feature.name))
        by_group.get(feature.group, talents).append(line)
    title = rules.class_of(character.class_).name or rules.words.features
    return [
        Section("features", title, (*by_group.pop(""), *_class_notes(rules, character)), part="class"),
        *(
            Section("talents", rules.picks[group].name, tuple(_names_together(lines)))
            for group, lines in by_group.items()
        ),
        Section("talents", rules.words.talents, tuple(talents)),
    ]


def spells_section(rules: SavedRules, character: Character) -> Section:
    kind, words = casting_of(rules, character.class_), rules.words
    uses_slots = bool(kind and kind.casting.slots)
    slots_by_level = kind.slots(character.level) if kind else {}
    spells_by_level: dict[int, list[tuple[int, Spell]]] = {}
    for place, spell in enumerate(character.spells):
        spells_by_level.setdefault(spell.level or 0, []).append((place, spell))
    note = kind.note(character.level) if kind and character.spells else ""
    lines = [Line("note", text=note)] if note else []
    for level in sorted({*spells_by_level, *slots_by_level}):
        if uses_slots and level:
            slots = slots_by_level.get(level, 0)
            lead = words.castings if set(spells_by_level) == {0} else f"{words.level} {level}"
            text = counted(words.spell_slots, slots) if slots else words.no_spell_slots
            lines.append(Line("item", lead, text, marks=boxes(slots), field=f"slots-{level}"))
        for place, spell in spells_by_level.get(level, ()):
            name = f"{spell.name} ({level})" if level and not uses_slots else spell.name
            key = ENTRY.at("spells", place).filled(spell, "name", "text")
            marks = kind.spell_marks() if kind else None
            field = f"spell-{place + 1}" if marks else ""
            lines.append(
                paragraph(name, spell.text, marks, field, part=ENTRY.part("spells", spell.name), key=key)
            )
    aside = ""
    if kind and (stat := kind.casting.stat) in character.stats:
        aside = fill(words.casting_test, stat=stat, value=character.stats[stat])
    return Section("spells", words.magic, tuple(lines), aside, part="spells")
