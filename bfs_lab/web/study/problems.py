"""An error or a warning as the page shows it: its words, its places in the text, its remedies."""

from ...text.errors import UserError
from ...text.language import Text


def problem_data(problem: UserError | Text, lang: str) -> dict[str, object]:
    remedies = [each._asdict() for each in getattr(problem, "remedies", ())]
    if isinstance(problem, Text):
        return {"faults": [{"text": problem.say(lang)}], "remedies": remedies}
    faults = [_fault(each, lang) for each in (problem, *getattr(problem, "others", ()))]
    return {"faults": faults, "remedies": remedies}


def _fault(error: UserError, lang: str) -> dict[str, object]:
    """The pasted text is the source with no name. A blank's text or a call has one."""
    place, text = error.place, getattr(error, "cause", error.text).say(lang)
    return {"text": text, **(place._asdict() if place else {})}
