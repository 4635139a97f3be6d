"""Read a pasted question into its program, settings, conditions and choices."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..pseudocode import Interpreter, Settings, Source
from ..text.errors import UserError
from ..text.language import Text
from ..text.words import LOOK_ALIKES, normalise_keyword
from .choices import split_into_cells
from .claims import Claims
from .conditions import Condition, Subject
from .examples import Procedures
from .layout import PastedQuestion
from .prose import Prose
from .question import Question
from .sentences import Sentence, account_for
from .stated_settings import add_stated_settings

_HIRAGANA_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True)
class Choice:
    label: str
    text: str
    cells: dict[str, str] | None  # Its text for each blank, or None if that is unclear.


@dataclass(frozen=True)
class ChoiceQuestion:
    program: Source
    settings: Settings
    assumed: list[Text]
    prose: Prose
    procedures: Procedures
    blanks: tuple[str, ...]  # The labels of the blanks in the program.
    conditions: list[Condition]
    asked_calls: tuple[str, ...] | None
    agreeing: tuple[str, str] | None  # Two functions that must give the same results.
    sentences: list[Sentence]
    choices: list[Choice]

    def example(self) -> Condition | None:
        """Return the call that the question asks about, or else the first call in the prose."""
        asked = [condition for condition in self.conditions if condition.blanks()]
        named = Condition(self.asked_calls or (), Subject("ends"))
        made = (condition._replace(expected="") for condition in [*asked, named, *self.conditions])
        return next((example for example in made if example.calls and not example.blanks()), None)

    def with_key(self, choice: Choice, cases: Sequence[str] = ()) -> Question:
        """Return the question whose key is this choice."""
        key = {label: text for label, text in (choice.cells or {}).items() if label in self.blanks}
        return Question(self.prose.text, self.program, self.settings, key, cases)

    def choice_label(self, typed: str) -> str:
        """Return the label of the choice that the user means: い and (イ) both give イ."""
        wanted = normalise_keyword(typed).strip("()[]【】. ")
        wanted = LOOK_ALIKES.get(wanted, wanted).translate(_HIRAGANA_TO_KATAKANA)
        labels = {normalise_keyword(choice.label): choice.label for choice in self.choices}
        if wanted not in labels:
            cause = Text(
                "解答群に {!r} はありません（{}）。", "There is no choice {!r} (choose from {})."
            )
            raise UserError(cause.fill(typed, ", ".join(labels.values())))
        return labels[wanted]


def read_question(
    pasted: PastedQuestion, name: str, given: Settings, calls: Sequence[str] = ()
) -> ChoiceQuestion:
    """Read a question. `given` overrides the prose, and `calls` replace the call it asks about."""
    program = Source(pasted.program, name)
    outline = Interpreter(settings=given).outline(program)
    columns = pasted.choices.columns if pasted.choices else []
    unused = [label for label in columns if not re.search(rf"\b{label}\b", program.text, re.ASCII)]
    prose = Prose(pasted.prose, outline.procedures, [] if outline.blanks else unused)
    if not outline.blanks and not prose.blanks():
        prose.turn_question_into_blank()
    settings, assumed = add_stated_settings(prose, program.text, given)
    claims = Claims(prose, outline.procedures, program.text)
    conditions = [
        condition._replace(calls=tuple(calls))
        if calls and (condition.blanks() or not condition.calls)
        else condition
        for condition in claims.conditions()
    ]
    blanks = list(dict.fromkeys([*outline.blanks, *(label or "1" for label in prose.blanks())]))
    texts = pasted.choices.texts if pasted.choices else {}
    choices = [
        Choice(label, text, split_into_cells(text, blanks or ["1"], columns))
        for label, text in texts.items()
    ]
    agreeing = claims.agreeing() if outline.blanks else None
    return ChoiceQuestion(
        program,
        settings,
        assumed,
        prose,
        outline.procedures,
        outline.blanks,
        conditions,
        tuple(calls) or claims.asked_calls(),
        agreeing,
        account_for(prose, outline.procedures, program.text, bool(outline.blanks)),
        choices,
    )
