"""Parse pasted text into a tree, with its blanks filled and the user's definitions applied."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese.shorthand import spelt_out
from ..paste.blanks import fill_blanks
from ..paste.dncl import refuse_dncl
from ..paste.layout import stated_base, stated_division
from ..paste.names import declared_names
from ..paste.source import OPEN_BLANK, Source
from . import tree
from .expression_parser import parse_expression
from .implied import add_implied, implied_records
from .lexer import characters, tokenize, words_of
from .parser import parse_program
from .printer import program_text
from .supplied import Supplies
from .unfinished import reaches, set_aside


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
    records: Mapping[str, Sequence[tree.Declaration]] = field(default_factory=dict)  # implied ones
    open_blanks: PseudocodeError | None = None  # the error for whoever needs the whole program
    unfinished: Collection[str] = ()  # the procedures that were left out because of those blanks

    def require_whole(self) -> None:
        if self.open_blanks:
            raise self.open_blanks

    def shown(self) -> str:
        """Print the tree as pseudocode, to show how the program was understood."""
        self.require_whole()
        return program_text(self.program)

    def expression(self, source: Source) -> tree.Expression:
        """Parse a call or a test, using the program's names and definitions."""
        tokens = tokenize(source, self.names)
        node = (
            self.supplies.expression(tokens)
            if self.supplies
            else parse_expression(spelt_out(tokens))
        )
        if reaches(node, self.unfinished):
            self.require_whole()
        return node


def read_program(
    source: Source,
    fills: Mapping[str, str],
    default_fills: Mapping[str, str],
    supplied: Supplied,
    names: Collection[str] = (),
) -> ParsedProgram:
    """Parse a program. `names` are the library's functions, and then its classes and members."""
    try:
        return _read(source, fills, default_fills, supplied, names)
    except PseudocodeError as error:
        refuse_dncl(source)
        if error.kind != "open-blank":
            raise
        open_blanks = error
    marks = {str(remedy.value): OPEN_BLANK for remedy in open_blanks.remedies}
    with suppress(PseudocodeError):  # Any other error may be caused by the blanks.
        parsed = _read(source, fills, {**default_fills, **marks}, supplied, names)
        program = parsed.program
        parsed.open_blanks, parsed.unfinished = open_blanks, set_aside(program)
        can_run = any(node.at.text not in program.supplied for node in program.procedures)
        if can_run and not reaches(program.top_level, parsed.unfinished):
            return parsed
    raise open_blanks


def _read(
    source: Source,
    fills: Mapping[str, str],
    default_fills: Mapping[str, str],
    supplied: Supplied,
    names: Collection[str],
) -> ParsedProgram:
    source.notes.clear()
    letters = characters(source)
    known, supplies = {*names, *declared_names(letters)}, None
    if supplied.values or supplied.definitions or supplied.texts:
        supplies = Supplies(supplied.values, supplied.definitions, supplied.texts, known, names)
        known = supplies.names
    given = supplies.given if supplies else ()
    tokens = fill_blanks(words_of(letters, known), fills, default_fills, known, given)
    program = supplies.program(tokens) if supplies else parse_program(tokens)
    add_implied(program, names)
    base, division = stated_base(source.text), stated_division(source.text)
    return ParsedProgram(
        program, base, division, [*source.notes], known, supplies, implied_records(program, names)
    )
