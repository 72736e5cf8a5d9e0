"""An encounter as the GM's card or page shows it."""

from collections.abc import Sequence

from ..mechanics import health_of
from ..model.encounter import Encounter, Loot, Rating, Reaction
from ..model.labels import Words
from ..model.saved_rules import SavedRules
from ..slots import fill
from ..words import as_sentence, lower_first, upper_first
from .icons import creature_icon
from .loot import loot_text
from .marking import ENTRY, Scope, joined, marked
from .page_look import with_picture
from .parts import ALLY_MARK, Block, Line, Section, join_nonempty, paragraph, paragraphs, shortened

_MAX_TITLE_LENGTH = 48
_MAX_COUNTERS = 100


def health_counters(rules: SavedRules, foe: Encounter, scope: Scope = ENTRY) -> Line:
    """Return a panel for each creature: its hit points, or a box for each die or Wound."""
    label, marks = health_of(rules).counters(foe, min(foe.number or len(foe.hp), _MAX_COUNTERS))
    shown = foe.hp[: len(marks.labels)] if any(marks.labels) else ()
    key = scope.key(*(f"hp.{place}" for place in range(len(shown))))
    return Line("text", label, marks=marks, part=scope.part("hp") if shown else "", key=key)


def special_lines(foe: Encounter, scope: Scope) -> list[Line]:
    return [
        paragraph(special.name, special.text, key=scope.at("specials", place).filled(special, "name", "text"))
        for place, special in enumerate(foe.specials)
    ]


def marked_sign(foe: Encounter) -> str:
    return ENTRY.text(foe.sign, "sign", "sign" if foe.kind == "creature" else "")


def rating_line(words: Words, rating: Rating) -> Line:
    word = getattr(words, f"threat_{rating.word}", upper_first(rating.word))
    if rating.not_counted:
        word += "*"
    odds = fill(words.odds, win=f"{rating.win:.0%}", fall=f"{rating.out_of_action:.0%}")
    return Line("text", f"{word}:", odds)


def _scene_line(foe: Encounter) -> Line:
    """Return how far off the creatures are, and what they are doing."""
    lead = ""
    if foe.distance:
        lead = f"{foe.distance}," if foe.doing else f"{foe.distance}."
    return Line(
        "text", ENTRY.text(lead, "distance", "distance"), ENTRY.text(as_sentence(foe.doing), "doing", "doing")
    )


def _creature_lines(rules: SavedRules, foe: Encounter) -> list[Line]:
    lines = [Line("stats", cells=health_of(rules).stat_cells(foe), key="hd")]
    if foe.look:
        lines.append(Line("note", text=foe.look, key="look"))
    if foe.distance or foe.doing:
        lines.append(_scene_line(foe))
    lines += paragraphs(foe.text, key="text")
    if foe.wants:
        lines.append(paragraph(rules.words.wants, foe.wants, key="wants"))
    lines += special_lines(foe, ENTRY)
    if foe.number or foe.hp:
        lines.append(health_counters(rules, foe))
    for place, ally in enumerate(foe.allies):
        lines += ally_lines(rules, ally, ENTRY.at("allies", place))
    if foe.threat:
        lines.append(rating_line(rules.words, foe.threat))
    return lines


def stats_text(rules: SavedRules, foe: Encounter, scope: Scope) -> str:
    cells = health_of(rules).stat_cells(foe)
    pairs = zip(cells[::2], cells[1::2], strict=True)
    return scope.text(" · ".join(f"{name} {value}".strip() for name, value in pairs if value), "hd")


def ally_line(rules: SavedRules, ally: Encounter, scope: Scope, health: str = "") -> Line:
    """Return an ally's name, number and stats, and whatever the GM wrote of it."""
    name = joined(" ", (ALLY_MARK, scope.text(ally.name, "name")))
    if ally.number:
        name = joined(" ", (name, scope.text(f"×{ally.number:,}", "number")))
    texts = (scope.text(getattr(ally, key), key) for key in ("look", "doing", "wants", "text", "notes"))
    stats = joined("", (join_nonempty(" · ", stats_text(rules, ally, scope), health), "."))
    return Line("text", name, join_nonempty(" ", stats, *texts))


def ally_lines(rules: SavedRules, ally: Encounter, scope: Scope) -> list[Line]:
    counters = [health_counters(rules, ally, scope)] if ally.number or ally.hp else []
    return [ally_line(rules, ally, scope), *special_lines(ally, scope), *counters]


def _reaction_section(words: Words, reactions: Sequence[Reaction]) -> Section:
    title = f"{words.reaction} " + ", ".join(str(reaction.roll) for reaction in reactions)
    names = [reaction.name.lower() for reaction in reactions if reaction.name]
    if names:
        title += " · " + f", {lower_first(words.then)} ".join(names)
    lines = tuple(
        Line("text", f"{words.then}:" if place else "", reaction.text, key=f"reaction.{place}.text")
        for place, reaction in enumerate(reactions)
        if reaction.text
    )
    return Section("reaction", title, lines, part="reaction")


def encounter_block(rules: SavedRules, foe: Encounter, *, label: str = "", with_sign: bool = True) -> Block:
    """Return all that the GM needs of an encounter. A card leaves out the sign, which is on its back."""
    is_creature = foe.kind == "creature"
    title = shortened(foe.name, _MAX_TITLE_LENGTH)
    lines = paragraphs(foe.name, key="name") if title != foe.name else []
    lines += _creature_lines(rules, foe) if is_creature else paragraphs(foe.text, key="text")
    if with_sign and foe.sign:
        lines.insert(1 if is_creature else 0, Line("sign", text=marked_sign(foe)))
    aside = marked(f"×{foe.number:,}", key="number") if foe.number else ""
    title = joined("", (label, marked(title, key="name")))
    sections = [Section(foe.kind, title, tuple(lines), aside, major=True, part="creature")]
    if foe.reaction:
        sections.append(_reaction_section(rules.words, foe.reaction))
    if loot := loot_text(rules, foe.loot or Loot(), ENTRY, foe.reaction):
        sections.append(Section("loot", rules.words.loot, (Line("text", text=loot),), part="loot"))
    if foe.notes:
        sections.append(Section("notes", rules.words.notes, tuple(paragraphs(foe.notes, key="notes"))))
    return tuple(sections)


def pictured_encounter(rules: SavedRules, foe: Encounter, label: str = "") -> Block:
    """Return an encounter as a page shows it, with its icon."""
    return with_picture(encounter_block(rules, foe, label=label), creature_icon(rules, foe))


def uncounted_note(words: Words, foes: list[Encounter]) -> list[Block]:
    """Return the footnote for the asterisk on a rating, if any rating has one."""
    names = dict.fromkeys(name for foe in foes if foe.threat for name in foe.threat.not_counted)
    if not names:
        return []
    note = Line("note", text="* " + fill(words.not_counted, names=", ".join(names)))
    return [(Section("not-counted", "", (note,)),)]
