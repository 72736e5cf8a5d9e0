"""Casting factions onto a region. Rivals are given one landmark, which both of them want."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from ...chance import Stream
from ...model.entry import Streams
from ...model.links import things_by_id, unused_ids, with_things
from ...model.npc import Npc
from ...model.plots import ClockStep, FactionRule, MysteryRule
from ...model.region import Faction, Region, Site
from .people import Calling, fighters, roll_person
from .source import Roles, Source
from .surroundings import pick_near, sites_of_kind

Plot = TypeVar("Plot", FactionRule, MysteryRule)


def unused_plots(source: Source, plots: Mapping[str, Plot]) -> list[Plot]:
    """Return the factions or mysteries of the tone that have not come up, or else all of it, or else all."""
    in_tone = [each for each in plots.values() if each.tone in (source.rules.one_tone, None)] or list(
        plots.values()
    )
    return [each for each in in_tone if source.is_fresh("plots", each.name)] or in_tone


def clock_texts(source: Source, clock: Sequence[ClockStep], stream: Stream, roles: Roles) -> dict[str, Any]:
    return {
        "clock": tuple(source.text(each.text, stream, roles) for each in clock),
        "stops": tuple(source.text(each.stop, stream, roles) for each in clock),
    }


def add_factions(source: Source, region: Region, count: int, stream: Stream) -> Region:
    rules = stream.shuffled(unused_plots(source, source.rules.plots.factions))[:count]
    if len(rules) < 2:  # A goal needs a rival.
        return region
    home, landmarks = region.sites[0], sites_of_kind(region, "landmark", dry=True)
    agents = stream.shuffled(each.keeper for each in home.places)
    person_ids, taken = unused_ids("n", region.npcs), list[str]()
    factions: list[Faction] = []
    for place, rule in enumerate(rules):
        # The first two are rivals, as are the next two. A third alone joins the first two's quarrel.
        rival = place ^ 1 if place ^ 1 < len(rules) else 0
        stake = factions[rival].stake if rival < place else pick_near(landmarks, home, stream, taken).id
        taken.append(stake)
        seats = sites_of_kind(region, "town") if rule.seat == "town" else landmarks
        taken.append(stream.pick([each for each in seats if each.id not in taken] or seats).id)
        factions.append(
            Faction(
                seed=f"{region.seed}/f{place + 1}",
                id=f"f{place + 1}",
                name=source.unique_name([source.text(rule.name, stream)]),
                leader=next(person_ids),
                seat=taken[-1],
                agent=agents[place % len(agents)],
                stake=stake,
                rival=f"f{rival + 1}",
            )
        )
    leaders = (_leader(source, faction, rule) for faction, rule in zip(factions, rules, strict=True))
    region = replace(region, factions=tuple(factions), npcs=(*region.npcs, *leaders))
    return with_things(region, *(_cast(source, region, *pair) for pair in zip(factions, rules, strict=True)))


def _leader(source: Source, faction: Faction, rule: FactionRule) -> Npc:
    streams = Streams(f"{faction.seed}/{faction.rerolls.get('faction', 0)}/leader")
    calling = (
        Calling(rule.leader.trade, rule.leader.offer, rule.leader.creature) if rule.leader.trade else None
    )
    return replace(roll_person(source, streams, faction.leader, calling), site=faction.seat, found="")


def _cast(source: Source, region: Region, faction: Faction, rule: FactionRule) -> Faction:
    """Return the faction with the rule's texts, in which its people and sites are named."""
    things, home = things_by_id(region), region.sites[0]
    stream = Streams(faction.seed, faction.rerolls)("faction")
    roles = {"faction": faction.name, "town": home.name}
    for role in ("leader", "agent", "seat", "stake", "rival"):
        roles[role] = things.get(getattr(faction, role), home).name
    for kind in ("landmark", "lair", "dungeon"):
        sites = sites_of_kind(region, kind, dry=True) or [home]
        roles[kind] = pick_near(sites, home, stream, (faction.seat, faction.stake)).name
    texts = {
        "text": rule.about,
        "hold": rule.hold,
        "errand": rule.agent,
        "asset": rule.asset,
        "goal": rule.goal,
    }
    return replace(
        faction,
        **{key: source.text(text, stream, roles) for key, text in texts.items()},
        **clock_texts(source, rule.clock, stream, roles),
        members=fighters(source.rules, rule.members, stream, alone=False),
    )


def with_new_faction(source: Source, region: Region, old: Faction, *, keep_leader: bool) -> Region:
    """Return the region with another faction in this one's seat, which has its agent, stake and rival."""
    streams, things = Streams(old.seed, old.rerolls).again("faction"), things_by_id(region)
    choices = unused_plots(source, source.rules.plots.factions)
    if not choices:
        return region
    seat = things.get(old.seat)
    wanted = "town" if isinstance(seat, Site) and seat.kind == "town" else "wild"
    stream = streams("faction", "rule")
    rule = stream.pick([each for each in choices if each.seat == wanted] or choices)
    new = replace(old, rerolls=streams.rerolls, name=source.unique_name([source.text(rule.name, stream)]))
    if isinstance(leader := things.get(old.leader), Npc) and not keep_leader:
        successor = replace(_leader(source, new, rule), age=leader.age, ties=leader.ties, notes=leader.notes)
        region = with_things(region, successor)
    return with_things(region, _cast(source, region, new, rule))
