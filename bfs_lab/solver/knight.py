"""The knight's puzzle. A state is a square's name, such as "b1". Files after z are aa, ab, …"""

from collections.abc import Iterator
from itertools import islice, product
from string import ascii_lowercase

_MOVES = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y == 5]


class Knight:
    def __init__(self, start: str, goal: str, width: int = 8, height: int = 8) -> None:
        self.start, self.goal, self._height = start, goal, height
        names = ("".join(name) for n in (1, 2, 3) for name in product(ascii_lowercase, repeat=n))
        self._files = list(islice(names, width))
        self._columns = {file: x for x, file in enumerate(self._files)}
        for square in (start, goal):
            file, rank = _file_and_rank(square)
            if file not in self._columns or not 1 <= rank <= height or square != f"{file}{rank}":
                raise ValueError(f"{square!r} is not a square of a {width}×{height} board")

    def neighbours(self, state: str) -> Iterator[str]:
        file, rank = _file_and_rank(state)
        x = self._columns[file]
        for across, up in _MOVES:
            if 0 <= x + across < len(self._files) and 1 <= rank + up <= self._height:
                yield f"{self._files[x + across]}{rank + up}"


def _file_and_rank(square: str) -> tuple[str, int]:
    file = square.rstrip("0123456789")
    return file, int(square[len(file) :] or 0)
