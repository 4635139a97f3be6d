"""Convert an error or a warning to the page's JSON: its messages, their places, and remedies."""

from ...api import topic_of
from ...text.errors import UserError
from ...text.language import Text


def problem_data(problem: UserError | Text, lang: str) -> dict[str, object]:
    remedies = [remedy._asdict() for remedy in getattr(problem, "remedies", ())]
    for remedy in remedies:
        if remedy["setting"] == "readings":  # The button says what the reading means.
            key, reading = remedy["value"].split("=")
            remedy["label"] = topic_of(key).readings[reading].say(lang)
    if isinstance(problem, Text):
        return {"faults": [{"text": problem.say(lang)}], "remedies": remedies}
    faults = [_fault(error, lang) for error in (problem, *getattr(problem, "others", ()))]
    return {"faults": faults, "remedies": remedies}


def _fault(error: UserError, lang: str) -> dict[str, object]:
    """Describe one error. Its `source` is empty for the pasted text, or names a blank or a call."""
    place, text = error.place, getattr(error, "cause", error.text).say(lang)
    at = getattr(error, "at", None)
    return {"text": text, "caret": at.caret() if at else "", **(place._asdict() if place else {})}
