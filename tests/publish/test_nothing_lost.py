"""Every line of a sheet is on a face, or is a rule that a note names."""

import random
import re
import warnings
from collections import Counter

import pytest
from msgspec.structs import replace

import hackpress
from hackpress.kinds import kind_of
from hackpress.kinds.characters import kind as characters_kind
from hackpress.model.character import Item, Spell
from hackpress.model.document import Options
from hackpress.model.saved_rules import ReferenceRule
from hackpress.publish import printer
from hackpress.publish.settings import resolve_print_settings
from hackpress.views.parts import paragraph
from hackpress.views.reference import rule_name
from hackpress.views.sheet import sheet_of
from support import VARIANTS, pages, run, slow_but

BOND = "Owes Basil Twelvetrees for a night in the stocks, and will pay. " * 2
EFFECT = "Once a day, stab the shadow of a creature to pin it in place until the blade is pulled. " * 3
SESSION = "We went down the well and came up poorer. " * 3


def sheet_with_paragraphs(rules, character, *, brief=False):
    """With the longest bond, and the longest effect under each magic item."""
    sheet = sheet_of(rules, character, brief=brief)
    sections = []
    for section in sheet.sections:
        lines = []
        for line in section.lines:
            if line.lead != "Bond.":
                lines.append(line)
            if section.id == "gear" and line.text.startswith("Relic"):
                lines.append(paragraph("", EFFECT[:250]))
        if section.id == "person":
            lines.append(paragraph("Bond", BOND[:110]))
        sections.append(replace(section, lines=tuple(lines)))
    return replace(sheet, sections=tuple(sections))


@pytest.fixture
def with_paragraphs(monkeypatch):
    monkeypatch.setattr(characters_kind, "sheet_of", sheet_with_paragraphs)


def planned(document, attempt=0, **layout):
    kind = kind_of(document)
    settings = resolve_print_settings(Options(**layout), kind.layouts, kind.card)
    return [unit(attempt) for unit in kind.page_runs(document, settings, kind.imprint(document))[0].units]


def words(sections):
    texts = (
        text
        for each in sections
        for line in each.lines
        for text in (line.lead, line.text, line.value, *line.cells)
    )
    return Counter(re.findall(r"\w+", " ".join(texts)))


def roll(variant="black-hack", modules=(), seed="lost", **options):
    return hackpress.roll_characters(hackpress.load_rules(variant, modules), seed=seed, **options)


def edited(document, **changes):
    return replace(document, characters=(replace(document.characters[0], **changes),))


def burdened(variant, seed):
    chance = random.Random(f"{variant}{seed}")
    document = roll(
        variant, ["tide-of-battle"] * chance.randrange(2), seed, level=chance.choice([1, 1, 4, 10])
    )
    house = {
        f"own-{number}": ReferenceRule(name=f"Custom {number}", text=SESSION, house=True)
        for number in range(chance.choice([0, 0, 1, 6]))
    }
    document = replace(document, rules=replace(document.rules, reference=document.rules.reference | house))
    (character,) = document.characters
    things = [Item(name=f"Thing{number}") for number in range(chance.choice([0, 0, 5, 20, 70]))]
    relics = [Item(name=f"Relic{number}") for number in range(chance.choice([0, 1, 4]))]
    return edited(
        document,
        gear=(*character.gear, *relics, *things),
        spells=(*character.spells, *[Spell(name="Gift", text="A light.")] * chance.randrange(2)),
        notes="\n".join([SESSION] * chance.choice([0, 0, 4, 10, 40])),
    )


@pytest.mark.parametrize("layout", ["sheet", "half", "card"])
@pytest.mark.parametrize("variant", slow_but(VARIANTS, "black-sword-hack"))
def test_every_line_is_printed_or_named(variant, layout, with_paragraphs):
    for seed in range(14):
        document = burdened(variant, seed)
        sheet = sheet_with_paragraphs(document.rules, document.characters[0], brief=layout != "sheet")
        (faces,) = planned(document, seed % 3, layout=layout, paper=("a4", "letter")[seed % 2])
        printed = words(section for face in faces for frame in face.frames for section in frame.sections)
        named = [name for face in faces if face.left_out for name in face.left_out.rules]
        kept = [rule for rule in sheet.reference if rule_name(rule) not in named]
        expected = words([*sheet.sections, replace(sheet.sections[0], lines=sheet.notes), *kept])
        assert set(expected - printed) <= {"None"}, seed  # A compact sheet has no line for no armor.
        assert not [name for name in named if name in ("Casting", "Effects", "Misfire") or "house" in name]
        if layout == "sheet" and len(faces) > 1:
            assert not named
            first = faces[0]
            area = sum(
                replace(frame, sections=[each for each in frame.sections if each.id != "lines"]).filled
                * frame.width
                for frame in first.frames
            )
            assert area > 0.6 * (first.width - 26) * (first.height - 80), seed


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_level_1_with_a_bond_takes_one_face_and_a_sheet_has_every_rule(variant, with_paragraphs):
    many = roll(variant, count=30)
    for paper in ("a4", "letter"):
        assert [len(faces) for faces in planned(many, layout="half", paper=paper)] == [1] * 30
        assert [(len(faces), faces[0].left_out) for faces in planned(many, paper=paper)] == [(1, None)] * 30


def notes_of(document, file_format, **layout):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = hackpress.render(document, file_format, **layout)
    return result, [str(each.message) for each in caught if each.category is hackpress.HackpressWarning]


@pytest.mark.slow
def test_a_note_names_the_character_and_the_rules_once_however_many_retries(tmp_path, monkeypatch):
    attempts = []
    layout_job = printer.Printer._layout_job
    monkeypatch.setattr(
        printer.Printer, "_layout_job", lambda *a, **k: attempts.append(1) or layout_job(*a, **k)
    )
    css = tmp_path / "loose.css"
    css.write_text(".frame { line-height: 1.3 }")
    wizard = roll(classes=["conjurer"], name="Oda")
    pdf, notes = notes_of(wizard, "pdf", layout="half", paper="letter", css=css)
    (note,) = notes
    assert len(attempts) > 1 and "For Oda," in note
    (page,) = pages(pdf)
    for rule in sheet_of(wizard.rules, wizard.characters[0], brief=True).reference:
        assert (rule_name(rule) in note) != (f"{rule.lines[0].lead} {rule.lines[0].text[:12]}" in page)
    assert "Casting." in page


def test_characters_who_lack_the_same_rules_share_a_note():
    _, (note,) = notes_of(roll(count=20), "html", layout="card")
    assert "and 8 more" in note and "Initiative" in note


def test_the_default_party_gives_no_note(tmp_path):
    ran = run("party", "--seed", "quiet", "-o", tmp_path / "party.html")
    assert ran.code == 0 and "Note" not in ran.err


def test_the_roster_has_every_weapon():
    armed = edited(roll(), gear=tuple(Item(name=f"Blade{number}", kind="weapon") for number in range(7)))
    roster = hackpress.render(replace(armed, command="party"), "md").partition("# The party")[2]
    assert all(f"Blade{number}" in roster for number in range(7))
