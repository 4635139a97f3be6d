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
