"""The variables that one procedure can see, with their declared and inferred types."""

from ..runtime.evaluator import Evaluator
from ..runtime.linker import Linked
from ..runtime.scopes import own_variables
from ..runtime.values import ANY, REAL, STRING, Type
from ..syntax import tree
from ..syntax.usage import growing_arrays
from .code import CHARACTER
from .facts import INTEGERS_AS_REALS, Facts, Slot, targets


class Scope:
    def __init__(self, facts: Facts, linked: Linked, procedure: tree.Procedure | None) -> None:
        self.facts, self.procedure = facts, procedure
        self.name = procedure.at.text if procedure else ""
        self._own = own_variables(procedure, linked.globals, linked.library) if procedure else {}
        variables = linked.globals | self._own
        self.evaluator = Evaluator(linked.machine, linked.library, variables, linked.procedures)
        self.shares_arrays = linked.machine.readings.picked("array-assignment") == "shared"
        self.declared = self.evaluator.place_type
        node = procedure or facts.program.top_level
        self.growing = growing_arrays(node, facts.program.top_level)
        named = {declaration.at.text for declaration in node.variables}
        self.undeclared = [x for x in (self._own if procedure else variables) if x not in named]

    def slot(self, name: str) -> Slot:
        return self.name if name in self._own else "", name

    def is_global(self, name: str) -> bool:
        return name not in self._own

    def is_unshared(self, array: tree.Name) -> bool:
        """Test that an array has no other name. If assignment copies, only a call can share one."""
        if self.shares_arrays:
            return False
        if self.procedure is None:
            return True
        return (
            not self.is_global(array.at.text)
            and array.at.text not in self.procedure.parameter_names
        )

    def known(self, node: tree.Expression) -> Type:
        """Return the declared or inferred type of a variable or a member."""
        declared = self.declared(node)
        if declared.name == REAL.name and INTEGERS_AS_REALS in self.facts.kinds:
            return Type("", declared.rank)
        if declared == ANY and isinstance(node, tree.Name):
            return self.facts.inferred.get(self.slot(node.at.text), ANY)
        return python_type(declared)

    def changes(self, body: tree.Block, name: str) -> bool:
        """Test whether running `body` may assign to a variable."""
        return any(
            isinstance(place, tree.Name) and place.at.text == name
            for is_called, node in self.facts.reachable(body)
            if not is_called or self.is_global(name)
            for place in targets(node)
        )


def python_type(declared: Type) -> Type:
    """Treat the character type as the string type, as Python does."""
    return Type(STRING.name, declared.rank) if declared.name == CHARACTER.name else declared
