"""A character as a sheet shows it."""

from itertools import groupby

from msgspec import Struct

from ..chance import dice
from ..results.character import Character, Item, Values
from ..rules.book import Book, by_rank
from ..words import counted, sentence, signed, upper_first
from .combat import Piece, Strike, pieces, strikes
from .kit import capacity, gear_of, load_of, magic_bonus
from .parts import Column, Line, Marks, Section, boxes, paragraphs, ruled, said, steps
from .reference import reference
from .trackers import armor_marks, armor_text, blank_armor_marks, health_lines, tracker_line
from .training import rule_for

_MOST_EMPTY_SLOTS = 16
_ATTACK_COLUMNS = (Column("Weapon", 0.33), Column("To hit", 0.42), Column("Damage", 0.25))


class StatBox(Struct, frozen=True):
    id: str
    name: str
    value: int | None
    covers: str
    resistance: int | None
    tick: bool  # Ticked in play, for advancing.


class Sheet(Struct, frozen=True):
    name: str
    role: str
    background: str
    player: str
    stats: tuple[StatBox, ...]
    sections: tuple[Section, ...]
    notes: tuple[Line, ...]
    reference: tuple[Section, ...]
    character: Character | None


def role_of(book: Book, character: Character) -> str:
    trade = book.classes.get(character.class_ or "")
    title = trade.name if trade else upper_first(character.class_ or character.calling)
    if book.advancing.kind == "adventures":
        progress = counted(character.level - 1, "adventure")
    else:
        progress = f"level {character.level}"
    return f"{title}, {progress}" if title else upper_first(progress)


def _stat_boxes(book: Book, stats: dict[str, int]) -> tuple[StatBox, ...]:
    return tuple(
        StatBox(
            id=key,
            name=rule.name if (rule := book.stats.get(key)) else "",
            value=stats.get(key),
            covers=rule.covers if rule else "",
            resistance=stats[key] // 10 if key in stats and book.health.kind == "wounds" else None,
            tick=book.advancing.kind == "adventures",
        )
        for key in {**book.stats, **stats}
    )


def sheet_of(book: Book, character: Character, *, brief: bool = False) -> Sheet:
    """A brief sheet leaves out empty lines and all but the core rules."""
    trade = book.classes.get(character.class_ or "")
    casts = bool(character.spells or (trade and trade.casting))
    sections = (
        _health(book, character.values, trade.hit_die if trade else None),
        _attacks(book, character),
        _armor(book, character),
        _specialties(book, character),
        *_features(book, character),
        _spells(book, character),
        _gear(book, character, brief),
        _person(character.look, character.habit, character.want, character.trinket),
    )
    return Sheet(
        name=character.name,
        role=role_of(book, character),
        background=character.background,
        player=character.player,
        stats=_stat_boxes(book, character.stats),
        sections=tuple(section for section in sections if section.lines),
        notes=tuple(paragraphs(character.notes)),
        reference=tuple(reference(book, ("all", "player", *["caster"] * casts), brief=brief)),
        character=character,
    )


def blank_sheet(book: Book, *, brief: bool = False) -> Sheet:
    casts = any(each.casting for each in book.classes.values()) or any(
        each.spells for each in book.specialties.values()
    )
    rows = tuple(
        Line("row", cells=("", "", ""), field=f"attack-{place}") for place in range(2 if brief else 3)
    )
    armor = [Line("item", marks=blank_armor_marks(book), field=f"armor-{place}") for place in (1, 2)]
    slots = [
        Line("item", number=str(slot), field=f"gear-{slot}")
        for slot in range(1, (book.load.items or (10 if brief else 14)) + 1)
    ]
    rule = f"slots: {book.load.stat}" if book.load.stat else counted(book.load.items, "slot")
    person = [Line("item", lead, field=lead.lower()) for lead in ("Look", "Habit", "Wants", "Trinket")]
    sections = (
        _health(book, Values(), None),
        Section("attacks", "Attacks", rows, columns=_ATTACK_COLUMNS),
        Section("armor", "Armor", tuple(armor)),
        Section("features", "Specialties" if book.specialties else "Features", tuple(ruled(4, "feature"))),
        Section("spells", book.words.magic, tuple(ruled(4 * casts, "magic"))),
        Section("gear", "Gear", (*slots, _coins(book, None)), rule),
        Section("person", "Character", tuple(person)),
    )
    progress = "Adventures" if book.advancing.kind == "adventures" else "Level"
    return Sheet(
        name="",
        role=f"{'Class' if book.classes else 'Calling'} · {progress} · Background",
        background="",
        player="",
        stats=_stat_boxes(book, {}),
        sections=tuple(section for section in sections if section.lines),
        notes=(),
        reference=tuple(reference(book, ("all", "player", *["caster"] * (not brief)), brief=brief)),
        character=None,
    )


