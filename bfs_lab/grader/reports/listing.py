"""A student's program beside the source's lines, coloured by the alignment."""

from collections.abc import Iterator

from ...text.language import Text
from ..marks.model import AlignedLine, Listing, Result
from .markup import safe

MARKS = {  # a sign for each, so that colour is not the only cue
    "kept": ("=", Text("そのまま", "kept")),
    "changed": ("≠", Text("変更", "changed")),
    "missing": ("−", Text("対応なし・未使用", "missing or unused")),
    "slip": ("!", Text("誤りの行", "the slip")),
}
_MOST_LINES = 600

Place = tuple[str, int]


def legend(lang: str) -> str:
    return " ".join(
        f'<span class="key {name}">{sign} {text.say(lang)}</span>'
        for name, (sign, text) in MARKS.items()
    )


def listing_table(result: Result, lang: str) -> Iterator[str]:
    beside: dict[Place, list[AlignedLine]] = {}
    below: dict[Place, list[AlignedLine]] = {}  # a missing line follows the last one that was found
    last: Place = (result.listings[0].key, 0)
    for line in result.alignment:
        if line.line:
            beside.setdefault(last := (line.file, line.line), []).append(line)
        else:
            below.setdefault(last if line.number else (result.listings[0].key, 0), []).append(line)
    width = " wide" * (not result.alignment)
    yield f'<div class="scroll"><table class="code{width}">\n'
    for listing in result.listings:
        source = Text("元のプログラム", "the source").say(lang) if result.alignment else ""
        yield f"<tr><th></th><th></th><th>{safe(listing.name)}</th><th></th><th>{source}</th></tr>\n"
        yield from _rows(result, listing, beside, below)
    yield "</table></div>\n"


def _rows(
    result: Result,
    listing: Listing,
    beside: dict[Place, list[AlignedLine]],
    below: dict[Place, list[AlignedLine]],
) -> Iterator[str]:
    lines = listing.text.rstrip().split("\n")
    slip = result.slip and (result.slip.file, min(result.slip.line, len(lines)))
    for number, code in enumerate(["", *lines[:_MOST_LINES]]):
        place = listing.key, number
        theirs = beside.get(place, [])
        status = (
            "slip"
            if place == slip
            else min(
                (line.status for line in theirs),
                key=["missing", "changed", "kept"].index,
                default="",
            )
        )
        if code.strip() or status:
            yield _row(status, _line_number(listing, number), code, theirs)
        yield from (_row("missing", "", "", [line]) for line in below.get(place, []))
    if len(lines) > _MOST_LINES:
        yield _row("", "", "…", [])


def _line_number(listing: Listing, line: int) -> str:
    cell, line = listing.cell_and_line(line)
    return f"[{cell}] {line}" if cell else str(line)


def _row(status: str, number: str, code: str, theirs: list[AlignedLine]) -> str:
    numbers = "\n".join(line.number for line in theirs)
    source = "\n".join(line.code.strip() for line in theirs)
    cells = [MARKS[status][0] if status else "", number, code[:300], numbers, source]
    return (
        f'<tr class="{status}">' + "".join(f"<td>{safe(cell)}</td>" for cell in cells) + "</tr>\n"
    )
