"""What a card shows, in the pieces that are placed apart: its picture, its title, and the rest."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..art import glyphs
from ..art.choosing import built_in_icons
from ..model.encounter import Encounter
from ..model.saved_rules import SavedRules
from ..words import slug
from .foe import ally_lines, encounter_block, marked_sign, rating_line
from .icons import creature_icon, named_icon
from .marking import ENTRY
from .parts import Block, Line, Section

Framing = Literal["spell", "item", "talent"]


class AllyOnCard(Struct, frozen=True):
    icon: str
    name: str
    lines: tuple[Line, ...]


class FoeCard(Struct, frozen=True):
    """A front with a portrait beside its title. The block's first section has the title."""

    icon: str
    block: Block
    allies: tuple[AllyOnCard, ...] = ()
    rating: Line | None = None
    section_icons: dict[str, str] = {}  # By a section's id.
    ruled: bool = False  # Whether room that is left is for notes.


class CardBack(Struct, frozen=True):
    sign: str
    drawing: str
    icon: str = ""  # Within the drawing, for a habitat that has no scene.
    habitat: str = ""


class FramedCard(Struct, frozen=True):
    """A card for a player's hand, with its picture in the middle."""

    framing: Framing
    icon: str
    section: Section
    ribbon: str = ""
    small_print: str = ""
    ruled: bool = False


def foe_card(rules: SavedRules, foe: Encounter) -> FoeCard:
    ours = built_in_icons()
    last_reaction = slug(foe.reaction[-1].name) if foe.reaction else ""
    allies = tuple(
        AllyOnCard(
            creature_icon(rules, each), each.name, tuple(ally_lines(rules, each, ENTRY.at("allies", place)))
        )
        for place, each in enumerate(foe.allies)
    )
    return FoeCard(
        creature_icon(rules, foe),
        encounter_block(rules, replace(foe, allies=(), threat=None), with_sign=False),
        allies,
        rating_line(rules.words, foe.threat) if foe.threat and foe.kind == "creature" else None,
        {
            "reaction": ours["reactions"].get(last_reaction, ours["usual"]["reaction"]),
            "loot": ours["usual"]["loot"],
        },
        ruled=foe.kind != "creature",
    )


def card_back(rules: SavedRules, foe: Encounter) -> CardBack:
    """Return what the party sees: the sign and the habitat. Nothing else on it depends on what is met."""
    key, sign = slug(foe.habitat), marked_sign(foe)
    if f"habitat-{key}" in glyphs.letters("drawings") and key not in rules.icons.habitats:
        return CardBack(sign, f"habitat-{key}", habitat=foe.habitat)
    return CardBack(sign, "habitat", named_icon(rules, "habitats", foe.habitat), foe.habitat)
