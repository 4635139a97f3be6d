"""The sample translations get a teacher's marks, and their slips are found."""

import json
from dataclasses import replace

import pytest

from bfs_lab import api
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.alignment.alignment import Alignment
from bfs_lab.grader.alignment.code import ParsedCode
from bfs_lab.grader.repair import search as repair
from bfs_lab.text.files import read_text

from ..conftest import CACHED, style
from ..translations import SLIP_LINES, labels, sample
from ..uploading import SAMPLES

pytestmark = pytest.mark.slow

PLAIN = sample("e03").read_text("utf-8")
PORT = sample("h01").read_text("utf-8")


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def aligned(task, text):
    return Alignment(TASKS[task].original, ParsedCode({"a.py": text}))


def lost(row):
    return {check["name"] for check in row["checks"] if check["status"] != "passed"}


@pytest.mark.no_cover
@pytest.mark.parametrize(
    ("task", "names"),
    [
        ("exam", "e02 e04 e06 e08 e10 e11 e13 e16 e18 e19 e21 e22 e24 e28 e31 e33 e36 e39"),
        ("hexagram", "h04 h06 h07 h09 h11 h12 h14 h16 h20 h25"),
        ("hexagram-max", "m02"),
    ],
)
def test_a_sample_of_each_kind(searching, task, names):
    """The benchmark tests.benchmarks.marks grades all the samples."""
    paths = [*map(sample, names.split())]
    results = api.grade(task, paths, call_timeout=1 if task == "exam" else None).results
    for path, result in zip(paths, results, strict=True):
        label, score, name = labels(task)[path], result.marks()[0], path.name[:3]
        least, most = {"right": (85, 100), "slip": (70, 99), "not-a-translation": (30, 70)}[
            label["kind"]
        ]
        assert (least <= score <= most, abs(score - label["mark"]) <= 20, result.review) == (
            True,
            True,
            [],
        ), name
        assert (result.slip and result.slip.line) in SLIP_LINES.get(name, [None]), name
        assert (result.status == "passed") == (label["kind"] == "right"), name


def test_print_result_must_show_the_first_move():
    (result,) = api.grade("exam", sample("e34")).results
    assert [outcome.check.name for outcome in result.checks if outcome.failure] == ["print-result"]


@pytest.mark.parametrize(
    ("name", "departures"),
    [
        *(
            (name, {})
            for name in (
                "e01",
                "e03",
                "e04",
                "e07",
                "e08",
                "e28",
                "h01",
                "h02",
                "h04",
                "h09",
                "m01",
            )
        ),
        ("e16", {"23": "changed"}),
        ("e18", {"24": "changed", "26": "changed"}),
        ("e22", {"19": "missing"}),
        ("e24", {"44": "changed"}),
        ("e26", {"39": "changed"}),
    ],
)
def test_each_line_is_kept_changed_or_missing(name, departures):
    task = {"e": "exam", "h": "hexagram", "m": "hexagram-max"}[name[0]]
    lines = aligned(task, read_text(sample(name))).lines
    assert {line.number: line.status for line in lines if line.status != "kept"} == departures


def test_helpers_guards_and_a_broken_line_leave_the_alignment_whole():
    start, end = (
        PLAIN.index("        for i in range(len(direction))"),
        PLAIN.index('    print("ゴールの'),
    )
    text = (
        PLAIN[:start]
        + """        for dy, dx in direction:
            y, x = state.space[0] + dy, state.space[1] + dx
            if not inside(y, x, board_size):
                continue
            child = moved(state, y, x, board_size)
            if checkGoal(child.board, goal_board):
                return printResult(child)
            if checkSameBoard(child.board, check_list):
                continue
            explore_queue.add(child)
            check_list.add(child.board)
    what is this?
"""
        + PLAIN[end:]
        + """
def inside(r, c, n):
    return 0 <= r < n and 0 <= c < n
def moved(st, r, c, n):
    new = BoardState(st)
    new.space = [r, c]
    tile = new.board[r][c]
    new.board[r][c] = n ** 2
    new.board[st.space[0]][st.space[1]] = tile
    return new
"""
    )
    assert {line.status for line in aligned("exam", text).lines} == {"kept"}


