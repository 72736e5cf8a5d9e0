"""Everything drawn of one plan, before it is framed for a page."""

from collections.abc import Iterable, Sequence
from math import ceil, floor

from ..errors import HackpressError
from . import symbols
from .faults import drawing_faults
from .furniture import draw_furnishings, label_spots
from .geometry import Box, Point, bounds, distance, interpolate, overlaps
from .hatching import draw_hatching
from .legend import DOOR_BY_LABEL
from .plan import (
    STEP_BY_SIDE,
    Door,
    Passage,
    Plan,
    Stairs,
    all_stairs,
    flight_squares,
    path_squares,
    without_secrets,
)
from .shapes import floor_squares
from .svg import NUMBER_STYLE, Figure, figures, figures_in, svg_paths, svg_text
from .walls import Stonework, door_place, grid_lines

_MARGIN = 1
_LABEL_BY_DOOR = {door: words for words, door in DOOR_BY_LABEL.items()}


class MapPicture:
    """It does not change once it is made, so threads may share it."""

    def __init__(self, plan: Plan, player: bool, traps: Iterable[int], *, unmarked: bool = False) -> None:
        """`unmarked` keeps every floor, but shows nothing that only the GM knows, for a virtual tabletop."""
        if problems := drawing_faults(plan):
            raise HackpressError(*problems)
        if player:
            # Secrets go before anything is drawn or measured, so that nothing can betray them.
            plan = without_secrets(plan)
        stonework = Stonework(plan, open_secrets=unmarked)
        corners = (point for line in stonework.floors for point in line)
        left, top, right, bottom = bounds(corners, _MARGIN - 0.01)
        self.box: Box = floor(left), floor(top), ceil(right), ceil(bottom)
        self._floor = {square for room in plan.rooms for square in floor_squares(room)}
        self._floor.update(square for passage in plan.passages for square in path_squares(passage.path))
        self._floor.update(square for stairs in all_stairs(plan) for square in flight_squares(stairs))
        self._figures = [
            *draw_hatching(stonework.walls),
            *figures("floor", stonework.floors),
            *figures("shade", [] if unmarked else stonework.secret_floors),
            *figures("grid", grid_lines(stonework.floors)),
            *figures("wall", stonework.walls),
        ]
        self._symbols: list[tuple[str, Box]] = []
        self._numbers: dict[int, Point] = {}

        for passage in plan.passages:
            if unmarked and passage.door == "secret":
                # Straight, as a tabletop's door is, or players would see a gap in a cave's outline.
                self._figures += figures("wall", map(list, stonework.jambs[passage]))
            elif passage.door != "none":
                self._add_door(passage, "open" if unmarked else passage.door, *stonework.thresholds[passage])
        self._add_stairs("legend_entrance", symbols.entrance(), plan.entrance)
        if plan.stairs:
            self._add_stairs("legend_stairs_down", symbols.stairs_down(), plan.stairs)
        trapped = set(traps)
        for room in plan.rooms:
            self._figures += draw_furnishings(room)
            if not (player or unmarked):
                self._numbers[room.id], trap_spot = label_spots(room)
                if room.id in trapped:
                    self._add_symbol("legend_trap", symbols.place(symbols.trap(), trap_spot))

    def _add_symbol(self, label: str, symbol: list[Figure]) -> None:
        self._figures += symbol
        self._symbols.append((label, bounds(point for figure in symbol for point in figure.line)))

    def _add_stairs(self, label: str, symbol: list[Figure], stairs: Stairs) -> None:
        dx, dy = STEP_BY_SIDE[stairs.side]
        threshold = stairs.x + (1 + dx) / 2, stairs.y + (1 + dy) / 2
        self._add_symbol(label, symbols.place(symbol, threshold, (dx, dy)))

    def _add_door(self, passage: Passage, door: Door, start: Point, end: Point) -> None:
        label, symbol = _LABEL_BY_DOOR[door], symbols.door(door)
        if door == "secret":
            positions = [start, end] if distance(start, end) > 1.3 else [interpolate(start, end, 0.5)]
            for position in positions:
                self._add_symbol(label, symbols.place(symbol, position))
        else:
            self._add_symbol(label, symbols.place(symbol, *door_place(passage)))

    @property
    def figures(self) -> Sequence[Figure]:
        return self._figures

    def has_floor(self, window: Box) -> bool:
        left, top, right, bottom = map(round, window)
        return any((x, y) in self._floor for x in range(left, right) for y in range(top, bottom))

    def symbols_in(self, window: Box) -> set[str]:
        """Return the names, in `MapWords`, of the symbols that show."""
        return {label for label, box in self._symbols if overlaps(box, window)}

    def rooms_in(self, window: Box) -> tuple[int, ...]:
        """Return the rooms whose numbers show in full."""
        left, top, right, bottom = window
        return tuple(
            room
            for room, (x, y) in self._numbers.items()
            if left + 1 <= x <= right - 1 and top + 0.6 <= y <= bottom - 0.6
        )

    def svg(self, window: Box) -> str:
        shown = self._figures if window == self.box else figures_in(self._figures, window)
        numbers = (
            svg_text(str(room), *self._numbers[room], 1.1, NUMBER_STYLE) for room in self.rooms_in(window)
        )
        return svg_paths(shown) + "".join(numbers)
