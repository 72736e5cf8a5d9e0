"""Loot as the GM's list and as cards for the players."""

from collections.abc import Sequence

from ..mechanics.money import coins_text
from ..model.encounter import Hoard, Loot, LootItem, Reaction
from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..words import as_sentence, lower_first, upper_first
from .icons import item_icon
from .marking import ENTRY, Scope, joined, marked, reworded
from .parts import Block, Line, Section, join_nonempty, paragraph
from .usage import usage_marks, usage_text


def _name_and_quantity(item: LootItem) -> str:
    return item.name if item.quantity == 1 else f"{item.name} ×{item.quantity:,}"


def _price_and_usage(words: Words, item: LootItem, price: str) -> str:
    """Return what stands in brackets after an item. A magic item does not show its price."""
    if item.magic:
        price = words.enchanted
    return join_nonempty("; ", price, usage_text(words, item))


def _item_keys(item: LootItem, scope: Scope) -> str:
    quantity = ["quantity"] if item.quantity > 1 else []
    price = [] if item.magic else ["value"]
    return scope.filled(item, "name", *quantity, *price, "text")


def loot_text(rules: SavedRules, loot: Loot, scope: Scope, reactions: Sequence[Reaction] = ()) -> str:
    """Return the `loot` of what stands at `scope`, and any goods for sale, as one sentence with prices."""
    parts = [coins_text(rules, loot.coins)] if loot.coins else []
    marks = [("", scope.key("loot.coins"))] if loot.coins else []
    items = [
        (item, scope.part("loot", item.name), scope.at("loot.items", place))
        for place, item in enumerate(loot.items)
    ]
    items += [
        (each.goods, scope.part("reaction"), scope.at("reaction", place, "goods"))
        for place, each in enumerate(reactions)
        if each.goods
    ]
    for item, part, item_scope in items:
        marks.append((part, _item_keys(item, item_scope)))
        text = _name_and_quantity(item)
        if parts and not item.magic:
            text = lower_first(text)
        price = f"{item.value:,}" if item.value else ""
        description = lower_first(item.text).rstrip(".")
        remarks = join_nonempty(
            ": " if item.magic else "; ", _price_and_usage(rules.words, item, price), description
        )
        if remarks:
            text += f"\N{NO-BREAK SPACE}({remarks})"
        parts.append(text)
    text = joined(
        "; ", (marked(text, part=part, key=key) for text, (part, key) in zip(parts, marks, strict=True))
    )
    return reworded(text, as_sentence(upper_first(text)))


def hoard_worth(hoard: Hoard) -> int:
    return hoard.coins + sum(item.value or 0 for item in hoard.items)


def hoard_block(
    rules: SavedRules, hoard: Hoard, title: str, cards: Sequence[int] = (), scope: Scope = ENTRY
) -> Block:
    """Return the GM's list of a hoard. With `cards`, each item shows the number of its card."""
    lines = (
        [Line("item", coins_text(rules, hoard.coins), part=scope.part("coins"), key=scope.key("coins"))]
        if hoard.coins
        else []
    )
    for index, item in enumerate(hoard.items):
        card = f"{rules.words.card} {cards[index]}: " if cards else ""
        remarks = _price_and_usage(rules.words, item, coins_text(rules, item.value) if item.value else "")
        text = join_nonempty(" ", f"({remarks})" if remarks else "", item.text)
        part, own = scope.part("loot", item.name), scope.at("items", index)
        lines.append(
            Line(
                "text",
                card + _name_and_quantity(item),
                text,
                part=part,
                key=_item_keys(item, own),
                picture=item_icon(rules, item),
            )
        )
        if item.looks:
            seen = join_nonempty(". ", own.text(item.seen_as, "seen_as"), own.text(item.looks, "looks"))
            lines.append(Line("note", text=seen, part=part))
        # A secret is written to follow the look.
        if item.secret:
            lines.append(Line("text", text=item.secret, part=part, key=own.key("secret")))
    aside = f"{hoard_worth(hoard):,}"
    if any(item.magic for item in hoard.items):
        aside += f" + {rules.words.enchanted}"
    return (Section("hoard", title, tuple(lines), aside, major=True, part=scope.part("loot")),)


def item_card(words: Words, item: LootItem, place: int) -> Block:
    """Return what a player can see of an item. A magic item never shows its true name."""
    name = item.seen_as or (words.unknown_item if item.magic else _name_and_quantity(item))
    scope = ENTRY.at("items", place)
    name = scope.text(name, "seen_as" if item.seen_as or item.magic else "name")
    lines = [Line("sign", text=item.looks, key=scope.key("looks"))] if item.looks else []
    if marks := usage_marks(item):
        lines.append(paragraph(words.uses_left, "", marks))
    return (Section("item", name, tuple(lines), major=True, part=scope.part("loot", item.name)),)
