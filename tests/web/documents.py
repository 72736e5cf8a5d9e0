"""Steps that the tests of the document screen share."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def opened(page, command, **values):
    made = page.request.post("/api/document.create", data={"command": command, "game": {}, "values": values})
    file = made.json()["result"]["file"]
    page.goto(f"/document?file={file}")
    page.get_by_text("Roll with these").wait_for()
    return file


def printed(page):
    return page.frame_locator("#pages iframe").locator("body")


def press(place, label):
    place.get_by_role("button", name=label, exact=True).first.click()
