"""One level, or one adventure, on."""

from msgspec.structs import replace

from ..chance import Stream, dice
from ..results.character import Character, Specialty
from ..results.fact import Streams
from ..rules.schema import Rulebook
from ..words import listed
from .abilities import grown_book, researched, take_talent
from .health import health_of

_SPECIALTY_CHANCE = 55


def streams_of(character: Character) -> Streams:
    """A character written by hand has no seed, and goes by its name."""
    return Streams(character.seed or character.name, character.rerolls)


def advance(book: Rulebook, character: Character) -> tuple[Character, list[str]]:
    """The character one step on, and what was rolled and gained."""
    streams, level, said = streams_of(character), character.level + 1, []
    trade, health = book.classes.get(character.class_ or ""), health_of(book, character.class_)
    values, gain = health.gain(character.values, streams("class", "health", level))
    said.append(gain)
    stats, specialties = dict(character.stats), list(character.specialties)
    if book.advancing.kind == "levels":
        attempts = {stat: 2 if trade and stat in trade.favored else 1 for stat in book.stats}
    else:
        attempts = dict.fromkeys(_adventure(book, specialties, streams("class", "adventure", level), said), 1)
    stream = streams("stats", level)
    said += [_attempt(book, stats, stat, tries, stream) for stat, tries in attempts.items()]
    values = health.follow(values, character.stats, stats)
    for name in ("wounds", "magic_points"):
        if (now := getattr(values, name)) != (before := getattr(character.values, name)):
            said.append(f"{name.replace('_', ' ').capitalize()} {before} to {now}")
    features, talent = take_talent(book, character.features, streams("talents", level))
    stream = streams("spells", level)
    spells = grown_book(book, trade.casting if trade else None, character.spells, level, stream)
    spells = researched(book, tuple(specialties), spells, stream)
    learned = [spell.name for spell in spells if spell not in character.spells]
    said += [f"Took {talent}" if talent else "", f"Learned {listed(learned)}" if learned else ""]
    grown = replace(
        character,
        level=level,
        stats=stats,
        values=values,
        features=features,
        specialties=tuple(specialties),
        spells=spells,
    )
    return grown, [line for line in said if line]


def _attempt(book: Rulebook, stats: dict[str, int], stat: str, tries: int, stream: Stream) -> str:
    rule, before = book.advancing, stats[stat]
    rolls = [dice(rule.test).roll(stream) for _ in range(tries)]
    gain = max(0, dice(rule.gain).roll(stream))
    if max(rolls) > before:
        stats[stat] = max(before, min(before + gain, rule.most or before + gain))
    outcome = f"{before} to {stats[stat]}" if stats[stat] > before else f"stays {before}"
    return f"{stat} {outcome} ({rule.test} rolled {listed(map(str, rolls))})"


def _adventure(book: Rulebook, specialties: list[Specialty], stream: Stream, said: list[str]) -> list[str]:
    """Of the attributes that mattered, some raise a specialty. The rest get their attempt."""
    left, attempts = list(book.stats), []
    for _ in range(min(book.advancing.stats_per_adventure, len(left))):
        stat = stream.weighted(
            left, [3 if any(each.stat == stat for each in specialties) else 1 for stat in left]
        )
        left.remove(stat)
        open_ = [
            at for at, each in enumerate(specialties) if each.stat == stat and each.level < book.training.most
        ]
        if open_ and stream.chance(_SPECIALTY_CHANCE):
            at = stream.pick(open_)
            specialties[at] = replace(specialties[at], level=specialties[at].level + 1)
            said.append(f"{specialties[at].name} {specialties[at].level - 1} to {specialties[at].level}")
        else:
            attempts.append(stat)
    return attempts
