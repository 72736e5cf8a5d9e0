from itertools import cycle

import pytest
from fights.arena import VARIANTS, hero, item, party_of, rules_of
from msgspec.structs import replace

from hackpress.errors import HackpressError, OptionError
from hackpress.fights import CARD_FIGHTS, PartyFitter, make_foe, rate_fight, with_rating
from hackpress.fights.rating import threat_word
from hackpress.fights.uncounted import PEACEFUL
from hackpress.model.character import Feature, Spell
from hackpress.model.encounter import Encounter
from hackpress.model.entry import Streams
from hackpress.model.rulebook import Attack, Special
from hackpress.rolling.encounter import EncounterRoller
from hackpress.rules import load_rules


def rating(names="black-hack", creature="wolf", *, foe=None, fights=200, **own):
    rules = rules_of(names)
    group = replace(make_foe(rules, creature, 1), **foe or {})
    return rate_fight(rules.saved, [hero(rules, **own)], group, fights=fights, seed="test")


def test_the_words():
    shares = [1, 0.95, 0.9499, 0.75, 0.7499, 0.35, 0.3499, 0]
    assert list(map(threat_word, shares)) == [
        "easy",
        "easy",
        "risky",
        "risky",
        "deadly",
        "deadly",
        "flee",
        "flee",
    ]


def test_a_seed_gives_one_result():
    rules = rules_of()
    first, again, other = (
        rate_fight(rules.saved, party_of(), make_foe(rules, "wolf", 4), fights=300, seed=seed)
        for seed in "aab"
    )
    assert first == again != other
    assert first.out_of_action > 1 - first.win
    assert first.win == round(first.win, 4)


def test_the_margin_is_wilsons_and_never_nothing():
    hopeless, sure = rating(creature="shadow", fights=100), rating(values={"hp": 9999}, fights=100)
    assert (hopeless.win, hopeless.margin, hopeless.word) == (0, 0.037, "flee")
    assert (sure.win, sure.margin, sure.out_of_action) == (1, 0.037, 0)
    assert rating(fights=2000).margin == pytest.approx(0.022, abs=0.0005)


def test_what_is_not_counted_is_named_once():
    rules = rules_of("hammer-hack")
    ours = [
        Feature(id=key, name=rules.rulebook.features[key].name, group=rules.rulebook.features[key].group)
        for key in ("deft", "sneak-attack", "hamstring", "knots", "shield-bash", "strike-mighty-blow")
    ]
    spells = (Spell(name="Sleep"), Spell(name="Light"))
    party = [hero(rules, features=[*ours, "Rage"], spells=spells, gear=[item("Wand", magic=True)])] * 2
    for book in (rules.rulebook, rules.saved):
        names = rate_fight(book, party, make_foe(rules, "wolf", 1), fights=1, seed="").not_counted
        assert names == ("Spells", "From behind", "Hamstring", "Rage", "Wand")


def test_specials_are_named_unless_played():
    assert rating(creature="ghoul").not_counted == ()
    assert "Bodiless" not in rating(creature="shadow").not_counted
    specials = (Special(name="Howl", text="."), Special(text="Spits acid."), Special(text="Hex", save="LUCK"))
    assert rating(foe={"specials": specials}).not_counted == ("Howl", "Spits acid", "Hex")


def test_help_with_a_save_is_named_only_where_one_is_forced():
    hale = Feature(id="hale", name="Hale", text=rules_of().rulebook.features["hale"].text)
    assert rating(features=[hale]).not_counted == ()
    assert rating(creature="ghoul", features=[hale]).not_counted == ("Hale",)


def test_an_overload_is_named():
    assert rating(gear=[item("rope", quantity=12)]).not_counted == ()
    assert rating(gear=[item("rope", quantity=13)]).not_counted == ("Load",)


def test_every_built_in_feature_without_a_mechanic_is_known_to_be_peaceful():
    features = [each for variant in VARIANTS for each in rules_of(variant).rulebook.features.items()]
    assert {key for key, rule in features if not rule.effect and not rule.group} == PEACEFUL


@pytest.mark.parametrize("names", [*VARIANTS, "hammer-hack death-dealer vitality-die tide-of-battle"])
@pytest.mark.slow
def test_every_creature_fights_the_same_bare_as_met(names):
    rules, party = rules_of(names), party_of(names, 5)
    roller = EncounterRoller(rules)
    for key in rules.world.creatures:
        bare = make_foe(rules, key, 2)
        met = roller.roll_group(Streams(key), key, bare.hd, 2)
        ratings = [rate_fight(rules.saved, party, foe, fights=2, seed=key) for foe in (bare, met)]
        assert ratings[0] == ratings[1]


def test_foe_of():
    rules = rules_of()
    assert [make_foe(rules, "Dragon", 1).hd, make_foe(rules, "dragon", 1, 11).hd] == [10, 11]
    with pytest.raises(OptionError, match="Did you mean 'wolf'"):
        make_foe(rules, "wolff", 1)
    with pytest.raises(OptionError, match="--number"):
        make_foe(rules, "wolf", 0)


