"""Rating one creature against a saved party."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from .. import limits
from ..errors import mention
from ..fights import make_foe, rate_fight
from ..kinds import Option
from ..kinds.base import Seed
from ..kinds.options import GAME, SEED
from ..kinds.parties import as_party, party_members
from ..model.document import Characters
from ..model.encounter import Rating
from ..rolling.encounter import find_creature
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..validation import to_builtins
from .options import output_options
from .request import Request

_FIGHTS = 2000
_GROUP_SIZES = (1, 2, 3, 4, 6, 8, 12)

THREAT_OPTIONS = (
    Option("party", str, metavar="PARTY.json", positional=True, required=True, not_empty=True, reads="party"),
    Option("creature", str, "The foe; see `tables list --creatures`.", metavar="ID", required=True),
    Option("number", int, "How many. Without it, a chart over group sizes.", metavar="N"),
    Option("fights", int, f"How often to play each fight.  [default: {_FIGHTS}]", metavar="N"),
    *GAME,
    SEED,
    *output_options("md", "json"),
)


def rate_threat(
    party: Characters, rules: Rules, creature: str, number: int, *, fights: int = _FIGHTS, seed: Seed = None
) -> Rating:
    """Play a fight many times, and return how it goes for the party."""
    limits.check_range(mention("number"), number, 1, limits.MAX_DICE)
    limits.check_range(mention("fights"), fights, 1, limits.MAX_FIGHTS)
    # Unless a module is being tried, the fight goes by the rules in the party's own file.
    in_force = party.rules if as_party(party).modules == rules.modules else rules.rulebook
    in_force = replace(in_force, spell_effects=rules.rulebook.spell_effects | in_force.spell_effects)
    foe, members = make_foe(rules, creature, number), party_members(party, rules)
    return rate_fight(
        in_force, members, foe, fights=fights, seed=resolve_seed(party.seed if seed is None else seed)
    )


class ThreatChart(NamedTuple):
    rules: Rules
    creature: str
    fights: int
    ratings: dict[int, Rating]  # By the size of the group.

    @property
    def not_counted(self) -> tuple[str, ...]:
        return next(iter(self.ratings.values())).not_counted

    def as_json(self) -> dict[str, Any]:
        about = {"variant": self.rules.variant, "modules": self.rules.modules, "creature": self.creature}
        groups = [{"number": size, **to_builtins(rating)} for size, rating in self.ratings.items()]
        if len(groups) == 1:
            return about | groups[0]
        return about | {"fights": self.fights, "not_counted": self.not_counted, "groups": groups}


def threat_chart(request: Request) -> ThreatChart:
    """Rate the group that was asked for, or else groups of several sizes."""
    party, rules, given = request.party, request.rules, request.given
    assert party
    creature, fights = find_creature(rules, given["creature"]), given.get("fights", _FIGHTS)
    sizes = (given["number"],) if "number" in given else _GROUP_SIZES
    ratings = {
        size: rate_threat(party, rules, creature, size, fights=fights, seed=given.get("seed"))
        for size in sizes
    }
    return ThreatChart(rules, creature, fights, ratings)
