"""The exam question as a Question. Its plug-in runs the answers in the literal translation."""

from functools import cache
from pathlib import Path

from ...pseudocode import Settings, Source
from ...questions.notes import read_notes
from ...questions.question import Heading, Question
from ...text.language import Text
from .blanks import PAPER_BLANKS
from .checking.plugin import LiteralTranslation, official_answer
from .labels import LABELS
from .notation import figure_text

_TITLE = Text(
    "スライドパズル（応用情報 令和7年度 春期 午後 問3）",
    "The sliding puzzle (AP, spring 2025, afternoon question 3)",
)


@cache
def exam_question() -> Question:
    notes, statements = (
        [Path(__file__).with_name(f"{name}.{lang}.md").read_text("utf-8") for lang in Text._fields]
        for name in ("notes", "statement")
    )
    lines = figure_text(PAPER_BLANKS.values()).items()
    return Question(
        statement=statements[0],
        program=Source("\n".join(f"{number}: {line.ja}" for number, line in lines)),
        settings=Settings(base=1),
        key={label: official_answer(label) for label in LABELS},
        notes=read_notes(*notes),
        plugin=LiteralTranslation(),
        heading=Heading(_TITLE, "graphs", 3),
        english_statement=statements[1],
    )
