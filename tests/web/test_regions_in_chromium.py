"""A region and a town in the document screen, clicked through."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.documents import opened, press, printed

import hackpress

pytestmark = pytest.mark.slow


def open_part(page, part):
    page.locator(f'.spot[data-spot="{part}"]').first.press("Enter")
    return page.locator(".slate")


def test_a_hex_leads_to_its_entry_and_a_new_name_follows_through(page, server):
    path = server.folder / opened(page, "region", seed="s", radius=2)
    old = hackpress.load(path)
    site, town = (next(each for each in old.sites if each.kind == kind) for kind in ("landmark", "town"))
    on_map = page.locator(f'.way.is-on-map[title^="Go to {site.hex}"]')
    on_map.locator("i").click()
    expect(page.locator(f'.spot[data-spot="{site.id}"]:focus')).to_be_in_viewport()
    press(page, "Back")
    expect(on_map).to_be_in_viewport()

    field = open_part(page, f"{town.id}.name").get_by_label("Name", exact=True)
    field.fill(site.name)
    field.press("Enter")
    expect(page.locator(".slate")).to_contain_text("is the name of something else too")
    field.fill("Mudby")
    field.press("Enter")
    expect(printed(page)).not_to_contain_text(town.name)
    assert hackpress.load(path).locked_parts == (f"{town.id}.name",)

    press(page, "Print")
    page.get_by_role("dialog").get_by_label("Player map").check()
    with page.expect_download() as download:
        press(page, "Map as SVG")
    svg = Path(download.value.path()).read_text(encoding="utf-8")
    assert "Mudby" in svg and next(each for each in old.sites if each.dungeon).name not in svg
    assert not hackpress.load(path).options.player_map


def test_on_a_phone_a_building_leads_to_its_keeper_who_is_rerolled_but_for_a_lock(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    path = server.folder / opened(page, "town", seed="s")
    old = hackpress.load(path)
    place = old.places[-1]
    keeper = next(each for each in old.npcs if each.id == place.keeper)
    page.get_by_role("link", name=f"Go to {place.name}").first.locator("i").click()
    expect(page.locator(f'.spot[data-spot="{place.id}"]:focus')).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    slate = open_part(page, f"{keeper.id}.secret")
    expect(slate).to_have_accessible_name(f"{keeper.name}: secret")
    press(slate, "Lock")
    expect(slate.get_by_role("button", name="Unlock", exact=True)).to_be_visible()
    press(slate, f"Reroll all of {keeper.name}")
    expect(printed(page)).not_to_contain_text(keeper.manner)
    assert next(each for each in hackpress.load(path).npcs if each.id == keeper.id).secret == keeper.secret
    press(page, "Take it back")
    expect(printed(page)).to_contain_text(keeper.manner)
