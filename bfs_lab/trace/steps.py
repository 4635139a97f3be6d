"""A trace: what each step of a run changed. The table, the CSV and the page are made from it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from ..text.language import Text, listing, same, sentences
from ..text.safe import shorten

NO_NOTE = same("")
Watch = Callable[[int], None]
"""Told the number of steps now and then. It may raise to end the run."""
Status = Literal["open", "terminal", "goal", "false-goal"]


class Scene(NamedTuple):
    """The state of a search. Nodes are numbered in the order made; -1 is none."""

    board: str = ""  # the cells, parted by spaces
    front: int = 0  # the queue is Trace.queued[front:rear]
    rear: int = 0
    visited: int = 0
    parent: int = -1  # the node being expanded
    nodes: int = 0  # how many there are so far
    caption: str = ""  # what the program calls `board`


class Step(NamedTuple):
    line: int
    changes: dict[str, str]  # what differs from the step before; "" is no longer there
    note: Text
    scene: Scene
    output: str = ""
    call: int = -1  # the innermost, in Trace.calls
    restored: tuple[str, ...] = ()  # the changes that only came back into scope


class Call(NamedTuple):
    text: str
    caller: int
    depth: int = 1


@dataclass
class TraceNode:
    parent: int
    board: str
    status: Status = "open"
    decided: int = 0  # the index of the step that set the status


@dataclass
class Trace:
    title: Text
    picture: Literal["tiles", "star", "chessboard", "none"]
    code: Mapping[int, str]
    most_steps: int
    goal: str = ""  # of a knight
    steps: list[Step] = field(default_factory=list)
    nodes: list[TraceNode] = field(default_factory=list)
    queued: list[int] = field(default_factory=list)  # every node that ever joined the queue
    polls: list[int] = field(default_factory=list)  # the indexes of the steps that took one out
    cut_at: int | None = None  # the line of the first step left out
    failure: Text | None = None
    _values: dict[str, str] = field(default_factory=dict)
    watch: Watch | None = None
    result: Text = NO_NOTE
    is_endless: bool = False
    base: int = 1  # the number of an array's first element
    calls: list[Call] = field(default_factory=list)
    call: int = -1  # the one that is running
    landmarks: dict[int, Text] = field(default_factory=dict)  # nodes that have a name
    answers: Mapping[str, str] | None = None  # in Figure 7's blanks, if this is its translation
    official: Trace | None = None  # the run with IPA's answers, if this one parts from it
    diverges_at: int | None = None  # the number of the first step that differs, from 1
    _output: str = ""  # since the last step

    def add(
        self,
        line: int,
        values: Mapping[str, str],
        note: Text,
        scene: Scene,
        earlier: Mapping[str, str] | None = None,
    ) -> bool:
        """Record a step, unless the trace is full. Return whether it was recorded.

        `earlier` are the values as this call last saw them, if another has run since.
        """
        if len(self.steps) >= self.most_steps:
            self.cut_at = self.cut_at or line
            return False
        known = self._values
        changes = {name: value for name, value in values.items() if known.get(name, "") != value}
        known.update(changes)
        restored = tuple(n for n, v in changes.items() if earlier.get(n) == v) if earlier else ()
        if not (
            note.ja or self._output or any(v and n not in restored for n, v in changes.items())
        ):
            note = _unchanged(self.code.get(line, ""), values)
        self.steps.append(Step(line, changes, note, scene, self._output, self.call, restored))
        self._output = ""
        if self.watch and len(self.steps) % 500 == 0:
            self.watch(len(self.steps))
        return True

    def forget(self, names: Iterable[str]) -> None:
        for name in names:
            self._values.pop(name, None)

    def write(self, text: str) -> None:
        """Output belongs to the next step that is added."""
        if self.cut_at is None:
            self._output += text

    def enter(self, text: str) -> None:
        depth = self.calls[self.call].depth if self.call >= 0 else 0
        self.calls.append(Call(text, self.call, depth + 1))
        self.call = len(self.calls) - 1

    def leave(self) -> None:
        self.call = self.calls[self.call].caller

    def fail(
        self,
        line: int,
        cause: Text,
        values: Mapping[str, str],
        earlier: Mapping[str, str] | None = None,
    ) -> None:
        """The error is a step of its own, also one past the limit."""
        where = Text("{} 行目でエラーになりました。", "It failed at line {}.").fill(line)
        self.failure = sentences(where, cause)
        if self.cut_at is None:
            self.most_steps += 1
            self.add(line, values, cause, self.steps[-1].scene if self.steps else Scene(), earlier)

    def decide(self, status: Status, node: int = -1) -> None:
        self.nodes[node].status, self.nodes[node].decided = status, len(self.steps)

    def ending(self, advice: Text = NO_NOTE) -> Text:
        """`advice` says how to see more of a trace that was cut."""
        result = self.failure or self.result
        if self.cut_at is not None:
            text = Text(
                "{:,} ステップで打ち切りました（次は {} 行目）。",
                "Cut after {:,} steps, before line {}.",
            ).fill(len(self.steps), self.cut_at)
            parts = [text, NO_NOTE if self.is_endless else advice, result]
        else:
            text = Text("{:,} ステップで終了しました。", "Ended after {:,} steps.")
            parts = [NO_NOTE if self.failure else text.fill(len(self.steps)), result]
        return sentences(*(part for part in parts if part.ja))

    def comparison(self) -> Text:
        """With the official run, if there are answers to compare."""
        if self.official is None or self.diverges_at is None:
            text = Text(
                "ここまでの動きは、解答例と同じです。", "So far it runs as IPA's answers do."
            )
            return text if self.answers else NO_NOTE
        runs, number = (self, self.official), self.diverges_at
        values = [
            {n: v for step in run.steps[:number] for n, v in step.changes.items()} for run in runs
        ]
        names = [
            name for name in values[0] | values[1] if values[0].get(name) != values[1].get(name)
        ]
        steps = [
            run.steps[number - 1]._replace(changes={name: held.get(name, "") for name in names})
            for run, held in zip(runs, values, strict=True)
        ]
        return Text(
            "ステップ {:,}（{} 行目）で解答例と分かれます。あなたの解答: {} ／ 解答例: {}",
            "It parts from IPA's answers at step {:,} (line {}). Yours: {} / IPA's: {}",
        ).fill(number, steps[0].line, *map(summary, steps))

    def rows(self, lang: str) -> list[list[object]]:
        """The table, headings first."""
        headings = Text("ステップ,行,変化,キュー,探索済み", "step,line,what changed,queue,visited")
        rows: list[list[object]] = [[*headings.say(lang).split(",")]]
        result = NO_NOTE if self.cut_at is not None or self.failure else self.result
        for number, step in enumerate(self.steps, 1):
            said, scene = _said(step, lang), step.scene
            repeats = result.en.replace(":", "", 1) == step.note.en
            if number == len(self.steps) and result.ja and not repeats:
                said += f" → {result.say(lang)}"
            rows.append([number, step.line, said, scene.rear - scene.front, scene.visited])
        return [row[:3] for row in rows] if self.picture == "none" else rows


_TRUE, _FALSE = Text("条件は真", "true"), Text("条件は偽", "false")
_LOOP_ENDS = Text("繰返し終了", "the loop ends")
_PRINTS = Text("出力: {}", "prints: {}")


def outcome_note(code: str, outcome: object, show: Callable[[object], str] = str) -> Text:
    """What a step of this line of code decided."""
    keyword = _keyword(code)
    if keyword == "return":
        return same("return" if outcome is None else f"return {show(outcome)}")
    if keyword == "for":
        return NO_NOTE if outcome else _LOOP_ENDS
    return NO_NOTE if outcome is None else _TRUE if outcome else _FALSE


@lru_cache(1000)
def _keyword(code: str) -> str:
    return re.split("[^A-Za-z0-9_]", unicodedata.normalize("NFKC", code).lstrip())[0]


def _unchanged(code: str, values: Mapping[str, str]) -> Text:
    name = _first_named(code, tuple(name for name, value in values.items() if value))
    if name is None:
        return Text("変数の値は変わらない", "no value changes")
    return Text("{} は {} のまま", "{} stays {}").fill(name, shorten(values[name], 80))


@lru_cache(1000)
def _first_named(code: str, names: tuple[str, ...]) -> str | None:
    """The variable that the line names first. `state` stands for `state.board`."""
    found = [
        (match.start(), -len(word), number, name)
        for number, name in enumerate(names)
        for word in {name, name.partition(".")[0]}
        if (match := re.search(rf"(?<![\w.]){re.escape(word)}(?!\w)", code, re.ASCII))
    ]
    return min(found)[-1] if found else None


def summary(step: Step) -> Text:
    return Text(_said(step, "ja"), _said(step, "en"))


def _said(step: Step, lang: str) -> str:
    parts = [
        f"{n} = {value}" for n, value in step.changes.items() if value and n not in step.restored
    ]
    if step.note.ja:
        parts.append(step.note.say(lang))
    if step.output:
        lines = [line.strip() for line in step.output.split("\n") if line.strip()]
        shown = lines if len(lines) <= 3 else ["…", *lines[-2:]]
        parts.append(_PRINTS.say(lang).format(" | ".join(shown) or '""'))
    return _COMMA.say(lang).join(parts)


_COMMA = listing([NO_NOTE, NO_NOTE])
