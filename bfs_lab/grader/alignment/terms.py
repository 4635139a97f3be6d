"""An expression as a flat list of terms, the same for the usual ways of writing the same thing.

A variable or a function is "$name", a member ".name", and a constant index "@array@number".
"""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .code import called_name, key, number

Terms = tuple[str, ...]

_WRAPPERS = {"Array", "CArray"}  # our translations' ways of writing a list
_COPIES = {"copy", "deepcopy", "list", "tuple", "bytearray", "copy_of", "copy_of_board"}
_EMPTY = {"isempty", "empty"}


class Test(NamedTuple):
    """One comparison of a condition. An ordering is `left < right + offset`."""

    terms: Terms
    holds: bool  # whether it must be true, or false
    line: int
    offset: int = 0


class Reader:
    """Reads one function's expressions. `known` has the terms that its temporaries stand for."""

    def __init__(self, constants: Mapping[str, int], receivers: set[str], rebases: bool) -> None:
        self.known: dict[Terms, Terms] = {}
        self._constants, self._receivers, self._rebases = constants, receivers, rebases

    def terms(self, node: ast.AST | None) -> Terms:
        terms = self.place(node)
        return self.known.get(terms, terms)

    def place(self, node: ast.AST | None) -> Terms:
        """Like terms, but what is stored there is not put in its stead."""
        if (value := self._number(node)) is not None:
            return (str(value),)
        if isinstance(node, ast.Name):
            return ("$" + node.id,)
        if isinstance(node, ast.Attribute):
            if getattr(node.value, "id", None) in self._receivers:  # self.state, parts.checkGoal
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
            if isinstance(index, ast.Constant) and isinstance(index.value, str):  # state["board"]
                array = (*array, "." + index.value)
            elif (position := self._number(index)) is not None:
                array = self.element(array, position)
            else:
                terms, offset = self._sum(index)
                array = (*array, "[", *terms, *[f"+{offset}"] * bool(offset and not self._rebases))
        return array

    def _table(self, rows: list[ast.expr]) -> Iterator[str]:
        """A row's numbers count from its end, so an unused slot 0 changes nothing."""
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
        name, arguments = called_name(node), [*node.args, *(each.value for each in node.keywords)]
        if (
            name in _COPIES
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
        return (*self.terms(node.func), *(term for each in arguments for term in self.terms(each)))

    def _arithmetic(self, node: ast.BinOp) -> Terms:
        if isinstance(node.op, ast.Add | ast.Sub):
            terms, offset = self._sum(node)
            return (*terms, *[f"+{offset}"] * bool(offset))
        is_square = isinstance(node.op, ast.Pow) and number(node.right) == 2
        sides = [self.terms(node.left), self.terms(node.left if is_square else node.right)]
        if is_square or isinstance(node.op, ast.Mult):
            return (
                "Mult",
                *(
                    term
                    for side in sorted(sides, key=lambda side: side[:1] and side[0][0])
                    for term in side
                ),
            )
        return (type(node.op).__name__, *sides[0], *sides[1])

    def _sum(self, node: ast.expr) -> tuple[Terms, int]:
        """The terms that are added, and the sum of the constants among them."""
        if (value := self._number(node)) is not None:
            return (), value
        if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)):
            terms = self.terms(node)
            return (terms[:-1], int(terms[-1][1:])) if terms and terms[-1][0] == "+" else (terms, 0)
        (left, first), (right, second) = self._sum(node.left), self._sum(node.right)
        if isinstance(node.op, ast.Sub):
            return (*left, *["Sub"] * bool(right), *right), first - second
        return (*left, *right), first + second

    def tests(self, node: ast.expr, holds: bool) -> Iterator[Test]:
        if isinstance(node, ast.BoolOp):
            yield from (test for part in node.values for test in self.tests(part, holds))
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield from self.tests(node.operand, not holds)
        elif isinstance(node, ast.Compare):
            for left, sign, right in zip(
                [node.left, *node.comparators], node.ops, node.comparators, strict=False
            ):
                yield from self._comparison(left, sign, right, holds)
        elif (
            key(called_name(node)) in _EMPTY
            and isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
        ):
            yield Test(self.terms(node.func.value), not holds, node.lineno)
        else:
            yield Test(self.terms(node), holds, node.lineno)

    def _comparison(
        self, left: ast.expr, sign: ast.cmpop, right: ast.expr, holds: bool
    ) -> Iterator[Test]:
        line, value = left.lineno, self._number(right)
        is_truth = key(ast.unparse(right)) in ("true", "false") if value in (0, 1) else False
        if value == 0 and called_name(left) == "len" and isinstance(left, ast.Call) and left.args:
            yield Test(self.terms(left.args[0]), holds != isinstance(sign, ast.Eq | ast.LtE), line)
        elif isinstance(sign, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            holds ^= isinstance(sign, ast.NotEq | ast.IsNot)
            if is_truth:
                yield from self.tests(left, holds == bool(value))
            else:
                sides = sorted((self.terms(left), self.terms(right)), key=len, reverse=True)
                yield Test(("==", *sides[0], *sides[1]), holds, line)
        elif isinstance(sign, ast.In | ast.NotIn):
            yield Test(
                ("in", *self.terms(left), *self.terms(right)),
                holds != isinstance(sign, ast.NotIn),
                line,
            )
        else:
            if isinstance(sign, ast.Gt | ast.GtE):
                left, right = right, left
            (low, less), (high, more) = self._sum(left), self._sum(right)
            offset = more - less + isinstance(sign, ast.LtE | ast.GtE)
            if len(low) < len(high):  # the longer side first, so that a negated bound reads alike
                low, high, offset, holds = high, low, 1 - offset, not holds
            yield Test(("<", *low, *high), holds, line, offset)


def elements(node: ast.AST | None) -> list[ast.expr] | None:
    """Those of a list, however it is written."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        return node.elts
    if (
        isinstance(node, ast.Dict)
        and node.keys
        and all(number(each) is not None for each in node.keys)
    ):
        return node.values  # an array from 1
    if isinstance(node, ast.Call) and called_name(node) in {*_WRAPPERS, "map"} and node.args:
        inner = (
            elements(node.args[-1]) if len(node.args) == 1 or called_name(node) == "map" else None
        )
        return inner or (node.args if len(node.args) > 1 and called_name(node) != "map" else None)
    return None
