"""What a field is called in a form, given its path in the saved file."""

from collections.abc import Sequence

from ..words import upper_first

_WORDS = {"hp": "HP", "hd": "HD", "want": "Wants", "was": "Once"}
# By the end of a path without its numbers, where the key alone would leave a GM guessing.
_LABELS = {
    "offer": "Offers",
    "unlock": "It comes out",
    "found": "Where they are found",
    "ties.text": "Tie",
    "stats.name": "Fights as",
    "places.kind": "Kind of place",
    "places.text": "Description",
    "sites.text": "What is seen",
    "sites.feature": "What there is to do",
    "about.origin": "Why it stands here",
    "about.arrival": "On arrival",
    "about.rule": "Who rules",
    "about.shortage": "Shortage",
    "about.spare_names": "Spare names, with commas between",
    "trouble.text": "Trouble",
    "trouble.cause": "Cause",
    "trouble.worse": "In a week",
    "trouble.worst": "In a month",
    "job.text": "The job",
    "job.catch": "The catch",
    "rumors.really": "What is really there",
    "rooms.text": "Description",
    "keys.where": "Where it lies",
    "exits.name": "Leads to",
    "rumors.text": "Rumor",
    "factions.text": "Who they are",
    "factions.hold": "Their seat",
    "factions.errand": "What their agent does",
    "clock": "What happens in week",
    "stops": "To stop it in week",
    "mystery.name": "Name of the mystery",
    "mystery.problem": "What everyone knows",
    "mystery.opening": "Opening scene",
    "mystery.solution": "The truth",
    "mystery.sign": "Sign of the hideout",
    "mystery.hideout": "The hideout",
    "mystery.cornered": "If cornered",
    "mystery.notes": "Notes",
    "mystery.leads": "Lead",
    "suspects.suspicion": "Why they are suspected",
    "suspects.marks": "Plain to see",
    "suspects.answer": "If asked",
    "conclusions.text": "The answer",
    "clues.text": "Clue",
    "clues.shows": "What it shows",
    "weather.text": "Weather",
    "travel.hours": "Hours a hex",
    "travel.text": "The going",
    "loot_where": "Where the loot is",
}


def field_label(steps: Sequence[str]) -> str:
    names = [step for step in steps if not step.isdecimal()]
    words = [_WORDS.get(name, name.replace("_", " ")) for name in names]
    is_nested = words[0] in ("stats", "values") or any(step.isdecimal() for step in steps[:-1])
    usual = upper_first(words[-1] if is_nested else ", ".join(words))
    label = _LABELS.get(".".join(names[-2:])) or _LABELS.get(names[-1], usual)
    return f"{label} {int(steps[-1]) + 1}" if steps[-1].isdecimal() else label
