"""Figure 7's lines and the tables beside it, in the terminal. quiz and explain share this."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...text.language import Text
from .console import Console

if TYPE_CHECKING:  # the commentary would slow the quiz's start
    from ...exercises.ap_r7_q3.reference import Table


def show_code(console: Console, code: Mapping[int, Text | str]) -> None:
    lines = {number: console.say(text) for number, text in code.items()}
    margin = min(len(line) - len(line.lstrip()) for line in lines.values())
    console.show(*(f"{number:3}: {line[margin:]}" for number, line in lines.items()))


def show_reference(console: Console, tables: Sequence["Table"]) -> None:
    for table in tables:
        console.show("", table.title)
        console.show(*(f"  {name}\n      {console.say(meaning)}" for name, meaning in table.rows))
