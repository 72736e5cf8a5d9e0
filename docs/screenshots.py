"""Follows the tutorial in Chromium, and remakes its pictures: `python docs/screenshots.py`.

It needs the test extras. It finds each control by the words that the tutorial uses for it, so if it stops,
the tutorial is out of date.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import Locator, Page, Route, expect, sync_playwright

DOCS = Path(__file__).parent
SEEDS = {"party": "moss-toad-5", "deck": "reed-eel-4", "dungeon": "bone-key-21"}
WINDOW = {"width": 1440, "height": 900}
COLORS = 160
TABLE = "d6 On the marsh road\n1-2 2d4 Goblins\n3 1d4 wolves and 1 ogre\n4-5 {2d6} eel sellers\n6 A bell, tolling"


@contextmanager
def running_app(campaign: Path) -> Iterator[Page]:
    """Start hackpress in a folder, and give a browser tab that shows its first screen."""
    with sync_playwright() as playwright:
        command = [sys.executable, "-m", "hackpress", "serve", str(campaign), "--no-open"]
        environment = os.environ | {"HACKPRESS_PAPER": "a4"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
            try:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(viewport=WINDOW, reduced_motion="reduce")
                page.set_default_timeout(120_000)
                expect.set_options(timeout=120_000)
                page.route("**/api/start.party", with_party_seed)
                page.route("**/api/document.create", with_seed)
                page.goto(server.stdout.readline())
                yield page
            finally:
                server.terminate()


def with_party_seed(route: Route) -> None:
    route.continue_(post_data=route.request.post_data_json | {"seed": SEEDS["party"]})


def with_seed(route: Route) -> None:
    """The reader types no seed, but the pictures should not change with every run."""
    asked = route.request.post_data_json
    route.continue_(post_data=asked | {"values": {"seed": SEEDS[asked["command"]]}})


def save_picture(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_load_state("networkidle")
    page.wait_for_timeout(1500)  # For the fonts in the pages' frames, which are out of our reach.
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    picture = picture.quantize(COLORS, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    (DOCS / name).parent.mkdir(exist_ok=True)
    picture.save(DOCS / name, optimize=True)


def button(within: Page | Locator, name: str) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


def click_part(page: Page, part: str) -> None:
    page.locator(f'.spot[data-spot="{part}"] i').first.click(force=True)


def start_kind(page: Page, kind: str) -> Locator:
    """Go from the first screen to a new document, and return the options beside it."""
    page.get_by_role("link", name="Roll", exact=True).click()
    page.get_by_role("button", name=re.compile(rf"^{kind}\.")).click()
    button(page, "Roll with these").wait_for()
    return page.locator("#options")


def choose(within: Locator, label: str, choice: str) -> None:
    within.get_by_label(label, exact=True).select_option(label=choice)


def roll_again(page: Page) -> None:
    with page.expect_response("**/api/document.forms"):
        button(page, "Roll with these").click()
    expect(page.locator("body")).not_to_have_class(re.compile("is-busy"))


def download_pdf(page: Page) -> None:
    """Take the PDF from the open print dialog, say how long it is, and close the dialog."""
    with page.expect_download() as download:
        button(page.locator("dialog"), "PDF").click()
    print(f"{download.value.suggested_filename}: {len(pypdfium2.PdfDocument(download.value.path()))} pages")
    button(page.locator("dialog"), "Close").click()


def make_party(page: Page) -> None:
    page.locator("#party .cover").first.wait_for()
    save_picture(page, "screenshots/start.png")
    button(page, "Open this party").click()
    button(page, "Roll with these").wait_for()
    page.get_by_label("How many").fill("5")
    roll_again(page)
    page.get_by_title("Rename the file").click()
    page.locator("dialog").get_by_label("Name", exact=True).fill("heroes")
    button(page, "Rename").click()
    page.wait_for_url("**/document?file=heroes.json")
    button(page, "Roll with these").wait_for()
    click_part(page, "name")
    button(page, "Lock").click()
    button(page, "Unlock").press("Escape")
    click_part(page, "want")
    with page.expect_response("**/api/document.reroll"):
        button(page, "Reroll").click()
    button(page, "Save").wait_for()
    save_picture(page, "gallery/app.png")
    page.keyboard.press("Escape")
    button(page, "Print").click()
    download_pdf(page)


def make_deck(page: Page) -> None:
    options = start_kind(page, "Deck")
    options.get_by_label("How many").fill("9")
    choose(options, "Habitat", "Swamp")
    choose(options, "Party", "heroes.json")
    options.get_by_text("More options").click()
    choose(options, "Threat", "Risky")
    roll_again(page)
    save_picture(page, "screenshots/deck.png")
    button(page, "Print").click()
    page.locator("dialog figure svg").wait_for()
    save_picture(page, "screenshots/print.png")
    download_pdf(page)


def make_dungeon(page: Page) -> None:
    options = start_kind(page, "Dungeon")
    options.get_by_label("Rooms").fill("6")
    choose(options, "Habitat", "Swamp")
    choose(options, "Party", "heroes.json")
    roll_again(page)
    save_picture(page, "screenshots/dungeon.png")
    button(page, "Print").click()
    download_pdf(page)
    button(page, "Print").click()
    page.locator("dialog").get_by_label("Player map").check()
    download_pdf(page)


def paste_table(page: Page) -> None:
    """These are the steps of own-tables.md."""
    page.get_by_role("link", name="Tables", exact=True).click()
    page.get_by_label("Your table").fill(TABLE)
    page.get_by_label("Name for its file").fill("marsh-road")
    button(page, "Read it").click()
    button(page, "Make a deck of this").wait_for()
    save_picture(page, "screenshots/tables.png")


def fold_booklet(page: Page) -> None:
    """These are the steps of zines.md and booklets.md."""
    page.get_by_role("link", name="Zines", exact=True).click()
    button(page, "Copy the starter").click()
    page.locator("#leaves img").first.wait_for()
    button(page, "Print").click()
    choose(page.locator("dialog"), "Fold", "Booklet, to fold and staple")
    save_picture(page, "screenshots/booklet.png")
    download_pdf(page)


def play_own_game(page: Page, campaign: Path) -> None:
    """These are the steps of own-game.md."""
    parts = re.findall(r"```toml\n(.*?)```", (DOCS / "own-game.md").read_text(encoding="utf-8"), re.S)
    (campaign / "mudlarks").mkdir()
    (campaign / "mudlarks" / "rules.toml").write_text("\n".join(parts), encoding="utf-8")
    page.get_by_role("link", name="Roll", exact=True).click()
    page.locator("#kinds .cover").first.wait_for()
    with page.expect_response("**/api/start.kinds"):
        choose(page.locator("#game"), "Game", "Mudlarks (yours)")
    save_picture(page, "screenshots/own-game.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        campaign = Path(folder) / "my-campaign"
        with running_app(campaign) as page:
            make_party(page)
            make_deck(page)
            make_dungeon(page)
            paste_table(page)
            fold_booklet(page)
            play_own_game(page, campaign)


if __name__ == "__main__":
    main()
