"""A site's boss, prize and scheme, and the themes that they come from."""

import re

import pytest
from dungeon.sites import foes, loaded, raw, rules_for, site

from hackpress import (
    HackpressError,
    HackpressWarning,
    edit,
    load_rules,
    render,
    reroll,
    roll_dungeon,
    roll_party,
    save,
)
from hackpress.chance import Stream
from hackpress.model.reactions import reaction_spans
from hackpress.model.tone import TONES
from support import VARIANTS

RULES = rules_for("black-hack")
THEMES = RULES.world.themes


def test_each_habitat_has_five_themes_and_two_of_each_tone():
    for habitat in RULES.rulebook.encounters.habitats:
        tones = [theme.tone for theme in THEMES.values() if habitat in theme.habitats]
        assert len(tones) >= 5 and min(map(tones.count, TONES)) >= 2, habitat


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_theme_has_whole_bosses_and_prizes_in_the_variants_terms(variant):
    rules, names = rules_for(variant), []
    for theme in THEMES.values():
        bosses = [*theme.bosses, *(scheme.boss for scheme in theme.holders)]
        names += [boss.name for boss in bosses]
        texts = [text for boss in bosses for text in (boss.role, boss.wants, boss.tactic, boss.deal)]
        texts += [prize.text for prize in theme.prizes]
        assert all(texts) and all(prize.value for prize in theme.prizes)
        assert {scheme.room for scheme in theme.holders} <= {room.name for room in theme.rooms}
        assert not re.search(r"\b(HP|HD|AP|Advantage|Disadvantage)\b", " ".join(texts))
        assert "{" not in rules.expand_text(" ".join(texts), Stream())
    assert len(names) == len(set(names))


@pytest.mark.parametrize(("place", "key"), list(enumerate(THEMES)))
def test_the_holders_are_found_at_their_scheme(place, key):
    dungeon = site(key, theme=key, rooms=5, level=1 + place % 10)
    (scheme,) = [each for each in THEMES[key].holders if dungeon.now.endswith(each.text.partition("}")[2])]
    lair = dungeon.boss_room
    assert dungeon.tone == THEMES[key].tone
    assert {foe.tone for foe in foes(dungeon)} == {dungeon.tone}
    assert (lair.name, lair.encounter.doing) == (scheme.room, scheme.doing[0])
    assert (lair.encounter.creature, lair.encounter.number) == (dungeon.holder, 1)
    assert lair.encounter.mind == "speaking" and lair.id != 1
    elsewhere = [foe.doing for foe in foes(dungeon) if foe.creature == dungeon.holder]
    assert set(scheme.doing[1:]) & set(elsewhere)
    assert all(foe.reaction and foe.loot for foe in foes(dungeon))


def test_the_key_has_the_boss_and_the_prize():
    dungeon = site()
    boss, lair, printed = dungeon.boss, dungeon.boss_room, render(dungeon, "md").replace("\\", "")
    assert raw(dungeon)["boss"]["room"] == lair.id
    for text in (boss.name, boss.wants, boss.tactic, boss.deal, lair.prize_text, f"{lair.prize_value} coins"):
        assert text in printed


def test_the_prize_is_given_with_its_price_and_power(tmp_path):
    lair, path = site().boss_room, save(site(), tmp_path / "site.json")
    for name in ("prize", lair.prize):
        party = edit(roll_party(RULES, seed="p", count=1), give=[f"{path}#{name}"], rules=RULES)
        item = party.characters[0].gear[-1]
        assert (item.name.lower(), item.value, item.text) == (
            lair.prize.lower(),
            lair.prize_value,
            lair.prize_text,
        )


@pytest.mark.parametrize("part", ["boss", "prize", "hook", "rumors", "wandering"])
def test_a_part_of_the_story_is_rerolled_alone_unless_locked(part):
    old, new = raw(site()), raw(again := reroll(site(), part, rules=RULES))
    changed = {key for key in new if new[key] != old.get(key)} - {"rerolls", "digest"}
    assert changed == ({"rooms", "hook"} if part == "prize" else {part})
    assert again.prize in again.hook and again.boss.room == site().boss.room
    locked = edit(site(), lock=[part], rules=RULES)
    assert getattr(reroll(locked, "all", rules=RULES), part) == getattr(site(), part)
    with pytest.warns(HackpressWarning):
        assert getattr(reroll(locked, part, rules=RULES), part) == getattr(site(), part)


@pytest.mark.parametrize("part", ["room", "creature", "doing", "reaction", "hp"])
def test_the_boss_outlasts_a_reroll_of_its_room(part):
    old = site().boss_room
    again = reroll(site(), part, indexes=[old.id], rules=RULES)
    new = again.boss_room
    assert new != old and (again.boss, new.name, new.prize) == (site().boss, old.name, old.prize)
    assert (new.encounter.number, new.encounter.mind) == (1, "speaking")


def test_the_boss_is_edited_and_still_prints_without_its_room():
    renamed = edit(site(), set={"boss.name": "Oda"}, rules=RULES)
    assert render(renamed, "md").count("Oda") == 2
    data = raw(site())
    data["rooms"] = [room for room in data["rooms"] if room["id"] != site().boss.room]
    assert site().boss.wants in render(loaded(data), "md")
    assert edit(site(), remove=["boss"], rules=RULES).boss is None


def test_an_older_site_keeps_its_own_boss_key_or_gains_a_boss():
    data = raw(site())
    with pytest.warns(HackpressWarning):
        assert raw(loaded(data | {"boss": "Grok"}))["boss"] == "Grok"
    del data["boss"]
    older = loaded(data)
    assert reroll(older, "stocking", rules=RULES).boss is None
    assert reroll(older, "boss", rules=RULES).boss_room.encounter.creature == older.holder


def test_beasts_get_a_beast_for_a_boss(tmp_path):
    (tmp_path / "rules.toml").write_text(
        '[themes.salt-mine]\ncreatures = ["wolf"]\nholders = ["{creatures}."]'
    )
    dungeon = roll_dungeon(load_rules("black-hack", [tmp_path]), seed="w", rooms=3, theme="salt-mine")
    beasts = [row.text for row in RULES.tables.find("bosses").rows if row.cell("Fits") == "animal"]
    assert dungeon.boss.name in beasts


def test_a_slip_in_a_scheme_is_named(tmp_path):
    (tmp_path / "rules.toml").write_text('[[themes.salt-mine.holders]]\ntext = "Hm."\nboss.nam = "Oda"')
    with pytest.raises(HackpressError, match="Did you mean 'name'"):
        load_rules("black-hack", [tmp_path])


@pytest.mark.parametrize("variant", ["black-hack", "black-hack-2", "black-sword-hack"])
def test_a_boss_reacts_with_a_roll_that_gives_that_reaction(variant):
    spans = reaction_spans(rules_for(variant).rulebook.encounters)
    (reaction,) = site(variant=variant).boss_room.encounter.reaction
    assert [rule.name for rolls, rule in spans if reaction.roll in rolls] == [reaction.name]
