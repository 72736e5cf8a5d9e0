"""Rolling a document of encounters, and adding to one."""

import dataclasses
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...chance import Stream
from ...editing.edit import Edit
from ...editing.encounters import edit_encounter
from ...editing.typed import with_terms
from ...errors import HackpressError, OptionError, check_choice, mention, warn
from ...fights import PartyFitter
from ...model.character import Character
from ...model.document import Document, Encounters, Handout, Options
from ...model.encounter import Encounter
from ...model.entry import Streams, entry_seed
from ...reader import check_references
from ...rolling.choosing_foes import deal_threats
from ...rolling.creatures import find_creature
from ...rolling.encounter import EncounterRoller
from ...rolling.lineups import find_group, group_band
from ...rolling.seeds import resolve_seed, valid_text
from ...rules import Rules
from ...rules.table_files import full_name, one_table, table_finder
from ...words import join_words, slug
from ..avoiding import Avoid, as_documents, creature_ids, encounter_names, loot_names
from ..base import Seed, document_fields
from ..parties import Party, level_for, party_members, rated, tone_for

THREATS = ("easy", "risky", "deadly")
DECK_SIZE = 18
OWN_FIELDS = ("name", "text", "hd", "number")
_MAX_ROWS_NAMED = 20


def encounter_roller(
    rules: Rules, document: Encounters | Handout, options: Options, level: int
) -> EncounterRoller:
    """Return a roller for what the options name, which knows what the document has and keeps out."""
    party = document.party
    rules, table = rules.in_tone(options.get("tone")), None
    if options.table:
        table, find = one_table(options.table, rules), table_finder(options.table, rules)
        rules = dataclasses.replace(rules, find_table=find)
        if problems := check_references(table, find):
            raise HackpressError(*problems)
    roller = EncounterRoller(
        rules, level, options.habitat, options.creature, table, group=options.get("group")
    )
    roller.excluded, roller.avoided = set(document.rejected_creatures), set(document.avoided_names)
    roller.present = Counter(name for each in document.encounters for name in each.names)
    roller.mark_used(document.encounters)
    if options.threat and party:
        check_choice(mention("threat"), slug(options.threat), THREATS)
        roller.fitter, roller.threat = PartyFitter(rules, party), slug(options.threat)
    elif party and isinstance(document, Handout):
        roller.fitter = PartyFitter(rules, party)
    return roller


def roll_and_rate(
    roller: EncounterRoller,
    seed: str,
    numbers: Sequence[int],
    party: Sequence[Character],
    own: Edit | None = None,
) -> tuple[Encounter, ...]:
    """Roll an encounter for each number. `own` has what the GM said of them."""
    every = [Streams(entry_seed(seed, number)) for number in numbers]
    threats = {}
    if roller.fitter and not roller.threat:
        fights = [each.seed for each in every if not roller.is_distraction(each("creature"))]
        threats = dict(zip(fights, deal_threats(len(fights), Stream(seed, "threats")), strict=True))
    encounters = [
        _roll_own(roller, each, own) if own else roller.roll(each, threats.get(each.seed)) for each in every
    ]
    if roller.unmatched_rows:
        rows = [f"'{row[:60]}'" for row in roller.unmatched_rows[:_MAX_ROWS_NAMED]]
        if len(roller.unmatched_rows) > _MAX_ROWS_NAMED:
            rows.append("others")
        note = f"No creature matches {join_words(rows)}, so each is printed as text."
        warn(note, hint="A bestiary file adds creatures.")
    return tuple(rated(roller.rules.rulebook, party, each) for each in encounters)


def _roll_own(roller: EncounterRoller, streams: Streams, own: Edit) -> Encounter:
    rules, fields = roller.rules.in_one_tone(streams.seed), dict(own.set)
    if "name" in fields and not (roller.creature or roller.table or roller.group):
        start = roller.text_encounter(streams, streams("creature"), "")
        if "number" in fields and "hd" not in fields:
            raise OptionError(f"A creature of your own needs its {mention('hd')}.")
    else:
        start = roller.roll(streams)
    return with_terms(edit_encounter(rules, start, own), lambda: rules)


def _named_creatures(rules: Rules, options: Options) -> tuple[str, ...]:
    if group := options.get("group"):
        return group_band(rules, find_group(rules, group)).creatures
    return (find_creature(rules, options.creature),) if options.creature else ()


