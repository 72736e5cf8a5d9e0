"""What a site's party brings to it: the fit of its fights, and their ratings."""

from msgspec.structs import replace

from ..fights import PartyFitter
from ..fights.setup import can_harm
from ..mechanics.attacks import weapon_attacks
from ..model.dungeon import Dungeon
from ..model.region import Region
from ..rolling.residents import PartyFit
from ..rules import Rules
from .parties import rated


def party_fit(rules: Rules, site: Dungeon | Region) -> PartyFit | None:
    if not site.party:
        return None
    weapons = [weapon for each in site.party for weapon in weapon_attacks(rules.saved, each)]
    cannot_harm = {
        key
        for key, creature in rules.world.creatures.items()
        if not all(any(can_harm(weapon, special) for weapon in weapons) for special in creature.specials)
    }
    return PartyFit(PartyFitter(rules, site.party), cannot_harm)


def with_ratings(site: Dungeon) -> Dungeon:
    rooms = (
        replace(room, encounter=rated(site.rules, site.party, room.encounter)) if room.encounter else room
        for room in site.rooms
    )
    wandering = (rated(site.rules, site.party, each) for each in site.wandering)
    return replace(site, rooms=tuple(rooms), wandering=tuple(wandering))
