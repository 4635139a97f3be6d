import pytest

SORT = """\
1: ○整数型の配列: sort(整数型の配列: returned)
2:   整数型: i
3:   for (i を 2 から returnedの要素数 まで 1 ずつ増やす)
4:     if (returned[i － 1] ＞
         returned[i])
5:       returned[i － 1] と returned[i] の値を入れ替える
6:     endif
7:   endfor
8:   return returned
"""
EXAM = """\
○show(整数型: n)
  BoardState: first ← BoardState(), second
  first.board ← createStart(n)
  first.space ← getSpace(first.board)
  second ← BoardState(first)
  second.board[2] ← {3, 4}
  printResult(second)
  checkGoal(second.board, {{1, 2}, {3, 4}}) を出力する
"""


def test_json(lab):
    program = '大域: 実数型の配列: g ← {1, ∞}\n大域: Node: n ← Node(1)\n○論理型: f()\nn.next ← n\n"é" を出力\nreturn true'
    data = lab(
        "run", "-", "--json", "--record", "Node(value, next)", stdin=program.encode("utf-16")
    ).json
    assert (data["output"], data["return"]) == (["é"], True)
    assert data["globals"] == {"g": [1.0, "∞"], "n": {"value": 1, "next": "<Node>"}}


def test_a_runaway_program_keeps_its_output(lab):
    result = lab("run", "-", "--json", "--max-steps", 10, stdin="while (true)\n1 を出力\nendwhile")
    assert (result.status, result.json["output"], result.json["error_line"]) == (3, ["1"] * 4, 1)


def test_errors_in_japanese_with_a_caret_under_wide_text(lab):
    result = lab("run", "-", "--lang", "ja", stdin="整数型: x ← 1 ÷ 0")
    assert result.err == "stdin 1 行目: 0 で割っています。\n整数型: x ← 1 ÷ 0\n              ^\n"


def test_trace_and_line_counts_use_the_figures_numbers(lab):
    data = lab(
        "run", "-", "--call", "sort({3, 1, 2})", "--trace", "--steps", 3, "--json", stdin=SORT
    ).json
    assert (data["return"], data["line_counts"]) == ([1, 2, 3], {"3": 3, "4": 2, "5": 2, "8": 1})
    last = data["trace"]["steps"][-1]
    assert (last["changes"], last["note"], data["trace"]["cut"]) == (
        {"returned": "{1, 3, 2}"},
        "",
        True,
    )


def test_trace_files(lab, tmp_path):
    options = ["--csv", tmp_path / "t.csv", "--html", tmp_path / "t.html"]
    result = lab("run", "-", "--call", "'sort({2, 1})'", *options, stdin=SORT)
    assert "   8     1  return returned" in result.out
    assert (tmp_path / "t.csv").read_text("utf-8").endswith('8,"return {1, 2}"\n')
    assert "sort(整数型の配列" in (tmp_path / "t.html").read_text("utf-8")


def test_an_answers_file(lab, tmp_path):
    (tmp_path / "a.txt").write_text("a: 1\nb: 2", "utf-8")
    assert (
        lab("run", "-", "--answers", tmp_path / "a.txt", "--fill", "b=5", stdin="a ＋ b を出力").out
        == "6\n"
    )


def test_the_exams_library(lab):
    result = lab(
        "run", "-", "--exam", "--start", "12/43", "--call", "show(2)", "--trace", stdin=EXAM
    )
    assert "動かした駒: 3\n移動回数: 1\ntrue\n" in result.out
    assert (
        "board_size is 3"
        in lab("run", "-", "--exam", "--start", "12/43", "--call", "show(3)", stdin=EXAM).err
    )


@pytest.mark.parametrize(
    "options", ["--class Q=heap", "--start 12/43", "--exam --base 0", "--record N(", "--call 1+"]
)
def test_bad_options(lab, options):
    assert lab("run", "-", *options.split(), stdin="1 を出力").status == 2


@pytest.mark.parametrize(
    "text",
    [
        "〔プログラム〕\n整数型: x ← 2\n－ 12 －\nxを出力\n図3 関数 f のプログラム",
        "整数型:\n x ← 5\n － 3\n{x}の全要素の値を要素番号の順に空白区\n切りで出力す\nる",
        "9 整数型: x ← 2\n10 if (true)\n11   x を出力\n12 endif",
    ],
)
def test_text_as_pasted_from_a_pdf(lab, text):
    assert lab("run", "-", stdin=text) == (0, "2\n", "")
