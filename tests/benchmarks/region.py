"""How a region's cost grows with its size: 127 hexes may take ten times as long as 19, in under 500 MB."""

import os
import subprocess
import sys
import tempfile
from statistics import median
from time import perf_counter

SEEDS = 3
MOST_TIMES, MOST_MB = 10, 500


def cold_run(radius, seed, form):
    """Return the seconds from a cold start, and the peak MB of the largest process."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["region", "--radius", str(radius), "--seed", str(seed), "-o", f"{folder}/region.{form}"]
        start = perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "hackpress", *command],
            stderr=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return perf_counter() - start, usage.ru_maxrss / 1024


def main():
    missed = False
    for form in ("json", "pdf"):
        small, large = ([cold_run(radius, seed, form) for seed in range(SEEDS)] for radius in (2, 6))
        low, high = (median(seconds for seconds, _ in runs) for runs in (small, large))
        peak = max(megabytes for _, megabytes in large)
        print(
            f"{form:5} 19 hexes {low:5.1f} s   127 hexes {high:5.1f} s  "
            f"{high / low:4.1f} times   {peak:.0f} MB"
        )
        missed |= high > MOST_TIMES * low or peak > MOST_MB
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