def _health(book: Book, values: Values, hit_die: str | None) -> Section:
    trackers = [tracker_line(key, each) for key, each in book.trackers.items() if each.reader != "gm"]
    aside = f"Hit Die {hit_die}" if hit_die and book.health.kind == "hit-points" else ""
    return Section("health", "Health", (*health_lines(book, values), *trackers), aside)


def to_hit(book: Book, strike: Strike) -> str:
    if book.tests.kind == "percentile":
        times = {1: "", 2: ", twice"}.get(strike.attacks, f", {strike.attacks} times")
        return f"{strike.stat} {strike.target} or less{times}"
    penalty = f", roll +{strike.penalty}" if strike.penalty else ""
    return f"under {strike.stat} {strike.target}{penalty}{', Disadvantage' * strike.untrained}"


def damage_text(book: Book, strike: Strike) -> str:
    if book.health.kind == "wounds":
        return f"{strike.plus} + {strike.dice}"
    if strike.pooled or book.health.kind == "dice-pools":
        extra = (signed(strike.plus) if strike.plus else "") + (
            f", +{strike.per_die} a die" if strike.per_die else ""
        )
        return f"{strike.dice}{extra}{' pool' * strike.pooled}"
    plus = strike.plus + strike.per_die * dice(strike.dice).counted
    return f"{strike.dice}{signed(plus) if plus else ''}"


def _attacks(book: Book, character: Character) -> Section:
    all_strikes = strikes(book, character)
    rows = [
        Line("row", cells=(each.name, to_hit(book, each), damage_text(book, each))) for each in all_strikes
    ]
    times = all_strikes[-1].attacks if book.tests.kind != "percentile" else 1
    aside = f"{times:,} each turn" if times > 1 else ""
    return Section("attacks", "Attacks", tuple(rows), aside, columns=_ATTACK_COLUMNS)


def _untrained(piece: Piece) -> str:
    points = piece.protection.points
    cost = f"+{points} to attack and defense rolls" if points else "Disadvantage to attack and defend"
    return f"; untrained: {cost}" if piece.untrained else ""


def _armor(book: Book, character: Character) -> Section:
    worn = pieces(book, character)
    lines = [
        Line(
            "item",
            piece.name,
            armor_text(piece.protection) + _untrained(piece),
            marks=armor_marks(piece.protection),
            field=f"armor-{place}",
        )
        for place, piece in enumerate(worn, 1)
    ]
    total = sum(piece.protection.points + piece.protection.rating for piece in worn)
    aside = f"{total:,} in all" if len(worn) > 1 and total else ""
    return Section("armor", "Armor", tuple(lines) or (Line("item", text="None", field="armor"),), aside)


def _specialties(book: Book, character: Character) -> Section:
    lines = []
    for each in character.specialties:
        bonus, covers = each.level * book.training.bonus, rule_for(book, each).text
        total = f" ({character.stats[each.stat] + bonus})" if each.stat in character.stats else ""
        lines.append(
            said(f"{each.name} {each.level}", f"{each.stat} +{bonus}{total}{covers and ' for '}{covers}.")
        )
    return Section("specialties", "Specialties", tuple(lines))


