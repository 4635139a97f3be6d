"""Parse expressions: one method for each level of precedence, lowest first."""

import math
import re
from collections.abc import Callable, Iterable

from ..text.language import Text
from . import phrases
from .cursor import Cursor
from .errors import PseudocodeError
from .operators import BIT_OPERATORS
from .source import Token
from .tree import ArrayLiteral, Binary, Call, Constant, Expression, Index, Member, Name, Phrase
from .values import Bits

MAX_CHAIN = 200  # operators and phrases in one expression: each is a level of the tree
KEYWORDS = {"if", "elseif", "else", "endif", "while", "endwhile", "do", "for", "endfor", "return"}
KEYWORDS |= {"and", "or", "mod"}
_CONSTANTS = {"true": True, "false": False, "未定義": None, "∞": math.inf}
_ANDS = dict.fromkeys(["and", ",かつ,", ",かつ", "かつ,", "かつ"], "and")
_ORS = dict.fromkeys(["or", ",または,", ",または", "または,", "または", "又は"], "or")
_SUFFIXES = [*phrases.FILLERS, *phrases.VALUES, *phrases.ROUNDINGS, *phrases.DIVISIONS]


def parse_expression(tokens: list[Token]) -> Expression:
    parser = ExpressionParser([token for token in tokens if token.kind != "newline"])
    expression = parser.expression()
    if parser.token.kind != "end":
        raise parser.expected(Text("演算子か式の終わり", "an operator or the end"))
    return expression


def _is_division(node: Expression) -> bool:
    return isinstance(node, Binary) and node.sign == "÷"


