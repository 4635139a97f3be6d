"""quiz: the exam's questions or new ones, one at a time. Each move gives a new state."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from exam_ap_r7.array import Rows

from ..exercises.ap_r7_q3.blanks import PAPER_BLANKS, Blank
from ..exercises.ap_r7_q3.labels import LABELS, TYPED_LABELS, by_paper_label
from ..exercises.ap_r7_q3.teaching.items import Item
from ..exercises.ap_r7_q3.teaching.practice import item, practice_keys
from ..questions.answer_sheets.sheet import split_answer
from ..study.judgement import Judgement, gives_up
from ..text.errors import UserError
from ..text.language import Text, sentences
from .arguments import require, strings, whole
from .report import Report

PRACTICE_COUNT, MOST_ITEMS, MOST_SEED = 10, 30, 10**9


class Record(NamedTuple):
    right: bool = False
    tries: int = 0
    hints: int = 0


class Question(NamedTuple):
    label: str
    number: int  # from 1
    text: Text
    lines: Sequence[int]  # of Figure 7, that matter here
    board: Rows
    hidden: list[Blank]

    @property
    def code(self) -> dict[int, Text]:
        figure = self.figure if self.lines else {}
        return {line: figure[line] for line in self.lines}

    @property
    def figure(self) -> dict[int, Text]:
        from ..exercises.ap_r7_q3.notation import figure_text

        return figure_text([(blank, "") for blank in self.hidden])

    @property
    def python(self) -> dict[int, str]:
        from ..exercises.ap_r7_q3.notation import python_lines

        return python_lines(self.hidden)


@dataclass(frozen=True)
class Quiz(Report):
    records: dict[str, Record]  # by the items' keys
    position: int = 0
    judgement: Judgement | None = None  # of the last move, if that was an answer
    note: Text | None = None  # a hint, or the answer and its reason
    seed: int | None = None  # of a practice

    @property
    def question(self) -> Question | None:
        """None once the last is over."""
        if self.position == len(self.records):
            return None
        asked = self._item()
        unsolved = (key for key, record in self.records.items() if not record.right)
        hidden = [PAPER_BLANKS[key] for key in unsolved if key in PAPER_BLANKS]
        hidden = [asked.blank] if asked.blank and asked.blank not in hidden else hidden
        return Question(asked.label, self.position + 1, asked.text, asked.lines, asked.root, hidden)

    def answer(self, text: str) -> Quiz:
        """A right answer moves on. One that cannot be read, as after a slip, costs no try."""
        require(str, text=text)
        asked = self._item()
        repeated, rest = split_answer(text, TYPED_LABELS)
        if repeated in TYPED_LABELS and asked.key in by_paper_label({repeated: rest}):
            text = rest
        if gives_up(text):
            return self.give_up()
        judgement, record = asked.judge(text), self.records[asked.key]
        is_try = judgement.is_right or judgement.verdict == "wrong"
        record = Record(judgement.is_right, record.tries + is_try, record.hints)
        return self._moved(
            record,
            judgement.is_right,
            asked.why if judgement.is_right else judgement.hint,
            judgement,
        )

    def hint(self) -> Quiz:
        """Each gives more away than the last."""
        hints, record = self._item().hints, self.records[self._item().key]
        number = min(record.hints + 1, len(hints))
        note = Text("ヒント {}/{}: {}", "Hint {}/{}: {}").fill(
            number, len(hints), hints[number - 1]
        )
        return self._moved(record._replace(hints=record.hints + 1), False, note)

    def give_up(self) -> Quiz:
        asked = self._item()
        note = sentences(
            Text("答えは {} です。", "The answer is {}.").fill(asked.answer), asked.why
        )
        return self._moved(self.records[asked.key], True, note)

    def skip(self) -> Quiz:
        return self._moved(self.records[self._item().key], True, None)

    def retry(self) -> Quiz:
        """A new quiz of the misses."""
        return Quiz(dict.fromkeys(self.missed, Record()), seed=self.seed)

    @property
    def missed(self) -> list[str]:
        """The keys of the items so far that were not right at the first try."""
        return [
            key
            for key, record in [*self.records.items()][: self.position]
            if record[:2] != (True, 1)
        ]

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

    def _item(self) -> Item:
        if self.position == len(self.records):
            raise UserError(Text("問題はもうありません。", "There are no more questions."))
        return item([*self.records][self.position])

    def _moved(
        self, record: Record, moves_on: bool, note: Text | None, judgement: Judgement | None = None
    ) -> Quiz:
        records = self.records | {self._item().key: record}
        return replace(
            self, records=records, position=self.position + moves_on, judgement=judgement, note=note
        )

    def _fields(self, lang: str) -> dict[str, object]:
        answers = {key: record._asdict() for key, record in self.records.items()}
        fields = {
            "score": self.score,
            "max_score": len(self.records),
            "answers": answers,
            "missed": self.missed,
        }
        return fields if self.seed is None else fields | {"seed": self.seed}


def quiz(
    *,
    practice: bool = False,
    seed: int | None = None,
    count: int | None = None,
    items: Sequence[str] | None = None,
) -> Quiz:
    """A seed or a count makes it a practice. `items` are keys of an earlier quiz's `answers`."""
    if items is not None:
        return Quiz({item(key).key: Record() for key in strings("items", items)[:MOST_ITEMS]})
    if not practice and seed is count is None:
        return Quiz(dict.fromkeys(LABELS, Record()))
    seed = random.randrange(10**4) if seed is None else whole("seed", seed, 0, MOST_SEED)
    count = PRACTICE_COUNT if count is None else whole("count", count, 1, MOST_ITEMS)
    return Quiz(dict.fromkeys(practice_keys(seed, count), Record()), seed=seed)
