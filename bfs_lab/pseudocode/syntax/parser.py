"""Parse declarations, statements and procedures."""

from collections.abc import Callable
from typing import TypeVar

from ...text.errors import Remedy
from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese import patterns
from ..japanese.shorthand import spelt_out
from ..paste.source import OPEN_BLANK, UNKNOWN, Token
from ..runtime.values import ANY, BASIC_TYPES, Type
from . import tree
from .do_while import closing_whiles
from .lexer import MAX_NESTING, too_deep
from .statement_parser import StatementParser
from .top_level import begins_top_level

T = TypeVar("T")

_RANKS = {"二次元 配列": 2, "2 次元 配列": 2, "1 次元 配列": 1, "配列": 1}
_ENDINGS = {"endif", "else", "elseif", "endwhile", "endfor", "endfunction", "endprocedure"}
_NEVER_RUNS = Text(
    "この文は return の後にあるので実行されません。手続の外の文は、空行の後に字下げせずに書いてください。",
    "This statement never runs, because it follows a return. Put top-level statements after an empty line, unindented.",
)
_MOST_ERRORS = 30


def parse_program(tokens: list[Token]) -> tree.Program:
    return _Parser(spelt_out(tokens)).program()


def parse_record(tokens: list[Token]) -> tuple[Token, list[tree.Declaration]]:
    """Parse a record such as `Node(整数型: value, Node: next)`. The types are optional."""
    parser = _Parser(tokens)
    name, members = parser.expect_name(), parser.parameters()
    parser.end_line()
    return name, members


