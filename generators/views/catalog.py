"""A catalog as pages to choose from, and each of its entries as a card."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ..chance import dice
from ..mechanics import health_of
from ..mechanics.marks import boxes
from ..mechanics.money import coins_text
from ..model.catalog import Catalog, CatalogEntry
from ..model.encounter import Encounter, LootItem
from ..model.labels import Words
from ..model.saved_rules import Gear, SavedRules
from ..slots import counted, fill
from ..words import as_sentence, join_words, lower_first, upper_first
from .cards import FoeCard, FramedCard, Framing
from .handout import gear_remark, price_text
from .icons import background_icon, creature_icon, gear_icon, item_icon, named_icon, usable_icon
from .page_look import with_picture
from .parts import (
    Band,
    Block,
    Chapter,
    Column,
    Line,
    Section,
    join_nonempty,
    paragraph,
    paragraphs,
    shortened,
)
from .usage import usage_marks, usage_text

# A long list is cut into chapters, so that each can be laid out alone.
_ENTRIES_PER_CHAPTER = 200
_MAX_TITLE_LENGTH = 48
_MAX_ASIDE_LENGTH = 26

Entries = Sequence[CatalogEntry]


def catalog_title(document: Catalog) -> str:
    words = document.rules.words
    return {
        "spells": words.magic,
        "talents": words.talent_catalog,
        "backgrounds": words.backgrounds,
        "gear": words.gear,
        "items": words.magic_items,
        "creatures": words.bestiary,
        "icons": words.icons,
    }[document.what]


def _headed(
    section_id: str, name: str, lines: Sequence[Line], aside: str = "", *, major: bool = False
) -> Section:
    """Return a section under a name. What is too long for a heading stands in full below it."""
    title = shortened(name, _MAX_TITLE_LENGTH)
    opening = paragraphs(name) if title != name else []
    if len(aside) > _MAX_ASIDE_LENGTH or (aside and not title):
        opening.append(Line("note", text=aside))
        aside = ""
    return Section(section_id, title, (*opening, *lines), aside, major)


def _gear_facts(rules: SavedRules, entry: CatalogEntry, gear: Gear) -> str:
    """Return all of a piece of gear's numbers but its price."""
    remark, words = gear_remark(rules, gear), rules.words
    facts = [
        words.missile if gear.missile else "",
        fill(words.usage, die=remark) if remark == gear.usage_die else remark,
    ]
    if gear.kind == "weapon":
        facts.append(usage_text(words, gear))
    if gear.note != remark:
        facts.append(gear.note)
    if gear.comes_with in rules.gear:
        facts.append(fill(words.needs, name=lower_first(rules.gear[gear.comes_with].name)))
    if gear.carry:
        facts.append(counted(words.extra_slots, gear.carry))
    elif gear.slots != 1:
        facts.append(counted(words.slots, gear.slots) if gear.slots else words.no_slot)
    return join_nonempty(", ", *facts, entry.text)


def _has_price(rules: SavedRules, entry: CatalogEntry) -> bool:
    return bool(entry.gear and entry.gear.cost) or entry.id in rules.gear


def _gear_table(document: Catalog, title: str, entries: Entries) -> Section:
    rules = document.rules
    is_limited = any(entry.users for entry in entries)
    rows = []
    for entry in entries:
        facts = _gear_facts(rules, entry, entry.gear) if entry.gear else entry.text
        price = price_text(entry.gear) if entry.gear and _has_price(rules, entry) else "–"
        users = [", ".join(entry.users) or rules.words.all_classes] if is_limited else []
        rows.append(Line("row", cells=(entry.name, facts, *users, price), picture=_icon(document, entry)))
    columns: tuple[Column, ...] = (Column("", 0.46), Column("", 0.36), Column("", 0.18, "right"))
    if is_limited:
        columns = (
            Column("", 0.27),
            Column("", 0.3),
            Column(rules.words.trained, 0.33),
            Column("", 0.1, "right"),
        )
    return Section("catalog-gear", title, tuple(rows), rules.words.coins, columns=columns)


