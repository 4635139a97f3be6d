"""Each screen in Chromium: under `serve` and from the one file, on a phone and on a desktop."""

import json
import re

import pytest

from bfs_lab import api
from bfs_lab.exercises.ap_r7_q3.question import exam_question
from exam_ap_r7.figure7 import BLANKS

from ...exercises.ap_r7_q3.test_marking import mutants
from .screens import (
    ENDLESS,
    answer,
    events,
    is_on_screen,
    paste,
    press,
    verdict,
    visit,
    wait_until_ready,
)

pytestmark = pytest.mark.no_cover
SIZES = {"phone": (360, 740), "desktop": (1280, 800)}
WAYS = [
    pytest.param(
        (way, size),
        id=f"{way}-{size}",
        marks=[] if (way, size) == ("serve", "phone") else [pytest.mark.slow],
    )
    for way in ("serve", "file")
    for size in SIZES
]


@pytest.fixture(scope="module", params=WAYS)
def opened(request, browser):
    way, size = request.param
    if way == "serve":
        url = request.getfixturevalue("served")
    else:
        url = (request.getfixturevalue("site_folder") / "study.html").as_uri()
    viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
    with browser.new_context(viewport=viewport, has_touch=size == "phone") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        own = (url, "data:", "blob:")
        context.on("request", lambda sent: sent.url.startswith(own) or errors.append(sent.url))
        page.goto(url)
        yield page, errors


@pytest.fixture
def page(opened):
    page, errors = opened
    yield wait_until_ready(page)
    assert errors == []


def afresh(page, screen):
    return press(visit(page, screen), "#afresh")


def test_a_question_of_the_course_from_the_list_to_its_two_runs(page):
    assert visit(page, "").locator("[data-question]").first.get_attribute("data-question") == "exam"
    press(page, "[data-question=coin-change] a")
    notes, key = (getattr(api.describe("coin-change").question, part) for part in ("notes", "key"))
    assert notes["ア"].title.ja.partition(": ")[2] in page.inner_text("[data-label=ア] .purpose")
    assert key["イ"] not in page.inner_text("#screen")
    mistake, why = next(iter(notes["ア"].mistakes.items()))
    assert answer(page, "ア", mistake) == "wrong"
    assert why.ja in page.inner_text("[data-label=ア] .hint")
    press(page, "[data-label=ア] a.button")
    assert is_on_screen(page, "#code .lit") and page.is_visible("#comparison")
    assert "【イ】" in page.inner_text("#code") and key["イ"] not in page.inner_text("#code")
    assert answer(press(page, "#leave"), "ア", key["ア"]) == "official"
    assert visit(page, "").inner_text("[data-question=coin-change] .badge") == f"1 / {len(key)}"


def test_this_question(page):
    afresh(page, "exam").fill(".figure [aria-label=イ]", "peek()")
    page.click("[data-label=エ] input")
    for key in ("goal_board", "の要素数"):
        page.locator("#keys").get_by_text(key, exact=True).click()
    page.keyboard.press("Enter")
    assert [verdict(wait_until_ready(page), label) for label in "イエ"] == ["wrong", "equivalent"]
    assert page.locator("[data-label=イ] .tiles-figure td").all_inner_texts() == [*"4132"]
    page.click("[data-label=イ] a.button")
    assert page.inner_text("#code .lit i") == "21"
    assert "Queue（中身 0 個）" in wait_until_ready(page).inner_text("#comparison")
    assert "explore_queue が違います。peek() では" in page.inner_text("#why")
    assert is_on_screen(page, "#code .lit")
    assert press(page, "#next-poll").inner_text("#code .lit i") == "21"
    page.go_back()
    assert verdict(wait_until_ready(page), "イ") == "wrong"
    page.fill("[data-label=イ] input", "po11()")
    assert page.locator("[data-label=イ] [data-verdict]").count() == 0
    press(press(page, "#mark"), "[data-label=イ] .judgement button")
    assert (verdict(page, "イ"), page.input_value(".figure [aria-label=イ]")) == (
        "official",
        "poll()",
    )
    for kind, words in ("hint", "1/3"), ("answer", "isEmpty"), ("commentary", "よくある誤答"):
        assert words not in page.inner_text("[data-label=ア] .help")
        assert words in press(page, f"[data-label=ア] [data-help={kind}]").inner_text(
            "[data-label=ア] .help"
        )
    press(page, "#figure2 summary").fill("#root", "123/495/786")
    page.click("#draw")
    assert page.wait_for_selector(".picture img[alt*='123/456/789']")


