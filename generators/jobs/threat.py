"""Rating a creature or a mixed group against a saved party."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, mention
from ..fights import lineup_foe, rate_fight
from ..kinds import Option
from ..kinds.base import Seed
from ..kinds.options import GAME, GROUP, SEED
from ..kinds.parties import as_party, party_members
from ..model.document import Characters
from ..model.encounter import MAX_ALLIES, Rating
from ..names import as_tuple
from ..rolling.creatures import find_creature
from ..rolling.lineups import Band, Lineup, creature_band, creature_of, find_group, group_band
from ..rolling.seeds import resolve_seed
from ..rolling.table_rows import CreatureRowReader
from ..rules import Rules
from ..validation import to_builtins
from ..words import count_noun
from .options import output_options
from .request import Request

_FIGHTS = 2000
_GROUP_SIZES = (1, 2, 3, 4, 6, 8, 12)

THREAT_OPTIONS = (
    Option("party", str, metavar="PARTY.json", positional=True, required=True, not_empty=True, reads="party"),
    Option("creature", str, "The foe; see `tables list --creatures`.", metavar="ID"),
    Option("number", int, "How many. Without it, a chart over group sizes.", metavar="N"),
    Option("hd", int, "Its Hit Dice, in place of its own.", metavar="N", label="Hit Dice"),
    Option(
        "ally",
        str,
        'Who fights beside it, such as "4 goblins". Repeatable.',
        metavar="TEXT",
        repeatable=True,
        not_empty=True,
    ),
    GROUP,
    Option("fights", int, f"How often to play each fight.  [default: {_FIGHTS}]", metavar="N"),
    *GAME,
    SEED,
    *output_options("md", "json"),
)


def rate_threat(
    party: Characters,
    rules: Rules,
    creature: str,
    number: int,
    *,
    fights: int = _FIGHTS,
    seed: Seed = None,
    allies: Iterable[str] = (),
) -> Rating:
    """Play a fight many times, and return how it goes for the party. An ally is such as "4 goblins"."""
    return _rate(party, rules, _lineup(rules, creature, number, None, allies), fights, seed)


def _lineup(rules: Rules, creature: str, number: int, hd: int | None, allies: Iterable[str]) -> Lineup:
    limits.check_range(mention("number"), number, 1, limits.MAX_DICE)
    (leader,) = creature_band(rules, find_creature(rules, creature)).places
    if hd is not None:
        leader = leader._replace(hd=str(limits.check_range(mention("hd"), hd, 1, limits.MAX_HD)))
    places = [leader._replace(number=str(number))]
    for text in as_tuple(allies):
        places += CreatureRowReader(rules).named_band(text).places
    limits.check_range(f"The number of {mention('ally')}", len(places) - 1, 0, MAX_ALLIES)
    return Band(tuple(places)).middle()


def _rate(party: Characters, rules: Rules, lineup: Lineup, fights: int, seed: Seed) -> Rating:
    limits.check_range(mention("fights"), fights, 1, limits.MAX_FIGHTS)
    # Unless a module is being tried, the fight goes by the rules in the party's own file.
    in_force = party.rules if as_party(party).modules == rules.modules else rules.rulebook
    in_force = replace(in_force, spell_effects=rules.rulebook.spell_effects | in_force.spell_effects)
    foe, members = lineup_foe(rules, lineup), party_members(party, rules)
    return rate_fight(
        in_force, members, foe, fights=fights, seed=resolve_seed(party.seed if seed is None else seed)
    )


class ThreatChart(NamedTuple):
    rules: Rules
    fights: int
    ratings: dict[Lineup, Rating]

    @property
    def not_counted(self) -> tuple[str, ...]:
        return next(iter(self.ratings.values())).not_counted

    def foes_text(self, lineup: Lineup) -> str:
        creatures = ((each.number, creature_of(self.rules, each)) for each in lineup.members)
        return " + ".join(count_noun(number, each.name, each.plural or None) for number, each in creatures)

    def as_json(self) -> dict[str, Any]:
        creature = next(iter(self.ratings)).members[0].creature
        about = {"variant": self.rules.variant, "modules": self.rules.modules, "creature": creature}
        groups: list[dict[str, Any]] = [
            _size_json(lineup) | to_builtins(rating) for lineup, rating in self.ratings.items()
        ]
        if len(groups) == 1:
            return about | groups[0]
        return about | {"fights": self.fights, "not_counted": self.not_counted, "groups": groups}


def _size_json(lineup: Lineup) -> dict[str, Any]:
    leader, *others = lineup.members
    allies = [{"creature": each.creature, "hd": each.hd, "number": each.number} for each in others]
    return {"number": leader.number} | ({"allies": allies} if allies else {})


def _lineups(rules: Rules, given: dict[str, Any]) -> list[Lineup]:
    if "group" in given:
        if others := [name for name in ("creature", "number", "hd", "ally") if name in given]:
            cause = f"{mention('group')} and {mention(others[0])} both say what is fought."
            raise OptionError(cause, hint="Give one of them.")
        return list(group_band(rules, find_group(rules, given["group"])).lineups())
    if "creature" not in given:
        hint = f"Name one with {mention('creature')}, or a mixed one with {mention('group')}."
        raise OptionError("There is no foe to fight.", hint=hint)
    sizes = (given["number"],) if "number" in given else _GROUP_SIZES
    return [_lineup(rules, given["creature"], size, given.get("hd"), given.get("ally", ())) for size in sizes]


def threat_chart(request: Request) -> ThreatChart:
    """Rate the group that was asked for, or else groups of several sizes."""
    party, rules, given = request.party, request.rules, request.given
    assert party
    fights = given.get("fights", _FIGHTS)
    ratings = {each: _rate(party, rules, each, fights, given.get("seed")) for each in _lineups(rules, given)}
    return ThreatChart(rules, fights, ratings)
