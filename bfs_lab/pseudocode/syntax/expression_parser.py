"""Parse expressions: one method for each level of precedence, lowest first."""

import math
import re
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import pairwise
from typing import cast

from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese import lowering, meanings, patterns
from ..japanese.lexicon import ENGLISH
from ..paste.source import KEYWORDS, UNKNOWN, Token
from ..runtime.division import is_open_division
from ..runtime.operators import BIT_OPERATORS
from ..runtime.values import Bits
from .phrase_parser import PhraseParser
from .tree import (
    ArrayLiteral,
    Binary,
    Call,
    Constant,
    Either,
    Expression,
    Index,
    Member,
    Name,
    Phrase,
    walk,
)

MAX_CHAIN = 200  # The most operations in one expression. Each adds a level to the tree.
_CONSTANTS: dict[str, bool | float | str | None] = {
    **{"true": True, "false": False, "真": True, "偽": False, "未定義": None},
    **{"∞": math.inf, "無限大": math.inf, "空文字列": ""},
}
_ANDS = dict.fromkeys(["and", ", かつ ,", ", かつ", "かつ ,", "かつ", "& &"], "and")
_ORS = dict.fromkeys(["or", ", または ,", ", または", "または ,", "または", "| |"], "or")
_OPPOSITES = {"=": "≠", "≠": "=", "<": "≧", "≧": "<", ">": "≦", "≦": ">"}
_MIRRORED = {"<": ">", ">": "<", "≦": "≧", "≧": "≦"}
_SAME_DIRECTION = {"<": "<≦", "≦": "<≦", ">": ">≧", "≧": ">≧"}
_INTRODUCING_WORDS = ("配列", "変数", "文字列", "手続")  # as in 「配列 data の要素数」
_AFTER_AN_OPERAND = ("が", "を", "と", "から", "まで", "より", "以上", "以下", "未満")
# These phrases bind as tightly as an index, but a reader might apply them to a whole sum.
_MAY_REACH = ("絶対値", "平方根", "倍")


def parse_expression(tokens: list[Token]) -> Expression:
    parser = ExpressionParser([token for token in tokens if token.kind != "newline"])
    expression = parser.expression()
    if parser.token.kind != "end":
        raise parser.stuck(Text("、前の部分とつなぐ記号（. や ＋ など）", "an operator or the end"))
    parser.check_quantifiers()
    return expression


def _is_bits(digits: str) -> bool:
    return bool(re.fullmatch("0[01]+", digits))


def _with_subject(left: Expression, sign: str, right: Expression) -> Expression:
    """Repeat the subject in 「x が 1 または 2」, which means x ＝ 1 or x ＝ 2."""
    if sign != "or" or not isinstance(right, Constant) or type(right.value) is bool:
        return right
    last = left.right if isinstance(left, Binary) and left.sign == "or" else left
    if isinstance(last, Binary) and last.sign == "=" and last.at.is_letter and not last.wording:
        return Binary(last.at, "=", last.left, right)
    return right


