from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from bfs_lab.exercises.tasks import TASKS

STYLES = Path(__file__).parent / "styles"
# The expected values are the same in every test, so work them out once.
CACHED = {name: replace(task, make_cases=cache(task.make_cases)) for name, task in TASKS.items()}


def style(name):
    return (STYLES / f"{name}.py").read_text("utf-8")


@pytest.fixture(autouse=True)
def cached_tasks(monkeypatch):
    monkeypatch.setattr("bfs_lab.exercises.tasks.TASKS", CACHED)
    # The search for slips is off, unless a test asks for the `searching` fixture.
    monkeypatch.setattr("bfs_lab.grader.repair.search.BUDGET", 0)


@pytest.fixture
def searching(monkeypatch):
    monkeypatch.setattr("bfs_lab.grader.repair.search.BUDGET", 8)


@pytest.fixture
def grade(lab, tmp_path):
    """Grade a class given as {file name: source}; return each student's JSON by name."""

    def run(task, files, *options):
        for name, source in files.items():
            path = tmp_path / "class" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source if isinstance(source, bytes) else source.encode())
        result = lab("grade", task, tmp_path / "class", "--json", *options)
        rows = {row["student"]: row for row in result.json["submissions"]}
        assert result.status == any(row["status"] != "passed" for row in rows.values())
        return rows

    return run


@pytest.fixture
def folder(tmp_path):
    def make(**files):
        (tmp_path / "t").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "t" / (name + (".py" if name == "solution" else ".txt"))).write_text(
                text, "utf-8"
            )
        return tmp_path / "t"

    return make