@pytest.mark.parametrize(
    ("task", "edits"),
    [
        (
            "exam",
            [
                "[[1, 0], [0, -1], [-1, 0], [0, 1]]",
                "{0: {0: 1, 1: 0}, 1: {0: 0, 1: -1}, 2: {0: -1, 1: 0}, 3: {0: 0, 1: 1}}",
            ],
        ),
        (
            "hexagram",
            [
                "        if board[i] == S:",
                "        match board[i]:\n         case 0:",
                "        elif board[i] == B:",
                "         case 1:",
                "        else:\n            n",
                "         case _:\n            n",
            ],
        ),
        (
            "hexagram",
            ["def main", "class Timer:\n    def __init__(self): self.began = 0\ndef main"],
        ),
        (
            "hexagram",
            [
                "space_position[rear] = n",
                "space_position.append(n)",
                "prev_state[0] = NIL",
                "prev_state.append(NIL)",
            ],
        ),
    ],
    ids=["a dict", "match", "__init__ beside init", "append"],
)
def test_idioms_keep_their_lines(task, edits):
    text = edited(PLAIN if task == "exam" else PORT, *edits)
    assert {line.status for line in aligned(task, text).lines} == {"kept"}


def test_a_part_earns_only_if_the_search_uses_it(grade):
    deque = [
        "explore_queue.add(",
        "explore_queue.append(",
        "not explore_queue.isEmpty()",
        "explore_queue",
        "explore_queue.poll()",
        "explore_queue.popleft()",
    ]
    files = {
        "absent.py": style("exam_zero_based"),
        "idle.py": edited(
            PLAIN, "explore_queue = Queue()", "explore_queue = deque(); spare = Queue()", *deque
        ),
        "ignored.py": edited(
            PLAIN,
            "if checkGoal(new_state.board, goal_board):",
            "checkGoal(goal_board, new_state.board)\n                if new_state.board == goal_board:",
        ),
        "dead.py": edited(
            PLAIN,
            "not checkSameBoard(new_state.board, check_list)",
            "new_state.board not in check_list.data if True else checkSameBoard(1, 2)",
        ),
    }
    rows = grade("exam", files)
    assert {name: lost(row) for name, row in rows.items()} == {
        "absent": {"queue", "list", "create-start"},
        "idle": {"queue"},
        "ignored": {"check-goal"},
        "dead": {"check-same-board"},
    }
    assert (rows["absent"]["status"], rows["absent"]["score"]) == ("passed", 89)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("self.q.popleft()", "self.q.pop()", "queue-order"),
        ("list(st.space)", "st.space", "shallow-copy"),
        (
            "printResult(new_state)\n                    return",
            "printResult(new_state)\n                    break",
            "exit",
        ),
        ("0 <= y < board_size and 0 <= x", "-1 <= y < board_size and -1 <= x", "bound"),
        ("and 0 <= x < board_size", "and x < board_size", "edge"),
        ("[-1, 0], [0, 1]]", "[0, 1], [-1, 0]]", "value"),
        ("from collections import", "from collection import", "spelling"),
        ("import copy\n", "", "import"),
        ("not explore_queue.isEmpty():", "not explore_queue.isEmpty:", "no-call"),
        ("in range(len(direction)):", "in range(len(direction))", "syntax"),
        ("        state = explore", "          state = explore", "indentation"),
        ("            self.prev = st\n", "", "dropped-line"),
        ("    route.reverse()\n", "", "dropped-line"),
        ("new_state = BoardState(state)", "new_state = BoardState(start_state)", "name"),
        ("new_state.space[0] = y", "new_state.space[0] == y", "operator"),
    ],
)
def test_kinds_of_slip(grade, searching, old, new, kind):
    text = edited(PLAIN, old, new)
    row = grade("exam", {"a.py": text}, "--call-timeout", 0.7)["a"]
    assert (row["slip"]["kind"], row["status"] != "passed", 75 <= row["score"] < 100) == (
        kind,
        True,
        True,
    )
    if new and kind != "indentation":
        assert row["slip"]["line"] == line_of(text, new) + new.count("\n")


