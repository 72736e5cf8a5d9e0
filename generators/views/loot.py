"""Loot as the GM's list and as cards for the players."""

from ..results.encounter import Hoard, Loot, LootItem
from ..rules.book import Book
from ..words import counted, lower_first, sentence, upper_first
from .parts import Block, Line, Section, boxes, said, steps


def coins_text(book: Book, coins: int) -> str:
    return counted(coins, book.words.coins.removesuffix("s"), book.words.coins)


def _named(item: LootItem) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def _remarks(item: LootItem, price: str) -> str:
    uses = item.usage_die or (counted(item.uses, "use") if item.uses else "")
    return "; ".join(filter(None, (price, uses)))


def loot_text(book: Book, loot: Loot, more: list[LootItem]) -> str:
    """All on one line, with prices in brackets."""
    parts = [coins_text(book, loot.coins)] if loot.coins else []
    for item in (*loot.items, *more):
        price = "magic" if item.magic else f"{item.value:,}" if item.value else ""
        remarks = (": " if item.magic else "; ").join(
            filter(None, (_remarks(item, price), lower_first(item.text).rstrip(".")))
        )
        name = _named(item) if item.magic or not parts else lower_first(_named(item))
        parts.append(name + (f"\N{NO-BREAK SPACE}({remarks})" if remarks else ""))
    return sentence(upper_first("; ".join(parts)))


def worth(hoard: Hoard) -> int:
    return hoard.coins + sum(item.value or 0 for item in hoard.items)


def hoard_block(book: Book, hoard: Hoard, title: str, first_card: int | None = None) -> Block:
    """With `first_card`, each item shows the number of its card."""
    lines = [Line("item", coins_text(book, hoard.coins))] if hoard.coins else []
    for place, item in enumerate(hoard.items):
        price = "magic" if item.magic else coins_text(book, item.value) if item.value else ""
        card = "" if first_card is None else f"Card {first_card + place}: "
        about = [f"({remarks})" if (remarks := _remarks(item, price)) else "", item.text]
        lines.append(Line("text", card + _named(item), " ".join(filter(None, about))))
        if item.looks:
            lines.append(Line("note", text=f"{item.seen_as}. {item.looks}" if item.seen_as else item.looks))
        # A secret is written to follow the look.
        if item.secret:
            lines.append(Line("text", text=item.secret))
    aside = f"{worth(hoard):,}" + " + magic" * any(item.magic for item in hoard.items)
    return (Section("hoard", title, tuple(lines), aside, major=True),)


def item_card(item: LootItem) -> Block:
    """Only what can be seen. A magic item that has no plain name must not show its true one."""
    name = item.seen_as or ("Curious thing" if item.magic else _named(item))
    lines = [Line("sign", text=item.looks)] if item.looks else []
    if marks := steps(item.usage_die) if item.usage_die else boxes(item.uses or 0):
        lines.append(said("Left", "", marks))
    return (Section("item", name, tuple(lines), major=True),)
