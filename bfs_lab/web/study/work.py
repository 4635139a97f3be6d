"""Turn what the page sends about a question into arguments for the api."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ... import api
from ...api.studied import Task, judge_of_files, judge_of_paste
from ...text.language import Text

MAX_CHARACTERS = 200_000
Work = Mapping[str, Any]  # the fields of the user's own question, as typed
Named = Mapping[str, Any]  # {"files": …} for a task folder, {"work": …}, or {} for the exam


def task_for(question: Named) -> Task:
    """The page never names a path, so the server reads no file of the user's."""
    return _judge(json.dumps(question)) if question.get("files") or question.get("work") else None


@lru_cache(8)
def _judge(question: str) -> Task:
    """Keep the key's runs, so that the next answer to the same question is judged sooner."""
    named = json.loads(question)
    if "files" in named:
        return judge_of_files("", named["files"])
    work = named["work"]
    arguments = program_arguments(work)
    text, calls = arguments.pop("text"), arguments.pop("call") or []
    key = "" if api.outline(text).has_choices else work["key"]
    return judge_of_paste(
        text, key, [*calls, *lines(work["cases"])], lines(work["allowed"]), **arguments
    )


def checked_length(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        message = Text(
            "長すぎます（{:,} 文字）。{:,} 文字までにしてください。",
            "The text is too long: it has {:,} characters, and the limit is {:,}.",
        )
        raise api.LimitError(message.fill(len(text), MAX_CHARACTERS))
    return text


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]


def fills(work: Work) -> dict[str, str]:
    """Return the typed answers, except those for blanks that are no longer in the text."""
    typed = {label: text for label, text in work["fills"].items() if text.strip()}
    blanks = api.outline(work["text"]).blanks if typed else ()
    return {label: text for label, text in typed.items() if label in blanks}


def program_arguments(work: Work) -> dict[str, Any]:
    return {
        "text": checked_length(work["text"]),
        "call": lines(work["call"]) or None,
        "base": int(work["base"]) if work["base"] in ("0", "1") else None,
        "division": work["division"] or None,
        "classes": {name: kind for name, kind in work["classes"].items() if kind},
        **{
            name: lines(work.get(name, ""))
            for name in ("values", "definitions", "records", "readings")
        },
    }
