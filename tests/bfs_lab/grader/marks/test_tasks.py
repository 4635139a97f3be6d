import re

import pytest

from ....processes import ROOT
from ..conftest import CACHED, STYLES, style

pytestmark = pytest.mark.slow

OURS = {
    "knight": "knight_checkio/solution.py",
    "exam": "exam_ap_r7",
    "hexagram": "hexagram_port",
    "hexagram-max": "hexagram_port/slide_star_max.py",
}


def failures(row):
    return {check["name"]: check["failure"] for check in row["checks"] if check["failure"]}


def edited(name, old, new):
    assert old in style(name)
    return style(name).replace(old, new)


@pytest.mark.no_cover
@pytest.mark.parametrize("task", OURS)
def test_ours_gets_full_marks_other_styles_are_right_and_the_starter_gets_none(lab, tmp_path, task):
    CACHED[task].make_cases()
    starters = [tmp_path / f"{lang}.py" for lang in ("ja", "en")]
    for path in starters:
        lab("starter", task, "--output", path, "--lang", path.stem)
        compile(path.read_text("utf-8"), path, "exec")
    others = list(STYLES.glob(f"{task}_*.py"))
    rows = lab("grade", task, *starters, ROOT / OURS[task], *others, "--json").json["submissions"]
    assert [row["score"] for row in rows[:3]] == [0, 0, 100]
    assert rows[2]["status"] == "passed"
    assert all(row["correctness"]["score"] == row["correctness"]["max_score"] for row in rows[2:])


def test_knight_faults(grade, searching):
    blog = (ROOT / OURS["knight"]).read_text("utf-8")
    rows = grade(
        "knight",
        {
            "deep.py": blog.replace("pop(0)", "pop()"),
            "squares.py": blog.replace("len(get_path())", "len(get_path()) + 1"),
            "corner.py": blog.replace(
                "    start, goal =", "    if move == 'a1-b2': return 2\n    start, goal ="
            ),
            "prints.py": blog.replace("return len(get_path())", "print(len(get_path()))"),
            "index.py": "def checkio(move):\n    return [][1]\n",
            "old.py": "def checkio(move):\n    print 'x'\n",
            "unnamed.py": "def solve(move):\n    return 1\n",
        },
    )
    assert "depth-first" in failures(rows["deep"])["near"]["hint"]
    assert "off by one" in failures(rows["squares"])["near"]["hint"]
    assert "not returned" in failures(rows["prints"])["near"]["hint"]
    corner = failures(rows["corner"])["middle"]
    assert (corner["input"], corner["expected"], corner["actual"]) == ('checkio("a1-b2")', "4", "2")
    assert (rows["corner"]["status"], rows["corner"]["score"]) == ("failed", 99.97)
    assert failures(rows["index"])["near"]["place"] == "line 2: return [][1]"
    assert re.search(r"line 2: print 'x'.*Python 2", rows["old"]["message"])
    assert "checkio / knight_path is not defined" in rows["unnamed"]["message"]


def test_harmless_choices_in_the_exam_cost_nothing(grade):
    zero, heading = "exam_zero_based", "def solve_n_puzzle(size, board):\n"
    prints = 'print(*reversed(boards), f"{len(boards) - 1} moves", sep="\\n")'
    labelled = "[print(f'row {n}:', row) for b in boards[::-1] for n, row in enumerate(b, 1)]"
    wrapped = "import functools\n@lambda f: functools.wraps(f)(lambda *args: f(*args))\n"
    sources = {
        "row_labels": edited(zero, prints, labelled + "; print(len(boards) - 1)"),
        "count_below": edited(zero, '{len(boards) - 1} moves"', '移動回数:\\n{len(boards) - 1}"'),
        "stderr": "import sys\n" + edited(zero, '"解なし"', '"解なし", file=sys.stderr'),
        "keyword": edited(zero, "(size, board):", "(size, *, board=None):"),
        "positional": edited(zero, heading, heading.replace("board", "board, /")),
        "decorated": edited(zero, heading, wrapped + heading),
        "guard": edited(
            zero, heading, heading + "    assert not check_goal(board, create_goal(size))\n"
        ),
        "option": re.sub(r"(def solve\w+\(\w+)", r"\1, max_boards=None", style("exam_unused_slot")),
        "class_name": style("exam_unused_slot").replace("List", "BoardList"),
    }
    rows = grade("exam", {f"{name}.py": source for name, source in sources.items()})
    # The first style does without createStart, Queue and List.
    expected = dict.fromkeys(sources, 89) | {"option": 100, "class_name": 100}
    assert {name: row["score"] for name, row in rows.items()} == expected


