"""From pasted text to a tree, with what the user supplies for the paper's prose."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ..text.language import Text
from . import tree
from .blanks import fill_blanks
from .expression_parser import parse_expression
from .lexer import tokenize
from .parser import parse_program
from .source import Source


@dataclass(frozen=True)
class Supplied:
    """What the paper gives in prose, in the notation itself."""

    values: Sequence[str] = ()  # each NAME=EXPRESSION
    definitions: Sequence[
        str
    ] = ()  # each a function, a method or a free phrase, =, and its meaning
    texts: Sequence[Source] = ()  # longer ones: procedures, statements, and definitions a line


@dataclass
class Reading:
    program: tree.Program
    base: int | None = None  # the arrays' first element number, if the text states it
    division: str | None = None  # "integer" or "real", if the text states it
    warnings: list[Text] = field(default_factory=list)

    def shown(self) -> str:
        """The program as it was read."""
        from .printer import program_text

        return program_text(self.program)

    def expression(self, source: Source) -> tree.Expression:
        """A call or a test, read with the program's names and definitions."""
        return parse_expression(tokenize(source))


def read_program(
    source: Source,
    fills: Mapping[str, str],
    default_fills: Mapping[str, str],
    supplied: Supplied,
    names: Collection[str] = (),
) -> Reading:
    """`names` are those of a library's classes, members and functions, which may be Japanese."""
    return Reading(parse_program(fill_blanks(tokenize(source), fills, default_fills)))
