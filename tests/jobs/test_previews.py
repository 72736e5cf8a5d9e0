"""Pages for a screen are those that we print, however many of them were remembered."""

import random
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

import hackpress
from hackpress.jobs.arranging import duplicate, move
from hackpress.jobs.previews import Previewer, font_css, font_file, style_sheet
from hackpress.jobs.rendering import render_bytes, with_layout
from hackpress.kinds import kind_of
from hackpress.publish import previews
from hackpress.publish.settings import CustomLook

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")

OURS = CustomLook()
rules_of = cache(hackpress.load_rules)


@pytest.fixture(autouse=True)
def no_fonts(monkeypatch):
    monkeypatch.setattr("hackpress.publish.fonts.embedded_css", lambda text: "")


def party(**layout):
    return with_layout(hackpress.roll_party(rules_of("black-hack"), seed="eel", count=3), layout)


def deck(**layout):
    return with_layout(hackpress.roll_encounters(rules_of("black-hack"), seed="eel", count=4), layout)


DOCUMENTS = {
    "sheets": party,
    "fillable": lambda: party(fillable=True),
    "halves": lambda: party(layout="half"),
    "character cards": lambda: party(layout="card"),
    "list": deck,
    "deck": lambda: deck(layout="duplex"),
    "loot": lambda: with_layout(
        hackpress.roll_loot(rules_of("black-hack"), seed="eel", count=3), {"layout": "card"}
    ),
    "handout": lambda: hackpress.roll_handout(rules_of("black-hack"), seed="eel"),
    "dungeon": lambda: hackpress.roll_dungeon(rules_of("black-hack"), seed="eel", rooms=4),
}


def faces(html):
    """Each face, without its place on the paper."""
    found = re.findall(r"<article.*?</article>", html, re.S)
    return sorted(
        re.sub(r' lower(?=")|left:[^;]*;top:[^;]*;', "", face.partition(">")[0]) + face.partition(">")[2]
        for face in found
    )


def changed(document, chance):
    kind, rules = kind_of(document), rules_of("black-hack")
    index = chance.choice(kind.numbers(document))
    part = chance.choice([part for part in kind.parts if part not in ("stocking", *kind.document_parts)])
    key = "coins" if kind.name == "hoards" else "name"
    changes = [
        lambda: hackpress.reroll(document, part, indexes=[index], rules=rules),
        lambda: hackpress.edit(document, indexes=[index], set=[f"{key}={chance.randrange(99)}"], rules=rules),
        lambda: with_layout(document, {"paper": chance.choice(["a4", "letter"])}),
    ]
    if kind.can_rearrange:
        changes += [
            lambda: move(document, index, chance.choice([-1, 1])),
            lambda: duplicate(document, index, rules),
        ]
        if len(kind.entries(document)) > 2:
            changes.append(lambda: hackpress.drop(document, indexes=[index], rules=rules))
    return chance.choice(changes)()


@pytest.mark.parametrize("name", DOCUMENTS)
@pytest.mark.slow
def test_remembered_pages_are_those_that_are_printed(name):
    previewer, document, chance = Previewer(), DOCUMENTS[name](), random.Random(name)
    for _ in range(8):
        pages = previewer.pages(document, OURS)
        printed = render_bytes(document, "html", OURS).decode()
        assert faces("".join(page.html for page in pages)) == faces(printed)
        assert all(page.html in printed for page in pages if page.width > 200)
        document = changed(document, chance)
    assert previewer.pages(document, OURS) == Previewer().pages(document, OURS)


def test_a_reroll_plans_and_renders_only_its_own_card(monkeypatch):
    previewer, old = Previewer(), deck(layout="fold")
    before = previewer.pages(old, OURS)
    assert [re.search(r'face (\w+).*data-entry="(\d)', page.html).groups() for page in before] == [
        (side, number) for number in "1234" for side in ("card", "back")
    ]
    assert {(page.width, page.height) for page in before} == {(63, 88)}
    calls = []
    for module, name in ((previews, "_render"), (hackpress.publish.cards, "two_sided_card")):
        real = getattr(module, name)
        monkeypatch.setattr(
            module,
            name,
            lambda *given, real=real, name=name, **named: calls.append(name) or real(*given, **named),
        )
    after = previewer.pages(hackpress.edit(old, indexes=[2], set={"notes": "Wet."}), OURS)
    assert [place for place, page in enumerate(after) if page.key != before[place].key] == [2]
    assert calls == ["two_sided_card", "_render"]


def test_only_so_much_is_remembered(monkeypatch):
    monkeypatch.setattr(previews, "_MAX_KEPT", 10)
    previewer, document = Previewer(), deck(layout="duplex")
    for number in range(20):
        previewer.pages(
            hackpress.edit(document, indexes=[1], set={"name": str(number)}, rules=rules_of("black-hack")),
            OURS,
        )
    assert len(previewer._cache._plans._results) == len(previewer._cache._pages._results) == 10


def test_remembered_pages_give_their_notes_again():
    previewer, document = Previewer(), hackpress.edit(party(layout="card"), indexes=[1], set={"name": "鰻"})

    def notes(make):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            make()
        return [str(each.message) for each in caught]

    printed = notes(lambda: render_bytes(document, "html", OURS))
    assert "鰻" in printed[0] and "no room" in printed[1]
    for _ in range(2):
        assert notes(lambda: previewer.pages(document, OURS)) == printed


def test_a_changed_template_is_noticed(tmp_path):
    previewer = Previewer()
    for word in ("Monday", "Wednesday"):
        (tmp_path / "page.html.j2").write_text(word + " {{ imprint.command }}")
        assert f"{word} hackpress" in previewer.pages(deck(), CustomLook(tmp_path))[0].html


def test_threads_may_share_a_previewer(monkeypatch):
    monkeypatch.setattr(previews, "_MAX_KEPT", 2)
    previewer, documents = Previewer(), [party(layout="half"), deck(), deck(layout="duplex")]
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda each: previewer.pages(each, OURS), documents * 3))
    assert shared == [Previewer().pages(each, OURS) for each in documents] * 3


def test_the_style_sheet_links_to_fonts_and_suits_any_width(tmp_path):
    (tmp_path / "own.css").write_text(".stat { color: red }")
    css = style_sheet(CustomLook(css=tmp_path / "own.css"), "/fonts/{}".format)
    assert css.startswith(font_css("/fonts/{}".format)) and css.endswith(".stat { color: red }")
    assert "outline: 0.15mm dashed" in css and "data:" not in css and not re.search("@media.*width", css)
    names = re.findall(r'url\("/fonts/(.*?)"\)', css)
    assert len(names) == 14 and all(font_file(name).startswith(b"\0\1\0\0") for name in names)
    with pytest.raises(hackpress.HackpressError, match="no font"):
        font_file(f"../files/{names[0]}")


@pytest.mark.slow
def test_no_heavy_library_is_imported():
    script = """
import sys, hackpress as h
from hackpress.jobs import arranging, previews, rendering
rules, look = h.load_rules("black-hack"), previews.CustomLook()
previews.style_sheet(look, str)
for roll in (h.roll_party, h.roll_encounters, h.roll_loot, h.roll_handout, h.roll_dungeon):
    document = h.reroll(roll(rules, seed=1), "all", indexes=[1], rules=rules)
    for layout in previews.kind_of(document).layouts:
        assert previews.Previewer().pages(rendering.with_layout(document, {"layout": layout}), look)
rendering.render_bytes(document, "html", look)
print(sorted({"weasyprint", "pikepdf", "PIL"} & sys.modules.keys()))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.stdout == "[]\n", done.stderr
