import pytest

from ...browser import chromium

pytestmark = pytest.mark.no_cover


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the dev extra and Chromium")
    path = chromium() or pytest.skip("needs Chromium on PATH or in BFS_LAB_BROWSER")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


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
    assert "43/21" in page.text_content("#variables .lit")
    page.click("#back")
    assert (lit_line(page), "43/21" in page.text_content("#variables")) == (12, False)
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
