"""Everything drawn of one plan, before it is framed for a page."""

from collections.abc import Iterable
from math import ceil, floor

from ..errors import HackpressError
from . import symbols
from .faults import flaws
from .furniture import furnishings, label_spots
from .geometry import Box, Point, between, bounds, distance, overlap
from .hatching import hatching
from .ink import SERIF, Mark, marks, paths, text, within
from .legend import DOORS
from .plan import STEPS, Passage, Plan, Stairs, flight, heading, walk, without_secrets
from .shapes import floor_squares
from .walls import Stonework, grid

MARGIN = 1
NUMBER = f'font-family="{SERIF}" font-weight="700" text-anchor="middle"'
LEGEND_WORDS = {door: words for words, door in DOORS.items()}


class Picture:
    def __init__(self, plan: Plan, player: bool, traps: Iterable[int]) -> None:
        if problems := flaws(plan):
            raise HackpressError(*problems)
        # Secrets go before anything is drawn or measured, so that nothing can betray them.
        plan = without_secrets(plan) if player else plan
        stone = Stonework(plan)
        left, top, right, bottom = bounds((at for line in stone.floors for at in line), MARGIN - 0.01)
        self.box: Box = floor(left), floor(top), ceil(right), ceil(bottom)
        self._floor = {square for room in plan.rooms for square in floor_squares(room)}
        self._floor.update(square for passage in plan.passages for square in walk(passage.path))
        self._floor.update(square for way in (plan.entrance, plan.stairs) if way for square in flight(way))
        self._marks = (
            hatching(stone.walls) + marks("floor", stone.floors) + marks("shade", stone.secret_floors)
        )
        self._marks += marks("grid", grid(stone.floors)) + marks("wall", stone.walls)
        self._symbols: list[tuple[str, Box]] = []
        self._numbers: dict[int, Point] = {}

        for passage in plan.passages:
            self._door(passage, *stone.thresholds[passage])
        self._stairs("Entrance", symbols.entrance(), plan.entrance)
        if plan.stairs:
            self._stairs("Stairs down", symbols.stairs_down(), plan.stairs)
        trapped = set(traps)
        for room in plan.rooms:
            self._marks += furnishings(room)
            if not player:
                self._numbers[room.id], spot = label_spots(room)
                if room.id in trapped:
                    self._add("Trap", symbols.put(symbols.trap(), spot))

    def _add(self, words: str, symbol: list[Mark]) -> None:
        self._marks += symbol
        self._symbols.append((words, bounds(at for mark in symbol for at in mark.line)))

    def _stairs(self, words: str, symbol: list[Mark], stairs: Stairs) -> None:
        dx, dy = STEPS[stairs.side]
        self._add(words, symbols.put(symbol, (stairs.x + (1 + dx) / 2, stairs.y + (1 + dy) / 2), (dx, dy)))

    def _door(self, passage: Passage, start: Point, end: Point) -> None:
        if passage.door == "none":
            return
        words, symbol = LEGEND_WORDS[passage.door], symbols.door(passage.door)
        if passage.door == "secret":
            for at in (start, end) if distance(start, end) > 1.3 else (between(start, end, 0.5),):
                self._add(words, symbols.put(symbol, at))
            return
        first, second, *rest = walk(passage.path)
        step = heading(first, second)
        # In a corridor's first square, unless that is a bend or the next room.
        share = 1 if rest and heading(second, rest[0]) == step else 0.5
        x, y = between(first, second, share)
        self._add(words, symbols.put(symbol, (x + 0.5, y + 0.5), step))

    def has_floor(self, window: Box) -> bool:
        left, top, right, bottom = map(round, window)
        return any((x, y) in self._floor for x in range(left, right) for y in range(top, bottom))

    def symbols_in(self, window: Box) -> set[str]:
        return {words for words, box in self._symbols if overlap(box, window)}

    def rooms_in(self, window: Box) -> tuple[int, ...]:
        """The rooms whose numbers show in full."""
        left, top, right, bottom = window
        spots = self._numbers.items()
        return tuple(
            n for n, (x, y) in spots if left + 1 <= x <= right - 1 and top + 0.6 <= y <= bottom - 0.6
        )

    def svg(self, window: Box) -> str:
        numbers = (text(str(n), *self._numbers[n], 1.1, NUMBER) for n in self.rooms_in(window))
        return paths(self._marks if window == self.box else within(self._marks, window)) + "".join(numbers)
