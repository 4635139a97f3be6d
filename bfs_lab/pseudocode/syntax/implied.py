"""Supply what a program uses without defining it, where the name has only one usual meaning."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from ..japanese import lowering
from ..japanese.shorthand import is_new_instance
from ..paste.source import Source
from ..runtime.values import ANY
from . import tree
from .lexer import tokenize
from .parser import parse_program
from .statement_parser import as_message
from .tree import walk
from .usage import assigned_variable, assigns_empty_array

_PRINTING = {"output", "print", "println", "display"}
# Each container, with the names that add to it and the names that take from it.
_CONTAINERS = {
    "Stack": ({"push"}, {"pop"}),
    "Queue": ({"enqueue", "enq"}, {"dequeue", "deq"}),
}
_QUESTIONS = {"peek", "isEmpty", "empty"}
_METHODS = {"push", "pop", "enqueue", "dequeue", *_QUESTIONS}
# A program with such a variable keeps its own container, which the prose's functions work on.
_OWN_STORAGE = ("stack", "stk", "queue", "スタック", "キュー")
_OWN_POINTERS = {"sp", "top", "front", "rear", "head", "tail"}


def add_implied(program: tree.Program, library_names: Collection[str]) -> None:
    """Give meanings to calls such as output(x) and push(x), unless something defines them."""
    # The library lists its functions first. A method of the same name defines no function.
    functions = takewhile(lambda name: name not in _CONTAINERS, library_names)
    defined = {*functions, *(procedure.at.text for procedure in program.procedures)}
    nodes = [*walk(program.routines)]
    calls = [node for node in nodes if isinstance(node, tree.Call) and not node.owner]
    if unknown := {call.at.text for call in calls} - defined:
        for node in nodes:
            _replace_statements(node, unknown)
        _add_containers(program, nodes, [call for call in calls if call.at.text in unknown])


def implied_records(
    program: tree.Program, library_names: Collection[str]
) -> dict[str, list[tree.Declaration]]:
    """Describe the class of 「新しい X のインスタンス」 by the members that the program uses."""
    nodes = [*walk(program.routines)]
    made = set()
    for node in nodes:
        if isinstance(node, tree.Call) and is_new_instance(node.at):
            made.add(node.at.text)
            node.wording = tree.Wording(f"新しい {node.at.text} のインスタンス", [])
    members = {node.at.text: node.at for node in nodes if isinstance(node, tree.Member)}
    declarations = [tree.Declaration(at, ANY, at) for at in members.values()]
    return dict.fromkeys(made - {*library_names}, declarations)


def _replace_statements(node: object, unknown: set[str]) -> None:
    blocks = [value for value in vars(node).values() if type(value) is list]
    if isinstance(node, tree.If):
        blocks += [block for _, _, block in node.branches]
    for block in blocks:
        for place, statement in enumerate(block):
            if isinstance(statement, tree.Perform):
                call = statement.expression
                if isinstance(call, tree.Call) and not call.owner and call.at.text in unknown:
                    block[place] = _statement_for(call, unknown) or statement


def _statement_for(call: tree.Call, unknown: set[str]) -> tree.Statement | None:
    at, arguments = call.at, call.arguments
    if at.text in _PRINTING:
        ends_line = not (at.text == "print" and "println" in unknown)
        return tree.Perform(
            at, lowering.output(at, [*map(as_message, arguments)], ends_line=ends_line)
        )
    match at.text, arguments:  # swap(i, j) is left alone: it may swap variables or elements.
        case "swap", [tree.Index() as first, tree.Index() as second]:
            return tree.Swap(at, first, second)
    return None


def _add_containers(program: tree.Program, nodes: list[object], calls: list[tree.Call]) -> None:
    """Read push(s, x) as s.push(x), or else define push and pop for the program."""
    declared = [variable for routine in program.routines for variable in routine.variables]
    containers = {variable.at.text for variable in declared if variable.type.name in _CONTAINERS}
    for call in calls:
        if call.at.text in _METHODS and _first_argument(call) in containers:
            call.owner = call.arguments.pop(0)
    used = {call.at.text for call in calls}
    kinds = [kind for kind, (adds, takes) in _CONTAINERS.items() if used & adds and used & takes]
    if containers or not kinds:
        return
    takers = [call for call in calls if any(call.at.text in _CONTAINERS[k][1] for k in kinds)]
    if any(call.arguments for call in takers):
        # If an array had elements at first, nothing would say which end of it is the top.
        empty = {
            name.at.text
            for node in nodes
            if (name := assigned_variable(node)) and assigns_empty_array(node)
        }
        is_clear = all(_first_argument(call) in empty for call in takers)
        lines = [*_on_arrays(kinds, used)] if is_clear else []
    else:
        lines = [] if _has_own_storage(program, nodes) else [*_on_shared(kinds, used)]
    if lines:
        added = parse_program(tokenize(Source("\n".join(lines), "<built-in>")))
        program.top_level.declarations[:0] = added.top_level.declarations
        program.top_level.body[:0] = added.top_level.body
        program.procedures += added.procedures
        program.supplied = [*program.supplied, *(node.at.text for node in added.procedures)]


def _first_argument(call: tree.Call) -> str:
    first = call.arguments[0] if call.arguments else None
    return first.at.text if isinstance(first, tree.Name) else ""


def _has_own_storage(program: tree.Program, nodes: list[object]) -> bool:
    names = {node.at.text.lower() for node in nodes if isinstance(node, tree.Name | tree.Reset)}
    return any(word in name for name in names for word in _OWN_STORAGE) or any(
        variable.at.text in _OWN_POINTERS for variable in program.top_level.variables
    )


def _on_shared(kinds: list[str], used: set[str]) -> Iterator[str]:
    """Write the procedures that work on one stack, or one queue, which starts empty."""
    for kind in kinds:
        (adds, takes), variable = _CONTAINERS[kind], kind.lower()
        add, take = ("push", "pop") if kind == "Stack" else ("enqueue", "dequeue")
        yield f"大域: {kind}: {variable} ← {kind}()"
        yield from (f"○{name}(value)\n{variable}.{add}(value)" for name in sorted(used & adds))
        yield from (f"○{name}()\nreturn {variable}.{take}()" for name in sorted(used & takes))
        for name in sorted(used & _QUESTIONS) if len(kinds) == 1 else ():
            yield f"○{name}()\nreturn {variable}.{name}()"


def _on_arrays(kinds: list[str], used: set[str]) -> Iterator[str]:
    """Write the procedures that work on the array that they are given."""
    for kind in kinds:
        (adds, takes), end = _CONTAINERS[kind], "末尾" if kind == "Stack" else "先頭"
        for name in sorted(used & adds):
            yield f"○{name}(items, value)\nitemsの末尾にvalueを追加する"
        for name in sorted(used & takes):
            element = f"itemsの{end}の要素"
            # The underscore keeps this undeclared variable apart from the program's globals.
            yield f"○{name}(items)\ntaken_ ← {element}\n{element}を削除する\nreturn taken_"
