"""Which effects of features mean something under the rules in force."""

from ..model.saved_rules import SavedRules
from .health import health_of
from .stat_tests import stat_test_of


def why_idle(rules: SavedRules, effect: str | None) -> str:
    """Return why these rules leave an effect nothing to act on, or nothing if it works."""
    if effect not in ("keen", "quick", "shield-bash", "damage-pool"):
        return ""
    test, health = stat_test_of(rules), health_of(rules)
    if effect in ("keen", "shield-bash") and not test.rolls_to_hit:
        return "nobody rolls to hit"
    if effect == "keen" and rules.combat.criticals == "none":
        return "there are no criticals"
    if effect == "quick" and not test.players_defend:
        return "nobody rolls for initiative"
    if effect == "shield-bash" and not test.players_defend:
        return "foes roll, and players don't defend"
    if (effect == "shield-bash" and health.body_is_damage) or (
        effect == "damage-pool" and not health.has_damage_dice
    ):
        return f"health is of kind '{rules.health.kind}'"
    return ""
