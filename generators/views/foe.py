"""An encounter as the GM's card or page shows it."""

from ..mechanics import health_of
from ..model.encounter import Encounter, Loot, Rating
from ..model.saved_rules import SavedRules
from ..words import as_sentence, upper_first
from .loot import loot_text
from .parts import Block, Line, Section, paragraph, paragraphs, shortened

_LONGEST_TITLE = 48
_MOST_COUNTERS = 100


def health_counters(rules: SavedRules, foe: Encounter) -> Line:
    """Return a panel for each creature: its hit points, or a box for each die or Wound."""
    label, marks = health_of(rules).counters(foe, min(foe.number or len(foe.hp), _MOST_COUNTERS))
    return Line("text", label, marks=marks)


def rating_line(rating: Rating) -> Line:
    word = upper_first(rating.word) + "*" * bool(rating.not_counted)
    return Line(
        "text", f"{word}:", f"{rating.win:.0%} to win, {rating.out_of_action:.0%} that someone falls."
    )


def creature_lines(rules: SavedRules, foe: Encounter) -> list[Line]:
    scene = ", ".join(filter(None, (foe.distance, foe.doing)))
    lines = [Line("stats", cells=health_of(rules).stat_cells(foe))]
    lines += [Line("note", text=text) for text in (foe.look,) if text]
    lines += [
        Line("text", foe.distance and f"{foe.distance}{',' if foe.doing else '.'}", as_sentence(foe.doing))
    ] * bool(scene)
    lines += paragraphs(foe.text)
    lines += [paragraph("Wants", foe.wants)] * bool(foe.wants)
    lines += [paragraph(special.name, special.text) for special in foe.specials]
    if foe.number or foe.hp:
        lines.append(health_counters(rules, foe))
    return lines + ([rating_line(foe.threat)] if foe.threat else [])


def encounter_block(rules: SavedRules, foe: Encounter, *, label: str = "", sign: bool = True) -> Block:
    """Without `sign`, for a card that has it on the back."""
    title = shortened(foe.name, _LONGEST_TITLE)
    lines = paragraphs(foe.name) if title != foe.name else []
    lines += creature_lines(rules, foe) if foe.kind == "creature" else paragraphs(foe.text)
    if sign and foe.sign:
        lines.insert(int(foe.kind == "creature"), Line("sign", text=foe.sign))
    aside = f"×{foe.number:,}" if foe.number else ""
    sections = [Section(foe.kind, f"{label}{title}", tuple(lines), aside, major=True)]
    if foe.reaction:
        rolls = ", ".join(str(each.roll) for each in foe.reaction)
        names = ", then ".join(each.name.lower() for each in foe.reaction if each.name)
        played = [Line("text", "Then:" * bool(place), each.text) for place, each in enumerate(foe.reaction)]
        sections.append(Section("reaction", f"Reaction {rolls}{names and ' · '}{names}", tuple(played)))
    goods = [each.goods for each in foe.reaction if each.goods]
    if text := loot_text(rules, foe.loot or Loot(), goods):
        sections.append(Section("loot", "Loot", (Line("text", text=text),)))
    if foe.notes:
        sections.append(Section("notes", "Notes", tuple(paragraphs(foe.notes))))
    return tuple(sections)


def uncounted_note(foes: list[Encounter]) -> list[Block]:
    """What the mark on a rating stands for."""
    names = dict.fromkeys(name for foe in foes if foe.threat for name in foe.threat.not_counted)
    note = Line("note", text=f"* The rating leaves out: {', '.join(names)}.")
    return [(Section("not-counted", "", (note,)),)] if names else []
