"""Take the statement and the program out of a whole paper, which may have several figures."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..pseudocode import Interpreter, Settings, Source
from ..text.language import Text
from ..text.words import half_width
from .layout import split_question
from .prose import CALL, Prose
from .stated_settings import add_stated_settings
from .whole_questions import ASSUMED, has_choices, is_question, program_in

_FIRST_TASK = re.compile(r"(?m)^\W*設問\s*[0-9０-９]*(?![^\s0-9０-９:：.．])")
_CAPTION = re.compile(r"\s*図\s*[0-9]+")
_OPENS_WITH_A_SENTENCE = re.compile(r"\s*(?:[^\n←]{1,60}\n\s*)?[^\n←/\"「“]{25,}。")


class Paper(NamedTuple):
    statement: str
    program: Source  # The statement's lines are empty here, so that line numbers stay the same.
    settings: Settings
    examples: list[str]  # The calls that the statement writes out.


def read_paper(
    source: Source, given: Settings, warn: Callable[[Text], object], statement: str = ""
) -> Paper:
    """Read a whole question, or a plain program and the `statement` that goes with it."""
    if statement.strip():
        return _with_prose(source, statement.split("\n"), given, warn)
    tasks = _FIRST_TASK.search(source.text)
    if not (tasks or is_question(source) or _OPENS_WITH_A_SENTENCE.match(source.text)):
        return Paper("", source, given, [])
    if not tasks and has_choices(source):
        lines = split_question(source.text).prose
        program, settings, _ = program_in(source, given, [], warn)
        prose = Prose(lines, Interpreter(settings=given).outline(program).procedures)
        return Paper(_as_statement(lines), program, settings, _examples(prose))
    is_last = tasks and "←" not in source.text[tasks.start() :]
    body = source.text[: tasks.start()] if tasks and is_last else source.text
    code = split_question(body, has_choices=False).program.split("\n")
    lines = source.text.split("\n")
    kept = {number for figure in _program_figures(code, lines) for number in figure}
    program = Source(
        "\n".join(line if n in kept else "" for n, line in enumerate(code)), source.name
    )
    lines = [line for number, line in enumerate(lines) if number not in kept]
    return _with_prose(program, lines, given, warn)


def _with_prose(
    program: Source, lines: list[str], given: Settings, warn: Callable[[Text], object]
) -> Paper:
    prose = Prose(lines, Interpreter(settings=given).outline(program).procedures)
    settings, assumed = add_stated_settings(prose, program.text, given)
    for assumption in assumed:
        warn(ASSUMED.fill(assumption))
    return Paper(_as_statement(lines), program, settings, _examples(prose))


def _as_statement(lines: Sequence[str]) -> str:
    statement = re.sub(r"(?m)^\W*プログラム\W*$", "", "\n".join(lines))
    return re.sub(r"\n{3,}", "\n\n", statement).strip()


def _examples(prose: Prose) -> list[str]:
    calls = (prose.unmarked(call) for text in prose.sentences for call in re.findall(CALL, text))
    return [*dict.fromkeys(calls)]


def _program_figures(code: list[str], lines: list[str]) -> Iterator[list[int]]:
    """Yield the line numbers of each piece of code that belongs to the program.

    Left out are a line that the text quotes, lines to be inserted in a later question, and an
    earlier version of a procedure.
    """
    filled = [number for number, line in enumerate(lines) if line.strip()]
    runs = groupby(filled, lambda number: number < len(code) and bool(code[number].strip()))
    pieces = [[*numbers] for is_code, numbers in runs if is_code]
    outlines = [Interpreter().outline("\n".join(code[n] for n in piece)) for piece in pieces]
    has_figures = any(_caption_below(piece, lines) for piece in pieces)
    for piece, outline in zip(pieces, outlines, strict=True):
        caption, own = _caption_below(piece, lines), outline.procedures.keys()
        is_replaced = own and any(
            other.blanks and own <= other.procedures.keys() for other in outlines
        )
        is_global = any("大域" in code[number] for number in piece)
        is_aside = re.search("挿入する|追加する|置き換え|変更|修正", caption) or (
            has_figures and not caption
        )
        if outline.blanks or not (is_replaced or (is_aside and not own and not is_global)):
            yield piece


def _caption_below(piece: list[int], lines: list[str]) -> str:
    below = [half_width(line) for line in lines[piece[-1] + 1 :][:6] if line.strip()]
    captions = (line for line in below if not line.lstrip().startswith("注"))
    return line if _CAPTION.match(line := next(captions, "")) else ""
