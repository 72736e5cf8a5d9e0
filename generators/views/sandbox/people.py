"""A person as a few lines that a GM can play from, on a page or on a card."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...art.choosing import built_in_icons
from ...mechanics import health_of
from ...model.encounter import Encounter
from ...model.labels import Words
from ...model.npc import Npc, Npcs
from ...model.saved_rules import SavedRules
from ...slots import fill
from ...words import as_sentence, lower_title, upper_first
from ..cards import CardBack, FoeCard
from ..dungeon_foes import inline_text
from ..foe import health_counters, special_lines, stats_text
from ..icons import creature_icon, usable_icon
from ..marking import ENTRY, Scope, joined, marked, unmarked
from ..parts import (
    Band,
    Block,
    Chapter,
    Line,
    Section,
    join_nonempty,
    of_entry,
    paragraph,
    paragraphs,
    shortened,
)

MAX_TITLE_LENGTH = 44


def npc_icon(rules: SavedRules, npc: Npc) -> str:
    usual = creature_icon(rules, npc.stats) if npc.stats else built_in_icons()["usual"]["speaking"]
    return usable_icon(rules, npc.icon) or usual


def as_figure(rules: SavedRules, npc: Npc) -> Encounter:
    """Return a person as one who gets a token."""
    return Encounter(name=npc.name, icon=npc_icon(rules, npc))


def aged_trade(words: Words, npc: Npc) -> str:
    return fill(getattr(words, f"age_{npc.age}"), trade=npc.trade).strip()


def fight_text(rules: SavedRules, foe: Encounter, scope: Scope) -> str:
    health = health_of(rules).group_health_text(foe)
    return joined("", (join_nonempty(" · ", stats_text(rules, foe, scope), scope.text(health, "hp")), "."))


def specials_text(foe: Encounter, scope: Scope) -> str:
    return join_nonempty(" ", *map(inline_text, special_lines(foe, scope)))


def fight_lines(
    rules: SavedRules, foe: Encounter | None, scope: Scope, label: str, *, with_specials: bool
) -> list[Line]:
    if not foe:
        return []
    name = fill(label, creature=lower_title(foe.name))
    specials = specials_text(foe, scope) if with_specials else ""
    return [Line("note", text=join_nonempty(" ", f"{name}:", fight_text(rules, foe, scope), specials))]


class PersonView:
    """One person's lines. `prefix` stands before the name of each part, as in "n3.want"."""

    def __init__(self, rules: SavedRules, npc: Npc, scope: Scope = ENTRY, prefix: str = "") -> None:
        self.rules, self.words, self.npc, self.scope, self.prefix = rules, rules.words, npc, scope, prefix

    def text(self, key: str, part: str = "") -> str:
        return marked(getattr(self.npc, key), part=self.prefix + (part or key), key=self.scope.key(key))

    def look(self) -> str:
        return join_nonempty(" ", self.text("detail"), self.text("manner"))

    def lines(self) -> list[Line]:
        """Return what they want, offer and hide, and their ties."""
        words, npc, scope = self.words, self.npc, self.scope
        unlock = as_sentence(fill(words.comes_out, how=npc.unlock)) if npc.unlock else ""
        ties = (marked(each.text, key=scope.at("ties", at).key("text")) for at, each in enumerate(npc.ties))
        return [
            *paragraphs(npc.want, words.wants, part=f"{self.prefix}want", key=scope.key("want")),
            *paragraphs(npc.offer, words.offers, key=scope.key("offer")),
            *paragraphs(
                join_nonempty(" ", npc.secret, unlock),
                words.secret,
                part=f"{self.prefix}secret",
                key=scope.filled(npc, "secret", "unlock"),
            ),
            *(
                [paragraph(words.tie, join_nonempty(" ", *ties), part=f"{self.prefix}tie")]
                if npc.ties
                else []
            ),
            *paragraphs(npc.notes, words.notes, key=scope.key("notes")),
        ]

    def fight_lines(self, *, with_specials: bool) -> list[Line]:
        return fight_lines(
            self.rules,
            self.npc.stats,
            self.scope.at("stats"),
            self.words.fights_as,
            with_specials=with_specials,
        )

    def title(self) -> str:
        return marked(
            shortened(self.npc.name, MAX_TITLE_LENGTH), part=f"{self.prefix}name", key=self.scope.key("name")
        )

    def whole_name(self) -> list[Line]:
        """Return a name that is too long for a title."""
        return paragraphs(self.npc.name) if len(self.npc.name) > MAX_TITLE_LENGTH else []

    def trade(self) -> str:
        return marked(upper_first(aged_trade(self.words, self.npc)), part="trade", key="trade age")

    def whereabouts(self) -> str:
        text = join_nonempty(", ", self.trade(), marked(self.npc.found, key="found"))
        return joined("", (text, ".")) if text else ""

    def in_town(self, anchor: str, *more: Line, with_specials: bool = False) -> Section:
        """Return the person under a place or a faction, with their name run into the first line."""
        trade = marked(aged_trade(self.words, self.npc), key=self.scope.key("trade", "age"))
        lead = joined("", (self.text("name"), "," if trade else "."))
        text = join_nonempty(" ", joined("", (trade, ".")) if trade else "", self.look())
        first = Line("text", lead, text, picture=npc_icon(self.rules, self.npc))
        lines = (first, *self.lines(), *more, *self.fight_lines(with_specials=with_specials))
        return Section("person", "", lines, part=self.npc.id, anchor=anchor)


