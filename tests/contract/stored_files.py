"""Copy stored files, and compare today's JSON with what an earlier commit printed."""

import json
import shutil
from pathlib import Path

STORED = Path(__file__).parent / "stored"
# The values of these keys are messages, which may be reworded.
MESSAGES = {
    *("message", "review", "reason", "hint", "notes", "missed", "unreached", "stopped"),
    *("expected", "actual", "place", "official", "candidate"),
}


def enter_copy(commit, tmp_path, monkeypatch, folder=""):
    """Copy a commit's files to a temporary folder, and make `folder` there the current one."""
    shutil.copytree(STORED / commit, tmp_path / commit)
    monkeypatch.chdir(tmp_path / commit / folder)


def read_json(path):
    return json.loads(Path(path).read_text("utf-8"))


def assert_holds(now, then, kept=(), path=()):
    """Assert that a JSON value holds all that an earlier one did. It may have further keys.

    A message may be reworded, except that it must still contain the `kept` texts that it did.
    """
    if isinstance(then, dict):
        assert isinstance(now, dict), path
        assert then.keys() <= now.keys(), path
        for key in then:
            assert_holds(now[key], then[key], kept, (*path, key))
    elif isinstance(then, list):
        assert isinstance(now, list), path
        assert len(now) == len(then), path
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old, kept, path)
    elif isinstance(then, str) and then and path[-1] in MESSAGES:
        assert isinstance(now, str), path
        assert now, path
        assert [text for text in kept if text in then and text not in now] == [], path
    else:
        assert now == then, path
