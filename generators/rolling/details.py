"""Names, and the details that make a person."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..chance import Stream
from ..results.character import Character, Feature, Item
from ..rules import Rules
from .abilities import named_features
from .draw import draw

# What has come up so far, by table, among results that should not repeat each other.
Used = defaultdict[str, set[str]]

DETAILS = {"look": "looks", "habit": "habits", "want": "wants", "trinket": "trinkets"}
TRAPPING = "trapping"


class Details(NamedTuple):
    texts: dict[str, str]
    skills: tuple[Feature, ...]
    trappings: tuple[Item, ...]


def none_used() -> Used:
    return defaultdict(set)


def roll_text(rules: Rules, table: str, stream: Stream, used: Used) -> str:
    return rules.say(draw(rules.shelf.find(table), stream, used=used[table]).text, stream)


def roll_name(rules: Rules, stream: Stream, used: Used) -> str:
    name = " ".join(roll_text(rules, table, stream, used) for table in ("given-names", "bynames")).strip()
    # Tables run out before a large party does.
    taken = used[f"name:{name}"]
    taken.add(str(len(taken)))
    return name if len(taken) == 1 else f"{name} {len(taken)}"


def roll_details(rules: Rules, stream: Stream, used: Used) -> Details:
    table = rules.book.making.backgrounds
    career = draw(rules.shelf.find(table), stream, used=used[table])
    texts = {"background": rules.say(career.text, stream)}
    texts |= {field: roll_text(rules, table, stream, used) for field, table in DETAILS.items()}
    trapping = rules.say(career.cell("Trapping"), stream)
    trappings = (Item(id=TRAPPING, name=trapping),) if trapping else ()
    return Details(texts, named_features(rules.book, career.cell("Skills")), trappings)


def used_by(rules: Rules, characters: Iterable[Character]) -> Used:
    """What saved characters have already, for a newcomer to avoid."""
    used = none_used()
    tables = DETAILS | {"background": rules.book.making.backgrounds, "calling": "callings"}
    for character in characters:
        given, _, byname = character.name.partition(" ")
        used["given-names"].add(given)
        used["bynames"].add(byname)
        used[f"name:{character.name}"].add("0")
        for field, table in tables.items():
            used[table].add(getattr(character, field))
    return used
