"""A document in a few lines, for the terminal."""

from ..mechanics.money import coins_text
from ..model.document import Document, Options
from ..model.dungeon import Dungeon
from ..words import count_noun
from .imprint import imprint_for
from .loot import hoard_worth
from .parts import shortened
from .sheet import role_of

_MOST_LINES = 8


def summary(document: Document) -> list[str]:
    rules, entries = document.rules, getattr(document, document.KIND, ())
    first = entries[:_MOST_LINES] if isinstance(entries, tuple) else ()
    lines: list[str] = []
    if document.KIND == "characters":
        lines = [f"{each.name}: {role_of(rules, each)}" for each in first]
    elif document.KIND == "encounters":
        for each in first:
            facts = [
                *(reaction.name.lower() for reaction in each.reaction),
                *[each.threat and f"rated {each.threat.word}"],
            ]
            number = f" ×{each.number}" if each.number else ""
            lines.append(f"{each.name}{number}: {', '.join(filter(None, facts))}".removesuffix(": "))
    elif document.KIND == "hoards":
        lines = [
            f"{coins_text(rules, hoard_worth(each))} in all, with {count_noun(len(each.items), 'item')}"
            for each in first
        ]
    elif isinstance(document, Dungeon):
        lines = [f"{document.name or 'Dungeon'}: {count_noun(len(document.rooms), 'room')}"]
    lines += [f"and {len(entries) - len(lines):,} more"] * (bool(lines) and len(entries) > len(lines))
    imprint = imprint_for(rules, document.seed)
    return [
        f"{imprint.rules}, {imprint.origin}".removesuffix(", "),
        *(f"  {shortened(line, 100)}" for line in lines),
    ]


def printing_advice(options: Options) -> str:
    if options.layout == "duplex" and (options.sides or "both") == "both":
        return f"Print on both sides at actual size (100%), flipping on the {options.flip or 'long'} edge."
    return "Print at actual size (100%)." if options.layout in ("duplex", "fold", "card", "half") else ""
