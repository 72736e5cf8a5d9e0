"""The rules in prose, for one reader."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..mechanics import health_of
from ..model.saved_rules import ReferenceRule, SavedRules
from ..words import as_sentence
from .parts import Block, Column, Line, Section, paragraph


def _entry(key: str, rule: ReferenceRule) -> Section:
    name = f"{rule.name} (house rule)" if rule.house else rule.name
    rows = [Line("entry", text=text, number=roll) for roll, text in rule.rows.items()]
    return Section(key, "", (paragraph(name, rule.text), *rows))


def reference_sections(rules: SavedRules, readers: Collection[str], *, brief: bool = False) -> list[Section]:
    """A section for each rule. Those with a table come last."""
    chosen = [(key, rule) for key, rule in rules.reference.items() if rule.reader in readers]
    if brief:
        # A GM's own house rule is on every sheet that has rules at all, and comes early.
        chosen = [(key, rule) for key, rule in chosen if rule.brief or rule.house]
    chosen.sort(key=lambda pair: bool(pair[1].rows) - (brief and pair[1].house))
    return [_entry(key, rule) for key, rule in chosen]


def with_table_inline(rule: Section) -> Section:
    """A rule with its table run on in the same paragraph, which takes less room."""
    first, *rows = rule.lines
    table = " ".join(f"({row.number})\N{NO-BREAK SPACE}{as_sentence(row.text)}" for row in rows)
    return replace(rule, lines=(replace(first, text=f"{first.text} {table}".strip()),))


def under_one_heading(rules: Sequence[Section]) -> list[Section]:
    return [replace(each, title="" if at else "At the table") for at, each in enumerate(rules)]


def gm_reference(rules: SavedRules) -> list[Block]:
    return [
        *((section,) for section in reference_sections(rules, ("all", "gm", "caster"))),
        *_creatures(rules),
    ]


def _creatures(rules: SavedRules) -> list[Block]:
    """What the GM needs to make up a creature on the spot."""
    note, names, cells = health_of(rules).creature_guide()
    if not cells:
        return [(Section("creatures", "", (paragraph("Creatures", note),)),)]
    # Dice such as d10+d12 can't be broken, so each column gets room by its longest cell.
    longest = [max(len(cell) for cell in column) + 2 for column in zip(names, *cells, strict=True)]
    columns = tuple(
        Column(name, length / sum(longest), "center") for name, length in zip(names, longest, strict=True)
    )
    table = Section("creature-numbers", "", tuple(Line("row", cells=row) for row in cells), columns=columns)
    return [(Section("creatures", "", (paragraph("Creatures", note),)), table)]
