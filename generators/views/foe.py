"""An encounter as the GM's card or page shows it."""

from ..results.encounter import Encounter, Loot, Rating
from ..rules.book import Book
from ..rules.schema import Attack
from ..words import sentence, upper_first
from .combat import StatBlock, stat_block
from .loot import loot_text
from .parts import Block, Line, Marks, Section, paragraphs, said, shortened

_LONGEST_TITLE = 48
_MOST_COUNTERS = 100
_MOST_INNER_BOXES = 14


def _attack(attack: Attack) -> str:
    if attack.count > 1:
        return f"{attack.count} {attack.name} {attack.damage}"
    return f"{attack.name} {attack.damage}"


def stat_cells(book: Book, foe: Encounter, block: StatBlock) -> tuple[str, ...]:
    """Names and values in turn."""
    if book.health.kind == "wounds":
        return (
            *("Attributes", f"{block.attribute} (resist {block.attribute // 10})"),
            *("Armor", str(block.pieces[0].rating)),
            *("Hit", f"{block.rating} + {book.combat.damage_die}"),
        )
    if book.health.kind == "dice-pools":
        head = ("HEAD", block.hit_dice) if foe.mind == "speaking" else ()
        dice = ", ".join(f"d{piece.sides}" for piece in block.pieces)
        return ("BODY", block.hit_dice, *head, *(("Armor", dice) if dice else ()))
    attacks = ", ".join(map(_attack, block.attacks)) + (
        f" ({block.fixed_damage})" if block.fixed_damage else ""
    )
    saves = "/".join(dict.fromkeys(f"{piece.save}+" for piece in block.pieces if piece.save))
    return ("HD", str(block.hd), "AP", f"{block.armor_points}{saves and f', save {saves}'}", "", attacks)


def counters(book: Book, block: StatBlock, number: int, hp: tuple[int, ...]) -> Line:
    """A panel for each creature: its hit points, or a box for each die or Wound."""
    number = min(number, _MOST_COUNTERS)
    if inner := block.wounds or (block.hd if book.health.kind == "dice-pools" else 0):
        labels = ("" if inner <= _MOST_INNER_BOXES else str(inner),) * number
        lead = "Wounds" if block.wounds else ""
        return Line("text", lead, marks=Marks("counters", labels, inner if inner <= _MOST_INNER_BOXES else 0))
    labels = (*map(str, hp[:number]), *[""] * (number - len(hp)))
    # An Armor Point that cancels a whole attack is worth a box of its own.
    points = block.armor_points if book.armor.kind == "saves" else 0
    return Line("text", marks=Marks("counters", labels, min(points, _MOST_INNER_BOXES)))


def rating_line(rating: Rating) -> Line:
    word = upper_first(rating.word) + "*" * bool(rating.not_counted)
    return Line(
        "text", f"{word}:", f"{rating.win:.0%} to win, {rating.out_of_action:.0%} that someone falls."
    )


def creature_lines(book: Book, foe: Encounter) -> list[Line]:
    block = stat_block(book, foe)
    scene = ", ".join(filter(None, (foe.distance, foe.doing)))
    lines = [Line("stats", cells=stat_cells(book, foe, block))]
    lines += [Line("note", text=text) for text in (foe.look,) if text]
    lines += [
        Line("text", foe.distance and f"{foe.distance}{',' if foe.doing else '.'}", sentence(foe.doing))
    ] * bool(scene)
    lines += paragraphs(foe.text)
    lines += [said("Wants", foe.wants)] * bool(foe.wants)
    lines += [said(special.name, special.text) for special in foe.specials]
    if number := foe.number or len(foe.hp):
        lines.append(counters(book, block, number, foe.hp))
    return lines + ([rating_line(foe.threat)] if foe.threat else [])


def encounter_block(book: Book, foe: Encounter, *, label: str = "", sign: bool = True) -> Block:
    """Without `sign`, for a card that has it on the back."""
    title = shortened(foe.name, _LONGEST_TITLE)
    lines = paragraphs(foe.name) if title != foe.name else []
    lines += creature_lines(book, foe) if foe.kind == "creature" else paragraphs(foe.text)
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
    if text := loot_text(book, foe.loot or Loot(), goods):
        sections.append(Section("loot", "Loot", (Line("text", text=text),)))
    if foe.notes:
        sections.append(Section("notes", "Notes", tuple(paragraphs(foe.notes))))
    return tuple(sections)


def uncounted_note(foes: list[Encounter]) -> list[Block]:
    """What the mark on a rating stands for."""
    names = dict.fromkeys(name for foe in foes if foe.threat for name in foe.threat.not_counted)
    note = Line("note", text=f"* The rating leaves out: {', '.join(names)}.")
    return [(Section("not-counted", "", (note,)),)] if names else []
