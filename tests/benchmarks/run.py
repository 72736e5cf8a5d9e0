"""Every benchmark, or those named: `python tests/benchmarks/run.py [printing] [rolling] ...`."""

import subprocess
import sys
from pathlib import Path

NAMES = (
    "rolling",
    "fights",
    "dungeon",
    "region",
    "fitted_sites",
    "big_markdown",
    "big_table",
    "zine",
    "printing",
    "browser",
    "browser_zine",
)

if __name__ == "__main__":
    for name in sys.argv[1:] or NAMES:
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=False)
