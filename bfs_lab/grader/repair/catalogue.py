"""Propose edits that undo common mistakes in expressions. A likelier edit has a higher weight."""

import ast
import builtins
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import combinations, pairwise, product

from ..alignment.code import ParsedCode, ParsedFunction, called_name, number
from ..alignment.terms import elements
from ..marks.model import KnownSlips
from .edits import Edit, WeightedEdit

_OPERATORS = {  # what the student may have meant by each operator
    "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="],
    "==": ["!="], "!=": ["=="], "in": ["not in"], "not in": ["in"],
    "is": ["is not", "=="], "is not": ["is", "!="],
    "+": ["-", "*"], "-": ["+"], "*": ["+", "**"], "/": ["//"], "//": ["%"], "%": ["//"], "^": ["**"],
    "**": ["*"], "and": ["or"], "or": ["and"], "+=": ["-=", "="], "-=": ["+="], "=": ["+="],
}  # fmt: skip
_INEQUALITIES = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_TAKE_OLDEST = {"pop": ["pop(0)", "popleft()"], "peek": ["poll()"]}
_REMOVED_FUNCTIONS = {"time.clock": "time.process_time", "xrange": "range"}
_REPEATED = {"literal-size": 3, "removed": 10}  # weights for kinds that students usually repeat
# Numbers that code written only for a size of 3 has in place of an expression of the size.
_SIZE_FORMS = {3: "{0}", 2: "({0} - 1)", 4: "({0} + 1)", 9: "{0} * {0}"}
_DEEP_COPY = '__import__("copy").deepcopy({})'
_OPERATOR = re.compile(r"[-+*/%^<>=!]+|\b(?:not in|is not|in|is|and|or)\b")


