"""A knight's journey. A state is a square's name, such as "b1"."""

from collections.abc import Iterator
from string import ascii_lowercase

_LEAPS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y == 5]


class Knight:
    def __init__(self, start: str, goal: str, width: int = 8, height: int = 8) -> None:
        self.start, self.goal = start, goal
        self._names = {
            (x, y): f"{ascii_lowercase[x]}{y + 1}" for x in range(width) for y in range(height)
        }
        self._places = {name: place for place, name in self._names.items()}
        for square in (start, goal):
            if square not in self._places:
                raise ValueError(f"{square!r} is not a square of a {width}×{height} board")

    def neighbours(self, state: str) -> Iterator[str]:
        x, y = self._places[state]
        for across, up in _LEAPS:
            if name := self._names.get((x + across, y + up)):
                yield name
