"""A whole kind of document in one file. docs/architecture.md walks through it."""

from hackpress.kinds import Command, Kind, Option
from hackpress.kinds.base import document_fields
from hackpress.kinds.options import GAME, SEED, count_option
from hackpress.model.document import Document
from hackpress.model.entry import SeededEntry, Streams, entry_seed
from hackpress.rolling.seeds import resolve_seed
from hackpress.views.parts import Band, Chapter, Line, Section

BIRDS = {"dark": ("crow", "raven", "owl", "rook"), "bright": ("lark", "wren", "swift", "finch")}


class Omen(SeededEntry, frozen=True, kw_only=True):
    text: str


class Omens(Document, frozen=True, kw_only=True):
    KIND = "omens"
    omens: tuple[Omen, ...]


def roll_omen(rules, streams, mood):
    stream = streams("omen")
    text = rules.expand_text(f"A {stream.pick(BIRDS[mood or 'dark'])} calls {{d100}} times.", stream)
    return Omen(seed=streams.seed, rerolls=streams.rerolls, text=text)


def roll_omens(rules, *, seed=None, count=None, mood=None):
    seed = resolve_seed(seed)
    omens = tuple(roll_omen(rules, Streams(entry_seed(seed, each + 1)), mood) for each in range(count or 3))
    return Omens(**document_fields(rules, seed, "omens", count=count, mood=mood), omens=omens).sealed()


MOOD = Option("mood", str, "Which birds. [default: dark]", choices=tuple(BIRDS))
SHOUT = Option("shout", bool, "Print in capitals.", role="view", negatable=True)


class OmensKind(Kind[Omens]):
    document_type = Omens
    commands = (Command("omens", roll_omens, "Roll omens.", (count_option("3"), MOOD, SHOUT, *GAME, SEED)),)
    label = "omens"
    parts = ("omen",)

    def title(self, document):
        return "Omens"

    def chapters(self, document, settings):
        texts = [each.text.upper() if document.options.get("shout") else each.text for each in document.omens]
        section = Section(
            "omens",
            "",
            tuple(
                Line(text=text, entry=number, part="omen", key="text")
                for number, text in zip(self.numbers(document), texts, strict=True)
            ),
        )
        return [Chapter("Omens", [Band([(section,)])])]

    def reroll(self, document, rules, part, indexes, **options):
        def again(old, found):
            return roll_omen(
                rules, Streams(old.seed, old.rerolls).again(found.name), document.options.get("mood")
            )

        return self.reroll_entries(document, indexes, part, again)
