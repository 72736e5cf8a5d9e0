"""A later dungeon yields its theme to an earlier one."""

import json
import re

import pytest

LATER = "dungeon --rooms 3 --habitat cave --tone grim"  # Two themes suit it.


def themes(desk, *commands):
    desk.frozen.unlink(missing_ok=True)
    desk.md("".join(map(desk.block, commands)), "--seed", "z", "--freeze")
    return [block["theme"] for block in json.loads(desk.frozen.read_text())["blocks"].values()]


def once(text):
    return re.findall(r"\*\*Once\.\*\*.*", text)


@pytest.mark.slow
def test_it_yields_only_while_another_theme_fits(desk):
    (own,) = themes(desk, LATER)
    _, second, third = themes(desk, f"dungeon --rooms 3 --theme {own}", LATER, LATER)
    assert second != own and third in (own, second)
    assert themes(desk, "dungeon --rooms 3 --theme salt-mine", LATER)[1] == own


def test_its_own_seed_or_theme_stands(desk):
    (own,) = themes(desk, f"{LATER} --seed s")
    first = f"dungeon --rooms 3 --theme {own}"
    assert themes(desk, first, f"{LATER} --seed s", f"{LATER} --theme {own}") == [own] * 3


@pytest.mark.slow
def test_a_frozen_one_stands_and_a_comment_changes_nothing(desk):
    (own,) = themes(desk, LATER)
    first, later = desk.block(f"dungeon --rooms 3 --theme {own}"), desk.block(LATER)
    alone = once(desk.md(later, "--seed", "z"))
    assert once(desk.md(first + later, "--seed", "z"))[1:] == alone
    desk.frozen.unlink()
    yielded = once(desk.md(first + later, "--seed", "z"))[1:]
    assert alone != yielded == once(desk.md(f"<!--{first}-->\n{later}", "--seed", "z"))
