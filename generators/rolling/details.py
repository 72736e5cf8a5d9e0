"""Rolling a character's name, background, look, habit, want and trinket."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..chance import Stream
from ..model.character import Character, Feature, Item
from ..model.rulebook import Rulebook
from ..reader import Row
from ..rules import Rules
from .abilities import named_features
from .draw import draw_row

# What has come up so far, by table, among results that should not repeat each other.
UsedResults = defaultdict[str, set[str]]

DETAIL_TABLES = {"look": "looks", "habit": "habits", "want": "wants", "trinket": "trinkets"}
NAME_TABLES = ("given-names", "bynames")
TRAPPING_ID = "trapping"


class Details(NamedTuple):
    texts: dict[str, str]
    skills: tuple[Feature, ...]
    trappings: tuple[Item, ...]


def no_used_results() -> UsedResults:
    return defaultdict(set)


def roll_text(rules: Rules, table: str, stream: Stream, used: UsedResults) -> str:
    """Return a result, or nothing if a folder removed the table."""
    row = draw_row(rules.tables.find_or_blank(table), stream, used=used[table])
    return rules.expand_text(row.text, stream)


def roll_name(rules: Rules, stream: Stream, used: UsedResults) -> str:
    name = " ".join(roll_text(rules, table, stream, used) for table in NAME_TABLES).strip()
    name = name or rules.rulebook.words.nameless
    # A large party can use up the tables, so a repeated name gets a number.
    namesakes = used[f"name:{name}"]
    while True:
        namesakes.add(str(len(namesakes)))
        numbered = name if len(namesakes) == 1 else f"{name} {len(namesakes)}"
        if numbered == name or f"name:{numbered}" not in used:
            return numbered


def mark_name_used(name: str, used: UsedResults) -> None:
    """Note a saved name, so that `roll_name` avoids it and its parts."""
    given, _, byname = name.partition(" ")
    for table, part in zip(NAME_TABLES, (given, byname), strict=True):
        used[table].add(part)
    used[f"name:{name}"].add("0")


def background_table(rulebook: Rulebook, origin: str) -> str:
    own = rulebook.origins[origin].backgrounds if origin in rulebook.origins else ""
    return own or rulebook.making.backgrounds


def background_rows(rules: Rules) -> list[tuple[str, Row]]:
    """Return every background that can be rolled, each with the origin that it belongs to, if any."""
    rulebook = rules.rulebook
    origins = {
        background_table(rulebook, key): key if each.backgrounds else ""
        for key, each in rulebook.origins.items()
    }
    tables = origins or {rulebook.making.backgrounds: ""}
    return [(origin, row) for table, origin in tables.items() for row in rules.tables.rows(table)]


def roll_details(
    rules: Rules, stream: Stream, used: UsedResults, background: Row | None = None, origin: str = ""
) -> Details:
    table = background_table(rules.rulebook, origin)
    career = draw_row(rules.tables.find_or_blank(table), stream, used=used[table])
    career = background or career  # It is drawn all the same, so that a choice changes no other detail.
    texts = {"background": rules.expand_text(career.text, stream)}
    texts |= {field: roll_text(rules, table, stream, used) for field, table in DETAIL_TABLES.items()}
    trapping = rules.expand_text(career.cell("Trapping"), stream)
    trappings = (Item(id=TRAPPING_ID, name=trapping),) if trapping else ()
    return Details(texts, named_features(rules.rulebook, career.cell("Skills")), trappings)


def used_by(rules: Rules, characters: Iterable[Character]) -> UsedResults:
    """Return what saved characters have already, for a newcomer to avoid."""
    used = no_used_results()
    tables = DETAIL_TABLES | {"calling": "callings"}
    for character in characters:
        mark_name_used(character.name, used)
        used[background_table(rules.rulebook, character.origin)].add(character.background)
        for field, table in tables.items():
            used[table].add(getattr(character, field))
    return used
