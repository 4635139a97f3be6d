"""Practice for any question: another part of its program as the blank, or a value in a run."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import NamedTuple

from ..judge.judge import Judge
from ..judge.judgement import UNANSWERED, Judgement
from ..judge.recording import Recording
from ..judge.search import patience_for
from ..pseudocode import Source, Value, as_data, show
from ..questions.literals import is_value
from ..text.errors import UserError
from ..text.language import Text, same
from ..text.safe import shorten
from ..text.words import KATAKANA_LABELS
from .items import blank_item
from .quiz import Item

_PART = re.compile(
    r"""(?x) ^ [^/［【〔\n]*? (?: ←\s* | \breturn\s+ | \b(?:if|elseif|while)\s*[(（] (?P<is_test>) )
    (?P<part> [^←\n]+? ) (?(is_test)[)）]) \s* (?: (?://|/\*|◀) .* )? $"""
)
_LONGEST_RUN, _MOST_SAMPLES = 400, 200
_WHAT_VALUE = Text(
    "{} を実行します。{} 行目を {} 回目に実行した直後の、{} の値を答えてください。",
    "Run {0}. What is {3} just after line {1} has run {2} time(s)?",
)
_MAKE_A_TABLE = Text(
    "変数ごとの列を作り、1 行ずつ値を書き込んでいきましょう。",
    "Make a column for each variable, and write down its value line by line.",
)
_ASSIGNS = re.compile(r"\s*([A-Za-z_]\w*)\s*←[^←]*[A-Za-z［【][^←]*$")  # more than a constant


class _Assignment(NamedTuple):
    run: Recording
    input: str
    line: int
    time: int  # Which run of that line this is, from 1.
    name: str
    moment: int


class Practice:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._question = judge, judge.question

    def keys(self, seed: int, count: int) -> list[str]:
        """Choose the items. The two kinds take turns, and none repeats."""
        random = Random(seed)
        blanks = [f"blank-{line}" for line in random.sample([*self._parts], len(self._parts))]
        total = len(self._moments)
        values = [f"value-{number}" for number in random.sample(range(total), min(total, count))]
        mixed = sorted([*enumerate(blanks), *enumerate(values)], key=lambda pair: pair[0])
        if not mixed:
            raise UserError(
                Text(
                    "このプログラムからは、練習問題を作れません。",
                    "No practice can be made from this program.",
                )
            )
        return [key for _, key in mixed][:count]

    def item_for(self, key: str) -> Item:
        if key in self._question.key:
            return blank_item(self._judge, key)
        if found := re.fullmatch("(blank|value)-([0-9]{1,9})", key):
            number = int(found[2])
            if found[1] == "blank" and number in self._parts:
                return self._blank_item(number)
            if found[1] == "value" and number < len(self._moments):
                return self._value_item(number)
        raise UserError(
            Text("{!r} という問題はありません。", "There is no item called {!r}.").fill(
                shorten(key, 40)
            )
        )

    @cached_property
    def _parts(self) -> dict[int, tuple[int, int]]:
        """Map each line of the text to the span of a value or a condition that the examples run."""
        search = self._judge.search
        source, run_lines = search.key.program.linked.source, set[int]()
        for sample in islice(
            (one for one in search.samples() if one.is_example or one.is_novel), 8
        ):
            run = Recording(search, {}, sample.input, patience_for(sample))
            run_lines |= run.lines_run()
        parts = {}
        for number, line in enumerate(source.text.split("\n"), 1):
            found = _PART.match(line)
            has_blank = "【" in source.listing().get(source.number_of(number), "")
            if found and source.number_of(number) in run_lines and not has_blank:
                part = found["part"]
                is_whole = sum(map(part.count, "({[（")) == sum(map(part.count, ")}]）"))
                if (
                    is_whole
                    and re.search("[A-Za-z]", part)
                    and not part.endswith((",", "，", "かつ", "and", "or"))
                ):
                    parts[number] = found.span("part")
        return parts

    def _blank_item(self, number: int) -> Item:
        question, (start, end) = self._judge.search.question, self._parts[number]
        lines = question.program.text.split("\n")
        line = lines[number - 1]
        label = next((one for one in KATAKANA_LABELS if one not in question.key), "z9")
        lines[number - 1] = f"{line[:start]}【{label}】{line[end:]}"
        program, key = (
            Source("\n".join(lines), question.program.name),
            {**question.code_key, label: line[start:end]},
        )
        judge = Judge(replace(question, program=program, key=key, notes={}))
        return blank_item(judge, label, question.code_key)

    @cached_property
    def _moments(self) -> list[_Assignment]:
        """List the first few runs of each assignment, on the longest inputs that are still short."""
        search, moments = self._judge.search, []
        matches = (
            (line, _ASSIGNS.match(code)) for line, code in self._question.listing({}).items()
        )
        names = {line: found[1] for line, found in matches if found}
        samples = (
            one for one in islice(search.samples(), _MOST_SAMPLES) if one.is_example or one.is_novel
        )
        by_length = sorted(samples, key=lambda one: -one.key.steps)
        short = [one for one in by_length if one.key.steps <= _LONGEST_RUN] or by_length[-1:]
        for sample in short[:4]:
            run, times = Recording(search, {}, sample.input, patience_for(sample)), Counter[int]()
            for line, _, moment, *_ in run.events(names)[0]:
                times[line] += 1
                value = run.value_at(moment, names[line]) if times[line] <= 3 else []
                if value and _is_easy_to_type(*value):
                    given = search.domain.text(sample.input)
                    moments.append(_Assignment(run, given, line, times[line], names[line], moment))
        return moments

    def _value_item(self, number: int) -> Item:
        run, given, line, time, name, moment = self._moments[number]
        (value,) = run.value_at(moment, name)
        others = {
            other: text for other, text in run.shown_at(moment).items() if text and other != name
        }
        state = Text(
            "そのとき、ほかの変数は {} です。", "At that moment, the other variables are {}."
        )
        state = state.fill(", ".join(map(" = ".join, others.items())) or "-")
        text = _WHAT_VALUE.fill(given or Text("プログラム", "the program"), line, time, name)
        listing = self._question.listing(self._question.code_key)
        program = {line: same(code) for line, code in listing.items()}
        judge = partial(_judge_value, value)
        return Item(
            name,
            text,
            [*listing],
            [_MAKE_A_TABLE, state],
            show(value),
            state,
            judge,
            lambda _: (program, {}),
        )


def _is_easy_to_type(value: Value) -> bool:
    items = value if type(value) is list else [value]
    return len(items) < 9 and all(type(item) in (int, bool, str) for item in items)


def _judge_value(value: Value, typed: str) -> Judgement:
    if not typed.strip():
        return UNANSWERED
    is_right = is_value(typed, as_data(value))
    if is_right is None:
        return Judgement(
            "unreadable",
            Text(
                "値を、3 や {1, 2} のように書いてください。", "Write a value, such as 3 or {1, 2}."
            ),
        )
    if is_right:
        return Judgement(
            "official", Text("実行した結果と同じです。", "That is what the run gives.")
        )
    return Judgement("wrong", Text("実行した結果と違います。", "That is not what the run gives."))
