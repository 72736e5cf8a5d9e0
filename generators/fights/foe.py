"""A creature of the bestiary with only what a fight needs."""

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..errors import mention
from ..model.encounter import Encounter
from ..rolling.creatures import find_creature
from ..rolling.groups import lineup_scene
from ..rolling.lineups import Lineup
from ..rolling.scene import Scene
from ..rules import Rules
from .setup import MAX_PER_SIDE


def make_foe(rules: Rules, creature_id: str, number: int, hd: int | None = None) -> Encounter:
    """Return a group that fights just as the same group does when it is rolled as an encounter."""
    key = find_creature(rules, creature_id)
    limits.check_range(mention("number"), number, 1, MAX_PER_SIDE)
    creature = rules.world.creatures[key]
    hd = max(1, int(dice(creature.hd).middle) if hd is None else hd)
    return Scene(rules, creature, hd, number, "").bare_encounter(key, Stream(key, "specials"))


def lineup_foe(rules: Rules, lineup: Lineup) -> Encounter:
    """Return one kind of creature or a mixed group, as `make_foe` does."""
    scene = lineup_scene(rules, lineup)
    leader, *allies = (
        each.bare_encounter(member.creature, Stream(member.creature, "specials"))
        for each, member in zip((scene, *scene.allies), lineup.members, strict=True)
    )
    return replace(leader, allies=tuple(allies))
