"""The two hexagram programs, judged by what they print and by hash_value."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from types import FunctionType, ModuleType
from typing import Any

from hexagram_port.c_library import CArray

from ...grader.alignment.structure import structure_check
from ...grader.marks.model import Case, Category, Check, Failure, Task
from ...solver import Hexagram, bidirectional_bfs
from ...solver.hexagram import START
from ...text.language import Text, same
from ...text.safe import shorten
from .originals import SLIDE_STAR, SLIDE_STAR_MAX
from .printing import Printed, read_printed

# The blank is at cell 6 throughout, as the C assumes. The nearest come first.
_OTHER_PAIRS = [
    (START, "1111210122222"),
    ("1212120121212", "2112120211221"),
    ("2121120212112", "1212210121221"),
    ("1221120211221", "2112210122112"),
]
_OTHER_STARTS = ["1212120121212", "1221120211221"]
_FORM = Text("C と同じ形で出力してください（{}）。", "Print it as the C does: {}.")
_AS_BOARDS = _FORM.fill(Text("1、4、3、4、1 個の数字の 5 行", "rows of 1, 4, 3, 4 and 1 digits"))


def _run_port(port: ModuleType, boards: dict[str, list[int]]) -> Printed:
    """Run the port's own functions with other boards, and with printf writing to a list."""
    pieces: list[str] = []
    names: dict[str, Any] = dict(
        vars(port), printf=lambda template, *values: pieces.append(template % values)
    )
    names |= {name: CArray(board) for name, board in boards.items()}
    for name, value in vars(port).items():
        if isinstance(value, FunctionType) and value.__module__ == port.__name__:
            names[name] = FunctionType(value.__code__, names)
    names["main"]()
    return read_printed("".join(pieces))


def _case(port: ModuleType, **boards: str) -> Case:
    cells = {name: [*map(int, board)] for name, board in boards.items()}
    shown = ", ".join(f"{name} = {board}" for name, board in boards.items()) or "main()"
    return Case(["run", cells], shown, _run_port(port, cells))


def _hash_case(port: ModuleType) -> Case:
    port.init()
    values = {}
    for black in combinations(range(12), 6):
        pieces = "".join("1" if place in black else "2" for place in range(12))
        for board in (f"{pieces[:blank]}0{pieces[blank:]}" for blank in range(13)):
            values[board] = port.hash_value([*map(int, board)])
    boards = sorted(values, key=values.__getitem__)
    return Case(["hash_values", boards], "hash_value", [values[board] for board in boards])


# A case with no boards runs the program as it stands, which must hold the article's.
def _cases() -> dict[str, list[Case]]:
    from hexagram_port import slide_star  # here, so that no other task waits for its tables

    others = [_case(slide_star, init_state=a, final_state=b) for a, b in _OTHER_PAIRS]
    return {"hash": [_hash_case(slide_star)], "runs": [*others, _case(slide_star)]}


def _max_cases() -> dict[str, list[Case]]:
    from hexagram_port import slide_star_max

    others = [_case(slide_star_max, init_state=start) for start in _OTHER_STARTS]
    return {"hash": [_hash_case(slide_star_max)], "runs": [_case(slide_star_max), *others]}


def _judge_hash(case: Case, actual: Any) -> Failure | None:
    if actual is None:
        unused = Text("探索で使われていません", "the search never calls it")
        return Failure(
            case.shown, Text("探索が使う hash_value", "a hash_value that the search uses"), unused
        )
    for board, expected, value in zip(case.request[1], case.expected, actual, strict=True):
        if value != expected:
            return Failure(f"hash_value({board})", same(str(expected)), same(str(value)[:100]))
    return None


def _shortest(case: Case) -> Text:
    return Text("{} 手の正しい手順", "a legal path of {} moves").fill(len(case.expected.boards) - 1)


def _judge_path(case: Case, output: str) -> Failure | None:
    path, problem = (
        read_printed(output).boards,
        Hexagram(case.expected.boards[0], case.expected.boards[-1]),
    )
    if not path:
        actual = Text(
            "13 マスの盤面として読める出力がありません",
            "nothing printed reads as a board of 13 cells",
        )
    elif (path[0], path[-1]) != (problem.start, problem.goal):
        actual = Text(
            "開始かゴールの違う、{} から {} への手順",
            "a path with another start or goal, from {} to {}",
        ).fill(path[0], path[-1])
    elif step := next(((a, b) for a, b in pairwise(path) if b not in problem.neighbours(a)), None):
        actual = Text("{} の次が {}", "{} is followed by {}").fill(*step)
    elif len(path) != len(bidirectional_bfs(problem) or ()):
        actual = Text("{} 手", "{} moves").fill(len(path) - 1)
    else:
        return None
    return Failure(case.shown, _shortest(case), actual)