class ExpressionParser(Cursor):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._links = 0
        self._reserved = ""  # words that an enclosing phrase is waiting for
        # Phrases that begin alike would each parse the same operand, and so would those inside it.
        self._operands: dict[tuple[int, str], tuple[Expression, int]] = {}
        self._bracketed: dict[int, tuple[Expression, int]] = {}

    def known_phrases(self) -> Iterable[str]:
        return [*_SUFFIXES, *phrases.CONDITIONS]

    def expression(self) -> Expression:
        reserved, self._reserved = self._reserved, ""
        left = self._chain(self._conjunction, _ORS)
        self._reserved = reserved
        return left

    def _conjunction(self) -> Expression:
        return self._chain(self._comparison, _ANDS)

    def _comparison(self) -> Expression:
        left = self._bit_operations()
        at = self.token
        if sign := self.accept(*"=≠<≦>≧"):
            left = Binary(at, sign, left, self._bit_operations())
        elif match := self.phrase(phrases.CONDITIONS):
            meaning, operands = phrases.CONDITIONS[match[0]], match[1]
            if isinstance(meaning, str):
                left = Binary(at, meaning, left, operands[0])
            else:
                left = Phrase(at, meaning, [left, *operands])
        if self.accept(*phrases.NEGATIONS):
            return Phrase(at, phrases.PREFIXES["not"], [left])
        return left

    def _bit_operations(self) -> Expression:
        left = self._sum()
        first = self.token.text
        while (at := self.token) and (sign := self.accept(*BIT_OPERATORS)):
            if sign != first:  # the notation does not rank these, so no order may be guessed
                cause = Text(
                    "{} と {} のどちらが先か、( ) で示してください。",
                    "Say with ( ) whether {} or {} comes first.",
                )
                raise PseudocodeError("syntax", cause.fill(first, sign), at)
            self._link()
            left = Binary(at, sign, left, self._sum())
        return left

    def _sum(self) -> Expression:
        return self._chain(self._product, {"+": "+", "-": "-"})

    def _chain(self, operand: Callable[[], Expression], signs: dict[str, str]) -> Expression:
        left = operand()
        while (at := self.token) and (sign := self.accept(*signs)):
            self._link()
            left = Binary(at, signs[sign], left, operand())
        return left

    def _product(self) -> Expression:
        left = self._suffixes(self._unary())
        while (at := self.token) and (sign := self.accept("×", "÷", "mod")):
            self._link()
            right = self._unary()
            if sign != "÷" and _is_division(right) and any(map(self.sees, phrases.DIVISIONS)):
                right = self._suffixes(right)  # a × (b ÷ c)の商
            left = self._suffixes(Binary(at, sign, left, right))
        return left

    def _unary(self) -> Expression:
        at = self.token
        if sign := self.accept(*phrases.PREFIXES):
            with self.nested():
                return Phrase(at, phrases.PREFIXES[sign], [self._unary()])
        return self._suffixes(self._primary(), closing=False)

    def _suffixes(self, node: Expression, closing: bool = True) -> Expression:
        """With `closing`, also the phrases that take a whole product."""
        while True:
            at = self.token
            if self.accept("["):
                for number in self._list("]", may_be_empty=False):
                    node = Index(number.at, node, number)
            elif self.accept("."):
                name = self.expect_name()
                node = Call(name, node, self._list(")")) if self.accept("(") else Member(name, node)
            elif not self.sees("の") or (self._reserved and self.sees(self._reserved)):
                return node
            elif self.accept(*phrases.FILLERS):
                continue
            elif closing and (words := self.accept(*phrases.DIVISIONS)):
                node = self._division(node, words, at)
            elif closing and (words := self.accept(*phrases.ROUNDINGS)):
                node = Phrase(at, phrases.ROUNDINGS[words], [node])
            elif match := self.phrase(phrases.VALUES):
                node = Phrase(at, phrases.VALUES[match[0]], [node, *match[1]])
            else:
                return node
            self._link()

    def _division(self, node: Expression, words: str, at: Token) -> Expression:
        if not (isinstance(node, Binary) and node.sign == "÷"):
            cause = Text("「{}」の前には X ÷ Y が必要です。", "{} needs X ÷ Y before it.")
            raise PseudocodeError("syntax", cause.fill(words), at)
        return Binary(node.at, phrases.DIVISIONS[words], node.left, node.right)

    def _primary(self) -> Expression:
        start, at = self.place, self.token
        if not self.starts_expression():
            raise self.expected(Text("値（名前、数、式）", "a value"))
        if words := self.accept(*_CONSTANTS):
            return Constant(at, _CONSTANTS[words])
        self.advance()
        if at.kind == "number" and re.fullmatch("0[01]{7}", at.text):
            return Constant(at, Bits(int(at.text, 2)))
        if at.kind == "number":
            return Constant(at, float(at.text) if "." in at.text else int(at.text))
        if at.kind == "string":
            return Constant(at, at.text)
        if at.kind == "name":
            return Call(at, None, self._list(")")) if self.accept("(") else Name(at)
        if start not in self._bracketed:
            node = self._array(at) if at.text == "{" else self._enclosed()
            self._bracketed[start] = node, self.place
        node, self.place = self._bracketed[start]
        return node

    def _enclosed(self) -> Expression:
        node = self.expression()
        self.expect(")")
        return node

    def _array(self, at: Token) -> Expression:
        if self.accept("}"):
            return ArrayLiteral(at, [])
        links = self._links
        elements = [self.expression()]
        if match := self.phrase(phrases.ARRAYS):
            self.expect("}")
            return Phrase(at, phrases.ARRAYS[match[0]], [*elements, *match[1]])
        while self.accept(","):
            self._links = links  # a long array is wide, not deep
            elements.append(self.expression())
        self.expect("}")
        return ArrayLiteral(at, elements)

    def _list(self, closer: str, may_be_empty: bool = True) -> list[Expression]:
        if may_be_empty and self.accept(closer):
            return []
        expressions = [self.expression()]
        while self.accept(","):
            expressions.append(self.expression())
        self.expect(closer)
        return expressions

    def starts_expression(self) -> bool:
        if self.token.kind == "mark":
            return any(map(self.sees, ["(", "{", "+", "-", *_CONSTANTS]))
        return self.token.kind in ("number", "string") or (
            self.token.kind == "name" and self.token.text not in KEYWORDS
        )

    def phrase(self, templates: Iterable[str]) -> tuple[str, list[Expression]] | None:
        """Step over the longest template that fits here, and return it with its operands."""
        start = farthest = self.place
        best = None
        for template in templates:
            self.place = start
            operands = self._fit(template)
            if operands is not None and self.place > farthest:
                best, farthest = (template, operands), self.place
        self.place = farthest
        return best

    def _fit(self, template: str) -> list[Expression] | None:
        first, *rest = template.split("{}")
        if first and not self.accept(first):
            return None
        operands = []
        for words in rest:
            self.accept(",")  # as in 「1からnまで，1ずつ」
            if not self.starts_expression():
                return None
            operands.append(self._operand(words if words.startswith("の") else ""))
            if words and not self.accept(words):
                return None
        return operands

    def _operand(self, reserved: str) -> Expression:
        key = self.place, reserved
        if key not in self._operands:
            outer, self._reserved = self._reserved, reserved
            with self.nested():
                self._operands[key] = self._bit_operations(), self.place
            self._reserved = outer
        node, self.place = self._operands[key]
        return node

    def _link(self) -> None:
        self._links += 1
        if self._links > MAX_CHAIN:
            cause = Text(
                "式が長すぎます（演算は {} 個まで）。", "An expression may have {} operations."
            )
            raise PseudocodeError("limit", cause.fill(MAX_CHAIN), self.token)
