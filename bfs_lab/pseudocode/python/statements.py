"""Translate statements and procedures, with one line of Python for each line of pseudocode."""

from ..paste.source import Token
from ..runtime.values import ANY, BITS, INTEGER, REAL, STRING, Type
from ..syntax import tree
from ..syntax.tree import walk
from ..syntax.usage import indexed_variable
from .code import PythonExpression, call_code, quoted
from .expressions import Expressions, without_element_type
from .facts import RESULT, targets
from .listing import PythonLines
from .loops import counted_values
from .phrases import elements
from .scope import Scope, python_type

_PYTHON_TYPES = {INTEGER.name: "int", STRING.name: "str", "論理": "bool", BITS.name: "Bits"}
TOP_LEVEL = "top_level"
_Loop = tree.While | tree.Count | tree.ForEach


class Statements:
    def __init__(self, scope: Scope, listing: PythonLines) -> None:
        self.scope, self.facts, self.listing = scope, scope.facts, listing
        self.expressions = Expressions(scope)
        procedure = scope.procedure or self.facts.program.top_level
        self._declarations = {variable.at: variable.type for variable in procedure.declarations}
        self._is_typed = True
        self._loops: list[Token] = []
        self._last_tests: dict[Token, str] = {}  # each do loop's test, which `continue` would skip
        self._flags: dict[Token, str] = {}  # a flag for each loop that an inner loop breaks out of

    def procedure(self, node: tree.Procedure) -> None:
        names = self.facts.names
        parameters = (self._annotated(names(p.at.text), p.type) for p in node.parameters)
        returns = self._annotation(node.returns.type) if node.returns else ""
        header = call_code(names(node.at.text, "callable"), *parameters).text
        self.listing.start()
        self.listing.add(f"def {header} -> {returns}:" if returns else f"def {header}:", node.at)
        assigned = (
            place.at.text
            for statement in walk(node.body)
            for place in targets(statement)
            if isinstance(place, tree.Name) and self.scope.is_global(place.at.text)
            if not (isinstance(statement, tree.Append) and self.scope.known(place).rank)
        )
        with self.listing.indented():
            grown = filter(self.scope.is_global, self.scope.growing)
            if shared := [*map(names, dict.fromkeys([*assigned, *grown]))]:
                self.listing.add("global " + ", ".join(shared))
            self.initialize_undeclared()
            self.block(node.body)

    def as_function(self, body: tree.Block, variables: list[str]) -> None:
        """Wrap the top-level statements in a function, because they contain a return."""
        self._is_typed = False  # Python does not allow an annotation on a `global` name.
        self.listing.add(f"def {TOP_LEVEL}():")
        with self.listing.indented():
            if variables:
                self.listing.add("global " + ", ".join(map(self.facts.names, variables)))
            self.block(body)

    def initialize_undeclared(self) -> None:
        """Set to None each undeclared variable that may be read before it is assigned."""
        scope = self.scope
        early = [x for x in scope.undeclared if scope.slot(x) in self.facts.may_be_undefined]
        if early:
            self.listing.add(" = ".join([*map(self.facts.names, early), "None"]))

    def _annotation(self, declared: Type) -> str:
        kind = python_type(declared)
        self.facts.note(kind)
        text = self.facts.real if kind.name == REAL.name else _PYTHON_TYPES.get(kind.name, "")
        if kind.name in self.facts.library.classes:
            self.facts.classes.add(kind.name)
            text = self.facts.names(kind.name, "callable")
        for _ in range(kind.rank):
            text = f"list[{text}]" if text else "list"
        return text

    def _annotated(self, name: str, declared: Type) -> str:
        is_annotated = declared != ANY and self._is_typed
        return f"{name}: {self._annotation(declared)}" if is_annotated else name

    def block(self, statements: tree.Block) -> None:
        for node in statements:
            if isinstance(node, tree.If):
                self._if(node)
            elif isinstance(node, _Loop):
                self._loop(node)
            elif isinstance(node, tree.Continue) and self._loops[-1] in self._last_tests:
                self.listing.add(self._last_tests[self._loops[-1]], node.at)
                self.listing.add("continue")
            else:
                self.listing.add(self._simple_statement(node), node.at, node, is_simple=True)

    def _body(self, statements: tree.Block) -> None:
        with self.listing.indented():
            self.block(statements)

    def _if(self, node: tree.If) -> None:
        for number, (at, test, body) in enumerate(node.branches):
            keyword = "elif" if number else "if"
            self.listing.add(f"{keyword} {self.expressions.code(test).text}:", at, test)
            self._body(body)
        if node.otherwise:
            self.listing.add_closer("else:")
            self._body(node.otherwise)
        self.listing.add_closer("# endif")

    def _loop(self, node: _Loop) -> None:
        add = self.listing.add
        inner = (loop for loop in walk(node.body) if isinstance(loop, _Loop))
        if any(node.at in _loops_left_by(loop.body) for loop in inner):
            self._flags[node.at] = f"leave_loop_{len(self._flags) + 1}"
            add(f"{self._flags[node.at]} = False")
        self._loops.append(node.at)
        if not isinstance(node, tree.While):
            parts = [part for part in vars(node).values() if isinstance(part, tree.Expression)]
            variable = self.facts.names(node.variable.at.text)
            values, machine = self._values(node), self.scope.evaluator.machine
            goes_past = (
                node.at in machine.read_counters and machine.readings.picked("counter") == "past"
            )
            if isinstance(node, tree.Count) and goes_past:
                header = (
                    f"{variable}, is_over in {counted_values(self.expressions, node, True).text}"
                )
                add(f"for {header}:", node.at, parts)
                with self.listing.indented():
                    add("if is_over: break")
            else:
                add(f"for {variable} in {values}:", node.at, parts)
            self._body(node.body)
            self.listing.add_closer("# endfor")
        elif node.tests_first:
            add(f"while {self.expressions.code(node.condition).text}:", node.at, node.condition)
            self._body(node.body)
            self.listing.add_closer("# endwhile")
        else:
            add("while True:", node.at)
            with self.listing.indented():
                test = self.expressions.code(node.condition).as_atom()
                self._last_tests[node.at] = f"if not {test}: break"
                self.block(node.body)
                add(self._last_tests[node.at], node.test_at, node.condition)
        self._loops.pop()
        if outer := [self._flags[at] for at in self._loops if at in _loops_left_by(node.body)]:
            add(f"if {' or '.join(outer)}: break")

    def _values(self, node: tree.Count | tree.ForEach) -> str:
        if isinstance(node, tree.Count):
            values = counted_values(self.expressions, node)
            self._note_stored(node.variable, values.type)
            return values.text
        declared = self.scope.declared(node.variable)
        items = self.expressions.code(node.array)
        if items.type != STRING:
            is_typed = items.type.rank and declared != ANY
            wanted = Type(declared.name, declared.rank + 1) if is_typed else ANY
            is_copied_by_slice = self.facts.base and items.type == Type(
                python_type(declared).name, 1
            )
            items = self.expressions.stored(node.array, wanted, copy=not is_copied_by_slice)
        self._note_stored(node.variable, STRING if items.type == STRING else items.type.element)
        return elements(self.facts, items)

    def _note_stored(self, place: tree.Expression, kind: Type) -> None:
        if isinstance(place, tree.Name):
            self.facts.infer(self.scope.slot(place.at.text), without_element_type(kind))

    def _simple_statement(self, node: tree.Statement) -> str:
        match node:
            case tree.Assign():
                return self._assign(node)
            case tree.Reset():
                return self._reset(node)
            case tree.Append():
                return self._append(node)
            case tree.Swap():
                return self._swap(node)
            case tree.Return():
                return self._return(node)
            case tree.Break(loop=loop):
                return "break" if loop == self._loops[-1] else f"{self._flags[loop]} = True; break"
            case tree.Continue():
                return "continue"
        assert isinstance(node, tree.Perform)
        return self.expressions.code(node.expression).text

    def _assign(self, node: tree.Assign) -> str:
        copies = not (self.scope.shares_arrays and self.scope.evaluator.may_share(node))
        value = self.expressions.stored(node.value, self.scope.declared(node.target), copies)
        if value.text != "None":
            self._note_stored(node.target, value.type)
        array = indexed_variable(node.target)
        if array and array is not node.target and array.at.text in self.scope.growing:
            return self._grow(array, node.target, value)
        place = self.expressions.place(node.target)
        return f"{self._annotated(place, self._declarations.get(node.at, ANY))} = {value.text}"

    def _grow(self, array: tree.Name, place: tree.Expression, value: PythonExpression) -> str:
        numbers: list[str] = []
        while isinstance(place, tree.Index):
            numbers.insert(0, self.expressions.integer(place.number).text)
            place = place.array
        self.expressions.may_be_undefined(array)
        self._note_stored(array, Type("", 1))
        self.facts.note(Type("", 1))
        name = self.facts.names(array.at.text)
        return f"{name} = grown({name}, value={value.text}, at=[{', '.join(numbers)}])"

    def _reset(self, node: tree.Reset) -> str:
        """Translate a declaration. Prefer a bare annotation, so that an early read fails too."""
        name = node.at.text
        declared = self.scope.declared(tree.Name(node.at))
        text = self._annotated(self.facts.names(name), declared)
        is_tested = self.scope.slot(name) in self.facts.may_be_undefined
        if is_tested or declared == ANY or declared.is_class or self.scope.is_global(name):
            return text + " = None"
        return text

    def _append(self, node: tree.Append) -> str:
        items = self.expressions.code(node.array)
        value = self.expressions.stored(node.value, self.scope.declared(node.array).element)
        if items.type == STRING:
            return f"{self.expressions.place(node.array)} += {value.text}"
        if self.facts.may_be(items.type, STRING):
            longer = call_code("appended", items, value)
            return f"{self.expressions.place(node.array)} = {longer.text}"
        return f"{items.as_atom()}.append({value.text})"

    def _swap(self, node: tree.Swap) -> str:
        # Python stores from left to right. A variable goes last, so 「i と a[i]」 uses the old i.
        first, second = sorted([node.first, node.second], key=lambda x: isinstance(x, tree.Name))
        into_first, into_second = (
            self.expressions.stored(value, self.scope.declared(place), copy=False)
            for place, value in ((first, second), (second, first))
        )
        self._note_stored(first, into_first.type)
        self._note_stored(second, into_second.type)
        if not _depends_on_contents(second, self.scope):
            places = ", ".join(map(self.expressions.place, (first, second)))
            return f"{places} = {into_first.text}, {into_second.text}"
        holders = map(self._holder_and_key, (first, second))
        return call_code("put_both", into_first, into_second, *holders).text

    def _holder_and_key(self, place: tree.Expression) -> str:
        if isinstance(place, tree.Index):
            return f"{self.expressions.code(place.array).text}, {self.expressions.integer(place.number).text}"
        assert isinstance(place, tree.Member)
        member = quoted(self.facts.names(place.at.text, "member"))
        return f"vars({self.expressions.code(place.owner).text}), {member}"

    def _return(self, node: tree.Return) -> str:
        procedure = self.scope.procedure
        if node.value is None:
            return "return"
        wanted = procedure.returns.type if procedure and procedure.returns else ANY
        value = self.expressions.stored(node.value, wanted, copy=False)
        self.facts.infer((self.scope.name, RESULT), without_element_type(value.type))
        return f"return {value.text}"


def _loops_left_by(body: tree.Block) -> list[Token]:
    return [node.loop for node in walk(body) if isinstance(node, tree.Break)]


def _depends_on_contents(place: tree.Expression, scope: Scope) -> bool:
    """Test whether storing into another element or member might change which place this is."""
    rows = place.array if isinstance(place, tree.Index) and scope.declared(place) != ANY else None
    inner = (node for node in walk(place) if node is not place and node is not rows)
    return any(isinstance(node, tree.Index | tree.Member | tree.Call) for node in inner)
