import json
import os
import zipfile

import pytest
from playwright.sync_api import expect
from web.serving import Server

from hackpress.jobs.request import Request
from hackpress.jobs.saved_files import to_json
from hackpress.kinds import all_commands

OPEN = """async () => {
  const { openPrintDialog } = await import("/static/print.js");
  await openPrintDialog({ file: "deck.json", onLayout: (values) => (window.layout = values) });
}"""


@pytest.fixture
def server(tmp_path):
    """A server on a computer without Pango."""
    (tmp_path / "weasyprint.py").write_text("print('a banner')\nraise OSError('cannot load library')\n")
    running = Server(tmp_path / "campaign", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    yield running
    running.stop()


@pytest.mark.slow
def test_without_pango_the_dialog_says_so_and_the_browser_prints(page, server):
    deck = Request({"seed": "s", "count": 2}).make(all_commands()["deck"])
    (server.folder / "deck.json").write_bytes(to_json(deck))
    page.goto("/tables")
    page.evaluate(OPEN)
    expect(page.locator(".print-missing")).to_contain_text("To get it", timeout=30_000)
    expect(page.get_by_role("button", name="PDF")).to_be_disabled()
    expect(page.get_by_role("button", name="Print", exact=True)).to_be_in_viewport()
    page.get_by_label("The sheet turns").select_option("short")
    expect(page.locator("figure")).to_contain_text("flipping on the short edge")
    page.get_by_label("Back offset").fill("1.5,-2")
    page.get_by_label("Bleed").fill("lots")
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.get_by_label("Bleed")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Bleed").fill("")
    page.get_by_role("button", name="Print", exact=True).click()
    expect(page.locator(".print-frame")).to_have_attribute("sandbox", "allow-same-origin allow-modals")
    layout = page.evaluate("window.layout")
    assert layout["flip"] == "short" and "back_offset" not in layout
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert download.value.suggested_filename == "deck.md"
    page.reload()
    page.evaluate(OPEN)
    expect(page.get_by_label("Back offset")).to_have_value("1.5,-2")
    expect(page.get_by_role("button", name="PNG")).to_be_disabled(timeout=30_000)


@pytest.mark.slow
def test_the_fields_of_backs_show_only_for_cards_that_have_them(page, server):
    people = Request({"seed": "s"}).make(all_commands()["npc"])
    (server.folder / "people.json").write_bytes(to_json(people))
    page.goto("/tables")
    page.evaluate(OPEN.replace("deck.json", "people.json"))
    for layout, has_backs in (("sheet", False), ("duplex", True), ("card", False)):
        page.get_by_label("Layout").select_option(layout)
        for label in ("Back offset", "Back first", "Sides"):
            expect(page.get_by_label(label, exact=True)).to_be_visible(visible=has_backs)


@pytest.mark.slow
def test_a_dungeon_goes_to_a_tabletop_without_pango(page, server):
    site = Request({"seed": "s", "rooms": 4}).make(all_commands()["dungeon"])
    (server.folder / "site.json").write_bytes(to_json(site))
    page.goto("/tables")
    page.evaluate(OPEN.replace("deck.json", "site.json"))
    page.get_by_label("Pixels to the inch").fill("30")
    with page.expect_download() as download:
        page.get_by_role("button", name="Universal VTT").click()
    data = json.loads(zipfile.ZipFile(download.value.path()).read("site.dd2vtt"))
    assert data["resolution"]["pixels_per_grid"] == 30
    assert "dpi" not in page.wait_for_function("window.layout").json_value()
