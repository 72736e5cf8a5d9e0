"""The rules in prose, for one reader."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ..results.encounter import Encounter
from ..rules.book import Book, Reference
from ..words import sentence
from .combat import stat_block
from .parts import Block, Column, Line, Section, said

_HIGHEST_HD = 12


def _entry(key: str, rule: Reference) -> Section:
    name = f"{rule.name} (house rule)" if rule.house else rule.name
    rows = [Line("entry", text=text, number=roll) for roll, text in rule.rows.items()]
    return Section(key, "", (said(name, rule.text), *rows))


def reference(book: Book, readers: Collection[str], *, brief: bool = False) -> list[Section]:
    """A section for each rule. Those with a table come last."""
    rules = [(key, rule) for key, rule in book.reference.items() if rule.reader in readers]
    # A GM's own house rule is on every sheet that has rules at all.
    rules = [(key, rule) for key, rule in rules if rule.brief or rule.house or not brief]
    return [
        _entry(key, rule)
        for key, rule in sorted(rules, key=lambda pair: bool(pair[1].rows) - (brief and pair[1].house))
    ]


def run_in(rule: Section) -> Section:
    """A rule with its table run on in the same paragraph, which takes less room."""
    first, *rows = rule.lines
    table = " ".join(f"({row.number})\N{NO-BREAK SPACE}{sentence(row.text)}" for row in rows)
    return replace(rule, lines=(replace(first, text=f"{first.text} {table}".strip()),))


def as_one(rules: Sequence[Section]) -> list[Section]:
    return [replace(each, title="" if at else "At the table") for at, each in enumerate(rules)]


def gm_reference(book: Book) -> list[Block]:
    return [*((section,) for section in reference(book, ("all", "gm", "caster"))), *_creatures(book)]


def _creatures(book: Book) -> list[Block]:
    """What the GM needs to make up a creature on the spot."""
    if book.health.kind == "dice-pools":
        die = book.foes.hit_die
        text = f"A creature’s HD are {die}s. They are its BODY dice and, if it speaks, its HEAD dice too."
        return [(Section("creatures", "", (said("Creatures", text),)),)]
    if book.health.kind == "wounds":
        names, note = ("Attributes", "Wounds", "Armor", "Rating"), "Pick a row. All attributes are the same."
        blocks = [stat_block(book, Encounter(name="", hd=hd)) for hd in range(1, _HIGHEST_HD + 1)]
        rows = [(each.attribute, each.wounds, each.pieces[0].rating, each.rating) for each in blocks]
        cells = [tuple(map(str, row)) for row in rows]
    else:
        names, note = (
            ("HD", "Damage", "or fixed", "AP"),
            f"Roll a {book.foes.hit_die} of hit points for each HD.",
        )
        blocks = [stat_block(book, Encounter(name="", hd=hd)) for hd in range(1, _HIGHEST_HD + 1)]
        cells = [
            (str(each.hd), each.attacks[0].damage, str(each.fixed_damage), str(each.armor_points))
            for each in blocks
        ]
    # Dice such as d10+d12 can't be broken, so each column gets room by its longest cell.
    longest = [max(len(cell) for cell in column) + 2 for column in zip(names, *cells, strict=True)]
    columns = tuple(
        Column(name, length / sum(longest), "center") for name, length in zip(names, longest, strict=True)
    )
    table = Section("creature-numbers", "", tuple(Line("row", cells=row) for row in cells), columns=columns)
    return [(Section("creatures", "", (said("Creatures", note),)), table)]