def _more(
    document: Encounters,
    rules: Rules,
    options: Options,
    seed: str,
    count: int,
    level: int,
    avoid: Sequence[Document],
) -> Encounters:
    """Return the document with so many encounters after those that it has."""
    limits.check_count(count, limits.MAX_COUNT, len(document.encounters))
    if options.threat and not document.party:
        raise OptionError(
            f"{mention('threat')} sizes groups for a party.", hint=f"Name its file with {mention('party')}."
        )
    roller = encounter_roller(rules, document, options, level)
    for key in creature_ids(rules, options.get("without") or ()):
        if key in _named_creatures(rules, options):
            option = mention("group" if roller.group else "creature")
            raise OptionError(f"{option} and {mention('without')} both name {key}.")
    roller.used["valuables"] |= loot_names(tuple(avoid))
    own = {key: value for key in OWN_FIELDS if (value := options.get(key)) is not None}
    if "number" in own:
        roller.number = limits.check_range(mention("number"), own["number"], 1, limits.MAX_DICE)
    if own.keys() & {"hd", "number"}:
        roller.distractions = roller.mixed = False
    texts = {key: valid_text(mention(key), value) for key, value in own.items() if isinstance(value, str)}
    edit = Edit(set=tuple((own | texts).items())) if own else None
    numbers = document.entry_numbers(len(document.encounters) + count)[-count:]
    return replace(
        document, encounters=document.encounters + roll_and_rate(roller, seed, numbers, document.party, edit)
    )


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
    without: Iterable[str] = (),
    avoid: Avoid = (),
    name: str | None = None,
    text: str | None = None,
    hd: int | None = None,
    number: int | None = None,
    group: str | None = None,
    tone: str | None = None,
) -> Encounters:
    """Roll encounters with reaction and loot: one, or as a `deck` 18 laid out as cards.

    A `name` with no `creature` or `table` makes a card of your own, and with `hd` a creature of your own.
    """
    seed, without, avoid = resolve_seed(seed), creature_ids(rules, without), as_documents(avoid)
    fields = document_fields(
        rules,
        seed,
        "deck" if deck else "encounter",
        count=count,
        level=level,
        habitat=habitat,
        creature=creature,
        table=None if table is None else full_name(table),
        party=party is not None,
        threat=threat,
        layout="duplex" if deck else None,
        without=without,
        avoid=bool(avoid) or None,
        name=name,
        text=text,
        hd=hd,
        number=number,
        group=group,
        tone=tone_for(tone, party),
    )
    empty = Encounters(
        **fields,
        encounters=(),
        party=party_members(party, rules),
        rejected_creatures=without,
        avoided_names=encounter_names(avoid),
    )
    if count is None:
        count = DECK_SIZE if deck and name is None else 1
    return _more(empty, rules, empty.options, seed, count, level_for(level, party), avoid).sealed()


def with_more_encounters(
    document: Encounters,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int = 1,
    party: Party = None,
    without: Iterable[str] = (),
    avoid: Avoid = (),
    **given: Any,
) -> Encounters:
    """Return the document with more encounters, rolled as its own were unless the options say otherwise."""
    without, avoid = creature_ids(rules, without), as_documents(avoid)
    document = replace(
        document,
        rejected_creatures=tuple(dict.fromkeys((*document.rejected_creatures, *without))),
        avoided_names=tuple(dict.fromkeys((*document.avoided_names, *encounter_names(avoid)))),
    )
    if party is not None:
        members = party_members(party, rules)
        encounters = (
            rated(document.rules, members, replace(each, threat=None)) for each in document.encounters
        )
        document = replace(document, party=members, encounters=tuple(encounters))
    given = {key: value for key, value in given.items() if value is not None}
    saved, first = document.options, document.encounters[0]
    options = Options(habitat=first.habitat or saved.habitat, threat=saved.threat if document.party else None)
    if not given.keys() & {"creature", "table", "name", "group"} and not any(
        key in document.rejected_creatures for key in _named_creatures(rules, saved)
    ):
        options = options.updated({name: saved.get(name) for name in ("creature", "table", "group")})
    if "table" in given:
        given["table"] = full_name(given["table"])
    options = options.updated(given | {"without": without})
    level = given.get("level", level_for(None, party) if party else min(first.level, limits.MAX_LEVEL))
    return _more(document, rules, options, resolve_seed(seed), count, level, avoid)
