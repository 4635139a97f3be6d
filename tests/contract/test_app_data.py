"""The app still opens the storage, the exported file and the links that 8f43c09 wrote."""

import json
import subprocess
import sys
from base64 import urlsafe_b64decode
from pathlib import Path

import pytest

from .stored_files import STORED, read_json

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]
APP = STORED / "8f43c09" / "app"


@pytest.fixture(scope="module")
def address():
    """Start `bfs-lab serve` on a free port, and return its address."""
    command = [sys.executable, "-m", "bfs_lab", "serve", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def assert_all_is_shown(page, address):
    """Assert that each part of the stored data is on the screen that it belongs to."""
    page.goto(f"{address}#/data")
    assert page.locator("#history td:nth-child(3)").all_inner_texts() == ["0 / 5", "1 / 9"]
    page.goto(f"{address}#/")
    assert "5" in page.inner_text("#retry") and page.is_visible("text=わたしの下書き")
    page.goto(f"{address}#/exam")
    assert "ア true" in page.text_content("#earlier")
    assert page.get_attribute("[data-label=イ] [data-verdict]", "data-verdict") == "wrong"
    page.goto(f"{address}#/practice")
    assert (page.input_value("#answer"), page.inner_text("#number")) == ("書きかけ", "1 / 5")
    assert "1/3" in page.inner_text("#feedback")
    page.click("#finish")
    assert page.locator("select").nth(1).input_value() == "5"
    for puzzle, moves in read_json(APP / "storage.json")["puzzles"].items():
        page.goto(f"{address}#/puzzles/{puzzle}")
        page.wait_for_selector(f"#game.{puzzle}")
        written = page.get_attribute("#literal", "href").partition("?1.")[2]
        assert json.loads(urlsafe_b64decode(f"{written}==="))["start"] == moves[-1]
    assert_work_is_shown(page, f"{address}#/exam", f"{address}#/any")


def assert_work_is_shown(page, exam_address, question_address):
    """Assert that the stored answers are in their fields, and that the stored program runs."""
    page.goto(exam_address)
    assert page.input_value("[data-label=イ] input") == "peek()"
    assert page.input_value("[data-label=エ] input") == "goal_boardの要素数"
    page.goto(question_address)
    assert page.input_value("#text") == read_json(APP / "storage.json")["any"]["text"]
    page.click("#run")
    # This result needs the stored base, the stored variable and the stored answer to the blank.
    assert page.inner_text("#printed") == "110"


def test_storage_is_kept_whole(page, address):
    text = (APP / "storage.json").read_text("utf-8")
    page.goto(address)
    page.evaluate("text => localStorage['bfs-lab'] = text", text)
    page.reload()
    page.reload()  # The first load converts it, and the second reads what was converted.
    assert page.inner_text("h1") == "Questions"
    assert_all_is_shown(page, address)


def test_an_exported_file_is_imported_whole(page, address):
    page.goto(f"{address}#/data")
    page.set_input_files("#import", APP / "export.json")
    page.click("#notice button")
    assert_all_is_shown(page, address)


def test_a_link_brings_its_work(page, address):
    exam, question = (APP / "links.txt").read_text("utf-8").split()
    assert_work_is_shown(page, address + exam, address + question)
