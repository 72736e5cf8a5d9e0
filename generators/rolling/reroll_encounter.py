"""Rerolling a hoard, or one part of an encounter."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from .. import limits
from ..chance import Stream
from ..errors import warn
from ..mechanics import health_of
from ..model.encounter import Encounter, Hoard, Loot, LootItem
from ..model.entry import Streams
from ..model.rulebook import Creature
from ..rules import Rules
from ..validation import DiceText
from ..words import join_words, slug
from .choosing_foes import NEXT_BEST
from .details import UsedResults
from .draw import reroll_until_different, row_that_gave
from .encounter import EncounterRoller
from .encounter_details import roll_doing, roll_sign
from .loot import roll_carried_loot, roll_hoard, roll_magic_item, roll_useful_gear, roll_valuable
from .parts import Part, locked_members
from .reaction import roll_reactions, suits_state
from .scene import Scene
from .wants import ends_hostile, has_hunger, pick_want

L = TypeVar("L", bound=Loot | Hoard)

_SCENE_PARTS = ("hp", "doing", "distance", "sign")
ENCOUNTER_PARTS = ("creature", "reaction", "loot", *_SCENE_PARTS, "all")
# A lock on the second covers the first.
WITHIN = dict.fromkeys(_SCENE_PARTS, "creature")


def _saved_scene(rules: Rules, old: Encounter) -> Scene:
    """Return the group as the file has it, under whatever name the GM gave it."""
    listed = rules.world.creatures.get(old.creature) or Creature(name=old.name, hd=DiceText("1"))
    plural = listed.plural if listed.name == old.name else ""
    creature = replace(listed, name=old.name, plural=plural, mind=old.mind or listed.mind, wears=old.wears)
    hd, number = min(old.hd or 1, limits.MAX_HD), min(old.number or 1, limits.MAX_DICE)
    if listed.hp and not old.hp_dice:
        creature = replace(creature, hp=None)  # Its own dice were those of its usual HD.
    allies = tuple(_saved_scene(rules, each) for each in old.allies)
    return Scene(rules, creature, hd, number, old.habitat, allies)


def _dealt_threat(roller: EncounterRoller, old: Encounter, streams: Streams) -> str | None:
    """Where each fight was dealt its own word, return the one that the new fight keeps."""
    if not roller.fitter or roller.threat or roller.is_distraction(streams("creature")):
        return None
    word = old.threat.word if old.threat else "easy"
    return word if word in NEXT_BEST else "deadly"


def _with_new_hit_points(rules: Rules, old: Encounter, stream: Stream) -> Encounter:
    scene = _saved_scene(rules, old)
    hp = health_of(rules.rulebook).roll_creature_hp(scene.hd, old.hp_dice, scene.number, stream, old.wears)
    return replace(old, hp=hp, allies=tuple(_with_new_hit_points(rules, each, stream) for each in old.allies))


def _doing_suits_reaction(rules: Rules, encounter: Encounter) -> bool:
    activity = row_that_gave(rules, "activities", encounter.doing)
    state = slug(activity.cell("State")) if activity else ""
    return not state or suits_state(_saved_scene(rules, encounter), encounter.reaction, state)


def _with_fitting_want(roller: EncounterRoller, encounter: Encounter, streams: Streams) -> Encounter:
    """Return the encounter with a plain want in place of a hunger that its reaction does not suit."""
    scene = _saved_scene(roller.rules.for_entry(encounter.seed, encounter.tone), encounter)
    if not has_hunger(scene, encounter) or ends_hostile(scene, encounter.reaction):
        return encounter
    stream = streams("reaction", "wants")
    want = pick_want(scene, encounter.reaction, stream, roller.used[f"texts:{encounter.creature}"])
    return replace(encounter, wants=scene.expand_text(want, stream))


def reroll_encounter(roller: EncounterRoller, old: Encounter, part: Part) -> Encounter:
    """Reroll one part, and keep what is locked. A distraction or a text can only be replaced whole."""
    locks = old.locked_parts
    if part.name == "all" and "creature" in locks:
        for name in ("reaction", "loot"):
            if name not in locks:
                old = reroll_encounter(roller, old, Part(name))
        return old
    is_whole = part.name in ("creature", "all")
    if not is_whole and old.kind != "creature" and not part.member:
        return old
    roller = roller.with_rules(roller.rules.for_entry(old.seed, old.tone))
    if old.kind == "creature" and (part.name == "creature" or locks):
        roller.distractions = False  # Whoever asks for another creature does not want a distraction.
    if "hp" in locks and old.number:
        roller.number = old.number
    # A locked creature keeps its hunger, so its new reaction has to be another hostile one.
    keeps_hunger = "creature" in locks and has_hunger(_saved_scene(roller.rules, old), old)

    def attempt(streams: Streams) -> Encounter:
        if is_whole:
            new = roller.roll(streams, _dealt_threat(roller, old, streams))
            new = with_locked_parts(replace(new, notes=old.notes, unknown=old.unknown), old)
        else:
            new = _reroll_part(roller, replace(old, seed=streams.seed, rerolls=streams.rerolls), part)
        if is_whole or part.name == "reaction":
            new = _with_fitting_want(roller, new, streams)
        if keeps_hunger and not is_whole and new.wants != old.wants:
            return old
        is_one_new = (new.doing == old.doing) != (new.reaction == old.reaction)
        return old if is_one_new and not _doing_suits_reaction(roller.rules, new) else new

    def compared(encounter: Encounter) -> object:
        if part.name == "reaction":
            return encounter.reaction if keeps_hunger else [each.roll for each in encounter.reaction]
        if part.name == "hp":
            return [each.hp for each in encounter.members]
        if not is_whole:
            return getattr(encounter, part.name)
        if roller.creature or roller.group:
            return replace(encounter, seed="", rerolls={})  # The name can't change, so anything else will do.
        return encounter.creature or encounter.name

    parts = ("creature", "reaction", "loot") if part.name == "all" else (part.name,)
    new = reroll_until_different(old, Streams(old.seed or old.name, old.rerolls), parts, attempt, compared)
    if new.creature != old.creature and (
        kept := [each for each in ("reaction", "doing", "sign") if each in locks]
    ):
        warn(f"{new.name} has the locked {join_words(kept)} that was written for {old.name}.")
    return new


def _reroll_part(roller: EncounterRoller, old: Encounter, part: Part) -> Encounter:
    rules, scene = roller.rules, _saved_scene(roller.rules, old)
    stream = Streams(old.seed, old.rerolls)(part.name)
    if part.member and old.loot:
        return replace(old, loot=reroll_loot_item(rules, old.loot, part.member, stream, roller.used))
    if part.name == "loot":
        loot = roll_carried_loot(scene, stream, roller.used)
        return replace(old, loot=with_locked_items(loot, old.loot, old.locked_parts))
    if part.name == "reaction":
        return replace(old, reaction=roll_reactions(scene, stream, roller.used))
    if part.name == "hp":
        return _with_new_hit_points(rules, old, stream)
    if part.name == "distance":
        return replace(old, distance=stream.pick(rules.rulebook.encounters.distances))
    if part.name == "doing":
        return replace(
            old, doing=scene.expand_text(roll_doing(scene, stream, roller.used, old.reaction), stream)
        )
    return replace(old, sign=scene.expand_text(roll_sign(scene, stream, roller.used), stream))


def with_locked_parts(new: Encounter, old: Encounter) -> Encounter:
    locks = old.locked_parts
    if locked_members(locks, "loot"):
        new = replace(new, loot=with_locked_items(new.loot or Loot(), old.loot, locks))
    kept = {name: getattr(old, name) for name in ("reaction", "loot", *_SCENE_PARTS) if name in locks}
    return replace(new, locked_parts=locks, **kept)


def with_locked_items(new: L, old: Loot | Hoard | None, locks: Sequence[str]) -> L:
    """Return new loot with the locked items of the old."""
    names = locked_members(locks, "loot")
    kept = [item for item in (old.items if old else ()) if item.name in names]
    return replace(new, items=(*kept, *(item for item in new.items if item.name not in names)))


def reroll_loot_item(rules: Rules, loot: L, name: str, stream: Stream, used: UsedResults) -> L:
    """Return the loot with one item replaced by another of its sort and of about its worth."""
    place, old = next((place, each) for place, each in enumerate(loot.items) if each.name == name)
    names, value = [item.name for item in loot.items], old.value or 0
    used["valuables"].update(names)
    used["magic-items"].update(names)
    new: LootItem | None = None
    if old.magic:
        new = roll_magic_item(rules, stream, used)
    elif old.name in [gear.name for gear in rules.rulebook.gear.values()]:
        new = roll_useful_gear(rules, stream, max(5, 2 * value), names, value // 3)
    new = new or roll_valuable(rules, stream, max(10, 2 * value), used, min_value=value // 2)
    if new and not (old.looks or old.secret or isinstance(loot, Hoard)):
        new = replace(new, seen_as="", looks="", secret="")  # A card or a room has no space for them.
    return (
        loot
        if new is None or new.name in names
        else replace(loot, items=(*loot.items[:place], new, *loot.items[place + 1 :]))
    )


def reroll_hoard(rules: Rules, old: Hoard, part: Part, used: UsedResults) -> Hoard:
    rules = rules.for_entry(old.seed, old.tone)

    def attempt(streams: Streams) -> Hoard:
        start = replace(old, seed=streams.seed, rerolls=streams.rerolls)
        if part.member:
            return reroll_loot_item(rules, start, part.member, streams("loot"), used)
        rolled = roll_hoard(rules, streams, min(old.level, limits.MAX_LEVEL), used)
        coins = old.coins if "coins" in old.locked_parts else rolled.coins
        if part.name == "coins":
            return replace(start, coins=coins)
        return with_locked_items(replace(start, coins=coins, items=rolled.items), old, old.locked_parts)

    streams = Streams(old.seed, old.rerolls)
    return reroll_until_different(old, streams, ("loot",), attempt, lambda each: (each.coins, each.items))
