"""Putting further creatures into an encounter, as a GM names them."""

from msgspec.structs import replace

from ..model.encounter import Encounter
from ..model.entry import Streams
from ..rolling.creatures import find_creature
from ..rolling.groups import lineup_scene, roll_ally
from ..rolling.lineups import Band, Lineup, creature_band
from ..rolling.table_rows import CreatureRowReader
from ..rules import Rules


def _rolled(rules: Rules, leader: Encounter, band: Band, *path: object) -> tuple[Encounter, ...]:
    stream = Streams(leader.seed or leader.name, leader.rerolls)("allies", *path)
    rules = rules.for_entry(leader.seed, leader.tone)
    return tuple(
        roll_ally(lineup_scene(rules, Lineup((each,))), each.creature, stream)
        for each in band.roll(stream).members
    )


def named_allies(rules: Rules, leader: Encounter, text: str) -> tuple[Encounter, ...]:
    """Return the creatures of a text such as "2 wolves and 1 ogre"."""
    return _rolled(rules, leader, CreatureRowReader(rules).named_band(text), text)


def with_ally_renewed(rules: Rules, leader: Encounter, place: int) -> Encounter:
    """Return the group with one ally made into the creature that it now names, in the same number."""
    old = leader.allies[place]
    (usual,) = creature_band(rules, find_creature(rules, old.creature)).places
    (new,) = _rolled(rules, leader, Band((usual._replace(number=str(old.number or 1)),)), place)
    allies = (*leader.allies[:place], replace(new, unknown=old.unknown), *leader.allies[place + 1 :])
    return replace(leader, allies=allies)
