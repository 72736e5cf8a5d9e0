"""Ours, one plain WeasyPrint call on our HTML, and headless Chromium on the same: each from a cold start."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pikepdf

HACKPRESS = [sys.executable, "-m", "hackpress"]
PLAIN = "import sys, weasyprint; weasyprint.HTML(sys.argv[1]).write_pdf(sys.argv[2])"
CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --no-pdf-header-footer"
)
# Each job's command, and how many times it is run.
JOBS = {
    "6 sheets": ("character --count 6 --seed bench", 5),
    "54 cards": ("deck --count 54 --seed bench", 5),
    "starter zine": ("zine starter/zine.md", 5),
    "40 sheets": ("character --count 40 --seed bench", 1),
    "100 sheets": ("character --count 100 --seed bench", 1),
    "1,000 sheets": ("character --count 1000 --seed bench", 1),
}


def cold(command, folder):
    """Seconds, and the peak memory in MB of the largest process."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def side_by_side(commands, folder, times):
    """The median seconds and peak MB of each command. They take turns, so that a busy moment hits all."""
    runs = [[cold(command(), folder) for command in commands] for _ in range(times)]
    return [
        (statistics.median(run[0] for run in own), max(run[1] for run in own))
        for own in zip(*runs, strict=True)
    ]


def chromium(folder):
    root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={tempfile.mkdtemp(dir=folder)}"
    return [
        shutil.which("chromium"),
        *CHROMIUM_FLAGS.split(),
        *root,
        profile,
        "--print-to-pdf=chromium.pdf",
        "job.html",
    ]


def compare(name, folder):
    words, times = JOBS[name]
    ours = [*HACKPRESS, *words.split(), "--paper", "a4", "-o"]
    cold([*ours, "job.html"], folder)
    commands = [lambda: [*ours, "ours.pdf"], lambda: [sys.executable, "-c", PLAIN, "job.html", "plain.pdf"]]
    if shutil.which("chromium"):
        commands.append(lambda: chromium(folder))
    (seconds, memory), (plain, _), *browser = side_by_side(commands, folder, times)
    with pikepdf.open(folder / "ours.pdf") as pdf:
        size = (folder / "ours.pdf").stat().st_size / len(pdf.pages) / 1000
    against = f"{browser[0][0]:.1f} s | {seconds / browser[0][0]:.2f}" if browser else "absent | "
    cells = (name, f"{seconds:.1f} s", f"{plain:.1f} s", f"{plain / seconds:.2f}", against)
    print(f"| {' | '.join(cells)} | {memory:.0f} MB | {size:.1f} KB |", flush=True)


def main(names=tuple(JOBS)):
    print("| Job | Ours | WeasyPrint | Times faster | Chromium | Ours ÷ Chromium | Our peak | A page |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        if "starter zine" in names:
            cold([*HACKPRESS, "new", "zine", "starter"], folder)
        for name in names:
            compare(name, Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:] or tuple(JOBS))
