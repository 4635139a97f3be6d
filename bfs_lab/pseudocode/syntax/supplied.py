"""Add the values, functions, methods and phrases that the user defines to a program."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...text.language import Text
from ...text.safe import shorten
from ..errors import PseudocodeError
from ..japanese.shorthand import spelt_out
from ..paste.names import declared_names
from ..paste.source import KEYWORDS, Source, Token
from ..runtime.values import ANY, BASIC_TYPES
from . import tree
from .definitions import Rewrite, is_expression, rewritten
from .expression_parser import parse_expression
from .lexer import characters, words_of
from .parser import parse_program
from .tree import walk

_NAME = r"[^\W\d](?:(?![のをにがと])\w)*"
_RECEIVERS = ("self", "this")


class Supplies:
    """Parses what the user supplied, and merges it into a program or an expression."""

    def __init__(
        self,
        values: Sequence[str],
        definitions: Sequence[str],
        texts: Sequence[Source],
        names: Collection[str],
        library_names: Collection[str],
    ) -> None:
        """Parse the supplied text. `names` are those of the program and of its library."""
        self._library_names = library_names
        lines = [_tokenize_definition(text, "<values>") for text in values]
        lines += [_tokenize_definition(text, "<define>") for text in definitions]
        files = [characters(source) for source in texts]
        self.names = {*names, *(name for file in files for name in declared_names(file))}
        in_files = [line for file in files for line in _lines(file) if _equals_index(line)]
        for line in lines + in_files:
            self.names.update(_names_defined(line))
        self._rewrites: list[Rewrite] = []
        self._methods: set[str] = set()
        code: list[Token] = []
        for file in files:
            for line in _lines(words_of(file, self.names)):
                code += self._as_code(line)
        for line in lines:
            code += self._as_code(words_of(line, self.names)[:-1])
        self._program: tree.Program | None = None
        if code:
            self._program = parse_program(rewritten([*code, _end_token(code[-1])], self._rewrites))
        self.given = {  # the variables that the supplied code assigns
            statement.target.at.text
            for statement in (self._program.top_level.body if self._program else [])
            if isinstance(statement, tree.Assign) and isinstance(statement.target, tree.Name)
        }
        self._value_names = [words_of(line, self.names)[0] for line in lines[: len(values)]]

    def _as_code(self, line: list[Token]) -> list[Token]:
        """Turn a definition into an assignment or a procedure. A phrase is stored as a Rewrite."""
        if (equals := _equals_index(line)) is None:
            return self._without_class(line) + _make_tokens(line[-1], "\n")
        left, right, at = line[:equals], line[equals + 1 :], line[equals]
        if len(left) == 1 and left[0].kind == "name":
            assignment = left + _make_tokens(at, "←") + right
            return _make_tokens(at, "大域") + assignment + _make_tokens(at, "\n")
        is_method = len(left) > 2 and left[1].word == "."
        call = left[2:] if is_method else left
        if not _is_heading(call):
            self._rewrites.append(Rewrite.of(left, right))
            return []
        if is_method:
            self._methods.add(call[0].text)
            names = (token for token in right if token.kind == "name")
            receivers = [name for name in names if name.text in (left[0].text, *_RECEIVERS)]
            if receivers:  # the object becomes the first parameter
                comma = _make_tokens(at, ",") if len(call) > 3 else []
                call = [*call[:2], receivers[0], *comma, *call[2:]]
        if is_expression(rewritten([*right, _end_token(at)], self._rewrites)[:-1]):
            right = _make_tokens(at, "return") + right
        heading = [*_make_tokens(at, "○"), *call, *_make_tokens(at, "\n")]
        return heading + right + _make_tokens(at, "\n", "endfunction", "\n")

    def _without_class(self, line: list[Token]) -> list[Token]:
        """Turn the heading ○Words.freq(s) into ○freq(s), and remember that freq is a method."""
        dot = next((n for n, token in enumerate(line) if token.word in (".", "(")), 0)
        if line[0].word not in ("○", "function", "手続") or line[dot].word != ".":
            return line
        self._methods.add(line[dot + 1].text)
        return line[: dot - 1] + line[dot + 1 :]

    def expression(self, tokens: list[Token]) -> tree.Expression:
        node = parse_expression(spelt_out(rewritten(tokens, self._rewrites)))
        self._resolve_method_calls(node, ())
        return node

    def program(self, tokens: list[Token]) -> tree.Program:
        """Parse a program, and put the supplied statements before its own.

        A variable that they set keeps that value, even if the program declares it again.
        """
        program = parse_program(rewritten(tokens, self._rewrites))
        if self._program is None:
            return program
        top, own = program.top_level, self._program.top_level
        values = [node.value for node in own.body if isinstance(node, tree.Assign)]
        used = {
            node.at.text
            for node in walk([top, values, *program.procedures, *self._program.procedures])
            if isinstance(node, tree.Name | tree.Reset)
        }
        if unused := next((name for name in self._value_names if name.text not in used), None):
            cause = Text("プログラムに変数 {} はありません。", "The program has no variable {}.")
            raise PseudocodeError("undefined-name", cause.fill(unused.text), unused)
        moved: list[tree.Declaration] = []
        for procedure in program.routines:
            moved += self._take_given_declarations(procedure)
        typed = {declaration.at.text for declaration in moved}
        untyped = [new for new in own.declarations if new.type != ANY or new.at.text not in typed]
        top.declarations[:0], top.body[:0] = [*moved, *untyped], own.body
        program.procedures += self._program.procedures
        program.supplied = [procedure.at.text for procedure in self._program.procedures]
        self._resolve_method_calls(program.routines, program.routines)
        return program

    def _take_given_declarations(self, procedure: tree.Procedure) -> list[tree.Declaration]:
        """Remove and return a procedure's declarations of given variables, which become global."""
        declared = procedure.declarations
        moved = [variable for variable in declared if variable.at.text in self.given]
        starts = {variable.at for variable in moved}
        procedure.declarations = [variable for variable in declared if variable.at not in starts]
        for node in list(walk(procedure)):
            for block in (value for value in vars(node).values() if type(value) is list):
                block[:] = [
                    statement
                    for statement in block
                    if not isinstance(statement, tree.Assign | tree.Reset)
                    or statement.at not in starts
                ]
        return moved

    def _resolve_method_calls(self, nodes: object, scopes: Sequence[tree.Procedure]) -> None:
        """Turn x.f(a) into f(x, a) for a supplied f, or into f(a) if f has no parameter for x."""
        procedures = self._program.procedures if self._program else []
        supplied = {procedure.at.text: procedure for procedure in procedures}
        owners = set()
        for node in list(walk(nodes)):
            if not (isinstance(node, tree.Call) and node.owner):
                continue
            name = node.at.text
            if name in supplied and (name in self._methods or name not in self._library_names):
                owners.add(node.owner.at.text)
                if len(supplied[name].parameters) > len(node.arguments):
                    node.arguments.insert(0, node.owner)
                node.owner = None
        known_types = {*BASIC_TYPES, *self._library_names}
        for scope in scopes:
            for variable in scope.variables:
                if variable.at.text in owners and variable.type.name not in known_types:
                    variable.type = ANY  # its class exists only as those methods


