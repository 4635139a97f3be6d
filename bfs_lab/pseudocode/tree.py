"""The tree that the parser builds. `at` is the token that an error about the node points to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .source import Token


@dataclass
class Expression:
    at: Token


@dataclass
class Constant(Expression):
    value: int | float | bool | str | None  # None is 未定義の値


@dataclass
class Name(Expression):
    pass


@dataclass
class ArrayLiteral(Expression):
    elements: list[Expression]


@dataclass
class Index(Expression):
    array: Expression
    number: Expression


@dataclass
class Member(Expression):
    owner: Expression


@dataclass
class Call(Expression):
    """A function or a constructor or, with an owner, a method."""

    owner: Expression | None
    arguments: list[Expression]


@dataclass
class Binary(Expression):
    sign: str
    left: Expression
    right: Expression


@dataclass
class Phrase(Expression):
    """A phrase of phrases.py, or a unary operator: `meaning` takes the machine and the operands."""

    meaning: Callable[..., Any]
    operands: list[Expression]
