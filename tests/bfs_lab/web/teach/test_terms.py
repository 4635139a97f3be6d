"""A whole term in a browser: for a Moodle class, a Canvas class and a form."""

import io
import zipfile

import pytest

from ...grader.classroom.importers import canvas_grades, moodle_feedback, moodle_grades
from ...grader.uploading import zipped
from .terms import CANVAS, MOODLE, PROGRAM, RIGHT, SLIP, moodle_zip, write_task

pytestmark = pytest.mark.slow


def upload(name, content):
    data = content if isinstance(content, bytes) else content.encode()
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def then(page, act):
    with page.expect_navigation():
        act()
    page.wait_for_selector("main:not(:has(#job))")
    page.wait_for_load_state()
    return page


def press(page, selector):
    return then(page, lambda: page.click(selector))


def key(page, name):
    return then(page, lambda: page.keyboard.press(name))


def drop(page, *work, roster=None):
    page.evaluate("document.querySelector('#more')?.setAttribute('open', '')")
    page.set_input_files("[name=work]", [*work])
    page.set_input_files("[name=roster]", [roster] if roster else [])
    return press(page, "#grade")


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path().read_bytes()


def student(page, name):
    return press(press(page, "header nav a >> nth=1"), f"#students a:has-text('{name}')")


def test_a_moodle_class(page, address, term, lab):
    page.goto(address)
    press(page, "#new").fill("[name=name]", "week3")
    page.fill("[name=program]", PROGRAM)
    assert "the cases miss" in press(page, "#create").inner_text("#review")
    page.fill("[name=shown]", "total({1, 2})")
    page.fill("[name=hidden]", "total({31337})\ntotal({3, 4, 5})\ntotal({0, 7})")
    starter = downloaded(press(page, "#save"), "#starter").decode()
    assert "total([1, 2])" in starter and "31337" not in starter

    works = {
        ("Ann Aoki_101", "a.py"): RIGHT + "# <script>document.title = 1</script>\n",
        ("Ben Baba_102", "b.py"): SLIP,
        ("Cho Chiba_103", "c.py"): SLIP.replace("sum", "answer"),
        ("Dai Doi_104", "d.java"): "class Total {}",
    }
    drop(page, upload("class.zip", moodle_zip(works)), roster=upload("Grades.csv", MOODLE))
    assert "moodle, with 4 students" in page.inner_text("#read")
    assert "Eri Endo" in page.inner_text(".absent")
    assert "Dai Doi" in press(page, "#return").inner_text("#withheld")
    assert 104 not in moodle_grades(downloaded(page, "[data-file='gradebook.csv']"), 20)

    assert "Dai Doi" in press(press(page, "header nav a >> nth=1"), "#start").inner_text("h1")
    assert downloaded(page, "#files a") == b"class Total {}"
    page.keyboard.type("40")
    assert "Ann Aoki" in key(page, "Enter").inner_text("h1")
    assert "<script>" in page.inner_text("#code") and page.title().startswith("Ann")
    assert "range(" in key(page, "j").inner_text(".repair ins")
    page.click("[data-place$=':3']")
    page.keyboard.type("Start at 0.")
    assert key(page, "Enter").inner_text(".code .comment").strip() == "Start at 0."
    for letter in "gm":
        page.keyboard.press(letter)
    page.keyboard.type("9/10")
    assert key(page, "Enter").inner_text("#mark") == "90/100"
    assert key(page, "u").inner_text("#mark") == "75/100"
    assert key(page, "j").inner_text("#mark") == "75/100"
    page.fill("[name=comment]", "Nearly.")
    page.fill("[name=score]", "80")
    press(page, "#stay")

    glance = press(page, "#glance")
    assert glance.inner_text("#mistakes td") == "2" and "for" in glance.inner_text("#lines")
    late = moodle_zip(
        {("Ben Baba_102", "b.py"): "def total(a):\n    return 0\n", ("Eri Endo_105", "e.py"): RIGHT}
    )
    drop(press(page, "header nav a >> nth=1"), upload("late.zip", late))
    assert student(page, "Ben").locator(".code .comment").count() == 0
    assert "overrides" not in page.inner_text("main")
    assert press(page, "#attempts button >> nth=0").inner_text("#mark") == "75/100"

    press(press(page, "header nav a >> nth=1"), "#task").fill("[name=hidden]", "total({0, 7})")
    assert press(press(page, "#save"), ".class-link").is_visible("#changed")
    assert "Regrading changed" in press(page, "#regrade").inner_text("#read")
    grades = moodle_grades(downloaded(press(page, "#return"), "[data-file='gradebook.csv']"), 20)
    assert grades == {101: 20, 102: 15, 103: 16, 104: 8, 105: 20}
    texts = moodle_feedback(downloaded(page, "[data-file='moodle-feedback.zip']"))
    assert ("Start at 0." in texts[102], "Start at 0." in texts[103], "Nearly." in texts[103]) == (
        True,
        False,
        True,
    )
    rows = lab("grade", term / "week3", "--results", term / "week3.json", "--json").json[
        "submissions"
    ]
    assert [(one["line"], one["text"]) for one in rows[1]["line_comments"]] == [(3, "Start at 0.")]


