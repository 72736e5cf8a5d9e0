"""Each kind of armor, and what it does to a hit."""

from ..chance import Stream
from ..steps import steps_down
from ..views.kit import Protection

_WEARS_UP_TO = 2


class Armor:
    """A guard is a list with a number for each piece, which a kind may wear down."""

    hampers = False  # Whether an untrained wearer has Disadvantage.

    def __init__(self, stream: Stream) -> None:
        self.die = stream.die

    def fresh(self, piece: Protection) -> int:
        return piece.points

    def stop(self, guard: list[int], damage: int) -> int:
        """What the armor sets against a hit."""
        raise NotImplementedError

    def cancels(self, guard: list[int]) -> bool:
        """Whether the next hit is sure to do nothing."""
        return False

    def soak(self, guard: list[int]) -> int:
        """What is sure to come off the next hit."""
        return 0

    def gone(self, piece: int) -> bool:
        """Whether a piece worn down to this number is destroyed."""
        return False


class Points(Armor):
    """Points soak damage until they are used up."""

    def stop(self, guard: list[int], damage: int) -> int:
        stopped = 0
        for at, points in enumerate(guard):
            if points:
                spent = min(points, damage - stopped)
                guard[at] -= spent
                stopped += spent
        return stopped

    def soak(self, guard: list[int]) -> int:
        return sum(guard)


class Saves(Armor):
    """A point cancels a whole hit. Its save comes after the fight."""

    def stop(self, guard: list[int], damage: int) -> int:
        for at, points in enumerate(guard):
            if points:
                guard[at] -= 1
                return damage
        return 0

    def cancels(self, guard: list[int]) -> bool:
        return any(guard)


class Die(Armor):
    """Every piece is rolled and the highest counts. A low roll wears the piece down."""

    hampers = True

    def fresh(self, piece: Protection) -> int:
        return piece.sides

    def stop(self, guard: list[int], damage: int) -> int:
        highest = 0
        for at, sides in enumerate(guard):
            if sides:
                shown = self.die(sides)
                highest = max(highest, shown)
                if shown <= _WEARS_UP_TO:
                    guard[at] = [*steps_down(sides), 0][1]
        return highest

    def gone(self, piece: int) -> bool:
        return not piece


class Rating(Armor):
    """Ratings come off every hit."""

    def fresh(self, piece: Protection) -> int:
        return piece.rating

    def stop(self, guard: list[int], damage: int) -> int:
        return sum(guard)

    def soak(self, guard: list[int]) -> int:
        return sum(guard)


ARMOR: dict[str, type[Armor]] = {"points": Points, "saves": Saves, "die": Die, "rating": Rating}
