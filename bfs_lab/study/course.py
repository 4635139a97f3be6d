"""The course of a search on one board, and how two courses differ."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, permutations
from typing import Any, NamedTuple

from exam_ap_r7 import BoardState, read_board
from exam_ap_r7.array import Rows, rows_of

from ..text.language import Text, same
from .figure7 import Failure, Figure7, ancestry, board_text
from .observe import StopWatching

# The lines whose effect depends on a blank. Every other line follows from these.
WATCHED = {20, 21, 23, 24, 25, 26, 28, 29, 33, 37, 38, 39}

GOES_ON, STOPS = Text("そのまま先へ進む", "goes on"), Text("エラーで止まる", "stops with an error")

# Every place of the blank occurs on the 3×3 boards, and each edge and corner on the 4×4 ones.
_LARGER_BOARDS = """123/456/798 123/459/786 123/495/786 123/456/978 129/453/786 123/956/478
    193/425/786 923/146/758 152/943/786 413/726/598""".split()  # noqa: SIM905
_LARGER_BOARDS += [
    "1 2 3 4/5 6 7 8/9 10 11 12/13 14 16 15",
    "1 2 3 4/5 6 7 8/9 10 16 11/13 14 15 12",
    "1 2 3 16/5 6 7 4/9 10 11 8/13 14 15 12",
    "1 2 3 4/5 6 7 8/16 10 11 12/9 13 14 15",
]


@dataclass
class Course:
    start: Rows
    events: list[tuple[int, Any]] = field(default_factory=list)  # a line, and what it did
    path: list[Rows] | None = None
    failure: Failure | None = None
    stopped: bool = False

    def queued_twice(self) -> Rows | None:
        added = [what[1] for line, what in self.events if line == 38 and what[2]]
        return next((board for board, n in Counter([self.start, *added]).items() if n > 1), None)


class Difference(NamedTuple):
    kind: str
    board: Rows
    line: int
    official: Text  # what each program does at that line
    candidate: Text
    outcome: Text  # what comes of it


def follow(program: Figure7, start: Rows, most_events: int = 10**9) -> Course:
    course = Course(start)
    events = course.events
    sizes = {38: 1, 39: 1}  # of the queue and the list, to tell whether a line added anything

    def observe(line: int, outcome: Any, variables: dict[str, Any]) -> None:
        if line == 21:
            sizes[38] = len(variables["explore_queue"])
            outcome = _board(variables["state"]), sizes[38]
        elif line in (28, 29):
            outcome = variables["new_state"].space[line - 27]
        elif line in sizes:
            collection = variables["explore_queue" if line == 38 else "check_list"]
            grew, sizes[line] = len(collection) > sizes[line], len(collection)
            last: Any = next(reversed(collection), None)
            board = _board(last) if line == 38 else rows_of(last)
            outcome = sizes[line], board, grew, _board(getattr(last, "prev", None))
        events.append((line, outcome))
        if len(events) >= most_events:
            raise StopWatching

    def keep_path(state: BoardState) -> None:
        course.path = [rows_of(each.board) for each in ancestry(state)][::-1]

    try:
        course.failure = program.run(start, observe, keep_path)
    except StopWatching:
        course.stopped = True
    return course


def _board(state: Any) -> Rows:
    """A wrong answer can queue a state that has no board. That is for Figure 7 to trip over."""
    return rows_of(state.board) if hasattr(state, "board") else ()


@cache
def official_courses() -> list[Course]:
    """On every board that answers are tried on: smaller boards first, then shorter solutions."""
    starts: list[Rows] = [(cells[:2], cells[2:]) for cells in permutations(range(1, 5))]
    del starts[0]  # the goal
    program = Figure7({}, WATCHED)
    courses = [follow(program, start) for start in [*starts, *map(read_board, _LARGER_BOARDS)]]
    return sorted(courses, key=lambda c: (len(c.start), c.path is None, len(c.path or ())))


def find_difference(program: Figure7) -> Difference | None:
    """The smallest board with a wrong result or, failing that, with a milder difference."""
    mild: dict[str, Difference] = {}
    for official in official_courses():
        course = follow(program, official.start, 3000 + 10 * len(official.events))
        if course == official:
            continue
        difference = Difference(*_compare(official, course))
        if difference.kind not in ("queues-twice", "other-course"):
            return difference
        mild.setdefault(difference.kind, difference)
    return mild.get("queues-twice") or mild.get("other-course")


def _compare(official: Course, course: Course) -> tuple[str, Rows, int, Text, Text, Text]:
    kind, outcome = _symptom(official, course)
    for theirs, ours in zip(official.events, course.events, strict=False):
        if theirs != ours:
            return kind, course.start, theirs[0], _event_text(*theirs), _event_text(*ours), outcome
    # The two agreed until this one failed.
    assert course.failure is not None
    following = official.events[len(course.events) :]
    there = next((event for event in following if event[0] == course.failure.line), None)
    does = _event_text(*there) if there else GOES_ON
    return (
        kind,
        course.start,
        course.failure.line,
        does,
        STOPS,
        outcome,
    )


def _symptom(official: Course, course: Course) -> tuple[str, Text]:
    if course.failure:
        kind, line, cause = course.failure
        return kind, Text("{} 行目でエラーになります。{}", "It fails at line {}. {}").fill(
            line, cause
        )
    if course.stopped:
        outcome = Text(
            "探索が終わりません。正解が {:,} ステップで終わる盤面で、{:,} ステップたっても続いています。",
            "It never ends: the official program takes {:,} steps, and this was stopped at {:,}.",
        )
        return "never-ends", outcome.fill(len(official.events), len(course.events))
    moves = len(official.path or ()) - 1
    if course.path is None and official.path:
        outcome = Text(
            "{} 回で解ける盤面なのに「移動方法がない」と答えます。",
            "It misses the solution: it reports none, but {} move(s) solve this board.",
        )
        return "misses-solution", outcome.fill(moves)
    if course.path:
        if official.path and official.path[-1] in course.path and len(course.path) > moves + 1:
            outcome = Text(
                "最小解は {} 回ですが、{} 回と答えます。",
                "Too many moves: it reports {1}, but {0} will do.",
            )
            return "too-many-moves", outcome.fill(moves, len(course.path) - 1)
        if not official.path or course.path[-1] != official.path[-1]:
            outcome = Text(
                "ゴールではない盤面 {} を解として出力します。", "It takes {} for the goal."
            )
            return "false-solution", outcome.fill(board_text(course.path[-1]))
        if not all(_is_move(before, after) for before, after in pairwise(course.path)):
            return "illegal-move", Text(
                "ルールにない動かし方をします。", "Its solution has an illegal move."
            )
    if twice := course.queued_twice():
        outcome = Text(
            "移動回数は合いますが、盤面 {} を 2 回キューに入れます。",
            "The number of moves is right, but it queues the board {} twice.",
        )
        return "queues-twice", outcome.fill(board_text(twice))
    return "other-course", Text(
        "試した盤面では最小解が求まりますが、探索の順序が図7 と異なります。",
        "It finds a shortest solution on every board tried, but searches in another order.",
    )


def _is_move(before: Rows, after: Rows) -> bool:
    cells = range(len(before))
    changed = [(r, c) for r in cells for c in cells if before[r][c] != after[r][c]]
    return len(changed) == 2 and sum(abs(a - b) for a, b in zip(*changed, strict=True)) == 1


def _event_text(line: int, what: Any) -> Text:
    if line == 21:
        text = Text("state は {}、キューの残りは {} 個", "state is {}, and {} left in the queue")
        return text.fill(board_text(what[0]), what[1])
    if line in (28, 29):
        return same(f"new_state.space[{line - 27}] = {what}")
    if line in (38, 39):
        size, board, grew, _ = what
        name = "explore_queue" if line == 38 else "check_list"
        if grew:
            return Text("{} に盤面 {} が加わる", "{} gains the board {}").fill(
                name, board_text(board)
            )
        return Text("{} には何も加わらない（{} 個）", "{} gains nothing (it holds {})").fill(
            name, size
        )
    return (
        Text("条件は真", "the condition is true")
        if what
        else Text("条件は偽", "the condition is false")
    )
