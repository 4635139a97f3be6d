"""Arrange a student's program in rows, with the matching lines of the source beside each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..marks.model import AlignedLine, ListedFile, Result

_MOST_LINES = 600
_WORST_FIRST = ["missing", "changed", "kept"]


class ListingRow(NamedTuple):
    status: str  # "kept", "changed", "missing", "slip", "comment", or "" for a line with no match
    number: str
    code: str
    source: list[AlignedLine]
    line: int = 0  # in the student's file, or 0 for a row that is not one of its lines


def listing_rows(result: Result, listing: ListedFile) -> Iterator[ListingRow]:
    """Yield the rows for one file. A missing source line follows the last line that was found."""
    beside: dict[tuple[str, int], list[AlignedLine]] = defaultdict(list)
    below: dict[tuple[str, int], list[AlignedLine]] = defaultdict(list)
    top = last_found = (result.listings[0].key, 0)
    for line in result.alignment:
        if line.line:
            last_found = (line.file, line.line)
            beside[last_found].append(line)
        else:
            below[last_found if line.number else top].append(line)
    lines = listing.text.rstrip().split("\n")
    slip_places = {(slip.file, min(slip.line, len(lines))) for slip in result.repair}
    for number, code in enumerate(["", *lines[:_MOST_LINES]]):
        place = listing.key, number
        worst = min((line.status for line in beside[place]), key=_WORST_FIRST.index, default="")
        status = "slip" if place in slip_places else worst
        if code.strip() or status:
            cell, line_in_cell = listing.cell_and_line(number)
            label = f"[{cell}] {line_in_cell}" if cell else str(line_in_cell)
            yield ListingRow(status, label, code, beside[place], number)
        comments = (one.text for one in result.line_comments if (one.file, one.line) == place)
        yield from (ListingRow("comment", "", text, []) for text in comments)
        yield from (ListingRow("missing", "", "", [line]) for line in below[place])
    if len(lines) > _MOST_LINES:
        yield ListingRow("", "", "…", [])