class ExpressionParser(PhraseParser):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        self._links = 0  # the number of operations in the current expression
        self._lists: dict[int, tuple[list[Expression], int]] = {}
        self._bracketed: dict[int, tuple[Expression, int]] = {}
        # By node id: each array that stands for its elements, with meanings.some or meanings.every.
        self._quantified: dict[int, tuple[meanings.Meaning, Expression]] = {}
        self._undecided: set[Token] = set()  # each いずれか that no condition has used yet
        self._reaching: dict[
            int, Token
        ] = {}  # by where its operand starts, a phrase that may reach
        self._sums: dict[int, Callable[[Expression], Expression]] = {}  # what to put before it
        bits = (token.text for token in tokens if token.kind == "number" and _is_bits(token.text))
        self._bit_widths = {*map(len, bits)} - {8}  # Eight digits follow the type that is needed.
        self._variables = {a.text for a, b in pairwise(tokens) if b.word == "←"}

    def expression(self) -> Expression:
        waiting, self.waiting = self.waiting, None
        try:
            return self._until(self._chain(self._conjunction, _ORS))
        finally:
            self.waiting = waiting

    def _until(self, condition: Expression) -> Expression:
        """Parse 「…になるまで」: a loop that runs until a condition holds runs while it is false."""
        start, at = self.place, self.token
        if at.lemma and self.phrase(patterns.UNTIL) and self.token.word in (")", "\n", ""):
            return Phrase(at, meanings.negation, [condition])
        self.place = start
        return condition

    def operand(self) -> Expression:
        return self._bit_operations()

    def quantifier(self, node: Expression) -> meanings.Meaning | None:
        return self._quantified.get(id(node), (None,))[0]

    def stuck(self, wanted: Text) -> PseudocodeError:
        """Return the error at this token, or a later one that was found in a phrase's operand."""
        error, failure = self.expected(wanted), self.failure
        is_farther = (
            failure
            and failure.at
            and error.at
            and failure.at.source is error.at.source
            and failure.at.start >= error.at.start
        )
        return failure if failure and is_farther else error

    def check_quantifiers(self) -> None:
        if self._undecided:
            at = min(self._undecided, key=lambda token: token.start)
            self._undecided.clear()
            cause = Text(
                "「いずれか」は、比較する条件の中でだけ使えます。",
                "いずれか can be used only in a comparison.",
            )
            raise PseudocodeError("syntax", cause, at)

    def _conjunction(self) -> Expression:
        return self._chain(self._comparison, _ANDS)

    def _comparison(self) -> Expression:
        left = self._bit_operations()
        if pair := self._second_subject():
            start, first = self.place, self._predicate(left)
            self.place = start
            return Binary(left.at, pair[0], first, self._predicate(pair[1]))
        if self.sees("の 要素 が 全て") or self.sees("が 全て"):
            self.accept("の 要素")
            left = self._quantify(left, meanings.every)
        return self._predicate(left)

    def _second_subject(self) -> tuple[str, Expression] | None:
        """Parse 「と b」 in 「a と b がともに 0」. Return "and" or "or", and the second subject b."""
        start = self.place
        if self.sees("と") and (match := self.phrase(patterns.PAIRS)):
            says_both = self.sees("が 全て") or self.tokens[self.place - 1].word == "両方"
            if self.sees("が") and (says_both or patterns.PAIRS[match[0]] == "or"):
                return patterns.PAIRS[match[0]], match[1][0]
        self.place = start
        return None

    def _predicate(self, left: Expression) -> Expression:
        at = self.token
        if sign := self.accept(*_OPPOSITES):
            middle = self._bit_operations()
            left = self._build_comparison(at, sign, left, middle)
            if further := self.accept(*_SAME_DIRECTION.get(sign, ())):  # 1 ≦ x ≦ 3
                left = Binary(at, "and", left, Binary(at, further, middle, self._bit_operations()))
        elif at.lemma and (match := self.phrase(patterns.CONDITIONS)):
            self.accept("である")
            meaning, is_negated = patterns.CONDITIONS[match[0]], self.accept("ない")
            if isinstance(meaning, str):
                sign = _OPPOSITES[meaning] if is_negated else meaning
                left = self._build_comparison(at, sign, left, match[1][0])
            else:
                left = self._condition(meaning(at, left, *match[1]), bool(is_negated))
        if self.accept(*patterns.NEGATIONS):
            left = Phrase(at, meanings.negation, [left])
        self.accept("である")
        self.accept("間", "の 間")
        return left

    def _condition(self, node: Expression, is_negated: bool) -> Expression:
        if isinstance(node, Binary) and node.sign in _OPPOSITES and not node.wording:
            sign = _OPPOSITES[node.sign] if is_negated else node.sign
            return self._build_comparison(node.at, sign, node.left, node.right)
        subject = node.wording.operands[0] if node.wording else None
        if isinstance(node, Phrase) and node.meaning is meanings.contains:
            self._undecided.discard(node.operands[0].at)
        elif subject and self.quantifier(subject):
            cause = Text(
                "「全て」や「いずれか」と組み合わせられるのは、等しいかどうかと大小の比較だけです。",
                "全て and いずれか can be used only in a comparison such as ＝ or ＜.",
            )
            raise PseudocodeError("syntax", cause, node.at)
        return Phrase(node.at, meanings.negation, [node]) if is_negated else node

    def _build_comparison(
        self, at: Token, sign: str, left: Expression, right: Expression
    ) -> Expression:
        mirrored = _MIRRORED.get(sign, sign)
        for items, value, its_sign in ((left, right, sign), (right, left, mirrored)):
            if quantifier := self.quantifier(items):
                self._undecided.discard(items.at)
                return lowering.compare_elements(at, quantifier, items, its_sign, value)
        return Binary(at, sign, left, right)

    def _bit_operations(self) -> Expression:
        left = self._sum()
        first = self.token.text
        while (at := self.token) and (sign := self.accept(*BIT_OPERATORS)):
            if sign != first:  # The notation gives these no precedence, so we do not guess.
                cause = Text(
                    "{} と {} のどちらが先か、( ) で示してください。",
                    "Use ( ) to show whether {} or {} comes first.",
                )
                raise PseudocodeError("syntax", cause.fill(first, sign), at)
            self._count_operation()
            left = Binary(at, sign, left, self._sum())
        return left

    def _sum(self) -> Expression:
        start = self.place
        node = self._product()
        # In 「a の絶対値 ＋ b の絶対値」, the first phrase shows that each term has its own.
        has_phrase = start in self._reaching
        while (at := self.token) and (sign := self.accept("+", "-")):
            self._count_operation()
            start = self.place
            longer: Expression = Binary(at, sign, node, self._product())
            if (phrase := self._reaching.get(start)) and not (
                has_phrase and self._is_repeated(phrase, node)
            ):
                whole = self._term_again(start, partial(Binary, at, sign, node))
                longer = Either(phrase, f"reach@{phrase.line}", longer, whole)
                # Both readings hold the same parts, so nested ones could double the tree each time.
                for part in walk(whole):
                    if isinstance(part, Either):
                        self._count_operation()
            node = longer
        return node

    def _is_repeated(self, phrase: Token, earlier: Expression) -> bool:
        """Test whether the terms before this one have a phrase that begins with the same word."""
        return any(
            isinstance(part, Expression) and part.at.word == phrase.word for part in walk(earlier)
        )

    def _term_again(self, start: int, add: Callable[[Expression], Expression]) -> Expression:
        """Parse a term again, and give its first phrase the whole sum as the operand."""
        self.place, self._sums[start], links = start, add, self._links
        node = self._product()
        self._links = links
        return node

    def _reached(self, node: Expression, start: int, at: Token) -> Expression:
        """Note a phrase on the operand that begins at `start`, and return what it applies to."""
        self._reaching.setdefault(start, at)
        return self._sums.pop(start)(node) if start in self._sums else node

    def _chain(self, operand: Callable[[], Expression], signs: dict[str, str]) -> Expression:
        left = operand()
        while (at := self.token) and (sign := self.accept(*signs)):
            self._count_operation()
            left = Binary(at, signs[sign], left, _with_subject(left, signs[sign], operand()))
        return left

    def _product(self) -> Expression:
        start = self.place
        left = self._suffixes(self._unary(), start)
        while (at := self.token) and (sign := self.accept("×", "÷", "mod", "div")):
            self._count_operation()
            right = self._unary()
            if sign != "÷" and is_open_division(right) and any(map(self.sees, patterns.DIVISIONS)):
                right = self._suffixes(right, None)  # a × (b ÷ c)の商
            left = self._suffixes(Binary(at, "商" if sign == "div" else sign, left, right), start)
        return left

    def _unary(self) -> Expression:
        at = self.token
        if sign := self.accept(*patterns.PREFIXES):
            with self.nested():
                return Phrase(at, patterns.PREFIXES[sign], [self._unary()])
        start = self.place
        return self._suffixes(self._primary(), start, after_product=False)

    def _suffixes(
        self, node: Expression, start: int | None, after_product: bool = True
    ) -> Expression:
        """Parse indexes, members and phrases. `after_product` also allows patterns.OPERATIONS.

        `start` is where the node begins, if that may be the beginning of a term.
        """
        if start is not None and self._bracketed.get(start, (None, 0))[1] == self.place:
            start = None  # In 「s ＋ (a － b) の絶対値」, the brackets show the operand.
        while True:
            if self.accept("[ ]"):
                longer = self._quantify(node, meanings.every)
            elif self.accept("["):
                for number in self._list("]", may_be_empty=False):
                    node = Index(number.at, node, number)
                longer = node
            elif self.accept("."):
                longer = self._member(node)
            elif (
                self.token.is_letter
                and not self.is_awaited()
                and (phrase := self._japanese_suffix(node, start, after_product))
            ):
                longer = phrase
            else:
                return node
            node = longer
            self._count_operation()

    def _member(self, owner: Expression) -> Expression:
        name = self.expect_name()
        return Call(name, owner, self._list(")")) if self.accept("(") else Member(name, owner)

    def _japanese_suffix(
        self, node: Expression, start: int | None, after_product: bool
    ) -> Expression | None:
        at = self.token
        if after_product and (words := self.accept(*patterns.DIVISIONS)):
            return self._division(node, words, at)
        if after_product and (match := self.phrase(patterns.OPERATIONS)):
            node = node if start is None else self._reached(node, start, at)
            return lowering.with_open_rounding(patterns.OPERATIONS[match[0]](at, node, *match[1]))
        if not self.sees("の") or (self.sees("の いずれか") and self._follows_a_pair()):
            return None
        for table, quantifier in ((patterns.SOME, meanings.some), (patterns.EVERY, meanings.every)):
            if self.phrase(table):
                return self._quantify(node, quantifier)
        if match := self.phrase(patterns.VALUES):
            if start is not None and match[0].endswith(_MAY_REACH):
                node = self._reached(node, start, at)
            return cast(Expression, patterns.VALUES[match[0]](at, node, *match[1]))
        following = self.tokens[self.place + 1]
        if following.kind == "name" and not self._opens_another_phrase():
            self.advance()
            return self._member(node)  # stateのboard
        return None

    def _follows_a_pair(self) -> bool:
        """Test for 「3 と 5 のいずれか」, which means one of two values and not an array's element."""
        return self.tokens[self.place - 2].word == "と" and not self.sees("の いずれか の")

    def _opens_another_phrase(self) -> bool:
        """Test whether 「の name」 starts a phrase, as in 「のi番目に」, instead of naming a member."""
        start, name = self.place, self.tokens[self.place + 1]
        is_taken = self.phrase(patterns.ACTIONS) or (
            name.lemma and (self.phrase(patterns.OPERATIONS) or self.accept(*patterns.DIVISIONS))
        )
        self.place = start
        return bool(is_taken) or name.text in KEYWORDS

    def _quantify(self, array: Expression, quantifier: meanings.Meaning) -> Expression:
        node = copy(array)
        self._quantified[id(node)] = quantifier, node
        if quantifier is meanings.some:
            self._undecided.add(node.at)
        return node

    def _division(self, node: Expression, words: str, at: Token) -> Expression:
        if not is_open_division(node):
            cause = Text("「{}」の前には X ÷ Y が必要です。", "{} needs X ÷ Y before it.")
            raise PseudocodeError("syntax", cause.fill(words.replace(" ", "")), at)
        return Binary(node.at, patterns.DIVISIONS[words], node.left, node.right)

    def _primary(self) -> Expression:
        if not self.starts_expression():
            raise self.expected(Text("値（名前、数、式）", "a value"))
        if self._has_introducing_word():
            self.advance()
        if self.token.kind == "mark" and (at := self.token) and self.accept("要素数"):
            if not (match := self.phrase(patterns.SIZED)):
                raise self.expected(Text("「要素数が n の配列」", "要素数が n の配列"))
            return patterns.unfilled(at, *match[1])
        start, at = self.place, self.advance()
        word = at.word
        if at.kind == "name":
            word = "" if at.text in self._variables or at.lemma else ENGLISH.get(at.text, at.text)
        if word in _CONSTANTS:
            return Constant(at, _CONSTANTS[word])
        if word == "空配列":
            return ArrayLiteral(at, [])
        if at.kind == "number" and _is_bits(at.text):
            number = int(at.text, 2)  # Only eight bits have a type of their own.
            return Constant(at, Bits(number) if len(at.text) == 8 else number)
        if at.kind == "number" and len(at.text) in self._bit_widths and not at.text.strip("01"):
            return Either(at, "digits", Constant(at, int(at.text)), Constant(at, int(at.text, 2)))
        if at.kind == "number":
            return Constant(at, float(at.text) if "." in at.text else int(at.text))
        if at.kind == "string":
            return Constant(at, at.text)
        if at.kind == "name" or at.is_letter:
            return self._call(at) if self.accept("(") else Name(at)
        if start not in self._bracketed:
            node = self._array(at) if at.text == "{" else self._parenthesized(at)
            self._bracketed[start] = node, self.place
        node, self.place = self._bracketed[start]
        return node

    def _has_introducing_word(self) -> bool:
        """Test whether a word such as 配列 or `new` only introduces the name after it."""
        token = self.token
        is_japanese = token.kind == "mark" and token.lemma in _INTRODUCING_WORDS
        if token.text != "new" and not is_japanese:
            return False
        following = self.tokens[self.place + 1]
        return following.kind in ("name", "string") and following.text not in KEYWORDS

    def _call(self, at: Token) -> Expression:
        arguments = self._list(")")
        is_operator = at.text == "mod" and len(arguments) == 2
        return Binary(at, "mod", *arguments) if is_operator else Call(at, None, arguments)

    def _parenthesized(self, at: Token) -> Expression:
        first, *others = self._list(")", may_be_empty=False)
        return ArrayLiteral(at, [first, *others]) if others else first  # a pair, (x, y)

    def _array(self, at: Token) -> Expression:
        if self.accept("}"):
            return ArrayLiteral(at, [])
        links = self._links
        elements = [self.expression()]
        if self.token.lemma and (match := self.phrase(patterns.ARRAYS)):
            self._close_bracket("}")
            built: Expression = patterns.ARRAYS[match[0]](at, *elements, *match[1])
            return built
        while self.accept(","):
            self._links = links  # The elements of an array do not add to the tree's depth.
            elements.append(self.expression())
        self._close_bracket("}")
        return ArrayLiteral(at, elements)

    def _list(self, closer: str, may_be_empty: bool = True) -> list[Expression]:
        """Parse a list only once, so that both readings of a term hold the same arguments."""
        if (start := self.place) not in self._lists:
            self._lists[start] = self._new_list(closer, may_be_empty), self.place
        expressions, self.place = self._lists[start]
        return expressions

    def _new_list(self, closer: str, may_be_empty: bool) -> list[Expression]:
        if may_be_empty and self.accept(closer):
            return []
        expressions = [self.expression()]
        while self.accept(","):
            expressions.append(self.expression())
        self._close_bracket(closer)
        return expressions

    def _close_bracket(self, closer: str) -> None:
        if not self.accept(closer):
            raise self.stuck(Text(closer, closer))

    def starts_expression(self) -> bool:
        token = self.token
        if token.kind != "mark":
            return token.kind in ("number", "string") or (
                token.kind == "name" and (token.text not in KEYWORDS or self.sees("mod ("))
            )
        if token.lemma == UNKNOWN:  # This is an undeclared name, or else part of a phrase.
            before, after = self.tokens[self.place - 1], self.tokens[self.place + 1]
            return before.word != "の" and (not after.is_letter or after.word in _AFTER_AN_OPERAND)
        if token.word == "要素数":
            return self.tokens[self.place - 1].word == "←"
        opens_a_value = token.word in ("(", "{", "+", "-", "空配列", *_CONSTANTS)
        return opens_a_value or self._has_introducing_word()

    def _count_operation(self) -> None:
        self._links += 1
        if self._links > MAX_CHAIN:
            cause = Text(
                "式が長すぎます（演算は {} 個まで）。",
                "An expression may have at most {} operations.",
            )
            raise PseudocodeError("limit", cause.fill(MAX_CHAIN), self.token)