def test_the_student_sees_the_line_but_only_the_teacher_sees_the_edit(lab, searching, tmp_path):
    options = [
        argument
        for name in ("html", "feedback", "gradescope", "junit")
        for argument in (f"--{name}", tmp_path / name)
    ]
    result = lab("grade", "exam", sample("e15"), *options)
    teachers = [result.out, (tmp_path / "html").read_text("utf-8")]
    students = [
        path.read_text("utf-8")
        for path in (*tmp_path.glob("feedback/*"), tmp_path / "gradescope", tmp_path / "junit")
    ]
    assert all("At line 12, a list is shared" in text for text in teachers + students)
    assert ["copy.deepcopy(st.board)" in text for text in teachers + students] == [True] * 2 + [
        False
    ] * 3
    report = json.loads(students[1])
    assert report["score"] == sum(test["score"] for test in report["tests"]) == 75
    assert 'class="slip" data-place="__graded__.py:12"><td>!</td><td>12</td>' in teachers[1]
    assert 'class="board tiles" role="img" aria-label="12/43"' in teachers[1]


def test_an_exercise_words_its_own_kind_of_slip(grade, searching):
    slip_hints = [
        check["failure"]["hint"]
        for check in grade("exam", {"a.py": sample("e33").read_text("utf-8")})["a"]["checks"]
        if check["failure"]
    ]
    assert "the message does not say that there is no solution" in slip_hints[0]


def test_two_slips_cost_the_penalty_twice(grade, monkeypatch):
    monkeypatch.setattr(repair, "BUDGET", 2)
    text = edited(sample("e15").read_text("utf-8"), "len(route) - 1", "len(route)")
    row = grade("exam", {"a.py": text})["a"]
    assert (row["slip"], len(row["repair"]), row["score"]) == (None, 2, 56.25)


@pytest.mark.parametrize(
    ("rubric", "score", "most"),
    [
        ("list = 1", 19, 100),
        ("format = 1\nqueue = 13", 29, 110),
        ("format = 2\nrepair-penalty = 10", 90, 100),
    ],
)
def test_a_rubric_of_format_1_has_no_new_check_and_no_credit(searching, rubric, score, most):
    (result,) = api.grade("exam", sample("e15"), rubric=rubric).results
    names = {outcome.check.name for outcome in result.checks}
    assert (result.marks(), result.slip.line, "structure" in names) == (
        (score, most),
        12,
        "= 2" in rubric,
    )


@pytest.mark.parametrize("rubric", ["structure = 5", "format = 2\nrepair-penalty = 101"])
def test_a_rubric_that_cannot_be_followed_is_refused(rubric):
    with pytest.raises(api.UserError, match=r"format = 2|at most 100"):
        api.grade("exam", sample("e01"), rubric=rubric)


@pytest.mark.parametrize(
    "edge",
    [
        "-1 <= y < board_size and 0 <= x < board_size",
        "0 <= y < board_size and -1 <= x < board_size",
    ],
)
def test_a_move_across_an_edge_fails_under_the_released_rubric(tmp_path, edge):
    text = edited(PLAIN, "0 <= y < board_size and 0 <= x < board_size", edge)
    (path := tmp_path / "a.py").write_text(text, "utf-8")
    (result,) = api.grade("exam", path, rubric="list = 1").results
    assert "unsolvable" in {
        outcome.check.name for outcome in result.checks if outcome.status == "failed"
    }


@pytest.mark.no_cover
def test_every_sample_notebook_gets_full_marks():
    results = api.grade("knight", sorted(SAMPLES.glob("notebooks/*")), call_timeout=1.5).results
    assert {(result.marks()[0], len(result.review)) for result in results} == {(100, 0)}
    assert len(results) == 21


