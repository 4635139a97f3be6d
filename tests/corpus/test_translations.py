"""The sample translations keep their marks, and their slips keep their lines."""

import pytest

from .records import ROOT, Records, marks

SAMPLES = ROOT / "tests" / "bfs_lab" / "grader" / "samples"
TRANSLATIONS = Records("translations")


@pytest.mark.slow
@pytest.mark.no_cover
@pytest.mark.parametrize("task", sorted({record["task"] for record in TRANSLATIONS.all}))
def test_translations_keep_their_marks(lab, monkeypatch, task):
    monkeypatch.chdir(ROOT)  # A task folder is named by its path from here.
    records = [record for record in TRANSLATIONS.replayed if record["task"] == task]
    paths = [SAMPLES / record["file"] for record in records]
    limit = ["--call-timeout", 1] if task == "exam" else []
    done = lab("grade", task, *paths, "--layout", "single", *limit, "--json")
    submissions = {row["student"]: row for row in done.json["submissions"]}
    for record in records:
        row = submissions[record["id"]]
        numbered = [line for line in row["alignment"] if line["source_line"]]
        lines = {
            status: " ".join(line["source_line"] for line in numbered if line["status"] == status)
            for status in ("changed", "missing")
        }
        TRANSLATIONS.expect(record, marks(row) | lines)
