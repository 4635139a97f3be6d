"""What the screens show: the statement, the player's pictures and the puzzles."""

import pytest

from bfs_lab.web.study.site import packed

from .screens import answer, is_on_screen, paste, press, visit

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]
SEARCH = """整数型の配列: a ← {3, 5, 8}
整数型の二次元配列: t ← {{0, 0}, {0, 0}}
整数型: low ← 1, high ← 3, middle
middle ← (low ＋ high) ÷ 2 の商
t[low, middle] ← a[middle]
a[middle] を出力する"""
CHAIN = "Node: p ← Node(1)\nNode: q ← Node(2)\np.next ← q\nq.next ← p"
FIBONACCI = """大域: 整数型: one ← 1
○整数型: f(整数型: n)
  if (n ≦ 1)
    return one
  endif
  return f(n － 1) ＋ f(n － 2)"""


def last_step(page, text, **fields):
    return press(press(paste(page, text, **fields), "#step"), "#last")


def test_the_exam_is_explained_before_it_is_asked(phone):
    statement = visit(phone, "exam").inner_text(".statement")
    assert all(term in statement for term in ("ゴール", "1 から始まります", "終端ノード", "図3"))
    assert phone.locator(".statement .tiles-figure").count() == 4
    assert phone.inner_text("[data-label=イ] .purpose") == "21 行目: 次に調べる状態"
    assert answer(phone, "エ", "2") == "wrong"
    assert "【エ】の値は" in phone.inner_text("[data-label=エ] .sides")
    for label, text in ("エ", "N"), ("イ", "pop()"):
        answer(phone, label, text)
        assert phone.locator(f"[data-label={label}] a.button").count() == 0
    assert visit(phone, "practice").is_visible("#spoiler")


def test_arrays_and_tables_show_their_indices_and_the_output_is_in_view(phone):
    last_step(phone, SEARCH)
    assert phone.locator(".cells .pointer").all_inner_texts() == ["low", "middle", "high"]
    assert phone.locator(".grid .pointer").all_inner_texts() == ["middle↓", "low→"]
    assert is_on_screen(phone, "#output")
    phone.mouse.wheel(0, 2000)
    assert is_on_screen(phone, "#current") and phone.inner_text("#current").startswith("6: a[")


def test_instances_are_boxes_and_arrows(phone):
    last_step(phone, CHAIN, records="Node(val, next)")
    assert phone.locator("#instances text").all_text_contents() == ["1", "p", "2", "q"]
    assert phone.locator("#instances .link").count() == 2


def test_a_recursion_is_a_tree_and_an_unchanged_global_is_not_marked(phone):
    last_step(phone, FIBONACCI, call="f(2)")
    assert phone.locator("#calls li li span").all_inner_texts() == ["f(1) → 1", "f(0) → 1"]
    press(phone, "#first")
    for _ in range(6):
        assert "one =" not in press(phone, "#forward").inner_text("#status")
    phone.keyboard.press("p")
    assert phone.inner_text("#play") == "停止"


def test_only_a_position_that_can_be_finished_or_traced_is_offered(phone):
    visit(phone, "puzzles/hexagram").fill("#position", "1111110122222")
    assert press(phone, "#own").is_visible(".problem")
    press(press(phone, "#literal"), "#last")
    assert phone.evaluate(
        "status => status.scrollHeight <= status.clientHeight", phone.query_selector("#status")
    )
    visit(phone, "puzzles/sliding").fill("#position", "1 2 3/4 0 5")
    assert press(phone, "#own").is_hidden("#literal") and is_on_screen(phone, "#game")
    phone.fill("#position", "123/456/798")
    press(press(press(phone, "#own"), "#hint"), ".hinted")
    assert "完成" in phone.inner_text("#moves") and phone.is_visible("#literal")


def test_the_pause_button_and_a_hinted_tile_show_the_focus(phone):
    press(visit(phone, "puzzles/sliding"), "#hint").keyboard.press("Shift+Tab")
    phone.focus(".hinted")
    assert "inset" in phone.evaluate("getComputedStyle(document.activeElement).boxShadow")
    press(phone, "#watch").focus("#pause")
    phone.wait_for_selector("#moves:has-text('3 手')")
    assert phone.evaluate("document.activeElement.id") == "pause"


def test_webassembly_that_does_not_compile_is_reported(browser, site_folder, tmp_path):
    text = (site_folder / "study.html").read_text("utf-8")
    damaged = text.replace("</body>", packed("pyodide.asm.wasm", b"\0asm damaged") + "</body>")
    (tmp_path / "study.html").write_text(damaged, "utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "study.html").as_uri())
        page.wait_for_selector("#notice:has-text('Python を起動できません')")
        assert page.is_hidden("#engine")
