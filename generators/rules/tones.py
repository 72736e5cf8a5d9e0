"""Which rows of a table, and which texts of a creature, belong to a tone."""

from itertools import accumulate

from ..chance import die
from ..model.rulebook import Creature, CreatureTexts
from ..model.tone import TONES, Tone
from ..reader import Row, Table


def tone_of_row(row: Row) -> Tone | None:
    """Return the tone in a row's Tone cell. A GM's column of that name may hold other words."""
    cell = row.cell("Tone").strip().casefold()
    return next((tone for tone in TONES if tone == cell), None)


def table_in_tone(table: Table, tone: str | None) -> Table:
    """Return the rows that suit a tone, with the odds that they had. If none does, return them all."""
    if tone not in TONES or "tone" not in map(str.casefold, table.columns):
        return table
    weighted = zip(table.rows, table.weights(), strict=True)
    kept = [(row, weight) for row, weight in weighted if weight and tone_of_row(row) in (tone, None)]
    if len(kept) in (0, len(table.rows)):
        return table
    highs = list(accumulate(weight for _, weight in kept))
    rows = tuple(
        row._replace(low=high - weight + 1, high=high)
        for (row, weight), high in zip(kept, highs, strict=True)
    )
    return table._replace(dice=die(highs[-1]), rows=rows, written=())


def only_tone(creature: Creature) -> Tone | None:
    """Return the tone of a creature that is written in just one."""
    written = [tone for tone in TONES if getattr(creature, tone) is not None]
    return written[0] if len(written) == 1 else None


def suits_tone(creature: Creature, tone: str | None) -> bool:
    return tone not in TONES or only_tone(creature) in (tone, None)


def texts_in_tone(creature: Creature, tone: str | None) -> CreatureTexts:
    """Return what may be said of a creature. Where the tone has no look or want, the other lends its own."""
    wry, grim = creature.wry or CreatureTexts(), creature.grim or CreatureTexts()
    own, other = (grim, wry) if (only_tone(creature) or tone) == "grim" else (wry, grim)
    return CreatureTexts(
        looks=(*filter(None, [creature.look]), *own.looks) or other.looks,
        wants=(*filter(None, [creature.wants]), *own.wants) or other.wants,
        hungers=own.hungers,
        signs=(*creature.signs, *own.signs),
        doing=(*creature.doing, *own.doing),
    )
