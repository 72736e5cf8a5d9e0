"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import importlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import hackpress
from hackpress import limits
from hackpress.cli.group import build_group
from hackpress.kinds import KINDS
from hackpress.model.labels import Words
from hackpress.model.sandbox_labels import SandboxWords
from support import run

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def succeeds(line):
    words = shlex.split(line, comments=True)[1:]
    if words[0] == "serve":  # It never ends; tests/web runs it.
        build_group().commands["serve"].make_context("serve", words[1:])
    elif "--watch" not in words:
        ran = run(*words)
        assert ran.code == 0, f"{line}\n{ran.err}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=lambda page: page.name
)
@pytest.mark.slow
def test_a_page_s_examples_run_in_order(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("hackpress "):
            succeeds(line)
    for script in blocks(page, "python"):
        exec(script, {})
    assert os.listdir()


def every_command(command, name="hackpress"):
    yield pytest.param(command, id=name)
    for word, inner in command.commands.items() if isinstance(command, click.Group) else ():
        yield from every_command(inner, word)


@pytest.mark.parametrize("command", list(every_command(build_group())))
@pytest.mark.slow
def test_each_help_has_an_example_that_runs(command):
    examples = re.findall(r"(?m)^ +(hackpress .*)", command.help)
    assert examples
    run("party", "--count", 2, "-o", "party.json")
    for line in examples:
        succeeds(line)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?ms)^(`{3,}).*?^\1|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def anchors(page):
    text = re.sub(r"(?ms)^(`{3,}).*?^\1", "", page.read_text(encoding="utf-8"))
    headings = (re.sub(r"[^\w -]", "", each).lower() for each in re.findall(r"(?m)^#+ (.*)", text))
    return {*(each.replace(" ", "-") for each in headings), *re.findall(r'<a id="(.*?)">', text)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    text = re.sub(r"(?ms)^(`{3,}).*?^\1|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\(([\w./-]+\.md)?#([^)]+)\)", text)
    assert [link for link in links if link[1] not in anchors(page.parent / (link[0] or page.name))] == []


@pytest.fixture(scope="module")
def generated():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "docs")
        return importlib.import_module("generate").generated_pages()


def test_the_generated_pages_are_current(generated):
    on_disk = {name: (ROOT / "docs" / name).read_text(encoding="utf-8") for name in generated}
    assert on_disk == generated, "Run: python docs/refresh.py --no-gallery"
    assert {f"variants/{page.name}" for page in (ROOT / "docs" / "variants").iterdir()} <= set(generated)


def test_the_commands_page_has_each_option_under_its_command(generated):
    sections = dict(re.findall(r"(?ms)^## (?:tables )?(\S+)\n(.*?)(?=^## |\Z)", generated["commands.md"]))
    commands = [each.values[0] for each in every_command(build_group())]
    missing = [
        (command.name, option.opts)
        for command in commands
        for option in ([] if isinstance(command, click.Group) else command.params)
        if isinstance(option, click.Option)
        and not re.search(f"`{option.opts[0]}[` ]", sections[command.name])
    ]
    assert missing == []


def test_every_format_and_layout_is_explained(generated):
    explained = re.findall(r"`([\w-]+)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", generated["options.md"])))
    assert {name for kind in KINDS.values() for name in (*kind.formats(), *kind.layouts)} <= set(explained)


def test_the_limits_page_has_every_limit():
    source = (ROOT / "docs" / "generate" / "limits.py").read_text(encoding="utf-8")
    assert set(filter(str.isupper, vars(limits))) == set(re.findall(r"limits\.([A-Z_]+)", source))


def test_the_words_page_has_every_label(generated):
    made = generated["words.md"]
    # A struct lists what it inherits first, but the page ends with the labels of people, towns and regions.
    inherited = SandboxWords.__struct_fields__
    own = [name for name in Words.__struct_fields__ if name not in inherited]
    assert re.findall(r"^\| `(\w+)`", made, re.M) == [*own, *inherited]


def test_the_api_page_has_every_public_name():
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = [name for name in hackpress.__all__ if getattr(hackpress, name) and name != "__version__"]
    assert [name for name in names if not re.search(rf"`{name}[`(]", page)] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("party --variant b", ["black-hack", "black-hack-2", "black-sword-hack", "boring-hack"]),
        ("deck --with vit", ["vitality-die", "vitality-out"]),
    ],
)
def test_completion_knows_variants_and_modules(typed, offered):
    asking = {"_HACKPRESS_COMPLETE": "bash_complete", "COMP_WORDS": f"hackpress {typed}", "COMP_CWORD": "3"}
    done = subprocess.run(
        [sys.executable, "-m", "hackpress"], env=os.environ | asking, capture_output=True, check=True
    )
    assert done.stdout.decode().split() == [f"plain,{name}" for name in offered]
