"""Answers on the command line and in a file, as check, trace and run take them."""

import re
from collections.abc import Collection, Sequence

from ...api import read_arguments
from ...api.answers import sheet_answers
from ...text.files import read_bytes
from ...text.paths import settled
from ...text.words import half_width
from ..output.console import Console


def gather_answers(
    arguments: Sequence[str],
    file: str | None,
    console: Console,
    labels: Collection[str] | None = None,
) -> list[dict[str, str]]:
    """The file's answers, then the arguments', which are meant to win."""
    in_file = (
        []
        if file is None
        else [sheet_answers(read_bytes(settled(file)), file, labels, console.tell)]
    )
    return [*in_file, read_arguments(arguments, labels)]


def by_position(fills: Sequence[str]) -> Sequence[str]:
    """Fills of which none has a label go into the blanks in order."""
    label = r"\W*(?:[A-Za-z][0-9]?\b|[ア-ト工力]|設問|問|空欄|[A-Za-z0-9]{1,2}\s*[=:])"
    if any(re.match(label, half_width(fill)) for fill in fills):
        return fills
    return [f"{place}={fill}" for place, fill in enumerate(fills, 1)]