def _is_heading(tokens: list[Token]) -> bool:
    """Check for the form f(a, b), with only names between the brackets."""
    if len(tokens) < 3 or tokens[0].kind != "name":
        return False
    has_only_names = all(token.kind == "name" or token.word == "," for token in tokens[2:-1])
    return has_only_names and (tokens[1].word, tokens[-1].word) == ("(", ")")


def _tokenize_definition(text: str, source_name: str) -> list[Token]:
    tokens = characters(Source(text.strip(), source_name))
    equals, is_value = _equals_index(tokens[:-1]), source_name == "<values>"
    if equals is None or (is_value and not re.fullmatch(r"[^\W\d]\w*", _joined(tokens[:equals]))):
        form = Text("名前=値", "NAME=VALUE") if is_value else Text("書き方=意味", "PHRASE=MEANING")
        cause = Text("{!r} は「{}」の形ではありません。", "{!r} is not in the form {}.")
        raise PseudocodeError("syntax", cause.fill(shorten(text, 60), form))
    return tokens


def _equals_index(line: list[Token]) -> int | None:
    """Return the index of the = in a definition, or None if the line is not a definition."""
    depth = 0
    for place, token in enumerate(line):
        depth += token.depth_change
        if token.word == "←" or (place == 0 and token.text in {*KEYWORDS, "○"} - {"mod"}):
            return None
        if token.word == "=" and not depth:
            return place if 0 < place < len(line) - 1 else None
    return None


def _names_defined(line: list[Token]) -> list[str]:
    """Return the name of a value, or the names of a function and its parameters."""
    left = _joined(line[: _equals_index(line)])
    is_function = re.fullmatch(rf"(?:{_NAME}\.)?{_NAME}\((?:{_NAME},?)*\)", left)
    if line[0].source.name == "<values>" or is_function:
        return re.findall(r"[^\W\d]\w*", left)
    return []


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in tokens:
        if not token.ends_line:
            line.append(token)
        elif line:
            yield line
            line = []


def _joined(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def _make_tokens(like: Token, *texts: str) -> list[Token]:
    """Make tokens with these texts, at the same position in the source as `like`."""
    kinds = {"\n": "newline", "return": "name", "endfunction": "name"}
    return [like._replace(kind=kinds.get(text, "mark"), text=text, lemma="") for text in texts]  # type: ignore[arg-type]


def _end_token(like: Token) -> Token:
    return like._replace(kind="end", text="", lemma="")
