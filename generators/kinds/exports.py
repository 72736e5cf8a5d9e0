"""How an export is declared: a format that only some kinds of document have."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..publish.exported import Exported
from ..publish.map_files import map_png, standalone_svg

MAP_PNG = "map-png"
FOUNDRY = "foundry"  # Its files end in .json, as saved rolls do.


@dataclass(frozen=True)
class Export:
    name: str  # As the `format` option takes it.
    label: str  # On its button.
    help: str
    make: Callable[[Any, int | None], Exported]  # Takes the document, and the dpi if one was asked for.
    needs_pango: bool = False


def map_exports(draw: Callable[[Any], str], usual_dpi: int) -> tuple[Export, Export]:
    """Return the two formats of a map alone. `draw` gives a document's map as an SVG."""

    def as_png(document: Any, dpi: int | None) -> Exported:
        return Exported({".png": map_png(draw(document), dpi, usual_dpi)})

    def as_svg(document: Any, dpi: int | None) -> Exported:
        return Exported({".svg": standalone_svg(draw(document))})

    return (
        Export(MAP_PNG, "Map as PNG", "The map alone, as a picture.", as_png, needs_pango=True),
        Export("svg", "Map as SVG", "The map alone, as a drawing that stays sharp at any size.", as_svg),
    )
