"""Why a party keeps together, and what ties each member to another."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..model.character import Bond, Character
from ..rules import Rules
from .advancement import streams_of
from .details import UsedResults, no_used_results, roll_text

_OTHER = "{other}"
_BONDS, _AFTER_A_LOSS, _REASONS = "bonds", "bonds-after-a-loss", "party-reasons"


def identity(character: Character) -> str:
    """Return what a character is known by, whatever their name becomes."""
    return character.seed or character.name


def roll_reason(rules: Rules, seed: str, old: str = "") -> str:
    """Return a party's reason to be together, other than the `old` one. A hack may have removed the table."""
    if _REASONS not in rules.tables:
        return old
    used = no_used_results()
    used[_REASONS].add(old)
    return roll_text(rules.in_one_tone(seed), _REASONS, Stream(seed, "reason", old), used)


def used_bonds(characters: Sequence[Character]) -> UsedResults:
    """Return the rows that the characters' bonds came from."""
    used = no_used_results()
    rows = {each.bond.replace(each.bonded_to.name, _OTHER) for each in characters if each.bonded_to}
    used[_BONDS], used[_AFTER_A_LOSS] = rows, set(rows)
    return used


def with_bond(
    rules: Rules, character: Character, other: Character, used: UsedResults, table: str = _BONDS
) -> Character:
    if table not in rules.tables:
        return character
    rules = rules.for_entry(character.seed, character.tone)
    text = roll_text(rules, table, streams_of(character)("bond", identity(other)), used)
    return replace(
        character,
        bond=text.replace(_OTHER, other.name),
        bonded_to=Bond(seed=identity(other), name=other.name),
    )


def bond_newcomers(
    rules: Rules, members: Sequence[Character], newcomers: Sequence[Character]
) -> tuple[Character, ...]:
    """Tie each newcomer to the one before, and the very first to the second, so that more change nothing."""
    everyone, used = [*members, *newcomers], used_bonds(members)
    if len(everyone) < 2:
        return tuple(newcomers)
    return tuple(
        with_bond(rules, each, everyone[place - 1 if place else 1], used)
        for place, each in enumerate(newcomers, len(members))
    )


def reroll_bond(
    rules: Rules, character: Character, party: Sequence[Character], used: UsedResults
) -> Character:
    others = [each for each in party if identity(each) != identity(character)]
    if not others or _BONDS not in rules.tables:
        return character
    streams = streams_of(character).again("bond")
    character = replace(character, seed=streams.seed, rerolls=streams.rerolls)
    return with_bond(rules, character, streams("bond").pick(others), used)


def _naming(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")


def follow_renames(characters: Sequence[Character], old: Sequence[Character] = ()) -> tuple[Character, ...]:
    """Return the characters with each bond naming the other as they are now called, if not as in `old`."""
    before = {identity(each): each.name for each in old}
    names = {
        identity(each): each.name for each in reversed(characters) if before.get(identity(each)) != each.name
    }

    def followed(character: Character) -> Character:
        bond = character.bonded_to
        if bond is None or (name := names.get(bond.seed, bond.name)) == bond.name:
            return character
        text = _naming(bond.name).sub(lambda _: name, character.bond, count=1)
        return replace(character, bond=text, bonded_to=replace(bond, name=name))

    return tuple(map(followed, characters))


def with_typed_bond(character: Character, party: Sequence[Character]) -> Character:
    """Return a character whose bond the GM wrote, tied to whichever member it names."""
    others = sorted(
        (each for each in party if identity(each) != identity(character)), key=lambda each: -len(each.name)
    )
    spellings = [
        *((each, each.name) for each in others),
        *((each, each.name.split(" ")[0]) for each in others),
    ]
    for other, name in spellings:
        if name and _naming(name).search(character.bond):
            text = _naming(name).sub(other.name.replace("\\", r"\\"), character.bond, count=1)
            return replace(character, bond=text, bonded_to=Bond(seed=identity(other), name=other.name))
    return replace(character, bonded_to=None)


def after_a_loss(rules: Rules, left: Sequence[Character], gone: Sequence[Character]) -> tuple[Character, ...]:
    """Return those who are left. One whose bond was with the gone has a new one, which speaks of the loss."""
    lost, used = set(map(identity, gone)) - set(map(identity, left)), used_bonds(left)

    def mended(character: Character) -> Character:
        if character.bonded_to is None or character.bonded_to.seed not in lost:
            return character
        if {"bond", "all"} & set(character.locked_parts):
            return character
        others = [each for each in left if each is not character]
        character = replace(character, bond="", bonded_to=None)
        if not others:
            return character
        other = streams_of(character)("bond", "loss", *sorted(lost)).pick(others)
        return with_bond(rules, character, other, used, _AFTER_A_LOSS)

    return tuple(map(mended, left))
