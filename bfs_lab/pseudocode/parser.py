"""Parse declarations, statements and procedures."""

from collections.abc import Iterable

from ..text.errors import Remedy
from ..text.language import Text
from . import phrases, tree
from .do_while import closing_whiles
from .errors import PseudocodeError
from .expression_parser import ExpressionParser
from .lexer import MAX_NESTING, too_deep
from .source import Token
from .values import ANY, BASIC_TYPES, Type

_RANKS = {"二次元配列": 2, "2次元配列": 2, "配列": 1}
_ENDINGS = ("endif", "else", "elseif", "endwhile", "endfor")
_NEVER_RUNS = Text(
    "return の後なので実行されません。手続の外の文は最初の ○ より上に書きます。",
    "This follows a return, and never runs. Put top-level statements above the first ○.",
)
_LEAVE = ("繰返し処理を終了する", "繰り返し処理を終了する")


def parse_program(tokens: list[Token]) -> tree.Program:
    return _Parser(tokens).program()


def parse_record(tokens: list[Token]) -> tuple[Token, list[tree.Declaration]]:
    """Node(整数型: value, Node: next), where the types may be left out."""
    parser = _Parser(tokens)
    name, members = parser.expect_name(), parser.parameters()
    parser.end_line()
    return name, members


class _Parser(ExpressionParser):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._top_level = self._procedure = tree.Procedure(tokens[0], None, [], [], [])
        self._loops: list[Token] = []
        self._open_blocks = 0
        self._closing_whiles = closing_whiles(tokens)

    def known_phrases(self) -> Iterable[str]:
        return [
            *super().known_phrases(),
            *phrases.OUTPUTS,
            *phrases.ACTIONS,
            *phrases.LOOPS,
            *_LEAVE,
        ]

    def program(self) -> tree.Program:
        procedures: list[tree.Procedure] = []
        while True:
            self._procedure.body += self._block()
            if self.token.kind == "end":
                top = self._top_level
                return tree.Program(top, procedures, len(top.body) > len(top.declarations))
            if not self.accept("○"):
                cause = Text(
                    "この {} に対応する始まりがありません。", "This {} belongs to nothing."
                )
                raise PseudocodeError("syntax", cause.fill(self.token.text), self.token)
            type_at, returns = self.token, self._type()
            name = self.expect_name()
            result = None if returns is None else tree.Declaration(name, returns, type_at)
            self._procedure = tree.Procedure(name, result, self.parameters(), [], [])
            procedures.append(self._procedure)
            self.end_line()

    def parameters(self) -> list[tree.Declaration]:
        parameters: list[tree.Declaration] = []
        kind = ANY
        if self.accept("("):
            while not self.accept(")"):
                if parameters:
                    self.expect(",")
                type_at, kind = self.token, self._type() or kind  # 整数型: a, b
                parameters.append(tree.Declaration(self.expect_name(), kind, type_at))
        return parameters

    def _type(self) -> Type | None:
        """A type and its colon. If there is none here, the place stays as it was."""
        start, rank = self.place, 0
        name = self.accept(*BASIC_TYPES) or (
            self.advance().text if self.token.kind == "name" else ""
        )
        self.accept("型")
        while words := self.accept(*_RANKS, *(f"の{words}" for words in _RANKS)):
            rank += _RANKS[words.removeprefix("の")]
            self.accept("型")
        if name and self.accept(":"):
            return Type(name, rank)
        self.place = start
        return None

    def end_line(self) -> None:
        self.accept("。", ";")
        if self.token.kind not in ("newline", "end"):
            raise self.expected(Text("行の終わり", "the end of the line"))
        while self.token.kind == "newline":
            self.advance()
        self._links = 0

    def _block(self, until_while: bool = False) -> tree.Block:
        statements: tree.Block = []
        if self._open_blocks > MAX_NESTING:
            raise too_deep(self.token)
        self._open_blocks += 1
        while not (self.token.kind == "end" or self.sees("○") or any(map(self.sees, _ENDINGS))):
            if until_while and self.place in self._closing_whiles:
                break
            if statements and isinstance(statements[-1], tree.Return) and not self.sees("大域"):
                raise PseudocodeError("syntax", _NEVER_RUNS, self.token, Remedy("call"))
            statements += self._statements()
            self.end_line()
        self._open_blocks -= 1
        return statements

    def _close(self, word: str, opening: Token) -> None:
        if not self.accept(word):
            cause = Text("この {} に対応する {} がありません。", "This {} has no {}.")
            raise PseudocodeError("syntax", cause.fill(opening.text, word), opening)

    def _statements(self) -> tree.Block:
        if self.accept("大域"):
            self.expect(":")
            kind = self._declared_type()
            self._top_level.body += self._declarations(self._top_level, *kind)
            return []
        type_at = self.token
        if declared := self._type():
            return self._declarations(self._procedure, type_at, declared)
        return [self._statement()]

    def _declared_type(self) -> tuple[Token, Type]:
        at = self.token
        if kind := self._type():
            return at, kind
        raise self.expected(Text("型名と :", "a type and a colon"))

    def _declarations(self, owner: tree.Procedure, type_at: Token, kind: Type) -> tree.Block:
        statements: tree.Block = []
        while not statements or self.accept(","):
            name = self.expect_name()
            owner.declarations.append(tree.Declaration(name, kind, type_at))
            has_value = self.accept("←")
            statements.append(
                tree.Assign(name, tree.Name(name), self.expression())
                if has_value
                else tree.Reset(name)
            )
        return statements

    def _statement(self) -> tree.Statement:
        at = self.token
        if self.accept("if"):
            return self._if(at)
        if self.accept("while"):
            loop = tree.While(at, at, self.expression(), self._loop_body(at), tests_first=True)
            self._close("endwhile", at)
            return loop
        if self.accept("do"):
            body, test_at = self._loop_body(at), self.token
            self._close("while", at)
            return tree.While(at, test_at, self.expression(), body, tests_first=False)
        if self.accept("for"):
            return self._for(at)
        if self.accept("return"):
            return tree.Return(at, self.expression() if self.starts_expression() else None)
        return self._break(at) or self._simple(at)

    def _if(self, at: Token) -> tree.If:
        statement, test_at = tree.If(at, [], []), at
        while not statement.branches or self.accept("elseif", "else if"):
            condition = self.expression()
            self.end_line()
            statement.branches.append((test_at, condition, self._block()))
            test_at = self.token
        if self.accept("else"):
            self.end_line()
            statement.otherwise = self._block()
        self._close("endif", at)
        return statement

    def _loop_body(self, at: Token) -> tree.Block:
        self.end_line()
        self._loops.append(at)
        body = self._block(until_while=at.text == "do")
        self._loops.pop()
        return body

    def _for(self, at: Token) -> tree.Statement:
        self.expect("(")
        variable = tree.Name(self.expect_name())
        self.accept("の値")
        match = self.phrase(phrases.LOOPS)
        if match is None:
            cause = Text(
                "for の制御記述を読めません。例: i を 1 から n まで 1 ずつ増やす",
                "Unknown phrase in this for. A valid one: i を 1 から n まで 1 ずつ増やす",
            )
            raise PseudocodeError("syntax", cause, self.token)
        self.expect(")")
        direction, operands, body = phrases.LOOPS[match[0]], match[1], self._loop_body(at)
        self._close("endfor", at)
        if direction == 0:
            return tree.ForEach(at, variable, operands[0], body)
        first, last, step = operands
        return tree.Count(at, variable, first, last, step, direction, body)

    def _break(self, at: Token) -> tree.Break | None:
        start, loops = self.place, self._loops
        if not self.accept(*_LEAVE):
            self.advance()
            if not (self.accept("の行から始まる") and self.accept(*_LEAVE)):
                self.place = start
                return None
            loops = [loop for loop in loops if at.text in loop.source.comment_words(loop.line)]
        if not loops:
            cause = Text(
                "終了する繰返し処理がありません。α などの印は、繰返しの行の注釈に書きます。",
                "There is no such loop to leave. A label such as α stands in a comment on the loop's line.",
            )
            raise PseudocodeError("syntax", cause, at)
        return tree.Break(at, loops[-1])

    def _simple(self, at: Token) -> tree.Statement:
        subject = self.expression()
        if self.accept("←"):
            return tree.Assign(at, subject, self.expression())
        if match := self.phrase(phrases.ACTIONS):
            return phrases.ACTIONS[match[0]](at, subject, *match[1])
        operands = [subject]
        while self.accept("と", ","):
            self.accept(",")
            operands.append(self.expression())
        if match := self.phrase(phrases.OUTPUTS):
            self.accept("する")
            return tree.Perform(at, tree.Phrase(at, phrases.OUTPUTS[match[0]], operands))
        if isinstance(subject, tree.Call) and len(operands) == 1:
            self.accept("を呼び出す")
            return tree.Perform(at, subject)
        if isinstance(subject, tree.Binary) and subject.sign == "=":
            raise PseudocodeError(
                "syntax",
                Text("代入は ← で書きます。", "An assignment is written with ←."),
                subject.at,
            )
        raise self.expected(Text("← や「を出力する」", "← or a phrase such as を出力する"))
