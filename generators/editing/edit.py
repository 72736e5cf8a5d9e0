"""One edit: all that is to be set, given, taught, removed, locked and unlocked."""

from dataclasses import dataclass

from ..errors import OptionError, mention
from ..model.character import Item
from ..model.encounter import LootItem

# A name to look up, a number of coins, or a thing that was found in a saved file.
Gift = str | int | LootItem | Item


@dataclass(frozen=True, kw_only=True)
class Edit:
    """They are applied in this order, so that one edit can replace a thing and then set its fields."""

    remove: tuple[str, ...] = ()
    give: tuple[Gift, ...] = ()
    learn: tuple[str, ...] = ()
    set: tuple[tuple[str, object], ...] = ()  # Each is a path and a value, as typed or ready.
    unlock: tuple[str, ...] = ()
    lock: tuple[str, ...] = ()

    def refuse(self, what: str, *options: str) -> None:
        """Raise an error if one of these options was given, since it means nothing for `what`."""
        for option in options:
            if getattr(self, option):
                raise OptionError(f"{mention(option)} does not go with {what}.")


def own_name(text: str) -> str | None:
    """Return the name in `new:NAME`, which stands for something of the GM's own."""
    head, colon, name = text.partition(":")
    if not colon or head.strip().lower() != "new":
        return None
    if not name.strip():
        raise OptionError("'new:' needs a name after it, as in 'new:Brass key'.")
    return name.strip()
