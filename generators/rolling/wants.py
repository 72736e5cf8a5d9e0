"""What creatures want. A hunger is a want at the party's expense, and needs a hostile reaction."""

from collections.abc import Sequence

from ..chance import Stream
from ..model.encounter import Encounter, Reaction
from ..model.reactions import reaction_spans
from .draw import is_made_from, pick_unused
from .scene import Scene

_HUNGER_CHANCE = 50


def ends_hostile(scene: Scene, reactions: Sequence[Reaction]) -> bool:
    spans = reaction_spans(scene.rules.rulebook.encounters)
    return bool(reactions) and any(rule.hostile and reactions[-1].roll in rolls for rolls, rule in spans)


def pick_want(scene: Scene, reactions: Sequence[Reaction], stream: Stream, used: set[str]) -> str:
    """Return a want that suits the reactions, not yet expanded."""
    texts, hungers = scene.texts.wants, scene.texts.hungers
    if hungers and ends_hostile(scene, reactions) and (not texts or stream.chance(_HUNGER_CHANCE)):
        texts = hungers
    return pick_unused(texts, stream, used) if texts else ""


def has_hunger(scene: Scene, encounter: Encounter) -> bool:
    """Return whether the encounter's want is one of its creature's hungers, in either tone."""
    blocks = filter(None, (scene.creature.wry, scene.creature.grim))
    return any(is_made_from(encounter.wants, hunger) for each in blocks for hunger in each.hungers)
