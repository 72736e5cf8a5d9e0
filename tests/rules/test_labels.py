"""Every fixed word on a page is a label, which a folder may replace."""

import json
import re
import tomllib
from functools import reduce
from operator import getitem
from xml.etree import ElementTree

import msgspec
import pytest
from rules.games import data, folder, game, opened, places, text
from rules.printed import SCIENCE_FICTION, documents, english, texts

import hackpress
from hackpress import maps, validation
from hackpress.model.labels import Words
from hackpress.slots import counted, fill, slots_in

pytestmark = pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
EXTENDS = 'extends = "black-hack"\n'
ACCENTED = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "é" * 26 + "É" * 26)
# Keys of prose that may be one word in lower case, as ids are.
PROSE = {"name", "text", "note", "trained", "covers", "calling", "doing", "labels", "seed", "trade"}


def words_toml(labels):
    return "[words]\n" + "".join(f"{key} = {json.dumps(label)}\n" for key, label in labels.items())


MARKERS = words_toml(
    {
        key: " ".join(["é", *(f"{{{slot}}}" for slot in slots_in(usual))])
        for key, usual in msgspec.structs.asdict(Words()).items()
    }
)


def without_english(value, stats, key=""):
    """Saved data with its prose unreadable, so that any English on its pages is the program's own."""
    if isinstance(value, dict):
        return {name: without_english(each, stats, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [without_english(each, stats, key) for each in value]
    if (
        not isinstance(value, str)
        or value in stats
        or key in ("shape", "words", "dice", "hp")
        or not english(value)
    ):
        return value
    is_prose = key in PROSE or re.search("[A-Z ]", value)
    return (
        re.sub(r"\{\w+\}|(\w)", lambda m: m[0].translate(ACCENTED) if m[1] else m[0], value)
        if is_prose
        else value
    )


@pytest.mark.parametrize("variant", ["black-hack", "hammer-hack", "grimmer-hack"])
@pytest.mark.slow
def test_no_fixed_word_is_printed(variant, tmp_path):
    rules = hackpress.load_rules(variant, [folder(tmp_path, rules_toml=f'name = "É"\n{MARKERS}')])
    stats = rules.rulebook.stats
    ids = english(" ".join([*stats, *rules.rulebook.encounters.habitats]))
    left = set()
    for document in documents(rules):
        raw = without_english(validation.to_builtins(document), stats)
        for printed in texts(validation.convert(raw, type(document))):
            left |= english(printed)
    assert not (fixed := left - ids), " ".join(sorted(fixed))


def test_no_fixed_word_is_rolled_into_a_text(tmp_path):
    reaction = "| d2 | Z |\n|-|-|\n| 1 | {help} {them} {their} |\n| 2 | {creature} {help} |\n"
    own = SCIENCE_FICTION.replace("reference.magic-gear", "reference", 1)
    encounters = 'habitats = ["z"], distances = ["Z"], reactions = [{ id = "call", name = "Z" }]'
    own = re.sub("encounters.habitats.*", f"encounters = {{ {encounters} }}", own)
    own = re.sub(r"\[(words|reference)\].*?\n\n", "", own, flags=re.S)
    path = folder(
        tmp_path,
        rules_toml=EXTENDS + own + MARKERS,
        reaction_speaking_call_md=reaction,
        reaction_mindless_call_md=reaction,
    )
    rules = hackpress.load_rules(path)
    raw = tomllib.loads(own.partition("\n")[2])
    values = (reduce(getitem, place, raw) for place in places(raw) if place[-1] not in ("kind", "role"))
    prose = " ".join(each for each in values if isinstance(each, str))
    printed = " ".join(next(texts(each)) for each in documents(rules))
    known = english(
        " ".join([prose, *rules.rulebook.stats, rules.rulebook.credit, "hack z words drones salvagers"])
    )
    assert not (fixed := english(printed) - known), " ".join(sorted(fixed))


def test_a_label_is_only_ever_text():
    assert fill("{a} {a.__class__} {0} { {b}", a="{b}", b=1) == "{b} {a.__class__} {0} { 1"
    assert [counted("{count} ox|{count} oxen", n) for n in (1, 0, 2000)] == ["1 ox", "0 oxen", "2,000 oxen"]
    assert counted("{count} sheep", 2) == "2 sheep"


def test_markup_in_a_label_is_escaped(tmp_path):
    labels = dict.fromkeys(("legend_north", "map_description", "player", "exits"), '<i>"&{')
    rules = hackpress.load_rules("black-hack", [folder(tmp_path, rules_toml=words_toml(labels))])
    for document in (hackpress.roll_dungeon(rules, seed="x", rooms=4), hackpress.blank_sheets(rules)):
        page = hackpress.render(document, "html")
        assert "&lt;i&gt;" in page and "<i>" not in page + hackpress.render(document, "md")
        for svg in re.findall(r"<svg.*?</svg>", page, re.S):
            ElementTree.fromstring(svg)


def test_a_tiled_map_has_only_its_labels():
    plan = hackpress.roll_dungeon(game(), seed="tiles", rooms=20).map
    words = maps.MapWords(*("é" for _ in maps.MapWords._fields))
    sheets = maps.draw_sheets(plan, 90, 90, words=words)
    assert len(sheets) > 1
    assert not english(re.sub("<[^>]*>", " ", "".join(sheet.svg for sheet in sheets)))


def test_terms_are_filled_and_slots_are_kept_in_a_saved_file(tmp_path):
    own = 'terms.used = "wrong"\nwords.slots_used = "{capacity} a {round}, less {used}"'
    rules = hackpress.load_rules("black-hack", [folder(tmp_path, rules_toml=own)])
    saved = data(hackpress.roll_characters(rules, seed="x"))
    assert list(saved["rules"]["words"]) == ["slots_used"]
    assert re.search(r"Gear · \d+ a Moment, less \d+", text(opened(saved)))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('key_opens = "{one} to {two}"', r"line 2: .*no slot \{two\}.*It has \{one\} and \{other\}"),
        ('hoard = "Stash {number}"', "no slot .*It has none"),
        ('hoard = "Stash|Stashes"', "no plural"),
        ('slots = "a|b|c"', r"one\|many"),
        ('hoard = "a\\nb"', "one line"),
        (f'hoard = "{"a" * 99}"', "99 letters"),
        ('horde = "Stash"', "horde"),
    ],
)
def test_a_faulty_label_is_refused(line, message, tmp_path):
    with pytest.raises(hackpress.HackpressError, match=message):
        hackpress.load_rules("black-hack", [folder(tmp_path, rules_toml=f"[words]\n{line}")])
