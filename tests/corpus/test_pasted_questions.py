"""IPA's multiple-choice questions keep their verdicts. Their text is not ours to ship."""

import json

import pytest

from .records import Records

QUESTIONS = Records("pasted_questions")


@pytest.mark.slow
@QUESTIONS.each()
def test_each_choice_keeps_its_verdict(lab, sources, record):
    papers = sources.parent / "papers"
    entries = json.loads((papers / "questions.json").read_text("utf-8"))
    (entry,) = [entry for entry in entries if entry["question"] == record["question"]]
    options = {
        "text": [],
        "tests": [word for test in entry["tests"] for word in ("--test", test)],
        "key": ["--key", entry["key"]],
    }[record["using"]]
    done = lab("choose", papers / "questions" / f"{record['question']}.txt", *options, "--json")
    result = {"exit": done.status, "answer": done.json.get("answer")}
    for label, choice in done.json.get("choices", {}).items():
        result[choice["verdict"]] = result.get(choice["verdict"], "") + label
    QUESTIONS.expect(record, result)
