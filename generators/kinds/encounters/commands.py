"""Rolling encounters: the `encounter` and `deck` commands, and a zine's `creature` block."""

import dataclasses
import os
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ... import limits
from ...chance import dice
from ...errors import HackpressError, OptionError, check_choice, mention, warn
from ...fights import group_sizer
from ...model.character import Character
from ...model.document import Encounters, Options
from ...model.encounter import Encounter
from ...model.entry import Streams, entry_seed
from ...reader import check_references
from ...rolling.encounter import EncounterRoller, find_creature
from ...rolling.seeds import resolve_seed
from ...rules import Rules
from ...rules.table_files import full_name, one_table, table_finder
from ...words import join_words, slug
from ..base import Command, Seed, document_fields
from ..options import (
    CALIBRATE,
    CARD,
    GAME,
    HABITAT,
    PARTY,
    ROLLING,
    SEED,
    TWO_SIDED,
    Option,
    count_option,
    layout_option,
)
from ..parties import Party, level_for, party_members, rated

CARD_LAYOUTS = ("duplex", "fold", "single")
THREATS = ("easy", "risky", "deadly")
CREATURE_BLOCK = "creature"
_DECK_SIZE = 18
_MAX_ROWS_NAMED = 20


def encounter_roller(
    rules: Rules, options: Options, level: int, party: Sequence[Character]
) -> EncounterRoller:
    """Return a roller for the habitat, creature, table and threat that the options name."""
    table = None
    if options.table:
        table, find = one_table(options.table, rules), table_finder(options.table, rules)
        rules = dataclasses.replace(rules, find_table=find)
        if problems := check_references(table, find):
            raise HackpressError(*problems)
    roller = EncounterRoller(rules, level, options.habitat, options.creature, table)
    if options.threat and party:
        check_choice(mention("threat"), slug(options.threat), THREATS)
        roller.sizer = group_sizer(rules, party, slug(options.threat))
    return roller


def roll_and_rate(
    roller: EncounterRoller, seed: str, count: int, party: Sequence[Character]
) -> tuple[Encounter, ...]:
    limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    encounters = [roller.roll(Streams(entry_seed(seed, number))) for number in range(1, count + 1)]
    if roller.unmatched_rows:
        rows = [f"'{row[:60]}'" for row in roller.unmatched_rows[:_MAX_ROWS_NAMED]]
        if len(roller.unmatched_rows) > _MAX_ROWS_NAMED:
            rows.append("others")
        note = f"No creature matches {join_words(rows)}, so each is printed as text."
        warn(note, hint="A bestiary file adds creatures.")
    return tuple(rated(roller.rules.rulebook, party, each) for each in encounters)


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
    """Roll encounters with reaction and loot: one, or as a `deck` 18 laid out as cards."""
    if threat and not party:
        hint = f"Name its file with {mention('party')}."
        raise OptionError(f"{mention('threat')} sizes groups for a party.", hint=hint)
    seed, members = resolve_seed(seed), party_members(party, rules)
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
    )
    roller = encounter_roller(rules, fields["options"], level_for(level, party), members)
    if count is None:
        count = _DECK_SIZE if deck else 1
    return Encounters(
        **fields, encounters=roll_and_rate(roller, seed, count, members), party=members
    ).sealed()


def _creature_block(
    rules: Rules, *, names: Sequence[str], seed: str, number: int = 1, name: str | None = None
) -> Encounters:
    """Return a stat block without a scene: what the creature is doing is for the zine's prose to say."""
    creature_id, seed = find_creature(rules, " ".join(names)), entry_seed(seed, 1)
    if name is not None and not name.strip():
        raise OptionError(f"{mention('name')} is empty.", hint="Give one, or leave it out.")
    hd = max(1, dice(rules.world.creatures[creature_id].hd).roll(Streams(seed)("creature")))
    limits.check_range(mention("number"), number, 1, limits.MAX_DICE)
    group = EncounterRoller(rules, creature=creature_id).roll_group(Streams(seed), creature_id, hd, number)
    group = replace(group, name=name or group.name, distance="", doing="", sign="", reaction=(), loot=None)
    return Encounters(
        **document_fields(rules, seed, CREATURE_BLOCK, creature=creature_id), encounters=(group,)
    )


_WHAT_IS_MET = (
    HABITAT,
    Option(
        "creature", str, "This creature, whatever the level; see `tables list --creatures`.", metavar="ID"
    ),
    Option(
        "table",
        str,
        "Roll on your own table; FILE#name picks one of several.",
        metavar="FILE",
        not_empty=True,
        reads="table",
    ),
    PARTY,
    Option("threat", str, "Size each group for the --party.", choices=THREATS),
)

COMMANDS = (
    Command(
        "encounter",
        roll_encounters,
        "Roll encounters, each with its reaction and loot.",
        (count_option("1"), *_WHAT_IS_MET, *ROLLING),
        examples=("--habitat swamp --level 2 --count 4",),
    ),
    Command(
        "deck",
        partial(roll_encounters, deck=True),
        "Roll a deck of encounter cards.\n\n"
        "The front is the GM's. The back has the sign that the party notices first.",
        (
            count_option(str(_DECK_SIZE)),
            *_WHAT_IS_MET,
            CARD,
            layout_option(*CARD_LAYOUTS),
            *TWO_SIDED,
            CALIBRATE,
            *ROLLING,
        ),
        examples=("--habitat forest --level 3", "--count 6 --layout fold --card tarot"),
    ),
    Command(
        CREATURE_BLOCK,
        _creature_block,
        "A stat block.",
        (
            Option("names", str, metavar="ID", positional=True, repeatable=True, required=True),
            Option("number", int, "How many. [default: 1]", metavar="N"),
            Option("name", str, "In place of the creature's own.", metavar="TEXT"),
            *GAME,
            SEED,
        ),
        in_terminal=False,
    ),
)
