"""Grade the two hexagram programs by what they print and by their hash_value."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from hexagram_port import slide_star, slide_star_max
from hexagram_port.c_library import CArray

from ...grader.alignment.structure import structure_check
from ...grader.marks.model import Case, Category, Check, Failure, KnownSlips, Task
from ...grader.marks.starter import read_starter
from ...solver import Hexagram, bidirectional_bfs
from ...solver.hexagram import START
from ...text.language import Text, same
from ...text.safe import shorten
from .originals import SLIDE_STAR, SLIDE_STAR_MAX
from .printing import Printed, read_printed

# The blank is always at cell 6, as the C program assumes. The closest pairs come first.
_OTHER_PAIRS = [
    (START, "1111210122222"),
    ("1212120121212", "2112120211221"),
    ("2121120212112", "1212210121221"),
    ("1221120211221", "2112210122112"),
]
_OTHER_STARTS = ["1212120121212", "1221120211221"]
_FORM = Text("C と同じ形で出力してください（{}）。", "Print it as the C program does: {}.")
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


# A case without boards runs the program unchanged, so it must contain the article's boards.
def _cases() -> dict[str, list[Case]]:
    others = [_case(slide_star, init_state=a, final_state=b) for a, b in _OTHER_PAIRS]
    return {"hash": [_hash_case(slide_star)], "runs": [*others, _case(slide_star)]}


def _max_cases() -> dict[str, list[Case]]:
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


def _expected_path(case: Case) -> Text:
    return Text("{} 手の正しい手順", "a legal path of {} moves").fill(len(case.expected.boards) - 1)


def _judge_path(case: Case, output: str) -> Failure | None:
    path = read_printed(output).boards
    problem = Hexagram(case.expected.boards[0], case.expected.boards[-1])
    if not path:
        actual = Text(
            "13 マスの盤面として読める出力がありません",
            "the output contains no board of 13 cells",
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
    return Failure(case.shown, _expected_path(case), actual)


def _output_check(
    name: str,
    category: Category,
    weight: int,
    title: Text,
    extract: Callable[[Printed], Sequence[object]],
    form: Text,
) -> Check:
    """Make a check that one part of the output equals our port's. `form` says how to print it."""

    def shown(printed: Printed) -> Text:
        values = extract(printed)
        return (
            same(shorten(", ".join(map(str, values)), 600))
            if values
            else Text("出力に見つかりません", "not found in the output")
        )

    def judge(case: Case, output: str) -> Failure | None:
        printed = read_printed(output)
        if extract(printed) == extract(case.expected):
            return None
        hint = None if extract(printed) else form
        return Failure(case.shown, shown(case.expected), shown(printed), hint)

    def expectation(case: Case) -> Text:
        return shown(case.expected)

    return Check(name, category, weight, title, "runs", judge, expectation, partial=True)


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
_ORDER = _output_check(
    "same-boards",
    "fidelity",
    8,
    Text("C と同じ盤面を同じ順に出力", "the same boards as the C program, in the same order"),
    lambda printed: printed.boards,
    _AS_BOARDS,
)
_TOTALS = _output_check(
    "totals",
    "fidelity",
    7,
    Text("C と同じ総数", "the same totals (総数) as the C program"),
    lambda printed: printed.totals,
    _FORM.fill(Text("「総数 9 個」など", "`総数 9 個` or `total 9`")),
)
_STRUCTURE = structure_check(
    35, Text("C の各関数・各行との対応", "follows each function and line of the C program")
)
_FORMAT_1 = {"hash-value": 20, "same-boards": 10, "totals": 10}
_SLIPS = KnownSlips(first_checks=("hash-value",))
_STARTER = Path(__file__).with_name("starter.txt")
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
            _expected_path,
            partial=True,
        ),
        _ORDER,
        _TOTALS,
        _STRUCTURE,
    ],
    _cases,
    call_seconds=15,
    original=SLIDE_STAR,
    known_slips=_SLIPS,
    handouts=(*read_starter(_STARTER, "hexagram"), *SLIDE_STAR.texts),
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
        _output_check(
            "longest",
            "correctness",
            12,
            Text("最長手数", "the longest solution (最長手数)"),
            lambda printed: printed.longest,
            _FORM.fill(Text("「最長手数 9 手」など", "`最長手数 9 手` or `longest 9`")),
        ),
        _output_check(
            "farthest",
            "correctness",
            23,
            Text("最長手数の局面", "the farthest boards"),
            lambda printed: sorted(printed.boards),
            _AS_BOARDS,
        ),
        _ORDER,
        _TOTALS,
        _STRUCTURE,
    ],
    _max_cases,
    call_seconds=15,
    original=SLIDE_STAR_MAX,
    known_slips=_SLIPS,
    handouts=(*read_starter(_STARTER, "hexagram-max"), *SLIDE_STAR_MAX.texts),
    format_1=_FORMAT_1 | {"longest": 20, "farthest": 40},
    repair_penalty=25,
    trial_seconds=2,
)
