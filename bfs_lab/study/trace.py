"""A trace: what each step of a run changed. The table, the CSV and the page are made from it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..text.language import Text, listing, same, sentences

NO_NOTE = same("")
Watch = Callable[[int], None]
"""Told the number of steps now and then. It may raise to end the run."""


class Scene(NamedTuple):
    """The state of a search. Nodes are numbered in the order made; -1 is none."""

    board: str = ""  # the cells, parted by spaces
    front: int = 0  # the queue is Trace.queued[front:rear]
    rear: int = 0
    visited: int = 0
    parent: int = -1  # the node being expanded
    nodes: int = 0  # how many there are so far


class Step(NamedTuple):
    line: int
    changes: dict[str, str]
    note: Text
    scene: Scene


@dataclass
class TraceNode:
    parent: int
    board: str
    status: Literal["open", "terminal", "goal"] = "open"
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

    def add(self, line: int, values: Mapping[str, str], note: Text, scene: Scene) -> bool:
        """Record a step, unless the trace is full. Return whether it was recorded."""
        if len(self.steps) >= self.most_steps:
            self.cut_at = self.cut_at or line
            return False
        changes = {name: value for name, value in values.items() if self._values.get(name) != value}
        self._values.update(changes)
        self.steps.append(Step(line, changes, note, scene))
        if self.watch and len(self.steps) % 500 == 0:
            self.watch(len(self.steps))
        return True

    def decide(self, status: Literal["terminal", "goal"], node: int = -1) -> None:
        self.nodes[node].status, self.nodes[node].decided = status, len(self.steps)

    def ending(self, advice: Text = NO_NOTE) -> Text:
        """`advice` says how to see more of a trace that was cut."""
        if self.cut_at is not None:
            text = Text(
                "{:,} ステップで打ち切りました（次は {} 行目）。",
                "Cut after {:,} steps, before line {}.",
            )
            return sentences(text.fill(len(self.steps), self.cut_at), advice)
        return self.failure or Text(
            "{:,} ステップで終了しました。", "Ended after {:,} steps."
        ).fill(len(self.steps))

    def rows(self, lang: str) -> list[list[object]]:
        """The table, headings first."""
        headings = Text("ステップ,行,変化,キュー,探索済み", "step,line,what changed,queue,visited")
        rows: list[list[object]] = [[*headings.say(lang).split(",")]]
        for number, step in enumerate(self.steps, 1):
            scene = step.scene
            rows.append(
                [
                    number,
                    step.line,
                    summary(step).say(lang),
                    scene.rear - scene.front,
                    scene.visited,
                ]
            )
        return [row[:3] for row in rows] if self.picture == "none" else rows


_TRUE, _FALSE = Text("条件は真", "true"), Text("条件は偽", "false")
_LOOP_ENDS = Text("繰返し終了", "the loop ends")


def outcome_note(code: str, outcome: object, show: Callable[[object], str] = str) -> Text:
    """What a step of this line of code decided."""
    keyword = re.split("[^A-Za-z0-9_]", unicodedata.normalize("NFKC", code).lstrip())[0]
    if keyword == "return":
        return same("return" if outcome is None else f"return {show(outcome)}")
    if keyword == "for":
        return NO_NOTE if outcome else _LOOP_ENDS
    return NO_NOTE if outcome is None else _TRUE if outcome else _FALSE


def summary(step: Step) -> Text:
    parts = [same(f"{name} = {value}") for name, value in step.changes.items() if value]
    return listing([*parts, step.note] if step.note.ja else parts)
