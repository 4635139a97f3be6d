"""The values at the moment when a wrong answer's search parts from the official one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ....pseudocode.runtime.values import Value
from ....text.language import Text, same
from ..blanks import PAPER_BLANKS
from ..figure7 import Figure7
from ..notation import lines_holding, marked_lines
from .answers import Answer
from .facts import Fact, array_text, fact
from .search_history import WATCHED, Difference, follow

# By a line of Figure 7, from that line on: what bears on it, whatever the blank holds.
_AROUND = {
    20: ["explore_queue", "check_list"],
    22: ["state.board"],
    23: ["state.board", "state.space", "i", "direction[i]"],
    30: ["state.space", "new_state.space", "new_state.board"],
    33: ["state.board", "new_state.board", "goal_board"],
    37: ["state.board", "new_state.board"],
}


class Evidence(NamedTuple):
    code: dict[int, str]  # the lines concerned, with her answer in its place
    operands: list[Fact]
    official: list[Fact]  # the blanks' own values where those differ, each named by its label
    candidate: list[Fact]


class _Witness(Answer):
    """Counts how often it is evaluated, and keeps what it saw at evaluation number `wanted`."""

    def __init__(self, like: Answer, text: str, line: int) -> None:
        super().__init__(like.label, text, like.blank)
        self._around = _AROUND.get(max((n for n in _AROUND if n <= line), default=0), [])
        self.count = self.wanted = 0
        self.seen: list[Fact] = []
        self.own: Fact | None = None

    def value(self, variables: dict[str, Any]) -> Value:
        self.count += 1
        if self.count == self.wanted:
            self.seen = [fact(*each) for each in self.operands(variables, *self._around).items()]
        value = super().value(variables)
        if self.count == self.wanted and value is not None:
            self.own = fact(self.label, value)
        return value


def gather(answers: Mapping[str, Answer], difference: Difference) -> Evidence:
    """Each blank is shown as it was last evaluated before the two searches part."""
    shown = [(each.blank, each.text) for each in answers.values()]
    if answers.keys() <= PAPER_BLANKS.keys():  # she may not have answered the others yet
        shown += [(blank, "") for blank in PAPER_BLANKS.values()]
    lines = marked_lines(shown, "en")
    line_of = {}
    for label, answer in answers.items():
        own = lines_holding(answer.blank)
        line_of[label] = max((n for n in own if n <= difference.line), default=own[0])
    hers = {label: _Witness(each, each.text, line_of[label]) for label, each in answers.items()}
    theirs = {label: _Witness(each, each.blank.official, 0) for label, each in answers.items()}
    program = Figure7(hers, WATCHED)
    follow(program, difference.board, difference.event + 1)  # only to count
    for label, witness in hers.items():
        theirs[label].wanted = witness.wanted = witness.count
        witness.count = 0
    follow(program, difference.board, difference.event + 1)
    follow(Figure7(theirs, WATCHED), difference.board, difference.event + 1)
    concerned = [label for label in answers if line_of[label] == difference.line] or [*answers]
    operands = {each.name.en: each for label in concerned for each in hers[label].seen}
    facts = [each for name, each in operands.items() if f"{name}.board" not in operands]
    if difference.result not in ((), *(each.board for each in facts)):
        name = Text("出力された盤面", "printed as the goal")
        facts.append(Fact(name, same(array_text(difference.result)), difference.result))
    differing = [label for label in concerned if theirs[label].own != hers[label].own]
    return Evidence(
        {
            n: lines[n].strip()
            for n in sorted({difference.line, *map(line_of.__getitem__, concerned)})
        },
        facts,
        *([each for label in differing if (each := side[label].own)] for side in (theirs, hers)),
    )
