"""A quiz's items and its state. The state never changes: each move returns a new one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from ..judge.judgement import Grid, Judgement, gives_up
from ..text.errors import UserError
from ..text.language import Text, sentences

_Quiz = TypeVar("_Quiz", bound="Quiz")
ProgramViews = tuple[dict[int, Text], dict[int, str]]  # pseudocode and Python, by line number


@dataclass(frozen=True)
class Item:
    """One thing that a quiz can ask."""

    label: str
    text: Text
    lines: Sequence[int]  # the lines of the program to show
    hints: Sequence[Text]  # each reveals more than the one before
    answer: str
    why: Text
    judge: Callable[[str], Judgement]
    # This takes the keys of the unsolved items, so that it can keep their answers hidden.
    program: Callable[[Collection[str]], ProgramViews]
    board: Grid = ()
    strip_label: Callable[[str], str] = str  # turns "イ: poll()" into "poll()"


class ItemRecord(NamedTuple):
    right: bool = False
    tries: int = 0
    hints: int = 0


class QuizQuestion(NamedTuple):
    """The current item as the candidate sees it, without its answer."""

    label: str
    number: int  # counted from 1
    text: Text
    lines: Sequence[int]
    board: Grid
    figure: dict[int, Text]
    python: dict[int, str]

    @property
    def code(self) -> dict[int, Text]:
        return {line: self.figure[line] for line in self.lines}


@dataclass(frozen=True)
class Quiz:
    item_for: Callable[[str], Item]  # makes the item that a key stands for
    records: dict[str, ItemRecord]  # by key, in the order of asking
    position: int = 0
    judgement: Judgement | None = None  # set if the last move was an answer
    note: Text | None = None  # a hint, or the answer and its reason

    @property
    def question(self) -> QuizQuestion | None:
        """Return the current question, or None when the quiz is over."""
        if self.position == len(self.records):
            return None
        item, _ = self._current()
        program = item.program([key for key, record in self.records.items() if not record.right])
        number = self.position + 1
        return QuizQuestion(item.label, number, item.text, item.lines, item.board, *program)

    def answer(self: _Quiz, text: str) -> _Quiz:
        """Judge an answer, and move on if it is right. An unreadable one is not counted as a try."""
        item, record = self._current()
        text = item.strip_label(text)
        if gives_up(text):
            return self.give_up()
        judgement = item.judge(text)
        if judgement.verdict == "undecided":  # Only the candidate can tell, so show the answer.
            return replace(self.give_up(), judgement=judgement)
        if judgement.is_right or judgement.verdict == "wrong":
            record = record._replace(right=judgement.is_right, tries=record.tries + 1)
        note = item.why if judgement.is_right else judgement.hint
        state = replace(self._with_record(record), judgement=judgement, note=note)
        return replace(state, position=self.position + 1) if judgement.is_right else state

    def hint(self: _Quiz) -> _Quiz:
        """Give the next hint, or repeat the last one if there are no more."""
        item, record = self._current()
        number = min(record.hints + 1, len(item.hints))
        note = Text("ヒント {}/{}: {}", "Hint {}/{}: {}")
        note = note.fill(number, len(item.hints), item.hints[number - 1])
        state = self._with_record(record._replace(hints=record.hints + 1))
        return replace(state, judgement=None, note=note)

    def give_up(self: _Quiz) -> _Quiz:
        """Reveal the answer and its reason, and move on."""
        item, _ = self._current()
        answer = Text("答えは {} です。", "The answer is {}.").fill(item.answer)
        return replace(self.skip(), note=sentences(answer, item.why))

    def skip(self: _Quiz) -> _Quiz:
        self._current()  # raises an error if the quiz is over
        return replace(self, position=self.position + 1, judgement=None, note=None)

    def retry(self: _Quiz) -> _Quiz:
        """Start a new quiz of the missed items."""
        records = dict.fromkeys(self.missed, ItemRecord())
        return replace(self, records=records, position=0, judgement=None, note=None)

    @property
    def missed(self) -> list[str]:
        """List the keys of the items asked so far that were not right on the first try."""
        asked = [*self.records.items()][: self.position]
        return [key for key, record in asked if not (record.right and record.tries == 1)]

    @property
    def score(self) -> int:
        return sum(record.right for record in self.records.values())

    @property
    def unaided(self) -> int:
        """Count the items that were right on the first try, without a hint."""
        return sum(record == ItemRecord(True, 1, 0) for record in self.records.values())

    def _current(self) -> tuple[Item, ItemRecord]:
        if self.position == len(self.records):
            raise UserError(Text("問題はもうありません。", "There are no more questions."))
        key = [*self.records][self.position]
        return self.item_for(key), self.records[key]

    def _with_record(self: _Quiz, record: ItemRecord) -> _Quiz:
        return replace(self, records=self.records | {[*self.records][self.position]: record})
