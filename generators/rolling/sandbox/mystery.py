"""Casting a mystery onto a region: its suspects and witnesses, and a place for each clue."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import get_args

from ...chance import Stream
from ...maps import hexes
from ...model.dungeon import Room
from ...model.entry import Streams
from ...model.links import things_by_id
from ...model.plots import CluePlace, ClueRule, ConclusionRule, MysteryRule
from ...model.region import Clue, Conclusion, Mystery, Question, Region, Site, Suspect
from ...model.walk import find_all
from ...model.ways import way_to
from ...slots import fill
from .factions import clock_texts, unused_plots
from .source import Source
from .surroundings import pick_near, sites_of_kind

_PAY_FOR_A_MYSTERY = 2  # Times that of a job.


def _hideouts(region: Region, home: Site, free: list[Site]) -> list[Site]:
    """Return the landmarks that their distance and direction alone lead to, and that are not next door."""

    def way(hex_id: str) -> tuple[int, str]:
        return hexes.distance(home.hex, hex_id), hexes.bearing(home.hex, hex_id)

    ways = Counter(way(each.id) for each in region.hexes if each.id != home.hex)
    unique = [each for each in free if ways[way(each.hex)] == 1]
    return [each for each in unique if way(each.hex)[0] > 1] or unique or free


def _fights_on_the_way(rooms: Sequence[Room]) -> dict[int, int]:
    """Return for each room the fewest fights between it and the entrance, its own included."""
    fights = {room.id: len(rooms) if place else 0 for place, room in enumerate(rooms)}
    for _ in rooms:
        for room in rooms[1:]:
            before = min((fights.get(way.to, len(rooms)) for way in room.exits), default=len(rooms))
            fights[room.id] = min(fights[room.id], before + (1 if room.encounter else 0))
    return fights


def _long_words(value: object) -> set[str]:
    return set(re.findall(r"\w{5,}", " ".join(find_all(value, str)).lower()))


def _likeliest_first(region: Region, rule: MysteryRule, stream: Stream) -> list[str]:
    """Return the home town's keepers, the best suspects first.

    Those serve no faction, and have no trade, look or secret that could be taken for a clue.
    """
    agents, told, marks = {each.agent for each in region.factions}, _long_words(rule), _long_words(rule.marks)
    people = {each.id: each for each in region.npcs}

    def objections(key: str) -> tuple[bool, bool, int]:
        npc = people[key]
        misleads = _long_words(npc.trade) & told or _long_words((npc.detail, npc.manner)) & marks
        return bool(misleads), key in agents, len(_long_words(npc.secret) & told)

    return sorted(stream.shuffled(each.keeper for each in region.sites[0].places), key=objections)


class _Casting:
    """The sites and people of one mystery."""

    def __init__(self, source: Source, region: Region, rule: MysteryRule, stream: Stream) -> None:
        self.source, self.stream, self.things = source, stream, things_by_id(region)
        home = region.sites[0]
        landmarks = sites_of_kind(region, "landmark", dry=True)
        busy = {key for each in region.factions for key in (each.seat, each.stake)}
        free = [each for each in landmarks if each.id not in busy]
        free = free if len(free) > 1 else landmarks
        self.hideout = pick_near(_hideouts(region, home, free), home, stream)
        others = [each for each in landmarks if each is not self.hideout] or landmarks
        self.sites = {
            "town": home,
            "scene": min(
                stream.shuffled(others),
                key=lambda each: (hexes.distance(home.hex, each.hex), each.id in busy),
            ),
            "dungeon": pick_near(
                sites_of_kind(region, "dungeon", "lair"),
                home,
                stream,
                (each.id for each in sites_of_kind(region, "lair")),
            ),
            "away": pick_near(sites_of_kind(region, "town"), home, stream),
        }
        assert home.about
        # Whoever rules is never a suspect, since a party must be able to question and accuse those.
        cast = [*_likeliest_first(region, rule, stream), home.about.ruler]
        suspects = stream.shuffled(cast[:-1][:3])
        bystanders = cast[len(suspects) :]
        self.people = dict(zip(("culprit", "first", "second"), cycle(suspects), strict=False))
        self.people["patron"] = bystanders[0]
        self.witnesses = {
            "town": bystanders[1 % len(bystanders)],
            "away": stream.pick(self.sites["away"].places).keeper,
        }
        self.spot = stream.pick([each for each in home.places if each.keeper not in suspects] or home.places)
        rooms = self.sites["dungeon"].dungeon.rooms if self.sites["dungeon"].dungeon else ()
        # A culprit who is no fighter left these clues, so they lie behind as few fights as can be.
        fights = _fights_on_the_way(rooms)
        quiet_first = sorted(stream.shuffled(rooms[1:]), key=lambda room: fights[room.id])
        self._rooms = cycle([room.id for room in quiet_first] or [None])
        self.roles = {role: self.things[key].name for role, key in self.people.items()}
        self.roles |= {role: site.name for role, site in self.sites.items()}
        self.roles |= {
            "ruler": self.things[home.about.ruler].name,
            "spot": self.spot.name,
            "place": self.hideout.name,
            "way": way_to(source.rules.rulebook.words, home.hex, self.hideout.hex),
            "pay": source.pay(region.level, stream, _PAY_FOR_A_MYSTERY),
        }

    def text(self, text: str, **more: str) -> str:
        return self.source.text(text, self.stream, self.roles | more)

    def clue(self, rule: ClueRule) -> Clue:
        witness = self.witnesses.get(rule.at, "") if rule.kind == "testimony" else ""
        named = {"witness": self.things[witness].name} if witness else {}
        return Clue(
            kind=rule.kind,
            text=self.text(rule.text, **named),
            shows=self.text(rule.shows, **named),
            site=self.sites[rule.at].id,
            npc=witness,
            place=self.spot.id if rule.at == "town" and not witness else "",
            room=next(self._rooms) if rule.at == "dungeon" else None,
        )

    def lead(self, rule: MysteryRule, at: CluePlace) -> str:
        """Return a lead, with the name of whoever has something to tell there."""
        text = self.text(getattr(rule.leads, at))
        clues = (*rule.who.clues, *rule.why.clues, *rule.where.clues)
        words, home = self.source.rules.rulebook.words, self.sites["town"]
        # Stories have people go there and back in a night, which a hex of swamp would not allow.
        if text and at == "scene" and hexes.distance(home.hex, self.sites[at].hex) == 1:
            return f"{text} {fill(words.short_walk, town=home.name)}"
        if text and any(each.at == at and each.kind == "testimony" for each in clues):
            witness = self.things[self.witnesses[at]].name
            return f"{text} {fill(words.ask_witness, name=witness)}"
        return text

    def conclusion(self, question: Question, rule: ConclusionRule) -> Conclusion:
        return Conclusion(
            question=question, text=self.text(rule.text), clues=tuple(map(self.clue, rule.clues))
        )

    def suspects(self, rule: MysteryRule) -> list[Suspect]:
        marks, decoys = tuple(map(self.text, rule.marks)), tuple(map(self.text, rule.decoys))
        suspects = [
            Suspect(
                npc=self.people["culprit"],
                suspicion=self.text(rule.suspicion),
                marks=tuple(self.stream.shuffled(marks)),
                answer=self.text(rule.denial),
            )
        ]
        for role, innocent, decoy in (
            ("first", rule.first, decoys[1:2]),
            ("second", rule.second, decoys[2:]),
        ):
            if innocent:
                own = (*marks[innocent.shares - 1 : innocent.shares], *decoys[:1], *decoy)
                suspects.append(
                    Suspect(
                        npc=self.people[role],
                        suspicion=self.text(innocent.suspicion),
                        marks=tuple(self.stream.shuffled(own)),
                        answer=self.text(innocent.cleared),
                    )
                )
        return self.stream.shuffled(suspects)


def _is_peopled(region: Region, town: Site) -> bool:
    """A GM may have taken a town's places, keepers or ruler out of the file."""
    posts = {town.about.ruler if town.about else "", *(each.keeper for each in town.places)}
    return bool(town.places) and posts <= {each.id for each in region.npcs}


