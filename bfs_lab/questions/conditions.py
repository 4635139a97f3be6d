"""Describe a condition on the right choice: the calls to run, what to observe, and its value."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from ..pseudocode import Settings
from ..text.language import Text, same
from .literals import folded, is_literal, outside_brackets, read_values, split_outside_brackets
from .prose import HOLE, with_holes

Kind = Literal[
    "result",  # The return value or, if there is none, the output.
    "value",
    "output",
    "outputs",  # The number of outputs.
    "variable",
    "history",  # Each value that a variable takes.
    "runs",  # How many times a line runs.
    "true",  # How many times a line's condition is true.
    "false",
    "calls",  # How many times a procedure is called.
    "rounds",  # How many times the body of a loop runs.
    "tests",  # How many times the condition of an if or a while is evaluated.
    "comparisons",
    "swaps",
    "endless",
    "ends",  # The run ends without an error, whatever its result.
]
_NAMES: dict[Kind, Text] = {
    "result": Text("結果", "the result"),
    "value": Text("戻り値", "the return value"),
    "output": Text("出力", "the output"),
    "outputs": Text("出力の回数", "the number of outputs"),
    "variable": Text("{0} の値", "{0}"),
    "history": Text("{0} の値の変化", "the values of {0}"),
    "runs": Text("{1} の行の実行回数", "the number of runs of line {1}"),
    "true": Text("{1} の行の条件が真になる回数", "the number of times line {1} is true"),
    "false": Text("{1} の行の条件が偽になる回数", "the number of times line {1} is false"),
    "calls": Text("{0} の呼出し回数", "the number of calls of {0}"),
    "rounds": Text("繰返しの回数", "the number of rounds of the loop"),
    "tests": Text("{0} の条件を調べる回数", "the number of tests of the {0}"),
    "comparisons": Text("比較の回数", "the number of comparisons"),
    "swaps": Text("交換の回数", "the number of swaps"),
    "endless": Text("終わらないこと", "it never ends"),
    "ends": Text("エラーなく終わること", "it ends without an error"),
}
LAST = -1


class Moment(NamedTuple):
    """The end of one pass of a loop, or of one swap."""

    number: int  # Which pass or swap, from 1. LAST means that the loop has ended.
    loop: str = ""  # "outer", "inner", a keyword or a counter's name. It may be left open.
    by_counter: bool = False  # Whether `number` is the counter's value in that pass.
    is_swap: bool = False

    def text(self) -> Text:
        if self.number == LAST:
            form = Text("繰返しが終わった後", "after the loop")
        elif self.by_counter:
            form = Text("{1} が {0} の繰返しの後", "after the pass in which {1} is {0}")
        elif self.is_swap:
            form = Text("{0} 回目の交換の後", "after swap {0}")
        else:
            form = Text("{0} 回目の繰返しの後", "after pass {0}")
        return form.fill(self.number, self.loop)


class Subject(NamedTuple):
    kind: Kind
    name: str = ""  # The name of a variable or a procedure, or which loop is meant.
    line: str = ""  # The mark of a line, such as α, or its text.
    ordinal: int | None = None  # Which run of that line or, without a line, which output, from 1.
    elements: tuple[int, ...] = ()  # Array indexes, with the outermost first.
    size: bool = False  # Whether to observe the number of elements.
    moment: Moment | None = None  # When to look at the variable, if not at the end.
    way: str = ""  # What the question says about how to count, such as "total".

    def text(self) -> Text:
        name = self.name or Text("関数", "the function")
        text = _NAMES[self.kind].fill(name, self.line)
        if self.moment:
            text = Text("{1}の {0}", "{0} {1}").fill(text, self.moment.text())
        if self.ordinal is not None:
            numbered = Text(" {} 回目", "no. {}").fill(self.ordinal)
            ordinal = Text("最後", "last") if self.ordinal == LAST else numbered
            at_line = Text("{1} の行の{2}の実行での{0}", "{0} at line {1} (run: {2})")
            form = at_line if self.line else Text("{2}の{0}", "{0} ({2})")
            text = form.fill(text, self.line, ordinal)
            text = Text(text.ja.strip(), text.en)
        for number in self.elements:
            text = Text("{}の要素番号 {} の値", "{}, element {}").fill(text, number)
        return Text("{}の要素数", "the size of {}").fill(text) if self.size else text


class Condition(NamedTuple):
    calls: tuple[str, ...]  # These run after the top-level statements. There may be none.
    subject: Subject
    expected: str = ""
    values: tuple[str, ...] = ()  # Each is NAME=VALUE, and applies to this run only.

    def blanks(self) -> list[str]:
        return HOLE.findall(" ".join([*self.calls, self.expected, *self.values]))

    def filled(self, cells: Mapping[str, str]) -> "Condition":
        def fill(text: str) -> str:
            def cell(hole: re.Match[str]) -> str:
                answer = folded(cells.get(hole[1] or "1", hole[0]))
                return answer.replace('"', "") if text == f'"{hole[0]}"' else answer

            return HOLE.sub(cell, text)

        calls, values = (tuple(map(fill, texts)) for texts in (self.calls, self.values))
        return Condition(calls, self.subject, fill(self.expected), values)

    def applied_to(self, settings: Settings) -> Settings:
        """Add this condition's values to the settings, unless the user has set those variables."""
        given = settings.supplied.values
        names = {folded(value).partition("=")[0].strip() for value in given}
        added = [value for value in self.values if value.partition("=")[0] not in names]
        return replace(settings, supplied=replace(settings.supplied, values=[*given, *added]))

    def action(self) -> Text:
        called = same("; ".join(self.calls)) if self.calls else Text("プログラム", "the program")
        return same("{} ({})").fill(called, ", ".join(self.values)) if self.values else called

    def text(self) -> Text:
        form = Text("{}: {}は {}", "{}: {} is {}") if self.expected else same("{}: {}")
        text = form.fill(self.action(), self.subject.text(), self.expected)
        return Text(*(HOLE.sub(lambda hole: f"［{hole[1] or ' '}］", wording) for wording in text))


def call_only(call: str) -> Condition:
    return Condition((call,) if call else (), Subject("ends"))


def is_value_or_blank(text: str) -> bool:
    values = read_values(text)
    return bool(HOLE.fullmatch(text) or (values and is_literal(values)))


def read_test(text: str) -> Condition:
    """Read a test such as `f(1) = 2` or `f(1) > 0`. Other calls may come first, each with a `;`."""
    *before, test = split_outside_brackets(with_holes(text), ";")
    plain = "".join(character for _, character in outside_brackets(test))
    sides = split_outside_brackets(test.replace("==", "="), "=")
    is_compound = re.search(r"[<>!≠≦≧が]|\b(and|or|not)\b|かつ|または", plain)
    if len(sides) == 2 and not is_compound and is_value_or_blank(sides[1]):
        return Condition((*before, sides[0]), Subject("result"), sides[1])
    return Condition((*before, test), Subject("value"), "true")
