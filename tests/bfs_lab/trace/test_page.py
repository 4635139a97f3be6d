import pytest

pytestmark = pytest.mark.no_cover


@pytest.fixture
def show(browser, lab, tmp_path):
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request))

    def open_page(*arguments, width=1366):
        lab(*arguments, "--html", tmp_path / "trace.html")
        page.set_viewport_size({"width": width, "height": 768})
        page.goto((tmp_path / "trace.html").as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def lit_line(page):
    return int(page.text_content("#code .lit i"))


def test_buttons_keys_and_slider(show):
    page = show("trace", "exam", "--start", "43/21")
    assert lit_line(page) == 11
    page.click("#forward")
    page.keyboard.press("ArrowRight")
    assert page.get_attribute("#variables .lit .grid", "aria-label") == "{{4, 3}, {2, 1}}"
    page.click("#back")
    assert (lit_line(page), page.locator("#variables .grid").count()) == (12, 1)
    for visited in ("1", "3"):
        page.click("#next-poll")
        assert (lit_line(page), page.text_content("#visited-size")) == (21, visited)
    page.fill("#slider", page.get_attribute("#slider", "max"))
    assert (lit_line(page), page.get_attribute("#board", "aria-label")) == (35, "1 2 3 4")
    page.select_option("#speed", "1000")
    page.click("#play")
    page.wait_for_function("document.getElementById('play').textContent === 'Play'")
    assert lit_line(page) == 35


@pytest.mark.parametrize("program", ["exam", "hexagram", "hexagram-max", "knight"])
def test_each_picture_is_drawn_and_fits_a_phone(show, program):
    page = show("trace", program, "--steps", 300, width=360)
    page.keyboard.press("End")
    inked = """id => document.getElementById(id).getContext("2d")
        .getImageData(0, 0, 300, 300).data.some(Boolean)"""
    assert all(page.evaluate(inked, canvas) for canvas in ("board", "queue", "tree"))
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_20000_steps_in_a_small_file(show, tmp_path):
    page = show("trace", "exam", "b=poll() /* <b>x</b> */")
    page.keyboard.press("End")
    assert page.text_content("#position") == "20000 / 20000"
    assert "Cut after 20,000 steps" in page.text_content("#status")
    assert "<b>x</b>" in page.text_content("#code")
    assert (tmp_path / "trace.html").stat().st_size < 3_000_000


def test_a_wrong_answer_stands_beside_the_official_run(show):
    page = show("trace", "exam", "--start", "123/495/786", "イ=peek()", "--steps", 500)
    assert "never ends" in page.text_content("header")
    page.click("#diverge")
    assert lit_line(page) == 21
    cells = page.locator("#comparison tr", has_text="queue").locator("td")
    assert cells.all_text_contents() == ["Queue (size 1)", "Queue (size 0)"]
    page.keyboard.press("End")
    assert "--steps" not in page.text_content("#status")


def test_output_grows_and_the_last_step_states_the_result(show):
    page = show("trace", "exam", "--start", "12/43")
    assert page.text_content("#output") == ""
    page.keyboard.press("End")
    assert page.text_content("#output").startswith("開始時点の盤面")
    assert "1 move. Tiles moved: 3" in page.text_content("#status")


def test_on_a_phone_the_line_and_its_changed_cell_are_both_in_view(show, tmp_path):
    program = tmp_path / "p.txt"
    program.write_text("整数型の配列: a ← {300個の0}\n整数型: i ← 1\na[290] ← 7\n", "utf-8")
    page = show("run", program, width=390)
    page.keyboard.press("End")
    assert page.locator(".changed").all_text_contents() == ["2907"]
    is_on_top = """e => { const r = e.getBoundingClientRect();
        return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) }"""
    assert all(page.eval_on_selector(css, is_on_top) for css in ("#code .lit", ".changed"))


def test_the_hexagram_reaches_its_result_by_default(show):
    page = show("trace", "hexagram")
    page.keyboard.press("End")
    assert "30 moves" in page.text_content("#status")
    labels = page.locator("figure:visible figcaption").all_text_contents()
    assert labels == ["the start", "the goal", "where they meet"]
