"""How the fights of a dungeon come out for a strong party and for a weak one."""

from collections import Counter
from time import process_time

from hackpress import load_rules, roll_dungeon, roll_party

SITES = 20

if __name__ == "__main__":
    rules = load_rules()
    for count, level in ((6, 7), (3, 1)):
        words, start = Counter(), process_time()
        for seed in range(SITES):
            site = roll_dungeon(
                rules, seed=seed, party=roll_party(rules, seed=seed, count=count, level=level)
            )
            foes = [*site.wandering, *(room.encounter for room in site.rooms if room.encounter)]
            words.update(foe.threat.word for foe in foes)
        shares = ", ".join(f"{word} {number / words.total():.0%}" for word, number in words.most_common())
        print(f"{count} of level {level}: {shares}; {(process_time() - start) / SITES:.1f} s a site")
