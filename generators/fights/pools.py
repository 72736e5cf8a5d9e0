"""Sharing a pool of damage dice among targets."""

from math import ceil

from ..mechanics.fighters import DamageRoll, Fighter


def split_pool(blow: DamageRoll, foes: list[Fighter]) -> list[tuple[Fighter, int]]:
    """Return each target with its share of the dice.

    Weakest first, each foe gets the dice that should fell it, or one if armor will cancel them.
    """
    average_per_die = (blow.sides + 1) / 2 + blow.per_die
    spare = blow.pool
    shares = []
    for foe in foes[:spare]:
        armor = foe.defenses.armor
        if armor.cancels(foe.armor_left):
            number = 1
        else:
            needed = ceil((foe.health_left + armor.soak(foe.armor_left) - blow.plus) / average_per_die)
            number = min(spare, max(1, needed))
        shares.append((foe, number))
        spare -= number
        if not spare:
            return shares
    # The rest go to the first foe that they can hurt.
    index = next(
        (i for i, (foe, _) in enumerate(shares) if not foe.defenses.armor.cancels(foe.armor_left)), 0
    )
    foe, number = shares[index]
    shares[index] = (foe, number + spare)
    return shares
