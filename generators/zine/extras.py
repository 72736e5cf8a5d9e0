"""The two blocks that are no command of their own: `creature` and `rules`."""

from collections.abc import Sequence

from msgspec.structs import replace

from .. import limits
from ..chance import dice
from ..errors import OptionError
from ..jobs.roll import document_fields
from ..model.document import Characters, Encounters, Options
from ..model.entry import Streams, entry_seed
from ..rolling.encounter import EncounterRoller, find_creature
from ..rules import Rules

REFERENCE = "rules"
BRIEF_REFERENCE = "rules --brief"


def creatures(
    rules: Rules, names: Sequence[str], *, seed: str, number: int | None = None, name: str | None = None
) -> Encounters:
    """A stat block without a scene: what the creature is doing is for the prose to say."""
    key, seed = find_creature(rules, " ".join(names)), entry_seed(seed, 1)
    if name is not None and not name.strip():
        raise OptionError("--name is empty. Give one, or leave it out.")
    hd = max(1, dice(rules.world.creatures[key].hd).roll(Streams(seed)("creature")))
    group = 1 if number is None else limits.check_range("--number", number, 1, limits.DICE)
    met = EncounterRoller(rules, creature=key).roll_group(Streams(seed), key, hd, group)
    met = replace(met, name=name or met.name, distance="", doing="", sign="", reaction=(), loot=None)
    return Encounters(**document_fields(rules, seed, "creature", Options(creature=key)), encounters=(met,))


def reference(rules: Rules, *, brief: bool) -> Characters:
    """Saved as a blank sheet is, since that too is the rules and nothing else."""
    command = BRIEF_REFERENCE if brief else REFERENCE
    return Characters(**document_fields(rules, "", command, Options(blank=True)), characters=())
