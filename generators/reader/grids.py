"""The tables in a grid: upright or sideways, in halves, by terrain, weighted, or on two dice."""

from itertools import pairwise

from .blocks import Grid, filled, is_result
from .columns import bare_draft, column_of, headers_for, rolled_draft, with_ends_joined
from .draft import Draft, Entry, Report
from .fitting import digit_pair, mentioned_dice, totals_of
from .headers import (
    dice_in,
    name_in,
    names_counter,
    names_measure,
    names_place,
    names_rolls,
    names_weights,
    title_dice,
)
from .rolls import Spans, follows, is_dash, is_roll, spans_of

_SAMPLE = 200


def drafts_in(grid: Grid, report: Report) -> list[Draft]:
    drafts = _drafts(with_ends_joined(_without_empty_columns(grid)), report) if grid.body else []
    if not drafts:
        cause = "it has no column of rolls or weights. To roll on it, number its rows."
        title = "" if grid.lead.shared else grid.lead.title
        report.skip(grid.line, title or ", ".join(filter(None, grid.header)), cause)
    elif grid.beside:
        drafts[0].beside = True
    return drafts


def _without_empty_columns(grid: Grid) -> Grid:
    width = len(grid.body[0][1])
    header = grid.header or [""] * width
    used = [at for at in range(width) if header[at] or any(cells[at] for _, cells in grid.body)]
    if len(used) == width:
        return grid._replace(header=header)
    body = [(line, [cells[at] for at in used]) for line, cells in grid.body]
    return grid._replace(header=[header[at] for at in used], body=body)


def _drafts(grid: Grid, report: Report, turned: bool = False) -> list[Draft]:
    header, everything = grid.header, range(len(grid.header))
    if len(header) < 2:
        return []
    keyed = [at for at in everything if names_rolls(header[at]) and _holds_rolls(grid, at, least=1)]
    if not turned and (sideways := _turned(grid)):
        return _drafts(sideways, report, turned=True)
    if _holds_rolls(grid, 0) and (pair := _on_two_dice(grid)):
        return [pair]
    weights = next((at for at in everything if names_weights(header[at]) and _holds_weights(grid, at)), None)
    if weights is not None and not keyed:
        if weights == 0 or not _tiles(grid, 0, ranged=not names_counter(header[0])):
            from .weights import weighted_draft

            return weighted_draft(grid, weights, report)
        report.note(grid.line, f"the rolls give the odds, and '{header[weights]}' is kept as a column.")
    first = keyed[0] if keyed else 0
    by_terrain = len(header) > 2 and names_place(header[0]) and not names_rolls(header[0])
    if (_holds_rolls(grid, 0) or keyed[:1] == [0]) and not by_terrain and keyed[:2] != [0, 1]:
        return _upright(grid, first, report)
    if places := _columns_of_rolls(grid, keyed):
        if len(places) == 1 and keyed and first + 1 < len(header) and not header[0]:
            return _upright(grid, first, report)
        others = [at for at in everything if at not in places]
        if not others:
            return []
        drafts = [rolled_draft(grid, at, others, report, sparse=True) for at in places]
        for at, draft in zip(places, drafts, strict=True):
            if len(places) > 1 or names_place(header[at]):
                draft.place = name_in(header[at]) or header[at] or f"Column {at + 1}"
        return drafts
    return _unnumbered(grid)


def _sample(grid: Grid, at: int) -> list[str]:
    return [cells[at] for _, cells in grid.body[:_SAMPLE] if cells[at]]


