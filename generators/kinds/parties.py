"""What a saved party brings to another kind of document: its level, and a rating for each fight."""

from collections.abc import Iterator, Sequence

from .. import limits
from ..errors import NOWHERE, HackpressError, Location, OptionError, Problem, mention
from ..fights import with_rating
from ..model.character import Character
from ..model.document import Characters, Document
from ..model.encounter import Encounter
from ..rolling.conversion import convert_character
from ..rules import Rules, SavedRules
from ..validation import missing_key

Party = Characters | None


def as_party(document: Document, source: Location = NOWHERE) -> Characters:
    """Return a document that must hold characters, or refuse it."""
    if not isinstance(document, Characters):
        cause = f"this file holds {document.holds()}, not characters."
        raise HackpressError(cause, hint="Name one that `party` saved.", at=source)
    return document


def level_for(level: int | None, party: Party) -> int:
    """Return the level as given, or else the party's mean, rounded."""
    if level is not None:
        return level
    levels = [each.level for each in party.characters] if party else []
    return min(limits.MAX_LEVEL, int(sum(levels) / len(levels) + 0.5)) if levels else 1


def tone_for(tone: str | None, party: Party) -> str | None:
    """Return the tone as given, or else the one that the party was rolled with, if any."""
    return party.options.get("tone") if tone is None and party else tone


def party_members(party: Party, rules: Rules) -> tuple[Character, ...]:
    """Return the party under the rules in force, which may have a module that it was not rolled with."""
    if party is None:
        return ()
    if not as_party(party).characters:
        raise OptionError("The party has no characters: it is a blank sheet.")
    if party.variant != rules.variant:
        cause = f"The party is for {party.variant}, and can't fight under {rules.variant}."
        raise OptionError(cause, hint=f"Leave out {mention('variant')}.")
    if party.modules == rules.modules:
        return party.characters
    return tuple(convert_character(each, party.rules, rules) for each in party.characters)


def rated(rules: SavedRules, party: Sequence[Character], encounter: Encounter) -> Encounter:
    """Return the encounter with a rating for the party, unless it has one or there is no party."""
    return with_rating(rules, party, encounter) if party and not encounter.threat else encounter


def missing_stats(rules: SavedRules, characters: Sequence[Character], key: str) -> Iterator[Problem]:
    """Yield a problem for each stat that one of the characters under this key lacks."""
    for place, character in enumerate(characters):
        for stat in rules.stats:
            if stat not in character.stats:
                yield missing_key((key, place, "stats"), stat)
