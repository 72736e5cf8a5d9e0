"""The rules in prose, worded from the mechanics in force, so that paper and fight can't disagree."""

from ..model.saved_rules import Pick, SavedRules
from ..words import join_words, lower_title, with_article
from .advancement import advancement_of
from .armor import armor_of, foe_armor_of
from .casting import casting_of, specialty_casting
from .gear import counts_load
from .health import health_of
from .stat_tests import stat_test_of

_CRITICALS = {
    "double": "damage doubles",
    "maximum": "damage is its highest plus another roll",
    "no-armor": "armor does not count",
}


def mechanics_terms(rules: SavedRules) -> dict[str, str]:
    """Return the wording of the terms that follow from the mechanics."""
    health = health_of(rules)
    gain = health.level_gain_text()
    general = {
        "out": rules.words.out,
        "listed": "$1" if health.creatures_have_hit_points else "$2",
        "uses": f"{rules.words.usage_die} $1",
        "level-gain": f"{gain.removesuffix('.')}, and roll" if gain else "Roll",
    }
    return general | stat_test_of(rules).terms() | armor_of(rules).terms() | health.terms()


def rule_texts(rules: SavedRules, talents: tuple[str, ...] = ()) -> dict[str, str]:
    """Return entries of the rules reference, by id. That of a rule which is not in force is empty."""
    texts = {
        "test": _test(rules),
        "initiative": _initiative(rules),
        "fighting": _fighting(rules),
        "actions": _actions(rules),
        "parry": _parry(rules),
        "powerful": _powerful(rules),
        "armor": _armor(rules),
        "foe-armor": foe_armor_of(rules).foe_rule_text()
        if rules.foes.armor_kind not in ("", rules.armor.kind)
        else "",
        "resistance": "",
        "vitality": "",
        "usage": _usage(rules),
        "load": _load(rules),
        "casting": _casting(rules),
        "two-handed": _two_handed(rules),
        "off-class": _untrained(rules),
        "levels": _levels(rules, talents),
    }
    return texts | health_of(rules).rule_texts()


def _sentences(*texts: str) -> str:
    return " ".join(filter(None, texts))


def _test(rules: SavedRules) -> str:
    bonus = rules.training.bonus if rules.specialties else 0
    return _sentences(
        stat_test_of(rules).rule_text(),
        f"Each level of a specialty that applies adds {bonus} to it." if bonus else "",
    )


def _initiative(rules: SavedRules) -> str:
    combat, test = rules.combat, stat_test_of(rules)
    if not test.players_defend:
        return f"Highest {combat.initiative} acts first; characters win ties."
    if combat.initiative_each_round:
        return (
            f"Test {combat.initiative} every {{round}}. Pass: act before the foes; fail: after. "
            f"On a 1, act both times; on a {test.sides}, not at all."
        )
    text = f"Test {combat.initiative}. Pass, and you act before the foes; fail, after."
    if combat.actions > 1:
        text += f" Your first turn has an action more on a 1, and one less on a {test.sides}."
    return text


def _fighting(rules: SavedRules) -> str:
    combat, test, hit = rules.combat, stat_test_of(rules), health_of(rules).hit_rule_text()
    if not combat.roll_to_hit:
        return _sentences("Every attack hits: nobody rolls to attack or defend.", hit or "Roll its damage.")
    stats = (
        combat.melee
        if combat.melee == combat.missile
        else f"{combat.melee} in melee, {combat.missile} for missiles"
    )
    if combat.hard_shots:
        stats += f" ({{disadvantage}} to shoot at {join_words(combat.hard_shots, 'or')})"
    attack, defense = (
        _CRITICALS.get(each) for each in (combat.criticals, combat.defense_criticals or combat.criticals)
    )
    if not test.players_defend:
        on_foes = f"When a foe rolls a 1, {defense}." if defense and defense != attack else ""
        who = "On" if defense == attack else "On your own"
        return _sentences(
            f"Everyone rolls their own: {stats}.", hit, f"{who} a 1, {attack}." if attack else "", on_foes
        )
    criticals = [
        f"Attack on a 1, and {attack}." if attack else "",
        f"Defend on a {test.sides}, and {defense}." if defense else "",
    ]
    if attack and attack == defense:
        criticals = [f"Attack on a 1 or defend on a {test.sides}, and {attack}."]
    if combat.dodge:
        defend = (
            f"Parry with {combat.melee} and something in hand, or dodge with {combat.dodge}, as you "
            "must missiles."
        )
        return _sentences(f"Attack with {stats}.", defend, hit, *criticals)
    return _sentences(f"Test {stats}.", hit, *criticals)


def _actions(rules: SavedRules) -> str:
    combat = rules.combat
    actions = f"A turn has {combat.actions} actions; a move is one." if combat.actions > 1 else ""
    if (die := rules.values.get(combat.push_die)) is None:
        return actions
    occasions = f"on a {stat_test_of(rules).sides}" + (
        ", and to repeat an action in a turn" if actions else ""
    )
    spent = "When it is spent, you have {disadvantage} on tests and damage, and can do nothing that needs it."
    return _sentences(actions, f"Roll {die.name} {occasions}.", spent)