def test_verdicts_equal_the_commands(page):
    corpus = {label: [text] for label, text in BLANKS.items()} | {"設問1": ["867/294/351", "?"]}
    for label, text in mutants():
        corpus[label].append(text)
    for label, section in [*exam_question().notes.items()][1:]:
        corpus[label] += re.findall("(?m)^- `([^`]*)`", section.text.ja)
    afresh(page, "exam")
    rounds = max(map(len, corpus.values())) if page.viewport_size["width"] > 800 else 3
    for number in range(rounds):
        sheet = {label: texts[number] for label, texts in corpus.items() if texts[number:]}
        page.evaluate(
            """sheet => document.querySelectorAll("[data-label] input").forEach((field) => {
              field.value = sheet[field.ariaLabel] ?? ""; field.dispatchEvent(new Event("input")) })""",
            sheet,
        )
        shown = press(page, "#mark").eval_on_selector_all(
            "[data-label] .judgement > p:first-child",
            "all => all.map((p) => [p.firstChild.dataset.verdict, p.lastChild.data])",
        )
        expected = api.check(sheet).data("ja")["answers"].values()
        assert shown == [
            [judged["verdict"], judged["reason"].partition("\n")[0]] for judged in expected
        ]


def test_practice(page):
    visit(page, "practice").get_by_label("問題数").select_option("5")
    page.get_by_label("制限時間").select_option("3")
    page.click("#start")
    assert page.inner_text("#timer").startswith("残り")
    keys = [item["key"] for item in events(page, "round")[-1]["items"]]
    page.fill("#answer", api.quiz(items=keys).item_for(keys[0]).answer)
    assert "正解" in press(page, "#move-answer").inner_text("#feedback .badge")
    assert "1/" in press(press(page, "#next"), "#move-hint").inner_text("#feedback")
    assert "答えは" in press(page, "#move-give_up").inner_text("#feedback")
    press(page, "#next").evaluate("{ const now = Date.now; Date.now = () => now() + 181000 }")
    assert "2 問中 1 問正解" in page.inner_text("#result")
    assert "時間切れ" in page.inner_text("#result")
    assert "1 / 2" in page.inner_text("#history")
    assert {event["item"] for event in events(page, "try")} & {*keys} == {*keys[:2]}
    before = page.inner_text("#history")
    assert press(press(page, "#retry"), "#finish").inner_text("#history") == before


def test_any_question(page):
    visit(page, "any/new").select_option("#example", "1")
    assert press(page, "#choose").inner_text("#chosen") == "答え: ウ"
    page.fill("#fill-1", "n mod 10")
    assert "13" in press(page, "#run").inner_text("#outcome .sides")
    assert "def digitSum" in press(page, "#translate").inner_text("#translation")
    page.click("#step")
    page.click("#last")
    assert "戻り値: 13" in page.inner_text("#status")
    page.click("#leave")
    page.fill("#text", "整数型の配列: a ← {7, 8}\n(a[0] ＋ N) を出力する")
    assert press(page, "#run").text_content(".faulty u") == "N"
    page.fill("[data-remedy=values] input", "3")
    press(press(page, "[data-remedy=values] button"), "[data-remedy=base]")
    assert page.inner_text("#printed") == "10"


def test_a_button_picks_one_of_two_readings(page):
    visit(page, "any/new").fill("#text", "(3 と 7 の差) を出力する")
    assert "-4" in press(page, "#run").inner_text(".problem")
    assert press(page, "[data-remedy=readings]:has-text('絶対値')").inner_text("#printed") == "4"
    assert page.input_value("#in-force #readings") == "difference=absolute"


def test_a_button_says_that_an_unread_sentence_changes_nothing(page):
    question = "今日は晴れそうだ。f(2) の戻り値はどれか。\n○整数型: f(整数型: n)\n  return n × 2\n解答群\nア 4\nイ 5"
    visit(page, "any/new").fill("#text", question)
    assert "今日は晴れそうだ" in press(page, "#choose").inner_text(".warning")
    assert "決められません" in page.inner_text("#chosen")
    assert press(page, "[data-remedy=harmless]").inner_text("#chosen") == "答え: ア"


