"""Finding the creature in a row of the GM's own table, such as "2d4 Goblins"."""

import re
from typing import NamedTuple

from ..chance import DiceError, dice, dice_for_range
from ..errors import warn
from ..rules import Rules
from ..words import join_words, plural_of, slug

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_AMOUNT_WORDS = {
    "a": 1,
    "an": 1,
    "the": None,
    "a lone": 1,
    "lone": 1,
    "a pair of": 2,
    "pair of": 2,
    "a dozen": 12,
} | {word: number for number, word in enumerate(_NUMBER_WORDS, 1)}
_AMOUNT = r"[0-9]*d[0-9]+(?:\s*[-+−]\s*[0-9]+)?|[0-9]+\s*(?:[-–—]|to)\s*[0-9]+|[0-9]+"
_AMOUNT_WORD = "|".join(sorted(_AMOUNT_WORDS, key=len, reverse=True))
_AMOUNT_BEFORE = re.compile(rf"(?i)(?:({_AMOUNT})\s*[x×]?|({_AMOUNT_WORD}))\s+")
_AMOUNT_AFTER = re.compile(
    rf"(?i)\s*(?:[(\[]\s*[x×]?\s*({_AMOUNT})\s*[)\]]|(?:\s[x×]|[,:×])\s*({_AMOUNT})\s*$)"
)
_MARKUP = re.compile(r"[*_`]|\[\[(?:[^\]|]*\|)?|\]\]")
# After the name a row may go on, but "wolf tracks" and "ogre's lair" are no wolf and no ogre.
_END_OF_NAME = re.compile(
    r"(?i)\s*[,;:.(—–]|\s+-\s|\s+(?=\w+ing\b|(?:with|and|in|on|at|from|who|that|under|near|led|asleep|armed)\b)"
)
_BEFORE_ANOTHER = re.compile(r"(?i)[,;+&(]|\b(?:and|with|plus|by|riding|on|leading|fighting|or)\b")


class CreatureMatch(NamedTuple):
    creature: str
    number: str | None  # Dice, or None for the creature's usual number.
    says_more: bool  # The row goes on after the name.


class CreatureRowReader:
    def __init__(self, rules: Rules) -> None:
        self.names: dict[str, tuple[str, bool]] = {}  # To the id, and whether the name is a plural.
        self.creatures = rules.world.creatures
        self.noted_groups: set[tuple[str, ...]] = set()
        for key, creature in rules.world.creatures.items():
            for spelling in (key.replace("-", " "), creature.name, *creature.name.split(" or ")):
                self.names[slug(plural_of(spelling))] = self.names[slug(f"{spelling}s")] = (key, True)
                self.names[slug(spelling)] = (key, False)
            if creature.plural and creature.plural != creature.name:
                self.names[slug(creature.plural)] = (key, True)

    def read(self, text: str, number_cell: str = "") -> CreatureMatch | None:
        """Return the creature that a row names and how many there are, or None if it names none."""
        match = self._match(text, number_cell)
        if match and match.says_more:
            self._note_other_creatures(text, match.creature)
        return match

    def _note_other_creatures(self, text: str, first: str) -> None:
        matches = [self._match(part.strip(" )"), "") for part in _BEFORE_ANOTHER.split(text[:400])[1:]]
        group = tuple(dict.fromkeys([first, *(each.creature for each in matches if each)]))
        if len(group) > 1 and group not in self.noted_groups:
            self.noted_groups.add(group)
            name, *others = (self.creatures[key].name for key in group)
            warn(
                f"'{text[:60]}' gets the stats of {name} alone, without those of {join_words(others)}.",
                hint="Give each creature a row of its own.",
            )

    def _match(self, text: str, number_cell: str) -> CreatureMatch | None:
        text = _MARKUP.sub("", text).strip().rstrip(".")
        amount = number_cell
        if before := _AMOUNT_BEFORE.match(text):
            amount = before[1] or str(_AMOUNT_WORDS[before[2].lower()] or "")
            text = text[before.end() :]
        elif after := _AMOUNT_AFTER.search(text):
            amount = after[1] or after[2]
            text = text[: after.start()] + text[after.end() :]
        ends = [len(text), *(found.start() for found in _END_OF_NAME.finditer(text[:200]))]
        for end in sorted(ends, reverse=True):
            if found := self.names.get(slug(text[:end].replace("(s)", "s"))):
                key, is_plural = found
                number = _as_dice(amount)
                if not number and not is_plural:
                    number = "1"
                return CreatureMatch(key, number, says_more=end < len(text))
        return None


def _as_dice(amount: str) -> str | None:
    if span := re.fullmatch(r"([0-9]{1,4})\s*(?:[-–—]|to)\s*([0-9]{1,4})", amount):
        amount = dice_for_range(*sorted((int(span[1]), int(span[2]))))
    try:
        return dice(amount).text
    except DiceError:
        return None
