"""What the user supplies for a paper's prose: values, functions, methods and phrases."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...text.language import Text
from ...text.safe import shorten
from ..errors import PseudocodeError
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
    def __init__(
        self,
        values: Sequence[str],
        definitions: Sequence[str],
        texts: Sequence[Source],
        names: Collection[str],
        library_names: Collection[str],
    ) -> None:
        """`names` are the program's and its library's."""
        self._library_names = library_names
        lines = [_whole(text, "<values>") for text in values] + [
            _whole(text, "<define>") for text in definitions
        ]
        files = [characters(source) for source in texts]
        self.names = {*names, *(name for file in files for name in declared_names(file))}
        for line in [*lines, *(line for file in files for line in _lines(file) if _equals(line))]:
            self.names.update(_names_defined(line))
        self._rewrites: list[Rewrite] = []
        self._methods: set[str] = set()
        code = [
            each
            for file in files
            for line in _lines(words_of(file, self.names))
            for each in self._take(line)
        ]
        code += [each for line in lines for each in self._take(words_of(line, self.names)[:-1])]
        self._program = (
            parse_program(rewritten([*code, _end(code[-1])], self._rewrites)) if code else None
        )
        body = self._program.top_level.body if self._program else []
        self.given = {
            each.target.at.text
            for each in body
            if isinstance(each, tree.Assign) and isinstance(each.target, tree.Name)
        }
        self._set = [words_of(line, self.names)[0] for line in lines[: len(values)]]

    def _take(self, line: list[Token]) -> list[Token]:
        """A line as code. A definition becomes an assignment, a procedure, or a rewrite and no code."""
        if (equals := _equals(line)) is None:
            return self._without_class(line) + _marks(line[-1], "\n")
        left, right, at = line[:equals], line[equals + 1 :], line[equals]
        if len(left) == 1 and left[0].kind == "name":
            return [*_marks(at, "大域"), *left, *_marks(at, "←"), *right, *_marks(at, "\n")]
        receiver, call = (
            (left[:1], left[2:]) if len(left) > 2 and left[1].word == "." else ([], left)
        )
        is_heading = (
            call[0].kind == "name" and len(call) > 2 and (call[1].word, call[-1].word) == ("(", ")")
        )
        if not (is_heading and all(each.kind == "name" or each.word == "," for each in call[2:-1])):
            self._rewrites.append(Rewrite.of(left, right))
            return []
        if receiver:
            self._methods.add(call[0].text)
            own = [
                each
                for each in right
                if each.kind == "name" and each.text in (receiver[0].text, *_RECEIVERS)
            ][:1]
            call = [*call[:2], *own, *_marks(at, ",") * (bool(own) and len(call) > 3), *call[2:]]
        returning = _marks(at, "return") * is_expression(
            rewritten([*right, _end(at)], self._rewrites)[:-1]
        )
        return [
            *_marks(at, "○"),
            *call,
            *_marks(at, "\n"),
            *returning,
            *right,
            *_marks(at, "\n", "endfunction", "\n"),
        ]

    def _without_class(self, line: list[Token]) -> list[Token]:
        """○Words.freq(s) is the method freq."""
        dot = next((n for n, token in enumerate(line) if token.word in (".", "(")), 0)
        if line[0].word not in ("○", "function", "手続") or line[dot].word != ".":
            return line
        self._methods.add(line[dot + 1].text)
        return line[: dot - 1] + line[dot + 1 :]

    def expression(self, tokens: list[Token]) -> tree.Expression:
        node = parse_expression(rewritten(tokens, self._rewrites))
        self._call_methods(node, ())
        return node

    def program(self, tokens: list[Token]) -> tree.Program:
        """The supplied statements run first. A declared variable that they set keeps that value."""
        program = parse_program(rewritten(tokens, self._rewrites))
        if self._program is None:
            return program
        top, own = program.top_level, self._program.top_level
        used = {
            node.at.text
            for node in walk([top, *program.procedures, *self._program.procedures])
            if isinstance(node, tree.Name | tree.Reset)
        }
        if idle := next((name for name in self._set if name.text not in used), None):
            raise PseudocodeError(
                "undefined-name",
                Text("プログラムに変数 {} はありません。", "The program has no variable {}.").fill(
                    idle.text
                ),
                idle,
            )
        moved = [
            each for procedure in (top, *program.procedures) for each in self._hand_over(procedure)
        ]
        typed = {each.at.text for each in moved}
        untyped = [
            each for each in own.declarations if each.type != ANY or each.at.text not in typed
        ]
        top.declarations[:0], top.body[:0] = [*moved, *untyped], own.body
        program.procedures += self._program.procedures
        program.supplied = [each.at.text for each in self._program.procedures]
        self._call_methods([top, *program.procedures], [top, *program.procedures])
        return program

    def _hand_over(self, procedure: tree.Procedure) -> list[tree.Declaration]:
        """Take out its declarations of given variables, which become the globals'."""
        moved = [each for each in procedure.declarations if each.at.text in self.given]
        starts = {each.at for each in moved}
        procedure.declarations = [each for each in procedure.declarations if each.at not in starts]
        for node in list(walk(procedure)):
            for block in (value for value in vars(node).values() if type(value) is list):
                block[:] = [
                    each
                    for each in block
                    if not (isinstance(each, tree.Assign | tree.Reset) and each.at in starts)
                ]
        return moved

    def _call_methods(self, nodes: object, scopes: Sequence[tree.Procedure]) -> None:
        """x.f(a) calls a supplied f: as f(x, a) if it has a parameter for x, or else as f(a)."""
        supplied = (
            {each.at.text: each for each in self._program.procedures} if self._program else {}
        )
        owners = set()
        for node in list(walk(nodes)):
            is_ours = (
                isinstance(node, tree.Call)
                and node.at.text in supplied
                and (node.at.text in self._methods or node.at.text not in self._library_names)
            )
            if is_ours and isinstance(node, tree.Call) and node.owner:
                owners.add(node.owner.at.text)
                node.arguments[:0] = [node.owner] * (
                    len(supplied[node.at.text].parameters) > len(node.arguments)
                )
                node.owner = None
        for each in (each for scope in scopes for each in (*scope.parameters, *scope.declarations)):
            if each.at.text in owners and each.type.name not in {
                *BASIC_TYPES,
                *self._library_names,
            }:
                each.type = ANY  # of a class that exists only as those methods


