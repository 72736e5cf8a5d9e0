"""The scene and the further creatures of a mixed group."""

import dataclasses

from msgspec.structs import replace

from ..chance import Stream
from ..model.encounter import Encounter
from ..model.entry import Streams
from ..model.tone import Tone
from ..rules import Rules
from ..rules.tones import only_tone
from .lineups import Lineup, creature_of
from .scene import Scene


def lineup_tone(rules: Rules, lineup: Lineup) -> Tone | None:
    """Return the tone of the first creature that is written in just one."""
    return next(
        filter(None, (only_tone(rules.world.creatures[each.creature]) for each in lineup.members)), None
    )


def lineup_scene(rules: Rules, lineup: Lineup, habitat: str = "") -> Scene:
    leader, *allies = (
        Scene(rules, creature_of(rules, each), each.hd, each.number, habitat) for each in lineup.members
    )
    return dataclasses.replace(leader, allies=tuple(allies))


def roll_ally(scene: Scene, key: str, stream: Stream) -> Encounter:
    return replace(scene.bare_encounter(key, stream), hp=scene.roll_hit_points(scene.number, stream))


def with_allies(encounter: Encounter, scene: Scene, lineup: Lineup, streams: Streams) -> Encounter:
    """Return the leader's encounter with the others, and with the group's own line for a look."""
    allies = tuple(
        roll_ally(ally, member.creature, streams("creature", "ally", place))
        for place, (ally, member) in enumerate(zip(scene.allies, lineup.members[1:], strict=True))
    )
    encounter = replace(encounter, allies=allies)
    if not lineup.group:
        return encounter
    group = scene.rules.world.groups[lineup.group]
    own, other = (group.grim, group.wry) if scene.rules.tone == "grim" else (group.wry, group.grim)
    if not (line := own or group.text or other):
        return encounter
    return replace(encounter, look=scene.expand_text(line, streams("creature", "line")))