def specials_block(rules: SavedRules, people: Iterable[Npc]) -> Block:
    """Return what each kind of these people can do in a fight, once."""
    kinds = {(each.stats.name, specials_text(each.stats, ENTRY)): None for each in people if each.stats}
    lines = tuple(paragraph(name, unmarked(text)) for name, text in kinds if text)
    return (Section("fights", rules.words.in_a_fight, lines),) if lines else ()


def _numbered(document: Npcs) -> list[tuple[int, PersonView]]:
    numbers = document.entry_numbers(len(document.npcs))
    return [
        (number, PersonView(document.rules, each))
        for number, each in zip(numbers, document.npcs, strict=True)
    ]


def people_chapter(document: Npcs) -> Chapter:
    blocks = []
    for number, view in _numbered(document):
        lines = (
            *view.whole_name(),
            Line("text", view.whereabouts(), view.look()),
            *view.lines(),
            *view.fight_lines(with_specials=True),
        )
        title = joined("", (f"{number}. " if len(document.npcs) > 1 or number > 1 else "", view.title()))
        section = Section("npc", title, lines, major=True, picture=npc_icon(document.rules, view.npc))
        blocks.append(of_entry(number, (section,)))
    return Chapter(document.rules.words.people, [Band(blocks)], sizes=(10, 9.5, 9), notes=True, may_grow=True)


def person_back(rules: SavedRules, npc: Npc) -> CardBack:
    """Return what the party sees of a person: their trade, their look and their manner."""
    view = PersonView(rules, npc)
    trade = view.trade()
    sign = join_nonempty(" ", joined("", (trade, ".")) if trade else "", view.look())
    return CardBack(sign, "habitat", npc_icon(rules, npc))


def person_cards(document: Npcs) -> list[tuple[int, FoeCard]]:
    cards = []
    for number, view in _numbered(document):
        stats, scope = view.npc.stats, ENTRY.at("stats")
        lines = [
            Line("stats", cells=health_of(document.rules).stat_cells(stats) if stats else (), key="stats.hd"),
            Line("note", text=view.whereabouts()),
            *view.whole_name(),
            Line("text", text=view.look()),
            *view.lines(),
        ]
        if stats:
            lines += special_lines(stats, scope)
            lines.append(replace(health_counters(document.rules, stats, scope), part=""))
        section = Section("creature", view.title(), tuple(lines if stats else lines[1:]), major=True)
        cards.append((number, FoeCard(npc_icon(document.rules, view.npc), (section,))))
    return cards
