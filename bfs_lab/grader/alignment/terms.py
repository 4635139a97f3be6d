"""Turn an expression into a flat list of terms that is the same however it is usually written.

A variable or function is "$name", a member is ".name", and a constant index is "@array@number".
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from .code import called_name, key, number

Terms = tuple[str, ...]

_WRAPPERS = {"Array", "CArray"}  # the classes that our literal translations use for lists
_COPIES = {"copy", "deepcopy", "list", "tuple", "bytearray"}
_EMPTY = {"isempty", "empty"}


class Comparison(NamedTuple):
    """One comparison in a condition. Every inequality is stored as `left < right + offset`."""

    terms: Terms
    holds: bool  # the result that the condition needs from this comparison
    line: int
    offset: int = 0


class TermReader:
    """Read one function's expressions. `known` maps a temporary variable to its value's terms."""

    def __init__(self, constants: Mapping[str, int], receivers: set[str], rebases: bool) -> None:
        self.known: dict[Terms, Terms] = {}
        self._constants, self._receivers, self._rebases = constants, receivers, rebases

    def terms(self, node: ast.AST | None) -> Terms:
        terms = self.place(node)
        return self.known.get(terms, terms)

    def place(self, node: ast.AST | None) -> Terms:
        """Return the terms of an assignment's target, without replacing it by its known value."""
        if (value := self._number(node)) is not None:
            return (str(value),)
        if isinstance(node, ast.Name):
            return ("$" + node.id,)
        if isinstance(node, ast.Attribute):
            if getattr(node.value, "id", None) in self._receivers:  # as in self.state or module.f
                return ("$" + node.attr,)
            return (*self.terms(node.value), "." + node.attr)
        if isinstance(node, ast.Subscript):
            return self._subscript(node)
        if (rows := elements(node)) is not None:
            return ("list", *self._table(rows))
        if isinstance(node, ast.Call):
            return self._call(node)
        if isinstance(node, ast.BinOp):
            return self._arithmetic(node)
        if isinstance(node, ast.NamedExpr):
            return self.terms(node.target)
        if isinstance(node, ast.Compare | ast.BoolOp):
            return tuple(term for test in self.tests(node, True) for term in test.terms)
        children = ast.iter_child_nodes(node) if node else ()
        return tuple(
            term for child in children if isinstance(child, ast.expr) for term in self.terms(child)
        )

    def element(self, array: Terms, position: int) -> Terms:
        label = next((term for term in reversed(array) if term[0] in "$."), "")
        return (*array, f"@{label}@{position}")

    def _number(self, node: ast.AST | None) -> int | None:
        name = getattr(node, "id", None) or getattr(node, "attr", None)
        return self._constants.get(name) if name else number(node)

    def _subscript(self, node: ast.Subscript) -> Terms:
        array = self.terms(node.value)
        if isinstance(node.slice, ast.Slice):
            return array if isinstance(node.ctx, ast.Store) else ("copy", *array)
        for index in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            # as in node["next"]
            if isinstance(index, ast.Constant) and isinstance(index.value, str):
                array = (*array, "." + index.value)
            elif (position := self._number(index)) is not None:
                array = self.element(array, position)
            else:
                terms, offset = self._sum(index)
                array = (*array, "[", *_with_offset(terms, 0 if self._rebases else offset))
        return array

    def _table(self, rows: list[ast.expr]) -> Iterator[str]:
        """Yield a table's terms. Cells are numbered from the end, so an unused slot 0 is harmless."""
        for row in rows:
            if (cells := elements(row)) is None:
                yield from self.terms(row)
            else:
                terms = (self.terms(cell) for cell in reversed(cells))
                yield from (
                    f"{''.join(cell)}:{n}"
                    for n, cell in enumerate(terms)
                    if cell not in ((), ("0",))
                )

    def _call(self, node: ast.Call) -> Terms:
        name = called_name(node)
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        if (
            (name in _COPIES or name.startswith("copy_of"))
            and len(arguments) < 2
            and (arguments or isinstance(node.func, ast.Attribute))
        ):
            return ("copy", *self.terms(arguments[0] if arguments else node.func.value))  # type: ignore[attr-defined]
        if name == "int" and arguments and isinstance(getattr(arguments[0], "op", None), ast.Div):
            return ("FloorDiv", *self.terms(arguments[0])[1:])
        if name == "pop" and [*map(number, arguments)] == [0]:
            arguments = []
        elif name == "pop":
            return (*self.terms(node.func), "last")
        return tuple(term for part in [node.func, *arguments] for term in self.terms(part))

    def _arithmetic(self, node: ast.BinOp) -> Terms:
        if isinstance(node.op, ast.Add | ast.Sub):
            return _with_offset(*self._sum(node))
        is_square = isinstance(node.op, ast.Pow) and number(node.right) == 2
        sides = [self.terms(node.left), self.terms(node.left if is_square else node.right)]
        if is_square or isinstance(node.op, ast.Mult):
            sides.sort(key=lambda side: side[:1] and side[0][0])
            return ("Mult", *sides[0], *sides[1])
        return (type(node.op).__name__, *sides[0], *sides[1])

    def _sum(self, node: ast.expr) -> tuple[Terms, int]:
        """Split a sum into its non-constant terms and the total of its constants."""
        if (value := self._number(node)) is not None:
            return (), value
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)):
            terms = self.terms(node)
            return (terms[:-1], int(terms[-1][1:])) if terms and terms[-1][0] == "+" else (terms, 0)
        (left, first), (right, second) = self._sum(node.left), self._sum(node.right)
        if isinstance(node.op, ast.Sub):
            return (*left, "Sub", *right) if right else left, first - second
        return (*left, *right), first + second

    def tests(self, node: ast.expr, holds: bool) -> Iterator[Comparison]:
        if isinstance(node, ast.BoolOp):
            yield from (test for part in node.values for test in self.tests(part, holds))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield from self.tests(node.operand, not holds)
        elif isinstance(node, ast.Compare):
            operands = pairwise([node.left, *node.comparators])
            for sign, (left, right) in zip(node.ops, operands, strict=True):
                yield from self._comparison(left, sign, right, holds)
        elif (
            key(called_name(node)) in _EMPTY
            and isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
        ):
            yield Comparison(self.terms(node.func.value), not holds, node.lineno)
        else:
            yield Comparison(self.terms(node), holds, node.lineno)

    def _comparison(
        self, left: ast.expr, sign: ast.cmpop, right: ast.expr, holds: bool
    ) -> Iterator[Comparison]:
        line, value = left.lineno, self._number(right)
        is_truth = key(ast.unparse(right)) in ("true", "false") if value in (0, 1) else False
        if value == 0 and called_name(left) == "len" and isinstance(left, ast.Call) and left.args:
            holds ^= isinstance(sign, ast.Eq | ast.LtE)
            yield Comparison(self.terms(left.args[0]), holds, line)
        elif isinstance(sign, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            holds ^= isinstance(sign, ast.NotEq | ast.IsNot)
            if is_truth:
                yield from self.tests(left, holds == bool(value))
            else:
                sides = sorted((self.terms(left), self.terms(right)), key=len, reverse=True)
                yield Comparison(("==", *sides[0], *sides[1]), holds, line)
        elif isinstance(sign, ast.In | ast.NotIn):
            holds ^= isinstance(sign, ast.NotIn)
            yield Comparison(("in", *self.terms(left), *self.terms(right)), holds, line)
        else:
            if isinstance(sign, ast.Gt | ast.GtE):
                left, right = right, left
            (low, less), (high, more) = self._sum(left), self._sum(right)
            offset = more - less + isinstance(sign, ast.LtE | ast.GtE)
            if len(low) < len(high):  # put the longer side first, so a < b matches not (a >= b)
                low, high, offset, holds = high, low, 1 - offset, not holds
            yield Comparison(("<", *low, *high), holds, line, offset)


def _with_offset(terms: Terms, offset: int) -> Terms:
    return (*terms, f"+{offset}") if offset else terms


def elements(node: ast.AST | None) -> list[ast.expr] | None:
    """Return the elements of a list, however it is written, or None if the node is not a list."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return node.elts
    if isinstance(node, ast.Dict) and node.keys and None not in map(number, node.keys):
        return node.values  # a dict with number keys, used as an array that starts at 1
    if isinstance(node, ast.Call) and called_name(node) in {*_WRAPPERS, "map"} and node.args:
        if len(node.args) == 1 or called_name(node) == "map":
            return elements(node.args[-1]) or None
        return node.args
    return None