def _creature_block(rules: SavedRules, entry: CatalogEntry, foe: Encounter) -> Block:
    """Where the HD are rolled, there is a stat line for the weakest and one for the strongest."""
    health, words = health_of(rules), rules.words
    highest = max(dice(entry.hd).high if entry.hd else 1, foe.hd or 1)
    lines = []
    for hd in dict.fromkeys((foe.hd or 1, highest)):
        one = replace(foe, hd=hd)
        cells = health.stat_cells(one)
        if health.creatures_have_hit_points:
            cells += (words.hp, health.stat_block(one).hit_dice)
        elif text := health.group_health_text(one):
            cells += ("", text.replace(" ", "\N{NO-BREAK SPACE}"))
        lines.append(Line("stats", cells=cells))
    if foe.look:
        lines.append(Line("note", text=foe.look))
    if foe.wants:
        lines.append(paragraph(words.wants, foe.wants))
    lines += [paragraph(special.name, special.text) for special in foe.specials]
    if worn := [lower_first(rules.gear[key].name) for key in foe.wears if key in rules.gear]:
        lines.append(paragraph(words.wears, as_sentence(upper_first(join_words(worn, words.and_word)))))
    met = join_words(entry.habitats, words.or_word) or words.any_habitat
    if entry.number:
        met = fill(words.met_in, number=entry.number, habitats=met)
    if highest != foe.hd:
        met = fill(words.met_with, met=met, hd=f"{entry.hd} {words.hd}")
    lines.append(paragraph(words.met, f"{met}."))
    return (_headed("creature", entry.name, lines, major=True),)


def _career_lines(words: Words, entry: CatalogEntry) -> list[Line]:
    facts = {words.skills: ", ".join(entry.skills), words.trapping: entry.trapping}
    return [paragraph(lead, as_sentence(text)) for lead, text in facts.items() if text]


def _entry_line(words: Words, entry: CatalogEntry, *, with_level: bool) -> Line:
    name = f"{entry.name} ({entry.level})" if with_level and entry.level else entry.name
    career = (f"{line.lead[:-1]}: {line.text}" for line in _career_lines(words, entry))
    return paragraph(name, join_nonempty(" ", entry.looks, entry.text, *career))


def _icon(document: Catalog, entry: CatalogEntry) -> str:
    if entry.creature:
        return creature_icon(document.rules, entry.creature)
    return _framing_and_icon(document, entry)[1]


def _grouped_blocks(document: Catalog, entries: Entries, *, by_level: bool) -> Iterator[Block]:
    words = document.rules.words
    for (group, level), run in groupby(entries, lambda each: (each.group, each.level if by_level else None)):
        members = list(run)
        title = join_nonempty(", ", group, f"{lower_first(words.level)} {level}" if level else "")
        lines = [
            replace(_entry_line(words, entry, with_level=not by_level), picture=_icon(document, entry))
            for entry in members
        ]
        yield (_headed("catalog", title, lines, ", ".join(members[0].users)),)


def _item_block(entry: CatalogEntry) -> Block:
    looks = join_nonempty(" ", as_sentence(entry.seen_as), entry.looks)
    lines = [Line("note", text=looks)] if looks else []
    return (_headed("catalog", entry.name, [*lines, *paragraphs(entry.text)], entry.group),)


