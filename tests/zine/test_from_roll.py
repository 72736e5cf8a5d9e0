"""`new zine FOLDER --from FILE.json`."""

import html
import re
import shutil
from functools import cache

import pytest
from msgspec.structs import replace

import hackpress
from hackpress.kinds import kind_of
from hackpress.views.marking import spans_of, spliced
from hackpress.views.parts import KeyedMap
from hackpress.zine.from_roll.inline import as_line, escaped
from support import VARIANTS, pages, run, slow_but, squeezed

AWKWARD = [
    *(
        "# One",
        "1. Two",
        "3) x",
        "- y",
        "+ z",
        "---",
        "===",
        ": term",
        ":::",
        "> q",
        "a :: b",
        "a:: b",
        "!!! note",
    ),
    *(
        "*a* **b** _c_",
        "[a](b) ![c](d) [[e]] [^1] [ ]",
        "a | b \\| c",
        "{2d6} {table:x} {{note y}} {CON}",
        "}}",
    ),
    *(
        "<b>x</b> <div> &amp; &#35;",
        "%% c %% <!-- d --> {>> e <<}",
        "`x` ~~y~~ ==z== H~2~O 1^st^ ^id",
        "$x$ $$",
    ),
    *(
        "\\page",
        "C:\\new\\",
        "end {#id}",
        "end {.x}",
        "end #",
        "[//]: # (c)",
        "{icon:wolf-head}",
        "3*4 and 5*6",
    ),
]


@cache
def region(variant="black-hack", tone="wry"):
    return hackpress.roll_region(hackpress.load_rules(variant), seed="z", radius=2, tone=tone)


def written(desk, document, *options):
    hackpress.save(document, desk.root / "roll.json", force=True)
    return run("new", "zine", desk.folder, "--from", desk.root / "roll.json", *options)


def built(desk, form="html"):
    ran = desk.run(None, "-o", "-", "-f", form)
    assert (ran.code, re.findall("(?im)^(?:note|warning).*", ran.err)) == (0, []), ran.err
    return ran.data if form == "pdf" else ran.out


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup.partition("<body")[2] or markup))


def letters(text):
    return re.sub(r"[\W_]", "", text).casefold()


def texts_in(document):
    """Each text of the document's own pages, without the page numbers."""
    for chapter in kind_of(document).prose_chapters(document):
        is_map = isinstance(chapter, KeyedMap)
        blocks = chapter.blocks if is_map else [block for band in chapter.bands for block in band.blocks]
        for section in (each for block in blocks for each in block if each.id != "contents"):
            for text in (each for line in section.lines for each in (line.lead, line.text, *line.cells)):
                for span in reversed([each for each in spans_of(text) if each.page_of]):
                    text = spliced(text, span.start, span.end, "")
                # Prices and a line's number are set in cells and lists.
                yield from re.sub(r"^\d+\. ", "", text).split(" · ")


def lost(document, markup):
    printed = letters(text_of(markup))
    return [text for text in texts_in(document) if letters(text) not in printed]


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.slow
def test_a_region_is_written_whole_and_every_link_leads_somewhere(desk, variant):
    tone = ("wry", "grim")[VARIANTS.index(variant) % 2]
    document = region(variant, tone)
    assert written(desk, document).code == 0
    source, markup = desk.source.read_text(encoding="utf-8"), built(desk)
    assert lost(document, markup) == []
    assert set(re.findall('href="#([^"]+)"', markup)) <= set(re.findall(' id="([^"]+)"', markup))
    assert f"theme: {'punk' if tone == 'grim' else 'chapbook'}\n" in source
    assert "```" not in source
    assert source.count("- [ ] ") == 9 + sum(
        len(each.clock) for each in (document.mystery, *document.factions)
    )
    for person in document.npcs:
        heading = re.search(rf"(?m)^### .*{re.escape(person.name)} {{(#.*)}}$", source)
        assert f"| [{person.name}]({heading[1]}) |" in source
    hidden = next(each for each in document.sites if each.dungeon).name.split()[-1]
    assert hidden not in (desk.folder / "players-map.svg").read_text(encoding="utf-8")
    assert "players-map" not in source


@pytest.mark.slow
def test_the_smallest_region_is_a_booklet_with_all_its_words_and_true_page_numbers(desk):
    document = region()
    written(desk, document)
    texts = pages(built(desk, "pdf"))
    assert len(texts) >= 24
    printed = letters("".join(texts))
    # A word at a page's end may be hyphenated round the running head.
    broken = [re.findall(r"(\w+)- \d+$|(\w+)- ", text) for text in texts]
    words = {word for text in texts_in(document) for word in re.findall(r"[^\W\d]{4,}", text)}
    missing = [word for word in words if letters(word) not in printed]
    assert [w for w in missing if not any(w.startswith(a or b) for page in broken for a, b in page)] == []
    for person in document.npcs:
        page = re.search(rf"{re.escape(person.name)} \(p\. (\d+)\)", " ".join(texts[-3:]))[1]
        assert squeezed(person.name) in squeezed(texts[int(page) - 1])
    home = next(each for each in document.sites if each.about)
    page = re.search(rf"starts in {home.name} \({home.hex}, p\. (\d+)\)", texts[1])[1]
    assert letters(home.about.origin[:30]) in letters(texts[int(page) - 1])
    assert not re.search(r"p\. 00", " ".join(texts))