def _whole(text: str, name: str) -> list[Token]:
    tokens = characters(Source(text.strip(), name))
    equals = _equals(tokens[:-1])
    if equals is None or (
        name == "<values>" and not re.fullmatch(r"[^\W\d]\w*", _joined(tokens[:equals]))
    ):
        form = (
            Text("名前=値", "NAME=VALUE")
            if name == "<values>"
            else Text("書き方=意味", "PHRASE=MEANING")
        )
        raise PseudocodeError(
            "syntax",
            Text("{!r} は「{}」の形ではありません。", "{!r} is not {}.").fill(
                shorten(text, 60), form
            ),
        )
    return tokens


def _equals(line: list[Token]) -> int | None:
    """The place of the = in a definition. None for any other line."""
    depth = 0
    for place, token in enumerate(line):
        depth += (token.word in ("(", "[", "{")) - (token.word in (")", "]", "}"))
        if token.word == "←" or (place == 0 and token.text in {*KEYWORDS, "○"} - {"mod"}):
            return None
        if token.word == "=" and not depth:
            return place if 0 < place < len(line) - 1 else None
    return None


def _names_defined(line: list[Token]) -> list[str]:
    """A value's name, or a function's with its parameters'."""
    left = _joined(line[: _equals(line)])
    if line[0].source.name == "<values>" or re.fullmatch(
        rf"(?:{_NAME}\.)?{_NAME}\((?:{_NAME},?)*\)", left
    ):
        return re.findall(r"[^\W\d]\w*", left)
    return []


def _lines(tokens: list[Token]) -> Iterator[list[Token]]:
    line: list[Token] = []
    for token in tokens:
        if token.kind not in ("newline", "end"):
            line.append(token)
        elif line:
            yield line
            line = []


def _joined(tokens: list[Token]) -> str:
    return "".join(token.text for token in tokens)


def _marks(like: Token, *texts: str) -> list[Token]:
    kinds = {"\n": "newline", "return": "name", "endfunction": "name"}
    return [like._replace(kind=kinds.get(text, "mark"), text=text, lemma="") for text in texts]  # type: ignore[arg-type]


def _end(like: Token) -> Token:
    return like._replace(kind="end", text="", lemma="")
