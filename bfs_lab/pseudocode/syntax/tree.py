"""The syntax tree. In each node, `at` is the token that an error about the node points to."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..paste.source import Token
from ..runtime.values import Bits, Type


@dataclass
class Wording:
    """The Japanese phrase that a node was lowered from. Only the printer writes it."""

    form: str  # It has a {} for each operand.
    operands: list[Expression]


@dataclass
class Expression:
    """A node that has a value."""

    at: Token
    wording: Wording | None = field(default=None, kw_only=True)


@dataclass
class Constant(Expression):
    """A number, a string or a truth value, as it is written."""

    value: int | float | bool | str | Bits | None  # None is 未定義の値
    is_assumed: bool = False  # True for the space between printed values, if none is stated.


@dataclass
class Name(Expression):
    """A variable."""


@dataclass
class ArrayLiteral(Expression):
    """{1, 2, 3}"""

    elements: list[Expression]


@dataclass
class Index(Expression):
    """array[number]"""

    array: Expression
    number: Expression


@dataclass
class Member(Expression):
    """owner.name, where `at` is the name."""

    owner: Expression


@dataclass
class Call(Expression):
    """A call of a function or a constructor, or of a method if it has an owner."""

    owner: Expression | None
    arguments: list[Expression]


@dataclass
class Binary(Expression):
    """left ＋ right, and every other operator between two operands."""

    sign: str
    left: Expression
    right: Expression


@dataclass
class Phrase(Expression):
    """A core operation: `meaning` is a function of japanese/meanings.py."""

    meaning: Callable[..., Any]
    operands: list[Expression]


@dataclass
class Either(Expression):
    """An expression with two readings. `topic` is its key in readings.TOPICS."""

    topic: str
    first: Expression
    second: Expression


@dataclass
class Statement:
    """A node that is executed."""

    at: Token


Block = list[Statement]


@dataclass
class Declaration:
    """整数型: name"""

    at: Token  # the name
    type: Type
    type_at: Token


@dataclass
class Assign(Statement):
    """target ← value"""

    target: Expression
    value: Expression


@dataclass
class Reset(Statement):
    """A declaration without a value. It makes the variable 未定義 each time it is executed."""


@dataclass
class Swap(Statement):
    """first と second を入れ替える"""

    first: Expression
    second: Expression


@dataclass
class Append(Statement):
    """array の末尾に value を追加する"""

    array: Expression
    value: Expression


@dataclass
class Perform(Statement):
    """An expression that is evaluated for its effect, such as a call or an output."""

    expression: Expression


@dataclass
class Return(Statement):
    """return, with or without a value."""

    value: Expression | None


@dataclass
class Break(Statement):
    """繰返しを抜ける"""

    loop: Token  # the `at` of the loop to leave


@dataclass
class Continue(Statement):
    """次の繰返しに進む, in the innermost loop."""


@dataclass
class If(Statement):
    """if … endif. `branches` holds the if and each elseif, and `otherwise` holds the else."""

    branches: list[tuple[Token, Expression, Block]]
    otherwise: Block


@dataclass
class While(Statement):
    """while … endwhile, or do … while."""

    test_at: Token
    condition: Expression
    body: Block
    tests_first: bool


@dataclass
class Count(Statement):
    """for (variable を first から last まで step ずつ増やす)"""

    variable: Name
    first: Expression
    last: Expression
    step: Expression
    direction: int  # 1 for 増やす, -1 for 減らす
    body: Block


@dataclass
class ForEach(Statement):
    """for (variable に array の要素を順に代入する)"""

    variable: Name
    array: Expression
    body: Block


@dataclass
class Procedure:
    """A procedure that starts with ○, or the top-level statements above the first ○."""

    at: Token
    returns: Declaration | None
    parameters: list[Declaration]
    declarations: list[Declaration]
    body: Block

    @property
    def variables(self) -> list[Declaration]:
        return [*self.parameters, *self.declarations]

    @property
    def parameter_names(self) -> list[str]:
        return [parameter.at.text for parameter in self.parameters]


@dataclass
class Program:
    """A whole program."""

    top_level: Procedure
    procedures: list[Procedure]
    has_statements: bool = False  # True if the top level has more than declarations.
    supplied: Collection[str] = ()  # the names of the procedures that the user supplied separately

    @property
    def routines(self) -> list[Procedure]:
        """The top level, and then each procedure."""
        return [self.top_level, *self.procedures]


def walk(node: object) -> Iterator[object]:
    """Yield every node of a tree, or of a list of trees, with parents before their children."""
    waiting = [node]
    while waiting:
        if type(current := waiting.pop()) in (list, tuple):
            waiting += reversed(current)  # type: ignore[call-overload]
        elif isinstance(current, Expression | Statement | Procedure):
            yield current
            waiting += reversed(vars(current).values())
