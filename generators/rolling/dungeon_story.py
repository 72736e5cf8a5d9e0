"""A site's story: what its holders are up to, its boss, its prize, the hook and the rumors."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from ..chance import Stream, dice
from ..model.dungeon import Boss, Rumor
from ..model.rulebook import Creature, DungeonTheme, Scheme, ThemeBoss, ThemePrize
from ..rules import Rules
from ..words import lower_title, plural_of
from .draw import draw_row, row_fits

_TRUE_RUMORS = 4
_FALSE_RUMORS = 2
_PRIZE_HOARDS = 2  # A prize that has no price is worth so many hoards.


@dataclass(frozen=True)
class Story:
    """Draws on a theme, for a site that this creature holds."""

    rules: Rules
    theme: DungeonTheme
    holder: str

    @cached_property
    def _holders(self) -> str:
        creature = self.rules.world.creatures.get(self.holder)
        name = (creature.plural or plural_of(creature.name)) if creature else self.holder.replace("-", " ")
        return lower_title(name)

    @cached_property
    def schemes(self) -> list[Scheme]:
        return [Scheme(text=each) if isinstance(each, str) else each for each in self.theme.holders]

    def expand(self, text: str, stream: Stream, prize: str = "") -> str:
        text = self.rules.expand_text(text, stream).replace("{creatures}", self._holders)
        return text.replace("{prize}", prize or self.rules.rulebook.words.the_prize)

    def scheme_of(self, now: str, prize: str) -> Scheme | None:
        """Return the scheme that a site's `now` tells of. One that the GM rewrote has none."""
        return next((each for each in self.schemes if self.expand(each.text, Stream(), prize) == now), None)

    def roll_rumors(self, stream: Stream, prize: str) -> tuple[Rumor, ...]:
        drawn = [(text, True) for text in stream.shuffled(self.theme.true_rumors)[:_TRUE_RUMORS]]
        drawn += [(text, False) for text in stream.shuffled(self.theme.false_rumors)[:_FALSE_RUMORS]]
        return tuple(
            Rumor(text=self.expand(text, stream, prize), true=true) for text, true in stream.shuffled(drawn)
        )

    def roll_hook(self, stream: Stream, prize: str) -> str:
        return self.expand(stream.pick(self.theme.hooks), stream, prize)

    def roll_prize(self, stream: Stream, level: int) -> ThemePrize:
        """Return a prize with its texts filled in. One with neither a price nor a power is given a price."""
        drawn = stream.pick(self.theme.prizes)
        prize = ThemePrize(name=drawn) if isinstance(drawn, str) else drawn
        value = prize.value
        if value is None and not prize.text:
            hoard = dice(self.rules.rulebook.loot.hoard_per_level).middle
            value = max(1, int(_PRIZE_HOARDS * hoard * level))
        name, text = (self.rules.expand_text(each, stream) for each in (prize.name, prize.text))
        return ThemePrize(name=name, value=value, text=text)

    def roll_boss(
        self,
        stream: Stream,
        scheme: Scheme | None,
        creature: Creature,
        room: int,
        taken: Collection[str] = (),
    ) -> Boss:
        """Return a boss who is such a creature. It is the scheme's own, unless one is `taken` already.

        A theme's bosses talk, so a beast gets a general one.
        """
        own = [scheme.boss] if scheme and scheme.boss else []
        own, others = ([each for each in some if each.name not in taken] for some in (own, self.theme.bosses))
        if creature.mind != "speaking" or not (own or others):
            boss = self._general_boss(stream, creature)
        else:
            boss = stream.pick(own if own and not taken else [*own, *others])
        texts = {key: self.expand(getattr(boss, key), stream) for key in ThemeBoss.__struct_fields__}
        return Boss(room=room, **texts)  # type: ignore[arg-type]

    def _general_boss(self, stream: Stream, creature: Creature) -> ThemeBoss:
        if "bosses" not in self.rules.tables:
            return ThemeBoss(name=self.rules.rulebook.words.nameless)
        words = {creature.mind, *creature.tags}
        row = draw_row(self.rules.tables.find("bosses"), stream, lambda row: row_fits(row, words))
        texts = {key.lower(): row.cell(key) for key in ("Role", "Wants", "Tactic", "Deal")}
        return ThemeBoss(name=row.text, **texts)
