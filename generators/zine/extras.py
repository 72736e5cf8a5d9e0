"""The two blocks that are no command of their own: `creature` and `rules`."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import limits
from ..chance import dice
from ..errors import OptionError
from ..jobs.roll import heading
from ..results.document import Characters, Encounters, Options
from ..results.fact import Streams, entry_seed
from ..rolling.encounter import Dealer, creature_id
from ..rules import Rules

REFERENCE = "rules"
BRIEF_REFERENCE = "rules --brief"


def creatures(
    rules: Rules, names: Sequence[str], *, seed: str, number: int | None = None, name: str | None = None
) -> Encounters:
    """A stat block without a scene: what the creature is doing is for the prose to say."""
    key, seed = creature_id(rules, " ".join(names)), entry_seed(seed, 1)
    if name is not None and not name.strip():
        raise OptionError("--name is empty. Give one, or leave it out.")
    hd = max(1, dice(rules.world.creatures[key].hd).roll(Streams(seed)("creature")))
    group = 1 if number is None else limits.within("--number", number, 1, limits.DICE)
    met = Dealer(rules, creature=key).meet(Streams(seed), key, hd, group)
    met = replace(met, name=name or met.name, distance="", doing="", sign="", reaction=(), loot=None)
    return Encounters(**heading(rules, seed, "creature", Options(creature=key)), encounters=(met,))


def reference(rules: Rules, *, brief: bool) -> Characters:
    """Saved as a blank sheet is, since that too is the rules and nothing else."""
    command = BRIEF_REFERENCE if brief else REFERENCE
    return Characters(**heading(rules, "", command, Options(blank=True)), characters=())
