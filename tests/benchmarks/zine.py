"""Builds a zine of about 20 pages and one of about 200: the second may take 12 times as long, in 1 GB."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pikepdf

MOST_TIMES = 12
MOST_MEGABYTES = 1024
PROSE = (
    "The stair goes down {2d6} steps to a landing, where somebody has left a lamp burning and a chair "
    "facing the wall. Beyond it the passage divides, and both ways smell of wet wool. Whoever listens "
    "hears {table:given-names} counting under their breath, a long way off, and starting again at nine.\n\n"
)
BLOCKS = ("encounter --count 3", "party --count 2", "loot --count 2", "dungeon --rooms 6")


def source(chapters):
    parts = ["---\ntitle: The Long Way Down\nsize: a5\n---\n"]
    for number in range(chapters):
        parts += [
            f"# Landing {number + 1}\n\n{PROSE * 4}> {PROSE}",
            f"Mind the step.[^{number}]\n\n[^{number}]: It bites.\n\n",
            f"```hackpress\n{BLOCKS[number % len(BLOCKS)]}\n```\n\n{PROSE * 2}",
        ]
    return "".join(parts)


def measure(folder, chapters):
    """Pages, seconds on the clock, and the peak in MB."""
    path, out = folder / f"{chapters}.md", folder / f"{chapters}.pdf"
    path.write_text(source(chapters), encoding="utf-8")
    start = time.perf_counter()
    build = subprocess.Popen(
        [sys.executable, "-m", "hackpress", "zine", path, "-o", out], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(build.pid, 0)
    if status:
        sys.exit("The build failed.")
    seconds, unit = time.perf_counter() - start, 2**20 if sys.platform == "darwin" else 2**10
    with pikepdf.open(out) as pdf:
        return len(pdf.pages), seconds, usage.ru_maxrss / unit


def main():
    with tempfile.TemporaryDirectory() as folder:
        short, long = (measure(Path(folder), chapters) for chapters in (7, 75))
    for pages, seconds, megabytes in (short, long):
        print(f"{pages:4} pages  {seconds:6.1f} s  {megabytes:5.0f} MB")
    times = long[1] / short[1]
    print(f"{long[0] / short[0]:.1f} times the pages take {times:.1f} times as long.")
    return int(times > MOST_TIMES * long[0] / short[0] / 10 or long[2] > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
