"""What a saved party brings to a job: its level, its fighters, and a rating for each fight."""

import dataclasses
from collections.abc import Iterable, Sequence

from .. import limits
from ..errors import HackpressError, OptionError, check_choice
from ..model.character import Character
from ..model.document import Characters, Options
from ..model.encounter import Encounter, Rating
from ..reader import check_references
from ..rolling.encounter import EncounterRoller, find_creature
from ..rolling.seeds import resolve_seed
from ..rules import Rules, SavedRules
from ..words import slug
from .tables import one_table, table_finder

Party = Characters | None
THREATS = ("easy", "risky", "deadly")


def level_for(level: int | None, party: Party) -> int:
    """As given, or the party's mean, rounded."""
    if level is not None:
        return level
    levels = [each.level for each in party.characters] if party else []
    return min(limits.LEVEL, int(sum(levels) / len(levels) + 0.5)) if levels else 1


def fighters(party: Party, rules: Rules) -> tuple[Character, ...]:
    """The party under the rules in force, which may have a module that it was not rolled with."""
    if party is None:
        return ()
    if not party.characters:
        raise OptionError("The party has no characters: it is a blank sheet.")
    if party.variant != rules.variant:
        raise OptionError(
            f"The party is for {party.variant}, and can't fight under {rules.variant}. Leave out --variant."
        )
    if party.modules == rules.modules:
        return party.characters
    from ..rolling.refit import convert_character

    return tuple(convert_character(each, party.rules, rules) for each in party.characters)


def encounter_roller(
    rules: Rules, options: Options, level: int, party: Sequence[Character]
) -> EncounterRoller:
    table = one_table(options.table, rules) if options.table else None
    if table and options.table:
        find = table_finder(options.table, rules)
        rules = dataclasses.replace(rules, find_table=find)
        if problems := check_references(table, find):
            raise HackpressError(*problems)
    roller = EncounterRoller(rules, level, options.habitat, options.creature, table)
    if options.threat and party:
        from ..fights import group_sizer

        check_choice("--threat", slug(options.threat), THREATS)
        roller.sizer = group_sizer(rules, party, slug(options.threat))
    return roller


def rate_all(
    saved_rules: SavedRules, party: Sequence[Character], encounters: Iterable[Encounter]
) -> tuple[Encounter, ...]:
    if not party:
        return tuple(encounters)
    from ..fights import with_rating

    return tuple(with_rating(saved_rules, party, each) for each in encounters)


def rate_threat(
    party: Characters,
    rules: Rules,
    creature: str,
    number: int,
    *,
    fights: int = 2000,
    seed: str | int | None = None,
) -> Rating:
    """Play a fight many times, and tell how it goes for the party."""
    from ..fights import make_foe, rate_fight

    limits.check_range("--number", number, 1, limits.DICE)
    limits.check_range("--fights", fights, 1, limits.FIGHTS)
    # Unless a module is being tried, the fight goes by the rules in the party's own file.
    saved_rules = party.rules if party.modules == rules.modules else rules.rulebook
    foe = make_foe(rules, find_creature(rules, creature), number)
    return rate_fight(
        saved_rules,
        fighters(party, rules),
        foe,
        fights=fights,
        seed=resolve_seed(party.seed if seed is None else seed),
    )