def test_what_runs_for_a_knight_student_runs_here(grade):
    table = style("knight_table")
    look_up = table.replace("checkio", "look_up")
    files = {
        "own_queue/queue.py": "def twice(n): return 2 * n",
        "own_queue/k.py": "import queue, concurrent.futures.thread\nfrom queue import twice\n"
        + table.replace("return far", "return twice(0) + queue.twice(0) + far"),
        "data/zero.txt": "0",
        "data/k.py": "ZERO = int(open('zero.txt').read())\n"
        + table.replace("return far", "return ZERO + far"),
        "latin.py": (
            "# coding: latin-1\n" + table.replace("return far", "return ord('é') - 233 + far")
        ).encode("latin-1"),
        "package/src/knight/__init__.py": "",
        "package/src/knight/table.py": look_up,
        "package/main.py": "from knight.table import look_up\ndef checkio(move): return look_up(move)",
        "deep/src/knight/__init__.py": "",
        "deep/src/knight/table.py": look_up,
        "deep/src/knight/app/k.py": "from knight import table\nfrom ..table import look_up\ndef checkio(move): return look_up(move)",
        "retry.py": "while True:\n    try:\n        n = int(input())\n        break\n    except Exception:\n        print('again')\n"
        + table,
        "bare_retry.py": "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        pass\n"
        + table,
        "pause.py": table + "\ninput('Enterで終了')",
        "wrapper.py": look_up
        + "class Solution:\n    def checkio(self, move): return look_up(move)",
        "set_up.py": look_up
        + "T = {}\ndef checkio(move): return T['f'](move)\ndef main():\n    T['f'] = look_up\n    while True: print(checkio(input()))\nif __name__ == '__main__': main()",
    }
    rows = grade("knight", files)
    assert {name: row["score"] for name, row in rows.items()} == {
        name.split("/")[0].removesuffix(".py"): 100 for name in files
    }


def test_what_runs_for_an_exam_student_runs_here(grade):
    wrapper = sample("e04").read_text("utf-8")
    files = {
        "retry.py": edited(
            PLAIN,
            'n = int(input("一辺のマス数: "))',
            "while True:\n    try:\n        n = int(input())\n        break\n    except: print('?')",
        ),
        "pause.py": edited(
            PLAIN, "        printBoard(b)\n", "        printBoard(b); input('次へ')\n"
        ),
        "sized.py": edited(
            wrapper,
            "class NPuzzle:",
            "class NPuzzle:\n    def __init__(self, n): self.n = n",
            "def solveNPuzzle(self, board_size):",
            "def solveNPuzzle(self):\n        board_size = self.n",
            "NPuzzle().solveNPuzzle(2)",
            "NPuzzle(3).solveNPuzzle()",
        ),
        "table.py": edited(
            PLAIN,
            "    direction = [[1, 0], [0, -1], [-1, 0], [0, 1]]\n",
            "",
            'n = int(input("一辺のマス数: "))\nsolveNPuzzle(n)',
            "def main():\n    global direction\n    direction = [[1, 0], [0, -1], [-1, 0], [0, 1]]\n    solveNPuzzle(3)\nmain()",
        ),
        "reuse.py": edited(PLAIN, "b in l.data", "any(checkGoal(b, x) for x in l.data)"),
        "members.py": edited(PLAIN, ".board", ".盤面", ".space", ".空白", ".prev", ".前"),
    }
    assert {row["score"] for row in grade("exam", files).values()} == {100}


@pytest.mark.no_cover
def test_boards_and_tables_that_main_sets_up(grade):
    boards = PORT[PORT.index("init_state =") : PORT.index("hash_table =")]
    inside = "".join(f"    {line}\n" for line in boards.splitlines())
    files = {
        "globals.py": edited(
            PORT,
            boards,
            "",
            "comb_table = [[0] * 12 for _ in range(12)]\n",
            "",
            "def main():\n",
            "def main():\n    global init_state, final_state, comb_table\n    comb_table = [[0] * 12 for _ in range(12)]\n"
            + inside,
        ),
        "arguments.py": edited(
            PORT,
            boards,
            "",
            "    search()",
            "    search([1] * 6 + [0] + [2] * 6, [2] * 6 + [0] + [1] * 6)",
            "def search()",
            "def search(a, b)",
            "    init_queue()",
            "    init_queue(a, b)",
            "def init_queue()",
            "def init_queue(init_state, final_state)",
        ),
    }
    assert {row["score"] for row in grade("hexagram", files).values()} == {100}


