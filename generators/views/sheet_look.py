"""Which drawings a game's sheets have."""

from msgspec import Struct

from ..mechanics import stat_test_of
from ..model.saved_rules import SavedRules

# For a `[face]` that names only its style: the frame, the stats, health and armor.
_BY_STYLE = {
    "block": ("arch", "facets", "heart", "heater"),
    "round": ("dice", "soft", "heart", "buckler"),
    "poster": ("banner", "studded", "heart", "tower"),
    "ledger": ("tomb", "shaded", "drop", "heater"),
}


class SheetLook(Struct, frozen=True):
    """Each is the name of a drawing, or its last part."""

    frame: str = "arch"
    stat: str = "facets-d20"
    health: str = "heart"
    armor: str = "heater"

    @property
    def rule(self) -> str:
        return f"rule-{self.frame}"


def look_of(rules: SavedRules) -> SheetLook:
    face = rules.face
    frame, finish, health, armor = _BY_STYLE[face.style]
    die = "d100" if stat_test_of(rules).sides == 100 else "d20"
    return SheetLook(
        face.frame or frame, f"{face.stats or finish}-{die}", face.health or health, face.armor or armor
    )
