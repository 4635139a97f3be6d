"""Translate a program in IPA's pseudocode into Python, line by line."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..pseudocode import Interpreter, Source
from ..pseudocode.python import translation
from ..questions.whole_questions import program_in
from ..text.language import Text
from .answers import Answers
from .arguments import text_of
from .report import Report, Warn, ignore
from .run import each_call, fill_texts
from .settings import settings


@dataclass(frozen=True)
class TranslationReport(Report):
    text: Text  # The two languages differ only in the heading and in the labels of printed values.
    warnings: Sequence[Text]

    def _fields(self, lang: str) -> dict[str, object]:
        return {"text": self.text.say(lang), "warnings": [note.say(lang) for note in self.warnings]}


def translate(
    text: str | bytes,
    call: str | Sequence[str] | None = None,
    *,
    name: str = "",
    fills: Answers = (),
    floats: bool = False,
    warn: Warn = ignore,
    **reading: Any,  # the arguments of `settings`
) -> TranslationReport:
    """Translate a program. Raise UserError if it cannot be read or translated faithfully."""
    warnings: list[Text] = []

    def note(warning: Text) -> None:
        warnings.append(warning)
        warn(warning)

    source, given, calls = program_in(
        Source(text_of(text, name or "<text>"), name),
        settings(**reading),
        each_call(call),
        note,
    )
    interpreter = Interpreter(settings=given, fills=fill_texts(fills, False, note), warn=note)
    return TranslationReport(translation.translate(interpreter, source, calls, floats), warnings)
