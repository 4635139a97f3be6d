"""Facts about a program's tree that tell which inputs it expects, and which results it has."""

from collections.abc import Iterable

from ...pseudocode import Value
from ...pseudocode.japanese import meanings
from ...pseudocode.paste.source import Token
from ...pseudocode.runtime.fast_paths import COMPARISONS
from ...pseudocode.syntax import tree
from ...pseudocode.syntax.program_reader import ParsedProgram
from ...pseudocode.syntax.tree import walk
from ...pseudocode.syntax.usage import indexed_variable

_PRINTING = (meanings.print_values, meanings.print_elements)


def is_in_a_blank(token: Token) -> bool:
    return token.source.host is not token.source


class Survey:
    def __init__(self, reading: ParsedProgram, global_names: Iterable[str]) -> None:
        self._program, self._globals = (program := reading.program), {*global_names}
        # The globals whose values come from outside the program, as the data to work on.
        self.given = reading.supplies.given if reading.supplies else set()
        self.procedures = {node.at.text: node for node in program.procedures}
        self.nodes = [*walk(program.routines)]
        self._own = {name: [*walk(node.body)] for name, node in self.procedures.items()}
        self.is_script = program.has_statements or not self.outermost()
        self.with_blanks = {
            name
            for name, nodes in self._own.items()
            if any(is_in_a_blank(node.at) for node in nodes if isinstance(node, tree.Expression))
        }
        self.prints = any(getattr(node, "meaning", None) in _PRINTING for node in self.nodes)
        targets = {id(node.target) for node in self.nodes if isinstance(node, tree.Assign)}
        names = (node for node in self.nodes if isinstance(node, tree.Name))
        self.read = {name.at.text for name in names if id(name) not in targets}
        self.counters = {
            node.variable.at.text
            for node in self.nodes
            if isinstance(node, tree.Count | tree.ForEach)
        }
        at_the_top = [name for node in walk(program.top_level.body) for name in _changed(node)]
        by_procedures = {
            name
            for own, nodes in self._own.items()
            for node in nodes
            for name in _changed(node)
            if name in self._shared_with(own)
        }
        # The globals that change after their first assignment.
        self.written = by_procedures | {
            name
            for name in at_the_top
            if at_the_top.count(name) > 1 or name not in _first_values(program)
        }
        changes_members = any(
            isinstance(node, tree.Assign) and isinstance(node.target, tree.Member)
            for node in self.nodes
        )
        self.keeps_state = bool(by_procedures or (changes_members and self._globals))

    def _shared_with(self, procedure: str) -> set[str]:
        return self._globals - {own.at.text for own in self.procedures[procedure].variables}

    def _called_by(self, procedure: str) -> set[str]:
        calls = (node.at.text for node in self._own[procedure] if isinstance(node, tree.Call))
        return self.procedures.keys() & calls

    def reached_from(self, names: Iterable[str]) -> set[str]:
        reached = {*names}
        while more := {other for name in reached for other in self._called_by(name)} - reached:
            reached |= more
        return reached

    def outermost(self) -> list[str]:
        """List the paper's procedures that no other procedure calls."""
        own = [name for name in self.procedures if name not in self._program.supplied]
        called = {other for name in own for other in self._called_by(name) if other != name}
        return [name for name in own if name not in called] or own

    def uses_globals(self, procedure: str) -> bool:
        return any(
            isinstance(node, tree.Name) and node.at.text in self._shared_with(name)
            for name in self.reached_from([procedure])
            for node in self._own[name]
        )

    def is_instance(self, procedure: tree.Procedure, name: str) -> bool:
        members = (node for node in self._own[procedure.at.text] if isinstance(node, tree.Member))
        return any(member.owner.at.text == name for member in members)

    def is_never_made(self, name: str) -> bool:
        """Say whether nothing constructs an instance, so that a global must come with its own."""
        makes = (node for node in self.nodes if isinstance(node, tree.Call) and not node.owner)
        types = {one.type.name for one in self._program.top_level.variables if one.at.text == name}
        return not any(call.at.text in types for call in makes)

    def measures(self, name: str, meaning: object = meanings.length) -> bool:
        """Say whether the program asks for the size of this array, or for its columns."""
        return any(
            isinstance(node, tree.Phrase)
            and node.meaning is meaning
            and node.operands[0].at.text == name
            for node in self.nodes
        )

    def takes_apart(self, procedure: tree.Procedure, name: str) -> bool:
        """Say whether a string's characters may matter, and not just which word it is."""
        whole = (meanings.some, meanings.every, meanings.without, *_PRINTING)
        for node in self._own[procedure.at.text]:
            parts = [*getattr(node, "arguments", ()), getattr(node, "array", None)]
            if isinstance(node, tree.Phrase) and node.meaning not in whole:
                parts += node.operands
            if isinstance(node, tree.Assign | tree.Binary) and getattr(node, "sign", "") not in (
                "=",
                "≠",
            ):
                parts += vars(node).values()
            if any(isinstance(part, tree.Name) and part.at.text == name for part in parts):
                return True
        return False

    def compares(self, name: str) -> bool:
        """Say whether a comparison involves an element of this array."""
        tests = [node for node in self.nodes if getattr(node, "sign", "") in COMPARISONS]
        elements = (node for node in walk(tests) if isinstance(node, tree.Index))
        return any(element.array.at.text == name for element in elements)

    def literals(self) -> list[Value]:
        arrays = [node for node in self.nodes if isinstance(node, tree.ArrayLiteral)]
        data = {*map(id, walk(arrays))}
        return literals_in(node for node in self.nodes if id(node) not in data)

    def tested_literals(self) -> list[Value]:
        """List the literals in conditions. An input can matter to these, unlike to a message."""
        tests = [test for node in self.nodes for _, test, _ in getattr(node, "branches", ())]
        tests += [node.condition for node in self.nodes if isinstance(node, tree.While)]
        tests += [node for node in self.nodes if getattr(node, "sign", "") in ("=", "≠")]
        return literals_in(walk(tests))


def literals_in(nodes: Iterable[object]) -> list[Value]:
    constants = (node for node in nodes if isinstance(node, tree.Constant))
    values = (node.value for node in constants if node.at.kind in ("number", "string"))
    values = (value for value in values if type(value) in (int, float, str))
    return [*dict.fromkeys(values)]


def _first_values(program: tree.Program) -> set[str]:
    assignments = (node for node in program.top_level.body if isinstance(node, tree.Assign))
    return {node.target.at.text for node in assignments if isinstance(node.target, tree.Name)}


def _changed(node: object) -> list[str]:
    """List the variables that this node changes, wholly or in part."""
    places: list[tree.Expression] = []
    match node:
        case tree.Assign(target=place) | tree.Append(array=place) | tree.Count(variable=place):
            places = [place]
        case tree.Swap(first=first, second=second):
            places = [first, second]
        case tree.Phrase(meaning=meaning, operands=operands) if meaning in meanings.IN_PLACE:
            places = operands[:1]
        case tree.Call(owner=tree.Expression() as owner):
            places = [owner]
    return [name.at.text for place in places if (name := indexed_variable(place))]
