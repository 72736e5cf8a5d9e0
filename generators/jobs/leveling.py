"""Taking saved characters one level on, with the players' choices or without."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from ..errors import HackpressError, OptionError, Problem, mention, warn
from ..kinds import kind_of
from ..kinds.parties import as_party
from ..mechanics import advancement_of, health_of
from ..model.character import Character
from ..model.document import Characters
from ..names import as_tuple
from ..rolling.advancement import advance, with_favored_stat
from ..rolling.choices import find_choices
from ..rolling.chosen_gear import buy_chosen
from ..rolling.offers import Question, check_all_met, check_next_level, questions
from ..rules import Rules
from ..views.sheet import role_of
from ..words import join_words
from .changes import changed_document
from .document_rules import rules_for_changing

# Given a character and a question, it returns the `choose` of each alternative that the player took.
Ask = Callable[[Character, Question], Sequence[str]]


def level_up(
    document: Characters,
    *,
    indexes: Iterable[int] = (),
    rules: Rules | None = None,
    choose: Iterable[str] = (),
) -> tuple[Characters, list[str]]:
    """Return the document with the chosen characters one level on, and a report of what each gained.

    `choose` names spells, talents, specialties, a stat to favor, or gear to buy, in place of rolls.
    """
    return level_up_asking(document, tuple(indexes), rules, as_tuple(choose), None)


def level_up_asking(
    document: Characters, indexes: Sequence[int], rules: Rules | None, choose: Sequence[str], ask: Ask | None
) -> tuple[Characters, list[str]]:
    rules = rules_for_changing(as_party(document), rules)
    characters, report = list(document.characters), []
    places = _able_to_advance(document, kind_of(document).places(document, indexes))
    for place in places:
        old, chosen = characters[place], list(choose)
        if ask:
            chosen += [answer for question in questions(rules, old) for answer in ask(old, question)]
        try:
            characters[place], gains = _advance(rules, old, chosen)
        except OptionError as error:
            if len(places) == 1:
                raise
            whose = Problem(
                f"That choice would be {old.name}'s too.", f"Say whose it is with {mention('index')}."
            )
            raise OptionError(*error.details, whose) from None
        report.append("\n  ".join((f"{old.name}, now {role_of(rules.rulebook, characters[place])}:", *gains)))
    return changed_document(replace(document, characters=tuple(characters)), document, rules), report


def _able_to_advance(document: Characters, places: list[int]) -> list[int]:
    characters, key = document.characters, health_of(document.rules).value_key
    last_level = advancement_of(document.rules).last_level
    if last_level == 1:
        raise HackpressError(f"{document.rules.name} has no levels, so nobody advances.")
    if lacking := [
        characters[place].name for place in places if getattr(characters[place].values, key) is None
    ]:
        hint = f"Add it, as `edit` does with {mention('set')} values.{key}=VALUE."
        raise HackpressError(
            *(Problem(f"{name}: '{key}' is missing from its values.", hint) for name in lacking[:50])
        )
    if at_the_top := [characters[place].name for place in places if characters[place].level >= last_level]:
        cause = f"{join_words(at_the_top[:10])} can't advance: level {last_level} is the last."
        if len(at_the_top) == len(places):
            raise HackpressError(cause)
        warn(cause)
    return [place for place in places if characters[place].level < last_level]


def _advance(rules: Rules, old: Character, choose: Sequence[str]) -> tuple[Character, list[str]]:
    rulebook, choices = rules.rulebook, find_choices(rules, choose, old.class_, old.level + 1)
    if choose:
        check_next_level(rules, old, choices)
    as_chosen = choices.copy()
    new, gains = advance(rulebook, with_favored_stat(rulebook, old, choices), choices)
    check_all_met(rulebook, new, choices, as_chosen)
    if choices.gear:
        new = buy_chosen(rules, new, choices.gear)
        gains.append(
            f"Bought {join_words(rulebook.gear[key].name for key in choices.gear)}, "
            f"and has {new.coins:,} left"
        )
    return new, gains
