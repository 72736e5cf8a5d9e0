"""A creature of the bestiary with only what a fight needs."""

from msgspec.structs import replace

from .. import limits
from ..chance import Stream, dice
from ..results.encounter import Encounter
from ..rolling import encounter
from ..rolling.scene import Scene
from ..rules import Rules
from ..views.combat import stat_block
from .muster import MOST_A_SIDE


def foe_of(rules: Rules, creature_id: str, number: int, hd: int | None = None) -> Encounter:
    """It fights just as the same group from `Dealer.meet` does."""
    key = encounter.creature_id(rules, creature_id)
    limits.within("--number", number, 1, MOST_A_SIDE)
    creature = rules.world.creatures[key]
    hd = max(1, int(dice(creature.hd).middle) if hd is None else hd)
    scene, stream = Scene(rules, creature, hd, number, ""), Stream(key, "specials")
    foe = Encounter(
        creature=key,
        name=creature.name,
        hd=hd,
        number=number,
        mind=creature.mind,
        weight=creature.weight,
        wears=tuple(each for each in creature.wears if each in rules.book.gear),
        specials=tuple(
            replace(each, text=scene.say(each.text, stream), save=rules.terms.get(each.save, each.save))
            for each in creature.specials
        ),
    )
    has_listed_numbers = bool(stat_block(rules.book, foe).attacks)
    return replace(foe, hp_dice=creature.hp, attacks=creature.attacks) if has_listed_numbers else foe
