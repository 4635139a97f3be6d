"""Run a pasted program that uses the exam's classes and functions, such as Figure 7 itself."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from exam_ap_r7.figure7 import BLANKS
from exam_ap_r7.runner import collector_paused

from ...pseudocode import Interpreter
from .library import printing_library
from .start_board import read_start


@contextmanager
def with_exam_library(
    interpreter: Interpreter, start: str | None, write: Callable[[str], None]
) -> Iterator[Interpreter]:
    """Give an interpreter Figures 4 to 6, Table 2, and IPA's answers for any unanswered blank.

    `write` receives each line that Table 2's functions print.
    """
    library = printing_library(None if start is None else read_start(start), write)
    # Read the program as its literal translation does, unless the user picks otherwise.
    readings = {"array-assignment": "copied", "and-or": "stops", **interpreter.settings.readings}
    settings = replace(interpreter.settings, base=1, readings=readings)
    with collector_paused():
        yield replace(interpreter, settings=settings, library=library, default_fills=BLANKS)
