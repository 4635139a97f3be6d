"""`choose` on IPA's questions: BFS_LAB_SOURCES=… python -m tests.benchmarks.questions"""

import json
import os
from pathlib import Path

from .measure import finish, measure_command, report


def choose(path, *options):
    """Run `choose` twice, and return the shorter time (including start-up) and the JSON."""
    command = ["-m", "bfs_lab", "choose", path, "--json", *options]
    # An installed copy has its bytecode; compiling it anew would take half the time.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    seconds, _, printed = min(measure_command(*command, env=env) for _ in range(2))
    return seconds, json.loads(printed)


def main():
    papers = Path(os.environ["BFS_LAB_SOURCES"]).parent / "papers"
    entries = json.loads((papers / "questions.json").read_text("utf-8"))
    by_text = with_tests = by_key = wrong = 0
    times = []
    for entry in entries:
        path, key = papers / "questions" / f"{entry['question']}.txt", entry["key"]
        ways = {"text": [], "key": ["--key", key]}
        if entry["tests"]:
            ways["tests"] = [word for test in entry["tests"] for word in ("--test", test)]
        answers = {}
        for way, options in ways.items():
            seconds, result = choose(path, *options)
            answers[way] = result.get("answer")
            times.append(seconds)
        print(entry["question"], key, answers, f"{max(times[-len(ways) :]):.2f} s")
        by_text += entry["decided_by"] == "its text" and answers["text"] == key
        with_tests += answers.get("tests") == key
        by_key += answers["key"] == key
        wrong += sum(answer not in (None, key) for answer in answers.values())
    report("answered from the text", by_text, at_least=15)
    report("answered with tests", with_tests, at_least=11)
    report("every other choice refuted, given the key", by_key, at_least=28)
    report("wrong answers", wrong, at_most=0)
    print(f"median: {sorted(times)[len(times) // 2]:.2f} s")
    report("slowest, in seconds", max(times), at_most=1)
    finish()


if __name__ == "__main__":
    main()
