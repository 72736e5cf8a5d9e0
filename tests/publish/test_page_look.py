import re

import pytest
from msgspec.structs import replace

from hackpress.art import glyphs
from hackpress.publish import keyed_map, pages
from hackpress.rules.layers import built_in_ids
from hackpress.views.page_look import dressed
from hackpress.views.parts import Line, Section
from support import run


def faces(*command):
    ran = run(*command, "--seed", "3", "-f", "html", "-o", "-")
    assert ran.code == 0, ran.err
    return ran.out.split("<article")[1:]


@pytest.mark.skipif(not glyphs.letters("icons"), reason="the icons were not made")
@pytest.mark.parametrize(
    "command", ["handout", "party --layout sheet", "loot --level 5", "dungeon --rooms 12"]
)
def test_pictures_are_credited_and_add_no_page(command, monkeypatch):
    words = (*command.split(), "--paper", "letter")
    pictured = faces(*words)
    assert 'class="icon before"' in pictured[-1]
    assert all(('<i class="icon' in face) == (glyphs.CREDIT in face) for face in pictured)
    assert not re.search('class="(icon|drawing)|game-icons', "".join(faces(*words, "--no-art")))
    for module in (pages, keyed_map):
        monkeypatch.setattr(module, "dressings", lambda imprint: [])
    assert len(pictured) == len(faces(*words))


@pytest.mark.parametrize(("paper", "width"), [("a4", "297mm"), ("letter", "279.4mm")])
@pytest.mark.parametrize("variant", built_in_ids("variants"))
def test_a_screen_is_three_landscape_panels(variant, paper, width):
    panels = faces("handout", "--layout", "screen", "--variant", variant, "--paper", paper)
    assert [re.search("<h1>(.*?)</h1>", each)[1] for each in panels] == ["The rules", "Tables", "Prices"]
    assert all(f"width:{width}" in each for each in panels)


def test_results_are_drawn_as_a_die_only_if_each_is_one_face():
    def drawn(*numbers):
        rule = Section("rule", "", tuple(replace(Line("entry"), number=each) for each in numbers))
        return [line.figure or "".join(line.dice) for line in dressed((rule,), "", pictures=True)[0].lines]

    assert drawn(*"1234") == ["d4"] * 4
    assert drawn(*"123456")[-1] == "pips-6"
    assert not any(drawn(*"234567") + drawn(*"12345") + drawn("1", "2", "3", "4–6"))


def test_no_art_takes_the_hatching_from_a_map_and_nothing_else():
    pictured, bare = (re.findall("<path[^>]*>", faces("dungeon", *each)[0]) for each in ((), ("--no-art",)))
    (hatching,) = set(pictured) - set(bare)
    assert hatching == max(pictured, key=len)
