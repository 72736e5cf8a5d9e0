"""What a saved party brings to a job: its level, its fighters, and a rating for each fight."""

import dataclasses
from collections.abc import Iterable, Sequence

from .. import limits
from ..errors import HackpressError, OptionError, check_choice
from ..reader import check_references
from ..results.character import Character
from ..results.document import Characters, Options
from ..results.encounter import Encounter, Rating
from ..rolling.encounter import Dealer, creature_id
from ..rolling.seeds import settle_seed
from ..rules import Book, Rules
from ..words import slug
from .tables import finder, one_table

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
    from ..rolling.refit import refit

    return tuple(refit(each, party.rules, rules) for each in party.characters)


def dealer_for(rules: Rules, options: Options, level: int, party: Sequence[Character]) -> Dealer:
    table = one_table(options.table, rules) if options.table else None
    if table and options.table:
        find = finder(options.table, rules)
        rules = dataclasses.replace(rules, find_table=find)
        if problems := check_references(table, find):
            raise HackpressError(*problems)
    dealer = Dealer(rules, level, options.habitat, options.creature, table)
    if options.threat and party:
        from ..fights import sizer

        check_choice("--threat", slug(options.threat), THREATS)
        dealer.sizer = sizer(rules, party, slug(options.threat))
    return dealer


def rate_all(
    book: Book, party: Sequence[Character], encounters: Iterable[Encounter]
) -> tuple[Encounter, ...]:
    if not party:
        return tuple(encounters)
    from ..fights import rated

    return tuple(rated(book, party, each) for each in encounters)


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
    from ..fights import foe_of, rate

    limits.within("--number", number, 1, limits.DICE)
    limits.within("--fights", fights, 1, limits.FIGHTS)
    # Unless a module is being tried, the fight goes by the rules in the party's own file.
    book = party.rules if party.modules == rules.modules else rules.book
    foe = foe_of(rules, creature_id(rules, creature), number)
    return rate(
        book,
        fighters(party, rules),
        foe,
        fights=fights,
        seed=settle_seed(party.seed if seed is None else seed),
    )
