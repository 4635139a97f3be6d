"""Build a linked list or a tree from its items, with the program's own procedure if it has one."""

from collections.abc import Mapping
from functools import partial

from ...pseudocode import Type
from ...pseudocode.prepared import PreparedProgram
from ...pseudocode.runtime.values import ANY, BASIC_TYPES
from ...pseudocode.syntax import tree
from ...pseudocode.syntax.usage import returns_a_value
from .model import Built, Data, Slot
from .survey import Survey

_USUAL_LINKS = ("next", "left", "right", "link")


class Structures:
    def __init__(self, program: PreparedProgram, survey: Survey) -> None:
        self._survey = survey
        self._records = {
            name: kind.members
            for name, kind in program.linked.library.classes.items()
            if kind.members
        }

    def slot(self, name: str, kind: Type, preferred: str) -> Slot | None:
        """Describe an input of a class. A procedure that is `preferred` keeps its own invariant."""
        procedures = sorted(
            self._survey.procedures.values(), key=lambda one: one.at.text != preferred
        )
        for procedure in [] if preferred in self._records else procedures:
            if (place := self._place_of_structure(procedure, kind)) is not None:
                item = procedure.parameters[1 - place].type.name or "整数"
                return Slot(name, item, 1, partial(_added, procedure.at.text, place), True)
        record = kind.name or next(iter(self._records), "")
        members = self._records.get(record, {})
        links = [
            member
            for member, own in members.items()
            if own.name == record or (own == ANY and member in _USUAL_LINKS)
        ]
        held = [own for member, own in members.items() if member not in links]
        is_a_tree = len(links) == 2 and "prev" not in links
        if len(held) != 1 or held[0].rank or held[0].is_class or not (len(links) == 1 or is_a_tree):
            return None
        return Slot(name, held[0].name or "整数", 1, partial(_linked, record, members, links), True)

    def _place_of_structure(self, procedure: tree.Procedure, kind: Type) -> int | None:
        """For a procedure like insert(t, key), which adds an item, return the position of t."""
        if len(procedure.parameters) != 2 or not returns_a_value(procedure):
            return None
        returns = procedure.returns.type if procedure.returns else ANY
        reached = (
            self._survey.procedures[name] for name in self._survey.reached_from([procedure.at.text])
        )
        constructs = any(
            isinstance(node, tree.Call) and node.at.text in self._records
            for node in tree.walk([*reached])
        )
        for place, own in enumerate(procedure.parameters):
            item = procedure.parameters[1 - place].type
            is_structure = own.type.is_class or self._survey.is_instance(procedure, own.at.text)
            is_alike = len({kind, own.type, returns} - {ANY}) <= 1
            if (
                constructs
                and is_structure
                and is_alike
                and not item.rank
                and item.name in ("", *BASIC_TYPES)
            ):
                return place
        return None


def _added(procedure: str, place: int, items: Data) -> Data:
    structure = None
    for item in items:
        structure = Built(procedure, [item, structure] if place else [structure, item])
    return structure


def _linked(record: str, members: Mapping[str, Type], links: list[str], items: Data) -> Data:
    """Link the items in their order or, with two links, as a binary search tree."""
    if not items:
        return None
    first, rest = items[0], items[1:]
    parts = [rest]
    if len(links) == 2:
        parts = [tuple(x for x in rest if x < first), tuple(x for x in rest if x > first)]
    children = {
        link: _linked(record, members, links, part) for link, part in zip(links, parts, strict=True)
    }
    return Built(record, [children.get(member, first) for member in members])
