"""Who is met and how many: one kind of creature or a mixed group, as rolled or made milder or worse."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import OptionError
from ..model.rulebook import Creature
from ..rules import Rules
from ..slots import fill
from ..words import find_id

MAX_SIZED_GROUP = 20
_MAX_NEAR_NUMBER = 12
_MAX_RAISED_HD = 24
_MAX_SIZES = 20


class Member(NamedTuple):
    creature: str
    hd: int
    number: int
    name: str = ""  # In place of the creature's own.
    is_raised: bool = False  # It has more HD than its kind, to make a fight for a strong party.


class Lineup(NamedTuple):
    """The creatures of one encounter, the leader first."""

    members: tuple[Member, ...]
    group: str = ""

    @property
    def total_hd(self) -> int:
        return sum(each.hd * each.number for each in self.members)

    def with_leaders(self, number: int | None) -> "Lineup":
        """Return the lineup with this number of its first member, if one is given."""
        first, *others = self.members
        return self._replace(members=(first._replace(number=number or first.number), *others))


class Place(NamedTuple):
    """A member before its dice are rolled."""

    creature: str
    hd: str
    number: str
    name: str = ""
    is_mount: bool = False  # There is one for each creature of the place before.


class Stretch(NamedTuple):
    """How far a band may be from what the bestiary says."""

    hd_factor: float
    number_factor: float
    is_horde: bool = False


# From the mildest liberty to the greatest.
STRETCHES = (Stretch(1, 1), Stretch(1.5, 1.25), Stretch(2, 1.5))
FAR_STRETCH = Stretch(3, 1.5)
HORDE = Stretch(3, 1, is_horde=True)


class Band(NamedTuple):
    """A creature or a mixed group, with the dice of its HD and numbers."""

    places: tuple[Place, ...]
    group: str = ""
    most_hd: int = _MAX_RAISED_HD  # To which a creature may be raised.

    @property
    def leader(self) -> str:
        return self.places[0].creature

    @property
    def creatures(self) -> tuple[str, ...]:
        return tuple(each.creature for each in self.places)

    @property
    def can_be_many(self) -> bool:
        return any(dice(each.number).high > 2 for each in self.places)

    def _lineup(self, hds: list[int], numbers: list[int], hd_factor: float = 1) -> Lineup:
        members: list[Member] = []
        for place, hd, number in zip(self.places, hds, numbers, strict=True):
            raised = max(hd, min(int(hd * hd_factor + 0.5), self.most_hd))
            count = members[-1].number if place.is_mount and members else number
            members.append(Member(place.creature, raised, count, place.name, raised > hd))
        return Lineup(tuple(members), self.group)

    def roll(self, stream: Stream) -> Lineup:
        hds = [max(1, dice(each.hd).roll(stream)) for each in self.places]
        numbers = [min(max(1, dice(each.number).roll(stream)), limits.MAX_DICE) for each in self.places]
        return self._lineup(hds, numbers)

    def middle(self) -> Lineup:
        """Return the band with the middle value of all its dice."""
        hds = [max(1, int(dice(each.hd).middle)) for each in self.places]
        return self._lineup(hds, [max(1, int(dice(each.number).middle)) for each in self.places])

    def resizable(self, rules: Rules) -> "Band":
        """Return a GM's band with room to be sized: from one of each, up to its own or its usual number."""
        places = []
        for each in self.places:
            most = dice(each.number).high
            if most > 1 or len(self.places) == 1:
                most = max(most, dice(rules.world.creatures[each.creature].number).high)
            places.append(each._replace(number=f"d{min(most, limits.MAX_DICE)}" if most > 1 else "1"))
        return self._replace(places=tuple(places), most_hd=_most_hd(rules))

    def lineups(self, stretch: Stretch = STRETCHES[0]) -> Iterator[Lineup]:
        """Yield the band at each strength that the stretch allows, the smallest first."""
        hds = [each.hd for each in self.middle().members]
        # One of any creature may be met astray, but a leader is not without followers.
        lows = [max(1, dice(each.number).low) if len(self.places) > 1 else 1 for each in self.places]
        highs = [_most(each, stretch, is_alone=len(self.places) == 1) for each in self.places]
        steps = min(_MAX_SIZES, max(1, *(high - low for low, high in zip(lows, highs, strict=True))))
        top = max(hds)
        for raised in range(top, max(top, min(ceil(top * stretch.hd_factor), self.most_hd)) + 1):
            sizes = (
                tuple(low + round((high - low) * step / steps) for low, high in zip(lows, highs, strict=True))
                for step in range(steps + 1)
            )
            yield from (self._lineup(hds, list(size), raised / top) for size in dict.fromkeys(sizes))


def _most(place: Place, stretch: Stretch, *, is_alone: bool) -> int:
    usual = max(1, dice(place.number).high)
    if stretch.is_horde and (is_alone or usual > 1):
        return max(usual, MAX_SIZED_GROUP)
    return 1 if usual == 1 else max(usual, min(int(usual * stretch.number_factor), _MAX_NEAR_NUMBER))


def _most_hd(rules: Rules) -> int:
    return min(rules.rulebook.foes.most_hd or _MAX_RAISED_HD, _MAX_RAISED_HD)


def creature_band(rules: Rules, key: str) -> Band:
    creature = rules.world.creatures[key]
    return Band((Place(key, creature.hd, creature.number),), most_hd=_most_hd(rules))


def find_group(rules: Rules, name: str) -> str:
    """Return the id of a mixed group that these rules can field."""
    key = find_id("group", name, rules.world.groups)
    for each in rules.world.groups[key].members:
        if each.creature not in rules.world.creatures:
            raise OptionError(f"The group {key} needs the creature {each.creature}, which these rules lack.")
    return key


def group_habitats(rules: Rules, key: str) -> tuple[str, ...]:
    group = rules.world.groups[key]
    return group.habitats or rules.world.creatures[group.members[0].creature].habitats


def group_band(rules: Rules, key: str) -> Band:
    places = []
    for each in rules.world.groups[key].members:
        creature = rules.world.creatures[each.creature]
        hd, number = each.hd or creature.hd, each.number or creature.number
        places.append(Place(each.creature, hd, "1" if each.mount else number, each.name, each.mount))
    return Band(tuple(places), key, _most_hd(rules))


def creature_of(rules: Rules, member: Member) -> Creature:
    """Return the bestiary's creature under the member's name, and without hit dice that no longer apply."""
    creature = rules.world.creatures[member.creature]
    if member.is_raised or not dice(creature.hd).low <= member.hd <= max(1, dice(creature.hd).high):
        creature = replace(creature, hp=None)
    if member.name:
        creature = replace(creature, name=member.name, plural="")
    if member.is_raised:
        name, plural = (
            each and fill(rules.rulebook.words.dread, creature=each)
            for each in (creature.name, creature.plural)
        )
        creature = replace(creature, name=name, plural=plural)
    return creature
