"""The main path of the one file in Firefox. Playwright cannot drive a stock Firefox, but Marionette can."""

import shutil

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]
READY = "body[data-engine=ready]:not(:has([aria-busy]))"


@pytest.fixture
def firefox(tmp_path):
    driver = pytest.importorskip("marionette_driver.marionette", reason="needs the dev extra")
    path = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("needs Firefox")
    log = str(tmp_path / "firefox.log")
    browser = driver.Marionette(bin=path, headless=True, port=0, gecko_log=log)
    browser.start_session()
    browser.timeout.implicit = 120
    yield browser
    browser.quit(in_app=False)
    browser.cleanup()


def test_from_the_list_to_a_verdict_the_player_and_the_record(firefox, site_folder):
    def find(selector):
        return firefox.find_element("css selector", f"{READY} {selector}")

    def verdict_on(text):
        find("[data-label=ア] input").clear()
        find("[data-label=ア] input").send_keys(text + "\ue007")  # This is the Enter key.
        return find("[data-label=ア] [data-verdict]").get_attribute("data-verdict")

    firefox.navigate((site_folder / "study.html").as_uri())
    find("[data-question=heap-insert] a").click()
    assert verdict_on("i - 1") == "wrong"
    find("[data-label=ア] a.button").click()
    assert "【ア" in find("#code").text and find("#comparison").is_displayed()
    find("#leave").click()
    assert verdict_on("i ÷ 2 の商") == "official"
    firefox.refresh()
    find("#top nav a").click()
    assert find("[data-question=heap-insert] .badge").text == "1 / 4"
