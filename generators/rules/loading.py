"""From a variant and its modules to the rules in force."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from .. import shapes
from ..chance import Stream
from ..errors import HackpressError, OptionError
from ..reader import SUFFIXES, Table, expand
from ..words import listed, slug
from . import checks
from .book import Book
from .layers import BUILT_IN, Layer, RulesFile, find_layer, lineage
from .merge import Merged
from .schema import Rulebook, World
from .settle import saved_part, settle, terms_of
from .shelf import BESTIARY, Shelf
from .terms import fill, in_currency

DEFAULT_VARIANT = "black-hack"
Source = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Rules:
    """The rules in force. Only `variant` and `modules` are public."""

    variant: str
    modules: tuple[str, ...]
    layers: tuple[Layer, ...]
    book: Rulebook
    terms: dict[str, str]
    shelf: Shelf
    checked_world: World | None
    find_table: Callable[[str], Table] | None = None  # For {table:name}, where it is not the shelf.

    @cached_property
    def saved(self) -> Book:
        return saved_part(self.book)

    @cached_property
    def folders(self) -> dict[str, str]:
        """Where the user's own variant and modules are."""
        named = (self.variant, *self.modules)
        return {
            layer.id: str(layer.folder.resolve()) for layer in self.layers if layer.own and layer.id in named
        }

    @cached_property
    def world(self) -> World:
        if self.checked_world is not None:
            return self.checked_world
        world: World = shapes.convert(_split(_merge(self.layers, world=True).data)[1], World)
        return world

    def say(self, text: str, stream: Stream) -> str:
        """Text with its dice and tables rolled and its terms filled in."""
        if "{" in text:
            text = fill(expand(text, stream, self.find_table or self.shelf.find), self.terms)
        return in_currency(text, self.book.words.coins)


def load_rules(variant: Source = DEFAULT_VARIANT, modules: Iterable[Source] = ()) -> Rules:
    """Merge a variant (an id or a folder) with modules and homebrew folders, and validate the whole."""
    chosen = find_layer("variants", variant)
    base = [Layer(BUILT_IN / "common"), *lineage(chosen)]
    named = [find_layer("modules", name) for name in ([modules] if isinstance(modules, str) else modules)]
    _check_includes(base)
    added = _fitting(named, base)
    layers = (*base, *added)
    has_own = any(layer.own for layer in layers)
    merged, shelf = _merge(layers, world=has_own), Shelf(layers)
    book, world = _validate(merged, shelf, layers)
    credits = [layer.about.credit for layer in reversed(base) if layer.about.credit]
    book = replace(
        book,
        name=chosen.about.name,
        credit=chosen.about.credit or (f"after {credits[0]}" if credits else ""),
        modules={layer.id: layer.about.name for layer in added},
    )
    terms = terms_of(book)
    return Rules(
        variant=chosen.id,
        modules=tuple(layer.id for layer in added),
        layers=layers,
        book=settle(book, terms, shelf),
        terms=terms,
        shelf=shelf,
        checked_world=world if has_own else None,
    )


def _fitting(named: list[Layer], base: list[Layer]) -> list[Layer]:
    """Our modules in a fixed order, then the user's folders as named; each once, and each fitting."""
    present = {layer.folder.resolve() for layer in base}
    unique = {layer.folder.resolve(): layer for layer in named if layer.folder.resolve() not in present}
    added = sorted(unique.values(), key=lambda layer: (layer.own, "" if layer.own else layer.id))
    ids = [layer.id for layer in (*base, *added)]
    has = _mechanics(_merge(base, world=False).data) if added else set()
    variant, refusals = base[-1].about.name, []
    for layer in added:
        if lacking := [need.replace("-", " ") for need in layer.about.needs if need not in has]:
            refusals.append(f"The module {layer.id} needs {listed(lacking)}, which {variant} does not have.")
        for rival in layer.about.conflicts:
            if rival in ids[: ids.index(layer.id)] or (rival in ids and layer.own):
                refusals.append(f"{rival} and {layer.id} change the same rule in different ways. Choose one.")
        if layer.own and ids.count(layer.id) > 1:
            refusals.append(f"{layer.folder}: another variant or module in use has this name. Rename it.")
    if refusals:
        raise OptionError(*refusals)
    return added


