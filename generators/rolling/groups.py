"""Making a mixed group of its leader's encounter."""

from msgspec.structs import replace

from ..model.encounter import Encounter
from ..model.entry import Streams
from ..rules import Rules
from .lineups import Lineup, creature_of
from .scene import Scene


def with_allies(rules: Rules, encounter: Encounter, lineup: Lineup, streams: Streams) -> Encounter:
    """Return the leader's encounter with the lineup's names and its other members."""
    members = []
    for place, each in enumerate(lineup.members):
        scene = Scene(rules, creature_of(rules, each), each.hd, each.number, encounter.habitat)
        stream = streams("creature", "ally", place)
        hp = scene.roll_hit_points(each.number, stream)
        members.append(replace(scene.bare_encounter(each.creature, stream), hp=hp))
    leader, *allies = members
    if leader.hp_dice != encounter.hp_dice:
        encounter = replace(encounter, hp_dice=leader.hp_dice, hp=leader.hp)
    return replace(encounter, name=leader.name, allies=tuple(allies))
