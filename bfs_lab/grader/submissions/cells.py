"""Turn a notebook cell into Python that does what IPython does, keeping its line numbers."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from .syntax import compiles, parse

# A line such as %%time. Colab allows comments before it.
_CELL_MAGIC = re.compile(r"(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n?")
_RUN_IN_PLACE = {"time", "capture", "prun"}
_RUN_SEPARATELY = {"timeit", "python", "python3"}  # their variables are lost when the cell ends
_PROMPT = re.compile(r"^[ \t]*(?:>>>|In \[\d+\]:|\.{3,}:|\.\.\.(?= |$)) ?", re.MULTILINE)
_LEXEME = re.compile(
    r"""
    '''(?:\\.|[^\\])*?(?:'''|\Z) | \"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)   # '''a long string'''
    | '(?:\\.|[^\\'\n])*'? | "(?:\\.|[^\\"\n])*"?                       # 'a short string'
    | \#[^\n]* | \\\n | [\[\](){}\n]           # a comment, a backslash, a bracket or a line end
    """,
    re.VERBOSE | re.DOTALL,
)
_SPECIAL = re.compile(
    r"""(?P<indent>[ \t]*)(?:
        (?P<target>[\w(\[][\w.,()\[\]'"\ ]*=[ \t]*)?     # x = %time f()
        (?P<command>(?:!|%(?=[^\W\d]))(?:\\\n|.)*)       # !ls or %time f(), and any continued lines
      | (?:[%?/,;]|pip3?\ install\b).*                   # ?name, /f 1, or pip install x
      | [\w.*\[\]-]+\?\??[ \t]*$                         # name?
    )""",
    re.VERBOSE | re.MULTILINE,
)


class Cell(NamedTuple):
    ran: str = ""  # what IPython would have run
    whole: str = ""  # all the code, including what IPython would reject or run separately
    writes: tuple[str, str, bool] | None = None  # %%writefile's file, text and append flag


def read_cell(source: str) -> Cell:
    source = re.sub("\r\n?", "\n", source)
    if not parse(source):
        source = _unindented(_without_prompts(source))
    keeps_variables = True
    while magic := _CELL_MAGIC.match(source):
        name, arguments, body = magic[1], magic[2].strip(), source[magic.end() :]
        if name in ("writefile", "file"):
            file = re.sub(r"^-(a|-append) +", "", arguments)
            text = body.removesuffix("\n") + "\n"
            return Cell(writes=(file.strip("'\""), text, file != arguments))
        if name not in _RUN_IN_PLACE | _RUN_SEPARATELY:
            return Cell()
        keeps_variables &= name in _RUN_IN_PLACE
        source = "\n" * magic[0].count("\n") + _unindented(body)
    whole = without_magics(source)
    return Cell(_until_compile_error(whole) if keeps_variables else "", whole)


def without_magics(source: str) -> str:
    """Replace IPython's special lines, such as `!ls` and `%time f()`, with ordinary Python."""
    return source if parse(source) else "".join(_statements(source))


def _without_prompts(source: str) -> str:
    is_pasted = any(map(_PROMPT.match, source.lstrip("\n").split("\n")[:2]))
    return _PROMPT.sub("", source) if is_pasted else source


def _unindented(source: str) -> str:
    """Remove the common indentation as IPython 9 does, then the first line's as older ones do."""
    source = textwrap.dedent(source)
    first = re.match(r"\n*([ \t]+)[^#\s]", source)
    return re.sub(f"(?m)^{first[1]}", "", source) if first else source


def _statements(source: str) -> Iterator[str]:
    """Yield each statement as Python. A `%` or `!` in a string or in brackets is not a magic."""
    start = 0
    while start < len(source):
        if special := _SPECIAL.match(source, start):
            end = special.end()
            yield special["indent"] + _magic_as_python(special) + "\n" * special[0].count("\n")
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


def _magic_as_python(special: re.Match[str]) -> str:
    target, command = special["target"] or "", (special["command"] or "").replace("\\\n", " ")
    timed = re.fullmatch(r"%(?:time|prun) +(?:-\S+ +)*(.+)", command)
    if timed and parse(target + timed[1]):
        return target + timed[1]
    if script := re.fullmatch(r"%run +(?:-\w +)*(?:\./)?(\w+)(?:\.py)? *", command):
        return f"from {script[1]} import *"
    if target:
        return target + ("[]" if command.startswith("!") else "None")
    return "pass"


def _until_compile_error(source: str) -> str:
    """Keep the statements before the first that does not compile, since IPython runs those."""
    if not (tree := parse(source)):
        return ""
    for statement in tree.body:
        if not compiles(statement):
            decorators = getattr(statement, "decorator_list", [])
            first = min(node.lineno for node in [statement, *decorators])
            return "\n".join(source.split("\n")[: first - 1])
    return source
