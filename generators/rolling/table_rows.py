"""Finding the creatures in a row of the GM's own table, such as "2d4 goblins and 1 ogre"."""

import re
from typing import NamedTuple

from ..chance import DiceError, dice, dice_for_range
from ..errors import OptionError, suggest, warn
from ..model.encounter import MAX_ALLIES
from ..rules import Rules
from ..words import join_words, plural_of, slug
from .lineups import Band, Place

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
# A bracket or a comma before a bare amount, and a plus within dice, part nothing.
_BEFORE_ANOTHER = re.compile(
    rf"(?i)([;&]|,(?!\s*(?:{_AMOUNT})\s*$)|(?<=[a-z)\]])\s*\+|\((?!\s*[x×]?\s*(?:{_AMOUNT})\s*\))"
    r"|\b(?:and|with|plus|(?:led|ridden|followed|guarded|escorted|accompanied|served) by|by"
    r"|(?:riding|mounted) (?:on|upon)|riding|astride|on|leading|fighting|attacking|chasing|hunting|or)\b)"
)
_NOT_TOGETHER = ("or", "by", "fighting", "attacking", "chasing", "hunting")
_RIDES = ("riding", "mounted", "astride", "on")
_ONLY_SOMETIMES = re.compile(r"(?i)%|\b(?:chance|if|unless|maybe|perhaps|sometimes|[0-9]+[- ]in[- ][0-9]+)\b")
_OWNER = re.compile(r"(?i)^(?:(?:their|its|his|her)(?: pet| tame)?|some|several)\s+")
_MAX_ROW_LENGTH = 400


class CreatureMatch(NamedTuple):
    creature: str
    number: str | None  # Dice, or None for the creature's usual number.
    says_more: bool  # The row goes on after the name.


class RowMatch(NamedTuple):
    band: Band
    says_more: bool
    left_out: tuple[str, ...] = ()  # Creatures that it names, which are not of the group.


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

    def read(self, text: str, number_cell: str = "") -> RowMatch | None:
        """Return the creatures that a row names and how many there are, or None if it opens with none."""
        match = self._read(text, number_cell)
        if (
            match
            and match.left_out
            and (group := match.band.creatures + match.left_out) not in self.noted_groups
        ):
            self.noted_groups.add(group)
            has, lacks = (
                join_words(self.creatures[key].name for key in dict.fromkeys(keys))
                for keys in (match.band.creatures, match.left_out)
            )
            warn(
                f"'{text[:60]}' gets the stats of {has} alone, without those of {lacks}.",
                hint="Join those that fight on one side with 'and', or give each a row of its own.",
            )
        return match

    def named_band(self, text: str) -> Band:
        """Return the creatures of an option's text, such as "2 wolves and 1 ogre". All must be known."""
        match = self._read(text, "")
        parts = [each.strip() for each in _BEFORE_ANOTHER.split(text[:_MAX_ROW_LENGTH])[::2] if each.strip()]
        if match and (not match.says_more or len(match.band.places) == len(parts)):
            return match.band
        unknown = next((each for each in parts if not self._match(each, "")), text)
        name = unknown[found.end() :] if (found := _AMOUNT_BEFORE.match(unknown)) else unknown
        hint = f"Write it like '4 goblins and 1 ogre'. {suggest(slug(name), self.creatures)}"
        raise OptionError(f"'{unknown[:60]}' is not a number of known creatures.", hint=hint.strip())

    def _place(self, match: CreatureMatch, *, is_mount: bool = False) -> Place:
        creature = self.creatures[match.creature]
        return Place(match.creature, creature.hd, match.number or creature.number, is_mount=is_mount)

    def _read(self, text: str, number_cell: str) -> RowMatch | None:
        whole = self._match(text, number_cell)
        if whole and not whole.says_more:
            return RowMatch(Band((self._place(whole),)), says_more=False)
        opening, *rest = _BEFORE_ANOTHER.split(_MARKUP.sub("", text[:_MAX_ROW_LENGTH]))
        before = first = self._match(opening, number_cell)
        places: list[Place] = []
        left_out: list[str] = []
        is_apart = bool(_ONLY_SOMETIMES.search(opening))
        for joint, part in zip(rest[::2], rest[1::2], strict=True):
            word = joint.strip().lower()
            match = self._match(_OWNER.sub("", _unbracketed(part)), "")
            is_apart = is_apart or bool(_ONLY_SOMETIMES.search(part))
            # "Goblins on wolves" ride, but "ghouls feeding on a boar" don't.
            is_on_other = word == "on" and (before is None or before.says_more)
            if match and (is_apart or is_on_other or word in _NOT_TOGETHER or len(places) == MAX_ALLIES):
                left_out.append(match.creature)
                is_apart = is_apart or word in _NOT_TOGETHER
            elif match:
                places.append(self._place(match, is_mount=word.startswith(_RIDES) and match.number is None))
            before = match
        leader = (first or whole) if places or left_out else whole
        if leader is None:
            return None
        band = Band((self._place(leader), *places))
        return RowMatch(band, True, tuple(key for key in left_out if key not in band.creatures))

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


def _unbracketed(part: str) -> str:
    """Return a part of a row without the close of a bracket that opened before it."""
    part = part.strip(" .")
    return part.removesuffix(")") if part.count(")") > part.count("(") else part


def _as_dice(amount: str) -> str | None:
    if span := re.fullmatch(r"([0-9]{1,4})\s*(?:[-–—]|to)\s*([0-9]{1,4})", amount):
        amount = dice_for_range(*sorted((int(span[1]), int(span[2]))))
    try:
        return dice(amount).text
    except DiceError:
        return None
