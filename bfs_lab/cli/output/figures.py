"""Print Figure 7 and its reference tables in the terminal, for quiz and explain."""

from collections.abc import Mapping, Sequence

from ...api import Table
from ...text.language import Text
from .console import Console


def show_code(console: Console, code: Mapping[int, Text | str]) -> None:
    lines = {number: console.say(text) for number, text in code.items()}
    margin = min((len(line) - len(line.lstrip()) for line in lines.values() if line), default=0)
    console.show(*(f"{number:3}: {line[margin:]}" for number, line in lines.items()))


def show_reference(console: Console, tables: Sequence[Table]) -> None:
    for table in tables:
        console.show("", table.title)
        for name, meaning in table.rows.items():
            console.show(f"  {name}\n      {console.say(meaning)}")
