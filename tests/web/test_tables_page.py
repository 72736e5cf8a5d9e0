from playwright.sync_api import expect


def test_a_paste_is_corrected_through_a_stopped_server_and_becomes_a_deck(page, server):
    page.goto("/tables")
    page.get_by_label("Your table").fill("d4 Road\n1-2 2d4 Goblins\n2-4 Ogre\n")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Go to line 3").click()
    server.stop(crash=True)
    page.keyboard.insert_text("3-4 Ogre")
    expect(page.locator(".source")).to_contain_text("kept in this browser")
    server.start()
    page.goto(server.address.replace("/?", "/tables?file=table.txt&"))
    page.get_by_role("button", name="Roll").click()
    assert (server.folder / "table.txt").read_text().endswith("3-4 Ogre\n")
    expect(page.locator(".is-rolled")).to_contain_text("50%")
    with page.expect_request("**/document?file=*"):
        page.get_by_role("button", name="Make a deck of this").click()
