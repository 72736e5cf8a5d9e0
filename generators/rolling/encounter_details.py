"""All of an encounter once it is settled who is met: their look, sign, activity, reaction and loot."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..model.encounter import Encounter, Reaction
from ..model.entry import Streams
from ..rules import Rules
from ..words import slug
from .details import UsedResults, roll_text
from .draw import pick_unused
from .groups import lineup_scene, lineup_tone, with_allies
from .lineups import Lineup
from .loot import roll_carried_loot
from .reaction import roll_reactions, suits_state
from .scene import Scene
from .wants import pick_want

_OWN_ACTIVITY_CHANCE = 55
_OWN_ACTIVITY_CHANCE_IF_UNIQUE = 85  # The common activities are too humble for most of them.


def roll_doing(scene: Scene, stream: Stream, used: UsedResults, reactions: Sequence[Reaction] = ()) -> str:
    """Return something for the group to be doing that suits its reactions, not yet expanded."""
    chance = _OWN_ACTIVITY_CHANCE_IF_UNIQUE if scene.is_unique else _OWN_ACTIVITY_CHANCE
    if scene.texts.doing and stream.chance(chance if "activities" in scene.rules.tables else 100):
        return pick_unused(scene.texts.doing, stream, used["own-activities"])
    return scene.draw_row(
        "activities",
        stream,
        used,
        lambda row: suits_state(scene, reactions, slug(row.cell("State"))),
    ).text


def roll_sign(scene: Scene, stream: Stream, used: UsedResults) -> str:
    signs = scene.texts.signs
    if signs:
        return pick_unused(signs, stream, used["own-signs"])
    return roll_text(scene.rules, "signs", stream, used)


def creature_encounter(
    rules: Rules, streams: Streams, lineup: Lineup, habitat: str, level: int, used: UsedResults
) -> Encounter:
    """Roll an encounter with these creatures, and all that the GM needs to run them."""
    rules = rules.in_one_tone(streams.seed, lineup_tone(rules, lineup))
    scene = lineup_scene(rules, lineup, habitat)
    key, number = lineup.members[0].creature, scene.number
    stream = streams("creature", "scene")
    reactions = roll_reactions(scene, streams("reaction"), used)
    doing = roll_doing(scene, stream, used, reactions)
    sign = roll_sign(scene, stream, used)
    own_used = used[f"texts:{key}"]
    look = pick_unused(scene.texts.looks, stream, own_used) if scene.texts.looks else ""
    wants = pick_want(scene, reactions, stream, own_used)
    encounter = replace(
        scene.bare_encounter(key, stream),
        seed=streams.seed,
        rerolls=streams.rerolls,
        habitat=habitat,
        level=level,
        tone=rules.one_tone,
        hp=scene.roll_hit_points(number, streams("creature", "hp")),
        look=scene.expand_text(look, stream),
        wants=scene.expand_text(wants, stream),
        distance=stream.pick(rules.rulebook.encounters.distances),
        doing=scene.expand_text(doing, stream),
        sign=scene.expand_text(sign, stream),
        reaction=reactions,
        loot=roll_carried_loot(scene, streams("loot"), used),
    )
    return with_allies(encounter, scene, lineup, streams)