def _powerful(rules: SavedRules) -> str:
    if not rules.combat.powerful_foes:
        return ""
    yours = "your level" if advancement_of(rules).last_level > 1 else "1"
    if rules.words.hd.casefold() == rules.words.level.casefold() and yours != "1":
        return f"Add 1 to your roll for each {lower_title(rules.words.level)} that a foe is above you."
    return f"Add 1 to your roll for each {rules.words.hd} above {yours}."


def _parry(rules: SavedRules) -> str:
    stat = rules.combat.parry
    if not stat:
        return ""
    has_specialty = any(each.stat == stat and each.armor is not None for each in rules.specialties.values())
    who = "anyone who is hit" if rules.foes.attribute else f"anyone who has {stat} and is hit"
    return _sentences(
        f"Once a {{round}}, {who} may test {stat} to cancel that hit.",
        f"A {stat} specialty adds its bonus in the armor that it is for." if has_specialty else "",
    )


def _armor(rules: SavedRules) -> str:
    shield = ""
    if rules.combat.shield_advantage:
        shield = (
            f"A shield gives {{advantage}} to parry, but not with a two-handed weapon, and breaks on a "
            f"{stat_test_of(rules).sides}."
        )
    return _sentences(armor_of(rules).rule_text(), shield)


def _usage(rules: SavedRules) -> str:
    has_dice = any(each.usage_die for each in rules.gear.values()) or any(
        each.usage_die for each in rules.values.values()
    )
    return "Roll it after use. On a 1 or 2, cross it off and use the next." if has_dice else ""


def _load(rules: SavedRules) -> str:
    if not counts_load(rules):
        return ""
    slots = " + ".join(filter(None, (rules.load.stat, str(rules.load.items or ""))))
    most = f" Twice {rules.load.stat} is the most." if rules.load.stat else ""
    return f"{slots} items. Past your slots: {{disadvantage}}, and only {{nearby}} moves.{most}"


def _casting(rules: SavedRules) -> str:
    kinds = [casting_of(rules, class_id) for class_id in rules.classes or [""]]
    if any(each.spells for each in rules.specialties.values()):
        kinds.append(specialty_casting(rules))
    casters: dict[str, list[str]] = {}
    for kind, class_id in zip(kinds, [*(rules.classes or [""]), ""], strict=False):
        if kind:
            casters.setdefault(kind.rule_text(), []).append(
                rules.class_of(class_id).name or rules.words.specialties
            )
    if len(casters) == 1:
        return next(iter(casters))
    return _sentences(*(f"{join_words(names)}: {text}" for text, names in casters.items()))


def _two_handed(rules: SavedRules) -> str:
    combat, health, test = rules.combat, health_of(rules), stat_test_of(rules)
    rolls = (
        "attack and defense rolls"
        if health.two_hands_hinder_defense and test.players_defend
        else "the attack roll"
    )
    extra = "+".join(filter(None, (combat.two_handed_extra, str(combat.two_handed_damage or ""))))
    steps = combat.two_handed_steps if health.body_is_damage else 0
    parts = [
        f"add {combat.two_handed_roll} to {rolls}" if combat.two_handed_roll and combat.roll_to_hit else "",
        f"add {extra} to damage" if extra else "",
        f"roll {rules.words.body} dice {'one size' if steps == 1 else f'{steps} sizes'} up for damage"
        if steps
        else "",
        "roll damage twice and keep the better" if combat.two_handed_advantage else "",
    ]
    if not any(parts):
        return ""
    shooters = any(gear.missile and gear.hands == 2 for gear in rules.gear.values())
    return _sentences(
        f"They {join_words(filter(None, parts))}.", "Those that shoot count too." if shooters else ""
    )


def _untrained(rules: SavedRules) -> str:
    classes = [rules.everyone, *rules.classes.values()]
    if not rules.combat.roll_to_hit or all(each.weapons is None and each.armor is None for each in classes):
        return ""
    return f"A weapon gives {{disadvantage}}. {rules.words.armor} {armor_of(rules).untrained_rule_text()}."


def _takers(rules: SavedRules, pick: Pick) -> str:
    """Return in brackets who makes a pick, unless everyone does."""
    names = (
        [rules.origins[key].name for key in pick.origins if key in rules.origins],
        [rules.classes[key].name for key in pick.classes if key in rules.classes],
    )
    who = ", and ".join(join_words(each, "or") for each in names if each)
    return f" (if {who})" if who else ""


def _levels(rules: SavedRules, talents: tuple[str, ...]) -> str:
    advancement = advancement_of(rules)
    if advancement.last_level == 1:
        return ""
    picks = [
        f"At {', '.join(map(str, later))}{_takers(rules, pick)}: "
        f"take {pick.count} of the {lower_title(pick.name)}."
        for pick in rules.picks.values()
        if pick.count and (later := [level for level in pick.levels if 1 < level <= advancement.last_level])
    ]
    return _sentences(
        f"Take {join_words(map(with_article, talents), 'or')}." if talents else "",
        "" if advancement.favors_stats else health_of(rules).level_gain_text(),
        advancement.rule_text(),
        *picks,
    )
