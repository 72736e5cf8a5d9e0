"""The GM's own changes to a saved document."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from ..art.own_pictures import DATA_URL, is_picture_file, picture_url
from ..editing.edit import Edit, Gift
from ..editing.fields import split_path
from ..errors import OptionError, mention
from ..kinds import Option, kind_of
from ..model.character import Item
from ..model.document import Document
from ..model.dungeon import Room
from ..model.encounter import Hoard, Loot, LootItem
from ..model.walk import find_all
from ..names import Named, as_tuple, exact_matches, find_named
from ..rolling.seeds import valid_text
from ..rules import Rules
from ..words import join_words, slug, upper_first
from .changes import changed_document
from .document_rules import rules_for_changing
from .icon_checks import check_set_icons
from .request import Request

D = TypeVar("D", bound=Document)

_FROM_A_FILE = re.compile(r"(?is)(.+?\.json)(?:#(.*))?")


def _repeatable(name: str, metavar: str, text: str) -> Option:
    return Option(name, str, f"{text} Repeatable.", metavar=metavar, repeatable=True, not_empty=True)


EDIT_OPTIONS = (
    _repeatable(
        "set",
        "KEY=VALUE",
        "A field, by its path in the JSON: name=Oda, stats.STR=14, coins+=40, hd=6, portrait=me.jpg.",
    ),
    _repeatable("give", "THING", "Gear, a magic item, '40 coins', LOOT.json#NAME, or 'new:Your own'."),
    _repeatable("learn", "NAME", "A spell, talent or specialty."),
    _repeatable("remove", "NAME", "Any of those."),
    _repeatable("lock", "PART", "Keep a part that `reroll` knows through every reroll."),
    _repeatable("unlock", "PART", "Free a part, or all."),
)


def edit(
    document: D,
    *,
    indexes: Iterable[int] = (),
    set: Mapping[str, object] | Iterable[str] = (),
    give: Iterable[str] = (),
    learn: Iterable[str] = (),
    remove: Iterable[str] = (),
    lock: Iterable[str] = (),
    unlock: Iterable[str] = (),
    rules: Rules | None = None,
) -> D:
    """Return the document with the GM's changes to each chosen entry (all by default).

    `set` is {"stats.STR": 14} or ["stats.STR=14"]. A change that breaks a rule is made, with a warning.
    """
    return apply_edit(
        document, tuple(indexes), rules, read_edit(Request({}), set, give, learn, remove, lock, unlock)
    )


def read_edit(
    files: Request,
    set: Mapping[str, object] | Iterable[str] = (),
    give: Iterable[str] = (),
    learn: Iterable[str] = (),
    remove: Iterable[str] = (),
    lock: Iterable[str] = (),
    unlock: Iterable[str] = (),
) -> Edit:
    """Return the edit that these options describe, with whatever they take from other files."""

    def texts(option: str, values: Iterable[str]) -> tuple[str, ...]:
        return tuple(valid_text(mention(option), each) for each in as_tuple(values))

    pairs = set.items() if isinstance(set, Mapping) else map(_split_setting, as_tuple(set))
    return Edit(
        set=tuple(
            _setting(key, valid_text(mention("set"), value) if isinstance(value, str) else value, files)
            for key, value in pairs
        ),
        give=tuple(_gift(text, files.load) for text in texts("give", give)),
        learn=texts("learn", learn),
        remove=texts("remove", remove),
        lock=texts("lock", lock),
        unlock=texts("unlock", unlock),
    )


def apply_edit(document: D, indexes: tuple[int, ...], rules: Rules | None, changes: Edit) -> D:
    if changes == Edit():
        options = join_words((mention(option.spelling) for option in EDIT_OPTIONS), "or")
        raise OptionError("There is nothing to change.", hint=f"Give {options}.")
    kind, rules = kind_of(document), rules_for_changing(document, rules)
    check_set_icons(rules.saved, changes)
    edited = kind.edit(document, rules, indexes, changes)
    if problems := list(kind.problems(edited)):
        raise OptionError(*problems)
    return changed_document(edited, document, rules)


def _setting(key: str, value: object, files: Request) -> tuple[str, object]:
    """Return a key and its value. A picture's file is read here, so that the saved file holds it."""
    steps = [slug(step) for step in split_path(key)]
    is_portrait = steps == ["portrait"]
    if not is_portrait and steps[-1] != "icon":
        return key, value
    name = os.fspath(value).strip().strip("\"'") if isinstance(value, str | os.PathLike) else None
    # A name that is no file may still be that of a picture in the game's rules.
    if name and is_picture_file(name) and (is_portrait or files.has_file(name)):
        value = picture_url(files.find_file(name))
    elif name and is_portrait and "." in name and not DATA_URL.fullmatch(name):
        hint = "Save it as PNG, JPEG, WebP, GIF or SVG."
        raise OptionError(f"'{name[:80]}' is not a kind of picture that can be read.", hint=hint)
    return "icon" if is_portrait else key, value


def _split_setting(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise OptionError(f"{mention('set')} takes KEY=VALUE, as in coins=40; not '{text[:60]}'.")
    return key.strip(), value


def things_in(document: Document) -> list[Named[LootItem | Item]]:
    """Return all that could be given from a saved roll: its loot, its prize, and its characters' gear."""
    prizes = [
        LootItem(name=upper_first(room.prize), value=room.prize_value, text=room.prize_text)
        for room in find_all(document, Room)
        if room.prize
    ]
    things: list[LootItem | Item] = [*find_all(document, LootItem), *find_all(document, Item)]
    named = [Named(each, each.name, (each.seen_as,)) for each in things]
    return named + [Named[LootItem | Item](each, each.name, ("prize",)) for each in prizes]


def all_coins(document: Document) -> int:
    """Return the sum of the coins in a saved roll's loot."""
    return sum(each.coins for each in find_all(document, Hoard)) + sum(
        each.coins for each in find_all(document, Loot)
    )


def _gift(text: str, load_file: Callable[[str], Document]) -> Gift:
    if (found := _FROM_A_FILE.fullmatch(text.strip())) is None:
        return text
    file, name = found[1], found[2] or ""
    source = load_file(file)
    if exact_matches(name, [Named(None, "coins", (source.rules.words.coins,))]):
        return all_coins(source)
    return find_named(f"item in {file} named", name, things_in(source), f"Write {file}#NAME.")
