"""Find the `for` loops whose counter may be read after the loop has ended."""

import re
from collections.abc import Sequence

from ..paste.source import Token
from ..syntax import tree
from ..syntax.tree import walk


def counters_read_later(program: tree.Program, calls: Sequence[str] = ()) -> dict[Token, Token]:
    """Map the `at` of each such loop to a place that reads its counter. `calls` run afterwards."""
    routines = program.routines
    declared = {variable.at.text for variable in program.top_level.declarations}
    loops = [_loops(routine.body) for routine in routines]
    own: list[set[str]] = [set()]  # for each routine, the names that are not global in it
    for procedure, its_loops in zip(routines[1:], loops[1:], strict=True):
        names = {variable.at.text for variable in procedure.variables}
        own.append(names | (_counters(its_loops) - declared))
    shared = [_counters(its_loops) - names for its_loops, names in zip(loops, own, strict=True)]
    in_procedures = set().union(*shared[1:])
    flows = [_Flow(in_procedures)]
    flows += [_Flow((in_procedures | shared[0]) - names) for names in own[1:]]
    global_reads: dict[str, Token] = {}
    for routine, flow, names, its_loops in zip(routines, flows, own, loops, strict=True):
        if its_loops or flow.counted_elsewhere:
            flow.block(routine.body, flow.counted_elsewhere)
            global_reads |= {name: at for name, at in flow.reads.items() if name not in names}
    asked = {*re.findall(r"[A-Za-z_]\w*", " ".join(calls), re.ASCII), *calls}
    found = {}
    for flow, names, its_loops in zip(flows, own, loops, strict=True):
        for loop in its_loops:
            name = loop.variable.at.text
            if read := (flow.reads if name in names else global_reads).get(name):
                found[loop.at] = read
            elif name in asked and name not in names:
                found[loop.at] = loop.at
    return found


def _loops(block: tree.Block) -> list[tree.Count]:
    """List the counting loops. This is done for every run, so it skips the expressions."""
    found: list[tree.Count] = []
    for node in block:
        if isinstance(node, tree.If):
            for body in (*(body for _, _, body in node.branches), node.otherwise):
                found += _loops(body)
        elif isinstance(node, tree.While | tree.Count | tree.ForEach):
            found += [node] if isinstance(node, tree.Count) else []
            found += _loops(node.body)
    return found


def _counters(loops: Sequence[tree.Count]) -> set[str]:
    return {loop.variable.at.text for loop in loops}


class _Flow:
    """Follows a routine. `ended` holds the counters whose loop may have set them last."""

    def __init__(self, counted_elsewhere: set[str]) -> None:
        self.counted_elsewhere = counted_elsewhere  # Any call may run the loops of these.
        self.reads: dict[str, Token] = {}

    def block(self, block: tree.Block, ended: set[str]) -> set[str]:
        for node in block:
            ended = self._statement(node, ended)
        return ended

    def _statement(self, node: tree.Statement, ended: set[str]) -> set[str]:
        match node:
            case tree.Assign(target=tree.Name(at=at), value=value):
                return self._read(value, ended) - {at.text}
            case tree.If():
                ended = self._read([test for _, test, _ in node.branches], ended)
                bodies = (*(body for _, _, body in node.branches), node.otherwise)
                return set().union(*(self.block(body, ended) for body in bodies))
            case tree.While():
                ended = self._read(node.condition, self._repeating(node.body, ended))
                self.block(node.body, ended)
                return ended
            case tree.Count() | tree.ForEach():
                is_count, name = isinstance(node, tree.Count), {node.variable.at.text}
                header = (
                    [node.array]
                    if isinstance(node, tree.ForEach)
                    else [node.first, node.last, node.step]
                )
                ended = self._read(header, self._repeating(node.body, ended))
                self.block(node.body, ended - name)
                return ended | name if is_count else ended
        return self._read(node, ended)

    def _repeating(self, body: tree.Block, ended: set[str]) -> set[str]:
        """Add the counters that an earlier round of this body may have left."""
        return ended | _counters(_loops(body)) | self.counted_elsewhere

    def _read(self, part: object, ended: set[str]) -> set[str]:
        nodes = [*walk(part)] if ended or self.counted_elsewhere else []
        if any(isinstance(node, tree.Call) for node in nodes):
            ended = ended | self.counted_elsewhere
        for node in nodes:
            if isinstance(node, tree.Name) and node.at.text in ended:
                self.reads.setdefault(node.at.text, node.at)
        return ended
