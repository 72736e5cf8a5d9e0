"""Many plays of one fight, summed up."""

from collections.abc import Sequence
from math import sqrt

from .. import limits
from ..chance import Stream
from ..errors import mention
from ..model.character import Character
from ..model.encounter import Encounter, Rating
from ..model.saved_rules import SavedRules
from .fight import Fight
from .uncounted import not_counted

# Each word, with the lowest chance to win that earns it.
THREAT_WORDS = {"easy": 0.95, "risky": 0.75, "deadly": 0.35, "flee": 0.0}
_Z_95 = 1.96
# Far more than the fights of rolled characters take. Past it, fewer are played than were asked for.
_EFFORT_PER_FIGHT = 10_000
_MIN_EFFORT_BUDGET = 2_000_000


def threat_word(win: float) -> str:
    return next(word for word, min_win in THREAT_WORDS.items() if win >= min_win)


class Tally:
    """The running totals of many plays of one fight."""

    def __init__(self, rules: SavedRules, party: Sequence[Character], foe: Encounter, stream: Stream) -> None:
        self.fight = Fight(rules, party, foe, stream)
        self.party = party
        self.fights = self.wins = self.outs = self.rounds = self.effort = 0

    def play(self, fights: int, max_effort: int) -> None:
        """Play this many more fights, but stop once the total effort is over `max_effort`."""
        for _ in range(fights):
            won, someone_out, rounds = self.fight.play()
            self.fights += 1
            self.wins += won
            self.outs += someone_out
            self.rounds += rounds
            self.effort += self.fight.effort
            if self.effort > max_effort:
                return

    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval of the chance to win. It has a width even at no wins or no losses."""
        z_squared = _Z_95 * _Z_95
        middle = self.wins + z_squared / 2
        spread = _Z_95 * sqrt(self.wins * (self.fights - self.wins) / self.fights + z_squared / 4)
        total = self.fights + z_squared
        return max(0.0, (middle - spread) / total), (middle + spread) / total

    def rating(self) -> Rating:
        win = round(self.wins / self.fights, 4)
        low, high = self.interval()
        return Rating(
            win=win,
            margin=max(0.0001, round(max(win - low, high - win), 4)),
            out_of_action=round(self.outs / self.fights, 4),
            rounds=round(self.rounds / self.fights, 1),
            word=threat_word(win),
            fights=self.fights,
            not_counted=not_counted(self.fight.setup, self.party),
        )


def rate_fight(
    rules: SavedRules, party: Sequence[Character], foe: Encounter, *, fights: int, seed: str
) -> Rating:
    """Return how a fight goes for this party. The rating's `fights` is how many were played."""
    limits.check_range(mention("fights"), fights, 1, limits.MAX_FIGHTS)
    tally = Tally(rules, party, foe, Stream(seed, "fights"))
    tally.play(fights, max(_MIN_EFFORT_BUDGET, fights * _EFFORT_PER_FIGHT))
    return tally.rating()
