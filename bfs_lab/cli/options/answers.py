"""Read answers from the command line and from a file, for check, trace and run."""

import re
from collections.abc import Collection, Sequence

from ...api import read_arguments
from ...api.answers import sheet_answers
from ...text.files import read_bytes
from ...text.paths import without_tilde
from ...text.words import half_width
from ..output.console import Console


def gather_answers(
    arguments: Sequence[str],
    file: str | None,
    console: Console,
    labels: Collection[str] | None = None,
) -> list[dict[str, str]]:
    """Return the file's answers and then the arguments' answers, so that the arguments win."""
    sheets = []
    if file is not None:
        sheets.append(sheet_answers(read_bytes(without_tilde(file)), file, labels, console.tell))
    return [*sheets, read_arguments(arguments, labels)]


def by_position(fills: Sequence[str]) -> Sequence[str]:
    """Number the fills 1, 2, … if none of them has a label, so that they fill the blanks in order."""
    label = r"\W*(?:[A-Za-z][0-9]?\b|[ア-ト工力]|設問|問|空欄|[A-Za-z0-9]{1,2}\s*[=:])"
    if any(re.match(label, half_width(fill)) for fill in fills):
        return fills
    return [f"{place}={fill}" for place, fill in enumerate(fills, 1)]
