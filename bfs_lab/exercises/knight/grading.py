"""The knight: every pair of different squares. Any right method passes, so there is no fidelity."""

from itertools import permutations, product

from knight_checkio import checkio

from ...grader.marks.model import Case, Check, Failure, Task
from ...text.language import Text, same

_GROUPS = {"near": (1, 2), "middle": (3, 4), "far": (5, 6)}
_WEIGHTS = {"near": 30, "middle": 50, "far": 20}


def _cases() -> dict[str, list[Case]]:
    squares = map("".join, product("abcdefgh", "12345678"))
    moves = map("-".join, permutations(squares, 2))
    cases = sorted(
        (Case(["moves", m], f'checkio("{m}")', checkio(m)) for m in moves), key=lambda c: c.expected
    )
    return {
        group: [c for c in cases if c.expected in lengths] for group, lengths in _GROUPS.items()
    }


def _expectation(case: Case) -> Text:
    return same(str(case.expected))


def _judge(case: Case, actual: object) -> Failure | None:
    if actual == case.expected and not isinstance(actual, bool):
        return None
    return Failure(case.shown, _expectation(case), same(str(actual)[:100]), _hint(actual))


def _hint(actual: object) -> Text | None:
    if type(actual) is not int:
        return Text(
            "手数を整数（int）で return してください。",
            "Return the number of moves as an int.",
        )
    return None


KNIGHT = Task(
    "knight",
    "bfs_lab.exercises.knight.guest.harness",
    r"^([ \t]*def +)?(checkio|knight_?path) *[(=]",
    [
        Check(
            group,
            "correctness",
            _WEIGHTS[group],
            Text("{}～{} 手のすべての組", "every pair {} or {} moves apart").fill(*lengths),
            group,
            _judge,
            _expectation,
            partial=True,
        )
        for group, lengths in _GROUPS.items()
    ],
    _cases,
    trial_seconds=0.1,
)
