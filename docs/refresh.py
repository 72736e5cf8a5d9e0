"""Remakes the generated pages and the gallery: `python docs/refresh.py`. It needs the test extras.

With `--no-gallery`, it makes no pictures and takes seconds. With names, such as `town region`,
it makes only those pictures. Those of the browser app are made by `screenshots.py`.
"""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pypdfium2
from generate import generated_pages
from PIL import Image

DOCS = Path(__file__).parent
SETUP = "new zine my-zine"
# Each picture's name, heading and command, and the pages that it shows.
PICTURES = (
    ("sheet", "The Black Hack", "character --class cleric --level 3 --seed salt-heron-41", (1,)),
    (
        "boring",
        "The Boring Hack",
        "character --variant boring-hack --class expert --level 3 --seed tin-owl-8",
        (1,),
    ),
    (
        "hammer",
        "The Hammer Hack",
        "character --variant hammer-hack --class warrior --seed soot-wren-12",
        (1,),
    ),
    ("grimmer", "Grimmer Hack", "character --variant grimmer-hack --level 4 --seed ash-pike-30", (1,)),
    (
        "second",
        "The second edition",
        "character --variant black-hack-2 --class thief --seed elm-vole-6",
        (1,),
    ),
    (
        "sword",
        "Black Sword Hack",
        "character --variant black-sword-hack --choose Warlock --level 3 --seed ink-asp-9",
        (1,),
    ),
    ("half", "Half sheets and the roster", "party --layout half --seed moss-toad-5", (1, 3)),
    ("deck", "An encounter deck", "deck --habitat swamp --level 3 --count 9 --seed reed-eel-4", (1, 2)),
    (
        "loot",
        "Item cards and the GM's list",
        "loot --count 2 --level 5 --layout card --seed gold-crab-3",
        (1, 2),
    ),
    ("spells", "Spell cards", "catalog spells --class conjurer --layout card", (1,)),
    ("tents", "Name tents", "party --layout tent --seed moss-toad-5", (1,)),
    ("tokens", "Tokens", "deck --habitat swamp --level 3 --layout tokens --seed reed-eel-4", (1,)),
    ("screen", "The GM's screen", "handout --layout screen --seed lead-bat-8", (1,)),
    ("handout", "The handout", "handout --habitat cave --with tide-of-battle --seed lead-bat-8", (1, 2, 3)),
    ("dungeon", "A dungeon", "dungeon --level 2 --seed bone-key-21", (1, 2)),
    ("people", "People on cards", "npc --count 9 --layout card --seed fen-crow-7", (1,)),
    ("town", "A town", "town --size town --habitat coast --seed tar-gull-3", (1, 2)),
    ("region", "A region", "region --seed oak-hart-2", (1, 2, 6)),
    ("zine", "The starter zine", "zine my-zine/zine.md", (6, 7)),
)
HEIGHT = 1100
GAP = 8


def hackpress(words: str, folder: str) -> bytes:
    command = [sys.executable, "-m", "hackpress", *shlex.split(words)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout


def picture(pdf: bytes, numbers: tuple[int, ...]) -> Image.Image:
    pages = [pypdfium2.PdfDocument(pdf)[number - 1] for number in numbers]
    images = [page.render(scale=HEIGHT / page.get_height()).to_pil() for page in pages]
    whole = Image.new("RGB", (sum(each.width + GAP for each in images) + GAP, HEIGHT + 2 * GAP), "#ccc")
    for place, image in enumerate(images):
        whole.paste(image, (GAP + place * (image.width + GAP), GAP))
    return whole.quantize(32, dither=Image.Dither.NONE)


def gallery_page() -> str:
    paragraphs = [
        "# Gallery",
        "Each picture shows pages as they print, under the command that makes them.",
        "<!-- docs/refresh.py writes this page and makes its pictures. -->",
        "## The browser app",
        "`hackpress serve`",
        "![The browser app](gallery/app.png)",
    ]
    for name, heading, words, _ in PICTURES:
        paragraphs += [f"## {heading}", f"`hackpress {words}`", f"![{heading}](gallery/{name}.png)"]
    return "\n\n".join(paragraphs) + "\n"


def gallery(only: list[str]) -> None:
    """Remake the pictures of these names, or else all."""
    (DOCS / "gallery").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        hackpress(SETUP, folder)
        for name, _, words, numbers in PICTURES:
            if name in only or not only:
                pdf = hackpress(f"{words} --paper a4 -f pdf -o -", folder)
                picture(pdf, numbers).save(DOCS / "gallery" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    for page, text in (generated_pages() | {"gallery.md": gallery_page()}).items():
        (DOCS / page).write_text(text, encoding="utf-8")
    if "--no-gallery" not in sys.argv:
        gallery(sys.argv[1:])
