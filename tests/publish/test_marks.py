"""The marks in printed HTML name just what `reroll` and `edit` take."""

import json
import re
from collections import defaultdict
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple

import pytest

import hackpress
from hackpress.jobs.rendering import render_bytes, with_layout
from hackpress.jobs.saved_files import to_json
from hackpress.kinds import kind_of
from hackpress.publish.settings import CustomLook
from support import VARIANTS

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")

ROLLS = {
    "characters": lambda rules: hackpress.roll_party(rules, seed="marks", count=4, level=3),
    "encounters": lambda rules: hackpress.roll_encounters(rules, seed="marks", count=5, level=3),
    "hoards": lambda rules: hackpress.roll_loot(rules, seed="marks", count=3, level=5),
    "handout": lambda rules: hackpress.roll_handout(rules, seed="marks"),
    "dungeon": lambda rules: hackpress.roll_dungeon(rules, seed="marks", rooms=10),
}
rules_of = cache(hackpress.load_rules)


class Mark(NamedTuple):
    entry: int | None
    part: str
    keys: list[str]
    texts: list[str]


class MarkReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.marks, self.open = [], [Mark(None, "", [], [])]

    def handle_starttag(self, tag, attrs):
        if tag not in ("br", "col", "input", "meta"):
            given = dict(attrs)
            entry = int(given["data-entry"]) if "data-entry" in given else self.open[-1].entry
            self.open.append(Mark(entry, given.get("data-part", ""), given.get("data-key", "").split(), []))
            if any(name.startswith("data-") for name in given):
                self.marks.append(self.open[-1])

    def handle_startendtag(self, tag, attrs):
        pass

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        for mark in self.open:
            mark.texts.append(data)


@pytest.fixture(autouse=True)
def no_fonts(monkeypatch):
    monkeypatch.setattr("hackpress.publish.fonts.embedded_css", lambda text: "")


def marks_in(document, look=None, **layout):
    reader = MarkReader()
    reader.feed(render_bytes(with_layout(document, layout), "html", look or CustomLook()).decode())
    assert len(reader.open) == 1
    return reader.marks


def saved_value(document, saved, entry, key):
    kind = kind_of(document)
    value = saved[kind.entries_key or kind.name][kind.numbers(document).index(entry)] if entry else saved
    for step in key.split("."):
        value = value[int(step)] if isinstance(value, list) else value[step]
    return value


def letters(value):
    return re.sub(r"\W", "", str(value)).casefold()


def printed_parts(document, number, entry):
    """The parts that an entry has something to show for. `all` and `stocking` are whole entries."""
    kind = kind_of(document)
    parts = set(kind.parts) - {"all", "stocking", *kind.document_parts}
    foe = getattr(entry, "encounter", entry)
    loot = entry.loot or (foe and foe.loot) if hasattr(entry, "loot") else None
    held = {
        "creature": foe,
        "hp": kind.name == "characters" or getattr(foe, "hp", None),
        "loot": kind.name == "hoards" or (loot and (loot.coins or loot.items)),
        "sign": getattr(foe, "kind", "") == "creature" and foe.sign,
        **{name: getattr(foe, name, None) for name in ("reaction", "doing", "distance")},
    }
    members = {f"{name}.{each.value}" for name, some in kind.part_members(entry).items() for each in some}
    return members | {part for part in parts if held.get(part, getattr(entry, part, True))}


