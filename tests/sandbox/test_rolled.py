"""What must hold of all people, towns and regions, whatever the seed."""

import re
from collections import Counter

import pytest

from hackpress import OptionError, render, roll_npcs, roll_party, roll_region, roll_town
from hackpress.chance import Stream
from hackpress.maps import hexes
from hackpress.model.dungeon import Room, RoomExit
from hackpress.model.encounter import Encounter
from hackpress.model.links import things_by_id
from hackpress.model.npc import Npc
from hackpress.model.plots import FACTION_ROLES, MYSTERY_ROLES
from hackpress.model.walk import find_all
from hackpress.rolling.sandbox.mystery import _fights_on_the_way
from hackpress.rolling.sandbox.people import roll_tie, trade_row
from hackpress.rolling.sandbox.source import Source
from hackpress.rules.checks import clue_problems
from hackpress.slots import slots_in
from regions import check_links, check_region, loaded, prose, raw, region, rules_for, town
from support import VARIANTS, run, spawn

LEAST_ROWS = {
    "npc-trades": 60,
    "npc-details": 100,
    "npc-manners": 100,
    "npc-wants": 100,
    "npc-secrets": 100,
    "town-places": 40,
    "town-troubles": 30,
    "region-landmarks": 100,
}


@pytest.mark.parametrize("radius", [2, 3, 4, 5, 6])
@pytest.mark.slow
def test_a_region_of_each_size_keeps_its_invariants(radius):
    world = region(radius=radius)
    assert len(world.hexes) == 3 * radius * (radius + 1) + 1
    check_region(world)
    assert loaded(raw(world)) == world


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("tone", ["wry", "grim"])
@pytest.mark.slow
def test_regions_keep_them_in_every_variant_and_tone(variant, tone):
    seed = (VARIANTS.index(variant) + (tone == "grim")) % 3
    world = roll_region(
        rules_for(variant), seed=f"{variant}{seed}", tone=tone, radius=2 + seed % 2, level=1 + 4 * seed
    )
    check_region(world)
    assert {world.tone, *(each.tone for each in world.npcs)} == {tone}
    assert world.mystery.site not in [each.subject for each in world.rumors if each.truth == "false"]
    assert not re.search(r"[{}]", render(world, "md"))


@pytest.mark.parametrize("tone", ["wry", "grim"])
@pytest.mark.slow
def test_nothing_repeats_in_a_region_of_the_usual_size(tone):
    for seed in range(3):
        world = region(seed, tone=tone)
        towns = [each for each in world.sites if each.about]
        dungeons = [each.dungeon for each in world.sites if each.dungeon]
        rooms = [room for each in dungeons for room in each.rooms]
        lists = [
            *(
                [getattr(each, key) for each in world.npcs]
                for key in ("trade", "detail", "manner", "want", "secret")
            ),
            [each.text for each in world.sites if each.text],
            [place.kind for each in towns for place in each.places],
            [each.text for each in world.rumors],
            [each.theme for each in dungeons],
            [each.trap.name for each in rooms if each.trap],
            [each.special.name for each in rooms if each.special],
            [each.text for each in world.weather],
        ]
        for each in lists:
            assert [text for text, times in Counter(each).items() if times > 1] == []


@pytest.mark.slow
def test_a_true_rumor_names_what_is_really_there():
    checked = 0
    for seed in range(3):
        world = region(seed, tone="wry")
        for rumor in (each for each in world.rumors if each.truth == "true"):
            site = next((each for each in world.sites if each.id == rumor.subject), None)
            if site and site.encounter and re.search(r"\d+ coins", rumor.text):
                assert (
                    f"{site.loot.coins + sum(each.value or 0 for each in site.loot.items)} coins"
                    in rumor.text
                )
            if site and site.kind == "landmark" and all(each.seat != site.id for each in world.factions):
                assert rumor.text == site.gossip
                checked += 1
    assert checked


@pytest.mark.slow
def test_a_job_pays_more_than_its_prize_sells_for_and_leaves_the_culprit_out():
    checked = 0
    for world in (region(seed, tone=tone) for seed in range(3) for tone in ("wry", "grim")):
        things, home = things_by_id(world), world.sites[0].about
        assert things[world.mystery.culprit].name not in prose((home.job, home.trouble, home.arrival))
        for job in (each.about.job for each in world.sites if each.about):
            if dungeon := things[job.site].dungeon:
                pay = int(re.search(r"([\d,]+) coins", job.text)[1].replace(",", ""))
                assert pay > max(each.prize_value or 0 for each in dungeon.rooms)
                checked += 1
    assert checked


def test_a_clue_lies_behind_as_few_fights_as_can_be():
    def room(number, *ways, fight=False):
        foes = Encounter(name="Ogre") if fight else None
        return Room(
            id=number,
            name="",
            encounter=foes,
            exits=tuple(RoomExit(to=each, door="open") for each in ways),
        )

    rooms = [room(1, 2, 4), room(2, 1, 3, fight=True), room(3, 2), room(4, 1, 5), room(5, 4)]
    assert _fights_on_the_way(rooms) == {1: 0, 2: 1, 3: 1, 4: 0, 5: 0}


def test_people_of_different_towns_have_a_tie_that_works_at_a_distance():
    source, one = Source(rules_for()), Npc(id="n1", name="Ann", site="s1")
    near = {row.text for row in rules_for().tables.rows("npc-ties") if row.cell("Live")}

    def ties_to(site):
        ties = (
            roll_tie(source, one, Npc(id="n2", name="Bo", site=site), Stream(n)) for n in "abcdefghijklmnop"
        )
        return {tie.text.replace("Bo", "{other}") for tie, _ in ties}

    assert near & ties_to("s1") and not near & ties_to("s2")


