"""The record of a run: what each step changed. The table, the JSON and the page are made from it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..text.language import Text, same, sentences

NO_NOTE = same("")
Status = Literal["open", "terminal", "goal", "false-goal"]


class Table(NamedTuple):
    """A reference table of the classes or functions that a program uses."""

    title: Text
    rows: dict[str, Text]  # the description of each member or function


class Scene(NamedTuple):
    """The state of a search at one step. Nodes are numbered from 0 in the order of creation."""

    board: str = ""  # the cells, separated by spaces
    front: int = 0  # the queue is Trace.queued[front:rear]
    rear: int = 0
    visited: int = 0
    parent: int = -1  # the node that is being expanded, or -1
    nodes: int = 0  # how many nodes exist so far
    caption: str = ""  # the program's name for `board`


class Step(NamedTuple):
    line: int
    changes: dict[str, str]  # new values by name; "" means that the variable is gone
    note: Text
    scene: Scene
    output: str = ""
    call: int = -1  # the index of the innermost call in Trace.calls
    restored: tuple[str, ...] = ()  # variables in `changes` that only came back into scope


class TracedCall(NamedTuple):
    text: str
    caller: int
    depth: int = 1


class PageLine(NamedTuple):
    """One line of a program that the page shows in both the notation and Python."""

    notation: Text
    python: str


@dataclass
class TraceNode:
    parent: int
    board: str
    status: Status = "open"
    decided: int = 0  # the index of the step that set the status


@dataclass
class Trace:
    title: Text
    code: Mapping[int, str] = field(default_factory=dict)
    base: int = 1  # the index of an array's first element
    steps: list[Step] = field(default_factory=list)
    calls: list[TracedCall] = field(default_factory=list)
    cut_at: int | None = None  # the line of the first step that was not recorded
    failure: Text | None = None
    result: Text = NO_NOTE
    is_endless: bool = False
    instances: dict[int, str] = field(default_factory=dict)  # by step: see instances.py

    # An exercise's view fills these in when the program is a search.
    picture: Literal["tiles", "star", "chessboard", "none"] = "none"
    goal: str = ""  # the square to mark on a chessboard
    nodes: list[TraceNode] = field(default_factory=list)
    queued: list[int] = field(default_factory=list)  # every node that was ever added to the queue
    polls: list[int] = field(default_factory=list)  # the steps that took a node from the queue
    landmarks: dict[int, Text] = field(default_factory=dict)  # the names of special nodes
    reference: Sequence[Table] = ()  # the classes and functions that the program uses

    # These are for a program that has blanks and official answers.
    answers: Mapping[str, str] = field(default_factory=dict)  # the user's, by label
    page_code: Mapping[int, PageLine] = field(default_factory=dict)  # shown instead of `code`
    page_code_without_key: Mapping[int, PageLine] = field(default_factory=dict)
    official: Trace | None = None  # the run with the official answers, if this run differs from it
    diverges_at: int | None = None  # the number of the first step that differs, counted from 1
    comparison: Text = NO_NOTE  # says whether and where the two runs differ
    context_variables: Sequence[str] = ()  # shown at the first difference even if they are equal

    def set_status(self, status: Status, node: int = -1) -> None:
        """Give a node (by default the newest) its status, from the next step on."""
        self.nodes[node].status, self.nodes[node].decided = status, len(self.steps)

    def ending(self, advice: Text = NO_NOTE) -> Text:
        """Say how the run ended. `advice` explains how to see more of a trace that was cut."""
        result = self.failure or self.result
        if self.cut_at is not None:
            cut = Text(
                "{:,} ステップで打ち切りました（次は {} 行目）。",
                "Cut after {:,} steps, before line {}.",
            ).fill(len(self.steps), self.cut_at)
            later = Text("この先は、次のようになります。", "Later on:") if self.failure else NO_NOTE
            return sentences(cut, NO_NOTE if self.is_endless else advice, later, result)
        ended = Text("{:,} ステップで終了しました。", "Ended after {:,} steps.")
        return self.failure or sentences(ended.fill(len(self.steps)), result)
