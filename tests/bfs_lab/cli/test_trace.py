import csv

import pytest


def test_the_exams_lines_and_sizes(lab):
    data = lab("trace", "exam", "--start", "43/21", "--steps", 999, "--json").json
    lines = [step["line"] for step in data["steps"]]
    assert lines[:13] == list(range(11, 24))
    assert (lines.count(21), lines.count(27), lines[-2:]) == (10, 20, [34, 35])
    assert (data["steps"][-1]["visited"], data["cut"]) == (11, False)
    assert data["steps"][3]["changes"] == {"start_state.space": "{1, 1}"}


def test_an_unsolvable_board_ends_at_line_45(lab):
    steps = lab("trace", "exam", "--start", "21/34", "--steps", 999, "--json").json["steps"]
    assert [(step["line"], step["queue"]) for step in steps[-3:]] == [(20, 0), (44, 0), (45, 0)]


def test_the_cut_is_stated(lab):
    lines = lab("trace", "exam", "--steps", 5).out.splitlines()
    assert len(lines) == 7
    assert lines[-1].startswith("Cut after 5 steps, before line 16.")


def test_a_wrong_answer_can_be_watched(lab):
    steps = lab("trace", "exam", "b=peek()", "q1=1", "--json").json["steps"]
    assert [step["queue"] for step in steps if step["line"] == 21][:3] == [1, 4, 4]
    failed = lab("trace", "exam", "ウ=direction[i][0]")
    assert failed.status == 1
    assert "It failed at line 23. Index 0 is out of range" in failed.out


def test_the_knight(lab):
    steps = lab("trace", "knight", "a6-b8", "--steps", 999, "--json").json["steps"]
    assert steps[-1]["note"] == "return 1"
    assert [s["changes"]["current"][-2:] for s in steps if "current" in s["changes"]] == [
        "a6",
        "b4",
        "c5",
        "b8",
    ]


def test_the_hexagram_meets_in_the_middle(lab):
    result = lab("trace", "hexagram", "--goal", "1110111222222", "--json")
    assert (result.json["steps"][-1]["note"], result.json["cut"]) == ("return", False)


def test_hexagram_max(lab):
    steps = lab("trace", "hexagram-max", "--json").json["steps"]
    second_turn = next(step for step in steps if step["changes"].get("front") == "1")
    assert (second_turn["changes"]["state[front]"], second_turn["visited"]) == ("1101111222222", 7)


def test_csv_for_excel(lab, tmp_path):
    lab("trace", "exam", "--csv", tmp_path / "t.csv", "--steps", 3, "--lang", "ja")
    text = (tmp_path / "t.csv").read_bytes().decode()
    rows = list(csv.reader(text.splitlines()))
    assert rows[0] == ["\ufeffステップ", "行", "変化", "キュー", "探索済み"]
    assert rows[2] == ["2", "12", "goal_board = 123/456/789", "0", "0"]
    assert "打ち切りました" in rows[-1][2]


def test_an_answer_cannot_end_the_pages_script(lab, tmp_path):
    lab("trace", "exam", "b=poll() /* </script><b> */", "--html", tmp_path / "t.html", "--steps", 9)
    page = (tmp_path / "t.html").read_text("utf-8")
    assert page.count("</script>") == 2
    assert "http" not in page.replace("http://www.w3.org/2000/svg", "")  # This is only a name.


@pytest.mark.parametrize(
    "arguments",
    [
        "exam b=poll",
        "exam --goal 1",
        "hexagram --start 2222220111111",
        "hexagram-max --goal 1",
        "knight z9",
    ],
)
def test_bad_input(lab, arguments):
    assert lab("trace", *arguments.split()).status == 2
