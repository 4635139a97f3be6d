"""Parse a candidate's answer to a blank, and evaluate it inside Figure 7."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from exam_ap_r7 import createGoal

from ....judge.judgement import Judgement
from ....pseudocode.errors import PseudocodeError
from ....pseudocode.paste.source import Source, Token
from ....pseudocode.runtime.evaluator import Evaluator, Variable
from ....pseudocode.runtime.machine import Limits, Machine
from ....pseudocode.runtime.type_checks import wrong_type
from ....pseudocode.runtime.values import ANY, INTEGER, Type, Value
from ....pseudocode.syntax import tree
from ....pseudocode.syntax.expression_parser import parse_expression
from ....pseudocode.syntax.lexer import texts_of, tokenize
from ....pseudocode.syntax.printer import expression_text
from ....text.language import Text
from ....text.words import IME_SIGNS
from ..blanks import PAPER_BLANKS, Blank
from ..library import RESULT_TYPES, VARIABLES, exam_library

MAX_LENGTH = 200
OFFICIAL = Judgement("official", Text("IPA の解答例と同じです。", "This is IPA's answer."))

_LIMITS = Limits(steps=50_000, array_size=100)  # an answer needs no large array
_MAX_SIZE = 5
# A Japanese IME types these for [, ] and the full stop. No answer needs them as string quotes.


def fix_punctuation(text: str) -> str:
    """Drop a final full stop or semicolon, and replace an IME's signs with ASCII ones."""
    return text.rstrip().rstrip("。｡;；").translate(IME_SIGNS)


class Answer:
    """A compiled answer. Bad syntax or an unknown name raises PseudocodeError."""

    def __init__(self, label: str, text: str, blank: Blank | None = None) -> None:
        """Compile the text. Pass `blank` for a practice blank, which is not in the paper."""
        self.label, self.text, self.blank = label, text, blank or PAPER_BLANKS[label]
        if len(text) > MAX_LENGTH:
            cause = Text(
                "解答が長すぎます（上限 {} 文字）。", "An answer may have at most {} characters."
            )
            raise PseudocodeError("limit", cause.fill(MAX_LENGTH))
        self._machine = Machine(_LIMITS, 1, lambda line: None)
        self._evaluator = _evaluator(self._machine)
        tokens = tokenize(Source(fix_punctuation(text)))
        words = [token.text for token in tokens if token.text.strip()]
        self.is_official = words == texts_of(self.blank.official)
        self._refuse_class_names(tokens)
        self._node = parse_expression(self._with_receiver(tokens))
        self._evaluate = self._evaluator.compile_as(self._node, self.blank.type, False)

    def _refuse_class_names(self, tokens: list[Token]) -> None:
        for name, following in pairwise(tokens):
            if name.text in self._evaluator.library.classes and following.text != "(":
                cause = Text(
                    "{} はクラス（型）の名前で、値の入った変数ではありません。",
                    "{} is the name of a class (a type), not a variable that holds a value.",
                )
                raise PseudocodeError("undefined-name", cause.fill(name.text), name)

    def _with_receiver(self, tokens: list[Token]) -> list[Token]:
        receiver, first = self.blank.receiver, tokens[0]
        if not receiver:
            return tokens
        if first.text in (receiver, "."):
            cause = Text(
                "「{}.」は空欄の前に書かれています。その続きだけを答えてください。",
                "`{}.` is already printed before the blank. Write only what comes after it.",
            )
            raise PseudocodeError("syntax", cause.fill(receiver), first)
        if first.kind != "name" or (tokens[1:] and tokens[1].lemma):
            cause = Text(
                "この空欄は「{}.」の続きです。メソッドの名前から書き始めます。",
                "This blank comes after `{}.`, so the answer begins with a method name.",
            )
            raise PseudocodeError("syntax", cause.fill(receiver), first)
        dot = first._replace(kind="mark", text=".", lemma="")
        return [dot._replace(kind="name", text=receiver), dot, *tokens]

    def restart(self) -> None:
        """Reset the step limit for a new run."""
        self._machine.steps_left = _LIMITS.steps

    def value(self, variables: dict[str, Any]) -> Value:
        """Evaluate the answer with the current values of Figure 7's variables."""
        try:
            value = self._evaluate(_frame(variables))
        except PseudocodeError as error:
            clearer = self._declared_type_error() if error.kind == "wrong-type" else None
            raise clearer or error from None
        wanted = self.blank.type
        if wanted != ANY and value is None:
            raise wrong_type(wanted.text(), None)
        if wanted == ANY and not isinstance(self._node, tree.Call):
            raise wrong_type(Text("メソッドの呼出し", "a method call"), value)
        return self._evaluator.library.export(value)

    def operands(self, variables: dict[str, Any], *more: str) -> dict[str, Value]:
        """Evaluate the expressions in `more`, and each variable that the answer reads."""
        nodes = [
            *(parse_expression(tokenize(Source(text))) for text in more),
            *_variables_read(self._node),
        ]
        values = {}
        for node in nodes:
            with suppress(PseudocodeError):
                values[expression_text(node)] = self._evaluator.compile(node)(_frame(variables))
        return values

    def _declared_type_error(self) -> PseudocodeError | None:
        """Describe a type error by the declared types, which is clearer than showing a value."""
        for place, node, wanted in self._required_types():
            if (given := self._evaluator.type_of(node)) not in (wanted, ANY):
                cause = Text(
                    "{}に書けるのは「{}」ですが、{} は「{}」です。",
                    "{} must be of type {}, but {} is of type {}.",
                )
                cause = cause.fill(
                    place, _type_name(wanted), expression_text(node), _type_name(given)
                )
                return PseudocodeError("wrong-type", cause, node.at)
        return None

    def _required_types(self) -> Iterator[tuple[Text, tree.Expression, Type]]:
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


def _type_name(kind: Type) -> Text:
    return Text(kind.text().ja.replace("の配列の", "配列の"), kind.text().en)


def _variables_read(node: tree.Expression) -> Iterator[tree.Expression]:
    """Yield state.space[1] but not `state` alone. Calls are skipped: they may have effects."""
    is_place = isinstance(node, tree.Name | tree.Member | tree.Index)
    if is_place and not any(isinstance(child, tree.Call) for child in tree.walk(node)):
        yield node
        return
    for field in vars(node).values():
        for child in field if type(field) is list else [field]:
            yield from _variables_read(child) if isinstance(child, tree.Expression) else ()


def type_of(text: str) -> Type:
    """Find the type of an expression of Figure 7, from the declarations and Table 2."""
    node = parse_expression(tokenize(Source(text)))
    if isinstance(node, tree.Call):
        return RESULT_TYPES[node.at.text]
    declared = _evaluator(Machine(_LIMITS, 1, lambda line: None)).type_of(node)
    return INTEGER if declared == ANY else declared  # Figure 7 calculates only integers


def _evaluator(machine: Machine) -> Evaluator:
    # An answer may not print anything or make a random board.
    library = exam_library(createGoal, lambda state: None, _MAX_SIZE)
    del library.functions["createStart"]
    variables = {
        name: Variable(slot, kind) for slot, (name, kind) in enumerate(VARIABLES.items(), 1)
    }
    return Evaluator(machine, library, variables)
