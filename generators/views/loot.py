"""Loot as the GM's list and as cards for the players."""

from ..mechanics.marks import boxes, die_steps
from ..mechanics.money import coins_text
from ..model.encounter import Hoard, Loot, LootItem
from ..model.saved_rules import SavedRules
from ..words import as_sentence, count_noun, lower_first, upper_first
from .parts import Block, Line, Section, paragraph


def _named(item: LootItem) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def _remarks(item: LootItem, price: str) -> str:
    uses = item.usage_die or (count_noun(item.uses, "use") if item.uses else "")
    return "; ".join(filter(None, (price, uses)))


def loot_text(rules: SavedRules, loot: Loot, more: list[LootItem]) -> str:
    """All on one line, with prices in brackets."""
    parts = [coins_text(rules, loot.coins)] if loot.coins else []
    for item in (*loot.items, *more):
        price = "magic" if item.magic else f"{item.value:,}" if item.value else ""
        remarks = (": " if item.magic else "; ").join(
            filter(None, (_remarks(item, price), lower_first(item.text).rstrip(".")))
        )
        name = _named(item) if item.magic or not parts else lower_first(_named(item))
        parts.append(name + (f"\N{NO-BREAK SPACE}({remarks})" if remarks else ""))
    return as_sentence(upper_first("; ".join(parts)))


def hoard_worth(hoard: Hoard) -> int:
    return hoard.coins + sum(item.value or 0 for item in hoard.items)


def hoard_block(rules: SavedRules, hoard: Hoard, title: str, first_card: int | None = None) -> Block:
    """With `first_card`, each item shows the number of its card."""
    lines = [Line("item", coins_text(rules, hoard.coins))] if hoard.coins else []
    for place, item in enumerate(hoard.items):
        price = "magic" if item.magic else coins_text(rules, item.value) if item.value else ""
        card = "" if first_card is None else f"Card {first_card + place}: "
        about = [f"({remarks})" if (remarks := _remarks(item, price)) else "", item.text]
        lines.append(Line("text", card + _named(item), " ".join(filter(None, about))))
        if item.looks:
            lines.append(Line("note", text=f"{item.seen_as}. {item.looks}" if item.seen_as else item.looks))
        # A secret is written to follow the look.
        if item.secret:
            lines.append(Line("text", text=item.secret))
    aside = f"{hoard_worth(hoard):,}" + " + magic" * any(item.magic for item in hoard.items)
    return (Section("hoard", title, tuple(lines), aside, major=True),)


def item_card(item: LootItem) -> Block:
    """Only what can be seen. A magic item that has no plain name must not show its true one."""
    name = item.seen_as or ("Curious thing" if item.magic else _named(item))
    lines = [Line("sign", text=item.looks)] if item.looks else []
    if marks := die_steps(item.usage_die) if item.usage_die else boxes(item.uses or 0):
        lines.append(paragraph("Left", "", marks))
    return (Section("item", name, tuple(lines), major=True),)
