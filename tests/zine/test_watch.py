"""`--watch`, in a process of its own."""

import subprocess
import sys
import threading
from pathlib import Path

import pytest


@pytest.mark.slow
def test_watching_replaces_one_file_and_outlives_a_mistake(desk):
    desk.write("zine.md", "First {table:omens}")
    desk.write("omens.txt", "1. Crows\n2. Crows\n")
    Path("output").mkdir()
    Path("output/zine.md").write_text("An earlier print")
    command = [sys.executable, "-m", "hackpress", "zine", str(desk.source), "--watch", "-f", "md"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watcher:
        guard = threading.Timer(60, watcher.kill)
        guard.start()

        def until(words):
            assert any(words in line for line in watcher.stdout)

        def built(words):
            while True:
                until("Wrote")
                if words in Path("output/zine-2.md").read_text(encoding="utf-8"):
                    return

        try:
            built("First Crows")
            desk.write("zine.md", desk.block("nonsense"))
            until("line 2: 'nonsense' is not a command")
            assert "First Crows" in Path("output/zine-2.md").read_text(encoding="utf-8")
            desk.write("zine.md", "Second {table:omens}")
            built("Second Crows")
            desk.write("omens.txt", "1. Frogs\n2. Frogs\n")
            built("Second Frogs")
        finally:
            guard.cancel()
            watcher.terminate()
    assert sorted(path.name for path in Path("output").iterdir()) == ["zine-2.md", "zine.md"]
    assert Path("output/zine.md").read_text() == "An earlier print"
