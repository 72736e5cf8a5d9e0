"""A card's reaction is one scene, which agrees with the creature and with what it is doing."""

from collections import Counter

import pytest
from rules.games import HABITATS, folder, game, text

import hackpress
from hackpress.rolling.draw import row_fits, row_that_gave, words_in

TONES = ("wry", "grim")
MINDS = ("speaking", "animal", "mindless")
SECONDS = {"flee": {"avoid", "trade", "aid", "mistake", "call", "attack"}}
SECONDS["trick"] = SECONDS["flee"] | {"surrender", "wait", "warn", "capture"}


def deck(rules=None, **options):
    return hackpress.roll_encounters(rules or game(), **{"seed": "scene"} | options)


def with_reactions(tmp_path, first, second, **files):
    """Rules in which a roll of 1 is the `first` reaction, and is followed by the `second`."""
    rows = f'{{ id = "{first}", name = "A", again = true }}, {{ id = "{second}", name = "B" }}'
    own = folder(tmp_path, rules_toml=f"[encounters]\nreactions = [{rows}]", **files)
    return hackpress.load_rules("black-hack", [own])


def pairs(rules, creature="goblin"):
    cards = deck(rules, creature=creature, count=20).encounters
    return [[one.text for one in each.reaction] for each in cards if len(each.reaction) == 2]


@pytest.mark.parametrize("tone", TONES)
@pytest.mark.parametrize("mind", MINDS)
def test_each_reaction_and_pair_is_written_for_each_mind_and_tone(mind, tone):
    tables = game().in_tone(tone).tables
    for each in SECONDS["trick"] | {"flee", "trick", "refuse", "friendly"}:
        rows = tables.find(f"reaction-{mind}-{each}").rows
        assert {row.cell("Tone") for row in rows} <= {tone, ""}, each
        for words in ({mind}, {mind, "unique"}):
            possible = [row for row in rows if row_fits(row, words)]
            assert any("unique" not in words or "{help}" not in row.text for row in possible), each
    for first, seconds in SECONDS.items():
        rows = tables.find(f"reaction-{mind}-{first}-then").rows
        assert {each for row in rows for each in words_in(row.cell("Next"))} == seconds
        assert any("{next}" in row.cell("Then") and not row.cell("Next") for row in rows)


def test_both_halves_come_from_one_row():
    cards = [each for each in deck(creature="orc", count=120).encounters if len(each.reaction) == 2]
    assert len(cards) > 15
    for first, second in (each.reaction for each in cards):
        row = row_that_gave(game(), f"reaction-speaking-{first.name.lower()}-then", first.text)
        assert second.name.lower() in words_in(row.cell("Next"))
        assert second.text.endswith(row.cell("Then").rpartition("}")[2])


def test_a_second_reaction_without_a_pair_is_joined_to_its_own_text(tmp_path):
    rules = with_reactions(tmp_path, "trick", "friendly")
    joins = [row.cell("Then") for row in rules.tables.find("reaction-speaking-trick-then").rows]
    joins = [each.removesuffix("{next}") for each in joins if "{next}" in each]
    seconds = [second for _, second in pairs(rules)]
    assert seconds and all(any(each.startswith(f"{join}The goblin") for join in joins) for each in seconds)


@pytest.mark.parametrize(("half", "name"), [(0, "flee"), (1, "avoid")])
def test_a_users_table_for_either_half_is_used_in_pairs(tmp_path, half, name):
    rules = with_reactions(tmp_path, "flee", "avoid", **{f"reaction_speaking_{name}_txt": "1. A.\n2. B.\n"})
    assert {each[half] for each in pairs(rules)} == {"A.", "B."}


@pytest.mark.parametrize("creature", ["dragon", "basilisk", "black-pudding"])
def test_one_of_a_kind_calls_no_others(creature):
    reactions = [one for each in deck(creature=creature, count=100).encounters for one in each.reaction]
    calls = [each for each in reactions if each.name == "Call"]
    assert len(calls) > 8 and not any(each.number or "1 more" in each.text for each in calls)


def test_sleepers_play_no_tricks_whatever_is_rerolled(tmp_path):
    files = {
        "activities_csv": "d2,Activity,State\n1,snoring,Asleep\n2,pacing,\n",
        "bestiary_csv": "Name,HD,Mind\nHog,1,animal\n",
    }
    rules = hackpress.load_rules("black-hack", [folder(tmp_path, **files)])
    rolled = deck(rules, creature="hog", count=60)
    sleepers = [number for number, each in enumerate(rolled.encounters, 1) if each.doing == "snoring"]
    rerolled = hackpress.reroll(rolled, "reaction", rules=rules)
    assert all(
        new.reaction != old.reaction for new, old in zip(rerolled.encounters, rolled.encounters, strict=True)
    )
    locked = hackpress.edit(rolled, indexes=sleepers, lock=["doing"], rules=rules)
    others = (hackpress.reroll(rolled, "doing", rules=rules), hackpress.reroll(locked, "all", rules=rules))
    for document in (rolled, rerolled, *others):
        firsts = {each.reaction[0].name for each in document.encounters if each.doing == "snoring"}
        assert firsts and firsts <= {"Flee", "Call", "Attack"}


def test_a_hunger_goes_only_with_a_hostile_reaction_whatever_is_rerolled(tmp_path):
    texts = 'wry = { wants = ["Peace."], hungers = ["{d6} of you, for {its/their} pot."] }'
    own = folder(tmp_path, rules_toml=f"[creatures.orc]\n{texts}")
    rules = hackpress.load_rules("black-hack", [own])
    rolled = deck(rules, creature="orc", tone="wry", count=60)
    hostile = {each.wants == "Peace." for each in rolled.encounters if each.reaction[-1].name == "Attack"}
    assert hostile == {True, False}

    def rerolled(part, *lock):
        start = hackpress.edit(rolled, indexes=range(1, 61), lock=lock, rules=rules) if lock else rolled
        return hackpress.reroll(start, part, rules=rules)

    kept = rerolled("reaction", "creature")
    assert [each.wants for each in kept.encounters] == [each.wants for each in rolled.encounters]
    for document in (rolled, kept, rerolled("reaction"), rerolled("all", "reaction")):
        assert all(
            each.wants == "Peace." or each.reaction[-1].name == "Attack" for each in document.encounters
        )

    later = tmp_path / "later"
    later.mkdir()
    (later / "rules.toml").write_text('[creatures.orc]\nwants = "Soup."')
    plain = deck(hackpress.load_rules("black-hack", [own, later]), creature="orc", tone="wry", count=60)
    assert {each.wants for each in plain.encounters} == {"Soup."}


def test_nouns_are_as_a_gm_would_say_them():
    for creature, stiff in {"succubus": "or incubus", "human-berserker": "human"}.items():
        cards = deck(creature=creature, count=20).encounters
        assert not any(stiff in one.text for each in cards for one in each.reaction)


def test_a_stat_line_needs_no_ruling():
    assert "bite (no damage)" in text(deck(creature="deadly-centipede"))
    assert "(at level 1: Out of Action)" in text(deck(creature="wight"))


@pytest.mark.parametrize("tone", TONES)
def test_few_creatures_in_three_decks_repeat_word_for_word(tone):
    for habitat in HABITATS:
        met = Counter(
            (each.creature, each.look, each.wants)
            for seed in range(3)
            for each in deck(seed=seed, habitat=habitat, tone=tone, deck=True).encounters
            if each.creature
        )
        assert 1 - len(met) / met.total() < 0.15, habitat
