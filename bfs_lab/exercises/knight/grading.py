"""Grade the knight's path on every pair of different squares. Any correct method passes."""

from itertools import permutations, product
from pathlib import Path

from knight_checkio import formula, solution

from ...grader.marks.model import Case, Check, Failure, KnownSlips, Task
from ...grader.marks.starter import read_starter
from ...text.language import Text, same

_GROUPS = {"near": (1, 2), "middle": (3, 4), "far": (5, 6)}
_WEIGHTS = {"near": 30, "middle": 50, "far": 20}
_UNTESTED_EDGE = Text("盤の片側の端を調べていません", "one edge of the board is never tested")
_RETURN_INT = Text(
    "手数を整数（int）で return してください。", "Return the number of moves as an int."
)


def _cases() -> dict[str, list[Case]]:
    squares = [*map("".join, product("abcdefgh", "12345678"))]
    moves = {move: formula.checkio(move) for move in map("-".join, permutations(squares, 2))}
    cases = sorted(
        (Case(["moves", move], f'checkio("{move}")', length) for move, length in moves.items()),
        key=lambda case: case.expected,
    )
    return {
        group: [case for case in cases if case.expected in wanted]
        for group, wanted in _GROUPS.items()
    }


def _expectation(case: Case) -> Text:
    return same(str(case.expected))


def _judge(case: Case, actual: object) -> Failure | None:
    if actual == case.expected and not isinstance(actual, bool):
        return None
    # None or infinity may mean that the search missed its goal, which is no fault of the type.
    hint = _RETURN_INT if actual in (f"'{case.expected}'", "<list>", "<tuple>") else None
    return Failure(case.shown, _expectation(case), same(str(actual)[:100]), hint)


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
    known_slips=KnownSlips(wording={"edge": _UNTESTED_EDGE}, grid_size=8),
    handouts=(
        *read_starter(Path(__file__).with_name("starter.txt"), "knight"),
        Path(solution.__file__).read_text("utf-8"),
    ),
)
