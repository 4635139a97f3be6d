"""Work out from a program and its cases what to call, with which kinds of value."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ...pseudocode import Source, Type
from ...pseudocode.japanese import meanings
from ...pseudocode.prepared import PreparedProgram, first_value_for
from ...pseudocode.runtime.values import ANY, BASIC_TYPES, TYPE_OF, Bits
from ...pseudocode.syntax import tree
from ...pseudocode.syntax.tree import walk
from ...pseudocode.syntax.usage import returns_a_value
from ...questions.case_file import Line, calls_on
from .model import GLOBALS, Built, Call, Data, Input, Slot, Values, leaves
from .structures import Structures
from .survey import Survey


class _NotPlainError(Exception):
    """An argument is neither a literal nor a structure that we could build ourselves."""


class Interface:
    """The `signatures` of a program, and its cases as `examples`."""

    def __init__(
        self, program: PreparedProgram, survey: Survey, cases: Sequence[str], only: str = ""
    ) -> None:
        self._program, self._survey = program, survey
        self._structures = Structures(program, survey)
        texts = [calls_on(Line("", 0, case)) for case in cases]
        parsed = [[(text, self._parsed(text)) for text in case] for case in texts]
        calls = [node for case in parsed for _, node in case if node]
        self.signatures: dict[str, Sequence[Slot]] = {}
        for name in [only] if only else self._entries(calls):
            own = [call.arguments for call in calls if call.at.text == name]
            slots = [
                self._slot(survey.procedures[name], parameter, [given[n] for given in own])
                for n, parameter in enumerate(survey.procedures[name].parameters)
            ]
            if all(slots):
                self.signatures[name] = [slot for slot in slots if slot]
        given = [*self._globals()]
        self.signatures[GLOBALS] = [slot for slot, _ in given]
        self.usual_globals: Values = {slot.name: data for slot, data in given}
        self.examples = [
            Input(tuple(self._call(text, node) for text, node in case), self.usual_globals)
            for case in parsed
            if case
        ]

    def _parsed(self, text: str) -> tree.Call | None:
        node = self._program.reading.expression(Source(text, "<call>"))
        if not isinstance(node, tree.Call) or node.owner:
            return None
        procedure = self._survey.procedures.get(node.at.text)
        return node if procedure and len(procedure.parameters) == len(node.arguments) else None

    def _entries(self, calls: Sequence[tree.Call]) -> list[str]:
        """Call what the cases call. Add what reaches another blank, or shares their globals."""
        survey, named = self._survey, [*dict.fromkeys(call.at.text for call in calls)]
        if survey.is_script and not named:
            return []
        reached = survey.reached_from(named)
        others = [name for name in survey.outermost() if not survey.reached_from([name]) & {*named}]
        return named + [
            name
            for name in others
            if (survey.reached_from([name]) - reached) & survey.with_blanks
            or (survey.keeps_state and survey.uses_globals(name))
            or not (named or survey.with_blanks)
        ]

    def _slot(
        self, procedure: tree.Procedure, parameter: tree.Declaration, given: list[tree.Expression]
    ) -> Slot | None:
        name, kind = parameter.at.text, parameter.type
        if kind == Type("文字列") and not self._survey.takes_apart(procedure, name):
            return Slot(name, kind.name)
        if kind.name in BASIC_TYPES:
            return Slot.of(name, kind)
        examples = []
        for node in given:
            with suppress(_NotPlainError):
                examples.append(_literal(node))
        if kind == ANY and (known := next(filter(None, map(_type_of, examples)), None)):
            return Slot.of(name, known)
        uses = [*walk(procedure.body)]
        if kind.is_class or (kind == ANY and self._survey.is_instance(procedure, name)):
            used = next((node.at.text for node in given if isinstance(node, tree.Call)), "")
            return self._structures.slot(name, kind, used or procedure.at.text)
        rank = max(kind.rank, *(_rank_in(node, name) for node in uses), 0)
        return None if kind.name else Slot(name, "整数", rank)

    def _globals(self) -> Iterator[tuple[Slot, Data]]:
        """Yield the globals that hold the paper's data, as opposed to its counters and constants."""
        survey, seen = self._survey, set()
        for node in self._program.reading.program.top_level.body:
            if not isinstance(node, tree.Assign | tree.Reset):
                continue
            if (name := first_value_for(node)) in seen or name not in survey.read:
                continue
            seen.add(name)
            declared = self._program.linked.top_level[name].type
            if isinstance(node, tree.Reset):
                if declared.is_class and survey.is_never_made(name):
                    slot = self._structures.slot(name, declared, "")
                    yield from [(slot, None)] if slot else []
                continue
            with suppress(_NotPlainError):
                data = _literal(node.value)
                kind = declared if declared.name in BASIC_TYPES else _type_of(data)
                if kind and None not in leaves(data) and self._is_data(name, data):
                    slot = Slot.of(name, kind)
                    yield slot, tuple(data) if slot.pack else data

    def _is_data(self, name: str, data: Data) -> bool:
        if type(data) is tuple:
            return len({*leaves(data)}) > 1
        is_constant = re.fullmatch("[A-Z][A-Z0-9_]+", name) or type(data) is bool
        return not is_constant and name not in self._survey.written

    def _call(self, text: str, node: tree.Call | None) -> Call:
        if node and node.at.text in self.signatures:
            with suppress(_NotPlainError):
                pairs = zip(self.signatures[node.at.text], node.arguments, strict=True)
                return Call(node.at.text, {slot.name: _data(slot, given) for slot, given in pairs})
        return Call(node.at.text if node else "?", None, text)

    def returns_more_than_success(self) -> bool:
        """Say whether some call returns a value, other than true or false."""
        procedures = (self._survey.procedures[name] for name in self.signatures if name)
        return any(
            returns_a_value(one) and not (one.returns and one.returns.type == Type("論理"))
            for one in procedures
        )


