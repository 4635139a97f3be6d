"""From pasted text to a tree, with what the user supplies for the paper's prose."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...text.language import Text
from ..paste.blanks import fill_blanks
from ..paste.layout import stated_base, stated_division
from ..paste.names import declared_names
from ..paste.source import Source
from . import tree
from .expression_parser import parse_expression
from .lexer import characters, tokenize, words_of
from .parser import parse_program

if TYPE_CHECKING:
    from .supplied import Supplies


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
    names: Collection[str] = ()
    supplies: "Supplies | None" = None

    def shown(self) -> str:
        """The program as it was read."""
        from .printer import program_text

        return program_text(self.program)

    def expression(self, source: Source) -> tree.Expression:
        """A call or a test, read with the program's names and definitions."""
        tokens = tokenize(source, self.names)
        return self.supplies.expression(tokens) if self.supplies else parse_expression(tokens)


def read_program(
    source: Source,
    fills: Mapping[str, str],
    default_fills: Mapping[str, str],
    supplied: Supplied,
    names: Collection[str] = (),
) -> Reading:
    """`names` are those of a library's classes, members and functions, which may be Japanese."""
    source.notes.clear()
    letters = characters(source)
    known, supplies = {*names, *declared_names(letters)}, None
    if supplied.values or supplied.definitions or supplied.texts:
        from .supplied import Supplies

        supplies = Supplies(supplied.values, supplied.definitions, supplied.texts, known, names)
        known = supplies.names
    tokens = fill_blanks(
        words_of(letters, known), fills, default_fills, known, supplies.given if supplies else ()
    )
    program = supplies.program(tokens) if supplies else parse_program(tokens)
    return Reading(
        program,
        stated_base(source.text),
        stated_division(source.text),
        [*source.notes],
        known,
        supplies,
    )
