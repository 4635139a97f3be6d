"""The exam question as a Question. Its plug-in runs the answers in the literal translation."""

from functools import cache
from pathlib import Path

from ...pseudocode import Settings, Source
from ...questions.notes import read_notes
from ...questions.question import Question
from .blanks import PAPER_BLANKS
from .checking.plugin import LiteralTranslation, official_answer
from .labels import LABELS
from .notation import figure_text


@cache
def exam_question() -> Question:
    paths = (Path(__file__).with_name(f"notes.{lang}.md") for lang in ("ja", "en"))
    lines = figure_text(PAPER_BLANKS.values()).items()
    return Question(
        statement="",
        program=Source("\n".join(f"{number}: {line.ja}" for number, line in lines)),
        settings=Settings(base=1),
        key={label: official_answer(label) for label in LABELS},
        notes=read_notes(*(path.read_text("utf-8") for path in paths)),
        plugin=LiteralTranslation(),
    )
