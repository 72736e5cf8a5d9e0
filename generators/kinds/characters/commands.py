"""Rolling characters: the `character` and `party` commands, and a zine's `rules` block."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from ... import limits
from ...errors import OptionError, mention
from ...model.document import Characters
from ...names import as_tuple
from ...rolling.bonds import bond_newcomers, roll_reason
from ...rolling.choices import legal_choices
from ...rolling.party import roll_members
from ...rolling.seeds import resolve_seed
from ...rules import Rules
from ...words import join_words
from ..avoiding import AVOID, Avoid, as_documents, characters_in
from ..base import Command, Seed, document_fields
from ..options import CARD, FOR_SHOPS, GAME, ROLLING, Option, add_to_option, count_option, layout_option
from ..parties import level_for

LAYOUTS = ("sheet", "half", "card", "tent", "tokens")
RULES_BLOCK = "rules"
BRIEF_RULES_BLOCK = "rules --brief"


def _roll(
    command: str,
    rules: Rules,
    seed: Seed,
    count: int | None,
    level: int,
    classes: Iterable[str],
    avoid: Avoid,
    tone: str | None,
    name: str | None = None,
    stats: Sequence[int] | None = None,
    choose: Iterable[str] = (),
) -> Characters:
    seed, classes, choose, avoid = (
        resolve_seed(seed),
        as_tuple(classes),
        as_tuple(choose),
        as_documents(avoid),
    )
    rules = rules.in_tone(tone)
    characters = roll_members(
        rules,
        seed,
        count=count,
        level=level,
        classes=classes,
        party=command == "party",
        name=name,
        stats=stats,
        avoided=characters_in(avoid),
        choose=choose,
    )
    fields = document_fields(
        rules,
        seed,
        command,
        count=count,
        level=level if level > 1 else None,
        classes=classes,
        name=name and characters[0].name,
        stats=tuple(stats or ()),
        choose=choose,
        tone=tone,
        avoid=bool(avoid) or None,
    )
    if command == "party":
        return Characters(
            **fields, reason=roll_reason(rules, seed), characters=bond_newcomers(rules, (), characters)
        ).sealed()
    return Characters(**fields, characters=characters).sealed()


def roll_characters(
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int = 1,
    classes: Iterable[str] = (),
    name: str | None = None,
    stats: Sequence[int] | None = None,
    choose: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
) -> Characters:
    """Roll complete characters: one, or as many as `classes` (such as "thief:3") asks for.

    Each has the spells, talents, specialties, background, gear and favored stat in `choose`.
    """
    return _roll("character", rules, seed, count, level, classes, avoid, tone, name, stats, choose)


def roll_party(
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int = 1,
    classes: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
) -> Characters:
    """Roll four characters, or `count`, with distinct names and every class before any repeats."""
    return _roll("party", rules, seed, count, level, classes, avoid, tone)


def blank_sheets(rules: Rules, *, count: int | None = None) -> Characters:
    """Return empty sheets for these rules."""
    if count is not None:
        limits.check_range(mention("count"), count, 1, limits.MAX_COUNT)
    return Characters(
        **document_fields(rules, "", "character", count=count, blank=True), characters=()
    ).sealed()


def with_newcomers(
    document: Characters,
    rules: Rules,
    *,
    seed: Seed = None,
    count: int | None = None,
    level: int | None = None,
    classes: Iterable[str] = (),
    name: str | None = None,
    stats: Sequence[int] | None = None,
    choose: Iterable[str] = (),
    avoid: Avoid = (),
    tone: str | None = None,
    blank: bool = False,
) -> Characters:
    """Return the document with newcomers, of its mean level and of the classes that it lacks."""
    if blank:
        raise _blank_is_empty()
    newcomers = roll_members(
        rules.in_tone(tone),
        resolve_seed(seed),
        count=count,
        level=level_for(level, document),
        classes=as_tuple(classes),
        party=True,
        name=name,
        stats=stats,
        joining=document.characters,
        retired=document.retired,
        avoided=characters_in(as_documents(avoid)),
        choose=as_tuple(choose),
    )
    if document.command == "party":
        newcomers = bond_newcomers(rules, document.characters, newcomers)
    options = replace(document.options, blank=False)
    return replace(document, characters=document.characters + newcomers, options=options)


def _blank_is_empty() -> OptionError:
    others = join_words(map(mention, ("class", "name", "stats", "choose", "add-to")))
    return OptionError(f"A {mention('blank')} sheet is empty.", hint=f"Leave out {others}.")


def _characters_or_blanks(rules: Rules, *, blank: bool = False, **options: Any) -> Characters:
    if not blank:
        return roll_characters(rules, **options)
    if options.keys() - {"seed", "level", "count", "avoid", "tone"}:
        raise _blank_is_empty()
    limits.check_range(mention("level"), options.get("level", 1), 1, limits.MAX_LEVEL)
    return blank_sheets(rules, count=options.get("count"))


def _rules_block(rules: Rules, *, brief: bool = False) -> Characters:
    """It is saved as a blank sheet is, since that too is the rules and nothing else."""
    command = BRIEF_RULES_BLOCK if brief else RULES_BLOCK
    return Characters(**document_fields(rules, "", command, blank=True), characters=())


def _parse_stats(text: str) -> list[int]:
    parts = re.split(r"[\s,;]+", text.strip())
    if not all(re.fullmatch(r"-?[0-9]{1,9}", part) for part in parts):
        raise OptionError(
            f"{mention('stats')} takes whole numbers with commas between, "
            f"as in 9,16,11,13,12,7; not '{text}'."
        )
    return [int(part) for part in parts]


def _size(given: Mapping[str, Any]) -> int:
    numbers = [each.partition(":")[2].strip() for each in given.get("classes", ())]
    return given.get("count") or sum(int(each) for each in numbers if each.isdecimal() and len(each) < 10)


_CLASSES = Option(
    "classes",
    str,
    "A class, or thief:3 for three. Repeatable.",
    spelled="class",
    metavar="NAME[:N]",
    main=True,
    offers=lambda rules: rules.rulebook.classes,
    repeatable=True,
)
CHOOSE = Option(
    "choose",
    str,
    "An origin, background, kit, spell, talent, specialty, piece of gear or stat to favor, "
    "in place of a roll. Repeatable.",
    metavar="NAME",
    repeatable=True,
    not_empty=True,
    offers=lambda rules: (
        each.name for key in rules.rulebook.classes or [None] for each in legal_choices(rules, key, 1)
    ),
)
_FILLABLE = Option(
    "fillable", bool, "Give the PDF form fields for all that changes in play.", role="paper", negatable=True
)
_SHARED = (layout_option(*LAYOUTS), _FILLABLE, CARD, *FOR_SHOPS, *ROLLING)

COMMANDS = (
    Command(
        "character",
        _characters_or_blanks,
        "Roll complete characters, a page each.",
        (
            count_option("1, or as many as --class names"),
            _CLASSES,
            Option("name", str, "Use this name.", metavar="TEXT"),
            Option(
                "stats",
                str,
                "A player's own rolled stats, in order, with no swap.",
                metavar="N,N,...",
                parse=_parse_stats,
            ),
            CHOOSE,
            AVOID,
            add_to_option("Join a saved party, at its rules and level; keeps a .bak."),
            Option("blank", bool, "An empty sheet for these rules."),
            *_SHARED,
        ),
        examples=(
            "--class thief --level 3",
            "--class conjurer --choose sleep --choose staff --choose WIS",
            "--class warrior:2 --class cleric --layout half",
        ),
        add=with_newcomers,
        size=_size,
    ),
    Command(
        "party",
        roll_party,
        "Roll a party, with a roster page for the GM.\n\n"
        "Names are distinct, and every class comes up before any repeats.",
        (count_option("4"), _CLASSES, AVOID, *_SHARED),
        examples=("--count 5 --variant hammer-hack",),
        size=_size,
    ),
    Command(
        RULES_BLOCK,
        _rules_block,
        "The rules in force.",
        (Option("brief", bool, "The core rules alone."), *GAME),
        in_terminal=False,
    ),
)