def _comparison(
    name: str,
    category: Category,
    weight: int,
    title: Text,
    view: Callable[[Printed], Sequence[object]],
    form: Text,
) -> Check:
    """A check that one view of the output equals the port's. `form` says how to print it."""

    def shown(printed: Printed) -> Text:
        values = view(printed)
        return (
            same(shorten(", ".join(map(str, values)), 600))
            if values
            else Text("出力に見つかりません", "not found in the output")
        )

    def judge(case: Case, output: str) -> Failure | None:
        printed = read_printed(output)
        return (
            None
            if view(printed) == view(case.expected)
            else Failure(
                case.shown, shown(case.expected), shown(printed), None if view(printed) else form
            )
        )

    return Check(
        name,
        category,
        weight,
        title,
        "runs",
        judge,
        lambda case: shown(case.expected),
        partial=True,
    )


_HASH = Check(
    "hash-value",
    "fidelity",
    15,
    Text("12,012 盤面すべての hash_value", "hash_value on all 12,012 boards"),
    "hash",
    _judge_hash,
    lambda case: Text("0～12011 の値", "values from 0 to 12011"),
    part="hash_value",
)
_ORDER = _comparison(
    "same-boards",
    "fidelity",
    8,
    Text("C と同じ盤面を同じ順に出力", "the C's boards, in its order"),
    lambda p: p.boards,
    _AS_BOARDS,
)
_TOTALS = _comparison(
    "totals",
    "fidelity",
    7,
    Text("C と同じ総数", "the C's totals (総数)"),
    lambda p: p.totals,
    _FORM.fill(Text("「総数 9 個」など", "`総数 9 個` or `total 9`")),
)
_STRUCTURE = structure_check(
    35, Text("C の各関数・各行との対応", "the C, function for function and line for line")
)
_FORMAT_1 = {"hash-value": 20, "same-boards": 10, "totals": 10}
_DEFINES = r"^[ \t]*def +(search|main)\b"

HEXAGRAM = Task(
    "hexagram",
    "bfs_lab.exercises.hexagram.guest.harness",
    rf"\A(?=[\s\S]*^[ \t]*(self\.)?final_?state)[\s\S]*{_DEFINES}",
    [
        _HASH,
        Check(
            "shortest",
            "correctness",
            35,
            Text("正しい最短手順", "a legal, shortest path"),
            "runs",
            _judge_path,
            _shortest,
            partial=True,
        ),
        _ORDER,
        _TOTALS,
        _STRUCTURE,
    ],
    _cases,
    call_seconds=15,
    original=SLIDE_STAR,
    format_1=_FORMAT_1 | {"shortest": 60},
    repair_penalty=25,
    trial_seconds=2,
)
HEXAGRAM_MAX = Task(
    "hexagram-max",
    "bfs_lab.exercises.hexagram.guest.harness",
    rf"\A(?=[\s\S]*^[ \t]*(self\.)?init_?state)(?![\s\S]*^[ \t]*(self\.)?final_?state)[\s\S]*{_DEFINES}",
    [
        _HASH,
        _comparison(
            "longest",
            "correctness",
            12,
            Text("最長手数", "the longest solution (最長手数)"),
            lambda p: p.longest,
            _FORM.fill(Text("「最長手数 9 手」など", "`最長手数 9 手` or `longest 9`")),
        ),
        _comparison(
            "farthest",
            "correctness",
            23,
            Text("最長手数の局面", "the farthest boards"),
            lambda p: sorted(p.boards),
            _AS_BOARDS,
        ),
        _ORDER,
        _TOTALS,
        _STRUCTURE,
    ],
    _max_cases,
    call_seconds=15,
    original=SLIDE_STAR_MAX,
    format_1=_FORMAT_1 | {"longest": 20, "farthest": 40},
    repair_penalty=25,
    trial_seconds=2,
)
