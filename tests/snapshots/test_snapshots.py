"""What a few seeds give, in every kind, variant and format.

A change here must be meant. To accept one, run `pytest tests/snapshots --update-snapshots` and read the diff.
Each snapshot is the Markdown, followed by digests of the other formats.
"""

import re
from hashlib import sha256
from pathlib import Path

import pytest

from support import VARIANTS, pages, run, squeezed

HERE = Path(__file__).parent
ROLLS = {
    "character": "character --count 2 --level 4",
    "deck": "deck --count 4 --level 3 --habitat swamp --party party.json",
    "loot": "loot --count 2 --level 6",
    "dungeon": "dungeon --rooms 4 --level 2",
    "handout": "handout --habitat road",
}
CASES = {f"{kind}-{variant}": (variant, line) for kind, line in ROLLS.items() for variant in VARIANTS}
CASES["party-modules"] = (
    "black-hack",
    "party --count 2 --with armor-saves --with vitality-die --with frenzied",
)
CASES["npc"] = ("grimmer-hack", "npc --count 2")
CASES["town"] = ("black-hack-2", "town")
CASES["tables"] = ("hammer-hack", "tables show reactions")
CASES["catalog"] = ("hammer-hack", "catalog spells --party party.json")
CASES["zine"] = ("black-hack", "zine zine.md")
ZINE = "# Notes\n\n{2d6} {table:wants}\n\n" + "".join(
    f"```hackpress\n{block}\n```\n\n" for block in ("character", "creature wolf --number 2", "loot")
)
# Laying out a PDF takes a second, so one of each kind stands for the rest.
WITH_PDF = {"character-boring-hack", "deck-grimmer-hack", "loot-hammer-hack", "dungeon-black-hack", "tables"}


def digest(text):
    return sha256(text.encode()).hexdigest()[:16]


def snapshot(name):
    variant, line = CASES[name]
    Path("zine.md").write_text(ZINE, encoding="utf-8")
    assert (
        run("party", "--variant", variant, "--seed", "snapshot", "--level", 3, "-o", "party.json").code == 0
    )
    formats = ["md", "html"] + ([] if name == "zine" else ["json"]) + (["pdf"] if name in WITH_PDF else [])
    options = ["--variant", variant, "--paper", "a4"] + (
        [] if name in ("tables", "catalog") else ["--seed", "snapshot"]
    )
    ran = run(*line.split(), *options, *(f"--output=out.{each}" for each in formats))
    assert ran.code == 0, ran.err
    texts = {each: Path(f"out.{each}").read_text(encoding="utf-8") for each in formats if each != "pdf"}
    texts["html"] = re.sub(r'data:font[^"]+', "", texts["html"])  # The fonts' bytes are the library's.
    if "pdf" in formats:
        texts["pdf"] = "\f".join("".join(sorted(squeezed(page))) for page in pages(Path("out.pdf")))
    return (
        texts.pop("md") + "".join(f"\n<!-- {each} {digest(text)} -->" for each, text in texts.items()) + "\n"
    )


@pytest.mark.parametrize("name", CASES)
def test_a_seed_gives_what_it_gave(name, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    now, path = snapshot(name), HERE / f"{name}.md"
    if request.config.getoption("--update-snapshots"):
        path.write_text(now, encoding="utf-8", newline="\n")
    assert now == path.read_text(encoding="utf-8")
