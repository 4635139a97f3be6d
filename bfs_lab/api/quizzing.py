"""quiz: the exam's questions, one at a time. Each move gives a new state."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from exam_ap_r7.array import Rows
from exam_ap_r7.figure7 import BLANKS

from ..study.explanations import HINTS, REASONS
from ..study.figure7 import PAPER_ROOT, code_lines, lines_of
from ..study.judge import Judgement, judge
from ..study.labels import LABELS, QUESTION_1, TYPED_LABELS
from ..text.answer_sheet import split_answer
from ..text.errors import UserError
from ..text.language import Text
from .report import Report

_CONTEXT = 2  # lines shown on each side of a blank


class Record(NamedTuple):
    right: bool = False
    tries: int = 0
    hints: int = 0


class Question(NamedTuple):
    label: str
    number: int  # from 1
    text: Text
    code: dict[int, str]  # by Figure 7's line numbers
    board: Rows = ()


@dataclass(frozen=True)
class Quiz(Report):
    records: dict[str, Record]
    position: int = 0
    judgement: Judgement | None = None  # of the last move, if that was an answer
    note: Text | None = None  # the hint just asked for, or why the answer just given is right

    @property
    def question(self) -> Question | None:
        """None once the last is over."""
        if self.position == len(LABELS):
            return None
        label = LABELS[self.position]
        code = code_lines({each: f"【{each}】" for each in BLANKS if not self.records[each].right})
        if label == QUESTION_1:
            text = Text(
                "上の盤面（9 は空白マス）がルートノードです。2 番目に作られる子ノード②を {{…}, {…}, {…}} の形で答えてください。",
                "That is the root (9 is the blank). Give ②, the second child made, as {{…}, {…}, {…}}.",
            )
            return Question(label, self.position + 1, text, {15: code[15]}, PAPER_ROOT)
        shown = sorted({n + k for n in lines_of(label) for k in range(-_CONTEXT, _CONTEXT + 1)})
        text = Text(
            "【{}】に入る字句を、擬似言語で答えてください。",
            "What goes in 【{}】? Use the paper's notation.",
        )
        return Question(label, self.position + 1, text.fill(label), {n: code[n] for n in shown})

    def answer(self, text: str) -> Quiz:
        """A right answer moves on to the next question."""
        label, record = self._current()
        repeated, rest = split_answer(text, TYPED_LABELS)
        judgement = judge(label, rest if repeated == label else text)
        records = self.records | {label: Record(judgement.is_right, record.tries + 1, record.hints)}
        why = REASONS[label] if judgement.is_right else None
        return Quiz(records, self.position + judgement.is_right, judgement, why)

    def hint(self) -> Quiz:
        label, record = self._current()
        records = self.records | {label: record._replace(hints=record.hints + 1)}
        return replace(self, records=records, judgement=None, note=HINTS[label])

    def skip(self) -> Quiz:
        self._current()
        return Quiz(self.records, self.position + 1)

    @property
    def score(self) -> int:
        return sum(record.right for record in self.records.values())

    @property
    def unaided(self) -> int:
        """How many were right at the first try, with no hint."""
        return sum(record == Record(True, 1, 0) for record in self.records.values())

    @property
    def status(self) -> int:
        return 0 if self.score == len(self.records) else 1

    def _current(self) -> tuple[str, Record]:
        if self.position == len(LABELS):
            raise UserError(Text("問題はもうありません。", "There are no more questions."))
        return LABELS[self.position], self.records[LABELS[self.position]]

    def _fields(self, lang: str) -> dict[str, object]:
        answers = {label: record._asdict() for label, record in self.records.items()}
        return {"score": self.score, "max_score": len(self.records), "answers": answers}


def quiz() -> Quiz:
    return Quiz(dict.fromkeys(LABELS, Record()))
