"""Rolling each kind of document."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from .. import limits
from ..errors import OptionError, warn
from ..model.character import Character
from ..model.document import Characters, Encounters, Handout, Hoards, Options
from ..model.encounter import Encounter, Hoard
from ..model.entry import Streams, entry_seed
from ..rolling import handout
from ..rolling.details import no_used_results, used_by
from ..rolling.encounter import EncounterRoller
from ..rolling.loot import roll_hoard
from ..rolling.party import roll_group
from ..rolling.seeds import resolve_seed
from ..rules import Rules
from ..words import join_words
from .document_rules import as_saved, with_rules
from .party import Party, encounter_roller, fighters, level_for, rate_all
from .tables import full_name

Seed = str | int | None


def document_fields(rules: Rules, seed: str, command: str, options: Options) -> dict[str, Any]:
    """The fields that every document has."""
    return {
        "variant": rules.variant,
        "modules": rules.modules,
        "seed": seed,
        "command": command,
        "options": options,
        "folders": rules.folders,
        "rules": rules.saved,
    }


def _wishes(classes: Iterable[str]) -> tuple[str, ...]:
    return (classes,) if isinstance(classes, str) else tuple(classes)


def _company(
    command: str,
    rules: Rules,
    seed: Seed,
    count: int | None,
    level: int,
    classes: Iterable[str],
    name: str | None = None,
    stats: Sequence[int] | None = None,
) -> Characters:
    seed, wishes = resolve_seed(seed), _wishes(classes)
    characters = roll_group(
        rules,
        seed,
        count=count,
        level=level,
        classes=wishes,
        party=command == "party",
        name=name,
        stats=stats,
    )
    given = Options(
        count=count,
        level=level if level > 1 else None,
        classes=wishes,
        name=name and characters[0].name,
        stats=tuple(stats or ()),
    )
    return Characters(**document_fields(rules, seed, command, given), characters=characters).sealed()


def roll_characters(
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int = 1,
    classes: Iterable[str] = (),
    name: str | None = None,
    stats: Sequence[int] | None = None,
) -> Characters:
    """Complete characters: one, or as many as `classes` (such as "thief:3") asks for."""
    return _company("character", rules, seed, count, level, classes, name, stats)


def roll_party(
    rules: Rules, *, seed: Seed = None, count: int | None = None, level: int = 1, classes: Iterable[str] = ()
) -> Characters:
    """Four characters, or `count`, with distinct names and every class before any repeats."""
    return _company("party", rules, seed, count, level, classes)


def blank_sheets(rules: Rules, *, count: int | None = None) -> Characters:
    """Empty sheets for these rules."""
    if count is not None:
        limits.check_range("--count", count, 1, limits.COUNT)
    return Characters(
        **document_fields(rules, "", "character", Options(count=count, blank=True)), characters=()
    ).sealed()


def add_characters(
    document: Characters,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int | None = None,
    classes: Iterable[str] = (),
    name: str | None = None,
    stats: Sequence[int] | None = None,
) -> Characters:
    """The document with newcomers, of its mean level and of the classes that it lacks."""
    newcomers = roll_group(
        as_saved(document, rules),
        resolve_seed(seed),
        count=count,
        level=level_for(level, document),
        classes=_wishes(classes),
        party=True,
        name=name,
        stats=stats,
        joining=document.characters,
    )
    options = replace(document.options, blank=False)
    return with_rules(replace(document, characters=document.characters + newcomers, options=options), rules)


def _dealt(
    roller: EncounterRoller, seed: str, count: int, party: Sequence[Character]
) -> tuple[Encounter, ...]:
    limits.check_range("--count", count, 1, limits.COUNT)
    dealt = [roller.roll(Streams(entry_seed(seed, place))) for place in range(1, count + 1)]
    if roller.unmatched:
        rows = [f"'{row[:60]}'" for row in roller.unmatched[:20]] + ["others"] * (len(roller.unmatched) > 20)
        warn(
            f"No creature matches {join_words(rows)}, so each is printed as text.",
            hint="A bestiary file adds creatures.",
        )
    return rate_all(roller.rules.rulebook, party, dealt)


def roll_encounters(
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int | None = None,
    habitat: str | None = None,
    creature: str | None = None,
    table: str | os.PathLike[str] | None = None,
    party: Party = None,
    threat: str | None = None,
    deck: bool = False,
) -> Encounters:
    """Encounters with reaction and loot: one, or as a `deck` 18 laid out as cards."""
    if threat and not party:
        raise OptionError("--threat sizes groups for a party. Name its file with --party.")
    seed, members = resolve_seed(seed), fighters(party, rules)
    options = Options(
        count=count,
        level=level,
        habitat=habitat,
        creature=creature,
        table=None if table is None else full_name(table),
        party=party is not None,
        threat=threat,
        layout="duplex" if deck else None,
    )
    roller = encounter_roller(rules, options, level_for(level, party), members)
    encounters = _dealt(roller, seed, (18 if deck else 1) if count is None else count, members)
    command = "deck" if deck else "encounter"
    return Encounters(
        **document_fields(rules, seed, command, options), encounters=encounters, party=members
    ).sealed()


def _hoards(rules: Rules, seed: str, count: int, level: int) -> tuple[Hoard, ...]:
    used = no_used_results()
    return tuple(
        roll_hoard(rules, Streams(entry_seed(seed, place)), level, used) for place in range(1, count + 1)
    )


def roll_loot(rules: Rules, *, seed: Seed = None, count: int = 1, level: int = 1) -> Hoards:
    """Lair hoards."""
    limits.check_range("--count", count, 1, limits.COUNT)
    limits.check_range("--level", level, 1, limits.LEVEL)
    seed, options = (
        resolve_seed(seed),
        Options(count=count if count > 1 else None, level=level if level > 1 else None),
    )
    return Hoards(
        **document_fields(rules, seed, "loot", options), hoards=_hoards(rules, seed, count, level)
    ).sealed()


def roll_handout(
    rules: Rules,
    *,
    seed: Seed = None,
    level: int | None = None,
    habitat: str | None = None,
    party: Party = None,
) -> Handout:
    """The GM's pages for one evening."""
    seed, members = resolve_seed(seed), fighters(party, rules)
    options = Options(level=level, habitat=habitat, party=party is not None)
    roller, streams = encounter_roller(rules, options, level_for(level, party), members), Streams(seed)
    used = used_by(rules, members)
    return Handout(
        **document_fields(rules, seed, "handout", options),
        habitat=roller.place,
        level=roller.level,
        encounters=_dealt(roller, seed, handout.WANDERING_COUNT, members),
        hoards=_hoards(rules, f"{seed}/hoards", handout.HOARD_COUNT, roller.level),
        names=handout.roll_spare_names(rules, streams("names"), used),
        hirelings=handout.roll_hirelings(rules, streams("hirelings"), used),
        party=members,
    ).sealed()
