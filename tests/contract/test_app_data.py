"""The app still opens the storage, the exported file and the links that 8f43c09 wrote."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from .stored_files import STORED, assert_holds, read_json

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


def exported(page, address):
    page.goto(f"{address}#/data")
    with page.expect_download() as download:
        page.click("#export")
    return read_json(download.value.path())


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
    page.add_init_script(f"localStorage['bfs-lab'] ??= {json.dumps(text)}")
    assert_holds(exported(page, address), json.loads(text))
    assert_work_is_shown(page, f"{address}#/exam", f"{address}#/any")
    page.goto(f"{address}#/practice")
    assert page.input_value("#answer") == "書きかけ"


def test_an_exported_file_is_imported_whole(page, address):
    page.goto(f"{address}#/data")
    page.set_input_files("#import", APP / "export.json")
    page.click("#notice button")
    earlier = read_json(APP / "export.json")
    del earlier["lang"]  # An import leaves the page in its own language.
    assert_holds(exported(page, address), earlier)


def test_a_link_brings_its_work(page, address):
    exam, question = (APP / "links.txt").read_text("utf-8").split()
    assert_work_is_shown(page, address + exam, address + question)
