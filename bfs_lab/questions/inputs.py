"""Generate small arguments for a procedure, smallest first, within what the prose allows."""

import re
from collections.abc import Iterator, Mapping
from itertools import permutations
from random import Random

from ..pseudocode import Type, show
from ..pseudocode.runtime.values import Bits
from .literals import folded

_MOST_CALLS = 40
_TRIES = 400
_BOUND = r"""(?x) (?<![0-9A-Z数りも]) (?<!要素数[がは])               # not 要素数は2以上
    (?: ([0-9A-F]{1,6})\(16\) | ([0-9]{1,7}) ) (以上|以下)    # 7FF(16)以下 or 10以上
    (?!大き|小さ|の文字)                                      # not 2以上大きい"""


class Inputs:
    def __init__(self, prose: str, program: str) -> None:
        self._words = re.sub(r"\s", "", prose)
        code = re.sub(r"/\*.*?\*/|//.*", "", folded(program))
        numbers = map(int, re.findall(r"(?<![\w.])[0-9]{1,7}(?![0-9.])", code, re.ASCII))
        # A wrong comparison usually fails next to a number that appears in the program.
        self._edges = sorted({number + step for number in numbers for step in (-1, 0, 1)})
        self._distinct = self._says("異なる|重複(は|が)?(ない|しない)")
        self._sorted = self._says("昇順に(整列|ソート)(され|済)|昇順に並んだ")
        self._letters = "01" if self._says('"0"と"1"|2進数') else "abc"
        self._least, self._most = self._bounds()
        self._shortest = max([1, *map(int, re.findall("要素数[がは]?([0-9])以上", self._words))])

    def calls(self, name: str, parameters: Mapping[str, Type]) -> Iterator[str]:
        """Yield calls of a procedure, or none if it takes an instance, which we cannot build."""
        typed = (kind for kind in parameters.values() if kind.name)
        if any(kind.is_class or not kind.name.isalnum() for kind in typed):
            return
        random, seen = Random(0), set[str]()
        for attempt in range(_TRIES if parameters else 1):
            size = 1 + len(seen) // 4 + attempt // 40
            length = max(self._shortest, min(size + random.randrange(2), 6))
            values = {
                parameter: self._value(kind, size, length, random)
                for parameter, kind in parameters.items()
            }
            self._put_in_order(values)
            call = f"{name}({', '.join(map(show, values.values()))})"
            if call not in seen and self._allows(values):
                seen.add(call)
                yield call
                if len(seen) == _MOST_CALLS:
                    return

    def _says(self, pattern: str) -> bool:
        return re.search(pattern, self._words) is not None

    def _bounds(self) -> tuple[int, int]:
        """Return the range of an integer argument. If the prose gives none, it is positive."""
        least, most = 0 if self._says("非負|(?<![0-9])0以上") else 1, 10**7
        for sentence in re.findall("引数[^。]*", self._words):
            for hexadecimal, decimal, side in re.findall(_BOUND, sentence):
                number = int(hexadecimal, 16) if hexadecimal else int(decimal)
                least, most = (max(least, number), most) if side == "以上" else (least, number)
        return (least, most) if least < most else (1, 10**7)

    def _value(self, kind: Type, size: int, length: int, random: Random) -> object:
        if kind.rank:
            size = max(size, length)
            items = [self._value(kind.element, size, length, random) for _ in range(length)]
            if kind.rank == 1 and self._distinct:
                items = list(dict.fromkeys(items))
            if self._sorted:
                items.sort(key=lambda item: (len(show(item)), show(item)))
            return items
        match kind.name:
            case "論理":
                return random.choice([True, False])
            case "8ビット":
                return Bits(random.randrange(min(4**size, 256)))
            case "文字" | "文字列":
                count = 1 if kind.name == "文字" else length
                return "".join(random.choices(self._letters, k=count))
        edges = [edge for edge in self._edges if self._least <= edge <= self._most]
        if edges and size > 2 and random.random() < 0.4:
            return random.choice(edges)
        return min(self._least + random.randrange(2 * size + 1), self._most)

    def _put_in_order(self, values: dict[str, object]) -> None:
        """If the prose says that one argument is greater than another, increase that argument."""
        for high, low in permutations(values, 2):
            named = [rf"(?<![A-Za-z])(?:引数)?{re.escape(name)}(?:の値)?" for name in (high, low)]
            above = "{0}[はが],?{1}(?:よりも?(?:([0-9]{{1,4}})以上)?大き|以上)|{1}[<≦]{0}"
            found = re.search(above.format(*named), self._words)
            top, bottom = values[high], values[low]
            if found and type(top) is int and type(bottom) is int:
                values[high] = bottom + int(found[1] or 1) + top - self._least

    def _allows(self, values: dict[str, object]) -> bool:
        numbers = [value for value in values.values() if type(value) is int]
        return not self._distinct or len(set(numbers)) == len(numbers)
