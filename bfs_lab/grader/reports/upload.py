"""Render a class's gradebook, as the other modules here render its reports."""

from ..classroom.gradebook import Gradebook
from ..classroom.matching import RosterMatch


def gradebook_report(register: RosterMatch, column: str | None, lang: str) -> str:
    return Gradebook(register.roster, column).text(register, lang)