@pytest.mark.parametrize("name", ROLLS)
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_marks_are_what_reroll_and_edit_take(variant, name):
    rules = rules_of(variant)
    document = ROLLS[name](rules)
    kind = kind_of(document)
    if kind.can_rearrange:
        document = hackpress.drop(document, indexes=[2], rules=rules)
    saved, parts, keys = json.loads(to_json(document)), set(), set()
    few_parts = ("tent", "tokens", "screen")
    for layout in (each for each in kind.layouts if each not in few_parts):
        marks = marks_in(document, layout=layout)
        assert {mark.entry for mark in marks} - {None} == set(kind.numbers(document))
        found = {(mark.entry, mark.part) for mark in marks if mark.part}
        wanted = {(None, part) for part in kind.document_parts}
        for number, entry in zip(kind.numbers(document), kind.entries(document), strict=True):
            wanted |= {(number, part) for part in printed_parts(document, number, entry)}
        in_a_room = {
            (None, part) for _, part in found if part == "prize"
        }  # It is the site's, and lies in one.
        assert wanted <= found | in_a_room, layout
        parts |= found
        shown = defaultdict(str)
        for mark in marks:
            for key in mark.keys:
                shown[mark.entry, key] += "".join(mark.texts)
        for (entry, key), text in shown.items():
            # A creature's HD may show only in the numbers that follow from it.
            value = saved_value(document, saved, entry, key)
            assert letters(value) in letters(text) or key.endswith("hd"), (layout, key)
        keys |= shown.keys()
    for entry, part in parts:
        indexes = [entry] if entry else []
        hackpress.reroll(document, part, indexes=indexes, rules=rules)
        locked = hackpress.edit(document, indexes=indexes, lock=[part], rules=rules)
        is_of_entry = entry and part not in kind.document_parts
        holder = kind.entries(locked)[kind.numbers(locked).index(entry)] if is_of_entry else locked
        assert holder.locked_parts == (part,)
    # One of each shape is enough: gear.0.name is set as gear.1.name is.
    for entry, key in {
        (bool(entry), re.sub(r"\d+", "", key)): (entry, key) for entry, key in sorted(keys, key=str)
    }.values():
        old = saved_value(document, saved, entry, key)
        new = (
            old + 1
            if isinstance(old, int)
            else old
            if key == "class" or key.startswith("values")
            else "Typed"
        )
        edited = hackpress.edit(document, indexes=[entry] if entry else [], set=[f"{key}={new}"], rules=rules)
        assert saved_value(edited, json.loads(to_json(edited)), entry, key) == new


def test_a_text_that_runs_over_several_cards_is_marked_on_each():
    deck = hackpress.roll_encounters(rules_of("black-hack"), seed="marks", creature="goblin")
    deck = hackpress.edit(deck, set={"doing": "waiting " * 900})
    marks = [mark for mark in marks_in(deck, layout="duplex") if mark.keys == ["doing"]]
    assert len(marks) > 2 and {mark.entry for mark in marks} == {1}
    assert sum("".join(mark.texts).count("waiting") for mark in marks) == 900


@pytest.mark.parametrize("layout", ["sheet", "half", "card"])
def test_a_name_stays_text_in_a_mark(layout):
    name = 'Jar "of" <b>eels</b> & more'
    hero = hackpress.edit(
        hackpress.roll_characters(rules_of("black-hack"), seed="marks"), give=[f"new:{name}"]
    )
    (mark,) = (mark for mark in marks_in(hero, layout=layout) if mark.part == f"gear.{name}")
    assert name in "".join(mark.texts)


@pytest.mark.parametrize("layout", ["sheet", "half", "card"])
def test_a_blank_sheet_has_no_marks(layout):
    assert marks_in(hackpress.blank_sheets(rules_of("black-hack")), layout=layout) == []


def test_a_template_without_marks_gets_plain_text(tmp_path):
    (tmp_path / "parts.html.j2").write_text(
        '{% macro section(part, form="") %}'
        '<p title="{{ part.title }}">{{ part.title | upper }}</p>{% endmacro %}'
    )
    deck = hackpress.edit(
        hackpress.roll_encounters(rules_of("black-hack"), seed="marks"), set={"name": "A&b"}
    )
    html = render_bytes(deck, "html", CustomLook(tmp_path)).decode()
    assert '<p title="A&amp;b">A&amp;B</p>' in html and "data-key" not in html
