"""The limits of people, towns, regions and pictures. Past one, a job is refused and nothing is written."""

import os

import pytest

from support import run


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("npc --count 1001", "1 to 1,000"),
        ("town --level 11", "1 to 10"),
        ("region --radius 1", "2 to 6"),
        ("region --radius 7", "2 to 6"),
        ("npc --count 9 --layout card --dpi 1018 -o people.png", "100,000,000 pixels"),
    ],
)
def test_a_job_past_a_limit_is_refused(line, said):
    ran = run(*line.split())
    assert (ran.code, said in ran.err, os.listdir()) == (2, True, [])


@pytest.mark.parametrize(
    ("command", "limit"), [("npc", "MAX_NPCS"), ("loot", "MAX_COUNT"), ("encounter", "MAX_COUNT")]
)
def test_a_full_file_says_that_it_is_full(command, limit, monkeypatch):
    assert run(command, "--count", 2, "--seed", "full", "-o", "full.json").code == 0
    monkeypatch.setattr(f"hackpress.limits.{limit}", 2)
    ran = run(command, "--add-to", "full.json", "-o", "-")
    assert (ran.code, "is full" in ran.err, os.listdir()) == (2, True, ["full.json"])
