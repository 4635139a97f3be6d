"""A notebook's cell as plain Python that does what IPython does, with every line in its place."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from .syntax import compiles, parse

_CELL_MAGIC = re.compile(
    r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n?"
)  # Colab allows comments first
_RUN_IN_PLACE = {"time", "capture", "prun"}
_RUN_APART = {"timeit", "python", "python3"}  # their names are lost when the cell ends
_PROMPT = re.compile(r"^[ \t]*(?:>>>|In \[\d+\]:|\.{3,}:|\.\.\.(?= |$)) ?", re.MULTILINE)
_LEXEME = re.compile(
    r"""
    '''(?:\\.|[^\\])*?(?:'''|\Z) | \"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)   # long strings
    | '(?:\\.|[^\\'\n])*'? | "(?:\\.|[^\\"\n])*"?                       # short ones
    | \#[^\n]* | \\\n | [\[\](){}\n]
    """,
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(
    r"""(?P<indent>[ \t]*)(?:
        (?P<target>[\w(\[][\w.,()\[\]'"\ ]*=[ \t]*)?     # x = %time f()
        (?P<command>(?:!|%(?=[^\W\d]))(?:\\\n|.)*)       # which a backslash may continue
      | (?:[%?/,;]|pip3?\ install\b).*                   # help, autocall, and pip without its %
      | [\w.*\[\]-]+\?\??[ \t]*$                         # name?
    )""",
    re.VERBOSE | re.MULTILINE,
)


class Cell(NamedTuple):
    ran: str = ""  # what IPython would have run
    whole: str = ""  # also what it would have refused or forgotten
    writes: tuple[str, str, bool] | None = None  # a file's name, its text, and whether it is added


def read_cell(source: str) -> Cell:
    source = re.sub("\r\n?", "\n", source)
    if not parse(source):
        source = _unindented(_without_prompts(source))
    is_kept = True
    while magic := _CELL_MAGIC.match(source):
        name, arguments, body = magic[1], magic[2].strip(), source[magic.end() :]
        if name in ("writefile", "file"):
            file = re.sub(r"^-(a|-append) +", "", arguments)
            return Cell(
                writes=(file.strip("'\""), body.removesuffix("\n") + "\n", file != arguments)
            )
        if name not in _RUN_IN_PLACE | _RUN_APART:
            return Cell()
        is_kept &= name in _RUN_IN_PLACE
        source = "\n" * magic[0].count("\n") + _unindented(body)
    whole = without_magics(source)
    return Cell(_until_refused(whole) if is_kept else "", whole)


def without_magics(source: str) -> str:
    return source if parse(source) else "".join(_statements(source))


def _without_prompts(source: str) -> str:
    is_pasted = any(map(_PROMPT.match, source.lstrip("\n").split("\n")[:2]))
    return _PROMPT.sub("", source) if is_pasted else source


def _unindented(source: str) -> str:
    """IPython 9 takes off the common indentation, and earlier ones that of the first line."""
    source = textwrap.dedent(source)
    first = re.match(r"\n*([ \t]+)[^#\s]", source)
    return re.sub(f"(?m)^{first[1]}", "", source) if first else source


def _statements(source: str) -> Iterator[str]:
    """A magic counts only where a statement begins: not in a string, nor inside brackets."""
    start = 0
    while start < len(source):
        if special := _SPECIAL.match(source, start):
            end = special.end()
            yield special["indent"] + _plain(special) + "\n" * special[0].count("\n")
        else:
            end = _end_of_statement(source, start)
            yield source[start:end]
        start = end


def _end_of_statement(source: str, start: int) -> int:
    depth = 0
    for lexeme in _LEXEME.finditer(source, start):
        depth += (lexeme[0] in "([{") - (lexeme[0] in ")]}")
        if lexeme[0] == "\n" and depth <= 0:
            return lexeme.end()
    return len(source)


def _plain(special: re.Match[str]) -> str:
    target, command = special["target"] or "", (special["command"] or "").replace("\\\n", " ")
    timed = re.fullmatch(r"%(?:time|prun) +(?:-\S+ +)*(.+)", command)
    if timed and parse(target + timed[1]):
        return target + timed[1]
    if script := re.fullmatch(r"%run +(?:-\w +)*(?:\./)?(\w+)(?:\.py)? *", command):
        return f"from {script[1]} import *"
    if target:
        return target + ("[]" if command.startswith("!") else "None")
    return "pass"


def _until_refused(source: str) -> str:
    """IPython parses a cell whole, then compiles and runs one statement at a time."""
    if not (tree := parse(source)):
        return ""
    for statement in tree.body:
        if not compiles(statement):
            first = min(
                each.lineno for each in [statement, *getattr(statement, "decorator_list", [])]
            )
            return "\n".join(source.split("\n")[: first - 1])
    return source
