"""The corpus. A case is `=== title and options`, a program, `---` and what it prints.

After `--- exit N, line L` comes a part of the error message instead.
"""

import re
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    title: str
    options: list
    program: str
    status: int
    line: str
    expected: str


def _cases(text):
    for block in re.split("^=== ", text, flags=re.MULTILINE)[1:]:
        heading, rest = block.split("\n", 1)
        program, status, line, expected = re.split(
            r"(?m)^---(?: exit (\d)(?:, line (\d+))?)?\n", rest
        )
        title, *options = heading.split(" --")
        words = [w for o in options for w in f"--{o}".split(" ", 1 if o.startswith("call") else -1)]
        yield Case(title, words, program, int(status or 0), line, expected)


CASES = [
    case
    for path in sorted((Path(__file__).parent / "corpus").glob("*.txt"))
    for case in _cases(path.read_text("utf-8"))
]
