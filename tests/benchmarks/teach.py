"""Time the teacher's page with 1,000 students: python -m tests.benchmarks.teach"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from bfs_lab import api
from bfs_lab.api.teach.classes import Options
from bfs_lab.grader.classroom.record_json import to_data
from bfs_lab.grader.classroom.saved_formats import read_saved

from ..bfs_lab.web.teach.terms import MOODLE, RIGHT, SLIP, write_task
from ..browser import chromium
from .measure import ROOT, finish, report
from .term import add_copy

STUDENTS = 1000


def write_class(folder):
    """Grade a right program and a wrong one, and give every student a file like one of them."""
    task = write_task(folder)
    codes = {"right.py": RIGHT, "slip.py": SLIP}
    for name, code in codes.items():
        (folder / name).write_text(code)
    graded = read_saved("", api.grade(task, [folder / name for name in codes]).saved(), task.name)
    models = [
        (one, graded.result_of(graded.gradings[key][0])) for key, one in graded.attempts.items()
    ]
    rows = [MOODLE.splitlines()[0]]
    for number in range(STUDENTS):
        attempt, result = models[number % 4 == 0]
        code = f"{result.listings[0].text}# by student {number}\n"
        add_copy(graded, attempt, result, number, code)
        rows.append(f"Participant {number},Student {number},Submitted for grading,,20.00,-")
    (folder / "week3.json").write_text(graded.text())
    (folder / "week3-files").mkdir()
    (folder / "week3-files/roster.csv").write_text("\n".join(rows))
    options = {"format": 1, **to_data(Options("week3", "roster.csv"))}
    (folder / "week3-files/class.json").write_text(json.dumps(options))


def seconds_to_load(page, act):
    began = time.perf_counter()
    with page.expect_navigation():
        act()
    return time.perf_counter() - began


def measure(page, address):
    page.goto(address)
    opening = seconds_to_load(page, lambda: page.click("#classes a"))
    assert page.locator("#students a").count() >= STUDENTS, page.inner_text("main")[:500]
    seconds_to_load(page, lambda: page.click("#students a:text-is('Student 0')"))
    savings = []
    for score in range(40, 60):
        page.fill("[name=score]", str(score))
        savings.append(seconds_to_load(page, lambda: page.keyboard.press("Enter")))
    page.click("header nav a >> nth=1")
    page.wait_for_load_state()
    assert page.locator("#students small:text-is('(yours)')").count() == len(savings)
    report("the list opens for the first time, s", opening, at_most=1)
    report("a mark is saved and the next student is shown, median s", median(savings), at_most=0.3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_class(Path(name))
        command = [
            "-m",
            "bfs_lab",
            "teach",
            name,
            "--port=0",
            "--no-browser",
            "--json",
            "--lang=en",
        ]
        with subprocess.Popen(
            [sys.executable, *command], cwd=ROOT, stdout=subprocess.PIPE
        ) as server:
            try:
                browser = playwright.chromium.launch(executable_path=chromium())
                measure(browser.new_page(), json.loads(server.stdout.readline())["url"])
            finally:
                server.kill()
    finish()
