"""All that a zine rolled, kept as JSON beside it. Entries are only ever added."""

from typing import Any

import msgspec
from msgspec import Struct

from .. import validation
from ..errors import HackpressError, Location, warn
from ..files import write_atomically
from ..jobs.saved_files import check_format, document_from_json, read_json, to_json
from ..model.document import FORMAT, Document
from ..model.saved_rules import SavedRules
from .settings import ZineSettings

_KIND = "zine"


class FrozenFile(Struct):
    """`game` is the variant and its modules. A block has `rules` of its own only where they differ."""

    game: tuple[str, ...]
    seed: str
    terms: dict[str, str]
    rules: SavedRules
    rolls: dict[str, str | int] = {}
    blocks: dict[str, dict[str, Any]] = {}
    # The rolls that are fitted into their sentences, each with the first word that may lose its capital.
    fitted: dict[str, str] = {}


class FrozenRolls:
    """The rolls in a zine's frozen file, if it has one, and those that this build would add to it."""

    def __init__(self, settings: ZineSettings) -> None:
        self._settings = settings
        self.path = settings.folders.find_path(f"{settings.source.path.stem}.frozen.json")
        self._raw, self.file = self._read()
        self.new_rolls: dict[str, str] = {}
        self.new_fitted: dict[str, str] = {}
        self.new_blocks: dict[str, Document] = {}
        self.used_count = 0
        if self.file:
            self._check_game_and_seed(self.file)

    def _read(self) -> tuple[dict[str, Any], FrozenFile | None]:
        """Return the file both as plain JSON and checked."""
        if not self.path.exists():
            return {}, None
        raw = read_json(self.path)
        if not isinstance(raw, dict) or raw.get("kind") != _KIND:
            hint = "Move the file away."
            raise HackpressError("these are not a zine's frozen rolls.", hint=hint, at=self.path)
        check_format(raw.get("format"), Location(self.path))
        try:
            return raw, validation.convert(raw, FrozenFile)
        except msgspec.ValidationError:
            problems = [
                problem.in_file(self.path)
                for problem in validation.find_problems(raw, FrozenFile)
                if problem.code != validation.UNKNOWN_KEY or len(problem.location.keys) > 1
            ]
            raise HackpressError(*problems) from None

    def _check_game_and_seed(self, file: FrozenFile) -> None:
        game_ids = self._settings.game_ids
        if list(file.game) != game_ids:
            frozen_game = " with ".join(file.game)
            current_game = " with ".join(game_ids)
            raise HackpressError(
                f"these rolls are for {frozen_game}, and the zine is now for {current_game}.",
                hint="Move the file away to roll anew, or change its 'game' to keep them.",
                at=self.path,
            )
        if file.seed != self._settings.seed:
            warn(
                f"{self.path} keeps its rolls from seed {file.seed}.", hint="Move it away to roll them anew."
            )

    @property
    def saved_rules(self) -> SavedRules:
        return self.file.rules if self.file else self._settings.rules.saved

    @property
    def terms(self) -> dict[str, str]:
        return self.file.terms if self.file else self._settings.rules.terms

    @property
    def seeds(self) -> list[str]:
        """The seeds that the printed rolls came from."""
        if not (self.file and self.used_count):
            return [self._settings.seed]
        if self.new_count and self.file.seed != self._settings.seed:
            return [self.file.seed, self._settings.seed]
        return [self.file.seed]

    @property
    def new_count(self) -> int:
        return len(self.new_rolls) + len(self.new_blocks)

    def use_roll(self, key: str) -> str | None:
        """Return a frozen roll and count it as used, or return None if there is none."""
        if not self.file or key not in self.file.rolls:
            return None
        self.used_count += 1
        return str(self.file.rolls[key])

    def lowerable_word(self, key: str) -> str | None:
        """Return what `fitted` has for a roll, frozen or new, or None if it is printed just as it is."""
        return self.new_fitted.get(key, self.file.fitted.get(key) if self.file else None)

    def use_block(self, key: str) -> Document | None:
        """Return a frozen block and count it as used, or return None if there is none."""
        if document := self.block(key):
            self.used_count += 1
        return document

    def block(self, key: str) -> Document | None:
        if not self.file or key not in self.file.blocks:
            return None
        raw = {"rules": self._raw["rules"], **self.file.blocks[key]}
        return document_from_json(raw, Location(self.path, keys=(key,)))

    def save(self) -> bool:
        """Add what is new to the file, and return whether it was written."""
        raw, file = self._read()  # It may have been edited since the build began.
        if file and not self.new_count:
            return False
        raw = raw or {
            "format": FORMAT,
            "kind": _KIND,
            "game": self._settings.game_ids,
            "seed": self._settings.seed,
            "rolls": {},
            "blocks": {},
            "terms": self.terms,
            "rules": msgspec.json.decode(msgspec.json.encode(self.saved_rules, enc_hook=str)),
        }
        for key, text in self.new_rolls.items():
            raw.setdefault("rolls", {}).setdefault(key, text)
        for key, word in self.new_fitted.items():
            raw.setdefault("fitted", {})[key] = word
        for key, document in self.new_blocks.items():
            block = msgspec.json.decode(to_json(document))
            # Paths of this computer have no place in a file that travels with the zine.
            block.pop("folders", None)
            block["options"].pop("table", None)
            if block["rules"] == raw["rules"]:
                del block["rules"]
            raw.setdefault("blocks", {}).setdefault(key, block)
        return write_atomically(self.path, msgspec.json.format(msgspec.json.encode(raw), indent=2) + b"\n")
