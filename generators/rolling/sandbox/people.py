"""Rolling a person, and the ties between people."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ...chance import Stream, dice
from ...errors import HackpressError
from ...model.encounter import Encounter
from ...model.entry import Streams
from ...model.npc import Age, Npc, Tie
from ...reader import Row
from ...rules import Rules
from ...words import slug
from ..scene import Scene
from .source import Source, lists

TRADES = "npc-trades"
PERSON_PARTS = ("name", "trade", "detail", "manner", "want", "secret", "hp")
_AGES: tuple[Age, ...] = get_args(Age)
_AGE_WEIGHTS = (2, 5, 2)
_USUAL_CREATURE = "townsfolk"


class Calling(NamedTuple):
    """What a person does, where a town or a faction has settled that."""

    trade: str
    offer: str = ""
    creature: str = ""


def check_has_trades(rules: Rules) -> None:
    if TRADES not in rules.tables:
        hint = f"Add a file named {TRADES}.md; docs/homebrew.md lists the tables."
        raise HackpressError("These rules have no trades for people to follow.", hint=hint)


def fighters(rules: Rules, key: str, stream: Stream, *, alone: bool = True) -> Encounter | None:
    """Return the numbers of a creature for a fight, or of the humblest people if the game lacks it."""
    creatures = rules.world.creatures
    if key not in creatures:
        speakers = [each for each in creatures if creatures[each].mind == "speaking"]
        humblest = min(speakers, key=lambda each: dice(creatures[each].hd).high, default="")
        key = _USUAL_CREATURE if _USUAL_CREATURE in creatures else humblest
    if not key:
        return None
    creature = creatures[key]
    number = 1 if alone else max(2, min(4, dice(creature.number).roll(stream)))
    scene = Scene(rules, creature, max(1, dice(creature.hd).roll(stream)), number, "")
    return replace(scene.bare_encounter(key, stream), hp=scene.roll_hit_points(number, stream))


def trade_row(rules: Rules, trade: str) -> Row | None:
    return next((row for row in rules.tables.rows(TRADES) if slug(row.text) == slug(trade)), None)


def roll_person(source: Source, streams: Streams, key: str, calling: Calling | None = None) -> Npc:
    """Roll all of a person but their ties."""
    row = trade_row(source.rules, calling.trade) if calling else None
    ages = [each for each in _AGES if row is None or lists(row, "Age", [each])] or list(_AGES)
    if calling and calling.creature:  # Nobody rules or leads at twenty.
        ages = [each for each in ages if each != "young"] or ages
    age = streams("age").weighted(ages, [_AGE_WEIGHTS[_AGES.index(each)] for each in ages])
    blank = Npc(seed=streams.seed, id=key, name="", age=age, tone=source.rules.one_tone)
    return with_parts(source, blank, streams, PERSON_PARTS, calling)


def with_parts(
    source: Source, npc: Npc, streams: Streams, parts: Collection[str], calling: Calling | None = None
) -> Npc:
    """Return a person with these parts rolled."""
    npc = replace(npc, rerolls=streams.rerolls)

    def suits_age(row: Row) -> bool:
        return lists(row, "Age", [npc.age])

    if "name" in parts:
        npc = replace(npc, name=source.person_name(streams("name")))
    if "trade" in parts:
        npc = with_trade(source, npc, streams("trade"), calling)
    elif "hp" in parts and npc.stats and npc.stats.creature in source.rules.world.creatures:
        scene = Scene(
            source.rules, source.rules.world.creatures[npc.stats.creature], npc.stats.hd or 1, 1, ""
        )
        npc = replace(npc, stats=replace(npc.stats, hp=scene.roll_hit_points(1, streams("hp"))))
    for part in ("detail", "manner", "want"):
        if part in parts:
            stream = streams(part)
            npc = replace(
                npc, **{part: source.text(source.row(f"npc-{part}s", stream, suits_age).text, stream)}
            )
    if "secret" in parts:
        stream, roles = streams("secret"), {"person": npc.name}
        row = source.row("npc-secrets", stream, suits_age, roles=roles)
        secret, unlock, gossip = source.cells(row, stream, roles, "Unlock", "Gossip")
        npc = replace(npc, secret=secret, unlock=unlock, gossip=gossip)
    return npc


def with_trade(source: Source, npc: Npc, stream: Stream, calling: Calling | None = None) -> Npc:
    rules = source.rules
    if calling is None:
        row = source.row(TRADES, stream, lambda row: lists(row, "Age", [npc.age]))
        calling = Calling(source.text(row.text, stream))
    else:
        row = trade_row(rules, calling.trade) or Row(0, 0, calling.trade, {}, 0)
        source.used[TRADES].add(row.text)
    offers = [row.cell(name) for name in (f"{rules.one_tone} offer", "Offer", "Wry offer", "Grim offer")]
    return replace(
        npc,
        trade=calling.trade,
        icon=row.cell("Icon"),
        found=source.text(row.cell("Found"), stream),
        offer=source.text(calling.offer or next(filter(None, offers), ""), stream),
        stats=fighters(rules, calling.creature or slug(row.cell("Fights")), stream),
    )


def roll_tie(source: Source, one: Npc, other: Npc, stream: Stream) -> tuple[Tie, Tie]:
    """Return the first person's side of a tie, and the second's."""
    gap = _AGES.index(one.age) - _AGES.index(other.age)
    row = source.row(
        "npc-ties",
        stream,
        lambda row: lists(row, "Ages", ["older" if gap else "alike"]),
        lambda row: lists(row, "Live", ["near" if one.site == other.site else "far"]),
        roles=["other"],
    )
    texts = [row.text, row.cell("Back") or source.rules.rulebook.words.knows]
    if gap < 0 and row.cell("Ages"):
        texts.reverse()
    first, second = (
        source.text(text, stream, {"other": to.name}) for text, to in zip(texts, (other, one), strict=True)
    )
    return Tie(text=first, to=other.id), Tie(text=second, to=one.id)


def with_ties(source: Source, people: Sequence[Npc], stream: Stream) -> list[Npc]:
    """Return the people tied in pairs, mostly to neighbors. One who is alone gets a tie to a stranger."""
    tied = list(people)
    if "npc-ties" not in source.rules.tables:
        return tied
    if len(tied) == 1:
        return [replace(tied[0], ties=roll_tie(source, tied[0], _stranger(source, stream), stream)[:1])]
    order = sorted(stream.shuffled(range(len(tied))), key=lambda place: tied[place].site)
    if len(order) % 2:
        order.append(order[0])
    for first, second in zip(order[::2], order[1::2], strict=True):
        ties = roll_tie(source, tied[first], tied[second], stream)
        for place, tie in zip((first, second), ties, strict=True):
            tied[place] = replace(tied[place], ties=(*tied[place].ties, tie))
    return tied


def _stranger(source: Source, stream: Stream) -> Npc:
    return Npc(id="", name=source.person_name(stream))


def with_ties_rerolled(source: Source, people: Sequence[Npc], key: str) -> list[Npc]:
    """Return the people with new words for one person's ties, on both sides. Who is tied to whom stays."""
    by_id = {each.id: each for each in people}
    streams = Streams(by_id[key].seed, by_id[key].rerolls).again("tie")
    stream, ties = streams("tie"), []
    for old in by_id[key].ties or (Tie(text=""),):
        other = by_id.get(old.to) or _stranger(source, stream)
        own, back = roll_tie(source, by_id[key], other, stream)
        ties.append(own)
        if other.id:
            by_id[other.id] = replace(other, ties=(*(each for each in other.ties if each.to != key), back))
    by_id[key] = replace(by_id[key], ties=tuple(ties), rerolls=streams.rerolls)
    return list(by_id.values())
