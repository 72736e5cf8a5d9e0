"""One whole character."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import dice
from ..results.character import Character, Item, Specialty
from ..results.fact import Streams
from ..rules import Rules
from ..rules.schema import Rulebook
from .abilities import choose_calling, choose_specialties, class_features, first_book, researched, take_talent
from .advancing import advance, streams_of
from .details import Details, Used, roll_details, roll_name
from .health import health_of
from .shopping import Shopper, in_sheet_order
from .stats import roll_stats, swapped


def roll_character(
    rules: Rules,
    streams: Streams,
    *,
    level: int,
    class_id: str | None,
    used: Used,
    name: str | None = None,
    own_stats: dict[str, int] | None = None,
) -> Character:
    book = rules.book
    rolled = own_stats or roll_stats(book, streams("stats"))
    details = roll_details(rules, streams("details"), used)
    specialties, calling = specialize(book, rolled, streams, used)
    purse = dice(book.making.purse)
    stream = streams("purse")
    character = Character(
        seed=streams.seed,
        rerolls=streams.rerolls,
        name=roll_name(rules, streams("name"), used) if name is None else name,
        class_=class_id,
        calling=calling,
        rolled=rolled,
        own_stats=own_stats is not None,
        stats=rolled,
        specialties=specialties,
        purse=sum(max(0, purse.roll(stream)) for _ in range(level)),
    )
    character = grown(book, with_details(character, details), level)
    return outfitted(rules, character, details.trappings)


def with_details(character: Character, details: Details) -> Character:
    return replace(character, features=details.skills, **details.texts)


def specialize(
    book: Rulebook, stats: dict[str, int], streams: Streams, used: Used
) -> tuple[tuple[Specialty, ...], str]:
    if not book.specialties:
        return (), ""
    specialties = choose_specialties(book, stats, streams("class", "specialties"))
    return specialties, choose_calling(book, specialties, streams("class", "calling"), used["callings"])


def grown(book: Rulebook, character: Character, level: int) -> Character:
    """From the stats as rolled, the class and a career's skills, through every level."""
    streams, trade = streams_of(character), book.classes.get(character.class_ or "")
    stats = dict(character.rolled) if character.own_stats else swapped(book, character.rolled, trade)
    features = (*class_features(book, character.class_), *character.features)
    specialties = tuple(replace(each, level=1) for each in character.specialties)
    spells = first_book(book, trade.casting, streams("spells")) if trade and trade.casting else ()
    character = replace(
        character,
        level=1,
        stats=stats,
        values=health_of(book, character.class_).start(stats, streams("class", "health")),
        features=take_talent(book, features, streams("talents"))[0] if book.making.talents else features,
        specialties=specialties,
        spells=researched(book, specialties, spells, streams("spells", "effects")) if specialties else spells,
    )
    for _ in range(level - 1):
        character = advance(book, character)[0]
    return character


def outfitted(rules: Rules, character: Character, kept: Sequence[Item]) -> Character:
    streams = streams_of(character)
    shopper = Shopper(rules, character, kept, max(0, character.purse - sum(item.paid for item in kept)))
    shopper.outfit([streams("gear", step) for step in ("needs", "arms", "oddments")])
    return replace(character, gear=in_sheet_order(shopper.items), coins=shopper.coins)
