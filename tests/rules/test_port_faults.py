"""Corners of a folder's rules in which the paper, the sheet and the fight must still agree."""

import warnings

import pytest
from rules.games import data, folder, game, opened, text

import hackpress


def ported(tmp_path, toml, base="black-hack"):
    """The rules, and the notes on them."""
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        rules = hackpress.load_rules(folder(tmp_path, "port", rules_toml=f'extends = "{base}"\n{toml}'))
    return rules, " ".join(str(each.message) for each in notes)


def one(rules, **options):
    return hackpress.roll_characters(rules, seed="port", **options)


def not_counted(party, rules):
    return hackpress.rate_threat(party, rules, "wolf", 1, fights=5).not_counted


@pytest.mark.parametrize(("steps", "with_it"), [(-3, "d4"), (9, "d20"), (1, "d8")])
def test_a_die_goes_back_to_its_size_when_a_feature_is_lost(steps, with_it, tmp_path):
    toml = f'features.odd = {{ name = "Odd", steps = {{ doom = {steps} }} }}'
    rules, _ = ported(tmp_path, toml, "black-sword-hack")
    party = one(rules)
    both = party, hackpress.edit(party, rules=rules, remove=["Odd"])
    assert [data(each)["characters"][0]["values"]["usage_dice"]["doom"] for each in both] == [with_it, "d6"]


def test_threat_names_what_it_leaves_out(tmp_path):
    rules, notes = ported(
        tmp_path,
        """combat.criticals = "none"
everyone.gear = ["bomb", "bomb"]
gear.bomb = { name = "Bomb", cost = 9, kind = "weapon", missile = true, damage = "d20", uses = 1 }
features.eye = { name = "Eye", effect = "keen", up_to = 3 }
features.balm = { name = "Balm", effect = "self-heal", dice = "d6" }
features.salve = { name = "Salve", effect = "self-heal", dice = "d6" }""",
    )
    party = one(rules, classes=["thief"])
    names = not_counted(party, rules)
    assert {"Bomb running out", "Eye", "Balm"} <= set(names) and "Salve" not in names
    assert "there are no criticals" in notes and "Bomb ×2 ☐☐" in text(party)


def test_a_powerful_foe_is_harder_to_parry(tmp_path):
    toml = 'combat = { parry = "STR", roll_to_hit = false }\n'
    toml += 'creatures.gnat = { name = "Gnat", hd = 30, hp = 12, attacks = [{ name = "bite", damage = 99 }] }'
    rules, _ = ported(tmp_path, toml)
    party = hackpress.edit(one(rules, classes=["thief"]), rules=rules, set={"stats.STR": 18})
    assert "anyone who has STR and is hit" in text(party)
    assert hackpress.rate_threat(party, rules, "gnat", 3, fights=100).win == 0


def test_the_printed_rules_follow_the_folder(tmp_path):
    toml = """foes.fixed_damage = false
picks.feat = { name = "Feats", levels = [4, 12], classes = ["thief", "cleric"] }
picks.late = { name = "Late", levels = [12] }
features.a = { name = "A", group = "feat" }
features.b = { name = "B", group = "late" }"""
    rules, notes = ported(tmp_path, toml)
    page = text(hackpress.roll_handout(rules, seed="port"))
    assert "At 4 (if Thief or Cleric): take 1 of the feats." in page and "At 12" not in page
    assert "or fixed" not in page and "or fixed" in text(hackpress.roll_handout(game(), seed="port"))
    assert "picks.late.levels: this has no effect" in notes


def test_with_no_levels_a_powerful_foe_is_one_above_1(tmp_path):
    rules, _ = ported(tmp_path, 'advancing.kind = "none"')
    assert "for each HD above 1." in text(one(rules))


def test_a_pool_of_more_than_one_die_gets_a_note(tmp_path):
    _, notes = ported(tmp_path, 'features.death-dealer.dice = "2d6+1"', "black-hack-2")
    assert "line 2" in notes and "one die a level" in notes


def test_a_formula_that_divides_by_zero_at_some_level_is_placed(tmp_path):
    with pytest.raises(hackpress.HackpressError, match=r"line 2: values\.x\.start: .* level of 2"):
        ported(tmp_path, 'values.x = { name = "X", start = "10 / (level - 2)" }')


@pytest.mark.parametrize("key", ["dodge", "parry"])
def test_a_saved_defense_that_is_no_stat_is_refused(key):
    raw = data(one(game("black-sword-hack")))
    raw["rules"]["combat"][key] = "AGI"
    with pytest.raises(hackpress.HackpressError, match=f"combat.{key}: there is no stat 'AGI'"):
        opened(raw)


def test_a_character_with_no_doom_does_not_act_twice_for_free():
    rules = game("black-sword-hack")
    raw = data(one(rules))
    raw["characters"][0]["values"]["usage_dice"] = {}
    with pytest.raises(hackpress.HackpressError, match="'doom' is missing"):
        not_counted(opened(raw), rules)


def test_another_origin_gets_a_note():
    rules = game("black-sword-hack")
    with pytest.warns(hackpress.HackpressWarning, match="keeps the old origin's features"):
        hackpress.edit(one(rules, choose=["barbarian"]), rules=rules, set={"origin": "decadent"})


def test_a_stat_keeps_its_gains_however_often_it_is_rerolled():
    rules = game("black-sword-hack")
    party = one(rules, choose=["Wildling", "Survivor", "Bodyguard"])
    for _ in range(8):
        party = hackpress.reroll(party, "CON", rules=rules)
        (each,) = data(party)["characters"]
        assert each["values"]["hp"] == each["stats"]["CON"] == each["rolled"]["CON"] + 3


@pytest.mark.filterwarnings("ignore::hackpress.HackpressWarning")
def test_what_an_origin_gives_is_not_rerolled():
    rules = game("black-sword-hack")
    assert "Thyrenian" in text(hackpress.reroll(one(rules), "talents.thyrenian", rules=rules))


def test_a_saved_value_that_the_game_lacks_is_named():
    raw = data(one(game("black-sword-hack")))
    raw["characters"][0]["values"]["usage_dice"] = {"dom": "d4"}
    with pytest.warns(hackpress.HackpressWarning, match="'dom' is kept but not used"):
        opened(raw)
