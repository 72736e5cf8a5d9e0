"""Rolling encounters: the `encounter` and `deck` commands, and a zine's `creature` block."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ... import limits
from ...chance import dice
from ...errors import OptionError, mention
from ...model.document import Encounters
from ...model.entry import Streams, entry_seed
from ...rolling.creatures import find_creature
from ...rolling.encounter import EncounterRoller
from ...rules import Rules
from ..avoiding import AVOID, WITHOUT
from ..base import TOKENS, Command, document_fields
from ..options import (
    CALIBRATE,
    CARD,
    GAME,
    GROUP,
    HABITAT,
    PARTY,
    ROLLING,
    SEED,
    TONE,
    TWO_SIDED,
    TWO_SIDED_LAYOUTS,
    Option,
    add_to_option,
    count_option,
    layout_option,
)
from .dealing import DECK_SIZE, THREATS, roll_encounters, with_more_encounters

CREATURE_BLOCK = "creature"


def _creature_block(
    rules: Rules,
    *,
    names: Sequence[str],
    seed: str,
    number: int = 1,
    name: str | None = None,
    tone: str | None = None,
) -> Encounters:
    """Return a stat block without a scene: what the creature is doing is for the zine's prose to say."""
    creature_id, seed = find_creature(rules, " ".join(names)), entry_seed(seed, 1)
    if name is not None and not name.strip():
        raise OptionError(f"{mention('name')} is empty.", hint="Give one, or leave it out.")
    hd = max(1, dice(rules.world.creatures[creature_id].hd).roll(Streams(seed)("creature")))
    limits.check_range(mention("number"), number, 1, limits.MAX_DICE)
    roller = EncounterRoller(rules.in_tone(tone), creature=creature_id)
    group = roller.roll_group(Streams(seed), creature_id, hd, number)
    group = replace(group, name=name or group.name, distance="", doing="", sign="", reaction=(), loot=None)
    return Encounters(
        **document_fields(rules, seed, CREATURE_BLOCK, creature=creature_id, tone=tone), encounters=(group,)
    )


_WHAT_IS_MET = (
    HABITAT,
    Option(
        "creature",
        str,
        "This creature, whatever the level; see `tables list --creatures`.",
        metavar="ID",
        form_help="This creature, whatever the level.",
        offers=lambda rules: rules.world.creatures,
    ),
    GROUP,
    Option(
        "table",
        str,
        "Roll on your own table; FILE#name picks one of several.",
        form_help="One of your own tables. If a file holds several, start from Tables.",
        metavar="FILE",
        not_empty=True,
        reads="table",
    ),
    PARTY,
    Option("threat", str, "Choose foes that make such a fight for the --party.", choices=THREATS),
    WITHOUT,
    AVOID,
    add_to_option("Add one, or --count, to a saved file, and print only those; keeps a .bak."),
    Option(
        "name",
        str,
        "A card of your own, with this title; with --creature, that creature's.",
        metavar="TEXT",
        not_empty=True,
    ),
    Option("text", str, "Your own words on the card.", metavar="TEXT"),
    Option(
        "hd", int, "Its Hit Dice. They make a card of your own a creature.", metavar="N", label="Hit Dice"
    ),
    Option("number", int, "How many creatures.", metavar="N"),
)

COMMANDS = (
    Command(
        "encounter",
        roll_encounters,
        "Roll encounters, each with its reaction and loot.",
        (count_option("1"), *_WHAT_IS_MET, layout_option("sheet", TOKENS), *ROLLING),
        examples=("--habitat swamp --level 2 --count 4",),
        add=with_more_encounters,
    ),
    Command(
        "deck",
        partial(roll_encounters, deck=True),
        "Roll a deck of encounter cards.\n\n"
        "The front is the GM's. The back has the sign that the party notices first.",
        (
            count_option(str(DECK_SIZE)),
            *_WHAT_IS_MET,
            CARD,
            layout_option(*TWO_SIDED_LAYOUTS, TOKENS),
            *TWO_SIDED,
            CALIBRATE,
            *ROLLING,
        ),
        examples=("--habitat forest --level 3", "--count 6 --layout fold --card tarot"),
        add=with_more_encounters,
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
            TONE,
            SEED,
        ),
        in_terminal=False,
    ),
)
