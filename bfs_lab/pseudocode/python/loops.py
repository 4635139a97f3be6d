"""Translate a counting `for`. Use `range` if the body changes neither the counter nor the end."""

import math

from ..japanese import meanings
from ..runtime.values import ANY, INTEGER, REAL
from ..syntax import tree
from ..syntax.usage import indexed_variable
from .code import Precedence, PythonExpression, call_code, plus_constant
from .expressions import Expressions
from .facts import INFINITY, common_type, targets
from .operations import are_integers_only
from .scope import Scope


def counted_values(
    expressions: Expressions, loop: tree.Count, goes_past: bool = False
) -> PythonExpression:
    """Return the values that the loop runs over. The result has the counter's type.

    With `goes_past`, each value comes with whether it is past the end.
    """
    scope, facts = expressions.scope, expressions.facts
    declared, counter = scope.declared(loop.variable), loop.variable.at.text
    first, step = (expressions.stored(x, declared, copy=False) for x in (loop.first, loop.step))
    last, readings = expressions.code(scope.evaluator.end_of(loop)), expressions.readings
    if loop.direction < 0:
        step = PythonExpression("-" + step.bracketed_for(Precedence.SIGN), step.type)
    are_integers = are_integers_only(facts, first, step)
    changes_counter = readings.picked("changed-counter") != "ignored" and scope.changes(
        loop.body, counter
    )
    is_step_fixed = readings.picked("for-step") != "each-time" or _is_invariant(
        scope, loop.step, loop
    )
    is_end_fixed = readings.picked("for-end") == "once"
    fits_range = _is_invariant(scope, loop.last, loop) or (
        is_end_fixed and INFINITY not in facts.kinds
    )
    if are_integers and not changes_counter and fits_range and is_step_fixed and not goes_past:
        if not are_integers_only(facts, last):
            last = call_code("math.floor" if loop.direction > 0 else "math.ceil", last)
        steps = [] if step.text == "1" else [step]
        return call_code("range", first, plus_constant(last, loop.direction), *steps, gives=INTEGER)
    current = [f"lambda: {facts.names(counter)}"] if changes_counter else []
    function = "counting" if are_integers else "counting_reals"
    if goes_past or not is_step_fixed:
        function = "counting_past" if goes_past else "counting_by"
        step = step._replace(
            text=f"lambda step={step.text}: step" if is_step_fixed else f"lambda: {step.text}"
        )
    assigned = [scope.known(loop.variable)] if changes_counter else []
    gives = common_type([first.type, step.type, *assigned])
    end = f"lambda end={last.text}: end" if is_end_fixed else f"lambda: {last.text}"
    return call_code(function, first, end, step, *current, gives=gives)


def _is_invariant(scope: Scope, node: tree.Expression, loop: tree.Count) -> bool:
    """Test whether `node` has the same value in every iteration."""
    match node:
        case tree.Constant(value=value):
            return value != math.inf  # range does not accept infinity.
        case tree.Name(at=at):
            if _is_given_infinity(scope, at.text):
                return False
            return at.text != loop.variable.at.text and not scope.changes(loop.body, at.text)
        case tree.Binary(left=left, right=right) | tree.Either(first=left, second=right):
            parts = [left, right]
        case tree.Phrase(meaning=meanings.length | meanings.column_count, operands=[items]):
            if _changes_arrays(scope, loop, elements=False):
                return False
            while isinstance(items, tree.Index) and _is_invariant(scope, items.number, loop):
                items = items.array
            return _is_invariant(scope, items, loop)
        case tree.Phrase(operands=parts):
            reads_array = any(
                scope.declared(part) not in (INTEGER, REAL)
                for part in parts
                if not isinstance(part, tree.Binary | tree.Constant)
            )
            if reads_array and _changes_arrays(scope, loop, elements=True):
                return False
        case tree.Index() | tree.Member():
            parts = [node.array, node.number] if isinstance(node, tree.Index) else [node.owner]
            if _changes_arrays(scope, loop, elements=True):
                return False
        case _:
            return False
    return all(_is_invariant(scope, part, loop) for part in parts)


def _is_given_infinity(scope: Scope, name: str) -> bool:
    program = scope.facts.program
    return INFINITY in scope.facts.kinds and any(
        isinstance(part, tree.Constant) and part.value == math.inf
        for node in tree.walk(program.routines)
        if isinstance(node, tree.Assign) and node.target.at.text == name
        for part in tree.walk(node.value)
    )


def _changes_arrays(scope: Scope, loop: tree.Count, elements: bool) -> bool:
    """Test whether the body may resize an array in the end value, or change its `elements`."""
    read = {node.at.text for node in tree.walk(loop.last) if isinstance(node, tree.Name)}
    for is_called, node in scope.facts.reachable(loop.body):
        if isinstance(node, tree.Call) and node.owner:
            return True
        if isinstance(node, tree.Phrase) and node.meaning in meanings.IN_PLACE:
            return True
        for place in targets(node):
            array = indexed_variable(place)
            if not is_called and array and array.at.text not in read and scope.is_unshared(array):
                continue
            if isinstance(node, tree.Append):
                return True
            if isinstance(place, tree.Name):
                continue
            if elements or is_called or scope.declared(place) == ANY or scope.declared(place).rank:
                return True
    return False
