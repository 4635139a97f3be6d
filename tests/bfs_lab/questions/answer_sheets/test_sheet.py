import pytest

from bfs_lab.exercises.ap_r7_q3.labels import TYPED_LABELS
from bfs_lab.questions.answer_sheets.sheet import read_arguments, read_sheet


@pytest.mark.parametrize(
    "line",
    [
        *("エ: f(x, y)", "エ＝f(x, y)", "エ　f(x, y)", "ｴ f(x, y)", "工：f(x, y)", "エf(x, y)"),
        *("(エ) f(x, y)", "【エ】f(x, y)", "・エ: f(x, y)", "設問２ エ f(x, y)", "空欄エ: f(x, y)"),
        *('エ,"f(x, y)",,', "エ\tf(x, y)", "エ:\n  f(x, y)", "エ = 'f(x, y)'"),
    ],
)
@pytest.mark.parametrize("above", ["", "アルゴリズムの解答\n\n設問2\n", "A list of my answers\n"])
def test_ways_to_label_an_answer(line, above):
    assert read_sheet(f"{above}{line}\n\n# done\n") == ({"エ": "f(x, y)"}, [])


def test_a_board_may_take_several_lines():
    for board in ("8 6\n2 9", "{{8, 6},\n{2, 9}}"):
        assert read_sheet(f"Q1: {board}\nB. x\nc:\n").answers == {"設問1": board, "b": "x"}


def test_quotes_that_cmd_passes_on():
    assert read_arguments(["'a=f()'", "b='g()'"]) == {"a": "f()", "b": "g()"}


def test_a_first_answer_is_never_taken_for_a_title():
    for line in ("(1) ア f()", "1. ア f()", "設問3(1) ア f()"):
        assert read_sheet(f"{line}\nイ g()") == ({"ア": "f()", "イ": "g()"}, [])
    assert read_sheet("あ f()\nイ g()").skipped == [1]


@pytest.mark.parametrize("labels", [None, TYPED_LABELS])
@pytest.mark.parametrize(
    "name",
    [
        "H.Tanaka",
        "T. Yamada",
        "A. Suzuki",
        "K Sato",
        "J.R. Smith",
        "h.tanaka@example.com",
        "B, Yamada",
        "H. 田中",
        "C 組 12番",
        "Ｂ組 3番 山田",
        "a クラス",
        "問3 スライドパズル",
    ],
)
@pytest.mark.parametrize("labelled", ["ア: f()\nク: g()", "a: f()\nh: g()", "A. f()\nH. g()"])
def test_a_name_is_not_an_answer(name, labelled, labels):
    clean = read_sheet(labelled, labels).answers
    assert read_sheet(f"{name}\n{labelled}", labels) == (clean, [])
    assert read_sheet(f"{labelled}\n{name}", labels) == (clean, [3])


@pytest.mark.parametrize("line", ["d size", "D. directionの要素数", "d. true", "D N"])
def test_a_bare_word_is_still_an_answer(line):
    first = "B. f()" if line[0].isupper() else "b f()"
    assert read_sheet(f"{first}\n{line}").answers == {"b": "f()", "d": line.split()[1]}


@pytest.mark.parametrize(
    "text",
    [
        "空欄,解答,メモ\nイ,poll(),自信あり\nカ,f(x, y),sure,2",
        'イ,poll(),"a, b"\nカ,"f(x, y)",前と同じ考え方',
        "イ\tpoll()\tsure\nカ\tf(x, y)\t",
        '解答,空欄\npoll(),イ\n"f(x, y)",カ',
        '設問,空欄,,解答,メモ\n設問2,イ,,poll(),"2 行の\nメモ"\n,カ,,"f(x, y)",',
        "イ\t\tpoll()\nカ\t:\tf(x, y)",
        'イ,poll(),カ と迷った\nカ\t"f(x, y)"',
        "イ;poll();?\nカ;f(x, y);",
        "1,イ,poll(),○\n2,カ,f(x, y),×",
        "イ, poll(), 自信あり\nカ，f(x, y)，たぶん",
        "イ: poll()\t自信あり\nカ: f(x, y)",
        "イ poll() カ f(x, y)",
        "イ: poll(), カ: f(x, y)",
        "設問2 イ＝poll()　カ＝f(x, y)",
        "(イ)poll() (カ)f(x, y)",
        "カ: f(x, y); イ: poll()",
        "イ,poll(),カ,f(x, y)",
        "イ poll() / カ f(x, y)",
        'イ,カ\npoll(),"f(x, y)"',
        "解答\n氏名\tイ\tカ\n-\tpoll()\tf(x, y)\n",
        "イ:poll()カ:f(x, y)",
        "イ: poll() ※自信なし\nカ、f(x, y)、たぶん",
    ],
)
def test_other_columns_and_several_answers_on_a_line(text):
    assert read_sheet(text, TYPED_LABELS) == ({"イ": "poll()", "カ": "f(x, y)"}, [])


