"""explain: give a question's program with empty blanks, its reference tables, and the commentary."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..exercises.ap_r7_q3.blanks import PAPER_BLANKS
from ..exercises.ap_r7_q3.notation import figure_text, python_lines
from ..exercises.ap_r7_q3.reference import REFERENCE
from ..pseudocode import PseudocodeError
from ..pseudocode.python.translation import translate
from ..questions.notes import Notes
from ..study.explanations import explanations
from ..text.language import Text, same
from ..trace.steps import Table
from .arguments import as_strings
from .report import Report, ignore
from .studied import Task, answers_to, is_exam, judge_for


@dataclass(frozen=True)
class Explanation(Report):
    figure: dict[int, Text]
    python: dict[int, str]
    reference: Sequence[Table]
    sections: Notes  # by label; "" is the overview

    def _fields(self, lang: str) -> dict[str, object]:
        return {
            "figure": {str(n): text.say(lang) for n, text in self.figure.items()},
            "python": {str(n): text for n, text in self.python.items()},
            "reference": [
                {
                    "title": title.say(lang),
                    "rows": [[name, text.say(lang)] for name, text in rows.items()],
                }
                for title, rows in self.reference
            ],
            "commentary": {
                label: {"title": title.say(lang), "text": text.say(lang)}
                for label, (title, text, *_) in self.sections.items()
            },
        }


def explain(labels: str | Sequence[str] = (), *, task: Task = None) -> Explanation:
    """Explain the questions with these labels, or all of them if none is given."""
    judge = judge_for(task)
    question = judge.question
    named = answers_to(question, dict.fromkeys(as_strings("labels", labels), ""), ignore)
    wanted = [*named] or ["", *question.key]
    if is_exam(task):
        blanks, notes = PAPER_BLANKS.values(), {label: question.notes[label] for label in wanted}
        return Explanation(figure_text(blanks), python_lines(blanks), REFERENCE, notes)
    python = {}
    with suppress(PseudocodeError):  # Not every program can be translated faithfully.
        translated = translate(judge.search.question.interpreter({}), question.source(), [])
        python = dict(enumerate(translated.en.rstrip().split("\n"), 1))
    figure = {number: same(code) for number, code in question.listing({}).items()}
    return Explanation(figure, python, (), explanations(judge, wanted))
