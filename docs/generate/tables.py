"""The built-in tables, which a folder can extend or replace."""

from collections import defaultdict
from pathlib import Path

from hackpress import load_rules
from hackpress.rules.layers import built_in_ids

from .markdown import code_list, table

_ROOT = Path(__file__).resolve().parents[2]


def _link(name: str, source: str) -> str:
    return f"[`{name}`](../{Path(source).resolve().relative_to(_ROOT).as_posix()})"


def table_list() -> str:
    variants = list(built_in_ids("variants"))
    games: dict[str, list[str]] = defaultdict(list)
    columns: dict[str, dict[str, None]] = defaultdict(dict)
    links: dict[str, str] = {}
    for variant in variants:
        tables = load_rules(variant).tables
        for name in tables.in_force():
            games[name].append(variant)
            links.setdefault(name, _link(name, tables.find(name).source))
            columns[name] |= dict.fromkeys(tables.find(name).columns)
    common = [(links[name], ", ".join(columns[name])) for name in sorted(games) if games[name] == variants]
    others = [
        (links[name], ", ".join(columns[name]), code_list(games[name]))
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
