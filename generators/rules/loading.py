"""From a variant and its modules to the rules in force."""

import dataclasses
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast, get_args

from msgspec.structs import replace

from .. import validation
from ..chance import Stream
from ..errors import HackpressError, Location, OptionError, Problem, check_choice, mention
from ..mechanics.compatibility import provided_by
from ..model.rulebook import Rulebook, World
from ..model.saved_rules import SavedRules
from ..model.tone import TONES, Tone, ToneChoice
from ..reader import SUFFIXES, Table, expand
from ..words import join_words, slug
from .bestiary import read_bestiary
from .layers import BUILT_IN_FOLDER, DEFAULT_VARIANT, Layer, RulesFile, find_layer, inheritance_chain
from .merge import MergedRules
from .resolve import resolve_rulebook, saved_part, terms_of, with_reactions_by_name
from .table_registry import BESTIARY, TableRegistry
from .terms import fill_terms, in_currency
from .validating import split_off_world, validate_merged

IdOrFolder = str | os.PathLike[str]


@dataclass(frozen=True, eq=False)
class Rules:
    """The rules in force. Only `variant` and `modules` are public."""

    variant: str
    modules: tuple[str, ...]
    layers: tuple[Layer, ...]
    rulebook: Rulebook
    terms: dict[str, str]
    tables: TableRegistry
    checked_world: World | None
    find_table: Callable[[str], Table] | None = None  # For {table:name}, if not `tables.find`.
    tone: ToneChoice | None = None  # None as loaded: see `in_tone`.
    as_loaded: "Rules | None" = None  # Of rules in a tone, so that the world is read once.

    def in_tone(self, tone: str | None = None) -> "Rules":
        """Return the rules with only the table rows of a tone: by default their own, or the variant's."""
        if tone is None:
            tone = self.tone or self.rulebook.tone
        if tone == self.tone:
            return self
        if tone not in self._by_tone:
            check_choice(mention("tone"), tone, get_args(ToneChoice))
            self._by_tone[tone] = dataclasses.replace(
                self,
                tone=cast(ToneChoice, tone),
                tables=self.tables.in_tone(tone),
                as_loaded=self.as_loaded or self,
            )
        return self._by_tone[tone]

    def in_one_tone(self, seed: str, only: Tone | None = None) -> "Rules":
        """Return the rules for one card, character or site. Under mixed, its seed draws the tone.

        `only` is the tone of a creature or theme that has just one, and takes the place of the draw.
        """
        rules = self.in_tone()
        return rules if rules.one_tone else rules.in_tone(only or Stream(seed, "tone").pick(TONES))

    def for_entry(self, seed: str, tone: Tone | None) -> "Rules":
        """Return the rules for changing a saved entry, which keeps its tone. An older one has none."""
        return self.in_tone(tone).in_one_tone(seed)

    @property
    def one_tone(self) -> Tone | None:
        """The tone, unless it is mixed or not yet chosen."""
        return None if self.tone == "mixed" else self.tone

    @cached_property
    def _by_tone(self) -> dict[str, "Rules"]:
        return {}

    @cached_property
    def saved(self) -> SavedRules:
        return saved_part(self.rulebook)

    @cached_property
    def folders(self) -> dict[str, str]:
        """The paths of the user's own variant and modules, by id."""
        named = (self.variant, *self.modules)
        return {
            layer.id: str(layer.folder.resolve()) for layer in self.layers if layer.own and layer.id in named
        }

    @cached_property
    def world(self) -> World:
        """The creatures and dungeon themes. Without homebrew, they are read when first needed."""
        if self.checked_world is not None:
            return self.checked_world
        if self.as_loaded is not None:
            return self.as_loaded.world
        _, raw_world = split_off_world(_merge_layers(self.layers, world=True).data)
        world: World = validation.convert(raw_world, World)
        return world

    @cached_property
    def plots(self) -> World:
        """The world with its factions and mysteries. Without homebrew, it has only those."""
        if self.checked_world is not None or self.as_loaded is not None:
            return self.checked_world or cast(Rules, self.as_loaded).plots
        merged = MergedRules()
        for layer in self.layers:
            merged.add(layer, layer.sandbox_files)
        plots: World = validation.convert(merged.data, World)
        return plots

    def expand_text(self, text: str, stream: Stream) -> str:
        """Return text with its dice and tables rolled and its terms filled in."""
        if "{" in text or "[[" in text:
            text = fill_terms(expand(text, stream, self.find_table or self.tables.find), self.terms)
        return in_currency(text, self.rulebook.words.coins)