def _holds_rolls(grid: Grid, at: int, least: int | None = None) -> bool:
    cells = _sample(grid, at)
    return sum(map(is_roll, cells)) >= (least or max(1, (len(cells) + 1) // 2))


def _holds_weights(grid: Grid, at: int) -> bool:
    from .weights import weight_of

    cells = _sample(grid, at)
    counts_up = len(cells) > 4 and cells == [str(number + 1) for number in range(len(cells))]
    if counts_up and at == 0 and not grid.header[at].lower().startswith("w"):
        return False
    ranged = any(
        spans[0][0] < spans[0][1] for cell in cells if not weight_of(cell) and (spans := spans_of(cell))
    )
    return not ranged and sum(weight_of(cell) is not None for cell in cells) * 2 > len(cells)


def _runs_on(spans: list[Spans], share: float = 1) -> bool:
    steps = sum(follows(before[-1][1], after[0][0]) for before, after in pairwise(spans))
    return steps >= share * (len(spans) - 1)


def _spans(cells: list[str]) -> list[Spans]:
    return [spans for cell in cells if (spans := spans_of(cell))]


def _tiles(grid: Grid, at: int, ranged: bool = True) -> bool:
    """Whether a column's cells are rolls that mostly run on, as no prices or numbers appearing do."""
    cells = [cell for cell in _sample(grid, at) if not is_dash(cell)]
    spans = sorted(_spans(cells))
    if not spans or len(spans) * 2 <= len(cells) or names_measure(grid.header[at]):
        return False
    if at and names_counter(grid.header[at]) and grid.header[at] != "#":  # The number appearing.
        return False
    if len(spans) == 1:
        return spans[0][0] in ((1, 100), (1, 20)) and len(grid.body) > 1
    return _runs_on(spans, 0.5) and (not ranged or any(span[0][0] < span[0][1] for span in spans))


def _columns_of_rolls(grid: Grid, keyed: list[int]) -> list[int]:
    """The columns that give the results their rolls, one for each terrain."""
    later = range(0 if _holds_rolls(grid, 0) else 1, len(grid.header))
    places = [at for at in later if names_place(grid.header[at]) and _holds_rolls(grid, at, least=1)]
    sure = {*keyed, *(at for at in later if _tiles(grid, at, ranged=at not in places))}
    if keyed and not places:
        return keyed
    if not sure and not any(dice_in(text) for text in (grid.lead.title, *grid.lead.prose)):
        return []
    # A column with a fault in it must not pass for notes just because its neighbors are sound.
    faulty = [
        at
        for at in later
        if sure
        and all(is_roll(cell) or is_dash(cell) for cell in _sample(grid, at))
        and len({*(found := _spans(_sample(grid, at)))}) == len(found) > 0
        and max(found)[-1][1] == max(_spans(_sample(grid, min(sure))), default=((0, 0),))[-1][1]
        and not names_measure(grid.header[at])
    ]
    return sorted({*sure, *places, *faulty})


def _turned(grid: Grid) -> Grid | None:
    """A table that runs sideways, stood upright."""
    rows = [(grid.line, grid.header), *grid.body] if any(grid.header) else grid.body
    if len(rows) > 2 and not any(map(is_roll, rows[0][1])) and names_rolls(rows[1][1][0]):
        if is_result(rows[1][1], rows[2][1]):
            return None
        rows = rows[1:]
    if len(rows) == 2 and not any(map(is_roll, rows[0][1])) and len(rows[0][1]) > 2:
        rows = rows[::-1]  # The rolls stand below their results.
    labelled = not is_roll(rows[0][1][0])
    across = [cell for cell in rows[0][1][labelled:] if cell]
    if len(rows) < 2 or len(across) < 2 or sum(map(is_roll, across)) < max(2, len(across) - 1):
        return None
    if labelled and _holds_rolls(grid, 0) and len(grid.body) > 1:
        return None
    if not (labelled and names_rolls(rows[0][1][0])):
        if not _runs_on(_spans(across), 0.5) or (labelled and len(grid.body) > 1 and _tiles(grid, 1)):
            return None
        if not labelled and is_roll(rows[1][1][0]) and (len(rows) > 2 or len(across) < 3):
            return None
    header = [cells[0].strip("*_ ") if labelled else "" for _, cells in rows]
    columns = range(labelled, len(rows[0][1]))
    return Grid(grid.line, grid.lead, header, [(rows[0][0], [row[at] for _, row in rows]) for at in columns])


def _on_two_dice(grid: Grid) -> Draft | None:
    """A grid with the tens down its side and the units along its top."""
    units, tens = _spans(grid.header[1:]), _spans(_sample(grid, 0))
    if len(units) != len(grid.header) - 1 or len(tens) != len(grid.body) or min(len(units), len(tens)) < 2:
        return None
    if all(span[0][0] == span[0][1] and span[0][0] % 10 == 0 for span in tens):
        tens = [((span[0][0] // 10, span[0][0] // 10),) for span in tens]
    if not all(1 <= end <= 9 for spans in (*units, *tens) for span in spans for end in span):
        return None
    most = max(tens)[-1][1], max(units)[-1][1]
    named = [found.high for text in (grid.header[0], grid.lead.title) for found in dice_in(text)]
    two_named = grid.header[0].lower().count("d") > 1 and bool(named)
    if 66 in named:
        most = 6, 6
    elif not (two_named or most[0] * 10 + most[1] in named or most == (6, 6)) or names_measure(
        grid.header[0]
    ):
        return None
    entries = [
        Entry(
            tuple(
                (ten * 10 + low, ten * 10 + high)
                for first, last in side
                for ten in range(first, last + 1)
                for low, high in top
            ),
            text,
            {},
            line,
        )
        for side, (line, cells) in zip(tens, grid.body, strict=True)
        for top, text in zip(units, cells[1:], strict=True)
        if text
    ]
    draft = Draft(grid.line, grid.lead, entries)
    draft.dice = digit_pair(*most)
    return draft


def _upright(grid: Grid, first: int, report: Report) -> list[Draft]:
    """Each column of rolls, with the columns up to the next one as its results."""
    header, starts = grid.header, [first]
    for at in range(first + 2, len(header) - 1):
        if at > starts[-1] + 1 and _holds_rolls(grid, at) and _starts_a_table(grid, starts[-1], at):
            starts.append(at)
    drafts = []
    for start, end in pairwise([*starts, len(header)]):
        results = [*range(start + 1, end), *(range(first) if start == first else ())]
        places = [at for at in results if names_place(header[at]) or spans_of(header[at])]
        if len(places) > 1 and len(places) * 2 >= len(results) and results[0] in places:
            for at in results:
                drafts.append(rolled_draft(grid, start, [at], report))
                drafts[-1].place = headers_for(grid, [at])[0]
        else:
            drafts.append(rolled_draft(grid, start, results, report))
            drafts[-1].beside = start != first
    return drafts


def _starts_a_table(grid: Grid, before: int, at: int) -> bool:
    key = grid.header[at]
    if names_rolls(key) or (key and key.casefold() == grid.header[before].casefold()):
        return True
    left, right = _spans(column_of(grid, before)), _spans(_sample(grid, at))
    if not left or not right or (key and not names_counter(key)):
        return False
    if key and grid.header[at + 1].casefold() != grid.header[before + 1].casefold():
        return False
    halves = _runs_on([left[-1], *right], 0.75) and right[0] > left[0]
    return halves or _runs_on(sorted([*left[:_SAMPLE], *right]))


def _unnumbered(grid: Grid) -> list[Draft]:
    """Rows without rolls are a table only where a die is named for them."""
    used = [at for at in range(len(grid.header)) if _sample(grid, at)]
    if len(used) > 1 and all(title_dice(grid.header[at]) for at in used):
        return [bare_draft(grid, [at], grid.header[at]) for at in used]
    if not used or not filled(grid.header):
        return []
    draft = bare_draft(grid, used, grid.header[0])
    if used[0] > 0 and (names_rolls(grid.header[0]) or names_counter(grid.header[0])):
        return [draft]
    named = [*title_dice(grid.header[0]), *mentioned_dice(draft)]
    return [draft] if any(len(totals_of(rolled)) == len(draft.entries) for rolled in named) else []
