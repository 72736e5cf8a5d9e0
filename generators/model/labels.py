"""The fixed words on a printed page. A rules file replaces any of them under `[words]`."""

from .rule import Rule


class Words(Rule, frozen=True, kw_only=True):
    coins: str = "coins"
    magic: str = "Spells"
    rest_worthless: str = "the rest is scrap"  # Of the one piece of worn armor that can be sold.
    fair_warning: str = "Give the sign while they can still turn back."
    dread: str = "Dread"  # Before the name of a creature that has more HD than its kind.

    # The words of the mechanics.
    level: str = "Level"
    adventure: str = "Adventure"
    hd: str = "HD"
    hit_die: str = "Hit Die"
    hp: str = "HP"
    hit_points: str = "Hit points"
    now: str = "now"
    vitality_die: str = "Vitality Die"
    body: str = "BODY"
    head: str = "HEAD"
    wounds: str = "Wounds"
    magic_points: str = "Magic points"
    out: str = "Out of Action"
    armor: str = "Armor"
    ap: str = "AP"
    av: str = "AV"
    damage: str = "Damage"
    attributes: str = "Attributes"
    rating: str = "Rating"
    unarmed: str = "Unarmed"
    advantage: str = "Advantage"
    disadvantage: str = "Disadvantage"

    # The words of the pages.
