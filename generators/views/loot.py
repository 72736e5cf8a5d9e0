"""Loot as the GM's list and as cards for the players."""

from collections.abc import Sequence

from ..mechanics.money import coins_text
from ..model.encounter import Hoard, Loot, LootItem
from ..model.saved_rules import SavedRules
from ..words import as_sentence, lower_first, upper_first
from .parts import Block, Line, Section, join_nonempty, paragraph
from .usage import usage_marks, usage_text


def _name_and_quantity(item: LootItem) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def _price_and_usage(item: LootItem, price: str) -> str:
    """Return what stands in brackets after an item. A magic item does not show its price."""
    if item.magic:
        price = "magic"
    return join_nonempty("; ", price, usage_text(item))


def loot_text(rules: SavedRules, loot: Loot, extra_items: Sequence[LootItem] = ()) -> str:
    """Return the loot as one sentence, with prices in brackets."""
    parts = [coins_text(rules, loot.coins)] if loot.coins else []
    for item in (*loot.items, *extra_items):
        text = _name_and_quantity(item)
        if parts and not item.magic:
            text = lower_first(text)
        price = f"{item.value:,}" if item.value else ""
        description = lower_first(item.text).rstrip(".")
        remarks = join_nonempty(": " if item.magic else "; ", _price_and_usage(item, price), description)
        if remarks:
            text += f"\N{NO-BREAK SPACE}({remarks})"
        parts.append(text)
    return as_sentence(upper_first("; ".join(parts)))


def hoard_worth(hoard: Hoard) -> int:
    return hoard.coins + sum(item.value or 0 for item in hoard.items)


def hoard_block(rules: SavedRules, hoard: Hoard, title: str, cards: Sequence[int] = ()) -> Block:
    """Return the GM's list of a hoard. With `cards`, each item shows the number of its card."""
    lines = [Line("item", coins_text(rules, hoard.coins))] if hoard.coins else []
    for index, item in enumerate(hoard.items):
        card = f"Card {cards[index]}: " if cards else ""
        remarks = _price_and_usage(item, coins_text(rules, item.value) if item.value else "")
        text = join_nonempty(" ", f"({remarks})" if remarks else "", item.text)
        lines.append(Line("text", card + _name_and_quantity(item), text))
        if item.looks:
            lines.append(Line("note", text=join_nonempty(". ", item.seen_as, item.looks)))
        # A secret is written to follow the look.
        if item.secret:
            lines.append(Line("text", text=item.secret))
    aside = f"{hoard_worth(hoard):,}"
    if any(item.magic for item in hoard.items):
        aside += " + magic"
    return (Section("hoard", title, tuple(lines), aside, major=True),)


def item_card(item: LootItem) -> Block:
    """Return what a player can see of an item. A magic item never shows its true name."""
    name = item.seen_as or ("Curious thing" if item.magic else _name_and_quantity(item))
    lines = [Line("sign", text=item.looks)] if item.looks else []
    if marks := usage_marks(item):
        lines.append(paragraph("Left", "", marks))
    return (Section("item", name, tuple(lines), major=True),)