def test_a_failed_top_level_statement_is_shown_not_its_consequence(grade):
    text = "from collection import deque\ndef checkio(move):\n    return len(deque())\n"
    failure = grade("knight", {"a.py": text})["a"]["checks"][0]["failure"]
    assert (failure["actual"], failure["place"]) == (
        "ModuleNotFoundError: No module named 'collection'",
        "line 1: from collection import deque",
    )


@pytest.mark.parametrize("fault", ["scratch folder", "check", "interpreter"])
def test_a_fault_of_ours_is_not_a_zero(lab, tmp_path, monkeypatch, fault):
    if fault == "check":
        checks = [
            replace(check, judge=lambda case, value: value.nothing)
            for check in TASKS["knight"].checks
        ]
        monkeypatch.setitem(CACHED, "knight", replace(CACHED["knight"], checks=checks))
    elif fault == "interpreter":
        monkeypatch.setattr("bfs_lab.grader.sandbox.child._START", "raise SystemExit(3)")
    else:
        monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    (tmp_path / "a.py").write_text(style("knight_table"))
    options = [
        argument
        for name in ("csv", "html", "gradescope", "junit")
        for argument in (f"--{name}", tmp_path / name)
    ]
    options += [] if fault == "check" else ["--trusted"]  # A sandbox may be running already.
    data = lab("grade", "knight", tmp_path / "a.py", "--json", *options).json
    (row,) = data["submissions"]
    assert (row["status"], row["score"], len(row["review"]), data["not_graded"]) == (
        "not-graded",
        None,
        1,
        ["a"],
    )
    assert ",not-graded,,," in (tmp_path / "csv").read_text("utf-8")
    assert "mean" not in (tmp_path / "html").read_text("utf-8")
    assert "score" not in json.loads((tmp_path / "gradescope").read_text("utf-8"))


def test_reasons_to_review(grade, tmp_path):
    table = style("knight_table")
    files = {
        "a_fine.py": table,
        "b_wrong.py": "def checkio(move): return 1",
        "java/K.java": "class K {}",
        "package.py": "import no_such_package\n"
        + table.replace("return far", "return no_such_package.x + far"),
        "renamed.py": table.replace("checkio", "solve"),
        "slow.py": "import time\ndef checkio(move): time.sleep(9)",
        "two/new.py": table,
        "two/old.py": "def checkio(move): return 1",
    }
    rows = grade("knight", files, "--call-timeout", 1.5, "--html", tmp_path / "page")
    causes = {
        "a_fine": "",
        "b_wrong": "",
        "java": "K.java",
        "package": "not graded, because it needs no_such_package",
        "renamed": "could not call",
        "slow": "at a limit",
        "two": "several candidates",
    }
    assert {
        name: (causes[name] in "".join(row["review"]), len(row["review"]))
        for name, row in rows.items()
    } == {name: (True, bool(cause)) for name, cause in causes.items()}
    assert rows["two"]["score"] == 100
    page = (tmp_path / "page").read_text("utf-8")
    assert page.index(">two<") < page.index(">a_fine<")


def test_an_edit_that_only_delays_a_crash_is_not_a_repair(grade, searching):
    text = edited(
        PORT, "    search()\n", "    began = time.clock()\n    search()\n    time.clock()\n"
    )
    slip = grade("hexagram", {"a.py": "import time\n" + text})["a"]["slip"]
    assert (slip["kind"], slip["line"]) == ("removed", line_of(text, "began =") + 1)


def test_a_missing_helper_is_named_and_is_not_a_time_out(grade):
    row = grade("knight", {"a.py": "from util import checkio\n"}, "--timeout", 10)["a"]
    assert row["status"] == "not-graded"
    assert "util.py was not handed in" in row["review"][0]


def test_work_in_a_document_is_for_the_teacher_to_open(grade):
    rows = grade("knight", {"a.py": "def checkio(m): return 1", "b.pdf": b"%PDF", "c.docx": b"PK"})
    assert [bool(rows[name]["review"]) for name in "abc"] == [False, True, True]
