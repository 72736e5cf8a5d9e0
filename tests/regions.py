"""Rolled regions and towns, shared between tests, and the invariants that every one of them must keep."""

import json
import re
from collections import Counter
from functools import cache
from itertools import combinations

from hackpress import load_rules, render, roll_region, roll_town
from hackpress.errors import Location
from hackpress.jobs.saved_files import document_from_json
from hackpress.kinds import kind_of
from hackpress.maps import hexes
from hackpress.maps.towns import keyed_numbers
from hackpress.model.links import NameFinder, name_key, things_by_id, things_in
from hackpress.model.walk import find_all

rules_for = cache(load_rules)


@cache
def region(seed="a", variant="black-hack", **options):
    return roll_region(rules_for(variant), seed=seed, **options)


@cache
def town(seed="a", variant="black-hack", **options):
    return roll_town(rules_for(variant), seed=seed, **options)


def raw(document):
    return json.loads(render(document, "json"))


def loaded(data):
    document = document_from_json(data, Location("saved.json"))
    return kind_of(document).completed(document, rules_for)


def prose(value):
    return "\n".join(find_all(value, str))


def check_links(document):
    """Ids resolve, names are unique, ties are mutual, and no slot is left."""
    world = kind_of(document).as_region(document)
    assert not list(kind_of(document).problems(document))
    things = things_by_id(world)
    assert world.names_in_text == {key: each.name for key, each in things.items()}
    assert len({name_key(each.name) for _, each in things_in(world)}) == len(things)
    assert not re.search(r"[{}]", prose(world))
    for npc in world.npcs:
        assert npc.ties and all(
            (npc.trade, npc.detail, npc.manner, npc.want, npc.offer, npc.secret, npc.stats)
        )
        assert npc.name in npc.gossip
        for tie in npc.ties:
            assert things[tie.to].name in tie.text
            assert [each.to for each in things[tie.to].ties].count(npc.id) == 1
    for site in (each for each in world.sites if each.kind == "town"):
        assert 5 <= len(site.places) <= 8
        assert sorted(keyed_numbers(site.about.map)) == list(range(1, len(site.places) + 1))
        assert all(things[each.keeper].site == site.id for each in site.places)
        told = [each for each in world.rumors if things[each.teller].site == site.id]
        assert Counter(each.truth for each in told) == {"true": 3, "twisted": 2, "false": 1}
    check_rumors(world)
    return world


def check_rumors(world):
    things, finder = things_by_id(world), NameFinder(world.names_in_text)
    assert len({each.text for each in world.rumors}) == len(world.rumors)
    for rumor in world.rumors:
        subject = things[rumor.subject]
        is_person = hasattr(subject, "secret")
        assert rumor.hex == (things[subject.site] if is_person else subject).hex
        assert bool(rumor.really) == (rumor.truth != "true")
        if rumor.truth == "true" and is_person:
            assert rumor.text == subject.gossip
        elif not is_person:
            assert subject.id in finder.named_in(rumor.text)


def _hours_between(town, other):
    return min(each.hours for each in town.about.exits if each.site == other)


def check_region(world):
    check_links(world)
    things, finder = things_by_id(world), NameFinder(world.names_in_text)
    assert sorted(each.hex for each in world.sites) == sorted(each.id for each in world.hexes)
    by_id = {each.id: each for each in world.hexes}
    for site in (each for each in world.sites if each.about):
        here = by_id[site.hex]
        sides = [hexes.bearing(site.hex, each) for each in here.roads] + list(filter(None, [here.road_out]))
        assert {each.bearing for each in site.about.exits} == set(sides)
        assert not here.crossing or {each.kind for each in site.about.map.crossings} <= {
            here.crossing,
            "jetty",
        }
        for way in (each for each in site.about.exits if each.site):
            assert (
                way.hours >= 2 * (len(hexes.road_route(world.hexes, site.hex, things[way.site].hex)) - 1) > 0
            )
            assert _hours_between(site, way.site) == _hours_between(things[way.site], site.id)
        assert site.about.job.site in finder.named_in(site.about.job)
    assert 2 <= len(world.factions) <= 4
    for faction in world.factions:
        assert things[faction.rival].stake == faction.stake and faction.rival != faction.id
        assert faction.stake in finder.named_in(faction.goal)
        assert things[faction.leader].site == faction.seat
        assert 4 <= len(faction.clock) == len(faction.stops) <= 6
    check_mystery(world)


def check_mystery(world):
    mystery, things, finder = world.mystery, things_by_id(world), NameFinder(world.names_in_text)
    assert [each.question for each in mystery.conclusions] == ["who", "why", "where"]
    suspects = {each.npc for each in mystery.suspects}
    for conclusion in mystery.conclusions:
        # No site or person holds two of a conclusion's three clues, so losing any two leaves one.
        assert {each.kind for each in conclusion.clues} == {"testimony", "trace", "document"}
        assert len({each.site for each in conclusion.clues}) == len(conclusion.clues) == 3
        for clue in conclusion.clues:
            assert bool(clue.npc) == (clue.kind == "testimony")
            assert not clue.npc or (things[clue.npc].site == clue.site and clue.npc not in suspects)
            assert suspects.isdisjoint(finder.named_in(clue.text))
            assert {clue.site, clue.place} & set(finder.named_in(mystery.leads)) or clue.site == world.sites[
                0
            ].id
    assert any(each.room for each in mystery.clues)
    assert len(suspects) == 3 and {mystery.patron, world.sites[0].about.ruler}.isdisjoint(suspects)
    # Only the culprit has all the marks that the clues point to, and nobody stands out without the clues.
    rule = next(each for each in rules_for().plots.mysteries.values() if each.name == mystery.name)
    assert [each.npc for each in mystery.suspects if set(each.marks) == set(rule.marks)] == [mystery.culprit]
    assert {len(each.marks) for each in mystery.suspects} == {3}
    assert {len({*one.marks} & {*other.marks}) for one, other in combinations(mystery.suspects, 2)} == {1}
    assert {each.npc for each in mystery.clues if each.npc} <= set(finder.named_in(mystery.leads))
    home, hideout = world.sites[0].hex, things[mystery.site].hex
    way = f"{6 * hexes.distance(home, hideout)} miles {hexes.bearing(home, hideout)}"
    assert way in prose(mystery.conclusions[2]) and mystery.site not in {each.site for each in mystery.clues}
