"""Answers to the R7 exam keep their verdicts and their counterexamples."""

from .records import Records, pick

ANSWERS = Records("exam_answers")


def verdict(entry):
    """Return a verdict with the board, the line and the values that show it."""
    result = pick(entry, "verdict", "suggestion")
    if example := entry["counterexample"]:
        result |= pick(example, "kind", "board", "line", "cells")
        for side in ("official_values", "candidate_values"):
            if boards := [value["board"] for value in example.get(side, []) if value["board"]]:
                result[side] = boards
    return result


@ANSWERS.each()
def test_an_answer_keeps_its_verdict(lab, record):
    done = lab("check", *record["answers"], "--json")
    result = {label: verdict(entry) for label, entry in done.json["answers"].items()}
    if together := done.json["together"]:
        result["together"] = verdict(together)
    ANSWERS.expect(record, {"exit": done.status, **result})
