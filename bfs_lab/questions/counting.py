"""Count the calls, rounds, comparisons and swaps of a run, and find its state after a pass.

Books count these in different ways. Each function therefore returns the result of every way that
the question's words allow, and the caller decides only if there is exactly one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from types import UnionType
from typing import NamedTuple

from ..pseudocode import Source, Value, as_data
from ..pseudocode.syntax import tree
from .conditions import LAST, Moment, Subject

Loop = tree.While | tree.Count | tree.ForEach
Variables = Callable[[], dict[str, Value]]

_MOST_STATES = 20_000
_COMPARING_SIGNS = {"=", "==", "≠", "!=", "<", ">", "≦", "≧", "<=", ">="}


class _State(NamedTuple):
    line: int
    result: object
    variables: dict[str, object]


class RunLog:
    """An observer that tallies lines and calls, and keeps the variables if they are needed."""

    def __init__(self, keeps_states: bool) -> None:
        self.lines: Counter[int] = Counter()
        self.true_lines: Counter[int] = Counter()
        self.calls: Counter[str] = Counter()
        self.outermost_calls: Counter[str] = Counter()
        self.states: list[_State] = []
        self._room = _MOST_STATES if keeps_states else 0
        self._active: list[str] = []
        self._depths: Counter[str] = Counter()

    def __call__(self, line: int, result: object, variables: Variables) -> None:
        self.lines[line] += 1
        self.true_lines[line] += result is True
        self._keep(line, result, variables)

    def enter(
        self, name: str, arguments: object, site: object, header: object, scope: Variables
    ) -> None:
        self.calls[name] += 1
        self.outermost_calls[name] += not self._depths[name]
        self._depths[name] += 1
        self._active.append(name)
        self._keep(0, None, scope)

    def leave(self) -> None:
        self._depths[self._active.pop()] -= 1

    def on_output(self, text: str) -> None:
        """The output is not needed here, but an observer of calls must accept it."""

    def _keep(self, line: int, result: object, variables: Variables) -> None:
        if len(self.states) < self._room:
            known = {name: as_data(value) for name, value in variables().items()}
            self.states.append(_State(line, result, known))


class Counting:
    """Reads a finished run's log against the program. No result means that it cannot be told."""

    def __init__(self, log: RunLog, program: tree.Program, source: Source) -> None:
        self._log, self._program, self._source = log, program, source
        self._nodes = list(tree.walk(program.routines))

    def results(self, subject: Subject) -> Sequence[object]:
        if subject.moment:
            return self._values_after(subject.moment, subject.name)
        count = {
            "calls": self._calls,
            "rounds": self._rounds,
            "tests": self._tests,
            "comparisons": self._comparisons,
            "swaps": self._swaps,
        }[subject.kind]
        return sorted(count(subject))

    def _calls(self, subject: Subject) -> set[int]:
        log, counts = self._log, set()
        for name in [subject.name] if subject.name else log.calls:
            if name not in (procedure.at.text for procedure in self._program.procedures):
                return set()
            if subject.way != "without the first":
                counts.add(log.calls[name])
            if subject.way != "all":
                counts |= {log.calls[name] - 1, log.calls[name] - log.outermost_calls[name]}
        return counts

    def _rounds(self, subject: Subject) -> set[int]:
        counts = set()
        for loop in self._loops(subject.name):
            if (line := self._head(loop)) is None:
                return set()
            tests, passed = self._log.lines[line], self._log.true_lines[line]
            is_do = isinstance(loop, tree.While) and not loop.tests_first
            if is_do and _holds(loop.body, tree.Break | tree.Return):
                return set()
            rounds = tests if is_do else passed
            counts.add(rounds)
            if subject.way == "statement":
                counts.add(tests)
            if subject.way != "total" and self._is_nested(loop):
                counts.add(rounds // max(tests - passed, 1))  # The rounds of one visit.
        return counts

    def _tests(self, subject: Subject) -> set[int]:
        kind = tree.If if subject.name == "if" else tree.While
        return {
            self._log.lines[line] for node, line, _ in self._conditions() if isinstance(node, kind)
        }

    def _comparisons(self, subject: Subject) -> set[int]:
        conditions = list(self._conditions())
        tests = [test for _, _, test in conditions]
        copies = {
            node.target.at.text
            for node in self._nodes
            if isinstance(node, tree.Assign)
            and isinstance(node.target, tree.Name)
            and isinstance(node.value, tree.Index)
        } | {node.variable.at.text for node in self._nodes if isinstance(node, tree.ForEach)}
        of_elements = [
            (node, line, test)
            for node, line, test in conditions
            if _holds(test, tree.Index) or copies & set(_words(test))
        ]
        ways = [of_elements] if subject.way else [conditions, of_elements or conditions]
        # A run does not show how many comparisons of `a and b` were made, or those in assignments.
        is_compound = any({"and", "or"} & set(_signs(test)) for _, _, test in ways[0])
        is_hidden = _comparisons_in(self._program.routines) > _comparisons_in(tests)
        is_among_others = subject.way == "one pair" and len(of_elements) > 1
        if is_compound or is_hidden or is_among_others or not ways[0]:
            return set()
        counts = set()
        for way in ways:
            counts.add(sum(self._log.lines[line] for _, line, _ in way))
            # An if and its elseif are often counted as one comparison with three results.
            first_lines = {id(node): line for node, line, _ in reversed(way)}
            counts.add(sum(self._log.lines[line] for line in first_lines.values()))
        return counts

    def _swaps(self, subject: Subject) -> set[int]:
        lines = self._swap_lines()
        if not lines or len(self._log.states) == _MOST_STATES:
            return set()
        # Some books do not count a swap that changes nothing, such as a[i] with a[i].
        changes = [changed for _, changed in self._swap_states(lines)]
        return {len(changes), sum(changes)}

    def _swap_states(self, lines: set[int]) -> Iterator[tuple[_State, bool]]:
        for before, after in pairwise(self._log.states):
            if after.line in lines:
                yield after, before.variables != after.variables

    def _swap_lines(self) -> set[int]:
        """Find each line that completes a swap: a swap statement, or `t ← a`, `a ← b`, `b ← t`."""
        ends: list[tree.Statement] = [node for node in self._nodes if isinstance(node, tree.Swap)]
        for block in self._blocks():
            for save, move, restore in zip(block, block[1:], block[2:], strict=False):
                steps = [step for step in (save, move, restore) if isinstance(step, tree.Assign)]
                if len(steps) == 3 and all(
                    _words(step.value) == _words(following.target)
                    for step, following in pairwise([*steps, steps[0]])
                ):
                    ends.append(restore)
        return {self._source.number_of(end.at.line) for end in ends}

    def _values_after(self, moment: Moment, name: str) -> list[object]:
        if moment.is_swap:
            swaps = list(self._swap_states(self._swap_lines()))[: moment.number]
            is_clear = len(swaps) == moment.number > 0 and all(changed for _, changed in swaps)
            states = [swaps[-1][0] if is_clear else None]
        else:
            states = [self._after_pass(loop, moment, name) for loop in self._loops(moment.loop)]
        values: list[object] = []
        for state in states:
            if state is None or name not in state.variables:
                return []
            if state.variables[name] not in values:
                values.append(state.variables[name])
        return values

    def _after_pass(self, loop: Loop, moment: Moment, name: str) -> _State | None:
        """Return the last state before the loop is tested again."""
        line, states = self._head(loop), self._log.states
        home = next(r for r in self._program.routines if any(n is loop for n in tree.walk(r)))
        # In a loop that is entered again, "the second time" may be a pass or a whole visit.
        is_revisited = self._is_nested(loop) or self._log.calls[home.at.text] > 1
        counter = None if isinstance(loop, tree.While) else loop.variable.at.text
        if is_revisited or name == counter:  # The counter may or may not have been advanced.
            return None
        heads = [n for n, state in enumerate(states) if state.line == line]
        if moment.number == LAST:
            return next((states[n] for n in heads if states[n].result is False), None)
        if isinstance(loop, tree.While) and not loop.tests_first:
            heads.insert(0, -1)
        passes = [(states[start], states[end - 1]) for start, end in pairwise(heads)]
        if any(head.result is None for head, _ in passes[1:]):  # The loop is on one line.
            return None
        if moment.by_counter:
            ends = (end for head, end in passes if head.variables.get(moment.loop) == moment.number)
            return next(ends, None)
        return passes[moment.number - 1][1] if 0 < moment.number <= len(passes) else None

    def _loops(self, which: str) -> list[Loop]:
        """List the loops that fit `which`: outer, inner, a keyword, a counter's name, or all."""
        loops = [node for node in self._nodes if isinstance(node, Loop)]
        return [loop for loop in loops if not which or which in self._names_of(loop)]

    def _names_of(self, loop: Loop) -> list[str]:
        side = "inner" if self._is_nested(loop) else "outer"
        if isinstance(loop, tree.While):
            return [side, "while"] if loop.tests_first else [side, "while", "do"]
        return [side, "for", loop.variable.at.text]

    def _is_nested(self, loop: Loop) -> bool:
        outer_bodies = [node.body for node in self._nodes if isinstance(node, Loop)]
        return any(node is loop for node in tree.walk(outer_bodies))

    def _head(self, loop: Loop) -> int | None:
        """Return the line that reports the loop's tests, unless they are spread over lines."""
        if not isinstance(loop, tree.While):
            return self._source.number_of(loop.at.line)
        parts = (node for node in tree.walk(loop.condition) if isinstance(node, tree.Expression))
        is_spread = len({part.at.line for part in parts}) > 1
        return None if is_spread else self._source.number_of(loop.test_at.line)

    def _conditions(self) -> Iterator[tuple[tree.Statement, int, tree.Expression]]:
        for node in self._nodes:
            if isinstance(node, tree.If):
                for at, test, _ in node.branches:
                    yield node, self._source.number_of(at.line), test
            elif isinstance(node, tree.While):
                yield node, self._source.number_of(node.test_at.line), node.condition

    def _blocks(self) -> Iterator[tree.Block]:
        for node in self._nodes:
            if isinstance(node, tree.If):
                yield from (*(body for _, _, body in node.branches), node.otherwise)
            elif isinstance(node, Loop | tree.Procedure):
                yield node.body


def _holds(node: object, kind: type | UnionType) -> bool:
    return any(isinstance(part, kind) for part in tree.walk(node))


def _words(node: tree.Expression) -> list[str]:
    return [part.at.text for part in tree.walk(node) if isinstance(part, tree.Expression)]


def _signs(node: object) -> list[str]:
    return [part.sign for part in tree.walk(node) if isinstance(part, tree.Binary)]


def _comparisons_in(node: object) -> int:
    return sum(sign in _COMPARING_SIGNS for sign in _signs(node))
