"""What is known of a whole program. Each draft of the translation adds to it, until none does."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..runtime.library import Library
from ..runtime.values import ANY, STRING, Type
from ..syntax import tree
from ..syntax.tree import walk
from .code import CHARACTER
from .names import Names

Slot = tuple[str, str]  # a procedure's name ("" at the top level), and a variable's or RESULT
RESULT = ""
# Kinds of value besides the types: any array, ∞, an integer such as 10000000, and an integer array
# that a procedure takes for one of reals.
ARRAY, INFINITY, BIT_LIKE, INTEGERS_AS_REALS = "<array>", "<∞>", "<bit-like>", "<integers as reals>"


@dataclass
class Facts:
    program: tree.Program
    library: Library
    base: int
    division: str | None
    real: str = "Real"  # the class of reals, or else "float"
    names: Names = field(default_factory=Names)
    held: dict[Slot, Type] = field(default_factory=dict)  # by what is declared without a type
    may_be_undefined: set[Slot] = field(default_factory=set)
    # The kinds of value that arise anywhere. One that never does needs no helper.
    kinds: set[str] = field(default_factory=set)
    classes: set[str] = field(default_factory=set)
    methods: set[str] = field(default_factory=set)
    called: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.procedures = {node.at.text: node for node in self.program.procedures}

    def state(self) -> object:
        return {**self.held}, len(self.may_be_undefined), len(self.kinds), len(self.called)

    def hold(self, slot: Slot, given: Type) -> None:
        self.held[slot] = common([self.held.get(slot, given), given])

    def note(self, kind: Type) -> None:
        self.kinds |= {STRING.name if kind.name == CHARACTER.name else kind.name}
        self.kinds |= {ARRAY} if kind.rank else set()

    def may_be(self, known: Type, kind: Type) -> bool:
        return known == kind or (known == ANY and kind.name in self.kinds)

    def may_be_array(self, known: Type) -> bool:
        return known.rank > 0 or (known == ANY and ARRAY in self.kinds)

    def reach(self, start: object) -> Iterator[tuple[bool, object]]:
        """Each node that running `start` may run, after whether it is in a procedure called."""
        waiting, entered = [(False, start)], set()
        while waiting:
            is_called, node = waiting.pop()
            for each in walk(node):
                yield is_called, each
                name = each.at.text if isinstance(each, tree.Call) else ""
                if name in self.procedures and name not in entered:
                    entered.add(name)
                    waiting.append((True, self.procedures[name].body))


def common(types: list[Type]) -> Type:
    """The most that can be said of all of them."""
    if len(set(types)) == 1:
        return types[0]
    return Type("", min((each.rank for each in types), default=0))


def targets(node: object) -> list[tree.Expression]:
    """The places that a statement stores a value in."""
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
