"""A question is data: a program with blanks, its key, its examples and what its text says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any, NamedTuple

from ..pseudocode import Interpreter, Settings, Source
from ..pseudocode.library import Library
from ..text.errors import UserError
from ..text.language import Text, same
from ..text.words import KATAKANA_LABELS, LOOK_ALIKES
from .answer_sheets.labels import is_question
from .case_file import PROPOSED
from .notes import Notes
from .prose import HOLE, with_holes


class Heading(NamedTuple):
    """How a list of questions shows one."""

    title: Text = same("")
    topic: str = ""
    level: int = 0  # From 1 to 3, or 0 if none is given.


@dataclass(frozen=True)
class Question:
    statement: str  # What the program is for, and which inputs are allowed.
    program: Source  # Its blanks are open.
    settings: Settings = field(default_factory=Settings)
    key: Mapping[str, str] = field(default_factory=dict)  # The official answers, by label.
    cases: Sequence[str] = ()  # Each is a call, or several that share the globals.
    allowed: Sequence[str] = ()  # Conditions that every input must meet.
    notes: Notes = field(default_factory=dict)
    library: Library = field(default_factory=Library)  # Functions that are written in Python.
    plugin: Any = None  # A built-in exercise's way to run its answers: see judge.judge.Plugin.
    heading: Heading = field(default_factory=Heading)
    english_statement: str = ""  # It is only shown, and never read.

    @property
    def shown_statement(self) -> Text:
        return Text(
            self.statement or self.english_statement, self.english_statement or self.statement
        )

    @cached_property
    def blanks(self) -> tuple[str, ...]:
        """The labels of the blanks in the program."""
        return Interpreter(self.library, self.settings).outline(self.source()).blanks

    @cached_property
    def code_key(self) -> dict[str, str]:
        """The answers that go into the program. The others are for the statement's own blanks."""
        in_the_text = {*HOLE.findall(with_holes(self.statement))} - {*self.blanks}
        in_the_text = {LOOK_ALIKES.get(label, label) for label in in_the_text}
        key = self.key.items()
        return {
            label: text for label, text in key if not (label in in_the_text or is_question(label))
        }

    @property
    def given_cases(self) -> list[str]:
        """The cases that show what is allowed, unlike those that we proposed ourselves."""
        return [case for case in self.cases if not case.endswith(PROPOSED)]

    def label_for(self, typed: str) -> str:
        """Return the key's label. ア, イ, … may be typed as a, b, …, or by their position."""
        letters = dict(zip(ascii_lowercase, KATAKANA_LABELS, strict=False))
        positions = {str(place): label for place, label in enumerate(self.blanks, 1)}
        for label in (typed, letters.get(typed), positions.get(typed)):
            if label and label in self.key:
                return label
        message = Text(
            "{} の正解がありません。答えられるのは {} です。",
            "The key has no answer for {}. Its labels are {}.",
        )
        raise UserError(message.fill(typed, ", ".join(self.key)))

    def listing(self, shown: Mapping[str, str]) -> dict[int, str]:
        """Number the program's lines, with these answers in their blanks and the others open."""
        source = self.source()
        self.interpreter(shown).read(source)
        fills = source.fills.items()
        marks = tuple(f"【{label}:" for label in shown)
        source.fills = {start: fill for start, fill in fills if fill[1].startswith(marks)}
        return {number: code.rstrip() for number, code in source.listing().items() if code.strip()}

    def open_listing(self) -> dict[int, str]:
        """Number the program's lines, with each blank as 【label】, even if there is no key."""
        stand_ins = dict.fromkeys([*self.blanks, *self.code_key], "0")
        lines = replace(self, key=stand_ins).listing(stand_ins).items()
        return {number: code.replace(": 0】", "】") for number, code in lines}

    def source(self) -> Source:
        """Return a new copy of the program, because reading one writes its answers into it."""
        return Source(self.program.text, self.program.name)

    def interpreter(self, answers: Mapping[str, str]) -> Interpreter:
        """Put the answers into their blanks, and the key's into the others."""
        return Interpreter(self.library, self.settings, {**self.code_key, **answers})

    def picking(self, picks: Mapping[str, str]) -> "Question":
        return replace(self, settings=self.settings.picking(picks))
