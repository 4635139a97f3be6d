"""Annotations for the operands of an operation or a method."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Annotated

from ..syntax.tree import Expression
from .values import INTEGER, REAL, Value

# These decide how ÷ in an operand is read.
IntegerOperand = Annotated[Value, INTEGER]
RealOperand = Annotated[Value, REAL]
ChangedArray = Annotated[Value, "an array that is changed in place"]
NewElement = Annotated[Value, "a value for the array that is changed"]


def annotated_operands(
    meaning: Callable[..., Value], operands: Iterable[Expression]
) -> Iterator[tuple[Expression, object]]:
    """Pair each operand with its annotation. The last annotation also covers further operands."""
    kinds = _annotations(meaning)
    return ((operand, kinds[min(n, len(kinds) - 1)]) for n, operand in enumerate(operands))


@cache
def _annotations(meaning: Callable[..., Value]) -> list[object]:
    _machine, *parameters = inspect.signature(meaning).parameters.values()
    return [parameter.annotation for parameter in parameters]
