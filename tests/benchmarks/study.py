"""Time judging a full sheet and opening a long trace: python -m tests.benchmarks.study"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from ..browser import chromium
from .measure import best_time, finish, measure_command, plain_bfs_seconds, report

# An equivalent answer is the most work: it runs on every board, alone and with the others.
EQUIVALENT = [
    "a=(explore_queue.isEmpty())",
    "b=poll()の戻り値",
    "c=direction[i, 1]",
    "d=goal_boardの要素数",
    "e=direction[i, 2]",
    "f=checkGoal(goal_board, new_state.board)",
    "g=add((new_state))",
    "h=add((new_state.board))",
]
WRONG = ["a=false", "b=peek()", "c=0", "d=3", "e=0", "f=false", "g=add(state)", "h=isEmpty()"]


def judge_sheets(plain):
    for name, sheet, score in (("equivalent", EQUIVALENT, 9), ("wrong or endless", WRONG, 1)):
        arguments = ["-m", "bfs_lab", "check", "--lang", "en", "q1=867294351", *sheet]
        seconds, _, output = min(measure_command(*arguments) for _ in range(5))
        assert output.endswith(f"{score} of 9 right\n")
        report(f"eight {name} answers ({seconds / plain:.1f} plain BFS), s", seconds, at_most=1)


def open_pages(folder, browser):
    for program in ("exam", "hexagram"):
        file = folder / f"{program}.html"
        measure_command("-m", "bfs_lab", "trace", program, "--steps", 20_000, "--html", file)
        page = browser.new_page()

        def open_at_the_end(page=page, file=file):
            page.goto(file.as_uri())
            page.keyboard.press("End")
            return page.text_content("#position")

        seconds, position = best_time(open_at_the_end)
        assert position == "20000 / 20000"
        report(f"{program}: open 20,000 steps and go to the last, s", seconds, at_most=1)
        report(f"{program}: the file, MB", file.stat().st_size / 1e6, at_most=3)


def trace_in_proportion(folder, plain):
    costs = {}
    for steps in 20_000, 200_000:
        arguments = ["trace", "exam", "--steps", steps, "--html", folder / "long.html"]
        costs[steps] = min(measure_command("-m", "bfs_lab", *arguments) for _ in range(3))
    (seconds, megabytes, _), longer = costs.values()
    report(f"a trace of 20,000 steps ({seconds / plain:.1f} plain BFS), s", seconds, at_most=0.7)
    report("200,000 steps, times as long", longer[0] / seconds, at_most=11)
    report("200,000 steps, times the memory", longer[1] / megabytes, at_most=10)


if __name__ == "__main__":
    plain = plain_bfs_seconds()
    judge_sheets(plain)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        trace_in_proportion(Path(name), plain)
        open_pages(Path(name), playwright.chromium.launch(executable_path=chromium()))
    finish()
