"""A rough measure of a party, to guess which foes are worth playing out."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from ..chance import Stream
from ..model.character import Character
from ..model.encounter import Encounter
from ..rolling.lineups import Lineup
from ..rules import SavedRules
from .rating import Tally

_MEASURED_HD = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24)
_NUMBERS = (1, 2, 3, 4, 6, 8, 12, 16, 24)
_EVEN_WIN = 0.6
_FIGHTS = 12
_EFFORT = 15_000
_HD_EXPONENT = 1.5  # How danger grows with HD, where it was not measured.


class PartyStrength:
    def __init__(self, rules: SavedRules, party: Sequence[Character]) -> None:
        self.rules = rules
        self.party = party

    def _win(self, hd: int, number: int) -> float:
        tally = Tally(self.rules, self.party, Encounter(name="", hd=hd, number=number), Stream(hd, number))
        tally.play(_FIGHTS, _EFFORT)
        return tally.wins / tally.fights

    @cached_property
    def _matches(self) -> list[float]:
        """For each measured HD, how many plain creatures of it are an even match."""
        matches: list[float] = []
        start, higher = 0, _MEASURED_HD[-1]
        for hd in reversed(_MEASURED_HD):
            fewer, its_win = _NUMBERS[start - 1] if start else 0, 1.0
            # A party that beats so many of a worse creature beats as many of this.
            while start < len(_NUMBERS) and (win := self._win(hd, _NUMBERS[start])) >= _EVEN_WIN:
                fewer, its_win, start = _NUMBERS[start], win, start + 1
            if start < len(_NUMBERS):
                match = fewer + (_NUMBERS[start] - fewer) * (its_win - _EVEN_WIN) / (its_win - win)
            else:
                match = max(_NUMBERS[-1], (matches[-1] if matches else 0) * (higher / hd) ** _HD_EXPONENT)
            matches.append(max([match, *matches[-1:]]))
            higher = hd
        return matches[::-1]

    def _match(self, hd: int) -> float:
        above = min(bisect_left(_MEASURED_HD, hd), len(_MEASURED_HD) - 1)
        if hd >= _MEASURED_HD[above]:
            return float(self._matches[above] * (_MEASURED_HD[above] / hd) ** _HD_EXPONENT)
        low, high = _MEASURED_HD[above - 1 : above + 1]
        more, fewer = self._matches[above - 1 : above + 1]
        return more + (fewer - more) * (hd - low) / (high - low)

    def load(self, lineup: Lineup) -> float:
        """Return a guess at the creatures' strength from HD alone, where 1 is an even match."""
        return sum(each.number / self._match(each.hd) for each in lineup.members)
