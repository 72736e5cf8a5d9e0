"""A GM's standing choices: the environment, over hackpress.toml in the working folder."""

import os
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from .. import shapes
from ..errors import HackpressError, OptionError, check_choice
from ..press.sizes import PAPERS, check_offset
from ..rules.layers import read_toml
from ..words import slug

NAME = "hackpress.toml"
_SPELLINGS = {"modules": "with", "back-offset": "back_offset"}


class Standing(Struct, frozen=True, forbid_unknown_fields=True):
    variant: str | None = None
    modules: tuple[str, ...] = field(name="with", default=())
    paper: str | None = None
    back_offset: tuple[float, ...] | None = None
    templates: str | None = None
    css: str | None = None


def offset_of(text: str) -> tuple[float, float]:
    try:
        across, down = (float(part) for part in text.replace("−", "-").split(","))
    except ValueError:
        raise OptionError(f"--back-offset takes two numbers of mm, as in 1.5,-2; not '{text}'.") from None
    check_offset((across, down))
    return across, down


def standing_choices(folder: Path = Path()) -> Standing:
    standing = _read(folder / NAME) if os.path.isfile(folder / NAME) else Standing()
    if paper := os.environ.get("HACKPRESS_PAPER"):
        check_choice("HACKPRESS_PAPER", slug(paper), PAPERS)
    variant = os.environ.get("HACKPRESS_VARIANT")
    paper = paper or standing.paper
    return replace(standing, variant=variant or standing.variant, paper=paper and slug(paper))


def _read(path: Path) -> Standing:
    file = read_toml(path)
    raw = {_SPELLINGS.get(key, key): value for key, value in file.data.items()}
    problems: list[shapes.Problem] = []
    if isinstance(raw.get("with"), str):
        raw["with"] = [raw["with"]]
    for key in raw.keys() & {"paper", "back_offset"}:
        try:
            if key == "paper":
                check_choice("it", slug(str(raw[key])), PAPERS)
            else:
                given = raw.pop(key)
                raw[key] = offset_of(",".join(map(str, given)) if isinstance(given, list) else str(given))
        except OptionError as error:
            problems.append(((key,), str(error)))
    if problems := sorted(problems + shapes.problems(raw, Standing), key=str):
        raise HackpressError(*(f"{file.locate(place)}: {cause}" for place, cause in problems))
    standing: Standing = shapes.convert(raw, Standing)
    return standing
