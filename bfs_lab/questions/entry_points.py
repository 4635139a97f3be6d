"""Choose which of a question's procedures to call when its prose gives no call."""

import re

from ..pseudocode import Interpreter, Outcome, Source
from .inputs import Inputs
from .question import ChoiceQuestion


def small_calls(question: ChoiceQuestion, read: Outcome, only: str | None = None) -> list[str]:
    """Make calls of each procedure that no other one calls. "" runs the program without a call."""
    bodies = _bodies(question)
    has_statements = read.reading is not None and read.reading.program.has_statements
    takes_nothing = len(bodies) < 2 and not any(map(read.procedures.get, bodies))
    if only is None and (has_statements or takes_nothing):
        return [""]
    outermost = [name for name in bodies if not _is_called_by_another(name, bodies)]
    code = "\n".join([question.program.text, *(choice.text for choice in question.choices)])
    inputs = Inputs(question.prose.text, code)
    names = [only] if only else outermost or list(bodies)
    return [call for name in names for call in inputs.calls(name, read.procedures.get(name, {}))]


def has_blank(question: ChoiceQuestion, name: str) -> bool:
    body = Source(_bodies(question).get(name, ""))
    return bool(Interpreter(settings=question.settings).outline(body).blanks)


def _is_called_by_another(name: str, bodies: dict[str, str]) -> bool:
    return any(re.search(_call_pattern(name), bodies[other]) for other in bodies if other != name)


def _call_pattern(name: str) -> str:
    return rf"(?<![A-Za-z0-9_.]){re.escape(name)}\s*[(（]"


def _bodies(question: ChoiceQuestion) -> dict[str, str]:
    """Return the text of each procedure, with its blanks not filled in."""
    opening = r"[ \t\u30000-9:：]{0,12}(?:[○〇◯]|function |手続 )"
    parts = re.split(f"(?m)^(?={opening})", question.program.text)
    return {
        name: part
        for name in question.procedures
        for part in parts
        if re.match(rf"{opening}[^(（\n]*{_call_pattern(name)}", part)
    }
