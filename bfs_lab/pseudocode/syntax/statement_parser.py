"""Parse one-line statements (assignments, calls and phrases), and the header of a `for`."""

import re
from itertools import islice, pairwise, takewhile
from typing import NamedTuple, cast

from ...text.language import Text
from ..errors import PseudocodeError
from ..japanese import lowering, meanings, patterns
from ..paste.source import Token
from . import tree
from .expression_parser import ExpressionParser


class Control(NamedTuple):
    """The header of a `for`. Its operands are one array, or a first value, last value and step."""

    variable: tree.Name
    operands: list[tree.Expression]
    direction: int


def _is_wording(node: tree.Expression) -> bool:
    """Test for a string that cannot stand for a number, as "A" and "12" can."""
    text = node.value if isinstance(node, tree.Constant) else None
    return type(text) is str and not re.fullmatch(r"[A-Za-z]|[-\d.]+", text)


def as_message(node: tree.Expression) -> tree.Expression:
    """In a printed 「"合計は" ＋ n ＋ "円"」, convert each value to text.

    Two values side by side are left alone, because they may be added or joined.
    """
    sums: list[tree.Binary] = []
    first = node
    while isinstance(first, tree.Binary) and first.sign == "+":
        sums.insert(0, first)
        first = first.left
    is_text = [*map(_is_wording, [first, *(part.right for part in sums)])]
    if sums and all(a or b for a, b in pairwise(is_text)):
        sums[0].left = _as_text(first)
        for part in sums:
            part.right = _as_text(part.right)
    return node


def _as_text(node: tree.Expression) -> tree.Expression:
    convert = lowering.shown_as("{}", lowering.core(meanings.to_text))
    return node if _is_wording(node) else cast(tree.Expression, convert(node.at, node))


