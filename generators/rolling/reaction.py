"""Rolling reactions, with any goods and their price, or reinforcements and their hit points."""

from collections.abc import Sequence

from .. import limits
from ..chance import Stream, dice
from ..mechanics.money import coins_text
from ..model.encounter import LootItem, Reaction
from ..model.reactions import reaction_dice, reaction_spans
from ..model.rulebook import ReactionRule
from ..reader import Row
from ..slots import counted
from ..words import lower_first, with_indefinite
from .details import UsedResults
from .draw import row_fits, row_that_gave, words_in
from .loot import roll_trade_goods, roll_valuable
from .scene import Scene

_MAX_REINFORCEMENTS = 6
_MAX_TRIES = 100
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
    encounters = scene.rules.rulebook.encounters
    spans, rolled = reaction_spans(encounters), reaction_dice(encounters)

    def pick() -> tuple[int, ReactionRule]:
        roll = rolled.roll(stream)
        return roll, next(rule for rolls, rule in spans if roll in rolls)

    first = pick()
    if not first[1].again:
        return [first]
    standing = next((rolls[0], rule) for rolls, rule in spans if not rule.again)
    tries = (pick() for _ in range(_MAX_TRIES))
    return [first, next((each for each in tries if not each[1].again), standing)]


def _table_name(scene: Scene, reaction_id: str) -> str:
    return f"reaction-{scene.creature.mind}-{reaction_id}"


def _is_possible(scene: Scene, row: Row) -> bool:
    """Return whether the row fits. One of a kind has no more of its kind to call."""
    calls_others = _HELP in row.text or _HELP in row.cell("Then")
    return row_fits(row, scene.fit_words) and not (calls_others and scene.rank_and_file.is_unique)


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
        item = roll_valuable(rules, stream, 20 + 15 * scene.hd, used, portable=True)
        item = item or roll_trade_goods(rules, stream, used)
    if item:
        offer = f"{with_indefinite(lower_first(item.name))} ({coins_text(rules.rulebook, item.value or 0)})"
        text = text.replace("{goods}", offer).replace("{valuable}", offer)
    elif "{goods}" in text or "{valuable}" in text:
        text = ""  # The rules have nothing to offer.
    helpers, number = scene.rank_and_file, 0
    if _HELP in text:
        number = stream.die(min(helpers.number, _MAX_REINFORCEMENTS))
        if rule.more:
            number = min(max(1, dice(rule.more).roll(stream)), limits.MAX_DICE)
    hp = helpers.roll_hit_points(number, stream)
    reinforcements = counted(rules.rulebook.words.reinforcements, number, creatures=helpers.noun(number))
    if hp:
        reinforcements += f" ({', '.join(map(str, hp))} {rules.rulebook.words.hp})"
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
