"""The limits, with the numbers that the product holds to."""

from hackpress import limits
from hackpress.fights.setup import MAX_PER_SIDE
from hackpress.maps.hexes.grid import MAX_RADIUS, MIN_RADIUS
from hackpress.model.encounter import MAX_ALLIES
from hackpress.reader.cells import MAX_CELLS

from .markdown import table


def _megabytes(size: int) -> str:
    return f"{size // 2**20:,} MB"


def _millions(pixels: int) -> str:
    return f"{pixels // 10**6:,} million"


def limit_tables() -> str:
    groups: dict[str, dict[str, int | str]] = {
        "Rolls": {
            "Characters, encounters, hoards or rolls of dice at a time (`--count`)": limits.MAX_COUNT,
            "People, places, sites and factions in one file": limits.MAX_NPCS,
            "`--level`": limits.MAX_LEVEL,
            "A creature's Hit Dice": limits.MAX_HD,
            "Rooms in a dungeon": limits.MAX_ROOMS,
            "A region's `--radius`": f"{MIN_RADIUS} to {MAX_RADIUS}",
            "Kinds of ally in one mixed group": MAX_ALLIES,
            "Fighters on one side of a fight": MAX_PER_SIDE,
            "Fights that `threat` plays for one rating": limits.MAX_FIGHTS,
        },
        "Prints": {
            "Results in one PDF, one set of PNGs or one zine": limits.MAX_PDF_COUNT,
            "Tokens in one print": limits.MAX_TOKENS,
            "`--dpi`": f"{limits.MIN_DPI:,} to {limits.MAX_DPI:,}",
            "Pixels along one side of a picture": limits.MAX_PICTURE_SIDE,
            "Pixels in one picture": _millions(limits.MAX_PICTURE_PIXELS),
            "Pixels in all the pictures of one command": _millions(limits.MAX_PIXELS),
        },
        "Dice": {
            "Dice in one expression": limits.MAX_DICE,
            "Sides on a die": limits.MAX_SIDES,
            "Brackets inside brackets": f"{limits.MAX_BRACKETS} deep",
        },
        "Files": {
            "A table, a rules file or a Markdown file": _megabytes(limits.MAX_SOURCE_BYTES),
            "A saved JSON file": _megabytes(limits.MAX_SAVED_BYTES),
            "Cells that the rows and columns of a table's file span": MAX_CELLS,
            "Tables that roll on other tables": f"{limits.MAX_TABLE_DEPTH} deep",
            "Rolls on tables for one result": limits.MAX_TABLE_ROLLS,
        },
    }
    paragraphs = []
    for heading, rows in groups.items():
        cells = ((what, f"{most:,}" if isinstance(most, int) else most) for what, most in rows.items())
        paragraphs += [f"## {heading}", table(("What", "Limit"), cells)]
    return "\n\n".join(paragraphs)