def test_exam_faults(grade):
    zero, slot = "exam_zero_based", "exam_unused_slot"
    rows = grade(
        "exam",
        {
            "deep.py": edited(zero, "popleft()", "pop()").replace(
                "if 1 <= row <= size", "if size < 3 and 1 <= row <= size"
            ),
            "shallow.py": edited(zero, "[row[:] for row in st.board]", "list(st.board)"),
            "bound.py": edited(zero, "row <= size", "row <= size - (size == 2)"),
            "order.py": edited(zero, "(-1, 0), (0, 1))", "(0, 1), (-1, 0))"),
            "eager.py": edited(zero, "if check_goal(new.board, create_goal(size))", "if True"),
            "renamed.py": edited(zero, "prev", "parent"),
            "skips.py": edited(zero, "*reversed(boards)", "*reversed(boards[1:])"),
            "parts.py": edited(
                slot, "create_start(size) if board == create_goal(size) else board", "board"
            )
            .replace('print("移動回数", st.depth)', 'print("移動回数", st.depth + 1)')
            .replace("return self[0]", "return self[-1]"),
        },
    )
    assert failures(rows["deep"])["search-order"]["hint"] is None  # none was confirmed
    assert "changes st.board" in failures(rows["shallow"])["board-state"]["actual"]
    assert "never called" in failures(rows["bound"])["shortest"]["actual"]
    assert rows["order"]["correctness"] == {"score": 30, "max_score": 30}
    assert failures(rows["order"])["search-order"]["input"] == "12/43"
    assert {"shortest", "unsolvable"} <= failures(rows["eager"]).keys()
    assert failures(rows["parts"]).keys() == {"create-start", "print-result", "queue", "list"}
    assert "number of moves is missing" in failures(rows["parts"])["print-result"]["actual"]
    assert "123/456/789 is missing" in failures(rows["skips"])["print-result"]["actual"]
    assert rows["renamed"]["status"] == "passed"


@pytest.mark.no_cover
def test_hexagram_expectations_are_ready():
    # Outside coverage, which would slow the ports tenfold; the next test finds them cached.
    assert CACHED["hexagram"].make_cases()["runs"][-1].expected.totals == [9235]
    assert CACHED["hexagram-max"].make_cases()["runs"][0].expected.longest == [30]


def test_hexagram_faults(grade):
    known = (ROOT / "tests/hexagram_port/c_output/slide_star.txt").read_text("utf-8")
    script = "hexagram_script"
    rows = grade(
        "hexagram",
        {
            "recital.py": f"init_state = final_state = []\ndef main():\n    print({known!r})\n",
            "leaps.py": edited(script, "ways[new][::-1]", "ways[new][:1]"),
            "detour.py": edited(
                script, "path = ways[board] +", "path = ways[board][:2] + ways[board] +"
            ),
            "silent.py": edited(script, "print(", "str(").replace("str(1, len(NEXT_TO))", ""),
        },
    )
    assert rows["recital"]["correctness"]["score"] == 7
    assert failures(rows["leaps"]).keys() > {"hash-value", "structure"}  # it never calls hash_value
    assert "is followed by" in failures(rows["leaps"])["shortest"]["actual"]
    assert failures(rows["detour"])["shortest"]["actual"] == "6 moves"
    assert "the output contains no board" in failures(rows["silent"])["shortest"]["actual"]


def test_a_rubric_changes_the_weights(lab, grade, tmp_path):
    default = lab("starter", "knight", "--rubric").out
    rubric = tmp_path / "rubric.txt"
    rubric.write_text(
        "配点\n" + default.replace("near = 30", "ＮＥＡＲ，１.５").replace("far = 20", "far: 0"),
        "utf-16",
    )
    source = style("knight_table").replace("== 2 else 99", "== 2 else 4")
    row = grade("knight", {"a.py": source}, "--rubric", rubric)["a"]
    assert (row["status"], row["score"], row["max_score"]) == ("passed", 51.5, 51.5)


@pytest.mark.parametrize(
    "text",
    [
        "neer = 1",
        "nera: 10点\nfar: 5",
        "bonus: 10 points\nfar: 5",
        "midle: 10点満点\nfar: 5",
        "near = -1",
        "near = 1\nnear = 2",
        "",
        "format = 3\nnear = 1",
        "near=0\nmiddle=0\nfar=0",
    ],
)
def test_bad_rubrics(lab, text):
    assert lab("grade", "knight", STYLES, "--rubric", "-", stdin=text).status == 2


def test_a_rubrics_title_is_named_if_it_could_be_a_weight(lab):
    rubric = "Total: 100 points\n近い: 10\nfar: 5点"
    result = lab("grade", "knight", STYLES / "knight_table.py", "--rubric", "-", stdin=rubric)
    assert ("85/85" in result.out, "line 2: '近い: 10' is treated as a title" in result.err) == (
        True,
        True,
    )


def test_parts_in_a_module_of_their_own_and_an_exit_at_the_end(grade):
    parts, solve = style("exam_zero_based").split("def solve_n_puzzle")
    solve = re.sub(
        r"\b(BoardState|get_space|c\w+_goal|check_same_board|print_result)", r"parts.\1", solve
    )
    main = "import parts\nfrom collections import deque\ndef solve_n_puzzle" + solve.replace(
        "return", "exit()"
    )
    rows = grade("exam", {"a/parts.py": parts, "a/main.py": main, "b.py": "class Puzzle: pass"})
    assert rows["a"]["status"] == "passed"
    assert failures(rows["b"])["shortest"]["actual"] == "solveNPuzzle is not defined"


@pytest.mark.parametrize("package", ["alignment", "repair", "marks", "sandbox/guest"])
def test_the_grader_names_no_puzzle(package):
    puzzle = (
        r"(?i)solve_?n|checkio|knight|hexagram|hash.value|create_?start|figure 7|図7|\bboard|盤"
    )
    paths = [*(ROOT / "bfs_lab/grader" / package).glob("*.py")]
    assert paths
    assert [path.name for path in paths if re.search(puzzle, path.read_text("utf-8"))] == []