def roll_mystery(source: Source, region: Region, streams: Streams) -> Mystery | None:
    """Return a mystery, or None if the rules have none or the region lacks the sites and people for one."""
    choices = unused_plots(source, source.rules.plots.mysteries)
    towns, stream = sites_of_kind(region, "town"), streams("mystery")
    has_people = towns and region.sites[0] is towns[0] and all(_is_peopled(region, each) for each in towns)
    if not (choices and has_people and sites_of_kind(region, "landmark", dry=True)):
        return None
    if not sites_of_kind(region, "dungeon", "lair"):
        return None
    rule = stream.pick(choices)
    cast = _Casting(source, region, rule, stream)
    questions: dict[Question, ConclusionRule] = {"who": rule.who, "why": rule.why, "where": rule.where}
    return Mystery(
        seed=streams.seed,
        rerolls=streams.rerolls,
        name=cast.text(rule.name),
        problem=cast.text(rule.problem),
        opening=cast.text(rule.opening),
        sign=cast.text(rule.sign),
        hideout=cast.text(rule.hideout),
        cornered=cast.text(rule.cornered),
        solution=cast.text(rule.truth),
        patron=cast.people["patron"],
        culprit=cast.people["culprit"],
        site=cast.hideout.id,
        leads=tuple(filter(None, (cast.lead(rule, each) for each in get_args(CluePlace)))),
        suspects=tuple(cast.suspects(rule)),
        conclusions=tuple(cast.conclusion(*each) for each in questions.items()),
        **clock_texts(source, rule.clock, stream, cast.roles),
    )
