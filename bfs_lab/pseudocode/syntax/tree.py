"""The tree that the parser builds. `at` is the token that an error about the node points to."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import Any

from ..paste.source import Token
from ..runtime.values import Bits, Type


@dataclass
class Expression:
    """Something with a value."""

    at: Token


@dataclass
class Constant(Expression):
    """A number, a string or a truth value, as it is written."""

    value: int | float | bool | str | Bits | None  # None is 未定義の値
    is_assumed: bool = False  # the space between printed values, where the text names nothing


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
    """A function or a constructor or, with an owner, a method."""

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
    """One of japanese/meanings.py: `meaning` takes the machine and the operands."""

    meaning: Callable[..., Any]
    operands: list[Expression]


@dataclass
class Statement:
    """Something to do."""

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
    """A declaration without a value: each time it is reached, the variable is 未定義 again."""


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
    """A call, or a phrase that prints."""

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
    """The if and each elseif are the branches."""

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
    """A ○ and what follows it, or the statements above the first ○."""

    at: Token
    returns: Declaration | None
    parameters: list[Declaration]
    declarations: list[Declaration]
    body: Block


@dataclass
class Program:
    """All that one text holds."""

    top_level: Procedure
    procedures: list[Procedure]
    has_statements: bool = False  # of its own at the top level, besides declarations
    supplied: Collection[str] = ()  # the procedures that the user added


def walk(node: object) -> Iterator[object]:
    """Every node in a node, or in a list of them."""
    waiting = [node]
    while waiting:
        if type(each := waiting.pop()) in (list, tuple):
            waiting += reversed(each)  # type: ignore[call-overload]
        elif isinstance(each, Expression | Statement | Procedure):
            yield each
            waiting += reversed(vars(each).values())
