"""A function as a list of steps: what each statement stores, calls, tests, repeats or prints."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from .code import Code, Function, called_name, number
from .terms import Reader, Terms, elements

Kind = Literal["store", "call", "test", "loop", "return", "print"]

END = "end"  # of an array that grows
_PRINTS = {"print", "printf", "write"}
_DEEPEST_HELPER = 2
_MOST_STEPS, _MOST_TERMS = 300, 60  # far more than a translation has


@dataclass(eq=False)
class Step:
    kind: Kind
    terms: Terms
    function: Function
    statement: ast.stmt
    line: int
    loops: int  # how many it stands in
    value: Terms = ()  # of a store to a plain variable
    holds: bool | None = None  # of a test, where its block alone depends on it
    offset: int = 0


def steps_of(
    function: Function,
    code: Code,
    receivers: set[str],
    rebases: bool,
    helper: Callable[[str], Function | None],
) -> list[Step]:
    """`helper` gives the functions whose steps count as their caller's own.

    With `rebases`, arrays may start at 0 or at 1.
    """
    steps: list[Step] = []
    _Walker(function, code, receivers, rebases, helper, steps).block(function.node.body)
    del steps[_MOST_STEPS:]
    uses: dict[str, Counter[int]] = {}
    for array, position in (
        term[1:].rsplit("@", 1) for step in steps for term in step.terms if term[0] == "@"
    ):
        uses.setdefault(array, Counter())[int(position)] += 1
    firsts = {array: min(dict(counts.most_common(2))) * rebases for array, counts in uses.items()}

    def rebased(terms: Terms) -> Terms:
        parts = (term[1:].rsplit("@", 1) if term[0] == "@" else [term] for term in terms)
        return tuple(f"@{int(p[1]) - firsts.get(p[0], 0)}" if p[1:] else p[0] for p in parts)

    for step in steps:
        step.terms, step.value = rebased(step.terms), rebased(step.value)
    return steps


class _Walker:
    def __init__(
        self,
        function: Function,
        code: Code,
        receivers: set[str],
        rebases: bool,
        helper: Callable[[str], Function | None],
        steps: list[Step],
        depth: int = 0,
    ) -> None:
        self._function, self._helper, self._steps, self._depth = function, helper, steps, depth
        self._settings = code, receivers, rebases
        constants = {
            name: value for name, value in code.constants.items() if name not in function.locals
        }
        self.reader = Reader(constants, receivers, rebases)
        self.loops = self.counters = 0
        self.pairs: dict[str, ast.expr] = {}
        self.results: dict[str, Terms] = {}  # in a helper, the caller's name for what it returns
        self._statement: ast.stmt

    def block(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            if len(self._steps) < _MOST_STEPS:
                self._statement = node
                self._read(node)

    def _add(self, kind: Kind, terms: Terms, line: int = 0) -> Step:
        step = Step(
            kind,
            terms[:_MOST_TERMS],
            self._function,
            self._statement,
            line or self._statement.lineno,
            self.loops,
        )
        self._steps.append(step)
        return step

    def _read(self, node: ast.stmt) -> None:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                self._splice(node.value, target)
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
            leaves = isinstance(node.body[-1], ast.Continue | ast.Break)
            self._test(node.test, is_plain=not (node.orelse or leaves))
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
                    self._add(
                        "test", next(self.reader.tests(test, True)).terms, case.pattern.lineno
                    )
                if case.guard:
                    self._test(case.guard, is_plain=False)
                self.block(case.body)
        elif isinstance(node, ast.Try | ast.With):
            self.block(node.body)

    def _store(self, target: ast.expr, value: ast.expr) -> None:
        value = (
            self.pairs.get(getattr(value, "id", ""), value)
            if isinstance(target, ast.Attribute)
            else value
        )
        reader, values = self.reader, elements(value)
        if isinstance(target, ast.Tuple | ast.List) and values and len(values) == len(target.elts):
            for pair in zip(target.elts, values, strict=True):
                self._store(*pair)
        elif (
            isinstance(target, ast.Attribute)
            and values
            and any(isinstance(v, ast.Name | ast.BinOp) for v in values)
        ):
            for position, each in enumerate(values):  # new.space = [row, column]
                if not isinstance(each, ast.Constant):
                    self._keep(reader.element(reader.place(target), position), reader.terms(each))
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
            if values and len(values) == 2 and all(isinstance(each, ast.BinOp) for each in values):
                self.pairs[target.id] = value  # place = [row + 1, column]
                reader.known |= {
                    reader.element(name, n): reader.terms(each) for n, each in enumerate(values)
                }
            if self._is_temporary(target, value):
                reader.known[("$" + target.id,)] = terms
        else:
            self._keep(reader.place(target), reader.terms(value))

    def _keep(self, place: Terms, value: Terms) -> None:
        self._add("store", (*place, "=", *value))
        if place and place[-1][0] == "@" and sum(term[0] == "@" for term in value) > 1:
            self.reader.known[place] = value  # so a later line may use either

    def _is_temporary(self, name: ast.Name, value: ast.expr) -> bool:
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
            self._add(
                "print",
                (
                    "print",
                    *(t for each in call.args for t in terms(each) if t not in ("Mod", "list")),
                ),
            )
        elif name == "memcpy" and len(call.args) == 3:
            self._add("store", (*terms(call.args[0]), "=", "copy", *terms(call.args[1])))
        elif (
            name == "append"
            and call.args
            and isinstance(call.func, ast.Attribute)
            and not self._settings[-1]
        ):
            self._append(terms(call.func.value), call.args[0])
        elif name in ("exit", "quit"):
            self._add("return", ("return",))
        else:
            self._splice(call)
            self._add("call", terms(call))

    def _append(self, array: Terms, value: ast.expr) -> None:
        """What C writes as array[rear] = value. A record stands for an array for each of its members."""
        members = zip(value.keys, value.values, strict=True) if isinstance(value, ast.Dict) else ()
        named = [(str(getattr(name, "value", "")), each) for name, each in members]
        named += [(each.arg or "", each.value) for each in getattr(value, "keywords", ())]
        places: list[tuple[Terms, ast.expr]] = [(("$" + name,), each) for name, each in named]
        for place, each in places or [(array, value)]:
            self._add("store", (*place, "[", END, "=", *self.reader.terms(each)))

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
                self._splice(node)
        for test in self.reader.tests(condition, True):
            step = self._add("test", test.terms, test.line)
            step.holds, step.offset = test.holds if is_plain else None, test.offset

    def _counter(self) -> Terms:
        self.counters += 1
        return (f"#{self.counters}",)

    def _while(self, node: ast.While) -> None:
        """C's walk along a row until -1 is a loop over that row."""
        test = node.test
        read = getattr(test, "left", None)
        element = read.value if isinstance(read, ast.NamedExpr) else read
        counter = element.slice if isinstance(element, ast.Subscript) else None
        steps = (each for each in node.body if isinstance(each, ast.AugAssign))
        if (
            isinstance(test, ast.Compare)
            and self.reader.terms(test.comparators[0]) in (("-1",), ("0",))
            and isinstance(counter, ast.Name)
            and any(getattr(each.target, "id", "") == counter.id for each in steps)
        ):
            assert isinstance(element, ast.Subscript)
            self._add("loop", ("loop", *self.reader.terms(element.value)))
            self._bind(counter, self._counter())
            if isinstance(read, ast.NamedExpr):
                self._bind(read.target, self.reader.terms(element))
        elif self._settings[-1] and (counted := _as_for(node)):
            self._for(counted)
        elif number(test) != 1:
            self._test(test, is_plain=True)

    def _for(self, node: ast.For) -> None:
        terms, counter, target, over = self.reader.terms, self._counter(), node.target, node.iter
        self._splice(over, target)
        if isinstance(over, ast.Call) and called_name(over) == "range":
            lengths = [
                n
                for n in ast.walk(over)
                if isinstance(n, ast.Call) and called_name(n) == "len" and n.args
            ]
            bounds = [term for each in over.args for term in terms(each)]
            self._add(
                "loop",
                ("loop", *terms(lengths[0].args[0]))
                if lengths
                else ("loop", "range", *bounds[bounds[:1] == ["0"] :]),
            )
            self._bind(target, counter)
            return
        if (
            isinstance(over, ast.Call)
            and called_name(over) == "enumerate"
            and over.args
            and isinstance(target, ast.Tuple)
        ):
            self._bind(target.elts[0], counter)
            target, over = target.elts[-1], over.args[0]
        if isinstance(over, ast.Subscript) and isinstance(over.slice, ast.Slice):
            over = over.value  # direction[1:]
        if elements(over):  # as if the table had a name
            self._store(ast.Name("<table>"), over)
            over = ast.Name("<table>")
        if self._helper(called_name(over)) is None:
            self._add("loop", ("loop", *terms(over)))
            self._bind(target, (*terms(over), "[", *counter))

    def _splice(self, call: ast.expr, target: ast.expr | None = None) -> None:
        helper = self._helper(called_name(call)) if self._depth < _DEEPEST_HELPER else None
        if helper is None or helper is self._function or not isinstance(call, ast.Call):
            return
        inner = _Walker(helper, *self._settings, self._helper, self._steps, self._depth + 1)
        inner.loops, inner.counters, known = self.loops, self.counters, inner.reader.known
        known |= self.reader.known
        inner.pairs |= self.pairs
        for name, argument in zip(helper.parameters, call.args, strict=False):
            known[("$" + name,)] = self.reader.terms(argument)
        for node in helper.nodes if isinstance(target, ast.Name) else ():
            if isinstance(node, ast.Return | ast.Yield) and isinstance(node.value, ast.Name):
                known[("$" + node.value.id,)] = inner.results[node.value.id] = self.reader.place(
                    target
                )
        inner.block(helper.node.body)


def _as_for(node: ast.While) -> ast.For | None:
    """The pseudocode's counting for is often written as a while that ends by stepping its counter."""
    test, last = node.test, node.body[-1]
    if not (isinstance(test, ast.Compare) and isinstance(test.left, ast.Name)):
        return None
    steps = rf"{test.left.id} (?:[-+]=|= {test.left.id} [-+]) [0-9]+"
    if not (
        isinstance(last, ast.Assign | ast.AugAssign) and re.fullmatch(steps, ast.unparse(last))
    ):
        return None
    return ast.For(test.left, ast.Call(ast.Name("range"), test.comparators, []), [], [])