class Catalogue:
    """The edits inside one function's expressions."""

    def __init__(
        self, function: ParsedFunction, code: ParsedCode, known: KnownSlips, takes_size: bool
    ) -> None:
        """`takes_size` says that a function's first parameter may be a size or an array."""
        self._known, self._takes_size = known, takes_size
        self._function, self._code, self._source = function, code, code.sources[function.file]
        self._repeats: dict[tuple[object, ...], list[Edit]] = defaultdict(list)

    def edits(self) -> Iterator[WeightedEdit]:
        """Yield single edits, then edits that fix every repetition of a slip at once."""
        for node in self._function.nodes:
            yield from self._operators(node)
            yield from self._numbers(node)
            yield from self._offsets(node)
            yield from self._copies(node)
            yield from self._calls(node)
            yield from self._names(node)
        for edits in self._repeats.values():
            if len(edits) > 1:
                yield _REPEATED.get(edits[0].kind, 0.5), self._source.joined(edits)

    def _replace(
        self, node: ast.AST, kind: str, *forms: str, weight: float = 0
    ) -> Iterator[WeightedEdit]:
        """Yield an edit that replaces the node with each form, in which {} is the old text."""
        old = self._source.of(node)
        for form in forms:
            yield weight, self._source.replacing(node, kind, form.replace("{}", old))

    def _operators(self, node: ast.AST) -> Iterator[WeightedEdit]:
        source = self._source
        if isinstance(node, ast.Compare | ast.BoolOp | ast.BinOp | ast.AugAssign):
            operands = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        elif isinstance(node, ast.Assign) and source.of(node.targets[0]) in self._function.reads:
            operands = [node.targets[-1], node.value]
        else:
            operands = []
        for left, right in pairwise(operands):
            if sign := _OPERATOR.search(source.text, source.span(left)[1], source.span(right)[0]):
                for rank, new in enumerate(_OPERATORS.get(sign[0], [])):
                    is_bound = sign[0][0] in "<>" and not rank
                    kind = "operator" if isinstance(node, ast.BinOp | ast.stmt) else "condition"
                    kind = "bound" if is_bound else kind
                    edit = Edit(source.file, source.line_of(sign.start()), kind, *sign.span(), new)
                    yield is_bound + 1 - rank - 2 * (sign[0] == "="), edit
                    for side, operand in enumerate((left, right) if is_bound else ()):
                        self._repeats[sign[0], side, source.of(operand)].append(edit)
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], _INEQUALITIES):
            yield from self._missing_bound(node)
        if isinstance(node, ast.If | ast.While):
            yield from self._replace(node.test, "condition", "not ({})", weight=-0.5)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            yield from self._replace(node, "condition", f"({source.of(node.operand)})")

    def _missing_bound(self, node: ast.Compare) -> Iterator[WeightedEdit]:
        """Add a test for the other end of a range, where only one end is tested."""
        sizes = self._sizes()[:1] or ([str(self._known.grid_size)] if self._known.grid_size else [])
        operands = node.left, *node.comparators
        places = (self._source.of(operand) for operand in operands if number(operand) is None)
        bounds = [">= 0", ">= 1", *(f"{sign} {size}" for size in sizes for sign in ("<", "<="))]
        for place, bound in product([text for text in places if text not in sizes], bounds):
            forms = f"({{}} and {place} {bound})", f"({{}} or not {place} {bound})"
            yield from self._replace(node, "edge", *forms, weight=-1)

    def _numbers(self, node: ast.AST) -> Iterator[WeightedEdit]:
        if isinstance(node, ast.Compare):
            for operand in (node.left, *node.comparators):
                value = number(operand)
                if value is not None and type(getattr(operand, "value", 0)) is int:
                    for step in (1, -1):
                        edit = self._source.replacing(operand, "bound", str(value + step))
                        self._repeats[value, step].append(edit)
                        yield 1.5, edit
        if isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield from self._replace(node, "condition", str(not node.value), weight=1)
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            value = node.value
            yield from self._replace(node, "value", str(value - 1), str(value + 1), weight=0.5)
            yield from self._replace(node, "value", "-{}", weight=-1)
            for size, (literal, form) in product(self._sizes(), _SIZE_FORMS.items()):
                if value == literal:
                    edit = self._source.replacing(node, "literal-size", form.format(size))
                    self._repeats[size, literal].append(edit)
                    yield 2 if value % 3 == 0 else -1, edit
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub | ast.UAdd):
            inner = node.operand
            if isinstance(inner, ast.UnaryOp) and type(inner.op) is type(node.op):  # --n
                name = self._source.of(inner.operand)
                sign = "-" if isinstance(node.op, ast.USub) else "+"
                stepped = f"({name} := {name} {sign} 1)"
                yield from self._replace(node, "c-operator", stepped, weight=9)
            yield from self._replace(node, "value", self._source.of(inner), weight=-1)
        elif (rows := elements(node)) and len(rows) > 2:
            yield from self._missing_moves(node, rows)

    def _sizes(self) -> list[str]:
        first = self._function.parameters[:1] if self._takes_size else []
        return [form.format(name) for name in first for form in ("{}", "len({})", "(len({}) - 1)")]

    def _missing_moves(self, node: ast.AST, rows: list[ast.expr]) -> Iterator[WeightedEdit]:
        """Complete a table of (x, y) moves that is symmetric except for one or two."""
        pairs = [tuple(map(number, elements(row) or ())) for row in rows]
        steps = [(pair[0], pair[1]) for pair in pairs if len(pair) == 2 and None not in pair]
        if len(steps) == len(rows):
            shapes = [sorted((abs(x or 0), abs(y or 0))) for x, y in steps]
            a, b = max(shapes, key=shapes.count)
            whole = {(i * x, j * y) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)}
            if 0 < len(missing := sorted(whole - {*steps})) <= 2:
                table = [*dict.fromkeys(step for step in steps if step in whole), *missing]
                yield from self._replace(node, "value", str(table), weight=5)

    def _offsets(self, node: ast.AST) -> Iterator[WeightedEdit]:
        """Add or subtract 1 in a bound, an index, or a count that is printed or returned."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            for one, rest in ((node.right, node.left), (node.left, node.right)):
                if number(one) == 1:
                    yield from self._replace(node, "off-by-one", self._source.of(rest), weight=1)
        counts: Iterable[ast.expr | None] = ()
        if isinstance(node, ast.Call) and called_name(node) in ("range", "print"):
            counts = node.args
        elif isinstance(node, ast.Return | ast.FormattedValue | ast.Subscript):
            counts = [node.slice if isinstance(node, ast.Subscript) else node.value]
        elif called_name(node) == "len":
            yield from self._replace(node, "off-by-one", "({} - 1)", "({} + 1)")
        weight = -1.5 if isinstance(node, ast.Subscript) else 0.5
        for count in filter(None, counts):
            is_variable = isinstance(count, ast.Name | ast.BinOp | ast.Subscript | ast.Attribute)
            if is_variable or called_name(count) == "len":
                yield from self._replace(count, "off-by-one", "{} - 1", "{} + 1", weight=weight)

    def _copies(self, node: ast.AST) -> Iterator[WeightedEdit]:
        source = self._source
        values = [node.value] if isinstance(node, ast.Assign) else []
        values += node.args if isinstance(node, ast.Call) else []
        for value in (whole.body if isinstance(whole, ast.IfExp) else whole for whole in values):
            is_slice = isinstance(value, ast.Subscript) and source.of(value.slice) == ":"
            if is_slice or called_name(value) in ("copy", "list"):
                receiver = getattr(getattr(value, "func", value), "value", None)
                shared = next(filter(None, (*getattr(value, "args", ()), receiver)), value)
                copied = _DEEP_COPY.format(source.of(shared))
                yield from self._replace(value, "shallow-copy", copied, weight=2)
            elif isinstance(value, ast.Attribute | ast.Subscript | ast.Name):
                weight = 0 if isinstance(node, ast.Assign) else -2.5
                yield from self._replace(value, "shallow-copy", _DEEP_COPY, weight=weight)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            rows = elements(node.left)
            # In [[0] * n] * n, every row is the same list.
            if rows and len(rows) == 1 and isinstance(rows[0], ast.BinOp | ast.List):
                separate_rows = f"[{source.of(rows[0])} for _ in range({source.of(node.right)})]"
                yield from self._replace(node, "shallow-copy", separate_rows, weight=7)

    def _calls(self, node: ast.AST) -> Iterator[WeightedEdit]:
        source = self._source
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner, method = source.of(node.func.value), node.func.attr
            if method in _TAKE_OLDEST and [*map(number, node.args)] in ([], [-1]):
                forms = (f"{owner}.{new}" for new in _TAKE_OLDEST[method])
                yield from self._replace(node, "queue-order", *forms, weight=4)
            elif method in ("appendleft", "insert") and node.args:
                appended = f"{owner}.append({source.of(node.args[-1])})"
                yield from self._replace(node, "queue-order", appended, weight=1)
        if isinstance(node, ast.Call):
            for first, second in combinations(node.args[:3], 2):
                swap = [
                    source.replacing(first, "name", source.of(second)),
                    source.replacing(second, "name", source.of(first)),
                ]
                yield -2, source.joined(swap)
        if (
            isinstance(node, ast.Assign)
            and isinstance(node.value, ast.Subscript)
            and number(node.value.slice) in (0, -1)
        ):
            forms = (f"{source.of(node.value.value)}.{new}" for new in _TAKE_OLDEST["pop"])
            yield from self._replace(node.value, "queue-order", *forms, weight=-1)

    def _names(self, node: ast.AST) -> Iterator[WeightedEdit]:
        code, function, source = self._code, self._function, self._source
        if isinstance(node, ast.Attribute | ast.Name) and source.of(node) in _REMOVED_FUNCTIONS:
            new = _REMOVED_FUNCTIONS[source.of(node)]
            edit = self._source.replacing(node, "removed", new)
            self._repeats[(new,)].append(edit)
            yield 9, edit
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            yield from self._replace(node, "name", self._source.of(node.value), weight=-2)
            if node.attr in code.function_names and node not in function.callees:
                yield from self._replace(node, "no-call", "{}()", weight=6)
            known = code.members | {*dir([]), *dir({}), "popleft", "add", "deepcopy", "shuffle"}
            for name in get_close_matches(node.attr, known, 2) if node.attr not in known else ():
                respelt = f"{source.of(node.value)}.{name}"
                yield from self._replace(node, "spelling", respelt, weight=1)
        elif isinstance(node, ast.Name) and node.id not in code.bound | {*dir(builtins)}:
            known = {*function.locals, *code.bound, *dir(builtins)}
            other_cases = [name for name in known if name.lower() == node.id.lower()]
            for name in sorted(other_cases or get_close_matches(node.id, known, 2)):
                edit = source.replacing(node, "spelling", name)
                self._repeats[node.id, name].append(edit)
                yield 7, edit
            for name in sorted(function.locals)[:15]:  # It may be left over from an earlier draft.
                edit = source.replacing(node, "name", name)
                self._repeats[name, node.id].append(edit)
                yield 3, edit
        elif isinstance(node, ast.Name) and node.id in function.locals:
            others = function.locals - {node.id}
            is_unread = function.stores[node.id] == 1 and node.id not in function.reads
            if is_unread and isinstance(node.ctx, ast.Store):
                similar = get_close_matches(node.id, others, 1)
                yield from self._replace(node, "spelling", *similar, weight=3)
            if isinstance(node.ctx, ast.Load):
                members = [f"{{}}.{name}" for name in self._known.members if name in code.members]
                yield from self._replace(node, "name", *members, weight=-2.5)
                yield from self._replace(node, "name", *sorted(others)[:15], weight=-3)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from self._imports(node)

    def _imports(self, node: ast.Import | ast.ImportFrom) -> Iterator[WeightedEdit]:
        known = {*sys.stdlib_module_names, "deque", "defaultdict", "deepcopy", "product", "shuffle"}
        old = self._source.of(node)
        for name in {*re.findall(r"\w+", old)} - known - {"from", "import", "as"}:
            for new in get_close_matches(name.lower(), known, 1, 0.75):
                respelt = re.sub(rf"\b{name}\b", new, old)
                yield from self._replace(node, "spelling", respelt, weight=5)
