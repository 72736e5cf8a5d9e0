"""Names, and the details that make a person."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..chance import Stream
from ..model.character import Character, Feature, Item
from ..rules import Rules
from .abilities import named_features
from .draw import draw_row

# What has come up so far, by table, among results that should not repeat each other.
UsedResults = defaultdict[str, set[str]]

DETAILS = {"look": "looks", "habit": "habits", "want": "wants", "trinket": "trinkets"}
TRAPPING = "trapping"


class Details(NamedTuple):
    texts: dict[str, str]
    skills: tuple[Feature, ...]
    trappings: tuple[Item, ...]


def no_used_results() -> UsedResults:
    return defaultdict(set)


def roll_text(rules: Rules, table: str, stream: Stream, used: UsedResults) -> str:
    return rules.expand_text(draw_row(rules.tables.find(table), stream, used=used[table]).text, stream)


def roll_name(rules: Rules, stream: Stream, used: UsedResults) -> str:
    name = " ".join(roll_text(rules, table, stream, used) for table in ("given-names", "bynames")).strip()
    # Tables run out before a large party does.
    taken = used[f"name:{name}"]
    taken.add(str(len(taken)))
    return name if len(taken) == 1 else f"{name} {len(taken)}"


def roll_details(rules: Rules, stream: Stream, used: UsedResults) -> Details:
    table = rules.rulebook.making.backgrounds
    career = draw_row(rules.tables.find(table), stream, used=used[table])
    texts = {"background": rules.expand_text(career.text, stream)}
    texts |= {field: roll_text(rules, table, stream, used) for field, table in DETAILS.items()}
    trapping = rules.expand_text(career.cell("Trapping"), stream)
    trappings = (Item(id=TRAPPING, name=trapping),) if trapping else ()
    return Details(texts, named_features(rules.rulebook, career.cell("Skills")), trappings)


def used_by(rules: Rules, characters: Iterable[Character]) -> UsedResults:
    """What saved characters have already, for a newcomer to avoid."""
    used = no_used_results()
    tables = DETAILS | {"background": rules.rulebook.making.backgrounds, "calling": "callings"}
    for character in characters:
        given, _, byname = character.name.partition(" ")
        used["given-names"].add(given)
        used["bynames"].add(byname)
        used[f"name:{character.name}"].add("0")
        for field, table in tables.items():
            used[table].add(getattr(character, field))
    return used
