"""A reaction, ready to run: the goods and their price, the reinforcements and their hit points."""

from msgspec.structs import replace

from ..chance import Stream
from ..results.encounter import LootItem, Reaction
from ..views.loot import coins_text
from ..words import lower_first, some
from .details import Used
from .loot import goods, valuable
from .scene import Scene

_MOST_REINFORCEMENTS = 6


def roll_reactions(scene: Scene, stream: Stream, used: Used) -> tuple[Reaction, ...]:
    table = scene.rules.book.encounters.reactions
    rolls = [stream.die(len(table))]
    if table[rolls[0] - 1].again:
        rolls.append(stream.pick([roll for roll, rule in enumerate(table, 1) if not rule.again]))
    return tuple(_played(scene, roll, stream, used) for roll in rolls)


def _played(scene: Scene, roll: int, stream: Stream, used: Used) -> Reaction:
    rules = scene.rules
    rule = rules.book.encounters.reactions[roll - 1]
    table = f"reaction-{scene.creature.mind}-{rule.id}"
    text = scene.say(scene.row(table, stream, used).text, stream) if table in rules.shelf else ""
    item: LootItem | None = None
    if "{goods}" in text:
        item = goods(rules, stream, used)
    elif "{valuable}" in text:
        item = replace(valuable(rules, stream, 20 + 15 * scene.hd, used, handy=True), looks="", secret="")
    if item:
        offer = f"{some(lower_first(item.name))} ({coins_text(rules.book, item.value or 0)})"
        text = text.replace("{goods}", offer).replace("{valuable}", offer)
    number = stream.die(min(scene.number, _MOST_REINFORCEMENTS)) if "{help}" in text else 0
    hp = scene.hit_points(number, stream)
    help_ = f"{number} more {scene.noun(number)}" + (f" ({', '.join(map(str, hp))} HP)" if hp else "")
    return Reaction(
        roll=roll, name=rule.name, text=text.replace("{help}", help_), goods=item, number=number, hp=hp
    )
