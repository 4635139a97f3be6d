"""The built sandbox is kept safely, and nothing runs without it."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bfs_lab import api
from bfs_lab.grader.sandbox import build, workers
from bfs_lab.grader.sandbox.cache import cached_file, sandbox_folder

from ....processes import python
from ..conftest import style


@pytest.fixture
def machine_code():
    workers.prepare(False, lambda activity: None)
    return sandbox_folder() / f"{build.build_name()}.bin"


@pytest.fixture
def empty_cache(machine_code, tmp_path, monkeypatch):
    gc.collect()  # so that no earlier test's Spare gives a worker back later
    monkeypatch.delenv("BFS_LAB_SANDBOX_CACHE")
    monkeypatch.setenv("BFS_LAB_CACHE", str(tmp_path / "保存 先"))
    workers.close_idle_workers()
    return tmp_path / "保存 先" / "sandbox"


@pytest.fixture
def submission(tmp_path):
    (tmp_path / "a.py").write_text(style("knight_table"))
    return tmp_path / "a.py"


@pytest.mark.parametrize("damaged", ["file", "file.sha256"])
def test_a_damaged_file_is_made_again(empty_cache, damaged):
    cached_file("file", lambda: b"first")
    assert cached_file("file", lambda: b"second").read_bytes() == b"first"
    (empty_cache / damaged).write_bytes(b"firsT")
    assert cached_file("file", lambda: b"third").read_bytes() == b"third"


def test_two_first_uses_make_it_once(empty_cache):
    other_is_waiting, made = threading.Event(), []

    def make():
        made.append(other_is_waiting.wait(60))
        return b"made"

    with ThreadPoolExecutor(2) as pool:
        uses = [pool.submit(cached_file, "file", make, other_is_waiting.set) for _ in range(2)]
    assert ([use.result().read_bytes() for use in uses], made) == ([b"made"] * 2, [True])


def test_code_for_another_processor_is_built_again(
    machine_code, empty_cache, monkeypatch, submission
):
    cached_file(machine_code.name, lambda: b"intact, but not for this machine")
    monkeypatch.setattr(workers, "build", lambda tick: machine_code.read_bytes())
    assert api.grade("knight", submission).results[0].status == "passed"


def test_ctrl_c_during_the_build_leaves_nothing(empty_cache, submission):
    shown = []

    def interrupt(progress):
        shown.append(progress.text.en)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        api.grade("knight", submission, watch=interrupt)
    assert "building the sandbox" in shown[0]
    assert [path for path in empty_cache.iterdir() if path.suffix != ".lock"] == []


@pytest.mark.parametrize("fault", ["cache", "build"])
def test_without_the_sandbox_nothing_is_run(empty_cache, lab, tmp_path, monkeypatch, fault):
    if fault == "cache":
        empty_cache.parent.write_text("a file where the folder should be")
    else:
        monkeypatch.setattr(build, "_RUN_STEP", "raise SystemExit('out of disk')")
    (tmp_path / "a.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\ndef checkio(move): pass")
    result = lab("grade", "knight", tmp_path / "a.py")
    assert (result.status, (tmp_path / "ran").exists()) == (2, False)
    assert "could not start, so nothing was run" in result.err
    assert ("out of disk" if fault == "build" else "保存 先") in result.err


@pytest.mark.slow
def test_a_first_build_gives_the_same_sandbox(tmp_path, submission):
    submission.write_text(
        "import time\ndef checkio(move): raise ValueError([*{'a', 'b', 'c', 'd'}], hash(move))"
    )
    folder = tmp_path / "一時 置き場"
    folder.mkdir()
    command = "-m", "bfs_lab", "grade", "knight", submission, "--json", "--timeout", 0.1
    first = python(*command, BFS_LAB_SANDBOX_CACHE=str(folder), TMPDIR=str(folder))
    assert b"ValueError" in first.stdout
    assert first.stdout == python(*command).stdout
