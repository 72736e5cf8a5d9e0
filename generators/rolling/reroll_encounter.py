"""Rerolling a hoard, or one part of an encounter."""

from copy import copy

from msgspec.structs import replace

from .. import limits
from ..model.encounter import Encounter, Hoard
from ..model.entry import Streams
from ..model.rulebook import Creature
from ..rules import Rules
from ..validation import DiceText
from .details import UsedResults
from .draw import reroll_until_different
from .encounter import EncounterRoller
from .loot import roll_carried_loot, roll_hoard
from .reaction import roll_reactions
from .scene import Scene

ENCOUNTER_PARTS = ("creature", "reaction", "loot", "all")


def _saved_scene(rules: Rules, old: Encounter) -> Scene:
    """Return the group as the file has it, under whatever name the GM gave it."""
    listed = rules.world.creatures.get(old.creature) or Creature(name=old.name, hd=DiceText("1"))
    plural = listed.plural if listed.name == old.name else ""
    creature = replace(listed, name=old.name, plural=plural, mind=old.mind or listed.mind, wears=old.wears)
    return Scene(rules, creature, min(old.hd or 1, 100), min(old.number or 1, limits.MAX_DICE), old.habitat)


def reroll_encounter(roller: EncounterRoller, old: Encounter, part: str) -> Encounter:
    """Reroll one part. A distraction or a text has no reaction and no loot, so it is left as it is."""
    if part in ("reaction", "loot") and old.kind != "creature":
        return old

    if part == "creature" and old.kind == "creature":
        # Whoever asks for another creature does not want a distraction.
        roller = copy(roller)
        roller.distractions = False

    def attempt(streams: Streams) -> Encounter:
        if part in ("creature", "all"):
            return replace(roller.roll(streams), notes=old.notes, unknown=old.unknown)
        scene = _saved_scene(roller.rules, old)
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part == "reaction":
            return replace(start, reaction=roll_reactions(scene, streams("reaction"), roller.used))
        return replace(
            start,
            loot=roll_carried_loot(
                roller.rules, scene.creature, scene.hd, scene.number, streams("loot"), roller.used
            ),
        )

    def compared(encounter: Encounter) -> object:
        if part == "reaction":
            return [reaction.roll for reaction in encounter.reaction]
        if part == "loot":
            return encounter.loot
        if roller.creature:
            return replace(encounter, seed="", rerolls={})  # The name can't change, so anything else will do.
        return encounter.name

    parts = ENCOUNTER_PARTS[:3] if part == "all" else (part,)
    return reroll_until_different(old, Streams(old.seed or old.name, old.rerolls), parts, attempt, compared)


def reroll_hoard(rules: Rules, old: Hoard, used: UsedResults) -> Hoard:
    def attempt(streams: Streams) -> Hoard:
        return replace(
            roll_hoard(rules, streams, min(old.level, limits.MAX_LEVEL), used), unknown=old.unknown
        )

    return reroll_until_different(
        old, Streams(old.seed, old.rerolls), ("loot",), attempt, lambda each: (each.coins, each.items)
    )
