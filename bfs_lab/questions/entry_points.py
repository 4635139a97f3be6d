"""Choose which of a question's procedures to call when its prose gives no call."""

import re

from ..pseudocode import Interpreter, Outcome, Source
from .inputs import Inputs
from .question import ChoiceQuestion

_CALL = r"(?<![A-Za-z0-9_.])([A-Za-z_][A-Za-z0-9_]*|(?<![^\s○〇◯:：])\w+)\s*[(（]"


def small_calls(question: ChoiceQuestion, read: Outcome, only: str | None = None) -> list[str]:
    """Make calls of each procedure that no other one calls. "" runs the program without a call."""
    bodies = _bodies(question)
    has_statements = read.reading is not None and read.reading.program.has_statements
    takes_nothing = len(bodies) < 2 and not any(map(read.procedures.get, bodies))
    if only is None and (has_statements or takes_nothing):
        return [""]
    called = {name for own in bodies for name in re.findall(_CALL, bodies[own]) if name != own}
    outermost = [name for name in bodies if name not in called]
    code = "\n".join([question.program.text, *(choice.text for choice in question.choices)])
    inputs = Inputs(question.prose.text, code)
    names = [only] if only else outermost or list(bodies)
    return [call for name in names for call in inputs.calls(name, read.procedures.get(name, {}))]


def has_blank(question: ChoiceQuestion, name: str) -> bool:
    body = Source(_bodies(question).get(name, ""))
    return bool(Interpreter(settings=question.settings).outline(body).blanks)


def _bodies(question: ChoiceQuestion) -> dict[str, str]:
    """Return the text of each procedure, with its blanks not filled in."""
    opening = r"[ \t\u30000-9:：]{0,12}(?:[○〇◯]|function |手続 )"
    parts = re.split(f"(?m)^(?={opening})", question.program.text)
    headings = ((re.match(rf"{opening}[^(（\n]*?{_CALL}", part), part) for part in parts)
    found = {heading[1]: part for heading, part in headings if heading}
    return {name: found[name] for name in question.procedures if name in found}
