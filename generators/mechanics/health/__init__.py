"""Each way of taking harm, in a module of its own."""

from ...model.saved_rules import SavedRules
from .base import Health
from .dice_pools import DicePools
from .hit_points import HitPoints
from .vitality_die import VitalityDie
from .wounds import Wounds

# By the value of `health.kind` in a rules file.
HEALTH_KINDS: dict[str, type[Health]] = {
    "hit-points": HitPoints,
    "vitality-die": VitalityDie,
    "dice-pools": DicePools,
    "wounds": Wounds,
}


def health_of(rules: SavedRules) -> Health:
    return HEALTH_KINDS[rules.health.kind](rules)


__all__ = ["HEALTH_KINDS", "Health", "health_of"]
