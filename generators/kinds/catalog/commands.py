"""The `catalog` command."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ...art import glyphs
from ...art.choosing import find_icons
from ...errors import OptionError, mention
from ...mechanics import advancement_of
from ...model.catalog import Catalog, CatalogEntry, Subject
from ...model.character import Character
from ...names import as_tuple
from ...rolling.creatures import find_habitat, hd_range_for
from ...rolling.party import find_class
from ...rules import Rules
from ...slots import fill
from ...words import find_id, join_words, slug
from ..base import TOKENS, Command, document_fields
from ..options import CARD, FOR_SHOPS, GAME, HABITAT, Option, layout_option
from ..parties import Party, level_for, party_members
from . import holdings, offers

LAYOUTS = ("sheet", "card", TOKENS)
_SUBJECTS: dict[str, Subject] = {name: name for name in get_args(Subject)}
# The words that the games and their players also use.
_ALIASES: dict[str, Subject] = {
    "effects": "spells",
    "features": "talents",
    "stunts": "talents",
    "skills": "talents",
    "specialties": "talents",
    "careers": "backgrounds",
    "equipment": "gear",
    "magic-items": "items",
    "bestiary": "creatures",
    "monsters": "creatures",
}


class _Source(NamedTuple):
    offered: Callable[[Rules, Collection[str]], Iterator[CatalogEntry]]
    held: Callable[[Rules, Character], Iterator[CatalogEntry]]


# All but creatures and icons, which nobody takes or has.
_SOURCES = {
    "spells": _Source(offers.spells, holdings.spells),
    "talents": _Source(offers.talents, holdings.talents),
    "backgrounds": _Source(offers.backgrounds, holdings.backgrounds),
    "gear": _Source(offers.gear, holdings.gear),
    "items": _Source(offers.items, holdings.items),
}


def _is_in_rules(rules: Rules, subject: str) -> bool:
    if subject == "icons":
        return bool(glyphs.letters("icons"))
    return any(_SOURCES[subject].offered(rules, ())) if subject in _SOURCES else bool(rules.world.creatures)


def _subjects_in(rules: Rules) -> list[str]:
    return [each for each in _SUBJECTS if _is_in_rules(rules, each)]


def _nothing_to_list(rules: Rules, subject: str, scope: str, given: Sequence[str]) -> OptionError:
    if _is_in_rules(rules, subject):
        hint = f"Leave out {join_words(map(mention, given))} to see all that the rules have."
        return OptionError(f"There are no {subject} for {scope}.", hint=hint)
    return OptionError(
        f"{rules.rulebook.name} has no {subject}.", hint=f"It has {join_words(_subjects_in(rules))}."
    )


def _bestiary(rules: Rules, habitat: str | None, party: Party) -> tuple[list[CatalogEntry], str]:
    """Return the creatures, and in words what they were narrowed to."""
    scopes, hd_range = [], None
    if habitat is not None:
        habitat = find_habitat(rules, habitat)
        scopes.append(fill(rules.rulebook.words.for_one, name=habitat))
    if party is not None:
        level = level_for(None, party)
        hd_range = hd_range_for(rules, level)
        scopes.append(advancement_of(rules.rulebook).stage(level))
    return list(offers.creatures(rules, habitat, hd_range)), ", ".join(scopes)


def _icon_catalog(rules: Rules, words: Sequence[str]) -> Catalog:
    if not glyphs.letters("icons"):
        raise OptionError(glyphs.NO_ICONS)
    names = dict.fromkeys(name for word in words or [""] for name in find_icons(word))
    if not names:
        raise OptionError(
            f"No icon's name holds '{join_words(words, 'or')[:80]}'.", hint=glyphs.icon_hint(words[0])
        )
    entries = tuple(CatalogEntry(name=name) for name in names)
    fields = document_fields(rules, "", "catalog")
    return Catalog(**fields, what="icons", scope=", ".join(words), entries=entries).sealed()


def catalog(
    rules: Rules,
    what: str,
    *,
    words: Sequence[str] = (),
    classes: Sequence[str] = (),
    party: Party = None,
    habitat: str | None = None,
) -> Catalog:
    """List the spells, talents, backgrounds, gear, items or creatures of the rules, or those of a party.

    With "icons", list those that any of the `words` finds.
    """
    subject = _ALIASES.get(slug(what)) or _SUBJECTS[find_id("catalog of", what, _SUBJECTS)]
    if subject == "icons":
        for name, value in {"class": classes, "party": party, "habitat": habitat}.items():
            if value:
                raise OptionError(f"{mention(name)} does not narrow icons.", hint="Give a word to look for.")
        return _icon_catalog(rules, as_tuple(words))
    if words:
        raise OptionError(f"Only icons are found by a word, and {subject} are not.", hint="Leave it out.")
    if classes and subject not in _SOURCES:
        raise OptionError(f"{mention('class')} does not narrow {subject}.", hint=f"Try {mention('habitat')}.")
    if habitat is not None and subject in _SOURCES:
        raise OptionError(f"{mention('habitat')} narrows creatures, not {subject}.", hint="Leave it out.")
    class_ids = tuple(dict.fromkeys(find_class(rules, name) for name in as_tuple(classes)))
    labels = rules.rulebook.words
    class_names = join_words((rules.rulebook.classes[each].name for each in class_ids), labels.and_word)
    members = party_members(party, rules)
    if subject not in _SOURCES:
        entries, scope = _bestiary(rules, habitat, party)
    elif party is None:
        entries = list(_SOURCES[subject].offered(rules, class_ids))
        scope = fill(labels.for_one, name=class_names) if class_ids else ""
    else:
        entries = [
            replace(entry, group=member.name)
            for member in members
            if not class_ids or member.class_ in class_ids
            for entry in _SOURCES[subject].held(rules, member)
        ]
        scope = fill(labels.for_partys, name=class_names) if class_ids else labels.for_party
    if not entries:
        given = {"class": class_ids, "party": party, "habitat": habitat}
        raise _nothing_to_list(rules, subject, scope, [name for name, value in given.items() if value])
    fields = document_fields(
        rules, "", "catalog", classes=class_ids, habitat=habitat, party=party is not None
    )
    return Catalog(**fields, what=subject, scope=scope, entries=tuple(entries)).sealed()


CATALOG = Command(
    "catalog",
    catalog,
    f"Print what there is to choose from, as pages or cards.\n\nWHAT is {join_words(_SUBJECTS, 'or')}. "
    "Icons are found by any WORD of their names.",
    (
        Option("what", str, metavar="WHAT", positional=True, required=True, offers=_subjects_in),
        Option(
            "words",
            str,
            metavar="[WORD]...",
            positional=True,
            repeatable=True,
            label="Icons of",
            form_help="For icons: a word to look for.",
        ),
        Option(
            "classes",
            str,
            "Only what this class may take. Repeatable.",
            spelled="class",
            metavar="NAME",
            repeatable=True,
            main=True,
            offers=lambda rules: rules.rulebook.classes,
        ),
        Option(
            "party",
            str,
            "A saved party: what its members have, or the creatures that suit its level.",
            metavar="FILE.json",
            not_empty=True,
            reads="party",
        ),
        Option(
            "habitat",
            str,
            "Only the creatures that live here, such as cave or town.",
            metavar="NAME",
            offers=HABITAT.offers,
        ),
        layout_option(*LAYOUTS),
        CARD,
        *FOR_SHOPS,
        *GAME,
    ),
    examples=("spells --class cleric --layout card", "creatures --habitat swamp", "icons wolf skull"),
)