class _Parser(StatementParser):
    """Continues on the next line after an error, so that one pass reports all the errors."""

    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._top_level = self._procedure = tree.Procedure(tokens[0], None, [], [], [])
        self._loops: list[tuple[Token, set[str]]] = []  # each with the words that may label it
        self._open_blocks = 0
        self._has_open_blanks = any(token.word == OPEN_BLANK for token in tokens)
        self._body_is_indented = False
        self._closing_whiles = closing_whiles(tokens)
        self._errors: list[PseudocodeError] = []

    def program(self) -> tree.Program:
        procedures: list[tree.Procedure] = []
        top = self._top_level
        while self.token.kind != "end":
            self._procedure.body += self._block()
            if self._starts_procedure():
                heading = self._parse_line(self._heading)
                self._procedure = heading or tree.Procedure(self.token, None, [], [], [])
                procedures.append(self._procedure)
            elif self.token.word in _ENDINGS:
                self._parse_line(self._stray_ending)
            else:
                self._procedure = top
        if self._errors:
            self._errors.sort(key=lambda error: error.at.line if error.at else 0)
            raise self._errors[0].among(self._errors[1:])
        return tree.Program(top, procedures, len(top.body) > len(top.declarations))

    def _parse_line(self, parse: Callable[[], T]) -> T | None:
        """Run `parse` and expect the line to end. On an error, record it and return None."""
        start, self.failure, self.farthest = self.place, None, 0
        if self._has_open_blanks and OPEN_BLANK in (words := self._line_words(start)):
            self._skip_open_line(words)
            return None
        try:
            result = parse()
            self.check_quantifiers()
            self.end_line()
        except PseudocodeError as error:
            if error.kind == "limit":
                raise
            self._errors.append(error)
            if len(self._errors) >= _MOST_ERRORS:
                raise self._errors[0].among(self._errors[1:]) from None
            self.place = start
            while not self.token.ends_line:
                self.advance()
            self._undecided.clear()
            self.end_line()
            return None
        return result

    def _skip_open_line(self, words: list[str]) -> None:
        """Put an open blank into the tree in place of its line, for unfinished.py to find."""
        at = self.tokens[self.place + words.index(OPEN_BLANK)]
        is_shared = words[0] == "大域" or self._starts_procedure()
        owner = self._top_level if is_shared else self._procedure
        owner.body.append(tree.Perform(at, tree.Name(at)))
        self.place += len(words)
        self.end_line()

    def _stray_ending(self) -> None:
        word = self.advance()
        if self._procedure is self._top_level or word.text not in ("endfunction", "endprocedure"):
            cause = Text("この {} に対応する始まりがありません。", "This {} has no matching start.")
            raise PseudocodeError("syntax", cause.fill(word.text), word)
        self._procedure = self._top_level

    def _starts_procedure(self) -> bool:
        if self.token.word not in ("function", "procedure", "手続"):
            return self.sees("○")
        line = self._line_words(self.place)
        return (
            self.tokens[self.place + 1].kind != "newline"
            and line[1:2] not in (["←"], ["("], ["["])
            and not {"呼び出す", "抜ける", "出力"} & {*line}
        )

    def _line_words(self, place: int) -> list[str]:
        end = next(n for n in range(place, len(self.tokens)) if self.tokens[n].ends_line)
        return [token.word for token in self.tokens[place:end]]

    def _heading(self) -> tree.Procedure:
        self.advance()
        self.accept("手続 :", "手続")
        type_at, returns = self.token, self._type()
        self.accept("手続")
        name, parameters = self.expect_name(), self.parameters()
        if returns is None and self.accept(":", "→", "- >"):  # ○f(整数型: n): 整数型
            type_at, returns = self.token, self._type(ends_line=True)
        result = None if returns is None else tree.Declaration(name, returns, type_at)
        return tree.Procedure(name, result, parameters, [], [])

    def _leaves_procedure(self, body: tree.Block) -> bool:
        if self._procedure is self._top_level or self._open_blocks > 1 or self.sees("大域"):
            return False
        return begins_top_level(
            self.tokens, self.place, self._procedure, body, self._body_is_indented
        )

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

    def _type(self, ends_line: bool = False) -> Type | None:
        """Parse a type and its colon. If there is no type here, consume nothing and return None."""
        start, rank = self.place, 0
        name = self.accept(*BASIC_TYPES, "8 ビット").replace(" ", "")
        if not name and (self.token.kind == "name" or self.token.lemma == UNKNOWN):
            name = self.advance().text
        is_marked = self.accept("型")
        while words := self.accept(*_RANKS, *(f"の {words}" for words in _RANKS)):
            rank += _RANKS[words.removeprefix("の ")]
            self.accept("型")
        self.accept("の 変数", "の 定数", "定数")
        if name and (ends_line or self.accept(":") or (is_marked and self.token.kind == "name")):
            return Type(name, rank)
        self.place = start
        return None

    def end_line(self) -> None:
        self.accept("。")
        if not self.token.ends_line:
            raise self.stuck(Text("行の終わり", "the end of the line"))
        while self.token.kind == "newline":
            self.advance()
        self._links = 0

    def _block(self, until_while: bool = False) -> tree.Block:
        statements: tree.Block = []
        if self._open_blocks > MAX_NESTING:
            raise too_deep(self.token)
        if not self._open_blocks:
            self._body_is_indented = self.token.indent > self._procedure.at.indent
        self._open_blocks += 1
        while not (
            self.token.kind == "end" or self.token.word in _ENDINGS or self._starts_procedure()
        ):
            if (until_while and self.place in self._closing_whiles) or self._leaves_procedure(
                statements
            ):
                break
            if statements and isinstance(statements[-1], tree.Return) and not self.sees("大域"):
                error = PseudocodeError("syntax", _NEVER_RUNS, self.token, Remedy("call"))
                self._errors.append(error)
                statements = []
            statements += self._statements()
        self._open_blocks -= 1
        return statements

    def _accept_closer(self, word: str, opening: Token) -> bool:
        if not self.sees(word):
            cause = Text("この {} に対応する {} がありません。", "This {} has no {}.")
            self._errors.append(PseudocodeError("syntax", cause.fill(opening.text, word), opening))
            return False
        self.advance()
        return True

    def _end_block(self, word: str, opening: Token) -> None:
        if self._accept_closer(word, opening):
            self._parse_line(lambda: None)

    def _statements(self) -> tree.Block:
        at = self.token
        if opener := self.accept("if", "while", "do", "for"):
            parsers = {"if": self._if, "while": self._while, "do": self._do, "for": self._for}
            return [parsers[opener](at)]
        return self._parse_line(self._simple_line) or []

    def _simple_line(self) -> tree.Block:
        at = self.token
        if at.kind == "mark" and self.accept("大域"):
            self.accept("定数")
            self.accept(":")
            type_at, kind = self.token, self._type()
            self._top_level.body += self._declarations(self._top_level, type_at, kind or ANY)
            return []
        if at.kind == "mark" and self.accept("定数 :", "定数"):
            return self._declarations(self._procedure, self.token, self._type() or ANY)
        if declared := self._type():
            return self._declarations(self._procedure, at, declared)
        if self.accept("return"):
            return [tree.Return(at, None if self.token.ends_line else self.expression())]
        return [self._continue(at) or self._return(at) or self._break(at) or self.simple(at)]

    def _declarations(self, owner: tree.Procedure, type_at: Token, kind: Type) -> tree.Block:
        statements: tree.Block = []
        while not statements or self.accept(","):
            name = self.expect_name()
            sizes: list[tree.Expression] = []  # as in 「整数型: a[3]」
            while self.accept("["):
                sizes += self._list("]")
            own = Type(kind.name, max(kind.rank, len(sizes)))
            owner.declarations.append(tree.Declaration(name, own, type_at))
            if self.accept("←"):
                statements.append(tree.Assign(name, tree.Name(name), self.expression()))
            elif sizes:
                array = patterns.unfilled(name, *sizes)
                statements.append(tree.Assign(name, tree.Name(name), array))
            else:
                statements.append(tree.Reset(name))
        return statements

    def _condition_line(self, at: Token) -> tree.Expression:
        def condition() -> tree.Expression:
            node = self.expression()
            self.accept("then")
            return node

        return self._parse_line(condition) or tree.Constant(at, None)

    def _if(self, at: Token) -> tree.If:
        statement, test_at = tree.If(at, [], []), at
        while not statement.branches or self.accept("elseif"):
            statement.branches.append((test_at, self._condition_line(at), self._block()))
            test_at = self.token
        if self.accept("else"):
            self._parse_line(lambda: None)
            statement.otherwise = self._block()
        self._end_block("endif", at)
        return statement

    def _while(self, at: Token) -> tree.While:
        loop = tree.While(at, at, self._condition_line(at), self._loop_body(at), tests_first=True)
        self._end_block("endwhile", at)
        return loop

    def _do(self, at: Token) -> tree.While:
        self._parse_line(lambda: None)
        body, test_at = self._loop_body(at), self.token
        is_closed = self._accept_closer("while", at)
        test = self._condition_line(at) if is_closed else tree.Constant(at, None)
        return tree.While(at, test_at, test, body, tests_first=False)

    def _loop_body(self, at: Token) -> tree.Block:
        lines = range(at.line, self.tokens[self.place - 1].line + 1)  # its heading may be wrapped
        self._loops.append((at, {word for n in lines for word in at.source.comment_words(n)}))
        body = self._block(until_while=at.text == "do")
        self._loops.pop()
        return body

    def _for(self, at: Token) -> tree.Statement:
        control, body = self._parse_line(self.control), self._loop_body(at)
        self._end_block("endfor", at)
        if control is None:
            return tree.Statement(at)
        if control.direction == 0:
            return tree.ForEach(at, control.variable, control.operands[0], body)
        first, last, step = control.operands
        return tree.Count(at, control.variable, first, last, step, control.direction, body)

    def _continue(self, at: Token) -> tree.Continue | None:
        start = self.place
        if self.phrase(patterns.GOING_ON) and self.token.ends_line:
            if not self._loops:
                cause = Text("この行は繰返しの中にありません。", "This line is not inside a loop.")
                raise PseudocodeError("syntax", cause, at)
            return tree.Continue(at)
        self.place = start
        return None

    def _return(self, at: Token) -> tree.Return | None:
        start = self.place
        if at.lemma and (match := self.phrase(patterns.RETURNING)) and self.token.ends_line:
            if self._loops and not patterns.RETURNING[match[0]]:
                cause = Text(
                    "終了するのが繰返しか手続か決まりません。「繰返し処理を終了する」か return と書いてください。",
                    "This may end the loop or the procedure. Write 繰返し処理を終了する or return.",
                )
                raise PseudocodeError("syntax", cause, at)
            return tree.Return(at, None)
        self.place = start
        return None

    def _break(self, at: Token) -> tree.Break | None:
        start, loops = self.place, self._loops
        if not self.phrase(patterns.LEAVING) or self.sees("←"):
            self.place = start + 1
            if at.kind == "end" or not (
                self.accept("の 行 から 始まる", "の 行 の", "の") and self.phrase(patterns.LEAVING)
            ):
                self.place = start
                return None
            loops = [(loop, labels) for loop, labels in loops if at.text in labels]
        if not loops:
            cause = Text(
                "終了する繰返し処理がありません。α などの印は、繰返しの行の注釈に書いてください。",
                "There is no such loop to leave. Write a label such as α in a comment on the loop's line.",
            )
            raise PseudocodeError("syntax", cause, at)
        return tree.Break(at, loops[-1][0])
