"""The browser app, warm: from a click to the changed part on screen, and memory over 1,000 rerolls."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from web.serving import Server

MOST_MILLISECONDS = 150
CLICKS = 40
DOCUMENTS = {"party": ({"count": 6}, "look"), "deck": ({"count": 54}, "reaction")}

# A frame has been painted once a task runs after its animation callback.
TIMED_CLICK = """() => new Promise((done) => {
  const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  const watcher = new MutationObserver(() => (watcher.disconnect(), painted()));
  watcher.observe(document.querySelector("#pages iframe").contentDocument.body, { childList: true });
  const start = performance.now();
  document.querySelector('.slate [data-role="reroll"]').click();
})"""


def megabytes(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) // 1024


def page_memory(page):
    """The tab's script heap in MB, and its DOM nodes, after a collection."""
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"] / 2**20, tools.send("Memory.getDOMCounters")[
        "nodes"
    ]


def open_part(page, command):
    values, part = DOCUMENTS[command]
    data = {"command": command, "game": {}, "values": values | {"seed": "speed"}}
    page.goto(
        "/document?file=" + page.request.post("/api/document.create", data=data).json()["result"]["file"]
    )
    page.get_by_text("Roll with these").wait_for()
    page.locator(f'.spot[data-spot="{part}"] i').first.click(force=True)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=server.origin, viewport={"width": 1440, "height": 900})
            page.request.get(server.address)
            for command in reversed(DOCUMENTS):
                open_part(page, command)
                times = [page.wait_for_timeout(250) or page.evaluate(TIMED_CLICK) for _ in range(CLICKS + 3)][
                    3:
                ]
                median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
                verdict = "met" if median < MOST_MILLISECONDS else "MISSED"
                print(
                    f"{command}: median {median:.0f} ms, nine in ten under {slow:.0f} ms: {verdict}",
                    flush=True,
                )
            for rerolls in range(0 if "--quick" in sys.argv else 1001):
                if rerolls % 250 == 0:
                    heap, nodes = page_memory(page)
                    print(f"{rerolls}: server {megabytes(server)} MB, tab {heap:.1f} MB, {nodes} nodes")
                page.evaluate(TIMED_CLICK)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
