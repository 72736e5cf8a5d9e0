"""The tables of people, towns and regions, drawn so that nothing repeats and every slot is filled."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache

from ...chance import Stream
from ...errors import HackpressError, Location
from ...mechanics.money import coins_text
from ...model.links import name_after, name_key, things_by_id
from ...model.npc import Npcs
from ...model.plots import FACTION_ROLES, MYSTERY_ROLES
from ...model.region import Region
from ...model.walk import find_all
from ...reader import Row
from ...rules import Rules
from ...slots import slots_in
from ..details import mark_name_used, no_used_results, roll_name
from ..draw import words_in

Roles = Mapping[str, str]

ROLES = frozenset(
    (
        *FACTION_ROLES,
        *MYSTERY_ROLES,
        *("person", "other", "someone", "ruler", "neighbor", "site", "creatures", "wrong"),
        *("hoard", "prize", "boss", "goods"),
    )
)
_ROLE = re.compile(rf"\{{({'|'.join(sorted(ROLES))})\}}")
_PAY_AT_LEVEL_1 = (40, 50, 60, 80, 100, 120)


def lists(row: Row, column: str, words: Collection[str]) -> bool:
    """Return whether a cell such as `village, town` is empty, or has one of these words."""
    listed = _listed(row.cell(column))
    return not listed or not listed.isdisjoint(words)


@lru_cache(maxsize=1024)
def _listed(cell: str) -> frozenset[str]:
    return frozenset(words_in(cell))


def roles_of(row: Row) -> frozenset[str]:
    return _roles_in((row.text, *row.extra.values()))


@lru_cache(maxsize=4096)
def _roles_in(cells: tuple[str, ...]) -> frozenset[str]:
    return ROLES.intersection(slots_in(" ".join(cells)))


class Source:
    """Draws for one document. What `saved` holds already counts as drawn."""

    def __init__(self, rules: Rules, saved: Npcs | Region | None = None) -> None:
        self.rules = rules
        self.used = no_used_results()
        self._prose = "\n".join(find_all(saved, str))
        self._names: set[str] = set()
        for thing in things_by_id(saved).values() if saved else ():
            self._names.add(name_key(thing.name))
        for npc in saved.npcs if saved else ():
            mark_name_used(npc.name, self.used)

    def is_fresh(self, table: str, text: str) -> bool:
        if text in self.used[table]:
            return False
        # A saved text has its slots filled and its prices reworded, so it is known by its longest piece.
        return not self._prose or max(re.split(r"\{[^{}]*\}|coins?", text), key=len)[1:] not in self._prose

    def row(
        self, table: str, stream: Stream, *wishes: Callable[[Row], bool], roles: Collection[str] = ()
    ) -> Row:
        """Draw a row that needs only these roles. Each wish in turn narrows the rows, if any row meets it.

        Rows repeat only when all that are left have come up.
        """
        found = self.rules.tables.find_or_blank(table)
        weighted = zip(found.rows, found.weights(), strict=True)
        rows = [(row, weight) for row, weight in weighted if weight and roles_of(row).issubset(roles)]
        if not rows:
            slots = ", ".join(f"{{{each}}}" for each in sorted(roles)) or "none"
            raise HackpressError(
                f"every row of the table '{table}' has a slot that can't be filled here.",
                hint=f"The slots are: {slots}.",
                at=Location(found.source),
            )
        for wish in wishes:
            rows = [each for each in rows if wish(each[0])] or rows
        fresh = [each for each in rows if self.is_fresh(table, each[0].text)]
        if not fresh:
            self.used[table].difference_update(row.text for row, _ in rows)
        choices, weights = zip(*(fresh or rows), strict=True)
        row: Row = stream.weighted(choices, weights)
        self.used[table].add(row.text)
        return row

    def text(self, text: str, stream: Stream, roles: Roles | None = None) -> str:
        """Return text rolled and filled in. Names go in last, so that nothing in them is evaluated."""
        text, cast = self.rules.expand_text(text, stream), roles or {}
        return _ROLE.sub(
            lambda slot: name_after(text[: slot.start()], cast[slot[1]]) if slot[1] in cast else slot[0], text
        )

    def cells(self, row: Row, stream: Stream, roles: Roles, *columns: str) -> list[str]:
        """Return a row's own text, and then that of each column."""
        return [self.text(each, stream, roles) for each in (row.text, *map(row.cell, columns))]

    def person_name(self, stream: Stream) -> str:
        return self.unique_name([roll_name(self.rules, stream, self.used)])

    def unique_name(self, choices: Iterable[str], otherwise: str = "") -> str:
        """Return the first of these names that nothing has yet, or else one that is told from it."""
        names = [each.strip() for each in choices if each.strip()] or [otherwise]
        core = re.sub("^The ", "", names[0])
        article = names[0].removesuffix(core)
        marked = (f"{article}{each} {core}" for each in self.rules.rulebook.words.namesakes.split(", "))
        numbered = (f"{names[0]} {number}" for number in range(2, len(self._names) + 3))
        name = next(each for each in (*names, *marked, *numbered) if name_key(each) not in self._names)
        self._names.add(name_key(name))
        return name

    def pay(self, level: int, stream: Stream, times: int = 1, above: int = 0) -> str:
        """Return a reward. `above` is what a party could get by selling what they were sent for."""
        return coins_text(self.rules.saved, above + stream.pick(_PAY_AT_LEVEL_1) * level * times)
