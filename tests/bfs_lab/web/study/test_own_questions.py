"""A candidate's own questions: with a key, with choices, and with settings."""

import pytest

from .screens import ENDLESS, answer, paste, press, verdict, visit

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]
LARGEST = """関数 largest は，配列 a の最大値を返す。
〔プログラム〕
○整数型: largest(整数型の配列: a)
  整数型: i, best ← ［ ア ］
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    if (［ イ ］)
      best ← a[i]
    endif
  endfor
  return best"""
POWER = """次のプログラム中の［　　］に入れる正しい答えを，解答群の中から選べ。
関数 power は x の n 乗を返す。

〔プログラム〕
○整数型: power(整数型: x, 整数型: n)
  整数型: result ← 1
  while (n ＞ 0)
    ［　　］
    n ← n － 1
  endwhile
  return result

解答群
ア result ← result ＋ x
イ result ← result × x
ウ n ← n ＋ 1"""
DOUBLE = "f({}) の戻り値はどれか。\n○整数型: f(整数型: n)\n  return n × 2\n解答群\nア 4\nイ 6"


def test_a_key_stays_hidden_and_judges_the_answers(phone):
    press(paste(phone, LARGEST), "#study").fill(".key textarea", "ア a[1]\nイ a[i] ＞ best")
    press(phone, ".key button")
    assert "a[i] ＞ best" not in phone.inner_text("body") and phone.is_hidden(".key textarea")
    assert answer(phone, "イ", "a[i] ≧ best") == "equivalent"
    assert answer(phone, "ア", "0") == "undecided"
    assert "task.txt" not in phone.inner_text("[data-label=ア]")
    assert verdict(press(phone, "[data-remedy=case]"), "ア") == "wrong"
    assert "largest(" in phone.input_value("#in-force #cases")
    assert press(phone, "[data-label=ア] a.button").is_visible("#comparison")
    assert visit(phone, "").inner_text("[data-question^=own] .badge") == "1 / 2"


def test_a_choice_is_answered_first_and_only_the_prose_decides(phone):
    assert press(paste(phone, POWER), "#study").locator("[data-choice]").count() == 0
    assert "判定できません" in press(phone, "#pick-ア").inner_text("#picked")
    assert phone.locator("[data-verdict=fits]").count() == 0
    assert phone.is_visible("#ask-key textarea")
    assert "power(" in press(phone, "[data-choice=ウ] a").inner_text(".player h1, #stack >> nth=-1")
    press(press(phone, "#leave"), "#parting tr:has(th:text-is('イ')) button")
    assert (phone.inner_text("#chosen"), "不正解" in phone.inner_text("#picked")) == (
        "答え: イ",
        True,
    )
    press(press(press(phone, "#edit"), "#choose"), "[data-choice=イ] button")
    assert phone.input_value("#fill-1") == "result ← result × x"
    press(visit(phone, ""), "#retry").fill("#answer", "い")
    assert "○" in press(phone, "#move-answer").inner_text("#feedback .badge")


def test_a_call_does_not_outlive_its_question(phone):
    paste(phone, DOUBLE.format(2), call="f(2)").fill("#text", DOUBLE.format(3))
    assert press(phone, "#choose").inner_text("#chosen") == "答え: イ"


def test_a_built_in_never_stands_in_for_the_proses_function(phone):
    text = DOUBLE.format(2).replace("n × 2", "abs(n × 2)")
    paste(phone, "関数 abs は，引数に近い 3 の倍数を返す。" + text)
    assert "答え" not in press(phone, "#choose").inner_text("#chosen")


def test_a_slip_in_a_setting_stays_where_it_can_be_mended(phone):
    press(paste(phone, "tax(100) を出力する"), "#run").fill(
        "[data-remedy=define] input", "tax(x) = x ＋ 10"
    )
    assert press(phone, "[data-remedy=define] button").inner_text("#printed") == "110"
    for slip in ("tax(x) = x ≧", "tax(x) = X ＋ 10"):
        phone.fill("#in-force #definitions", slip)
        shown = press(phone, "#in-force .apply").inner_text(".problem")
        assert "本文で説明された関数" in shown and "^" in phone.inner_text(".problem pre")
        assert phone.input_value("#in-force #definitions") == slip


def test_an_endless_loop_is_called_one_and_is_stepped_through_at_once(phone):
    paste(phone, 'while (true)\n  "ああああああああああ" を出力する\nendwhile')
    assert "終わらない" in press(phone, "#run").inner_text(".problem")
    press(paste(phone, ENDLESS, max_steps=10**9), "#step")
    assert phone.inner_text("#position") == "1 / 5000" and phone.is_visible("#more")
