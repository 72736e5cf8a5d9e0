"""Plain fighters, and dice that fall as a test says."""

from functools import cache

from msgspec.structs import replace

from hackpress.chance import Stream
from hackpress.fights import make_foe
from hackpress.fights.fight import Fight
from hackpress.model.character import Character, Feature, Item, Values
from hackpress.rolling.party import roll_members
from hackpress.rules import load_rules

VARIANTS = ["black-hack", "boring-hack", "hammer-hack", "grimmer-hack", "black-hack-2", "black-sword-hack"]
VALUES = {
    "hit-points": {"hp": 8, "damage": "d6", "unarmed": "d4"},
    "vitality-die": {"vitality_die": "d8", "damage": "d6", "unarmed": "d4"},
    "dice-pools": {"body_dice": "1d6"},
    "wounds": {"wounds": 3},
}


@cache
def rules_of(names="black-hack"):
    variant, *modules = names.split()
    return load_rules(variant, modules)


@cache
def party_of(names="black-hack", level=1, seed="arena"):
    return roll_members(rules_of(names), seed, count=4, level=level, classes=[], party=True)


def item(key, **own):
    return Item(id=key, name=key, **own)


def hero(rules, *, gear=("arming-sword",), features=(), stats=None, values=None, **facts):
    """STR 12, DEX 14 and 8 HP, or what stands for them, with a sword and nothing else."""
    book = rules.rulebook
    usual = {"CS": 35, "SS": 28} if "CS" in book.stats else {"STR": 12, "DEX": 14}
    return Character(
        name="Ada",
        stats=dict.fromkeys(book.stats, 30 if "CS" in book.stats else 10) | usual | (stats or {}),
        values=Values(**VALUES[book.health.kind] | (values or {})),
        gear=tuple(item(each) if isinstance(each, str) else each for each in gear),
        features=tuple(Feature(id=each, name=each) if isinstance(each, str) else each for each in features),
        **facts,
    )


class Script(Stream):
    """Dice written as `d20:3 d6:4`. Any other die, or one too many, fails the test."""

    def __init__(self):
        self.left = []

    def die(self, sides):
        assert self.left, f"a d{sides} too many was rolled"
        die, shown = self.left.pop(0).split(":")
        assert die == f"d{sides}"
        return int(shown)


class Bout:
    """A fight that has begun, to be played a turn at a time. `left` is what each creature has left."""

    def __init__(self, names="black-hack", creature="giant-rat", *, left=(50,), allies=0, foe=None, **own):
        rules, self.script = rules_of(names), Script()
        group = replace(make_foe(rules, creature, len(left)), **foe or {})
        party = [hero(rules, **own), *[hero(rules)] * allies]
        self.fight = Fight(rules.saved, party, group, self.script)
        self.script.left = (
            ["d8:1"] * len(left) * group.hd
            if rules.rulebook.foes.damage and rules.rulebook.foes.hit_die
            else []
        )
        if group.hp_dice:
            self.script.left = [f"{group.hp_dice}:1"] * len(left)
        self.fight.begin()
        self.hero, self.foes = self.fight.heroes[0], list(self.fight.foes)
        for each, health in zip(self.foes, left, strict=True):
            each.health_left = health

    def roll(self, dice, action, *arguments):
        self.script.left = dice.split()
        result = action(*arguments)
        assert not self.script.left, "some dice were never rolled"
        return result

    def attack(self, dice):
        """The character's turn, and what each creature lost."""
        before = [each.health_left for each in self.foes]
        self.roll(dice, self.fight.hero_turn, self.hero)
        return [had - each.health_left for had, each in zip(before, self.foes, strict=True)]

    def defend(self, dice, foe=0):
        """A creature's turn, and what the character has left."""
        self.roll(dice, self.fight.foe_turn, self.foes[foe])
        return self.hero.health_left

    def round(self, dice):
        """One in which the character acts first."""
        self.roll(dice, self.fight.play_round, [self.hero], [])

    def play(self, dice):
        return self.roll(dice, self.fight.play)
