import json
import subprocess
import sys
import threading

import pytest

from bfs_lab.web.teach.server import TeachServer

from ....processes import ROOT, environment


@pytest.fixture
def term(tmp_path):
    return tmp_path / "term"


@pytest.fixture
def address(term):
    """Serve the page in this process, where coverage can see it."""
    server = TeachServer(str(term), 0, "en")
    thread = threading.Thread(target=server._server.serve_forever, args=[0.02])
    thread.start()
    yield server.url
    server._server.shutdown()
    thread.join()
    server.server_close()


@pytest.fixture
def start_command(term):
    """Return a function that starts the real command, and gives its process and its address."""
    processes = []

    def start():
        command = [
            sys.executable,
            "-m",
            "bfs_lab",
            "teach",
            term,
            "--port=0",
            "--no-browser",
            "--json",
            "--lang=en",
        ]
        processes.append(
            subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=subprocess.PIPE)
        )
        return processes[-1], json.loads(processes[-1].stdout.readline())["url"]

    yield start
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context() as context:
        context.set_default_timeout(120_000)  # The first test may have to build the sandbox.
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
    assert errors == []
