import importlib
import io
import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest

from bfs_lab.text import paths

from .browser import chromium

# Building the sandbox takes most of a minute, so all tests and all runs share the user's own build.
os.environ.setdefault("BFS_LAB_SANDBOX_CACHE", str(paths.cache_folder() / "sandbox"))


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        data = json.loads(self.out)
        assert data["format"] == 1
        return data


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def command(capsys, monkeypatch):
    """Run a package's command in this process, where coverage can see it."""

    def run(package, *arguments, stdin=None):
        if stdin is not None:
            data = stdin if isinstance(stdin, bytes) else stdin.encode()
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), "utf-8"))
        main = importlib.import_module(f"{package}.__main__").main
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def lab(command):
    return lambda *arguments, **options: command("bfs_lab", *arguments, **options)


@pytest.fixture(scope="session")
def sources():
    if "BFS_LAB_SOURCES" not in os.environ:
        pytest.skip("needs the originals, which we do not ship: set BFS_LAB_SOURCES")
    return Path(os.environ["BFS_LAB_SOURCES"])


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the dev extra and Chromium")
    path = chromium() or pytest.skip("needs Chromium on PATH or in BFS_LAB_BROWSER")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Where CI has the originals, a test that needs one must run, whatever else it lacks."""
    report = yield
    has_originals = os.environ.get("CI") and (item.config.rootpath.parent / "shared").is_dir()
    if report.skipped and has_originals and "sources" in item.fixturenames:
        report.outcome, report.longrepr = "failed", f"may not skip in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def cache_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("BFS_LAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