def test_any_text_stays_text_in_a_paragraph_a_heading_a_list_and_a_cell(desk):
    forms = (
        "{line}",
        "## {text} {{#h}}",
        "- {line}",
        "| a |\n|---|\n| {text} |",
        "::: note\n**{text}**\n:::",
    )
    cases = [(form, text) for text in AWKWARD for form in forms]
    source = "\n\nNEXT\n\n".join(
        form.format(text=escaped(text), line=as_line(escaped(text))) for form, text in cases
    )
    source = f"---\ntitle: T\ncontents: false\nornaments: false\n---\n# T\n\nNEXT\n\n{source}\n"
    assert desk.notes(source) == []
    printed = [each.strip() for each in text_of(desk.body(source)).split("NEXT")[1:]]
    assert [each.split("\n")[-1] for each in printed] == [text for _, text in cases]


@pytest.mark.slow
def test_awkward_names_and_notes_come_through_a_region(desk):
    old = region()
    names = {"n1": "# 1. *Al* | [x]", "s1": "2) {2d6} | <b> %%a%%", old.factions[0].id: "[[The]] _Guild_ \\"}
    changes = {f"{key}.name": name for key, name in names.items()}
    title, notes = 'A: "B" #3 %%c%% [[d]]', "\n".join(AWKWARD)
    document = hackpress.edit(old, set={**changes, "name": title, "notes": notes, "n2.want": notes})
    written(desk, document)
    markup = built(desk)
    printed = text_of(markup).replace("\N{WORD JOINER}", "")
    assert [
        each
        for each in (*names.values(), *document.notes.splitlines(), "A: “B” #3 %%c%% [[d]]")
        if each not in printed
    ] == []
    assert lost(document, markup) == []


@pytest.mark.parametrize("roll", [hackpress.roll_town, hackpress.roll_dungeon, hackpress.roll_npcs])
@pytest.mark.slow
def test_towns_dungeons_and_people_are_prose(desk, roll):
    document = roll(hackpress.load_rules(), seed="z")
    for_players = replace(document, options=replace(document.options, player_map=True))
    assert hackpress.new_zine(for_players, desk.folder) == desk.source
    assert "```" not in desk.source.read_text(encoding="utf-8")
    assert lost(document, built(desk)) == []


@pytest.mark.parametrize(
    "command", slow_but(["party", "deck --count 3", "loot", "handout", "catalog spells"])
)
def test_other_rolls_are_copied_in_and_printed_by_a_block(desk, command):
    assert run(*command.split(), "-o", desk.root / "roll.json").code == 0
    assert run("new", "zine", desk.folder, "--from", desk.root / "roll.json").code == 0
    (copy,) = desk.folder.glob("*.json")
    assert hackpress.load(copy) == hackpress.load(desk.root / "roll.json")
    assert f"```hackpress\nrender {copy.name}\n```" in desk.source.read_text(encoding="utf-8")
    assert 'class="piece' in built(desk)


@pytest.fixture
def homebrew(desk):
    """People of a variant that extends another by its full path, with a module of the user's own."""
    base, hack, extra = (desk.root / "rules" / name for name in ("deep/base", "hack", "extra"))
    for folder in (base, hack, extra):
        folder.mkdir(parents=True)
    (base / "rules.toml").write_text('extends = "boring-hack"\n')
    (hack / "rules.toml").write_text(f"name = 'Mud Hack'\nextends = '{base}'\n")
    (extra / "omens.txt").write_text("A crow\n")
    hackpress.save(
        hackpress.roll_npcs(hackpress.load_rules(hack, [extra]), seed="z"), desk.root / "roll.json"
    )
    return desk.root / "rules"


def test_homebrew_travels_with_the_zine(desk, homebrew):
    assert run("new", "zine", desk.folder, "--from", desk.root / "roll.json").code == 0
    shutil.rmtree(homebrew)
    desk.write("zine.md", desk.source.read_text(encoding="utf-8") + "\n{table:omens}\n" + desk.block("loot"))
    printed = text_of(built(desk))
    assert "Mud Hack" in printed
    assert "A crow" in printed


def test_a_roll_whose_homebrew_is_gone_still_makes_a_zine(desk, homebrew):
    shutil.rmtree(homebrew)
    ran = run("new", "zine", desk.folder, "--from", desk.root / "roll.json")
    assert (ran.code, "The homebrew is not copied" in ran.err) == (0, True)
    assert "Mud Hack" in text_of(built(desk))


def test_nothing_is_written_over_or_beside_a_file_in_the_way(desk):
    mine = desk.write("players-map.svg", "mine")
    ran = written(desk, hackpress.roll_town(hackpress.load_rules(), seed="z"))
    assert (ran.code, "exists already" in ran.err) == (1, True)
    assert (list(desk.folder.iterdir()), mine.read_text()) == ([mine], "mine")


def test_a_file_is_not_taken_for_the_folder(desk):
    hackpress.save(hackpress.roll_npcs(hackpress.load_rules(), seed="z"), roll := desk.root / "roll.json")
    assert "roll.json is a file, not a folder" in run("new", "zine", roll / "x", "--from", roll).err


def test_a_variant_is_not_made_of_a_roll_and_a_missing_file_makes_no_folder(desk):
    assert "--from makes a zine" in run("new", "variant", desk.folder, "--from", "x.json").err
    assert run("new", "zine", desk.folder, "--from", "x.json").code == 1
    assert not desk.folder.exists()
