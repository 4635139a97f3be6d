"""explain: give Figure 7 with empty blanks, its reference tables, and the commentary."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..exercises.ap_r7_q3.blanks import PAPER_BLANKS
from ..exercises.ap_r7_q3.notation import figure_text, python_lines
from ..exercises.ap_r7_q3.reference import REFERENCE
from ..exercises.ap_r7_q3.teaching.commentary import Section, commentary
from ..text.language import Text
from ..trace.steps import Table
from .answers import merge_answers
from .arguments import as_strings
from .report import Report, ignore


@dataclass(frozen=True)
class Explanation(Report):
    figure: dict[int, Text]
    python: dict[int, str]
    reference: Sequence[Table]
    sections: dict[str, Section]  # by label; "" is the overview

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
                for label, (title, text) in self.sections.items()
            },
        }


def explain(labels: str | Sequence[str] = ()) -> Explanation:
    """Explain the questions with these labels, or all of them if none is given."""
    wanted = merge_answers(dict.fromkeys(as_strings("labels", labels), ""), True, ignore)
    sections = {
        label: section for label, section in commentary().items() if label in wanted or not wanted
    }
    blanks = PAPER_BLANKS.values()
    return Explanation(figure_text(blanks), python_lines(blanks), REFERENCE, sections)
