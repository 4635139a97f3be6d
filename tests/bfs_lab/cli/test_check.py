import pytest

from exam_ap_r7.figure7 import BLANKS

SHEET = {"設問1": "{{8, 6, 7}, {2, 9, 4}, {3, 5, 1}}", **BLANKS}


def entry(lab, answer, *options):
    result = lab("check", answer, "--json", *options)
    (judged,) = result.json["answers"].values()
    assert result.status == (judged["verdict"] not in ("official", "equivalent"))
    return judged


def widened(text):
    return "".join(
        chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else "　" if c == " " else c for c in text
    )


@pytest.mark.parametrize(
    "retype", [str, widened, lambda text: text.replace("(", " ( ").replace(", ", "、")]
)
def test_ipas_answers_however_typed(lab, retype):
    result = lab("check", *(f"{label}={retype(text)}" for label, text in SHEET.items()), "--json")
    verdicts = {label: judged["verdict"] for label, judged in result.json["answers"].items()}
    assert (result.status, verdicts) == (0, dict.fromkeys(SHEET, "official"))


@pytest.mark.parametrize(
    "answer",
    [
        "エ=goal_boardの要素数",
        "カ=checkGoal(goal_board, new_state.board)",
        "q1=[[8,6,7],[2,9,4],[3,5,1]]",
        "c=direction[i,1]",
    ],
)
def test_equivalent_answers(lab, answer):
    judged = entry(lab, answer)
    assert (judged["verdict"], judged["counterexample"]) == ("equivalent", None)
    assert "IPA publishes only" in judged["reason"]


@pytest.mark.parametrize(
    ("answer", "kind", "board", "line"),
    [
        ("ア=check_list.isEmpty()", "failed-call", "13/24", 20),
        ("ア=state.space[1] = 0", "undefined-value", "12/43", 20),
        ("ア=1", "wrong-type", "12/43", 20),
        ("ア=true", "misses-solution", "12/43", 20),
        ("イ=peek()", "never-ends", "41/32", 21),
        ("イ=isEmpty()", "wrong-type", "12/43", 21),
        ("イ=poll().prev", "undefined-value", "12/43", 21),
        ("ウ=direction[i][0]", "index-out-of-range", "12/43", 23),
        ("ウ=direction[i][1] ÷ 0", "arithmetic", "12/43", 23),
        ("エ=3", "index-out-of-range", "12/43", 24),
        ("エ=2", "misses-solution", "123/456/798", 24),
        ("エ=directionの要素数", "index-out-of-range", "12/43", 24),
        ("エ=N", "undefined-name", "12/43", 24),
        ("エ=createGoal(99)の要素数", "failed-call", "12/43", 24),
        ("カ=checkGoal(state.board, goal_board)", "too-many-moves", "12/43", 33),
        ("カ=true", "false-solution", "12/43", 33),
        ("キ=add(state)", "misses-solution", "41/32", 38),
        ("キ=add(BoardState())", "undefined-value", "41/32", 38),
        ("キ=add(BoardState(new_state))", "too-many-moves", "41/32", 38),
        ("キ=add(new_state.board)", "wrong-type", "12/43", 38),
        ("ク=add(new_state)", "wrong-type", "12/43", 39),
        ("ク=add(state.board)", "queues-twice", "13/24", 39),
        ("ク=isEmpty()", "never-ends", "13/24", 39),
    ],
)
def test_wrong_answers(lab, answer, kind, board, line):
    judged = entry(lab, answer)
    shown = judged["counterexample"]
    assert (judged["verdict"], shown["kind"], shown["board"], shown["line"]) == (
        "wrong",
        kind,
        board,
        line,
    )


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("ア=explore_queue.isEmpty", "write brackets after it"),
        ("ア=isEmpty()", "called on a variable"),
        ("イ=explore_queue.poll()", "already printed"),
        ("イ=pol()", "pol()\n^"),
        ("エ=bord_size", "Did you mean board_size?"),
        ("エ=board_size +", "Expected a value"),
        ("エ=goal_boardの重さ", "Unknown phrase"),
        ("ク=add(new_state.board())", "takes no ( )"),
        ("ウ=" + "(" * 60 + "1" + ")" * 60, "too deeply"),
        ("ウ=" + "-" * 150 + "1", "too deeply"),
        ("ウ=" + "1+" * 5000 + "1", "200 characters"),
        ("q1=" + "1" * 300, "too long"),
        ("q1={{8,6,7},{2,9},{3,5,1}}", "row 2 has 2"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_answers(lab, answer, advice):
    judged = entry(lab, answer)
    assert judged["verdict"] == "unreadable"
    assert advice in judged["reason"]


@pytest.mark.parametrize("answer", ["d=state.__class__", "d=__import__('os')", "d=len(goal_board)"])
def test_an_answer_reaches_only_the_papers_names(lab, answer):
    assert entry(lab, answer)["counterexample"]["kind"] == "undefined-name"


def test_question_1_names_the_cells(lab):
    assert entry(lab, "q1=867/254/931")["counterexample"]["cells"] == [[2, 2], [3, 1], [3, 2]]
    assert "3×3" in entry(lab, "q1=12/34")["reason"]


def test_exchanged_answers_work_together(lab):
    data = lab("check", "ウ=direction[i][2]", "オ=direction[i][1]", "--json").json
    assert [judged["verdict"] for judged in data["answers"].values()] == ["wrong", "wrong"]
    assert data["together"]["counterexample"]["kind"] == "other-course"
    assert lab("check", "イ=peek()", "エ=3", "--json").json["together"] is None
    assert lab("check", "イ=peek()", "エ=(", "--json").json["together"] is None


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_only_reveal_gives_the_answer(lab, lang):
    wrong = [
        "q1=867/254/931",
        "a=false",
        "b=peek()",
        "c=0",
        "d=3",
        "e=0",
        "f=true",
        "g=add(state)",
        "h=peek()",
    ]
    hinted = lab("check", *wrong, "--lang", lang).out
    revealed = lab("check", *wrong, "--lang", lang, "--reveal").out
    assert [text for text in SHEET.values() if text in hinted] == []
    assert all(text in revealed for text in SHEET.values())


def test_a_file_and_arguments(lab, tmp_path):
    file = tmp_path / "解答.txt"
    file.write_bytes(
        "午後 問3\r\n\r\nｱ explore_queue.isEmpty()\r\nイ＝peek()\r\nメモ\r\n".encode("cp932")
    )
    result = lab("check", "--file", file, "b=poll()")
    assert (result.status, result.out.splitlines()[-1]) == (0, "2 of 2 right")
    assert "a label: 5" in result.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give an answer"),
        (["peek()"], "LABEL=ANSWER"),
        (["ケ=1"], "no blank ケ"),
        (["a=1", "ア=2"], "two answers"),
        (["--file", "nowhere.txt"], "no such file"),
        (["--file", "-"], "holds no answers"),
    ],
)
def test_bad_input(lab, arguments, cause):
    result = lab("check", *arguments, stdin="just a title\n")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_colour_only_on_a_terminal(lab, monkeypatch):
    assert "\x1b" not in lab("check", "b=poll()").out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("WT_SESSION", "1")
    assert "\x1b[32m" in lab("check", "b=poll()").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in lab("check", "b=poll()").out
