"""Small arguments for a procedure, the smallest first, within what the prose allows."""

import re
from collections.abc import Iterator, Mapping
from itertools import permutations
from random import Random

from ..pseudocode import Type
from .literals import folded

MOST = 40
_TRIES = 400


class Inputs:
    def __init__(self, prose: str, program: str) -> None:
        self._words = re.sub(r"\s", "", prose)
        code = re.sub(r"/\*.*?\*/|//.*", "", folded(program))
        numbers = {
            int(each) for each in re.findall(r"(?<![\w.])[0-9]{1,7}(?![0-9.])", code, re.ASCII)
        }
        # A wrong condition shows beside a number that the program compares with.
        self._edges = sorted({number + step for number in numbers for step in (-1, 0, 1)})
        self._distinct = self._says("異なる|重複(は|が)?(ない|しない)")
        self._sorted = self._says("昇順に(整列|ソート)(され|済)|昇順に並んだ")
        self._letters = "01" if self._says('"0"と"1"|2進数') else "abc"
        self._least, self._most = self._bounds()
        self._shortest = max([1, *map(int, re.findall("要素数[がは]?([0-9])以上", self._words))])

    def calls(self, name: str, parameters: Mapping[str, Type]) -> Iterator[str]:
        """None at all if a parameter is an instance, which only the prose could describe."""
        if any(
            each.is_class or not each.name.isalnum() for each in parameters.values() if each.name
        ):
            return
        random, seen = Random(0), set[str]()
        for attempt in range(_TRIES if parameters else 1):
            size = 1 + len(seen) // 4 + attempt // 40
            length = max(self._shortest, min(size + random.randrange(2), 6))
            values = {
                own: self._value(kind, size, length, random) for own, kind in parameters.items()
            }
            self._put_in_order(values)
            call = f"{name}({', '.join(map(_written, values.values()))})"
            if call not in seen and self._allows(values):
                seen.add(call)
                yield call
                if len(seen) == MOST:
                    return

    def _says(self, pattern: str) -> bool:
        return re.search(pattern, self._words) is not None

    def _bounds(self) -> tuple[int, int]:
        """Of an integer argument. Without a word on it, positive ones are the safest."""
        least, most = 0 if self._says("非負|(?<![0-9])0以上") else 1, 10**7
        for sentence in re.findall("引数[^。]*", self._words):
            bounds = r"(?<![0-9A-Z数りも])(?<!要素数[がは])(?:([0-9A-F]{1,6})\(16\)|([0-9]{1,7}))(以上|以下)(?!大き|小さ|の文字)"
            for hexadecimal, decimal, side in re.findall(bounds, sentence):
                number = int(hexadecimal, 16) if hexadecimal else int(decimal)
                least, most = (max(least, number), most) if side == "以上" else (least, number)
        return (least, most) if least < most else (1, 10**7)

    def _value(self, kind: Type, size: int, length: int, random: Random) -> object:
        if kind.rank:
            items = [
                self._value(kind.element, max(size, length), length, random) for _ in range(length)
            ]
            if kind.rank == 1 and self._distinct:
                items = list(dict.fromkeys(items))
            return (
                sorted(items, key=lambda each: (len(str(each)), str(each)))
                if self._sorted
                else items
            )
        match kind.name:
            case "論理":
                return random.choice(["true", "false"])
            case "8ビット":
                return f"{random.randrange(min(4**size, 256)):08b}"
            case "文字" | "文字列":
                return '"{}"'.format(
                    "".join(random.choices(self._letters, k=1 if kind.name == "文字" else length))
                )
        edges = [each for each in self._edges if self._least <= each <= self._most]
        if edges and size > 2 and random.random() < 0.4:
            return random.choice(edges)
        return min(self._least + random.randrange(2 * size + 1), self._most)

    def _put_in_order(self, values: dict[str, object]) -> None:
        """Where the prose wants one argument above another, raise that one."""
        for high, low in permutations(values, 2):
            named = [rf"(?<![A-Za-z])(?:引数)?{re.escape(each)}(?:の値)?" for each in (high, low)]
            above = "{0}[はが],?{1}(?:よりも?(?:([0-9]{{1,4}})以上)?大き|以上)|{1}[<≦]{0}"
            found = re.search(above.format(*named), self._words)
            top, bottom = values[high], values[low]
            if found and isinstance(top, int) and isinstance(bottom, int):
                values[high] = bottom + int(found[1] or 1) + top - self._least

    def _allows(self, values: dict[str, object]) -> bool:
        numbers = {name: value for name, value in values.items() if isinstance(value, int)}
        return not self._distinct or len(set(numbers.values())) == len(numbers)


def _written(value: object) -> str:
    return "{" + ", ".join(map(_written, value)) + "}" if isinstance(value, list) else str(value)
