"""Answers on the command line and in a file, as check, trace and run take them."""

from collections.abc import Collection, Sequence

from ..api.answers import sheet_answers
from ..text.answer_sheet import read_arguments
from ..text.files import read_bytes
from .console import Console


def gather_answers(
    arguments: Sequence[str],
    file: str | None,
    console: Console,
    labels: Collection[str] | None = None,
) -> list[dict[str, str]]:
    """The file's answers, then the arguments', which are meant to win."""
    in_file = [] if file is None else [sheet_answers(read_bytes(file), file, labels, console.tell)]
    return [*in_file, read_arguments(arguments, labels)]
