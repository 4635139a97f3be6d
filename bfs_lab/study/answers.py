"""A candidate's answer to a blank, read as IPA notation and made ready to run."""

from typing import Any

from exam_ap_r7 import createGoal
from exam_ap_r7.figure7 import BLANKS

from ..pseudocode import tree
from ..pseudocode.errors import PseudocodeError
from ..pseudocode.evaluator import Evaluator, Variable
from ..pseudocode.expression_parser import parse_expression
from ..pseudocode.lexer import texts_of, tokenize
from ..pseudocode.machine import Limits, Machine
from ..pseudocode.source import Source
from ..pseudocode.values import ANY, Value, wrong_type
from ..text.language import Text
from .blanks import PAPER_BLANKS
from .exam_library import BLANK_TYPES, VARIABLES, exam_library

MAX_LENGTH = 200
# What the paper prints before the blanks that follow a dot.
RECEIVERS = {"イ": "explore_queue", "キ": "explore_queue", "ク": "check_list"}

_LIMITS = Limits(steps=50_000, array_size=100)  # an answer needs no large array
_MAX_SIZE = 5


class Answer:
    """Raises PseudocodeError if the text cannot be read, or names something that does not exist."""

    def __init__(self, label: str, text: str) -> None:
        self.label, self.text, self.blank = label, text, PAPER_BLANKS[label]
        source = Source(text)
        if len(text) > MAX_LENGTH:
            cause = Text("解答が長すぎます（上限 {} 文字）。", "An answer may have {} characters.")
            raise PseudocodeError("limit", cause.fill(MAX_LENGTH))
        tokens = tokenize(source)
        self.is_official = [t.text for t in tokens if t.text.strip()] == texts_of(BLANKS[label])
        if receiver := RECEIVERS.get(label):
            if tokens[0].text in (receiver, "."):
                cause = Text(
                    "「{}.」は空欄の前に書かれています。その続きだけを答えてください。",
                    "{}. is already printed before the blank. Give only what follows it.",
                )
                raise PseudocodeError("syntax", cause.fill(receiver), tokens[0])
            first = tokens[0]
            tokens[:0] = [
                first._replace(kind="name", text=receiver),
                first._replace(kind="mark", text="."),
            ]
        node = parse_expression(tokens)
        self._machine = Machine(_LIMITS, 1, lambda line: None)
        # Inside an answer, printing does nothing, and nothing is left to chance.
        library = exam_library(lambda size: createGoal(size), lambda state: None, _MAX_SIZE)
        del library.functions["createStart"]
        variables = {
            name: Variable(slot, kind) for slot, (name, kind) in enumerate(VARIABLES.items(), 1)
        }
        self._type = BLANK_TYPES.get(label, ANY)
        self._evaluate = Evaluator(self._machine, library, variables).compile_as(
            node, self._type, False
        )
        self._stands_alone = isinstance(node, tree.Call)

    def restart(self) -> None:
        self._machine.steps_left = _LIMITS.steps

    def value(self, variables: dict[str, Any]) -> Value:
        value = self._evaluate([None, *map(variables.get, VARIABLES)])
        if self._type != ANY and value is None:
            raise wrong_type(self._type.text(), None)
        if self._type == ANY and not self._stands_alone:
            raise wrong_type(Text("メソッドの呼出し", "a method call"), value)
        return value
