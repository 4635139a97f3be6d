"""A candidate's answer to a blank, read as IPA notation and made ready to run."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from exam_ap_r7 import createGoal

from ....pseudocode.errors import PseudocodeError
from ....pseudocode.paste.source import Source, Token
from ....pseudocode.runtime.evaluator import Evaluator, Variable
from ....pseudocode.runtime.machine import Limits, Machine
from ....pseudocode.runtime.type_checks import wrong_type
from ....pseudocode.runtime.values import ANY, INTEGER, Type, Value
from ....pseudocode.syntax import tree
from ....pseudocode.syntax.expression_parser import parse_expression
from ....pseudocode.syntax.lexer import texts_of, tokenize
from ....text.language import Text
from ..blanks import PAPER_BLANKS, Blank
from ..library import RESULT_TYPES, VARIABLES, exam_library

MAX_LENGTH = 200

_LIMITS = Limits(steps=50_000, array_size=100)  # an answer needs no large array
_MAX_SIZE = 5
# What an IME gives for the keys [, ] and the full stop. No answer has a use for a string.
_IME_SIGNS = str.maketrans("「」｢｣。｡", "[][]..")


def as_meant(text: str) -> str:
    return text.rstrip().rstrip("。｡;；").translate(_IME_SIGNS)


class Answer:
    """Raises PseudocodeError if the text cannot be read, or names something that does not exist."""

    def __init__(self, label: str, text: str, blank: Blank | None = None) -> None:
        """`blank` is for one that the paper does not have."""
        self.label, self.text, self.blank = label, text, blank or PAPER_BLANKS[label]
        if len(text) > MAX_LENGTH:
            cause = Text("解答が長すぎます（上限 {} 文字）。", "An answer may have {} characters.")
            raise PseudocodeError("limit", cause.fill(MAX_LENGTH))
        self._machine = Machine(_LIMITS, 1, lambda line: None)
        self._evaluator = _evaluator(self._machine)
        tokens = tokenize(Source(as_meant(text)))
        words = [token.text for token in tokens if token.text.strip()]
        self.is_official = words == texts_of(self.blank.official)
        self._refuse_class_names(tokens)
        self._node = parse_expression(self._after_receiver(tokens))
        self._evaluate = self._evaluator.compile_as(self._node, self.blank.type, False)

    def _refuse_class_names(self, tokens: list[Token]) -> None:
        for name, following in pairwise(tokens):
            if name.text in self._evaluator.library.classes and following.text != "(":
                cause = Text(
                    "{} はクラス（型）の名前で、値の入った変数ではありません。",
                    "{} names a class. It is no variable, and holds nothing.",
                )
                raise PseudocodeError("undefined-name", cause.fill(name.text), name)

    def _after_receiver(self, tokens: list[Token]) -> list[Token]:
        receiver, first = self.blank.receiver, tokens[0]
        if not receiver:
            return tokens
        if first.text in (receiver, "."):
            cause = Text(
                "「{}.」は空欄の前に書かれています。その続きだけを答えてください。",
                "{}. is already printed before the blank. Give only what follows it.",
            )
            raise PseudocodeError("syntax", cause.fill(receiver), first)
        if first.kind != "name" or (tokens[1:] and tokens[1].lemma):
            cause = Text(
                "この空欄は「{}.」の続きです。メソッドの名前から書き始めます。",
                "This blank follows `{}.`, so it begins with a method's name.",
            )
            raise PseudocodeError("syntax", cause.fill(receiver), first)
        dot = first._replace(kind="mark", text=".", lemma="")
        return [dot._replace(kind="name", text=receiver), dot, *tokens]

    def restart(self) -> None:
        self._machine.steps_left = _LIMITS.steps

    def value(self, variables: dict[str, Any]) -> Value:
        try:
            value = self._evaluate(_frame(variables))
        except PseudocodeError as error:
            raise (error.kind == "wrong-type" and self._mismatch()) or error from None
        wanted = self.blank.type
        if wanted != ANY and value is None:
            raise wrong_type(wanted.text(), None)
        if wanted == ANY and not isinstance(self._node, tree.Call):
            raise wrong_type(Text("メソッドの呼出し", "a method call"), value)
        return self._evaluator.library.export(value)

    def operands(self, variables: dict[str, Any], *more: str) -> dict[str, Value]:
        """The values of `more`, and of the variables, members and elements that the answer reads."""
        from ....pseudocode.syntax.printer import expression_text

        nodes = [*(parse_expression(tokenize(Source(text))) for text in more), *_places(self._node)]
        values = {}
        for node in nodes:
            with suppress(PseudocodeError):
                values[expression_text(node)] = self._evaluator.compile(node)(_frame(variables))
        return values

    def _mismatch(self) -> PseudocodeError | None:
        """By the declarations, which name a type better than the value that it fails on does."""
        from ....pseudocode.syntax.printer import expression_text

        for place, node, wanted in self._wishes():
            if (given := self._evaluator.type_of(node)) not in (wanted, ANY):
                cause = Text(
                    "{}に書けるのは「{}」ですが、{} は「{}」です。",
                    "{} must be of type {}, but {} is of type {}.",
                )
                cause = cause.fill(place, _named(wanted), expression_text(node), _named(given))
                return PseudocodeError("wrong-type", cause, node.at)
        return None

    def _wishes(self) -> Iterator[tuple[Text, tree.Expression, Type]]:
        library = self._evaluator.library
        for call in (node for node in tree.walk(self._node) if isinstance(node, tree.Call)):
            name, owner = call.at.text, call.owner and self._evaluator.declared_class(call.owner)
            function = (owner.methods if owner else library.functions).get(name)
            for argument, wanted in zip(
                call.arguments, function.parameters if function else (), strict=False
            ):
                yield Text("{} の引数", "The argument of {}").fill(name), argument, wanted
        if self.blank.type != ANY:
            yield Text("この空欄", "This blank"), self._node, self.blank.type


def _frame(variables: dict[str, Any]) -> list[Value]:
    return [None, *map(variables.get, VARIABLES)]


def _named(kind: Type) -> Text:
    return Text(kind.text().ja.replace("の配列の", "配列の"), kind.text().en)


def _places(node: tree.Expression) -> Iterator[tree.Expression]:
    """The whole ones: state.space[1], but not state. One that holds a call might change something."""
    is_place = isinstance(node, tree.Name | tree.Member | tree.Index)
    if is_place and not any(isinstance(each, tree.Call) for each in tree.walk(node)):
        yield node
        return
    for part in vars(node).values():
        for each in part if type(part) is list else [part]:
            yield from _places(each) if isinstance(each, tree.Expression) else ()


def type_of(text: str) -> Type:
    """Of a part of Figure 7, by the declarations and Table 2."""
    node = parse_expression(tokenize(Source(text)))
    if isinstance(node, tree.Call):
        return RESULT_TYPES[node.at.text]
    declared = _evaluator(Machine(_LIMITS, 1, lambda line: None)).type_of(node)
    return INTEGER if declared == ANY else declared  # all that it calculates is integers


def _evaluator(machine: Machine) -> Evaluator:
    # Inside an answer, printing does nothing, and nothing is left to chance.
    library = exam_library(lambda size: createGoal(size), lambda state: None, _MAX_SIZE)
    del library.functions["createStart"]
    variables = {
        name: Variable(slot, kind) for slot, (name, kind) in enumerate(VARIABLES.items(), 1)
    }
    return Evaluator(machine, library, variables)
