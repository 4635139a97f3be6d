"""Parse pasted text into a tree, with its blanks filled and the user's definitions applied."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from ...text.language import Text
from ..paste.blanks import fill_blanks
from ..paste.layout import stated_base, stated_division
from ..paste.names import declared_names
from ..paste.source import Source
from . import tree
from .expression_parser import parse_expression
from .lexer import characters, tokenize, words_of
from .parser import parse_program
from .printer import program_text
from .supplied import Supplies


@dataclass(frozen=True)
class Supplied:
    """What the question explains in words, written by the user in the notation."""

    values: Sequence[str] = ()  # each NAME=EXPRESSION
    definitions: Sequence[str] = ()  # each PHRASE=MEANING, for a function, a method or a phrase
    texts: Sequence[Source] = ()  # files of procedures, statements and one-line definitions


@dataclass
class ParsedProgram:
    """A parsed program, with the settings that its text states and any warnings."""

    program: tree.Program
    base: int | None = None  # the arrays' first element number, if the text states it
    division: str | None = None  # "integer" or "real", if the text states it
    warnings: list[Text] = field(default_factory=list)
    names: Collection[str] = ()
    supplies: Supplies | None = None

    def shown(self) -> str:
        """Print the tree as pseudocode, to show how the program was understood."""
        return program_text(self.program)

    def expression(self, source: Source) -> tree.Expression:
        """Parse a call or a test, using the program's names and definitions."""
        tokens = tokenize(source, self.names)
        return self.supplies.expression(tokens) if self.supplies else parse_expression(tokens)


def read_program(
    source: Source,
    fills: Mapping[str, str],
    default_fills: Mapping[str, str],
    supplied: Supplied,
    names: Collection[str] = (),
) -> ParsedProgram:
    """Parse a program. `names` are the library's classes, members and functions."""
    source.notes.clear()
    letters = characters(source)
    known, supplies = {*names, *declared_names(letters)}, None
    if supplied.values or supplied.definitions or supplied.texts:
        supplies = Supplies(supplied.values, supplied.definitions, supplied.texts, known, names)
        known = supplies.names
    given = supplies.given if supplies else ()
    tokens = fill_blanks(words_of(letters, known), fills, default_fills, known, given)
    program = supplies.program(tokens) if supplies else parse_program(tokens)
    base, division = stated_base(source.text), stated_division(source.text)
    return ParsedProgram(program, base, division, [*source.notes], known, supplies)