def _band(document: Catalog, entries: Entries) -> Band:
    rules, what = document.rules, document.what
    if what == "creatures":
        blocks = [
            with_picture(_creature_block(rules, each, each.creature), _icon(document, each), small=True)
            if each.creature
            else _item_block(each)
            for each in entries
        ]
        return Band(blocks, columns=3)
    if what == "gear":
        groups = groupby(entries, lambda each: each.group)
        return Band([(_gear_table(document, group, list(run)),) for group, run in groups])
    if what == "icons":
        return Band([(Section("catalog", "", (Line(text=each.name),)),) for each in entries], columns=3)
    if what == "items":
        return Band(
            [with_picture(_item_block(entry), _icon(document, entry)) for entry in entries], columns=3
        )
    if what == "backgrounds" and not document.options.party:
        if picked := [entry for entry in entries if entry.text]:
            rolled = [
                (Section("catalog", "", (Line("item", text=each.name),)),)
                for each in entries
                if not each.text
            ]
            return Band([*_grouped_blocks(document, picked, by_level=False), *rolled])
        if any(entry.skills or entry.trapping for entry in entries):
            rows = (Line("row", cells=(each.name, ", ".join(each.skills), each.trapping)) for each in entries)
            words = rules.words
            columns = (
                Column(words.background, 0.24),
                Column(words.skills, 0.4),
                Column(words.trapping, 0.36),
            )
            return Band([(Section("catalog", "", tuple(rows), columns=columns),)], columns=1)
        return Band([(Section("catalog", "", (Line("item", text=each.name),)),) for each in entries])
    return Band(list(_grouped_blocks(document, entries, by_level=not document.options.party)))


def catalog_subtitle(document: Catalog) -> str:
    whom = fill(document.rules.words.catalog_for, whom=document.scope)
    return shortened(whom, _MAX_TITLE_LENGTH) if document.scope else ""


def catalog_chapters(document: Catalog) -> list[Chapter]:
    subtitle = catalog_subtitle(document)
    sizes = (9.0, 8.5, 8.0) if document.what == "creatures" else (11.0, 10.5, 10.0, 9.5, 9.0, 8.5)
    batches = (
        document.entries[start : start + _ENTRIES_PER_CHAPTER]
        for start in range(0, len(document.entries), _ENTRIES_PER_CHAPTER)
    )
    return [
        Chapter(catalog_title(document), [_band(document, batch)], subtitle, sizes, may_grow=True)
        for batch in batches
    ]


def _framing_and_icon(document: Catalog, entry: CatalogEntry) -> tuple[Framing, str]:
    rules = document.rules
    if document.what == "spells":
        return "spell", named_icon(rules, "spells", entry.name, entry.id, entry.icon)
    if document.what == "gear":
        kind = entry.gear.kind if entry.gear else "gear"
        return "item", usable_icon(rules, entry.icon) or gear_icon(rules, entry.name, entry.id, kind)
    if document.what == "items":
        return "item", item_icon(
            rules, LootItem(name=entry.name, magic=True, seen_as=entry.seen_as, icon=entry.icon)
        )
    if document.what == "backgrounds":
        return "talent", usable_icon(rules, entry.icon) or background_icon(entry.name, entry.trapping)
    return "talent", named_icon(
        rules, "specialties" if entry.stat else "features", entry.name, entry.id, entry.icon
    )


def catalog_card(document: Catalog, entry: CatalogEntry) -> FoeCard | FramedCard:
    rules = document.rules
    if entry.creature:
        return FoeCard(
            creature_icon(rules, entry.creature), _creature_block(rules, entry, entry.creature), ruled=True
        )
    level = f"{lower_first(rules.words.level)}\N{NO-BREAK SPACE}{entry.level}" if entry.level else ""
    lines = [Line("sign", text=entry.looks)] if entry.looks else []
    marks = boxes(entry.uses)
    if entry.gear:
        lines += paragraphs(as_sentence(upper_first(_gear_facts(rules, entry, entry.gear))))
        if entry.users:
            lines.append(paragraph(rules.words.trained, f"{', '.join(entry.users)}."))
        if _has_price(rules, entry):
            lines.append(Line("text", coins_text(rules, entry.gear.cost)))
        marks = boxes(entry.gear.bundle) if entry.gear.bundle > 1 else usage_marks(entry.gear)
    else:
        lines += [*paragraphs(entry.text), *_career_lines(rules.words, entry)]
    if marks:
        lines.append(Line("text", marks=marks))
    casting = fill(rules.words.casting_test, stat=entry.stat, value="").strip()
    return FramedCard(
        *_framing_and_icon(document, entry),
        _headed("catalog", upper_first(entry.name), lines, major=True),
        ribbon=join_nonempty(" · ", entry.group, level, entry.seen_as),
        small_print=upper_first(casting) if document.what == "spells" and entry.stat else "",
    )
