"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import hackpress
from hackpress.cli.group import build_group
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


def test_the_variants_pages_say_what_the_rules_do():
    made = runpy.run_path(str(ROOT / "docs" / "refresh.py"))["variant_pages"]()
    assert {
        page.name: page.read_text(encoding="utf-8") for page in (ROOT / "docs" / "variants").iterdir()
    } == made


def test_the_words_page_has_every_label():
    made = runpy.run_path(str(ROOT / "docs" / "refresh.py"))["words_page"]()
    assert made == (ROOT / "docs" / "words.md").read_text(encoding="utf-8")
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
