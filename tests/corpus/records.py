"""Read the records of a data file, and compare a result with a record or write it there."""

import json
import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
IS_RECORDING = bool(os.environ.get("BFS_LAB_RECORD"))
IS_WHOLE = IS_RECORDING or bool(os.environ.get("BFS_LAB_WHOLE_CORPUS"))


class Records:
    """The records of `data/NAME.jsonl`. Each has an `id` that is unique in its file."""

    def __init__(self, name):
        self.path = HERE / "data" / f"{name}.jsonl"
        self.all = [json.loads(line) for line in self.path.read_text("utf-8").splitlines()]
        self.replayed = [record for record in self.all if IS_WHOLE or not record.get("on_request")]

    def each(self, wanted=lambda record: True):
        """Return a decorator that runs a test once for each wanted `record`."""
        records = [record for record in self.replayed if wanted(record)]
        return pytest.mark.parametrize("record", records, ids=[record["id"] for record in records])

    def expect(self, record, result):
        """Assert that the result is the recorded one or, when recording, store it."""
        if IS_RECORDING:
            record["gives"] = result
            lines = [json.dumps(record, ensure_ascii=False) + "\n" for record in self.all]
            self.path.write_text("".join(lines), "utf-8", newline="\n")
        # Python holds that True == 1 == 1.0, so the texts are compared as well.
        assert result == record["gives"]
        assert json.dumps(result, sort_keys=True) == json.dumps(record["gives"], sort_keys=True)


def pick(data, *keys):
    """Return the entries of a JSON object that have these keys, or None for a null object."""
    return data and {key: data[key] for key in keys if key in data}


def write_lines(path, lines):
    """Write the lines as a UTF-8 file, and return its path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


def marks(submission):
    """Return the parts of a graded submission that hold no message."""
    checks = submission["checks"]
    return {
        "status": submission["status"],
        "score": float(submission["score"]),
        "reasons_to_review": len(submission["review"]),
        "slip": pick(submission["slip"], "line", "cell", "kind"),
        "passed": " ".join(check["name"] for check in checks if check["status"] == "passed"),
        "not_passed": {
            check["name"]: check["status"] for check in checks if check["status"] != "passed"
        },
    }
