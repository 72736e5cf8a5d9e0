"""Characters at a glance: a party's roster, and one on a card."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..mechanics import armor_of, health_of
from ..mechanics.attacks import weapon_attacks, worn_armor
from ..model.character import Character
from ..model.saved_rules import SavedRules
from .parts import Block, Column, Line, Section, paragraph, paragraphs, ruled_lines, shortened
from .sheet import CharacterSheet, health_lines, role_of


def health_text(rules: SavedRules, character: Character) -> str:
    lines = health_lines(rules, character.values)
    return ", ".join(f"{line.lead} {line.value}" for line in lines)


def roster_table(rules: SavedRules, party: Sequence[Character]) -> Section:
    share = 0.33 / len(rules.stats)
    columns = (
        Column("Name", 0.21),
        *(Column(stat, share, "center") for stat in rules.stats),
        Column("Health", 0.14),
        Column("Armor", 0.13),
        Column("Attacks", 0.19),
    )
    rows = []
    for character in party:
        armed = [each for each in weapon_attacks(rules, character) if each.armed] or weapon_attacks(
            rules, character
        )
        cells = (
            f"{character.name}\n{role_of(rules, character)}",
            *(str(character.stats[stat]) for stat in rules.stats),
            health_text(rules, character).replace(", ", "\n"),
            "\n".join(armor_of(rules).describe(piece.protection) for piece in worn_armor(rules, character))
            or "none",
            "\n".join(f"{each.name} {health_of(rules).damage_text(each)}" for each in armed[:4]),
        )
        rows.append(Line("row", cells=cells))
    return Section("roster", "", tuple(rows), columns=columns)


def party_notes(party: Sequence[Character]) -> list[Block]:
    """What the GM can hang an evening on."""
    blocks: list[Block] = []
    for each in party:
        details = (("Player", each.player), ("Look", each.look), ("Habit", each.habit), ("Wants", each.want))
        lines = [paragraph(lead, text) for lead, text in details if text]
        note = [Line("note", text=each.background)] if each.background else []
        blocks.append((Section("member", each.name, (*note, *lines, *ruled_lines(2))),))
    return blocks


def _in_short(line: Line) -> str:
    if line.marks is None:
        return line.text
    first = line.marks.labels[0]
    return f"{line.text} {first}" if first else f"{line.text} ×{len(line.marks.labels)}"


def _run_on(section: Section, sheet: CharacterSheet) -> list[Line]:
    """A sheet's section without its heading, and in as few lines as it can be."""
    if sheet.character is None:
        return [*section.lines] if section.id == "health" else []
    if section.id == "attacks":
        return [
            Line("text", f"{line.cells[0]}:", f"{line.cells[1]}; {line.cells[2]}") for line in section.lines
        ]
    if section.id == "armor":
        return [replace(line, kind="text") for line in section.lines if line.lead]
    if section.id == "gear":
        *things, coins = section.lines
        return [
            paragraph(
                "Gear",
                "; ".join(
                    [*(_in_short(line) for line in things if line.text), f"{coins.lead} {coins.text}."]
                ),
            )
        ]
    if section.id == "person":
        return [Line("note", text=" ".join(f"{line.lead[:-1]}: {line.text}" for line in section.lines))]
    return [
        replace(line, kind="text") if line.kind == "item" else line
        for line in section.lines
        if line.kind != "note"
    ]


def compact_section(sheet: CharacterSheet) -> Section:
    return Section("abilities", "", tuple(line for part in sheet.sections for line in _run_on(part, sheet)))


def character_card(sheet: CharacterSheet) -> Block:
    """A hireling or rival, short enough for an index card."""
    name = shortened(sheet.name, 48)
    role = " · ".join(
        filter(None, (sheet.role, sheet.background, sheet.player and f"played by {sheet.player}"))
    )
    columns = tuple(Column(box.id, 1 / len(sheet.stats), "center") for box in sheet.stats)
    numbers = Line("row", cells=tuple("" if box.value is None else str(box.value) for box in sheet.stats))
    head = (*paragraphs(sheet.name) * (name != sheet.name), Line("note", text=role))
    return (
        Section("who", name or "\N{NO-BREAK SPACE}", head, major=True),
        Section("stats", "", (numbers,), columns=columns),
        compact_section(sheet),
        *[Section("notes", "", sheet.notes)] * bool(sheet.notes),
    )
