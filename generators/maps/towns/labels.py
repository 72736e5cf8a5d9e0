"""The words on a town's plan. Each is a label of the same name in the rules."""

from typing import NamedTuple

from ..labels import USUAL_WORDS


class TownWords(NamedTuple):
    plan_description: str = "Plan of the settlement"
    exit_north: str = "N"
    feet: str = USUAL_WORDS.feet


USUAL_TOWN_WORDS = TownWords()
