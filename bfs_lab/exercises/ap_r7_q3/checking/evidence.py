"""Collect the values at the moment when a candidate's run first differs from the official one."""

from collections.abc import Mapping
from typing import Any

from ....judge.judgement import Difference, Evidence, Fact
from ....pseudocode.runtime.values import Value
from ....text.language import Text
from ..blanks import PAPER_BLANKS
from ..figure7 import Figure7
from ..notation import lines_holding, marked_lines
from .answers import Answer
from .facts import board_fact, variable_fact
from .search_history import WATCHED, record_run

# The variables worth showing from each of these lines onwards, whatever the answer is.
_CONTEXT = {
    20: ["explore_queue", "check_list"],
    22: ["state.board"],
    23: ["state.board", "state.space", "i", "direction[i]"],
    30: ["state.space", "new_state.space", "new_state.board"],
    33: ["state.board", "new_state.board", "goal_board"],
    37: ["state.board", "new_state.board"],
}


class _RecordingAnswer(Answer):
    """An answer that counts its evaluations, and records its values at number `record_at`."""

    def __init__(self, answer: Answer, text: str, line: int) -> None:
        super().__init__(answer.label, text, answer.blank)
        self._context = _CONTEXT.get(max((n for n in _CONTEXT if n <= line), default=0), [])
        self.count = self.record_at = 0
        self.seen: list[Fact] = []
        self.result: Fact | None = None

    def value(self, variables: dict[str, Any]) -> Value:
        self.count += 1
        if self.count == self.record_at:
            self.seen = [
                variable_fact(*named) for named in self.operands(variables, *self._context).items()
            ]
        value = super().value(variables)
        if self.count == self.record_at and value is not None:
            self.result = variable_fact(self.label, value)
        return value


def gather_evidence(answers: Mapping[str, Answer], difference: Difference) -> Evidence:
    """Show each blank as it was last evaluated before the two runs differ."""
    shown = [(answer.blank, answer.text) for answer in answers.values()]
    if answers.keys() <= PAPER_BLANKS.keys():  # hide the blanks that may not be answered yet
        shown += [(blank, "") for blank in PAPER_BLANKS.values()]
    lines = marked_lines(shown)
    line_of, candidate, official = {}, {}, {}
    for label, answer in answers.items():
        numbers = lines_holding(answer.blank)
        line_of[label] = max((n for n in numbers if n <= difference.line), default=numbers[0])
        candidate[label] = _RecordingAnswer(answer, answer.text, line_of[label])
        official[label] = _RecordingAnswer(answer, answer.blank.official, 0)
    program, events = Figure7(candidate, WATCHED), difference.shared_events + 1
    record_run(program, difference.board, events)  # this run only counts the evaluations
    for label, recorder in candidate.items():
        official[label].record_at = recorder.record_at = recorder.count
        recorder.count = 0
    record_run(program, difference.board, events)
    record_run(Figure7(official, WATCHED), difference.board, events)
    involved = [label for label in answers if line_of[label] == difference.line] or [*answers]
    operands = {fact.name.en: fact for label in involved for fact in candidate[label].seen}
    facts = [fact for name, fact in operands.items() if f"{name}.board" not in operands]
    if difference.false_goal not in ((), *(fact.board for fact in facts)):
        name = Text("出力された盤面", "printed as the goal")
        facts.append(board_fact(name, difference.false_goal))
    differing = [label for label in involved if official[label].result != candidate[label].result]
    numbers = sorted({difference.line, *(line_of[label] for label in involved)})
    return Evidence(
        {number: lines[number].strip() for number in numbers},
        facts,
        [fact for label in differing if (fact := official[label].result)],
        [fact for label in differing if (fact := candidate[label].result)],
    )