def test_homebrew_counts_as_printed(tmp_path):
    (tmp_path / "rules.toml").write_text(
        '[features.flurry]\nname = "Flurry"\ntext = "."\neffect = "damage-pool"\ndice = 3\n'
        '[creatures.moth]\nname = "Moth"\nhd = 1\nhp = 1\nattacks = [{ name = "dust", damage = 0 }]\n'
    )
    rules = load_rules("black-hack", [tmp_path])
    party = [hero(rules, features=["flurry"], level=3, stats={"STR": 20})]
    result = rate_fight(rules.saved, party, make_foe(rules, "moth", 3), fights=200, seed="")
    assert (result.win, result.out_of_action, result.not_counted) == (1, 0, ())
    assert result.rounds < 1.3


@pytest.mark.parametrize(
    ("own", "word"),
    [
        ({"level": 5000, "features": ["extra-attacks"], "values": {"hp": 99}}, "easy"),
        ({"names": "black-hack death-dealer", "level": 10**15, "features": ["death-dealer"]}, None),
        ({"values": {"damage": "1000d10000", "hp": 10**15}}, "easy"),
        ({"values": {"damage": "d4-9"}}, "flee"),
        ({"values": {"damage": None, "unarmed": None}, "gear": [], "stats": {"STR": 0}}, "flee"),
        ({"names": "boring-hack", "values": {"body_dice": "1000d6"}}, "easy"),
        ({"names": "grimmer-hack", "values": {"wounds": 0}}, "flee"),
        ({"foe": {"number": 1000}, "fights": 20}, "flee"),
        ({"foe": {"number": None, "hp": (1,) * 30}}, "flee"),
    ],
)
def test_absurd_edits_give_a_result(own, word):
    result = rating(**own)
    assert result.word == word if word else result.win > 0.8


@pytest.mark.slow
def test_endless_fights_are_cut_short_and_say_so():
    harmless = {"attacks": (Attack(name="tickle", count=100, damage="0"),), "hp_dice": "999999"}
    result = rating(foe=harmless, fights=200)
    assert (result.win, result.rounds) == (0, 100)
    assert 1 < result.fights < 200


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        ({"foe": {"number": 10**9}}, "Wolf: 'number' is 1,000,000,000"),
        ({"foe": {"hd": 5000}}, "Wolf: 'hd' is 5,000"),
        ({"foe": {"hd": None}}, "Wolf can't be fought"),
        ({"foe": {"hd": 1000, "number": 1000}}, "too large"),
        ({"foe": {"hp_dice": "10000000000"}, "level": 10**15, "features": ["extra-attacks"]}, "too large"),
        ({"values": {"hp": None}}, "Ada: 'hp' is missing"),
        ({"names": "black-hack vitality-die", "values": {"vitality_die": None}}, "'vitality_die' is missing"),
        ({"fights": 0}, "--fights"),
    ],
)
def test_what_cannot_be_played_is_refused(own, cause):
    with pytest.raises(HackpressError, match=cause):
        rating(**own)


def test_a_party_or_book_that_cannot_fight_is_refused():
    rules = rules_of()
    book, wolf = rules.saved, make_foe(rules, "wolf", 1)
    for each, party, cause in [
        (book, [], "from 1 to"),
        (book, [replace(hero(rules), stats={})], "'STR' is missing"),
        (replace(book, health=replace(book.health, kind="dice-pools")), [hero(rules)], "needs armor that"),
    ]:
        with pytest.raises(HackpressError, match=cause):
            rate_fight(each, party, wolf, fights=1, seed="")


def test_a_card_stops_once_its_word_is_plain():
    rules = rules_of()
    plain = with_rating(rules.saved, party_of(), make_foe(rules, "dragon", 1)).threat
    assert plain.word == "flee"
    assert plain.fights < CARD_FIGHTS
    # The exact chance, 0.7542, is on the edge between two words.
    rules = rules_of("black-hack vitality-die")
    assert (
        plain.fights
        < with_rating(rules.saved, [hero(rules)], make_foe(rules, "wolf", 1)).threat.fights
        <= CARD_FIGHTS
    )


def test_only_creatures_are_rated():
    noise = Encounter(kind="distraction", name="A noise")
    assert with_rating(rules_of().saved, party_of(), noise) is noise


@pytest.mark.parametrize(("names", "word"), list(zip(VARIANTS, cycle(["easy", "risky", "deadly"]))))
@pytest.mark.slow
def test_sized_cards_print_the_word_asked_for(names, word):
    rules, party = rules_of(names), party_of(names, 2)
    roller = EncounterRoller(rules, 2, distractions=False, fitter=PartyFitter(rules, party), threat=word)
    cards = [with_rating(rules.saved, party, roller.roll(Streams(f"seed/{place}"))) for place in range(4)]
    assert {card.threat.word for card in cards} == {word}
