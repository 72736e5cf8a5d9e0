"""The rules in prose, for one reader."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..mechanics import health_of
from ..model.labels import Words
from ..model.saved_rules import ReferenceRule, SavedRules
from ..slots import fill
from ..words import as_sentence
from .parts import Block, Column, Line, Section, paragraph


def _is_essential(rule: ReferenceRule) -> bool:
    """A caster can't play without the rules of casting, and a GM's house rule is in no book."""
    return rule.house or rule.reader == "caster"


def _rule_section(words: Words, key: str, rule: ReferenceRule) -> Section:
    name = fill(words.house_rule, name=rule.name) if rule.house else rule.name
    rows = [Line("entry", text=text, number=roll) for roll, text in rule.rows.items()]
    return Section(key, "", (paragraph(name, rule.text), *rows), essential=_is_essential(rule))


def reference_sections(rules: SavedRules, readers: Collection[str], *, brief: bool = False) -> list[Section]:
    """Return a section for each rule that these readers need. Those with a table come last."""
    chosen = [(key, rule) for key, rule in rules.reference.items() if rule.reader in readers]
    if brief:
        chosen = [(key, rule) for key, rule in chosen if rule.brief or _is_essential(rule)]

    def rank(rule: ReferenceRule) -> int:
        usual = 1 if rule.rows else 0
        return usual - 1 if brief and rule.house else usual

    chosen.sort(key=lambda pair: rank(pair[1]))
    return [_rule_section(rules.words, key, rule) for key, rule in chosen]


def with_table_inline(rule: Section) -> Section:
    """Return a rule with its table run on in the same paragraph, which takes less room."""
    first, *rows = rule.lines
    table = " ".join(f"({row.number})\N{NO-BREAK SPACE}{as_sentence(row.text)}" for row in rows)
    return replace(rule, lines=(replace(first, text=f"{first.text} {table}".strip()),))


def rule_name(rule: Section) -> str:
    return rule.lines[0].lead.removesuffix(".")


def under_one_heading(words: Words, sections: Sequence[Section]) -> list[Section]:
    return [
        replace(each, title=words.at_the_table if index == 0 else "") for index, each in enumerate(sections)
    ]


def gm_reference(rules: SavedRules) -> list[Block]:
    sections = reference_sections(rules, ("all", "gm", "caster"))
    return [*((section,) for section in sections), creature_guide(rules)]


def creature_guide(rules: SavedRules) -> Block:
    """Return what the GM needs to make up a creature on the spot."""
    note, headers, rows = health_of(rules).creature_guide()
    introduction = Section("creatures", "", (paragraph(rules.words.creatures, note),))
    if not rows:
        return (introduction,)
    # Dice such as d10+d12 can't be broken, so each column gets room by its longest cell.
    lengths = [max(len(cell) for cell in column) + 2 for column in zip(headers, *rows, strict=True)]
    columns = tuple(
        Column(header, length / sum(lengths), "center")
        for header, length in zip(headers, lengths, strict=True)
    )
    table = Section("creature-numbers", "", tuple(Line("row", cells=row) for row in rows), columns=columns)
    return introduction, table
