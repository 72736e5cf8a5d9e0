"""A real server in a folder of its own, and a real Chromium that looks at it."""

import shutil

import pytest
from web.serving import Server


@pytest.fixture
def server(tmp_path):
    running = Server(tmp_path / "campaign")
    yield running
    running.stop()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import Error, sync_playwright

    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        except Error:
            pytest.skip("There is no Chromium. Install the package chromium, or run `playwright install`.")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, server):
    """A tab that has the server's cookie. An error in one of our scripts fails the test."""
    context = browser.new_context(base_url=server.origin, viewport={"width": 1440, "height": 900})
    context.set_default_timeout(30_000)
    context.request.get(server.address)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert errors == []