def test_settings_are_shown_and_do_not_outlive_their_question(page):
    first = "整数型の配列: a ← {7, 8}\na[0] を出力する"
    visit(page, "any/new").fill("#text", first)
    press(press(page, "#run"), "[data-remedy=base]")
    page.press("#text", "Control+End")
    page.keyboard.insert_text("\na[1] を出力する")
    assert press(page, "#run").inner_text("#printed") == "7\n8"
    assert page.input_value("#in-force select") == "0"
    page.fill("#text", first.replace("[0]", "[1]"))
    assert press(page, "#run").inner_text("#printed") == "7"
    press(press(visit(page, ""), "[data-question^=own] >> nth=1 >> a"), "#edit")
    assert press(page, "#run").inner_text("#printed") == "7\n8"
    assert press(page, "#unset").is_visible("[data-remedy=base]")


@pytest.mark.parametrize(("example", "words"), [(0, "空欄 ア"), (2, "A → C"), (3, "{1, 2, 5, 8}")])
def test_the_examples(page, example, words):
    visit(page, "any/new").select_option("#example", str(example))
    assert words in press(page, "#run").inner_text("#outcome")


def test_an_endless_program_a_deep_one_a_huge_paste_and_stop(page):
    visit(page, "any/new").fill("#text", "○整数型: f(整数型: n)\n  return 1 ＋ f(n)")
    page.fill("#call", "f(1)")
    assert press(page, "#run").inner_text("[data-remedy=max_depth]")
    assert "10,000" in press(page, "[data-remedy=max_depth]").inner_text(".problem")
    visit(page, "any/new").fill("#text", ENDLESS)
    assert press(page, "#run").inner_text("[data-remedy=max_steps]")
    paste(page, ENDLESS, max_steps=10**9)
    page.click("#run")
    assert "中止しました" in press(page, "#stop").inner_text("#outcome")
    assert page.input_value("#text") == ENDLESS
    page.fill("#text", "あ" * 250_000)
    assert "200,000" in press(page, "#run").inner_text("#outcome")
    assert len(page.input_value("#text")) == 250_000
    page.fill("#text", "(1 ＋ 1) を出力する")
    assert press(page, "#run").inner_text("#printed") == "2"


@pytest.mark.parametrize("puzzle", ["sliding", "hexagram", "knight"])
def test_puzzles(page, puzzle):
    visit(page, f"puzzles/{puzzle}").wait_for_selector(f"#game.{puzzle}")
    page.fill(
        "#position",
        {"sliding": "123/945/786", "hexagram": "2222022111111", "knight": "a1-c5"}[puzzle],
    )
    press(press(press(page, "#own"), "#hint"), ".hinted")
    assert page.inner_text("#moves") == "1 手"
    page.click("#literal")
    page.click("#last")
    assert "結果:" in page.inner_text("#status")
    page.go_back()
    page.click("#watch")
    assert page.wait_for_selector("#moves:has-text('完成')")


def test_a_link_a_reload_and_a_file_lose_nothing(page, tmp_path):
    shared = '"<img src=x onerror=alert(1)></script>" を出力する'
    visit(page, "any/new").fill("#text", shared)
    page.click("#share")
    address = page.input_value("#link")
    page.click("#notice button")
    page.fill("#text", "わたしの下書き")
    page.goto(address)
    page.wait_for_url("**#/any")
    assert press(page, "#run").inner_text("#printed") == shared.split('"')[1]
    page.click("#language")
    page.reload()
    assert (page.input_value("#text"), page.inner_text("h1")) == (shared, "Your own question")
    page.click("#language")
    with visit(page, "data").expect_download() as download:
        page.click("#export")
    download.value.save_as(tmp_path / "mine.json")
    assert json.loads((tmp_path / "mine.json").read_bytes())["format"] == 2
    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#import", __file__)
    assert "何も変更していません" in page.inner_text(".problem")
    page.set_input_files("#import", tmp_path / "mine.json")
    page.click("#notice button")
    press(press(visit(page, ""), "a:has-text('わたしの下書き')"), "#edit")
    assert page.input_value("#text") == "わたしの下書き"


def test_without_storage_and_by_keyboard_alone(new_device):
    page = new_device(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    )
    while page.evaluate("document.activeElement.hash") != "#/exam":
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    while page.evaluate("document.activeElement.ariaLabel") != "イ":
        page.keyboard.press("Tab")
    page.keyboard.type("poll()\n")
    assert verdict(page, "イ") == "official"
    assert "保存できません" in page.inner_text("#unsaved")
