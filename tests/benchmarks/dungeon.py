"""How the time for a dungeon grows with its rooms: 100 may take 20 times as long as 10."""

import sys
from time import process_time

from hackpress import load_rules, render, roll_dungeon

SEEDS = 5
MOST = 20


def seconds(rules, rooms, seeds):
    """Processor time for each step, as a mean over the seeds."""
    spent = dict.fromkeys(("roll", "md", "pdf"), 0.0)
    for seed in seeds:
        start = process_time()
        dungeon = roll_dungeon(rules, seed=seed, rooms=rooms)
        spent["roll"] += process_time() - start
        for form in ("md", "pdf"):
            start = process_time()
            render(dungeon, form)
            spent[form] += process_time() - start
    return {step: total / len(seeds) for step, total in spent.items()}


def main():
    rules = load_rules()
    seconds(rules, 10, ["warm"])
    small, large = (seconds(rules, rooms, range(SEEDS)) for rooms in (10, 100))
    for step in small:
        ratio = large[step] / small[step]
        print(f"{step:5} 10 rooms {small[step]:6.3f} s   100 rooms {large[step]:6.3f} s   {ratio:4.1f} times")
    return int(any(large[step] > MOST * small[step] for step in small))


if __name__ == "__main__":
    sys.exit(main())
