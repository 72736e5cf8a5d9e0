"""What the first release offered is still there, and what was stored with it still opens.

record.py made the lists and the saved files with that release itself.
"""

import json
import re
import shutil
from pathlib import Path

import pikepdf
import pytest
from PIL import Image
from promises import record

import hackpress
from hackpress.cli.group import build_group
from support import run, slow_but

FIXTURES = record.FIXTURES
OFFERED = json.loads((FIXTURES / "offered" / "offered.json").read_text("utf-8"))
HOMEBREW = sorted(path.name for path in (FIXTURES / "homebrew").iterdir() if path.is_dir())
SHORTHANDS = {
    "GAME": "--variant hammer-hack --with tide-of-battle",
    "OUT": "-o out.md --output out/ -f md --format json --force --open",
    "LOOK": "--paper letter --templates look --css own.css",
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def broken_promises(old, new):
    """What is gone, what has lost a trait, and what is new but must be given."""
    for name, parts in old.items():
        if name not in new:
            yield name
            continue
        for part, traits in parts.items():
            kept = set(new[name].get(part, "gone").split())
            if "text" in kept:  # It takes any choice, and checks it later.
                kept |= {each for each in traits.split() if each == "choice" or each.startswith("=")}
            if "gone" in kept or not set(traits.split()) <= kept:
                yield f"{name}: {part}"
        for part in new[name].keys() - parts.keys():
            if not {"optional", "attribute", "block", "macro"} & set(new[name][part].split()):
                yield f"{name}: {part} is required"


def test_every_command_flag_and_choice_is_still_there():
    assert list(broken_promises(OFFERED["commands"], record.commands_of(build_group()))) == []


def test_every_api_name_parameter_and_attribute_is_still_there():
    assert list(broken_promises(OFFERED["api"], record.api())) == []


def test_every_template_block_and_macro_is_still_there():
    assert list(broken_promises(OFFERED["templates"], record.templates())) == []


def test_a_broken_promise_is_noticed():
    old = {"gone": {}, "f": {"a": "place-1", "b": "optional", "c": ""}}
    new = {"f": {"a": "place-2", "b": "", "d": "", "e": "optional"}}
    assert list(broken_promises(old, new)) == ["gone", "f: a", "f: b", "f: c", "f: d is required"]


def command_lines():
    for line in (FIXTURES / "offered" / "commands.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            line = re.sub("|".join(SHORTHANDS), lambda name: SHORTHANDS[name[0]], line)
            yield (line.replace("--format json", "--format md") if line[:4] == "zine" else line).split()


def test_the_command_lines_use_every_flag():
    unused = {
        (name, flag)
        for name, flags in OFFERED["commands"].items()
        for flag in flags
        if flag.startswith("-")
        and not any(" ".join(words).startswith(name) and flag in words for words in command_lines())
    }
    assert unused == {("zine", "--watch")}  # It never ends, and has a test of its own.


def test_the_command_lines_still_run(monkeypatch):
    monkeypatch.setattr("click.launch", lambda _: None)
    for name in ("zine", "look"):
        shutil.copytree(FIXTURES / name, name)
    Path("zine/zine.frozen.json").unlink()  # It is of another game.
    Path("own.css").write_text("h2 { color: black }")
    Path("foes.txt").write_text("1. Ghoul\n2. Ogre\n")
    Image.new("L", (9, 9)).save("cover.png")
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save("pages.pdf")
    failed = [(" ".join(words), ran.err) for words in command_lines() if (ran := run(*words)).code]
    assert failed == []


def lost(old, new, path=""):
    """Yield the path of each value of `old` that `new` lacks or has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from lost(value, new.get(key), f"{path}.{key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}.{place}")
    elif old != new:
        yield path


@pytest.mark.parametrize("kind", record.SAVED)
def test_a_file_of_each_kind_opens_whole(kind):
    path = FIXTURES / "saved" / f"{kind}.json"
    old, document = json.loads(path.read_bytes()), hackpress.load(path)
    assert old["kind"] == kind and len(hackpress.render(document, "md")) > 200
    assert list(lost(old, json.loads(hackpress.render(document, "json")))) == []


def test_a_frozen_zine_prints_what_was_rolled():
    shutil.copytree(FIXTURES / "saved", "saved")
    frozen = Path("saved/zine.frozen.json").read_text("utf-8")
    ran = run("zine", "saved/zine.md", "--seed", "another", "-o", "-", "-f", "md")
    names = re.findall(r'"(?:characters|encounters|rooms)":\[\{.*?"name":"([^"]+)"', frozen)
    assert ran.code == 0 and len(names) >= 3, ran.err
    assert [name for name in names if name not in ran.out] == []


@pytest.mark.parametrize("name", HOMEBREW)
def test_a_homebrew_folder_and_its_character_still_work(name):
    shutil.copytree(FIXTURES / "homebrew" / name, name)
    shutil.copy(FIXTURES / "homebrew" / f"{name}.json", "hero.json")
    (hero,) = json.loads(Path("hero.json").read_text("utf-8"))["characters"]
    for line, expected in (
        ("render hero.json", [hero["name"], "Soft fall", *(each["name"] for each in hero["gear"])]),
        ("level-up hero.json", [hero["name"], "Soft fall"]),
        (f"character --variant {name} --seed new", ["Soft fall", "Last words"]),
        (f"encounter --variant {name} --creature echo-moth --seed new", ["Echo Moth"]),
    ):
        ran = run(*line.split(), "-o", "-")
        assert ran.code == 0 and "Note:" not in ran.err, ran.err
        assert [each for each in expected if each.casefold() not in ran.out.casefold()] == []


@pytest.mark.parametrize(
    "line",
    slow_but(
        [
            "render characters-black-hack.json",
            "render characters-grimmer-hack.json --layout half",
            "render characters-hammer-hack.json --layout card",
            "render encounters.json --layout duplex",
            "render hoards.json --layout card",
            "render dungeon.json",
            "zine zine/zine.md",
        ]
    ),
)
def test_a_copy_of_the_release_s_templates_still_prints(line):
    command, name, *options = line.split()
    if command == "zine":
        expected = "Wren"
    else:
        document = hackpress.load(FIXTURES / name)
        first = getattr(document, {"dungeon": "rooms"}.get(document.KIND, document.KIND))[0]
        expected = (first.items[0] if document.KIND == "hoards" else first).name.split()[-1]
    for form in ("md", "html"):
        ran = run(command, FIXTURES / name, *options, "--templates", FIXTURES / "look", "-o", "-", "-f", form)
        assert ran.code == 0 and expected in ran.out, ran.err
