"""A group of creatures, and text that agrees with it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from ..chance import Stream, dice
from ..mechanics import health_of
from ..model.encounter import Encounter
from ..model.rulebook import Creature, CreatureTexts
from ..reader import Row
from ..rules import Rules
from ..rules.tones import texts_in_tone
from ..words import lower_title, plural_of
from .details import UsedResults
from .draw import draw_row, row_fits

_SINGULAR_OR_PLURAL = re.compile(r"\{([^{}/:]*)/([^{}/:]*)\}")  # Such as {is/are}.


@dataclass(frozen=True)
class Scene:
    rules: Rules
    creature: Creature
    hd: int
    number: int
    habitat: str
    allies: tuple["Scene", ...] = ()  # The further creatures of a mixed group.

    def __post_init__(self) -> None:
        object.__setattr__(self, "hd", min(self.hd, self.rules.rulebook.foes.most_hd or self.hd))

    @cached_property
    def fit_words(self) -> frozenset[str]:
        """The words that a Fits cell may ask for."""
        words = {self.creature.mind, self.habitat, *self.creature.tags}
        if self.number > 1:
            words.add("group")
        elif not self.allies:
            words.add("alone")
        if self.creature.money:
            words.add("money")
        if self.is_unique:
            words.add("unique")
        return frozenset(words)

    @cached_property
    def is_unique(self) -> bool:
        """Whether it is one of a kind: tagged so, or only ever met alone."""
        return "unique" in self.creature.tags or self.number == dice(self.creature.number).high == 1

    @cached_property
    def texts(self) -> CreatureTexts:
        return texts_in_tone(self.creature, self.rules.tone)

    @property
    def rank_and_file(self) -> "Scene":
        """The most numerous member, of whose kind any reinforcements are."""
        return max((self, *self.allies), key=lambda each: each.number)

    def noun(self, number: int) -> str:
        """Return what a sentence calls the group: of "Succubus or Incubus", the first name alone."""
        name = self.creature.name if number == 1 else self.creature.plural or plural_of(self.creature.name)
        return lower_title(name).partition(" or ")[0].removeprefix("human ")

    def draw_row(
        self, table: str, stream: Stream, used: UsedResults, suits: Callable[[Row], bool] | None = None
    ) -> Row:
        """Draw a row that fits the group. One with a State, such as asleep, comes up only if it `suits`."""

        def fits(row: Row) -> bool:
            return row_fits(row, self.fit_words) and (suits(row) if suits else not row.cell("State"))

        return draw_row(self.rules.tables.find_or_blank(table), stream, fits, used[table])

    def expand_text(self, text: str, stream: Stream) -> str:
        """Return the text rolled and filled in, with its nouns, verbs and pronouns fitted to the group."""
        if "{" not in text:
            return self.rules.expand_text(text, stream)
        is_alone = self.number == 1
        is_it = is_alone and "folk" not in self.creature.tags
        text = _SINGULAR_OR_PLURAL.sub(
            lambda pair: pair[1 if is_alone else 2], self.rules.expand_text(text, stream)
        )
        words = self.rules.rulebook.words
        text = text.replace("{them}", words.it if is_it else words.them)
        text = text.replace("{their}", words.its if is_it else words.their)
        pronoun = "It" if is_it else "They"
        text = text.replace("{They}", "The {creature}" if is_alone and not is_it else pronoun)
        return text.replace("{creature}", self.noun(self.number))

    def roll_hit_points(self, number: int, stream: Stream) -> tuple[int, ...]:
        return health_of(self.rules.rulebook).roll_creature_hp(
            self.hd, self.creature.hp, number, stream, self.creature.wears
        )

    def bare_encounter(self, creature_id: str, stream: Stream) -> Encounter:
        """Return the group with all that a fight needs, and nothing of the scene."""
        creature = self.creature
        rulebook = self.rules.rulebook
        has_hit_points = health_of(rulebook).creatures_have_hit_points
        specials = (
            replace(
                each,
                text=self.expand_text(each.text, stream),
                save=self.rules.terms.get(each.save, each.save),
            )
            for each in creature.specials
        )
        return Encounter(
            creature=creature_id,
            name=creature.name,
            hd=self.hd,
            number=self.number,
            hp_dice=creature.hp if has_hit_points else None,
            mind=creature.mind,
            weight=creature.weight,
            wears=tuple(each for each in creature.wears if each in rulebook.gear),
            attacks=creature.attacks if has_hit_points else (),
            specials=tuple(specials),
            armor=creature.armor,
            stats={self.rules.terms.get(stat, stat): value for stat, value in creature.stats.items()},
        )
