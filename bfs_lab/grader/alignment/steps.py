"""Turn a function into steps: what each statement assigns, calls, tests, repeats or prints."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .code import ParsedCode, ParsedFunction, called_name, number
from .terms import TermReader, Terms, elements

Kind = Literal["store", "call", "test", "loop", "return", "print"]

END = "end"  # the index of an element that is appended to an array
_PRINTS = {"print", "printf", "write"}
_DEEPEST_HELPER = 2
_MOST_STEPS, _MOST_TERMS = 300, 60  # far more than a translation has


@dataclass(eq=False)
class CodeStep:
    kind: Kind
    terms: Terms
    function: ParsedFunction
    statement: ast.stmt
    line: int
    loops: int  # the number of loops around it
    value: Terms = ()  # the assigned value, if the target is a plain variable
    holds: bool | None = None  # for a test with no else or jump, the result that enters its block
    offset: int = 0


class _Context(NamedTuple):
    code: ParsedCode
    receivers: set[str]
    rebases: bool
    helper: Callable[[str], ParsedFunction | None]


def steps_of(
    function: ParsedFunction,
    code: ParsedCode,
    receivers: set[str],
    rebases: bool,
    helper: Callable[[str], ParsedFunction | None],
) -> list[CodeStep]:
    """List a function's steps. With `rebases`, arrays may start at either 0 or 1.

    `helper` returns the function with a given name if its steps should be inlined in the caller's.
    """
    steps: list[CodeStep] = []
    _Walker(function, _Context(code, receivers, rebases, helper), steps).block(function.node.body)
    del steps[_MOST_STEPS:]
    uses: dict[str, Counter[int]] = {}
    for term in (term for step in steps for term in step.terms if term[0] == "@"):
        array, position = term[1:].rsplit("@", 1)
        uses.setdefault(array, Counter())[int(position)] += 1
    first_indexes = {
        array: min(dict(counts.most_common(2))) * rebases for array, counts in uses.items()
    }

    def rebased(terms: Terms) -> Terms:
        parts = (term[1:].rsplit("@", 1) if term[0] == "@" else [term] for term in terms)
        return tuple(f"@{int(p[1]) - first_indexes.get(p[0], 0)}" if p[1:] else p[0] for p in parts)

    for step in steps:
        step.terms, step.value = rebased(step.terms), rebased(step.value)
    return steps


class _Walker:
    def __init__(
        self, function: ParsedFunction, context: _Context, steps: list[CodeStep], depth: int = 0
    ) -> None:
        self._function, self._context, self._steps, self._depth = function, context, steps, depth
        code, receivers, self._rebases, self._helper = context
        constants = {
            name: value for name, value in code.constants.items() if name not in function.locals
        }
        self.reader = TermReader(constants, receivers, self._rebases)
        self.loops = self.counters = 0
        self.pairs: dict[str, ast.expr] = {}
        self.results: dict[str, Terms] = {}  # in a helper, the caller's name for what it returns
        self._statement: ast.stmt

    def block(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            if len(self._steps) < _MOST_STEPS:
                self._statement = node
                self._read(node)

    def _add(self, kind: Kind, terms: Terms, line: int = 0) -> CodeStep:
        line, terms = line or self._statement.lineno, terms[:_MOST_TERMS]
        step = CodeStep(kind, terms, self._function, self._statement, line, self.loops)
        self._steps.append(step)
        return step

    def _read(self, node: ast.stmt) -> None:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._inline_helper(node.value, target)
                self._store(target, node.value)
        elif isinstance(node, ast.AugAssign):
            self._store(node.target, ast.BinOp(node.target, node.op, node.value))
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            self._call(node.value)
        elif isinstance(node, ast.Return):
            self._return(node.value)
        elif isinstance(node, ast.Break):
            self._add("return", ("break",))
        elif isinstance(node, ast.If):
            jumps_out = isinstance(node.body[-1], ast.Continue | ast.Break)
            self._test(node.test, is_plain=not (node.orelse or jumps_out))
            self.block([*node.body, *node.orelse])
        elif isinstance(node, ast.While | ast.For):
            counters = self.counters
            self._for(node) if isinstance(node, ast.For) else self._while(node)
            self.loops += 1
            self.block(node.body)
            self.loops, self.counters = self.loops - 1, counters
            self.block(node.orelse)
        elif isinstance(node, ast.Match):
            for case in node.cases:
                if isinstance(case.pattern, ast.MatchValue):
                    test = ast.Compare(node.subject, [ast.Eq()], [case.pattern.value])
                    comparison = next(self.reader.tests(test, True))
                    self._add("test", comparison.terms, case.pattern.lineno)
                if case.guard:
                    self._test(case.guard, is_plain=False)
                self.block(case.body)
        elif isinstance(node, ast.Try | ast.With):
            self.block(node.body)

    def _store(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Attribute):
            value = self.pairs.get(getattr(value, "id", ""), value)
        reader, values = self.reader, elements(value)
        if isinstance(target, ast.Tuple | ast.List) and values and len(values) == len(target.elts):
            for pair in zip(target.elts, values, strict=True):
                self._store(*pair)
        elif (
            isinstance(target, ast.Attribute)
            and values
            and any(isinstance(v, ast.Name | ast.BinOp) for v in values)
        ):
            for position, item in enumerate(values):  # as in node.place = [row, column]
                if not isinstance(item, ast.Constant):
                    element = reader.element(reader.place(target), position)
                    self._store_element(element, reader.terms(item))
        elif isinstance(target, ast.Tuple | ast.List):
            self._bind(target, reader.terms(value))
        elif isinstance(target, ast.Name):
            terms = reader.terms(value)
            name = self.results.get(target.id, ("$" + target.id,))
            self._add("store", (*name, "=", *terms)).value = terms
            held = values or (
                isinstance(value, ast.Call) and value.args and elements(value.args[0])
            )
            if held and len(held) == 1:  # deque([start]) also adds the start
                self._add("call", ("$" + target.id, ".add", *reader.terms(held[0])))
            if values and len(values) == 2 and all(isinstance(item, ast.BinOp) for item in values):
                self.pairs[target.id] = value  # place = [row + 1, column]
                reader.known |= {
                    reader.element(name, n): reader.terms(item) for n, item in enumerate(values)
                }
            if self._is_temporary(target, value):
                reader.known[("$" + target.id,)] = terms
        else:
            self._store_element(reader.place(target), reader.terms(value))

    def _store_element(self, place: Terms, value: Terms) -> None:
        self._add("store", (*place, "=", *value))
        if place and place[-1][0] == "@" and sum(term[0] == "@" for term in value) > 1:
            self.reader.known[place] = value  # a later line may use the element or its value

    def _is_temporary(self, name: ast.Name, value: ast.expr) -> bool:
        """Check whether a variable only names a value, so that the value can replace it."""
        if (
            self._function.stores[name.id] != 1
            or name.id not in self._function.locals
            or name.id in self._function.parameters
        ):
            return False
        terms, reads = self.reader.terms(value), self._function.reads.get(name.id, [])
        if len(terms) > _MOST_TERMS // 2 or terms[:1] in ((), ("copy",), ("list",)):
            return False
        if not any(isinstance(node, ast.Call) for node in ast.walk(value)):
            return True
        return len(reads) == 1 and reads[0] <= name.lineno + 1

    def _bind(self, target: ast.expr, terms: Terms) -> None:
        if isinstance(target, ast.Name):
            self.reader.known[("$" + target.id,)] = terms
        for position, part in enumerate(getattr(target, "elts", [])):
            element = self.reader.element(terms, position)
            self._bind(part, self.reader.known.get(element, element))

    def _call(self, call: ast.Call) -> None:
        name, terms = called_name(call), self.reader.terms
        if name in _PRINTS:
            printed = (term for argument in call.args for term in terms(argument))
            shown = (term for term in printed if term not in ("Mod", "list"))
            self._add("print", ("print", *shown))
        elif name == "memcpy" and len(call.args) == 3:
            self._add("store", (*terms(call.args[0]), "=", "copy", *terms(call.args[1])))
        elif (
            name == "append"
            and call.args
            and isinstance(call.func, ast.Attribute)
            and not self._rebases
        ):
            self._append(terms(call.func.value), call.args[0])
        elif name in ("exit", "quit"):
            self._add("return", ("return",))
        else:
            self._inline_helper(call)
            self._add("call", terms(call))

    def _append(self, array: Terms, value: ast.expr) -> None:
        """Read append as C's array[rear] = value. A record counts as one array per member."""
        members = zip(value.keys, value.values, strict=True) if isinstance(value, ast.Dict) else ()
        named = [(str(getattr(name, "value", "")), member) for name, member in members]
        named += [(keyword.arg or "", keyword.value) for keyword in getattr(value, "keywords", ())]
        places: list[tuple[Terms, ast.expr]] = [(("$" + name,), member) for name, member in named]
        for place, stored in places or [(array, value)]:
            self._add("store", (*place, "[", END, "=", *self.reader.terms(stored)))

    def _return(self, value: ast.expr | None) -> None:
        if isinstance(value, ast.Call):
            self._call(value)
        if isinstance(value, ast.BoolOp | ast.Compare):
            self._test(value, is_plain=False)
        if not self._depth:
            self._add("return", ("return", *self.reader.terms(value)))

    def _test(self, condition: ast.expr, is_plain: bool) -> None:
        for node in ast.walk(condition):
            if isinstance(node, ast.NamedExpr):
                self._store(node.target, node.value)
            elif isinstance(node, ast.Call):
                self._inline_helper(node)
        for test in self.reader.tests(condition, True):
            step = self._add("test", test.terms, test.line)
            step.holds, step.offset = test.holds if is_plain else None, test.offset

    def _counter(self) -> Terms:
        self.counters += 1
        return (f"#{self.counters}",)

    def _while(self, node: ast.While) -> None:
        """Read a while loop. One that scans a row up to a final -1 is a loop over that row."""
        test = node.test
        read = getattr(test, "left", None)
        element = read.value if isinstance(read, ast.NamedExpr) else read
        counter = element.slice if isinstance(element, ast.Subscript) else None
        increments = (statement for statement in node.body if isinstance(statement, ast.AugAssign))
        if (
            isinstance(test, ast.Compare)
            and self.reader.terms(test.comparators[0]) in (("-1",), ("0",))
            and isinstance(counter, ast.Name)
            and any(getattr(increment.target, "id", "") == counter.id for increment in increments)
        ):
            assert isinstance(element, ast.Subscript)
            self._add("loop", ("loop", *self.reader.terms(element.value)))
            self._bind(counter, self._counter())
            if isinstance(read, ast.NamedExpr):
                self._bind(read.target, self.reader.terms(element))
        elif self._rebases and (counted := _as_for(node)):
            self._for(counted)
        elif number(test) != 1:
            self._test(test, is_plain=True)

    def _for(self, node: ast.For) -> None:
        terms, counter = self.reader.terms, self._counter()
        target, iterable = node.target, node.iter
        self._inline_helper(iterable, target)
        if isinstance(iterable, ast.Call) and called_name(iterable) == "range":
            lengths = [
                n
                for n in ast.walk(iterable)
                if isinstance(n, ast.Call) and called_name(n) == "len" and n.args
            ]
            bounds = [term for argument in iterable.args for term in terms(argument)]
            limit = ("range", *(bounds[1:] if bounds[:1] == ["0"] else bounds))
            self._add("loop", ("loop", *(terms(lengths[0].args[0]) if lengths else limit)))
            self._bind(target, counter)
            return
        if (
            isinstance(iterable, ast.Call)
            and called_name(iterable) == "enumerate"
            and iterable.args
            and isinstance(target, ast.Tuple)
        ):
            self._bind(target.elts[0], counter)
            target, iterable = target.elts[-1], iterable.args[0]
        if isinstance(iterable, ast.Subscript) and isinstance(iterable.slice, ast.Slice):
            iterable = iterable.value  # as in table[1:]
        if elements(iterable):  # treat a literal table as if it had been given a name
            self._store(ast.Name("<table>"), iterable)
            iterable = ast.Name("<table>")
        if self._helper(called_name(iterable)) is None:
            self._add("loop", ("loop", *terms(iterable)))
            self._bind(target, (*terms(iterable), "[", *counter))

    def _inline_helper(self, call: ast.expr, target: ast.expr | None = None) -> None:
        helper = self._helper(called_name(call)) if self._depth < _DEEPEST_HELPER else None
        if helper is None or helper is self._function or not isinstance(call, ast.Call):
            return
        inner = _Walker(helper, self._context, self._steps, self._depth + 1)
        inner.loops, inner.counters, known = self.loops, self.counters, inner.reader.known
        known |= self.reader.known
        inner.pairs |= self.pairs
        for name, argument in zip(helper.parameters, call.args, strict=False):
            known[("$" + name,)] = self.reader.terms(argument)
        for node in helper.nodes if isinstance(target, ast.Name) else ():
            if isinstance(node, ast.Return | ast.Yield) and isinstance(node.value, ast.Name):
                name = node.value.id
                known[("$" + name,)] = inner.results[name] = self.reader.place(target)
        inner.block(helper.node.body)


def _as_for(node: ast.While) -> ast.For | None:
    """Convert a while loop that ends by stepping its counter into the equivalent for loop."""
    test, last = node.test, node.body[-1]
    if not (isinstance(test, ast.Compare) and isinstance(test.left, ast.Name)):
        return None
    increment = rf"{test.left.id} (?:[-+]=|= {test.left.id} [-+]) [0-9]+"
    if not (
        isinstance(last, ast.Assign | ast.AugAssign) and re.fullmatch(increment, ast.unparse(last))
    ):
        return None
    return ast.For(test.left, ast.Call(ast.Name("range"), test.comparators, []), [], [])
