import os
import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SOURCE = "---\ntitle: Mud\nsize: a6\n---\n\n# One\n\nFirst.\n\n\\page\n\n# Two\n\nLast.\n"
SCRIPT = "top.document.title = 'ran'"
SVG = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="{SCRIPT}">'
SVG += f"<script>{SCRIPT}</script></svg>"


def open_zine(page, server, text=SOURCE):
    path = server.folder / "z.md"
    path.write_text(text)
    page.goto("/zine?file=z.md")
    expect(page.get_by_role("button", name="Picture")).to_be_visible()
    return path, page.get_by_label("The zine's text")


def type_at_end(source, text):
    source.press("Control+End")
    source.press_sequentially(text)


def wait_until_saved(page):
    expect(page.locator("#saved")).to_have_text("Saved", timeout=30_000)


def test_writing_a_zine(page, server):
    path, source = open_zine(page, server)
    page.get_by_text("4 pages").wait_for()
    page.evaluate("document.querySelectorAll('#leaves img').forEach((each) => each.classList.add('old'))")
    source.press("Control+End")
    expect(page.get_by_alt_text("Page 3")).to_be_in_viewport()
    page.evaluate("document.getElementById('leaves').scrollTop = 500")
    source.press_sequentially("More.")
    page.locator("#leaves img:not(.old)").wait_for()
    expect(page.locator("#leaves img.old")).to_have_count(3)
    assert page.evaluate("document.getElementById('leaves').scrollTop") == 500

    page.get_by_role("button", name="Loot").click()
    page.get_by_label("Level").fill("2")
    page.get_by_role("button", name="Put it in").click()
    expect(source).to_have_value(f"{SOURCE}More.\n\n```hackpress\nloot --level 2\n```\n\n", timeout=30_000)
    source.press("Control+z")
    expect(source).to_have_value(f"{SOURCE}More.")

    type_at_end(source, "\n\n![](gone.png)")
    mistake = page.get_by_role("button", name=re.compile("Line 17.*gone.png", re.I))
    mistake.wait_for()
    source.press("Control+Home")
    mistake.click()
    assert source.evaluate("(area) => area.value.slice(area.selectionStart)") == "![](gone.png)"
    expect(page.locator("#lines [data-mark=error]")).to_have_text("![](gone.png)")
    expect(page.locator("#leaves img")).to_have_count(4)
    assert path.read_text().endswith("![](gone.png)")

    page.get_by_role("button", name="Title and look").click()
    page.get_by_label("Theme").select_option("punk")
    page.get_by_role("button", name="Set", exact=True).click()
    expect(source).to_have_value(re.compile("size: a6\ntheme: punk\n---"))

    stub = "export const openZinePrintDialog = (file) => (document.title = `Print ${file}`);"
    page.route("**/print.js", lambda route: route.fulfill(body=stub, content_type="text/javascript"))
    page.get_by_role("button", name="Print").click()
    expect(page).to_have_title("Print z.md")
    assert "theme: punk" in path.read_text()


def test_nothing_typed_is_lost(page, server):
    path, source = open_zine(page, server)
    server.stop(crash=True)
    type_at_end(source, "Offline.")
    page.get_by_text("kept in this browser").wait_for()
    context = page.context
    page.close()
    server.start()
    page = context.new_page()
    page.goto(server.address.replace("/?", "/zine?file=z.md&"))
    source = page.get_by_label("The zine's text")
    expect(source).to_have_value(f"{SOURCE}Offline.")
    wait_until_saved(page)
    assert path.read_text() == f"{SOURCE}Offline."

    path.write_text("Theirs.")
    type_at_end(source, " Mine.")
    page.get_by_text("Both texts are kept").wait_for()
    wait_until_saved(page)
    assert path.read_text() == "Theirs."
    assert path.with_name("z-my-copy.md").read_text() == f"{SOURCE}Offline. Mine."
    assert page.evaluate("localStorage.length") == 0


def test_without_pango_the_text_is_shown_and_no_script_runs(page, server, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library pango')")
    (server.folder / "t/zine").mkdir(parents=True)
    (server.folder / "t/zine/cover.html.j2").write_text(f"<script>{SCRIPT}</script>{SVG}<p>Own cover</p>")
    (server.folder / "hackpress.toml").write_text('templates = "t"')
    server.stop()
    server.env = os.environ | {"PYTHONPATH": str(tmp_path)}
    server.start()
    page.goto(server.address)
    _, source = open_zine(
        page, server, f'{SOURCE}\n<script>{SCRIPT}</script>\n\n<img src=x onerror="{SCRIPT}">\n'
    )
    source.press("Control+End")
    source.evaluate(
        """(area, svg) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([svg], "<b>Map.svg"));
            area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        SVG,
    )
    frame = page.frame_locator("#leaves iframe")
    frame.get_by_alt_text("b map").wait_for()
    expect(frame.get_by_text("Own cover")).to_be_visible()
    expect(page.locator("#install")).to_contain_text("Pango")
    assert page.title() == "z.md · hackpress"
    page.goto(page.locator("#leaves iframe").get_attribute("src"))
    assert page.title() == "Mud"
