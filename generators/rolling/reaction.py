"""Rolling reactions, with any goods and their price, or reinforcements and their hit points."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..chance import Stream
from ..mechanics.money import coins_text
from ..model.encounter import LootItem, Reaction
from ..model.rulebook import ReactionRule
from ..reader import Row
from ..words import lower_first, with_indefinite
from .details import UsedResults
from .draw import row_fits, row_that_gave, words_in
from .loot import roll_trade_goods, roll_valuable
from .scene import Scene

_MAX_REINFORCEMENTS = 6
_HELP, _NEXT = "{help}", "{next}"


def roll_reactions(scene: Scene, stream: Stream, used: UsedResults) -> tuple[Reaction, ...]:
    picked = _pick_reactions(scene, stream)
    ids = [rule.id for _, rule in picked]
    texts = _draw_pair(scene, ids, stream, used) or [_draw_text(scene, each, stream, used) for each in ids]
    return tuple(
        _reaction(scene, roll, rule, text, stream, used)
        for (roll, rule), text in zip(picked, texts, strict=True)
    )


def _pick_reactions(scene: Scene, stream: Stream) -> list[tuple[int, ReactionRule]]:
    """Return the roll and its rule, and a second of each if the first says to roll again."""
    table = scene.rules.rulebook.encounters.reactions
    rolls = [stream.die(len(table))]
    if table[rolls[0] - 1].again:
        rolls.append(stream.pick([roll for roll, rule in enumerate(table, 1) if not rule.again]))
    return [(roll, table[roll - 1]) for roll in rolls]


def _table_name(scene: Scene, reaction_id: str) -> str:
    return f"reaction-{scene.creature.mind}-{reaction_id}"


def _is_possible(scene: Scene, row: Row) -> bool:
    """Return whether the row fits. One of a kind has no more of its kind to call."""
    calls_others = _HELP in row.text or _HELP in row.cell("Then")
    return row_fits(row, scene.fit_words) and not (calls_others and scene.is_unique)


def _draw_text(scene: Scene, reaction_id: str, stream: Stream, used: UsedResults) -> str:
    table = _table_name(scene, reaction_id)
    if table not in scene.rules.tables:
        return ""
    return scene.draw_row(table, stream, used, lambda row: _is_possible(scene, row)).text


def _draw_pair(scene: Scene, ids: Sequence[str], stream: Stream, used: UsedResults) -> list[str] | None:
    """Return the two halves of one scene, or None if each half has to come from its own table.

    A row that names no reaction under Next joins any that has no row of its own.
    """
    tables, pairs = scene.rules.tables, _table_name(scene, f"{ids[0]}-then")
    if len(ids) != 2 or pairs not in tables:
        return None
    # Our pairs must not hide what a user wrote for either half.
    if not tables.is_users(pairs) and any(tables.is_users(_table_name(scene, each)) for each in ids):
        return None
    possible = [row for row in tables.find(pairs).rows if _is_possible(scene, row)]
    rows = [row for row in possible if ids[1] in words_in(row.cell("Next"))]
    rows = rows or [row for row in possible if not row.cell("Next")]
    if not rows:
        return None
    row = scene.draw_row(pairs, stream, used, lambda row: row in rows)
    second = row.cell("Then") or _NEXT
    if _NEXT in second:
        second = second.replace(_NEXT, _draw_text(scene, ids[1], stream, used)).strip()
    return [row.text, second]


def _reaction(
    scene: Scene, roll: int, rule: ReactionRule, text: str, stream: Stream, used: UsedResults
) -> Reaction:
    """Return a reaction with its text filled in, and its goods and reinforcements rolled."""
    rules, text = scene.rules, scene.expand_text(text, stream)
    item: LootItem | None = None
    if "{goods}" in text:
        item = roll_trade_goods(rules, stream, used)
    elif "{valuable}" in text:
        item = replace(
            roll_valuable(rules, stream, 20 + 15 * scene.hd, used, portable=True), looks="", secret=""
        )
    if item:
        offer = f"{with_indefinite(lower_first(item.name))} ({coins_text(rules.rulebook, item.value or 0)})"
        text = text.replace("{goods}", offer).replace("{valuable}", offer)
    number = stream.die(min(scene.number, _MAX_REINFORCEMENTS)) if _HELP in text else 0
    hp = scene.roll_hit_points(number, stream)
    reinforcements = f"{number} more {scene.noun(number)}"
    if hp:
        reinforcements += f" ({', '.join(map(str, hp))} HP)"
    return Reaction(
        roll=roll,
        name=rule.name,
        text=text.replace(_HELP, reinforcements),
        goods=item,
        number=number,
        hp=hp,
    )


def suits_state(scene: Scene, reactions: Sequence[Reaction], state: str) -> bool:
    """Return whether creatures in an activity's state, such as asleep, could react so.

    They could if each reaction came from a row that lists the state under While.
    """

    def lists_state(reaction: Reaction, suffix: str = "") -> bool:
        rules = scene.rules.rulebook.encounters.reactions
        names = (_table_name(scene, rule.id + suffix) for rule in rules if rule.name == reaction.name)
        rows = (row_that_gave(scene.rules, name, reaction.text) for name in names)
        return any(row and state in words_in(row.cell("While")) for row in rows)

    if not state or (len(reactions) == 2 and lists_state(reactions[0], "-then")):
        return True
    return all(map(lists_state, reactions))
