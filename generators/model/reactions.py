"""Which rolls give each reaction."""

from ..chance import Dice, dice, die
from .rulebook import EncounterRules, ReactionRule


def reaction_spans(rules: EncounterRules) -> list[tuple[range, ReactionRule]]:
    """Return each reaction with its rolls. They follow each other from the lowest that the dice can show."""
    low, spans = dice(rules.reaction_dice).low if rules.reaction_dice else 1, []
    for reaction in rules.reactions:
        high = low if reaction.up_to is None else reaction.up_to
        spans.append((range(low, high + 1), reaction))
        low = high + 1
    return spans


def reaction_dice(rules: EncounterRules) -> Dice:
    """Return the dice that the rules name, or else one die with a face for each roll."""
    return (
        dice(rules.reaction_dice)
        if rules.reaction_dice
        else die(max(1, reaction_spans(rules)[-1][0].stop - 1))
    )