@pytest.mark.parametrize(
    "line", ["a=f() b=g()", "a: f(), b: g()", "a f() b g()", "(a) f() (b) g()"]
)
def test_several_lettered_answers_on_a_line(line):
    assert read_sheet(line).answers == read_arguments([line]) == {"a": "f()", "b": "g()"}


@pytest.mark.parametrize(
    "line",
    [
        "a=x ＞ 0 and b = 1",
        "a x ＋ b × 2",
        "a 1 から b まで",
        "a,x,y",
        'a: "p b: q"',
        "a: f(x, b: 1)",
        "a: i, j",
    ],
)
def test_a_variable_is_not_a_second_label(line):
    assert read_sheet(line).answers == {"a": line[2:].strip()}


@pytest.mark.parametrize(
    "text",
    [
        '設問1,"867/294/351",memo',
        "設問1,{{8,6,7},{2,9,4},{3,5,1}},○",
        "設問1\n8 6 7;\n2 9 4;\n3 5 1",
        "設問1 867|\n294|\n351",
        "設問1\n|8|6|7|\n|2|9|4|\n|3|5|1|",
        "設問1;867;294;351",
        *("設問1\t867 294 351\t5", "設問1,867294351,2"),
        '設問1,"8 6 7\n2 9 4\n3 5 1",memo\nイ,poll()',
        "設問1 867/294/351 イ poll()",
    ],
)
def test_a_board_stays_whole(lab, text):
    result = lab("check", "--file", "-", stdin=text)
    assert (result.status, result.err) == (0, "")


def test_each_question_may_have_an_answer():
    assert read_sheet("問1 ア\n問2 エ") == ({"設問1": "ア", "設問2": "エ"}, [])
    assert read_sheet("問1 ア\n問2 エ", TYPED_LABELS, keep_empty=True).answers == {
        "設問1": "ア",
        "エ": "",
    }


@pytest.mark.parametrize(
    "text",
    [
        "ア:\nイ: poll()",
        "ア\nイ poll()",
        "ア,,後で\nイ,poll(),",
        "ア= イ=poll()",
        "設問2 ア\nイ poll()",
        "イ: poll()。\nア:\n\n以上",
        "ア: \n山田太郎\nイ: poll()",
        "ア: わからない\nイ: poll()",
    ],
)
def test_an_empty_answer_is_unanswered(lab, text):
    result = lab("check", "--file", "-", "--json", stdin=text)
    verdicts = {label: each["verdict"] for label, each in result.json["answers"].items()}
    assert (result.status, verdicts) == (1, {"ア": "unanswered", "イ": "official"})


def test_empty_answers_alone(lab):
    assert lab("check", "--file", "-", stdin="ア:\n").out.startswith("[unanswered] ア:")
    assert lab("check", "a=", "b=poll()").out.endswith("1 of 2 right\n")
    assert "unanswered" in lab("trace", "exam", "a=", "--steps", 1).err
    assert "Blank a is open" in lab("run", "-", "--fill", "a=", stdin="a を出力").err


def test_nothing_is_cut_or_taken_for_a_name_or_a_row():
    assert read_sheet("エ\tn\t- 1\tmemo\nオ\tn +\t1").answers == {"エ": "n\t- 1", "オ": "n +\t1"}
    assert read_sheet("d. Board size\nb. f()").answers == {"d": "Board size", "b": "f()"}
    assert read_sheet("設問1 867/294/351\n2025/4/20") == ({"設問1": "867/294/351"}, [2])
    assert read_sheet("ア\t\t\tイ\tf()").answers == {"イ": "f()"}


def test_labels_alone_on_a_line():
    assert read_sheet("ア イ\nエ n", TYPED_LABELS, True).answers == {"ア": "", "イ": "", "エ": "n"}


@pytest.mark.parametrize("text", ["設問1,8,6,7,2,9,4,3,5,1,memo", "設問1\t8,6,7,2,9,4,3,5,1\t10"])
def test_nine_cells_in_a_row_stay_whole(text):
    assert read_sheet(text).answers == {"設問1": "8,6,7,2,9,4,3,5,1"}
