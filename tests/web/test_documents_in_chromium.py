"""The main paths of the start and document screens, clicked through."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect
from web.documents import opened, press, printed

import hackpress

SCRIPT = '<img src="data:," onerror="top.ran=1"><script>top.ran=1</script>'


def click_part(page, part, number=1):
    page.locator(f'.spot[data-spot="{part}"][data-number="{number}"] i').first.click(force=True)
    return page.locator(".slate")


@pytest.mark.slow
def test_a_portrait_is_chosen_from_the_computer(page, tmp_path):
    Image.new("RGB", (60, 80), "tan").save(tmp_path / "me.png")
    opened(page, "character", seed="s")
    slate = click_part(page, "name")
    slate.locator("summary").click()
    with page.expect_file_chooser() as chosen:
        press(slate, "Portrait")
    chosen.value.set_files(tmp_path / "me.png")
    expect(printed(page).locator(".portrait img")).to_have_attribute("src", re.compile("^data:image/png"))


@pytest.mark.slow
def test_from_the_start_screen_to_a_party_of_one_s_own(page, server):
    page.goto("/")
    page.get_by_label("Game").select_option("hammer-hack")
    expect(page.frame_locator("#party iframe").locator("body")).to_contain_text("The Hammer Hack")
    press(page, "Open this party")
    page.get_by_text("Roll with these").wait_for()
    (path,) = server.folder.iterdir()
    old = hackpress.load(path).characters[0]

    slate = click_part(page, "look")
    press(slate, "Reroll")
    expect(printed(page)).not_to_contain_text(old.look)
    press(slate, "Lock")
    expect(page.locator(".spot.is-locked").first).to_be_visible()
    look = hackpress.load(path).characters[0].look
    page.keyboard.press("Escape")
    press(page, "Reroll unlocked")
    expect(printed(page)).not_to_contain_text(old.name)
    expect(printed(page)).to_contain_text(look)
    press(page, "Undo")
    expect(printed(page)).to_contain_text(old.name)

    field = click_part(page, "stats.STR").get_by_label("STR", exact=True)
    field.fill("lots")
    field.press("Enter")
    expect(field).to_have_accessible_description(re.compile("whole number"))
    field.fill("17")
    field.press("Enter")
    expect(page.locator(".slate")).to_have_count(0)

    page.get_by_role("button", name="Give: 1").click()
    page.get_by_role("searchbox").fill("The moon")
    page.get_by_role("button", name="A thing of your own").click()
    expect(printed(page)).to_contain_text("The moon")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Level up: 1").click()
    press(page.get_by_role("dialog"), "Level up")
    press(page, "Done")
    new = hackpress.load(path).characters[0]
    assert new.locked_parts == ("look", "stats.STR")  # What is typed is locked too.
    assert (new.name, new.look, new.level) == (old.name, look, 2) and new.stats["STR"] >= 17


@pytest.mark.slow
def test_a_deck_from_the_keyboard_alone(page, server):
    path = server.folder / opened(page, "deck", seed="s", count=3, creature="ghoul")
    old = hackpress.load(path).encounters
    page.locator(".spot").first.focus()
    while not page.evaluate("document.activeElement.dataset.spot === 'reaction'"):
        page.keyboard.press("ArrowDown")
    page.keyboard.press("r")
    expect(page.locator("#announcer")).to_contain_text("Reaction")
    page.keyboard.press("l")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile("locked$"))
    new = hackpress.load(path).encounters
    assert new[0].reaction != old[0].reaction and new[0].locked_parts == ("reaction",) and new[1:] == old[1:]

    for number, label, said in (
        (1, "Move later", "Moved"),
        (3, "Duplicate", "A copy"),
        (1, "Drop", "Dropped"),
    ):
        page.get_by_role("button", name=f"More: {number}").press("Enter")
        page.get_by_role("button", name=label).press("Enter")
        expect(page.locator("#tray")).to_contain_text(said)
    assert [each.hp for each in hackpress.load(path).encounters] == [old[0].hp, old[2].hp, old[2].hp]


@pytest.mark.slow
def test_typing_follows_its_own_entry_and_money_is_money(page, server):
    path = server.folder / opened(page, "party", seed="s", count=2)
    first, second = hackpress.load(path).characters
    click_part(page, "name").get_by_label("Name", exact=True).fill("Unsaved")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="More: 1").click()
    press(page, "Move later")
    expect(page.locator(":focus")).to_have_accessible_name(re.compile(f"More: 2 · {first.name}"))
    expect(click_part(page, "name").get_by_label("Name", exact=True)).to_have_value(second.name)
    page.keyboard.press("Escape")

    slate = click_part(page, f"gear.{second.gear[0].name}")
    slate.get_by_label("Name", exact=True).fill("Excalibur")
    press(slate, "Save")
    expect(printed(page)).to_contain_text("Excalibur")
    page.get_by_role("button", name="Give: 1").click()
    page.get_by_role("searchbox").fill("50 coins")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Added")
    rich = hackpress.load(path).characters[0]
    assert (rich.coins, rich.locked_parts) == (second.coins + 50, ("gear.Excalibur",))


@pytest.mark.slow
def test_what_was_typed_outlasts_a_crash_a_reload_and_a_change_on_disk(page, server):
    path = server.folder / opened(page, "character", seed="s")
    click_part(page, "name").get_by_label("Name", exact=True).fill("Oda")
    server.stop(crash=True)
    press(page, "Save")
    expect(page.locator(".banner")).to_contain_text("hackpress has stopped")
    expect(page.locator(".slate").get_by_label("Name", exact=True)).to_have_value("Oda")

    server.start()
    page.request.get(server.address)
    expect(page.locator(".banner")).to_have_count(0)
    page.reload()
    expect(click_part(page, "name").get_by_label("Name", exact=True)).to_have_value("Oda")
    hackpress.save(hackpress.edit(hackpress.load(path), set={"coins": 999}), path, force=True)
    press(page, "Save")
    expect(page.locator("#tray")).to_contain_text("changed in another tab or program")
    press(page, "Save")
    expect(page.locator("#title")).to_have_text("Oda")
    assert hackpress.load(path).characters[0].coins == 999


@pytest.mark.slow
def test_no_script_runs_from_a_name_or_a_template(page, server):
    (server.folder / "look").mkdir()
    (server.folder / "hackpress.toml").write_text('templates = "look"')
    svg = '<svg onload="top.ran=1"><script>top.ran=1</script></svg>'
    (server.folder / "look/papers.html.j2").write_text(
        f'<div class="paper" data-entry="1">theirs {{{{ title }}}} {SCRIPT} {svg}</div>'
    )
    opened(page, "character", name=SCRIPT)
    expect(page.locator("#title")).to_have_text(SCRIPT)
    expect(printed(page)).to_contain_text(f"theirs {SCRIPT}")
    expect(printed(page).locator("img")).to_have_js_property("complete", True)
    assert page.evaluate("window.ran") is None


@pytest.mark.slow
@pytest.mark.parametrize("width", [360, 1440])
def test_every_screen_fits_and_every_control_has_a_name(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    addresses = [f"/document?file={opened(page, each)}" for each in ("party", "dungeon")]
    for address in ("/", "/zine", "/tables", *addresses):
        page.goto(address, wait_until="networkidle")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address
        tree = page.locator("body").aria_snapshot()
        assert not re.findall(r"- (?:button|textbox|combobox|checkbox|link)(?: \[.*\])?:?$", tree, re.M), (
            address
        )


@pytest.mark.slow
def test_a_roll_becomes_a_zine_in_the_editor(page, server):
    file = opened(page, "npc", seed="s")
    press(page, "Make a zine of this")
    page.wait_for_url("**/zine?file=people%2Fzine.md")
    name = hackpress.load(server.folder / file).npcs[0].name
    expect(page.locator("textarea").first).to_have_value(re.compile(re.escape(name)))
    for label in ("Person", "Town", "Region"):
        expect(page.get_by_role("button", name=label, exact=True)).to_be_attached()


@pytest.mark.slow
def test_the_chosen_party_stays_through_new_rolls_and_a_reload(page, server):
    party, first = opened(page, "party", seed="p"), opened(page, "encounter", seed="one")
    chosen = page.locator("#options").get_by_label("Party", exact=True)
    chosen.select_option(party)
    press(page, "Roll with these")
    expect(printed(page)).to_contain_text("%")
    expect(chosen).to_have_value(party)

    page.locator("#options summary").last.click()
    page.get_by_label("Seed", exact=True).fill("two")
    press(page, "Roll with these")
    page.wait_for_url(lambda url: first not in url)
    page.reload()
    expect(chosen).to_have_value(party)
