"""The built-in tables, which a folder can extend or replace."""

from collections import defaultdict

from hackpress import load_rules
from hackpress.rules.layers import built_in_ids

from .markdown import code_list, table


def table_list() -> str:
    variants = list(built_in_ids("variants"))
    games: dict[str, list[str]] = defaultdict(list)
    columns: dict[str, dict[str, None]] = defaultdict(dict)
    for variant in variants:
        tables = load_rules(variant).tables
        for name in tables.in_force():
            games[name].append(variant)
            columns[name] |= dict.fromkeys(tables.find(name).columns)
    common = [(f"`{name}`", ", ".join(columns[name])) for name in sorted(games) if games[name] == variants]
    others = [
        (f"`{name}`", ", ".join(columns[name]), code_list(games[name]))
        for name in sorted(games)
        if games[name] != variants
    ]
    return "\n\n".join(
        [
            "## In every game",
            table(("Table", "Columns"), common),
            "## In some games",
            table(("Table", "Columns", "Games"), others),
        ]
    )
