"""A dungeon for a virtual tabletop. Under `player_map`, the files hold only what the players' map does."""

from ..maps.plan import without_secrets
from ..model.dungeon import Dungeon, current_plan
from ..publish.exported import Exported
from ..slots import fill
from ..tabletops.battle_map import BattleMap, battle_map
from ..tabletops.foundry_journal import journal
from ..tabletops.foundry_scene import scene
from ..tabletops.universal_vtt import universal_vtt
from ..views.dungeon import dungeon_key, dungeon_title
from .exports import FOUNDRY, Export


def _battle_map(dungeon: Dungeon, dpi: int | None) -> BattleMap:
    plan = current_plan(dungeon)
    return battle_map(without_secrets(plan) if dungeon.options.player_map else plan, dpi)


def _for_foundry(dungeon: Dungeon, dpi: int | None) -> Exported:
    board, title, for_gm = _battle_map(dungeon, dpi), dungeon_title(dungeon), not dungeon.options.player_map
    units = fill(dungeon.rules.words.feet, number="").strip()
    files = {"-scene.json": scene(title, board, units, numbered=for_gm)}
    if for_gm:
        files["-journal.json"] = journal(title, dungeon_key(dungeon).blocks)
    return Exported(files, {board.picture_name: board.png})


TABLETOP_EXPORTS = (
    Export(
        "dd2vtt",
        "Universal VTT",
        "The map with its walls and doors, for Owlbear Rodeo, Roll20, MapTool and others.",
        lambda dungeon, dpi: universal_vtt(_battle_map(dungeon, dpi)),
    ),
    Export(FOUNDRY, "Foundry", "A Scene with its picture, and a JournalEntry of the key.", _for_foundry),
)
