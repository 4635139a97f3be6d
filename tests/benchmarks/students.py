"""Marks on real students' programs: BFS_LAB_SOURCES=… python -m tests.benchmarks.students [EVERY]

With EVERY, only each nth wrong program is graded. The programs are not part of this project.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from bfs_lab import api

from .measure import finish, processor_seconds, report


def graded(assignment, folder, every):
    """Grade the right and the wrong programs as one class, on a task that has no settings."""
    files = {
        "task/solution.py": assignment["solution"],
        "task/cases.txt": "\n".join(assignment["cases"]),
        **{f"class/right{n}.py": text for n, text in enumerate(assignment["right"])},
        **{f"class/wrong{n}.py": text for n, text in [*enumerate(assignment["wrong"])][::every]},
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return api.grade(str(folder / "task"), [folder / "class"])


def main(every):
    results, flagged, began = [], 0, processor_seconds()
    for path in sorted(Path(os.environ["BFS_LAB_SOURCES"]).parent.glob("students/*.json")):
        with tempfile.TemporaryDirectory() as folder:
            marks = graded(json.loads(path.read_text("utf-8")), Path(folder), every)
            results += marks.results
            names = {result.student for copy in marks.copies for result in copy.students}
            flagged += sum(name.startswith("right") for name in names)
    seconds = processor_seconds() - began
    right, wrong = ([r for r in results if r.student.startswith(w)] for w in ("right", "wrong"))
    agreed = sum((r.status == "passed") == r.student.startswith("right") for r in results)
    print(f"{len(right)} right programs and {len(wrong)} wrong ones")
    report("verdicts that match the labels, %", 100 * agreed / len(results), at_least=99)
    repaired = sum(bool(result.repair) for result in wrong)
    report("wrong programs with a repair, %", 100 * repaired / len(wrong), at_least=70)
    print(f"wrong programs whose repair added marks: {sum(bool(r.credit) for r in wrong)}")
    print(f"right programs flagged for review: {sum(bool(r.review) for r in right)}")
    report("right programs flagged as copies, %", 100 * flagged / len(right), at_most=3)
    report("all CPU time, in seconds for each wrong program", seconds / len(wrong), at_most=2)
    return results


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
    finish()
