"""A whole question, read: the program, its settings, what it must do, and the choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..pseudocode import Interpreter, Settings, Source
from ..text.language import Text
from .choices import cells
from .claims import Claims, Procedures, doubt
from .conditions import Condition, Subject
from .layout import Pasted
from .premises import settle
from .prose import Prose


@dataclass(frozen=True)
class Choice:
    label: str
    text: str
    cells: dict[str, str] | None  # its text for each blank, unless that cannot be told


@dataclass(frozen=True)
class Question:
    program: Source
    settings: Settings
    assumed: list[Text]
    prose: Prose
    procedures: Procedures
    blanks: tuple[str, ...]  # the program's
    conditions: list[Condition]
    asked_calls: tuple[str, ...] | None
    agreeing: tuple[str, str] | None  # two functions that must give the same results
    doubt: str | None  # words that running cannot answer
    choices: list[Choice]

    def example(self) -> Condition | None:
        """The call that is asked about or, failing that, the first that the prose makes."""
        asked = [each for each in self.conditions if each.blanks()]
        named = Condition(self.asked_calls or (), Subject("ends"))
        made = (each._replace(expected="") for each in [*asked, named, *self.conditions])
        return next((each for each in made if each.calls and not each.blanks()), None)


def read_question(
    pasted: Pasted, name: str, given: Settings, calls: Sequence[str] = ()
) -> Question:
    """What is `given` overrides the prose, and `calls` replace the call that it asks about."""
    program = Source(pasted.program, name)
    outline = Interpreter(given).outline(program)
    columns = pasted.group.columns if pasted.group else []
    unboxed = (
        []
        if outline.blanks
        else [c for c in columns if not re.search(rf"\b{c}\b", program.text, re.ASCII)]
    )
    prose = Prose(pasted.prose, outline.procedures, unboxed)
    if not outline.blanks and not prose.blanks():
        prose.open_the_question()
    settings, assumed = settle(prose, program.text, given)
    claims = Claims(prose, outline.procedures, keeps_state="大域" in program.text)
    conditions = [
        each._replace(calls=tuple(calls)) if calls and (each.blanks() or not each.calls) else each
        for each in claims.conditions()
    ]
    blanks = list(dict.fromkeys([*outline.blanks, *(each or "1" for each in prose.blanks())]))
    texts = pasted.group.texts if pasted.group else {}
    choices = [
        Choice(label, text, cells(text, blanks or ["1"], columns)) for label, text in texts.items()
    ]
    agreeing = claims.agreeing() if outline.blanks else None
    return Question(
        program,
        settings,
        assumed,
        prose,
        outline.procedures,
        outline.blanks,
        conditions,
        tuple(calls) or claims.asked_calls(),
        agreeing,
        doubt(prose, bool(outline.blanks)),
        choices,
    )
