"""The record is true: two tabs, an import, a link and a reload only ever add."""

import json

import pytest

from bfs_lab import api
from bfs_lab.exercises.ap_r7_q3.question import exam_question

from .screens import answer, days_later, events, link, paste, press, visit, wait_until_ready

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return wait_until_ready(other)


def start_round(page):
    visit(page, "practice").click("#start")
    page.wait_for_selector("#answer")
    keys = [item["key"] for item in events(page, "round")[-1]["items"]]
    return [api.quiz(items=[key]).item_for(key).answer for key in keys]


def carry(source, target, folder):
    with visit(source, "data").expect_download() as download:
        source.click("#export")
    download.value.save_as(folder / "mine.json")
    visit(target, "data").set_input_files("#import", folder / "mine.json")
    return press(target, "#notice button")


def test_an_answer_is_judged_against_the_item_on_the_screen(new_device):
    page = new_device("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    answers = start_round(page)
    assert press(second_tab(page), "#move-skip").inner_text("#number") == "2 / 10"
    assert page.inner_text("#number") == "1 / 10"
    page.fill("#answer", answers[0])
    assert "○" in press(page, "#move-answer").inner_text("#feedback .badge")
    assert len({event["item"] for event in events(page, "try")}) == 1


def test_two_tabs_add_to_one_sheet_and_a_strangers_write_keeps_the_focus(phone):
    other = second_tab(visit(phone, "exam"))
    phone.fill("[data-label=イ] input", "poll()")
    other.wait_for_function("document.querySelector('[data-label=イ] input').value === 'poll()'")
    other.fill("[data-label=エ] input", "board_size")
    other.evaluate("localStorage.theirs = 1")
    phone.wait_for_function("document.querySelector('[data-label=エ] input').value")
    assert phone.evaluate("document.activeElement.value") == "poll()"


def test_the_history_has_what_the_screen_said_once(phone):
    key = exam_question().key
    visit(phone, link("exam", {"answers": {"ア": key["ア"], "イ": "peek()", "エ": key["エ"]}}))
    assert "3 問中 2 問" in press(press(phone, "#mark"), "#mark").inner_text("#total")
    assert visit(phone, "data").locator("#history td:nth-child(3)").all_inner_texts() == ["2 / 3"]
    visit(phone, link("exam", {"answers": key}))
    assert "前の入力に戻す" in phone.inner_text("#notice")
    assert "イ peek()" in phone.text_content("#earlier")
    answer(phone, "ク", key["ク"])
    phone.reload()
    assert visit(phone, "data").locator("#history td:nth-child(3)").all_inner_texts() == ["9 / 9"]
    assert visit(phone, "").inner_text("[data-question=exam] .badge") == "✓ 9 / 9"


def test_a_miss_returns_after_growing_intervals_across_questions(phone):
    answer(visit(phone, "exam"), "イ", "peek()")
    press(visit(phone, "q/fast-power"), "[data-label=ア] [data-help=answer]")
    assert visit(phone, "").locator("#review").count() == 0
    assert visit(phone, "data").locator("#topics .bad").count() == 2
    for days in (1, 3, 7, 21):
        assert days_later(phone, days - 1).locator("#review").count() == 0
        press(days_later(phone, 1), "#review")
        for _ in range(2):
            is_exam = "スライド" in phone.inner_text(".statement summary")
            phone.fill(
                "#answer", "poll()" if is_exam else api.describe("fast-power").question.key["ア"]
            )
            press(press(phone, "#move-answer"), "#next")
        assert "2 問中 2 問正解" in phone.inner_text("#result")
    assert days_later(phone, 400).locator("#review, #retry").count() == 0


def test_an_import_keeps_both_sides_and_a_cleared_miss_stays_cleared(new_device, tmp_path):
    first, second = new_device(), new_device()
    answer(visit(first, "exam"), "イ", "peek()")
    press(visit(second, "puzzles/knight"), "#game button:enabled")
    start_round(first)
    first.fill("#answer", "書きかけ")
    carry(first, second, tmp_path)
    assert visit(second, "puzzles/knight").inner_text("#moves") == "1 手"
    assert visit(second, "practice").input_value("#answer") == "書きかけ"
    press(visit(second, ""), "#retry").fill("#answer", "poll()")
    press(second, "#move-answer")
    carry(second, first, tmp_path)
    carry(first, second, tmp_path)
    assert [visit(page, "").locator("#retry").count() for page in (first, second)] == [0, 0]


def test_a_round_survives_a_failed_call_and_a_night(phone):
    answers = start_round(phone)
    phone.route("**/call", lambda route: route.abort())
    phone.reload()
    phone.wait_for_selector(".problem")
    phone.unroute("**/call")
    visit(days_later(press(phone, "#again"), 1), "practice").fill("#answer", answers[0])
    press(press(press(phone, "#move-answer"), "#next"), "#finish")
    assert phone.locator("#history td").all_inner_texts()[2:4] == ["1 / 1", ""]
    assert phone.locator("#retry").count() == 0


def test_a_full_store_says_so_until_something_is_deleted(phone):
    paste(phone, "あ" * 100_000)
    phone.evaluate(
        "for (let n = 22; n > 0; n--) try { localStorage[n] = 'x'.repeat(2 ** n) } catch {}"
    )
    visit(phone, "any/new").fill("#text", "新しい問題")
    assert "保存できません" in phone.inner_text("#unsaved")
    assert press(visit(phone, "data"), "#storage li .delete").is_hidden("#unsaved")
    phone.reload()
    assert visit(phone, "").locator("[data-question^=own] a b").all_inner_texts() == ["新しい問題"]


def test_a_full_store_of_format_1_is_converted_and_a_later_format_is_left_alone(new_device):
    page = new_device()
    page.evaluate("""localStorage["bfs-lab"] = JSON.stringify({ app: "bfs-lab", format: 1,
      shelf: { any: Array.from({ length: 27 }, (_, n) => ({ text: n + "あ".repeat(190000) })) } })""")
    page.reload()
    page.reload()
    assert (page.locator("[data-question^=own]").count(), page.is_hidden("#unsaved")) == (27, True)
    later = json.dumps({"app": "bfs-lab", "format": 3})
    page = new_device(f"localStorage['bfs-lab'] ??= {later!r}")
    answer(visit(page, "exam"), "イ", "poll()")
    assert page.evaluate("localStorage['bfs-lab']") == later


def test_watching_the_key_is_a_miss_that_can_be_deleted_and_skipping_is_none(phone):
    key = api.describe("fast-power").question.key
    press(press(visit(phone, "q/fast-power"), "#whole-run"), "#leave")
    assert answer(phone, "ア", key["ア"]) == "official"
    assert f"0 / {len(key)}" in visit(phone, "data").inner_text("#topics")
    assert press(phone, "#history button").locator("#topics").count() == 0
    start_round(phone)
    assert events(press(phone, "#move-skip"), "try") == []
