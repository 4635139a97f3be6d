"""Facts about a whole program. The translation is repeated until it finds no new facts."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..library import Library
from ..runtime.values import ANY, STRING, Type
from ..syntax import tree
from ..syntax.tree import walk
from .code import CHARACTER
from .names import Names

Slot = tuple[str, str]  # a procedure's name ("" at the top level), and a variable's or RESULT
RESULT = ""
# Kinds of value that are not types: any array, ∞, an integer such as 10000000, and an array of
# integers that is passed as an array of reals.
ARRAY, INFINITY, BIT_LIKE, INTEGERS_AS_REALS = "<array>", "<∞>", "<bit-like>", "<integers as reals>"


@dataclass
class Facts:
    program: tree.Program
    library: Library
    base: int
    real: str = "Real"  # the name of the class for reals: "Real" or "float"
    names: Names = field(default_factory=Names)
    inferred: dict[Slot, Type] = field(default_factory=dict)  # the types of untyped variables
    may_be_undefined: set[Slot] = field(default_factory=set)
    # The kinds of value that occur in the program. A kind that never occurs needs no helper.
    kinds: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)
    methods: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.procedures = {node.at.text: node for node in self.program.procedures}

    def state(self) -> object:
        """Return a value that changes whenever a new fact is found."""
        return {**self.inferred}, len(self.may_be_undefined), len(self.kinds), len(self.called)

    def infer(self, slot: Slot, given: Type) -> None:
        self.inferred[slot] = common_type([self.inferred.get(slot, given), given])

    def note(self, kind: Type) -> None:
        self.kinds |= {STRING.name if kind.name == CHARACTER.name else kind.name}
        self.kinds |= {ARRAY} if kind.rank else set()

    def may_be(self, known: Type, kind: Type) -> bool:
        return known == kind or (known == ANY and kind.name in self.kinds)

    def may_be_array(self, known: Type) -> bool:
        return known.rank > 0 or (known == ANY and ARRAY in self.kinds)

    def reachable(self, start: object) -> Iterator[tuple[bool, object]]:
        """Yield each node that `start` may run, as (whether it is in a called procedure, node)."""
        waiting, entered = [(False, start)], set()
        while waiting:
            is_called, node = waiting.pop()
            for node_inside in walk(node):
                yield is_called, node_inside
                name = node_inside.at.text if isinstance(node_inside, tree.Call) else ""
                if name in self.procedures and name not in entered:
                    entered.add(name)
                    waiting.append((True, self.procedures[name].body))


def common_type(types: list[Type]) -> Type:
    """Return the most specific type that covers all the given types."""
    if len(set(types)) == 1:
        return types[0]
    return Type("", min((kind.rank for kind in types), default=0))


def targets(node: object) -> list[tree.Expression]:
    """List the places that a statement stores a value in."""
    match node:
        case tree.Assign(target=place) | tree.Append(array=place):
            return [place]
        case tree.Count(variable=variable) | tree.ForEach(variable=variable):
            return [variable]
        case tree.Swap(first=first, second=second):
            return [first, second]
        case tree.Reset(at=at):
            return [tree.Name(at)]
    return []
