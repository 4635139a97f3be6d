import json
import os
import shutil
import subprocess
import sys

import pytest

from ....processes import ROOT, environment


@pytest.fixture(scope="session")
def served():
    """The address of a real `bfs-lab serve`, in a bare Python."""
    arguments = ["-S", "-m", "bfs_lab", "serve", "--port", "0", "--no-browser", "--json"]
    options = {"cwd": ROOT, "env": environment(), "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *arguments], **options) as server:
        yield json.loads(server.stdout.readline())["url"]
        server.terminate()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Holds study.html, and the cache that making it filled."""
    if not (shutil.which("npm") or os.environ.get("CI")):
        pytest.skip("needs npm, to get Pyodide")
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "bfs_lab", "site", folder / "study.html"]
    subprocess.run(command, cwd=ROOT, env=environment(BFS_LAB_CACHE=str(folder)), check=True)
    return folder


@pytest.fixture
def new_device(browser, served):
    """Make a phone with an empty storage, and return its first tab."""
    contexts, errors = [], []

    def open_page(setup=""):
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True))
        contexts[-1].set_default_timeout(20_000)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        contexts[-1].on("dialog", lambda dialog: dialog.accept())
        page = contexts[-1].new_page()
        page.add_init_script(setup)
        page.goto(served)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(new_device):
    return new_device()
