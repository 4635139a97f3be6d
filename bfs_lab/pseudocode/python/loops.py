"""A `for` that counts: `range` where the body leaves the counter and the end alone."""

import math

from ..japanese import meanings
from ..runtime.division import is_open_division
from ..runtime.values import ANY, INTEGER, REAL
from ..syntax import tree
from ..syntax.usage import indexed
from .code import Binding, Code, called, shifted
from .expressions import Expressions
from .facts import INFINITY, common, targets
from .operations import are_whole
from .phrases import IN_PLACE
from .scope import Scope


def counted_values(expressions: Expressions, loop: tree.Count) -> Code:
    """What the loop runs over. Its type is the counter's."""
    scope, facts = expressions.scope, expressions.facts
    declared, counter = scope.declared(loop.variable), loop.variable.at.text
    first, step = (expressions.stored(x, declared, copy=False) for x in (loop.first, loop.step))
    end = loop.last
    if loop.direction > 0 and is_open_division(end) and declared == INTEGER:
        end = tree.Phrase(end.at, meanings.rounded_down, [end])  # which ends at the same place
    last = expressions.code(end)
    if loop.direction < 0:
        step = Code("-" + step.within(Binding.SIGN), step.type)
    are_integers = are_whole(facts, first, step)
    moves = scope.changes(loop.body, counter)
    if are_integers and not moves and _is_steady(scope, loop.last, loop):
        if not are_whole(facts, last):
            last = called("math.floor" if loop.direction > 0 else "math.ceil", last)
        steps = [] if step.text == "1" else [step]
        return called("range", first, shifted(last, loop.direction), *steps, gives=INTEGER)
    current = [f"lambda: {facts.names(counter)}"] if moves else []
    function = "counting" if are_integers else "counting_reals"
    gives = common([first.type, step.type, *[scope.known(loop.variable)] * moves])
    return called(function, first, f"lambda: {last.text}", step, *current, gives=gives)


def _is_steady(scope: Scope, node: tree.Expression, loop: tree.Count) -> bool:
    """Whether `node` has the same value in every round."""
    match node:
        case tree.Constant(value=value):
            return value != math.inf  # which range does not take
        case tree.Name(at=at):
            if _is_given_infinity(scope, at.text):
                return False
            return at.text != loop.variable.at.text and not scope.changes(loop.body, at.text)
        case tree.Binary(left=left, right=right):
            parts = [left, right]
        case tree.Phrase(meaning=meanings.length | meanings.column_count, operands=[items]):
            if _alters(scope, loop, elements=False):
                return False
            while isinstance(items, tree.Index) and _is_steady(scope, items.number, loop):
                items = items.array
            return _is_steady(scope, items, loop)
        case tree.Phrase(operands=parts):
            reads_array = any(
                scope.declared(part) not in (INTEGER, REAL)
                for part in parts
                if not isinstance(part, tree.Binary | tree.Constant)
            )
            if reads_array and _alters(scope, loop, elements=True):
                return False
        case tree.Index() | tree.Member():
            parts = [node.array, node.number] if isinstance(node, tree.Index) else [node.owner]
            if _alters(scope, loop, elements=True):
                return False
        case _:
            return False
    return all(_is_steady(scope, part, loop) for part in parts)


def _is_given_infinity(scope: Scope, name: str) -> bool:
    program = scope.facts.program
    return INFINITY in scope.facts.kinds and any(
        isinstance(part, tree.Constant) and part.value == math.inf
        for node in tree.walk([program.top_level, *program.procedures])
        if isinstance(node, tree.Assign) and node.target.at.text == name
        for part in tree.walk(node.value)
    )


def _alters(scope: Scope, loop: tree.Count, elements: bool) -> bool:
    """Whether the body may change the size of an array that the end reads or, with `elements`, more."""
    read = {each.at.text for each in tree.walk(loop.last) if isinstance(each, tree.Name)}
    for is_called, node in scope.facts.reach(loop.body):
        if isinstance(node, tree.Call) and node.owner:
            return True
        if isinstance(node, tree.Phrase) and node.meaning in IN_PLACE:
            return True
        for place in targets(node):
            array = indexed(place)
            if not is_called and array and array.at.text not in read and scope.is_unshared(array):
                continue
            if isinstance(node, tree.Append):
                return True
            if isinstance(place, tree.Name):
                continue
            if elements or is_called or scope.declared(place) == ANY or scope.declared(place).rank:
                return True
    return False