@pytest.mark.slow
def test_a_printed_rumor_gives_the_way_that_the_map_does():
    world = region()
    text, sites = render(world, "md"), {each.id: each for each in world.sites}
    homes = {each.id: sites[each.site].hex for each in world.npcs}
    for rumor in (each for each in world.rumors if each.hex != homes[each.teller]):
        start = homes[rumor.teller]
        way = f"{6 * hexes.distance(start, rumor.hex)} miles {hexes.bearing(start, rumor.hex)} ({rumor.hex})"
        assert any(way in line and rumor.text[:12] in line for line in text.splitlines())


@pytest.mark.parametrize("size", ["village", "town", "ward"])
def test_towns_keep_them_on_any_land(size):
    for seed, habitat in enumerate((None, "coast", "swamp", "mountain", "cave")):
        rolled = roll_town(rules_for(VARIANTS[seed]), seed=seed, size=size, habitat=habitat)
        check_links(rolled)
        assert rolled.about.size == size and loaded(raw(rolled)) == rolled
        assert all(
            (rolled.about.origin, rolled.about.arrival, rolled.about.trouble.cause, rolled.about.job.text)
        )


@pytest.mark.slow
def test_a_village_of_six_people_tells_six_rumors_that_differ():
    for seed in ("v1", *range(15)):
        assert len({each.text for each in roll_town(rules_for(), seed=seed, tone="grim").rumors}) == 6


@pytest.mark.parametrize("variant", ["black-hack", "grimmer-hack"])
def test_prices_are_the_variants_and_doubled_where_scarce(variant):
    costs = {each.name: each.cost for each in rules_for(variant).rulebook.gear.values()}
    prices = town(variant=variant, size="town").about.prices
    assert {each.scarce for each in prices} == {True, False}
    assert all(each.cost == costs[each.name] * (2 if each.scarce else 1) for each in prices)


def test_age_limits_a_trade_and_a_person_is_short():
    people = roll_npcs(rules_for(), seed="ages", count=200).npcs
    for npc in people:
        ages = trade_row(rules_for(), npc.trade).cell("Age")
        assert not ages or npc.age in ages
    texts = [
        (each.name, each.trade, each.detail, each.manner, each.want, each.offer, each.secret)
        for each in people
    ]
    assert max(len(" ".join(each).split()) for each in texts) <= 60
    assert len({each.name for each in people}) == 200


def test_a_trade_is_the_one_asked_for():
    assert {each.trade for each in roll_npcs(rules_for(), count=3, trade="Miller").npcs} == {"miller"}
    ran = run("npc", "--trade", "millr", "-o", "-")
    assert ran.code == 0 and "millr" in ran.out.lower() and "Did you mean 'miller'?" in ran.err


@pytest.mark.slow
def test_a_region_fits_its_party():
    rules = rules_for()
    world = roll_region(rules, seed="fit", radius=2, party=roll_party(rules, seed="fit", level=5))
    words = Counter(each.threat.word for each in find_all((world.sites, world.travel), Encounter))
    assert world.level == 5 and words["flee"] == 0 and words["deadly"] >= 1
    assert 0.25 <= words["easy"] / words.total() <= 0.55


@pytest.mark.slow
def test_a_seed_gives_the_same_bytes_in_another_process():
    made = {
        spawn("region", "--seed", "same", "-f", "html", "-o", "-", env={"PYTHONHASHSEED": each}).data
        for each in "12"
    }
    assert len(made) == 1 and b"<svg" in made.pop()


@pytest.mark.parametrize(
    ("roll", "options"),
    [
        (roll_region, {"radius": 7}),
        (roll_region, {"radius": 1}),
        (roll_region, {"level": 11}),
        (roll_town, {"size": "city"}),
        (roll_town, {"habitat": "moon"}),
        (roll_npcs, {"count": 1001}),
        (roll_npcs, {"count": 0}),
    ],
)
def test_an_option_out_of_range_is_refused(roll, options):
    with pytest.raises(OptionError, match=next(iter(options))):
        roll(rules_for(), **options)


def test_there_is_enough_written_and_every_slot_is_one_that_is_filled():
    rules = rules_for()
    for name, least in LEAST_ROWS.items():
        assert len({row.text for row in rules.tables.rows(name)}) >= least
    assert len(rules.plots.factions) >= 20 and len(rules.plots.mysteries) >= 12
    for plots, roles in ((rules.plots.factions, FACTION_ROLES), (rules.plots.mysteries, MYSTERY_ROLES)):
        assert set(slots_in(prose(tuple(plots.values())))) <= {*roles, *rules.terms, "d4", "d6"}
    assert not [problem for each in rules.plots.mysteries.values() for problem in clue_problems(each)]
    fighters = {each for one in rules.plots.factions.values() for each in (one.members, one.leader.creature)}
    fighters |= {
        row.cell("Fights") for name in ("npc-trades", "town-rulers") for row in rules.tables.rows(name)
    }
    fighters |= {row.cell("Fights") for row in rules.tables.rows("town-jobs")} - {""}
    assert fighters <= rules.world.creatures.keys()
    assert all(trade_row(rules, row.cell("Keeper")) for row in rules.tables.rows("town-places"))
