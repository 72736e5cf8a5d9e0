"""A town's keyed places, and who keeps them."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from ...chance import Stream
from ...maps.towns import Siting
from ...model.town import Place
from ...reader import Row
from ...words import slug, upper_first
from ..draw import words_in
from .people import TRADES, Calling
from .source import Source, lists

PLACES = "town-places"
_FIRST_ROLES = ("inn", "shop", "shrine")  # Every town has one of each.


class RolledPlace(NamedTuple):
    place: Place
    calling: Calling | None  # Its keeper's.
    siting: Siting


def roll_place(
    source: Source, old: Place, number: int, size: str, stream: Stream, *wishes: Callable[[Row], bool]
) -> RolledPlace:
    """Roll the place of this number, from 0. It keeps the id, the keeper and the notes of the `old` one."""
    role = _FIRST_ROLES[number] if number < len(_FIRST_ROLES) else ""

    def has_role(row: Row) -> bool:
        own = slug(row.cell("Role"))
        return own == role or (not role and own == "shop" and size != "village")

    def is_new(row: Row) -> bool:
        return source.is_fresh(PLACES, row.text) and row.cell("Keeper") not in source.used[TRADES]

    row = source.row(PLACES, stream, *wishes, has_role, lambda row: lists(row, "Sizes", [size]), is_new)
    kind = source.text(row.text, stream)
    names = (source.text(each, stream) for each in stream.shuffled(row.cell("Names").split(";")))
    texts = [row.cell(name) for name in (str(source.rules.one_tone), "Text", "Wry", "Grim")]
    siting = slug(row.cell("Site"))
    place = Place(
        id=old.id,
        name=source.unique_name(names, upper_first(kind) or source.rules.rulebook.words.place),
        kind=kind,
        text=source.text(next(filter(None, texts), ""), stream),
        keeper=old.keeper,
        sells=tuple(sorted(words_in(row.cell("Sells")))),
        notes=old.notes,
    )
    keeper = source.text(row.cell("Keeper"), stream)
    return RolledPlace(
        place,
        Calling(keeper) if keeper else None,
        next((each for each in get_args(Siting) if each == siting), "street"),
    )


def is_dry(row: Row) -> bool:
    return slug(row.cell("Site")) != "water"