def test_a_canvas_class_with_a_second_tab_a_command_and_a_killed_server(
    page, start_command, term, tmp_path, lab
):
    write_task(term)
    server, address = start_command()
    page.goto(address)
    download = zipped({"aokiann_101_9001_total.py": RIGHT, "bababen_102_9002_total.py": SLIP})
    drop(press(page, "#tasks a"), upload("submissions.zip", download), upload("grades.csv", CANVAS))
    other = page.context.new_page()
    other.goto(student(page, "bababen").url)
    other.fill("[name=score]", "60")
    press(other, "#stay")
    page.fill("[name=score]", "70")
    assert press(page, "#stay").locator("#conflicts td").all_inner_texts()[2:] == ["60", "70"]
    (tmp_path / "zedzoe_103_9003_total.py").write_text(RIGHT)
    assert (
        lab(
            "grade",
            term / "week3",
            tmp_path / "zedzoe_103_9003_total.py",
            "--results",
            term / "week3.json",
        ).status
        == 1
    )
    assert press(page, "#stay").inner_text("#mark") == "70/100"
    server.kill()
    page.goto(start_command()[1])
    assert press(page, "#classes a").locator("#students a").count() == 3
    assert "nobody on the roster" in page.inner_text(".doubt")
    press(press(page, "#return"), "button[value='Week 3 (12)']")
    assert canvas_grades(downloaded(page, "[data-file='gradebook.csv']")) == {
        12: {101: "10", 102: "7"}
    }


def test_a_form_for_a_pasted_question_with_an_open_reading(page, address):
    page.goto(address)
    press(page, "#new").fill("[name=name]", "輪")
    page.fill(
        "[name=program]",
        "○整数型: next(整数型: i)\n  整数型: n ← 【ア】\n  return i ＋ 1 を n で割った余り",
    )
    page.fill("[name=calls]", "next(4)\nnext(2)")
    press(page, "#create").fill("#needs input", "5")
    press(press(page, "#needs .main"), ".reading:has-text('whole')")
    roster = "学籍番号,氏名\n2401001,青木 杏\n2401002,青木 杏\n2401003,馬場 勉\n2401004,千葉 蝶\n"
    answers = "タイムスタンプ,氏名,ア\n2026/04/01 10:00,青木 杏,2 + 3\n2026/04/01 10:01,馬場 勉,4\n"
    drop(
        page,
        upload("回答.csv.zip", zipped({"回答.csv": answers})),
        roster=upload("名簿.csv", roster.encode("cp932")),
    )
    assert press(page, ".doubt button[value='2401002']").locator(".doubt").count() == 0
    assert press(page, "#undo").locator(".doubt").count() == 1
    press(page, ".doubt button[value='2401002']").fill(
        ".absent:has-text('千葉') input[name=score]", "0"
    )
    press(page, ".absent:has-text('千葉') button")
    assert student(page, "馬場").inner_text("#answers code") == "4"
    assert "ア" in press(page, "#glance").inner_text("#mistakes")
    assert press(press(page, "#return"), "#language").inner_text("h1") == "輪 の成績を返す"
    rows = downloaded(page, "[data-file='gradebook.csv']").decode("utf-8-sig").split("\r\n")
    assert [row.split(",")[-1] for row in rows[1:5]] == ["", "1", "0", "0"]
    with zipfile.ZipFile(io.BytesIO(downloaded(page, "[data-file='feedback.zip']"))) as archive:
        assert len(archive.namelist()) == 3


def test_stopping_keeps_the_marks_and_the_rest_can_follow(page, address, term):
    page.goto(address)
    page.select_option("[name=task]", "fast-power")
    press(page, "#pick")
    assert (term / "fast-power/cases.txt").exists()
    write_task(term)
    page.goto(f"{address}task/week3")
    works = [upload(f"24010{n}.py", SLIP.replace("sum", f"s{n}")) for n in range(10, 22)]
    page.set_input_files("[name=work]", works)
    page.click("#grade")
    page.wait_for_selector("#progress:has-text('graded')")
    assert press(page, "#stop").is_visible(".unfinished")
    assert press(page, "#resume").locator("#students td:text-is('75/100')").count() == 12


def test_marking_keeps_the_order_and_an_outdated_mark_is_listed(page, address, term):
    write_task(term)
    page.goto(f"{address}task/week3")
    names = ["Ann Aoki_101", "Ben Baba_102", "Cho Chiba_103"]
    works = moodle_zip({(name, "a.py"): RIGHT for name in names})
    drop(page, upload("class.zip", works), roster=upload("Grades.csv", MOODLE))
    page.fill(".absent:has-text('Eri') [name=score]", "5")
    student(press(page, ".absent:has-text('Eri') button"), "Ben").keyboard.type("50")
    assert "Cho" in key(page, "Enter").inner_text("h1")
    assert "Ben" in key(page, "k").inner_text("h1")
    feedback = page.text_content("#feedback pre")
    assert "score: 50/100" in feedback and "passed: 100/100" in feedback

    late = moodle_zip({("Eri Endo_105", "e.py"): RIGHT})
    drop(press(page, "header nav a >> nth=1"), upload("late.zip", late))
    assert "Eri Endo\t5/100" in press(page, "#return").inner_text("#unreviewed")
    assert "100/100" in press(page, "#unreviewed a").inner_text("#automatic")
    press(press(key(page, "Enter"), "header nav a >> nth=1"), "#task")
    page.fill("[name=hidden]", "total({9, 9})")
    press(press(press(page, "#save"), ".class-link"), "#regrade")
    assert "✓" in page.inner_text("#students tr:has-text('Ben')")
    assert press(page, "#return").locator("#unreviewed").count() == 0