def load_rules(variant: IdOrFolder = DEFAULT_VARIANT, modules: Iterable[IdOrFolder] = ()) -> Rules:
    """Merge a variant (an id or a folder) with modules and homebrew folders, and validate the whole."""
    chosen = find_layer("variants", variant)
    base = [Layer(BUILT_IN_FOLDER / "common"), *inheritance_chain(chosen)]
    named = [find_layer("modules", name) for name in ([modules] if isinstance(modules, str) else modules)]
    _check_includes(base)
    added = _compatible_modules(named, base)
    layers = (*base, *added)
    has_own = any(layer.own for layer in layers)
    merged = _merge_layers(layers, world=has_own, plots=has_own)
    tables = TableRegistry(layers, _printed_tables(merged.data))
    rulebook, world = validate_merged(merged, tables, layers)
    credits = [layer.info.credit for layer in reversed(base) if layer.info.credit]
    credit = chosen.info.credit
    if not credit and credits:
        credit = f"after {credits[0]}"
    rulebook = replace(
        rulebook,
        name=chosen.info.name,
        credit=credit,
        modules={layer.id: layer.info.name for layer in added},
    )
    terms = terms_of(rulebook)
    if _has_own_reactions(merged, tables):
        rulebook = with_reactions_by_name(rulebook)
    return Rules(
        variant=chosen.id,
        modules=tuple(layer.id for layer in added),
        layers=layers,
        rulebook=resolve_rulebook(rulebook, terms, tables),
        terms=terms,
        tables=tables,
        checked_world=world if has_own else None,
    )


def stat_order(variant: IdOrFolder, modules: Iterable[IdOrFolder]) -> list[str]:
    """Return a game's stats in their order, without reading more of it than its TOML."""
    layers = [*inheritance_chain(find_layer("variants", variant))]
    layers += [find_layer("modules", module) for module in modules]
    stats = _merge_layers([Layer(BUILT_IN_FOLDER / "common"), *layers], world=False).data.get("stats")
    return list(stats) if isinstance(stats, dict) else []


def _compatible_modules(named: list[Layer], base: list[Layer]) -> list[Layer]:
    """Return the modules to add, each once: built-in ones by id, then the user's folders as named.

    Raise an `OptionError` if one does not fit the variant or another module.
    """
    present = {layer.folder.resolve() for layer in base}
    unique = {layer.folder.resolve(): layer for layer in named if layer.folder.resolve() not in present}
    added = sorted(unique.values(), key=lambda layer: (layer.own, "" if layer.own else layer.id))
    ids = [layer.id for layer in (*base, *added)]
    provided = _provided_mechanics(_merge_layers(base, world=False).data) if added else set()
    variant = base[-1].info.name
    refusals = []
    for layer in added:
        if missing := [need.replace("-", " ") for need in layer.info.needs if need not in provided]:
            refusals.append(
                Problem(f"The module {layer.id} needs {join_words(missing)}, which {variant} does not have.")
            )
        for rival in layer.info.conflicts:
            if rival in ids[: ids.index(layer.id)] or (rival in ids and layer.own):
                refusals.append(
                    Problem(f"{rival} and {layer.id} change the same rule in different ways.", "Choose one.")
                )
        if layer.own and ids.count(layer.id) > 1:
            refusals.append(
                Problem(
                    "another variant or module in use has this name.",
                    "Rename it.",
                    location=Location(layer.folder),
                )
            )
    if refusals:
        raise OptionError(*refusals)
    return added


def _check_includes(base: list[Layer]) -> None:
    """Check that each module that a user's variant includes fits it, as a named module must."""
    for variant in [layer for layer in base if layer.own and layer.info.includes]:
        wanted = set(map(slug, variant.info.includes))
        included = [layer for layer in base if not layer.own and layer.id in wanted]
        try:
            _compatible_modules(
                included, [layer for layer in base[: base.index(variant) + 1] if layer not in included]
            )
        except OptionError as error:
            variant.problems += error.details_at(variant.locate("includes"))


def _provided_mechanics(data: dict[str, Any]) -> set[str]:
    """Return what a module may need: the kinds of health and armor, and the sections that have entries."""
    health, armor = (
        data[key].get("kind") if isinstance(data.get(key), dict) else "" for key in ("health", "armor")
    )
    kinds = provided_by(str(health), str(armor))
    return kinds | {key for key, section in data.items() if section}


def _merge_layers(layers: Iterable[Layer], *, world: bool, plots: bool = False) -> MergedRules:
    merged = MergedRules()
    for layer in layers:
        merged.add(
            layer,
            [*layer.files, *(layer.world_files if world else ()), *(layer.sandbox_files if plots else ())],
        )
        if world and layer.own:
            merged.add_files(_read_bestiaries(layer, merged))
    return merged


def _read_bestiaries(layer: Layer, merged: MergedRules) -> list[RulesFile]:
    encounters = merged.data.get("encounters")
    habitats = encounters.get("habitats") if isinstance(encounters, dict) else None
    habitats = list(map(str, habitats)) if isinstance(habitats, list) else []
    gear = merged.data.get("gear")
    read = []
    for path in layer.paths:
        if slug(path.stem) == BESTIARY and path.suffix.lower() in SUFFIXES:
            try:
                read.append(read_bestiary(path, habitats, gear if isinstance(gear, dict) else ()))
            except HackpressError as error:
                merged.problems += error.details
    return read


def _printed_tables(data: dict[str, Any]) -> set[str]:
    """Return the tables that are printed as part of a rule."""
    reference = data.get("reference")
    rules = reference.values() if isinstance(reference, dict) else ()
    return {slug(str(rule.get("table", ""))) for rule in rules if isinstance(rule, dict)}


def _has_own_reactions(merged: MergedRules, tables: TableRegistry) -> bool:
    """Return whether a folder changed the reactions, so that our table of them no longer holds."""
    keys = ("reactions", "reaction_dice")
    return any(merged.is_set_by_user(("encounters", key)) for key in keys) and not tables.has_users_file(
        "reactions"
    )