def _data(slot: Slot, node: tree.Expression) -> Data:
    if slot.is_built:
        built = _literal(node, may_call=True)
        items = _items_of(built)
        if slot.packed(items) != built:
            raise _NotPlainError
        return items
    data = _literal(node)
    if slot.pack and type(data) is str:
        return tuple(data)
    kind = _type_of(data)
    fits = kind and kind.rank == slot.rank and (kind.name in ("整数", "実数")) == slot.is_numeric
    if slot.pack or None in leaves(data) or not (fits or (slot.rank and not [*leaves(data)])):
        raise _NotPlainError
    return data


def _items_of(built: Data) -> Data:
    """Return the items of insert(insert(未定義の値, 1), 2), the innermost first."""
    if type(built) is not Built:
        return ()
    inner = (item for argument in built.arguments for item in _items_of(argument))
    own = (item for item in built.arguments if item is not None and type(item) is not Built)
    return (*inner, *own)


def _literal(node: tree.Expression, may_call: bool = False) -> Data:
    match node:
        case tree.Constant(value=value):
            return value
        case tree.Phrase(
            meaning=meanings.negative, operands=[tree.Constant(value=int() | float() as number)]
        ):
            return -number
        case tree.ArrayLiteral(elements=elements):
            return tuple(map(_literal, elements))
        case tree.Call(owner=None, arguments=arguments) if may_call:
            return Built(node.at.text, [*map(partial(_literal, may_call=True), arguments)])
    raise _NotPlainError


def _type_of(data: Data) -> Type | None:
    """Return the type of data whose items are all of one kind and equally deep."""
    if type(data) is not tuple:
        return Type("8ビット") if type(data) is Bits else TYPE_OF.get(type(data))
    kinds = {_type_of(item) for item in data if item != ()}
    if {kind and kind.name for kind in kinds} == {"整数", "実数"}:
        kinds = {kind for kind in kinds if kind and kind.name == "実数"}
    kind = kinds.pop() if len(kinds) == 1 else None
    return kind and Type(kind.name, kind.rank + 1)


def _rank_in(node: object, name: str) -> int:
    """Return how many indexes this node applies to the variable. Asking its size counts as one."""
    rank = 0
    if isinstance(node, tree.Phrase) and node.meaning is meanings.length:
        node, rank = node.operands[0], 1
    while isinstance(node, tree.Index):
        node, rank = node.array, rank + 1
    return rank if isinstance(node, tree.Name) and node.at.text == name else 0
