"""What lies between a whole sheet's head and its rules: health, armor and attacks, then text, then gear."""

from collections.abc import Sequence
from typing import NamedTuple

from ..press.sizes import Rect
from ..views.parts import Section
from ..views.sheet import CharacterSheet
from .faces import Frame
from .measure import stack_height
from .sheet_attacks import attacks_panel
from .sheet_columns import GUTTER, even_columns, with_shared_headings
from .sheet_gauges import gauge_panel, gauge_width, split_health
from .sheet_head import LARGE, SMALLER, HeadSize
from .sheet_parts import MIN_FONT_SIZE, panel_frame
from .sheet_slots import slots_panel, split_gear

BAND_GAP = 2.6
_MIN_GAUGE = 18.0
_MIN_ATTACKS_WIDTH = 50.0
_ATTACKS_WIDTH = 57.0  # Where text stands beside them.
_MIN_TEXT_WIDTH = 46.0
_MAX_ATTACKS = 6


class Scale(NamedTuple):
    """How large a sheet's pictures are, in mm, and its type, in points. What has no size is plain text."""

    head: HeadSize
    gauge: float
    slot: float
    font_size: float
    notes: float = 0  # The room that must be left for them.
    spare_rows: bool = True  # Whether whole rows of empty slots are printed.


SCALES = (
    Scale(LARGE, 33, 22, 9.5, notes=19),
    Scale(LARGE, 30, 19, 9, notes=12),
    Scale(LARGE, 27, 17, 8.5),
    Scale(SMALLER, 26, 16, 8.5),
    Scale(SMALLER, 24, 14.5, MIN_FONT_SIZE),
)
TIGHT = Scale(SMALLER, 19, 12, MIN_FONT_SIZE, spare_rows=False)
LISTED = Scale(SMALLER, 19, 0, MIN_FONT_SIZE, spare_rows=False)
PLAIN = Scale(SMALLER, 0, 0, MIN_FONT_SIZE, spare_rows=False)


def _gauges(sheet: CharacterSheet, wanted: list[Section], area: Rect, scale: Scale) -> list[Frame]:
    """Return the first sections as shapes: as many sections as leave room for the attacks."""
    for count in range(len(wanted), 0, -1):
        size, room = scale.gauge, area.width - _MIN_ATTACKS_WIDTH - GUTTER * count
        while (
            size >= _MIN_GAUGE
            and sum(gauge_width(each, size) * len(each.lines) for each in wanted[:count]) > room
        ):
            size -= 1
        if size < _MIN_GAUGE:
            continue
        frames, x = [], area.x
        for section in wanted[:count]:
            if panel := gauge_panel(sheet, section, size, scale.font_size):
                frames.append(panel_frame(section, panel, x, area.y, scale.font_size))
                x += panel.width + GUTTER
        return frames
    return []


def _beside(sections: list[Section], width: float, height: float, font_size: float) -> list[Section]:
    """Return the sections that best fill the room beside the attacks."""
    taken: list[Section] = []
    for section in sorted(sections, key=lambda each: -stack_height([each], width, font_size)):
        if stack_height([*taken, section], width, font_size) <= height:
            taken.append(section)
    return [section for section in sections if section in taken]


def _fighting_band(
    sheet: CharacterSheet, sections: Sequence[Section], area: Rect, scale: Scale
) -> tuple[list[Frame], list[Section]]:
    """Return the frames of health, armor and attacks, and the sections that are not in them."""
    tracks, conditions = split_health(sections)
    armor = [section for section in sections if section.id == "armor"]
    frames = _gauges(sheet, [each for each in (tracks, *armor) if each.lines], area, scale)
    if not frames:
        return [], list(sections)
    drawn, font_size = {frame.sections[0].id for frame in frames}, scale.font_size
    height, x = max(frame.height for frame in frames), frames[-1].x + frames[-1].width + GUTTER
    rest = [section for section in sections if section.id not in drawn]
    right = area.x + area.width
    attacks = next((each for each in rest if each.id == "attacks" and len(each.lines) <= _MAX_ATTACKS), None)
    if attacks:
        rest.remove(attacks)
    text_x = x + (min(_ATTACKS_WIDTH, right - x - GUTTER - _MIN_TEXT_WIDTH) + GUTTER if attacks else 0)
    has_conditions = "health" in drawn and bool(conditions.lines)
    beside = []
    if not attacks or text_x - GUTTER - x >= _MIN_ATTACKS_WIDTH:
        beside = _beside(rest, right - text_x, height + (11 if has_conditions else 7), font_size)
    edge = text_x - GUTTER if beside else right
    if attacks:
        panel = attacks_panel(attacks, edge - x, height, font_size)
        frames.append(panel_frame(attacks, panel, x, area.y, font_size))
    if has_conditions:
        top = area.y + max(frame.height for frame in frames) + 1.2
        tall = stack_height([conditions], edge - area.x, font_size)
        frames.append(Frame(area.x, top, edge - area.x, tall, font_size, [conditions]))
    if beside:
        tall = stack_height(beside, right - text_x, font_size)
        frames.append(Frame(text_x, area.y, right - text_x, tall, font_size, beside))
    return frames, [section for section in rest if section not in beside]


def _untidiness(columns: list[Frame]) -> float:
    """Return the height of columns, with something added for each that is empty and for each heading."""
    return columns[0].height + sum(3 * len(frame.sections) or 6 for frame in columns)


def bottom_of(frames: Sequence[Frame], usable: float) -> float:
    """Return where frames end. Text is given more room after it has overflowed."""
    return max(frame.y + frame.height / (1 if frame.panel else usable) for frame in frames)


def plan_body(
    sheet: CharacterSheet, sections: Sequence[Section], area: Rect, scale: Scale, usable: float
) -> tuple[list[Frame], float]:
    """Return the frames of these sections, and where they end, which may be below the area."""
    frames: list[Frame] = []
    rest, y, font_size = list(sections), area.y, scale.font_size
    gear = next((section for section in rest if section.id == "gear"), None)
    grid = None
    if gear and scale.slot:
        slots, effects = split_gear(gear)
        if panel := slots_panel(slots, area.width, scale.slot, font_size, spare_rows=scale.spare_rows):
            grid = panel_frame(slots, panel, area.x, 0, font_size)
            rest = [each for each in (*rest, effects) if each is not gear and each.lines]
    if scale.gauge:
        frames, rest = _fighting_band(sheet, rest, area, scale)
        y = bottom_of(frames, usable) + BAND_GAP if frames else y
    if rest:
        choices = (
            even_columns(rest, area._replace(y=y), count, font_size, sheet.words.continued)
            for count in ((1, 2, 3) if len(rest) == 1 else (2, 3))
        )
        columns = min(choices, key=_untidiness)
        frames += with_shared_headings(columns, sheet.words.continued)
        y = bottom_of(columns, usable) + BAND_GAP
    for frame in frames:
        if not frame.panel:
            frame.height = frame.height / usable + BAND_GAP - 1
    if grid:
        grid.y = y
        frames.append(grid)
        y += grid.height + BAND_GAP
    return frames, y