def _check_includes(base: list[Layer]) -> None:
    """A module that a user's variant has built in must fit it, like one that is named."""
    for variant in [layer for layer in base if layer.own and layer.about.includes]:
        wanted = set(map(slug, variant.about.includes))
        included = [layer for layer in base if not layer.own and layer.id in wanted]
        try:
            _fitting(included, [layer for layer in base[: base.index(variant) + 1] if layer not in included])
        except OptionError as error:
            variant.problems += [f"{variant.locate('includes')}: {cause}" for cause in error.problems]


def _mechanics(data: dict[str, Any]) -> set[str]:
    """What a module may need: a kind of health or armor, or a section that has entries."""
    health, armor = (
        data[key].get("kind") if isinstance(data.get(key), dict) else "" for key in ("health", "armor")
    )
    kinds = {str(health), "armor-points" if armor in ("points", "saves") else f"armor-{armor}"}
    if health == "vitality-die":
        kinds.add("hit-points")  # Creatures keep theirs.
    return kinds | {key for key, section in data.items() if section}


def _merge(layers: Iterable[Layer], *, world: bool) -> Merged:
    merged = Merged()
    for layer in layers:
        merged.add(layer, [*layer.files, *(layer.world_files if world else ())])
        if world and layer.own:
            merged.add_files(_bestiaries(layer, merged))
    return merged


def _bestiaries(layer: Layer, merged: Merged) -> list[RulesFile]:
    from .bestiary import read_bestiary

    meeting = merged.data.get("encounters")
    habitats = meeting.get("habitats") if isinstance(meeting, dict) else None
    read = []
    for path in layer.paths:
        if slug(path.stem) == BESTIARY and path.suffix.lower() in SUFFIXES:
            try:
                read.append(
                    read_bestiary(path, list(map(str, habitats)) if isinstance(habitats, list) else [])
                )
            except HackpressError as error:
                merged.problems += error.problems
    return read


def _split(data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    world = {key: data[key] for key in World.__struct_fields__ if key in data}
    return {key: value for key, value in data.items() if key not in world}, world


def _validate(merged: Merged, shelf: Shelf, layers: tuple[Layer, ...]) -> tuple[Rulebook, World]:
    raw_book, raw_world = _split(merged.data)
    own = [layer for layer in layers if layer.own]
    if "stats" not in raw_book and "tests" not in raw_book:
        mend = f'Add extends = "{DEFAULT_VARIANT}" to a TOML file there, or use the folder with --with.'
        cause = f"{own[0].folder}: this is not a whole variant. {mend}"
        raise HackpressError(*([problem for layer in own for problem in layer.problems] or [cause]))
    book, world = merged.sound(raw_book, Rulebook), merged.sound(raw_world, World)
    if book is not None and world is not None and own:
        for place, cause in (
            *checks.mechanics(book),
            *checks.references(book, shelf),
            *checks.lacking_terms(book, merged.is_ours),
            *checks.rolls_in_text(world, shelf, merged.is_ours),
        ):
            merged.report(place, cause)
        for place, cause in checks.loose_references(book, world):
            if not merged.is_ours(place):
                merged.report(place, cause)
    wanted = [book.making.backgrounds, *(rule.table for rule in book.reference.values())] if book else []
    problems = [problem for layer in layers for problem in layer.problems] + merged.problems
    if problems := problems + (shelf.check_own(wanted) if own else []):
        raise HackpressError(*dict.fromkeys(problems))
    assert book is not None and world is not None
    return book, world
