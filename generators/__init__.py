"""Characters, encounters and zines for The Black Hack and its hacks.

Only the names in `__all__` are public. Each is imported when first used, so that a worker starts fast.
"""

# Nothing is imported here, not even `typing`: a Ctrl-C before `cli.main` has begun would give a traceback.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from .errors import HackpressError, HackpressWarning, OptionError
    from .jobs.changes import add_characters, add_encounters, add_loot, add_npcs, drop, reroll
    from .jobs.documents import load, load_party, render, save
    from .jobs.editing import edit
    from .jobs.leveling import level_up
    from .jobs.rolls import roll_dice
    from .jobs.threat import rate_threat
    from .kinds.catalog.commands import catalog
    from .kinds.characters.commands import blank_sheets, roll_characters, roll_party
    from .kinds.dungeon_command import roll_dungeon
    from .kinds.encounters.dealing import roll_encounters
    from .kinds.handout import roll_handout
    from .kinds.hoards import roll_loot
    from .kinds.sandbox.npcs import roll_npcs
    from .kinds.sandbox.region import roll_region
    from .kinds.sandbox.town import roll_town
    from .model.catalog import Catalog
    from .model.document import Characters, Document, Encounters, Handout, Hoards
    from .model.dungeon import Dungeon
    from .model.npc import Npcs
    from .model.region import Region
    from .model.town import Town
    from .rules import Rules, load_rules
    from .version import VERSION as __version__
    from .zine.build import build_zine
    from .zine.from_roll.folder import new_zine

__all__ = [
    "Catalog",
    "Characters",
    "Document",
    "Dungeon",
    "Encounters",
    "HackpressError",
    "HackpressWarning",
    "Handout",
    "Hoards",
    "Npcs",
    "OptionError",
    "Region",
    "Rules",
    "Town",
    "__version__",
    "add_characters",
    "add_encounters",
    "add_loot",
    "add_npcs",
    "blank_sheets",
    "build_zine",
    "catalog",
    "drop",
    "edit",
    "level_up",
    "load",
    "load_party",
    "load_rules",
    "new_zine",
    "rate_threat",
    "render",
    "reroll",
    "roll_characters",
    "roll_dice",
    "roll_dungeon",
    "roll_encounters",
    "roll_handout",
    "roll_loot",
    "roll_npcs",
    "roll_party",
    "roll_region",
    "roll_town",
    "save",
]

# Searched in this order for a public name.
_MODULES = (
    "errors",
    "rules",
    "model.document",
    "model.dungeon",
    "model.catalog",
    "model.npc",
    "model.town",
    "model.region",
    "kinds.characters.commands",
    "kinds.encounters.dealing",
    "kinds.hoards",
    "kinds.handout",
    "kinds.dungeon_command",
    "kinds.catalog.commands",
    "kinds.sandbox.npcs",
    "kinds.sandbox.town",
    "kinds.sandbox.region",
    "jobs.changes",
    "jobs.documents",
    "jobs.editing",
    "jobs.leveling",
    "jobs.rolls",
    "jobs.threat",
    "zine.build",
    "zine.from_roll.folder",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module  # noqa: PLC0415

        if name == "__version__":
            return import_module(".version", __name__).VERSION
        for module in _MODULES if name in __all__ else ():
            if found := getattr(import_module(f".{module}", __name__), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
