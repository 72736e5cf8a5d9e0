"""Load time, peak memory and the time of a roll, for tables of 10,000 and 100,000 rows in each form."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (10_000, 100_000)
FORMS = ("md", "txt", "csv", "json", "xlsx")
ROLLS = 100_000


def write(path, count):
    rows = [(number, f"A toad with complaint number {number}") for number in range(1, count + 1)]
    if path.suffix == ".xlsx":
        import openpyxl

        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [(f"d{count}", "Thing"), *rows]:
            sheet.append(row)
        book.save(path)
    elif path.suffix == ".json":
        results = [{"text": text, "range": [number, number]} for number, text in rows]
        path.write_text(json.dumps({"name": "Things", "formula": f"1d{count}", "results": results}))
    else:
        line = {".md": "| {} | {} |\n", ".txt": "{} {}\n", ".csv": "{},{}\n"}[path.suffix]
        header = line.format(f"d{count}", "Thing") + ("|---|---|\n" if path.suffix == ".md" else "")
        path.write_text(header + "".join(line.format(*row) for row in rows))


def measure(path):
    """The best of three loads in seconds of processor time, the peak in MB, and a roll in microseconds."""
    from hackpress.chance import Stream
    from hackpress.reader import read_tables

    loads = []
    for _ in range(3):
        table = None
        start = time.process_time()
        (table,) = read_tables(path).tables
        loads.append(time.process_time() - start)
    stream, start = Stream("benchmark"), time.process_time()
    for _ in range(ROLLS):
        table.roll(stream)
    roll = (time.process_time() - start) / ROLLS * 1e6
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return min(loads), peak, roll


def apart(*arguments):
    """Run a step in a process of its own, so that the peak memory is that step's alone."""
    command = [sys.executable, __file__, *map(str, arguments)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def main():
    print("| Form | 10,000 rows | 100,000 rows | Ratio | Peak memory | A roll, small and large |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for form in FORMS:
            figures = []
            for count in SIZES:
                path = Path(folder, f"things.{form}")
                apart(path, count)
                figures.append(apart(path))
            (small, _, small_roll), (large, peak, large_roll) = figures
            print(
                f"| {form} | {small:.3f} s | {large:.2f} s | {large / small:.1f} | {peak:.0f} MB "
                f"| {small_roll:.1f} and {large_roll:.1f} µs |"
            )


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        file = Path(sys.argv[1])
        print(json.dumps(write(file, int(sys.argv[2])) if sys.argv[2:] else measure(file)))
