"""Characters at a glance: a party's roster, and one on a card."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..mechanics import health_of
from ..mechanics.attacks import describe_piece, weapon_attacks, worn_armor
from ..model.character import Character
from ..model.saved_rules import SavedRules
from ..slots import fill
from ..words import as_sentence, lower_first
from .icons import character_icon
from .marking import joined, marked
from .parts import (
    Block,
    Column,
    Line,
    Section,
    inline,
    join_nonempty,
    paragraph,
    paragraphs,
    ruled_lines,
    shortened,
    within,
)
from .reference import with_table_inline
from .sheet import CharacterSheet, health_lines, marked_role

_MAX_CARD_NAME_LENGTH = 48


def roster_table(rules: SavedRules, party: Sequence[Character], numbers: Sequence[int] = ()) -> Section:
    """Return a row for each character. They have `numbers` where they are the document's entries."""
    stat_share = 0.33 / len(rules.stats)
    columns = (
        Column(rules.words.name, 0.21),
        *(Column(stat, stat_share, "center") for stat in rules.stats),
        Column(rules.words.health, 0.14),
        Column(rules.words.armor, 0.13),
        Column(rules.words.attacks, 0.19),
    )
    rows = [_roster_row(rules, character) for character in party]
    if numbers:
        rows = [replace(row, entry=number) for row, number in zip(rows, numbers, strict=True)]
    else:
        rows = [replace(row, cells=tuple(map(str, row.cells))) for row in rows]  # Without their marks.
    return Section("roster", "", tuple(rows), columns=columns)


def _stat_cell(stat: str, value: int | None) -> str:
    return "" if value is None else marked(str(value), part=f"stats.{stat}", key=f"stats.{stat}")


def _roster_row(rules: SavedRules, character: Character) -> Line:
    health = [inline(line, f"{line.lead} {line.value}") for line in health_lines(rules, character.values)]
    armor = "\n".join(
        describe_piece(rules, piece.is_shield, piece.protection) for piece in worn_armor(rules, character)
    )
    attacks = weapon_attacks(rules, character)
    shown = [attack for attack in attacks if attack.armed] or attacks
    cells = (
        joined("\n", (marked(character.name, part="name", key="name"), marked_role(rules, character))),
        *(_stat_cell(stat, character.stats[stat]) for stat in rules.stats),
        joined("\n", health),
        armor or lower_first(rules.words.no_armor),
        "\n".join(f"{each.name} {health_of(rules).damage_text(each)}" for each in shown),
    )
    return Line("row", cells=cells, picture=character_icon(rules, character))


def party_notes(rules: SavedRules, party: Sequence[Character], numbers: Sequence[int]) -> list[Block]:
    """Return each character's background and traits, with lines for the GM's notes."""
    words = rules.words
    details = {"look": words.look, "habit": words.habit, "want": words.wants, "bond": words.bond}
    blocks: list[Block] = []
    for number, member in zip(numbers, party, strict=True):
        lines = [
            Line("note", text=member.background, part="background", key="background"),
            paragraph(words.player, member.player, key="player"),
            *(paragraph(lead, getattr(member, name), part=name, key=name) for name, lead in details.items()),
        ]
        filled = (line for line in lines if line.text)
        title = marked(member.name, part="name", key="name")
        icon = character_icon(rules, member)
        blocks.append((Section("member", title, (*filled, *ruled_lines(2)), entry=number, picture=icon),))
    return blocks


def _item_text(line: Line) -> str:
    """Return a line of gear with its usage die, or its number of boxes, in place of its marks."""
    if line.marks is None:
        return line.text
    die = line.marks.labels[0]
    return f"{line.text} {die}" if die else f"{line.text} ×{len(line.marks.labels)}"


def _compact_gear(section: Section) -> list[Line]:
    """Return the gear as one paragraph, and then what stands under an item, such as its effect."""
    *slots, coins = section.lines
    items: list[str] = []
    remarks = []
    for line in slots:
        if line.kind != "item":
            lead = line.lead or (items[-1] if items else "")
            remarks.append(paragraph(lead, line.text, line.marks, line.field, part=line.part, key=line.key))
        elif line.text:
            items.append(inline(line, _item_text(line)))
    text = joined("; ", [*items, inline(coins, f"{coins.lead} {coins.text}.")])
    return [paragraph(section.title, text, part=section.part), *remarks]


def _compact_lines(section: Section, sheet: CharacterSheet) -> list[Line]:
    """Return a sheet's section without its heading, and in as few lines as it can be."""
    if sheet.character is None:
        return [*section.lines] if section.id == "health" else []
    if section.id == "attacks":
        rows = [line.cells for line in section.lines]
        return [Line("text", f"{weapon}:", f"{to_hit}; {damage}") for weapon, to_hit, damage in rows]
    if section.id == "armor":
        return [replace(line, kind="text") for line in section.lines if line.lead]
    if section.id == "gear":
        return _compact_gear(section)
    if section.id == "person":
        traits = (inline(line, f"{line.lead[:-1]}: {line.text}") for line in section.lines)
        return [Line("note", text=joined(" ", traits), part=section.part)]
    lines = [
        replace(line, kind="text") if line.kind == "item" else line
        for line in section.lines
        if line.kind != "note"
    ]
    return [within(section.part, line) for line in lines] if section.part else lines


def _small_print(sheet: CharacterSheet) -> list[Line]:
    """Return as one paragraph what `_compact_lines` passes over: notes, and what stands beside headings."""
    texts = []
    for section in sheet.sections:
        if section.id != "gear":
            texts += [line.text for line in section.lines if line.kind == "note"]
        if section.aside:
            texts.append(as_sentence(f"{section.title}: {section.aside}"))
    return [Line("note", text=" ".join(texts))] if texts else []


def compact_section(sheet: CharacterSheet, *, complete: bool = True) -> Section:
    """Return all of a sheet's sections as one, for where room is short."""
    lines = [line for section in sheet.sections for line in _compact_lines(section, sheet)]
    if complete and sheet.character:
        lines += _small_print(sheet)
    return Section("abilities", "", tuple(lines))


def character_card(sheet: CharacterSheet, *, complete: bool = False) -> Block:
    """Return a hireling or rival, short enough for an index card.

    A `complete` one has the small print and the essential rules, which a zine's reader finds elsewhere.
    """
    title = shortened(sheet.name, _MAX_CARD_NAME_LENGTH)
    played_by = marked(fill(sheet.words.played_by, player=sheet.player), key="player") if sheet.player else ""
    head = paragraphs(sheet.name, part="name", key="name") if title != sheet.name else []
    head.append(Line("note", text=join_nonempty(" · ", sheet.role, sheet.background, played_by)))
    columns = tuple(Column(box.id, 1 / len(sheet.stats), "center") for box in sheet.stats)
    stats = Line("row", cells=tuple(_stat_cell(box.id, box.value) for box in sheet.stats))
    sections = [
        Section(
            "who", marked(title, part="name", key="name") or "\N{NO-BREAK SPACE}", tuple(head), major=True
        ),
        Section("stats", "", (stats,), columns=columns, part="stats" if sheet.character else ""),
        compact_section(sheet, complete=complete),
    ]
    if sheet.notes:
        sections.append(Section("notes", "", sheet.notes))
    rules = tuple(with_table_inline(rule).lines[0] for rule in sheet.reference if rule.essential)
    if complete and rules:
        sections.append(Section("rules", "", rules))
    return tuple(sections)
