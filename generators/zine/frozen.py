"""All that a zine rolled, kept as JSON beside it. Entries are only ever added."""

from pathlib import Path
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

KIND = "zine"


class FrozenFile(Struct):
    """`game` is the variant and its modules. A block has `rules` of its own only where they differ."""

    game: tuple[str, ...]
    seed: str
    terms: dict[str, str]
    rules: SavedRules
    rolls: dict[str, str | int] = {}
    blocks: dict[str, dict[str, Any]] = {}


def frozen_path(source: Path) -> Path:
    return source.with_name(f"{source.stem}.frozen.json")


class FrozenRolls:
    def __init__(self, choices: ZineSettings) -> None:
        self.choices = choices
        self.path = choices.folders.path(frozen_path(choices.source.path).name)
        self.raw, self.kept = self._read()
        self.new_rolls: dict[str, str] = {}
        self.new_blocks: dict[str, Document] = {}
        self.used = 0
        if self.kept and list(self.kept.game) != choices.game_ids:
            then, now = (" with ".join(ids) for ids in (self.kept.game, choices.game_ids))
            raise HackpressError(
                f"{self.path}: these rolls are for {then}, and the zine is now for {now}. "
                "Move the file away to roll anew, or change its 'game' to keep them."
            )
        if self.kept and self.kept.seed != choices.seed:
            warn(f"{self.path} keeps its rolls from seed {self.kept.seed}. Move it away to roll them anew.")

    def _read(self) -> tuple[dict[str, Any], FrozenFile | None]:
        if not self.path.exists():
            return {}, None
        raw = read_json(self.path)
        if not isinstance(raw, dict) or raw.get("kind") != KIND:
            raise HackpressError(f"{self.path}: these are not a zine's frozen rolls. Move the file away.")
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

    @property
    def saved_rules(self) -> SavedRules:
        return self.kept.rules if self.kept else self.choices.rules.saved

    @property
    def terms(self) -> dict[str, str]:
        return self.kept.terms if self.kept else self.choices.rules.terms

    @property
    def seeds(self) -> list[str]:
        """Those that the printed rolls came from."""
        old = [self.kept.seed] if self.kept and self.used else []
        return list(dict.fromkeys(old + [self.choices.seed] * bool(self.fresh or not old)))

    @property
    def fresh(self) -> int:
        return len(self.new_rolls) + len(self.new_blocks)

    def roll(self, key: str) -> str | None:
        if not self.kept or key not in self.kept.rolls:
            return None
        self.used += 1
        return str(self.kept.rolls[key])

    def block(self, key: str) -> Document | None:
        if not self.kept or key not in self.kept.blocks:
            return None
        self.used += 1
        return document_from_json(
            {"rules": self.raw["rules"], **self.kept.blocks[key]}, Location(self.path, keys=(key,))
        )

    def save(self) -> bool:
        """Add what is new, if anything is. The file is read again, as it may have been edited meanwhile."""
        raw, kept = self._read()
        if kept and not self.fresh:
            return False
        raw = raw or {
            "format": FORMAT,
            "kind": KIND,
            "game": self.choices.game_ids,
            "seed": self.choices.seed,
            "rolls": {},
            "blocks": {},
            "terms": self.terms,
            "rules": msgspec.json.decode(msgspec.json.encode(self.saved_rules, enc_hook=str)),
        }
        for key, text in self.new_rolls.items():
            raw.setdefault("rolls", {}).setdefault(key, text)
        for key, document in self.new_blocks.items():
            entry = msgspec.json.decode(to_json(document))
            # Paths of this computer have no place in a file that travels with the zine.
            entry.pop("folders", None)
            entry["options"].pop("table", None)
            if entry["rules"] == raw["rules"]:
                del entry["rules"]
            raw.setdefault("blocks", {}).setdefault(key, entry)
        return write_atomically(self.path, msgspec.json.format(msgspec.json.encode(raw), indent=2) + b"\n")
