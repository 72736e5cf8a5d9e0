"""100,000 characters to Markdown, in a process that may have no more than 2 GB of address space."""

import resource
import tempfile

from printing import HACKPRESS, cold

MOST_BYTES = 2 * 2**30

if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    with tempfile.TemporaryDirectory() as folder:
        command = [*HACKPRESS, "character", "--count", "100000", "--seed", "bench", "-o", "all.md"]
        seconds, megabytes = cold(command, folder)
    print(f"{seconds:.0f} s, {megabytes:.0f} MB")
