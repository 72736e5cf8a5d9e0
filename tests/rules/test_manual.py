"""The homebrew manual is whole, and its examples work."""

import re
from pathlib import Path

import msgspec
import pytest
from rules.games import VARIANTS, folder, game, text

import hackpress
from hackpress.model import mechanics_rules, rulebook, saved_rules

MANUAL = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")
QUOTED = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))


@pytest.mark.parametrize(
    "example", re.findall(r"```toml\n(.*?)```", MANUAL, re.S), ids=lambda each: each[:20]
)
def test_an_example_loads_and_changes_the_game(example, tmp_path):
    rules = hackpress.load_rules(folder(tmp_path, base_toml='extends = "black-hack"', rules_toml=example))
    assert text(hackpress.roll_party(rules, seed="manual", count=5))
    unnamed = {"name": "", "credit": ""}
    before, after = (
        (msgspec.structs.replace(each.rulebook, **unnamed), each.world) for each in (game(), rules)
    )
    assert before != after


def test_every_key_term_and_table_is_described():
    kinds = [
        each
        for module in (saved_rules, mechanics_rules, rulebook)
        for each in vars(module).values()
        if isinstance(each, type)
    ]
    kinds.remove(saved_rules.Words)  # Labels have a page of their own.
    keys = {key for kind in kinds if issubclass(kind, saved_rules.Rule) for key in kind.__struct_fields__}
    terms = {term.partition(":")[0] for variant in VARIANTS for term in game(variant).terms}
    tables = {
        name for variant in VARIANTS for name in game(variant).tables.names() if "reaction-" not in name
    }
    assert (keys | terms | tables) - QUOTED == set()
