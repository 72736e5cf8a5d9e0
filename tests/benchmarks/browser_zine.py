"""Edits each chapter of the starter zine: its pages may take a third of a full build's time, warm."""

import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hackpress.screens import Workspace, answer
from hackpress.zine.build import Zine

MOST_SHARE = 1 / 3


def call(workspace, action, **values):
    result = answer(workspace, action, values)["result"]
    if job := result.get("job"):
        while "result" not in (status := answer(workspace, "job.status", {"job": job})["result"]):
            pass
        return status["result"]
    return result


def timed(function, *arguments, **keywords):
    start = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - start, result


def measure(workspace):
    file = call(workspace, "zine.new", starter=True)["file"]
    opened = call(workspace, "zine.open", file=file)
    text, revision = opened["text"], opened["revision"]
    builds = [timed(lambda: Zine(Path(file), {}).make("pdf"))[0] for _ in range(3)]
    full = min(builds[1:])
    first, shown = timed(call, workspace, "zine.pages", file=file)
    print(
        f"{full:5.2f} s  a full build of the PDF, warm, with no pictures of its {len(shown['pages'])} pages"
    )
    print(f"{first:5.2f} s  the editor's first pages, cold")
    times = []
    for chapter in re.findall(r"(?m)^# (.*)\n\n", text):
        text = text.replace(f"# {chapter}\n\n", f"# {chapter}\n\nIt rains.\n\n")
        saving, saved = timed(call, workspace, "zine.save", file=file, text=text, revision=revision)
        building, new = timed(call, workspace, "zine.pages", file=file)
        changed = len(set(new["pages"]) - set(shown["pages"]))
        revision, shown = saved["revision"], new
        times.append(saving + building)
        print(f"{times[-1]:5.2f} s  {times[-1] / full:4.0%}  {changed:2} new pages  a paragraph in {chapter}")
    text = text.replace("## The eel wives", "\\page\n\nA page more.\n\n\\page\n\n## The eel wives")
    call(workspace, "zine.save", file=file, text=text, revision=revision)
    moving, _ = timed(call, workspace, "zine.pages", file=file)
    print(f"{moving:5.2f} s  {moving / full:4.0%}  an edit that moves all later pages")
    share = statistics.median(times) / full
    print(f"The median edit takes {share:.0%} of a full build's time.")
    return int(share > MOST_SHARE)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        workspace = Workspace()
        try:
            return measure(workspace)
        finally:
            workspace.close()
            os.chdir(Path(folder).parent)


if __name__ == "__main__":
    sys.exit(main())
