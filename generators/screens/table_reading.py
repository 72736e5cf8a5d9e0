"""A file of tables or creatures, as it was read."""

from pathlib import Path
from typing import Any

from .. import validation
from ..errors import HackpressError, collecting_notes
from ..model.rulebook import Creature, World
from ..reader import FoundTable, Row, Table, check_references, match_tables, problems_of
from ..reader.links import strip_links
from ..reader.nesting import unrolled
from ..reader.rolls import OPEN_END
from ..rules import Rules
from ..rules.bestiary import check_bestiary, holds_creatures, read_bestiary
from ..rules.table_files import found_tables, is_bestiary, table_finder
from ..rules.terms import fill_terms
from ..words import range_text
from .messages import messages

_MAX_ROWS = 300  # Of one table or bestiary, on screen.
_MAX_TABLES = 100


def _rolls(row: Row) -> str:
    if row.high == OPEN_END:
        return f"{row.low}+"
    return f"{row.high} or less" if row.low == -OPEN_END else range_text(row.low, row.high)


def _rows(table: Table, headers: list[str]) -> list[dict[str, Any]]:
    """A row that only a modifier reaches has no chance."""
    weights = table.weights()
    all_ways, ways = sum(weights), {row.low: each for row, each in zip(table.rows, weights, strict=True)}
    return [
        {
            "rolls": _rolls(row),
            "low": row.low,
            "high": row.high,
            "cells": [strip_links(unrolled(cell)) for cell in (row.text, *map(row.cell, headers))],
            "chance": ways.get(max(row.low, table.dice.low), 0) / all_ways
            if row.high >= table.dice.low
            else 0,
        }
        for row in table.printed_rows()[:_MAX_ROWS]
    ]


def _table(table: FoundTable, part: str, path: Path, rules: Rules) -> dict[str, Any]:
    shown = {"name": table.name, "part": part}
    if not isinstance(table, Table):
        return shown | {"problems": messages(problems_of([table]))}
    headers = list(dict.fromkeys(header for row in table.rows for header in row.extra))
    return shown | {
        "problems": messages(check_references(table, table_finder(path, rules))),
        "headers": [table.dice.text, table.columns[0] if table.columns else "", *headers],
        "rows": _rows(table, headers),
        "more": max(0, len(table.printed_rows()) - _MAX_ROWS),
    }


def _tables(path: Path, rules: Rules) -> dict[str, Any]:
    found = found_tables(path, rules)
    tables = [
        _table(each, each.name if match_tables(found, each.name) == [each] else str(number), path, rules)
        for number, each in enumerate(found[:_MAX_TABLES], 1)
    ]
    return {"tables": tables, "more_tables": len(found) - len(tables)}


def _creature(creature: Creature, rules: Rules) -> dict[str, Any]:
    attacks = (f"{each.count} × {each.name} {each.damage}".removeprefix("1 × ") for each in creature.attacks)
    stats = {
        "HD": creature.hd,
        "HP": creature.hp,
        "Number": creature.number,
        "Attacks": ", ".join(attacks),
        "Armor": ", ".join(filter(None, (creature.weight, *creature.wears))),
        "Mind": creature.mind,
        "Habitats": ", ".join(creature.habitats) or "anywhere",
        "Tags": ", ".join(creature.tags),
    }
    lines = [
        *((each.name, each.text) for each in creature.specials),
        ("Look", creature.look),
        ("Wants", creature.wants),
        ("Signs", " ".join(creature.signs)),
        ("Doing", " ".join(creature.doing)),
        ("Loot", ", ".join(each.name for each in creature.loot)),
    ]
    return {
        "name": creature.name,
        "stats": [(label, str(value)) for label, value in stats.items() if value],
        "lines": [(label, unrolled(fill_terms(text, rules.terms))) for label, text in lines if text],
    }


def _creatures(path: Path, rules: Rules) -> dict[str, Any]:
    book = rules.rulebook
    check_bestiary(path, book, rules.tables)
    world: World = validation.convert(read_bestiary(path, book.encounters.habitats, book.gear).data, World)
    shown = [_creature(each, rules) for each in list(world.creatures.values())[:_MAX_ROWS]]
    return {"creatures": shown, "more_creatures": len(world.creatures) - len(shown)}


def reading_of(path: Path, rules: Rules) -> dict[str, Any]:
    """Return a file's `tables` and `creatures`, with its `problems` and the reader's `notes`."""
    reading: dict[str, Any] = {"tables": [], "creatures": [], "problems": [], "notes": []}
    has_creatures = is_bestiary(path) or holds_creatures(path)
    if has_creatures:
        with collecting_notes() as notes:
            try:
                reading |= _creatures(path, rules)
            except HackpressError as error:
                reading["problems"] = messages(error.details)
        reading["notes"] = messages(notes)
    if not is_bestiary(path):
        with collecting_notes() as notes:
            try:
                reading |= _tables(path, rules)
            except HackpressError as error:
                if has_creatures:
                    return reading  # It is a bestiary, and no table besides.
                reading["problems"] = messages(error.details)
        reading["notes"] += messages(notes)
    return reading
