"""Rolling reactions, with any goods and their price, or reinforcements and their hit points."""

from ..chance import Stream
from ..mechanics.money import coins_text
from ..model.encounter import LootItem, Reaction
from ..slots import counted
from ..words import lower_first, with_indefinite
from .details import UsedResults
from .loot import roll_trade_goods, roll_valuable
from .scene import Scene

_MAX_REINFORCEMENTS = 6


def roll_reactions(scene: Scene, stream: Stream, used: UsedResults) -> tuple[Reaction, ...]:
    table = scene.rules.rulebook.encounters.reactions
    rolls = [stream.die(len(table))]
    if table[rolls[0] - 1].again:
        rolls.append(stream.pick([roll for roll, rule in enumerate(table, 1) if not rule.again]))
    return tuple(_roll_reaction(scene, roll, stream, used) for roll in rolls)


def _roll_reaction(scene: Scene, roll: int, stream: Stream, used: UsedResults) -> Reaction:
    """Return the reaction of this roll, with its text, goods and reinforcements rolled."""
    rules = scene.rules
    rule = rules.rulebook.encounters.reactions[roll - 1]
    table = f"reaction-{scene.creature.mind}-{rule.id}"
    text = (
        scene.expand_text(scene.draw_row(table, stream, used).text, stream) if table in rules.tables else ""
    )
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
    helpers = scene.rank_and_file
    number = stream.die(min(helpers.number, _MAX_REINFORCEMENTS)) if "{help}" in text else 0
    hp = helpers.roll_hit_points(number, stream)
    reinforcements = counted(rules.rulebook.words.reinforcements, number, creatures=helpers.noun(number))
    if hp:
        reinforcements += f" ({', '.join(map(str, hp))} {rules.rulebook.words.hp})"
    return Reaction(
        roll=roll,
        name=rule.name,
        text=text.replace("{help}", reinforcements),
        goods=item,
        number=number,
        hp=hp,
    )
