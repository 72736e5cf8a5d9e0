"""Many plays of one fight, summed up."""

from collections.abc import Sequence
from math import sqrt

from .. import limits
from ..chance import Stream
from ..model.character import Character
from ..model.encounter import Encounter, Rating
from ..model.saved_rules import SavedRules
from .fight import Fight
from .uncounted import not_counted

# Each word, from the least chance to win that earns it.
THREAT_WORDS = {"easy": 0.95, "risky": 0.75, "deadly": 0.35, "flee": 0.0}
_Z = 1.96
# Far more than the fights of rolled characters take. Past it, fewer are played than were asked for.
_EFFORT_A_FIGHT = 10_000
_LEAST_EFFORT = 2_000_000


def threat_word(win: float) -> str:
    return next(word for word, least in THREAT_WORDS.items() if win >= least)


class Tally:
    def __init__(self, rules: SavedRules, party: Sequence[Character], foe: Encounter, stream: Stream) -> None:
        self.fight, self.party = Fight(rules, party, foe, stream), party
        self.fights = self.wins = self.outs = self.rounds = self.effort = 0

    def play(self, fights: int, most_effort: int) -> None:
        """So many more, or as many as the effort allows in all."""
        for _ in range(fights):
            won, someone_out, rounds = self.fight.play()
            self.fights += 1
            self.wins += won
            self.outs += someone_out
            self.rounds += rounds
            self.effort += self.fight.effort
            if self.effort > most_effort:
                return

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval of the chance to win, which has a width even at no wins or no losses."""
        wins, fights = self.wins, self.fights
        middle, spread = wins + _Z * _Z / 2, _Z * sqrt(wins * (fights - wins) / fights + _Z * _Z / 4)
        return max(0.0, (middle - spread) / (fights + _Z * _Z)), (middle + spread) / (fights + _Z * _Z)

    def rating(self) -> Rating:
        win, (low, high) = round(self.wins / self.fights, 4), self.interval()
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
    """How a fight goes for this party. The rating's `fights` is how many were played."""
    limits.check_range("--fights", fights, 1, limits.FIGHTS)
    tally = Tally(rules, party, foe, Stream(seed, "fights"))
    tally.play(fights, max(_LEAST_EFFORT, fights * _EFFORT_A_FIGHT))
    return tally.rating()