def _features(book: Book, character: Character) -> list[Section]:
    trade = book.classes.get(character.class_ or "")
    own: list[Line] = []
    learned: list[Line] = []
    for each in character.features:
        uses = book.features[each.id].uses * each.times if each.id in book.features else 0
        name = each.name if each.times == 1 else f"{each.name} ×{each.times}"
        (learned if each.group else own).append(said(name, each.text, boxes(uses), each.id))
    if trade and trade.trained:
        own.append(Line("note", text=f"Trained in {trade.trained}."))
    return [
        Section("features", trade.name if trade else "Features", tuple(own)),
        Section("talents", "Skills and stunts", tuple(learned)),
    ]


def _spells(book: Book, character: Character) -> Section:
    trade = book.classes.get(character.class_ or "")
    casting = trade.casting if trade else None
    slots = dict(enumerate(by_rank(casting.slots, character.level, ()), 1)) if casting else {}
    ordered = sorted(character.spells, key=lambda spell: spell.level or 0)
    known = {
        level or 0: list(spells) for level, spells in groupby(ordered, key=lambda spell: spell.level or 0)
    }
    lines = []
    for level in sorted({*known, *slots}):
        if casting and casting.slots and level:
            number = slots.get(level, 0)
            text = counted(number, "slot") if number else "no slots yet"
            lead = f"Level {level}" if set(known) != {0} else "Castings"
            lines.append(Line("item", lead, text, marks=boxes(number), field=f"slots-{level}"))
        for spell in known.get(level, ()):
            rank = f" ({spell.level})" if spell.level and not (casting and casting.slots) else ""
            lines.append(said(spell.name + rank, spell.text))
    aside = (
        f"test {casting.stat} {character.stats[casting.stat]}"
        if casting and casting.stat in character.stats
        else ""
    )
    return Section("spells", book.words.magic, tuple(lines), aside)


def _item(book: Book, item: Item, number: str, field: str) -> Line:
    gear, bonus = gear_of(book, item), magic_bonus(item)
    marks: Marks | None = None
    notes = [gear.note]
    if gear.kind not in ("armor", "shield"):
        marks = steps(gear.usage_die) if gear.usage_die else boxes(gear.uses or 0)
    if gear.bundle > 1:
        each = f"{gear.usage_die} each" if gear.usage_die else f"{gear.uses} uses each" if gear.uses else ""
        marks, notes = boxes(gear.bundle * item.quantity), [each, gear.note]
    notes += [
        f"magic +{bonus}" * bool(bonus),
        "silver" * item.silver,
        f"+{gear.carry} slots" * bool(gear.carry),
    ]
    remark = f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    times = f" ×{item.quantity:,}" if item.quantity > 1 else ""
    return Line("item", text=f"{item.name}{times}{remark}", number=number, marks=marks, field=field)


def _coins(book: Book, coins: int | None) -> Line:
    return Line("item", upper_first(book.words.coins), "" if coins is None else f"{coins:,}", field="coins")


def _gear(book: Book, character: Character, brief: bool) -> Section:
    lines, free, slot = [], [], 0
    for place, item in enumerate(character.gear, 1):
        if taken := load_of(book, [item]):
            lines.append(_item(book, item, str(slot + 1), f"gear-{place}"))
            slot += taken
        else:
            free.append(_item(book, item, "–", f"gear-{place}"))
    most = capacity(book, character.stats, character.gear)
    empty = range(slot + 1, min(most, slot + (2 if brief else _MOST_EMPTY_SLOTS)) + 1)
    lines += [Line("item", number=str(number), field=f"slot-{number}") for number in empty]
    aside = f"{slot:,} of {most:,} slots{', overloaded' * (slot > most)}"
    return Section("gear", "Gear", (*lines, *free, _coins(book, character.coins)), aside)


def _person(*texts: str) -> Section:
    details = zip(("Look", "Habit", "Wants", "Trinket"), texts, strict=True)
    return Section("person", "Character", tuple(said(lead, sentence(text)) for lead, text in details if text))