class StatementParser(ExpressionParser):
    def __init__(self, tokens: list[Token]) -> None:
        super().__init__(tokens)
        # If a program has its own 改行する statements, then 出力する does not end the line.
        self._breaks_lines = any(map(self._is_line_break, range(len(tokens))))

    def _is_line_break(self, place: int) -> bool:
        starts_line = self.tokens[place - 1].kind in ("newline", "end")
        if not starts_line or self.tokens[place].word != "改行":
            return False
        start, self.place = self.place, place
        is_whole_line = self.phrase(patterns.LINE_BREAK) and self.token.kind in ("newline", "end")
        self.place = start
        return bool(is_whole_line)

    def simple(self, at: Token) -> tree.Statement:
        if self._is_line_break(self.place) and self.phrase(patterns.LINE_BREAK):
            return tree.Perform(at, lowering.output(at, []))
        if self.accept("何もしない"):
            return tree.Perform(at, tree.Phrase(at, meanings.nothing, []))
        if at.kind == "mark" and self.accept("出力 ("):
            return self._output_statement(at, self._list(")"), [])
        subject = self.expression()
        if self.accept("←"):
            return self._assignment(tree.Assign(at, subject, self.expression()))
        start = self.place
        if (match := self.phrase(patterns.ACTIONS)) and (
            action := patterns.ACTIONS[match[0]](at, subject, *match[1])
        ):
            statement: tree.Statement = action
            return self._assignment(statement) if isinstance(statement, tree.Assign) else statement
        self.place, operands = start, [subject]
        while self.accept("と", ",") and not self.sees("出力"):
            self.accept(",")
            operands.append(self.expression())
        if printing := self._output(at, operands):
            return printing
        if isinstance(subject, tree.Call) and len(operands) == 1:
            self.accept("を 呼び出す")
            return tree.Perform(at, subject)
        if isinstance(subject, tree.Name) and self.accept("を 呼び出す"):
            return tree.Perform(at, tree.Call(subject.at, None, []))
        if isinstance(subject, tree.Binary) and subject.sign == "=" and not subject.at.is_letter:
            cause = Text("代入は ← で書きます。", "An assignment is written with ←.")
            raise PseudocodeError("syntax", cause, subject.at)
        raise self.stuck(Text("← や「を出力する」", "← or a phrase such as を出力する"))

    def _assignment(self, node: tree.Assign) -> tree.Statement:
        """Turn an assignment to 「aの全ての要素」 into an operation that fills the array."""
        if self.quantifier(node.target) is not meanings.every:
            return node
        if isinstance(node.value, tree.Binary) and node.value.left is node.target:
            cause = Text(
                "全ての要素をまとめて増減することはできません。",
                "Arithmetic cannot be applied to all the elements at once.",
            )
            raise PseudocodeError("syntax", cause, node.at)
        return tree.Perform(node.at, tree.Phrase(node.at, meanings.fill, [node.target, node.value]))

    def _output(self, at: Token, operands: list[tree.Expression]) -> tree.Statement | None:
        start = self.place
        if len(operands) == 1 and self.accept("旨 の メッセージ を 出力", "旨 を 出力"):
            return tree.Perform(at, lowering.announcement(at, operands[0]))
        options: list[str | bool | None] = [True] if self.accept("の 要素") else []
        if self.accept("を") or self.tokens[start - 1].word == "と":
            while match := self.phrase(patterns.OUTPUTS):
                options.append(patterns.OUTPUTS[match[0]])
            if self.accept("出力"):
                return self._output_statement(at, operands, options)
        self.farthest, self.place = max(self.farthest, self.place), start
        return None

    def _output_statement(
        self, at: Token, operands: list[tree.Expression], options: list[str | bool | None]
    ) -> tree.Statement:
        """Build an output statement. `options` are values of patterns.OUTPUTS."""
        separator = next((option for option in options[::-1] if isinstance(option, str)), None)
        ends_line = bool(self.accept("改行 する", ", 改行 する")) or not (
            self._breaks_lines or False in options
        )
        operands = [*map(as_message, operands)]
        of_elements = True in options and len(operands) == 1
        if not of_elements and any(map(self.quantifier, operands)):
            of_elements = True
            operands = [
                operand if self.quantifier(operand) else tree.ArrayLiteral(at, [operand])
                for operand in operands
            ]
        return tree.Perform(at, lowering.output(at, operands, separator, ends_line, of_elements))

    def control(self) -> Control:
        is_bracketed = self.accept("(")
        if match := self.phrase(patterns.TIMES) if self._says_times() else None:
            at = match[1][0].at
            counter = tree.Name(at._replace(kind="name", text=f"回数{at.line}", lemma=""))
            if is_bracketed:
                self._close_bracket(")")
            return Control(counter, [tree.Constant(at, 1), match[1][0], tree.Constant(at, 1)], 1)
        self.accept("変数", "配列")
        first = tree.Name(self.expect_name())
        self.accept("の 値")
        if match := self.phrase(patterns.FOR_EACH):
            control = Control(first, match[1], 0)
        elif (match := self.phrase(patterns.EACH_OF)) and isinstance(match[1][0], tree.Name):
            control = Control(match[1][0], [first], 0)
        else:
            control = self._counting_header(first)
        if is_bracketed:
            self._close_bracket(")")
        return control

    def _says_times(self) -> bool:
        line = takewhile(lambda token: not token.ends_line, islice(self.tokens, self.place, None))
        return any(token.word == "回" for token in line)

    def _counting_header(self, variable: tree.Name) -> Control:
        parts: dict[str, list[tree.Expression]] = {}
        if self.accept("を", "が", "←", "="):
            while match := self.phrase(patterns.LOOPS):
                if (part := patterns.LOOPS[match[0]]) and part in parts:
                    break
                parts[part] = match[1]
        if "beyond" in parts and not parts.keys() & {"last", "down"}:
            one = tree.Constant(variable.at, 1)
            parts["last"] = [tree.Binary(variable.at, "-", parts["beyond"][0], one)]
        match parts.get("step"):
            case [tree.Phrase(meaning=meanings.negative, operands=[tree.Constant()] as size)] if (
                "down" not in parts
            ):
                parts.pop("up", None)  # 「－1 ずつ増やす」
                parts |= {"step": [*size], "down": []}
        if parts.keys() >= {"first", "last"} and not parts.keys() >= {"up", "down"}:
            step = parts.get("step") or [tree.Constant(variable.at, 1)]
            ends = [getattr(parts[end][0], "value", None) for end in ("first", "last")]
            counts_down = type(ends[0]) is type(ends[1]) is int and ends[0] > ends[1]
            if not counts_down or parts.keys() & {"up", "down"}:
                direction = -1 if "down" in parts else 1
                return Control(variable, [*parts["first"], *parts["last"], *step], direction)
        cause = Text(
            "for の制御記述を読めません。例: i を 1 から n まで 1 ずつ増やす",
            "Unknown phrase in this for. A valid one: i を 1 から n まで 1 ずつ増やす",
        )
        at = self.tokens[max(self.place, self.farthest)]
        raise self.failure or PseudocodeError("syntax", cause, at)
