"""Align a submission with its source: function by function, then step by step.

Names that the two share anchor the first round. Each round's matches then say which other names
stand for each other, and the next round uses those.
"""

from collections import Counter
from functools import cached_property, lru_cache

from ..marks.model import AlignedLine
from .code import TOP_LEVEL, Code, Function, key
from .matching import Match, Worded, pair_up, statuses, votes, worded
from .original import Original
from .steps import Step, steps_of
from .usage import reachable

_ROUNDS, _MOST_FUNCTIONS = 4, 60
_WORTH = {"kept": 1, "changed": 0.7, "missing": 0}
_SYNONYMS = {
    **dict.fromkeys([".append", ".put", ".push", ".enqueue", ".offer"], ".add"),
    **dict.fromkeys([".popleft", ".pop", ".get", ".dequeue"], ".poll"),
}


class Alignment:
    def __init__(self, original: Original, code: Code, earlier: "Alignment | None" = None) -> None:
        """`earlier` is of the same code, and has names to start from."""
        self.original, self.code = original, code
        self.counterparts: dict[Function, Function] = {}  # for the source's functions
        self.matches: dict[Function, list[Match]] = {}
        self.steps: dict[Function, list[Step]] = {}
        self._source_names = {
            key(term): term
            for steps in original.steps.values()
            for step in steps
            for term in step.terms
            if term[0] in "$."
        }
        self._source_names |= {
            key("$" + name): "$" + name
            for name in [*original.free, *(each.name for each in original.steps)]
        }
        self._parts = {*original.free, *(each.name for each in original.steps)}
        self._learnt: dict[Function | None, dict[str, str]] = {
            None: dict(earlier._learnt[None]) if earlier else {}
        }  # own term -> the source's
        self._own_steps: dict[tuple[Function, frozenset[str]], list[Step]] = {}
        self._defined = {
            each.name: each for each in code.functions if not each.name.startswith("__")
        }
        self._defined |= {
            each.owner: each
            for each in code.functions
            if each.name == "__init__" and key(each.owner) not in map(key, original.free)
        }
        self._definitions = {key("$" + name) for name in [*self._defined, *code.classes]}
        self.receivers = set(code.modules)
        for _ in range(_ROUNDS):
            if not self._align():
                break

    def own_name(self, name: str, function: Function | None = None, sign: str = "$") -> str | None:
        """The submission's name for one of the source's, also for a local of that function."""
        learnt = self._learnt[None] | self._learnt.get(function, {})
        wanted = _shared(sign + name)
        same = [term for term in self._vocabulary(function) if _shared(term) == wanted]
        own = min(
            same, key=lambda term: term[1].isupper() != name[0].isupper(), default=None
        ) or next((own for own, theirs in learnt.items() if theirs == sign + name), None)
        return own and own[1:]

    def _vocabulary(self, function: Function | None) -> list[str]:
        own = self.counterparts.get(function) if function else None
        names = [
            *(own.locals if own else ()),
            *self._defined,
            *self.code.classes,
            *self.code.assignments,
            *self.code.renamed,
        ]
        used = [self.steps.get(function, [])] if function else self.steps.values()
        return [
            *("$" + name for name in names),
            *(term for steps in used for step in steps for term in step.terms if term[0] in "$."),
        ]

    @cached_property
    def aliases(self) -> dict[str, str]:
        """The source's names that the submission has under quite another."""
        aliases = {theirs[1:]: own[1:] for own, theirs in self._learnt[None].items()}
        return {
            name: own
            for name, own in aliases.items()
            if "." + own not in _SYNONYMS or name in ("add", "poll")
        }

    @cached_property
    def used(self) -> set[str]:
        """The names that the search can reach."""
        names = {self.own_name(name) for name in self.original.entries}
        is_script = len(self.original.entries) > 1 or not names & self._defined.keys()
        roots = [
            each
            for each in self.code.functions
            if each.name in names or (is_script and each.name == TOP_LEVEL)
        ]
        return reachable(
            self.code, roots, {self.own_name(name) or "" for name in self.original.valued}
        )

    def defines(self, name: str) -> str | None:
        """The submission's own function or class for one of the source's."""
        code, own = self.code, self.own_name(name)
        longer = (each for each in code.classes if each.endswith(name))  # such as BoardList
        return (
            own
            if own
            and own
            in {*self._defined, *code.classes, *code.assignments}
            | {each for each in code.renamed if code.renamed[each] in self._defined}
            else next(longer, None)
        )

    def reaches(self, name: str) -> bool:
        """Whether the search can reach that part. The start board may be made outside it."""
        own = self.defines(name)
        tops = [each for each in self.code.functions if each.name == TOP_LEVEL]
        return own in self.used or (name == "createStart" and own in reachable(self.code, tops))

    @property
    def likeness(self) -> float:
        """The share of the source's steps that are kept, be they used or not."""
        statuses = [match.status for matches in self.matches.values() for match in matches]
        return statuses.count("kept") / len(statuses)

    def _is_used(self, function: Function) -> bool:
        return (function.owner if function.name.startswith("__") else function.name) in self.used

    def counted(self) -> list[Match]:
        """Every match, but one in a function that nothing calls counts as missing."""
        return [
            match
            if match.own and self._is_used(match.own.function)
            else Match(match.source, None, "missing")
            for matches in self.matches.values()
            for match in matches
        ]

    @cached_property
    def lines(self) -> list[AlignedLine]:
        by_line: dict[int, list[Match]] = {function.first_line: [] for function in self.matches}
        for match in self.counted():
            if match.own or not self.original.is_optional(match.source):
                by_line.setdefault(match.source.line, []).append(match)
        heads = {function.first_line: self.counterparts.get(function) for function in self.matches}
        lines = []
        for line, matches in sorted(by_line.items()):
            found = {match.status for match in matches}
            own = next((match.own for match in matches if match.own), None)
            place = (own.function.file, own.line) if own else self._heading(heads.get(line))
            status = (
                "changed"
                if len(found) > 1
                else found.pop()
                if found
                else "kept"
                if place[1]
                else "missing"
            )
            if own and self.original.is_loose(matches[0].source):
                status = "kept"
            counts = bool(matches) and not self.original.is_optional(matches[0].source)
            lines.append(AlignedLine(*self.original.listed(line), status, *place, counts))
        for name in self.original.free:
            own_name = self.defines(name)
            file, line = (
                self._heading(self._defined.get(own_name or ""))
                if own_name not in self.code.classes
                else self._class_heading(own_name)
            )
            lines.append(
                AlignedLine(
                    "", name, "kept" if self.reaches(name) else "missing", file, line, False
                )
            )
        return lines

    def _heading(self, function: Function | None) -> tuple[str, int]:
        return (
            (function.file, function.first_line)
            if function and function.name in self.used
            else ("", 0)
        )

    def _class_heading(self, name: str) -> tuple[str, int]:
        files = (each.file for each in self.code.functions if each.owner == name)
        return next(files, self.code.main), self.code.classes[name].lineno

    @property
    def share(self) -> float:
        """How much of the source is there, from 0 to 1."""
        counted = [_WORTH[line.status] for line in self.lines if line.counts]
        return sum(counted) / len(counted)

    def worth_by_function(self) -> list[list[float]]:
        """For each of the source's functions, what each of its steps counts."""
        worth: dict[Function, list[float]] = {}
        for match in self.counted():
            if not self.original.is_optional(match.source):
                worth.setdefault(match.source.function, []).append(_WORTH[match.status])
        return [*worth.values()]

    def _align(self) -> bool:
        """One round. Return whether it learnt a name."""
        ballot: Counter[tuple[Function | None, str, str]] = Counter()
        taken: set[Step] = set()
        self.counterparts = self._named_counterparts()
        self._find_wrapper()
        for function in sorted(
            self.original.steps,
            key=lambda f: (f not in self.counterparts, -len(self.original.steps[f])),
        ):
            host = self.counterparts.get(function) or self._likeliest(function, taken)
            steps = [step for step in self._steps(host) if step not in taken] if host else []
            self.steps[function] = steps
            source, own = self._in_shared_names(function, steps)
            pairs = pair_up(source, own)
            if function not in self.counterparts and len(pairs) < 0.6 * len(source):
                pairs, own = {}, []
            elif host and host.name != TOP_LEVEL and host not in self.counterparts.values():
                self.counterparts[function] = host
                ballot[None, "$" + host.name, "$" + function.name] += 2
            self.matches[function] = list(statuses(source, own, pairs, self.original.rebases))
            taken.update(own[j].step for j in pairs.values())
            for i, j in pairs.items() if len(pairs) >= 0.6 * len(source) else ():
                for ours, theirs in votes(source[i], own[j]):
                    ballot[
                        function if theirs[0] == "$" and theirs[1:] in function.locals else None,
                        ours,
                        theirs,
                    ] += 1 + 2 * (source[i].terms == own[j].terms)
        return self._learn(ballot)

    def _learn(self, ballot: Counter[tuple[Function | None, str, str]]) -> bool:
        is_new = False
        for (scope, ours, theirs), _ in ballot.most_common():
            known = self._learnt.setdefault(scope, {})
            is_own = (
                theirs[1:] not in self._parts
                or ours[1:] in self._defined
                or ours[1:] in self.code.classes
            )
            if (
                is_own
                and ours not in known
                and ours not in self._learnt[None]
                and theirs not in known.values()
                and _shared(ours) != _shared(theirs)
            ):
                known[ours], is_new = theirs, True
        return is_new

    def _named_counterparts(self) -> dict[Function, Function]:
        """A method pairs with the method of the same class. A function may have become a method."""
        found = {}
        for function in self.original.steps:
            name, owner = (
                self.own_name(function.name) or function.name,
                function.owner and self.defines(function.owner),
            )
            for own in sorted(
                self.code.functions, key=lambda each: len(each.nodes)
            ):  # a thin wrapper loses
                is_alike = own.name == name or (key(own.name) == key(name) and "__" not in own.name)
                if is_alike and (own.owner == owner or not function.owner):
                    found[function] = own
        return found

    def _find_wrapper(self) -> None:
        owners = {
            own.owner for function, own in self.counterparts.items() if not function.owner
        } - {""}
        instances = (
            {name for each in self.code.functions for name in each.instances_of(owners)}
            if owners
            else set()
        )
        if owners and "self" not in self.receivers:
            self.receivers |= {"self", "cls", *owners, *instances}
            self._own_steps.clear()

    def _steps(self, function: Function) -> list[Step]:
        parts = {key(name) for name in self._source_names} | {
            key(term) for term in self._learnt[None]
        }
        helpers = frozenset(
            name
            for name, each in self._defined.items()
            if key("$" + name) not in parts
            and _shared("." + name) not in parts
            and key("." + name) not in parts
        )
        if (function, helpers) not in self._own_steps:
            self._own_steps[function, helpers] = steps_of(
                function,
                self.code,
                self.receivers,
                self.original.rebases,
                lambda name: self._defined[name] if name in helpers else None,
            )
        return self._own_steps[function, helpers]

    def _likeliest(self, function: Function, taken: set[Step]) -> Function | None:
        """The function that has most of this one's steps, be it renamed or its caller."""

        def fit(own: Function) -> tuple[float, int]:
            steps = [step for step in self._steps(own) if step not in taken]
            theirs, ours = (
                Counter(term for each in side for term in each.terms)
                for side in self._in_shared_names(function, steps)
            )
            direct = sum(step.function is own for step in steps)
            return round(
                (theirs & ours).total() / (theirs.total() + 0.2 * ours.total() or 1), 2
            ), direct

        return None if function.owner else max(self.code.functions[:_MOST_FUNCTIONS], key=fit)

    def _in_shared_names(
        self, function: Function, steps: list[Step]
    ) -> tuple[list[Worded], list[Worded]]:
        source = self.original.steps[function]
        theirs = {_shared(term): term for step in source for term in step.terms if term[0] in "$."}
        theirs = {
            shared: term
            for shared, term in self._source_names.items()
            if term[0] == "." or term[1:] not in self._all_locals
        } | theirs
        learnt = self._learnt[None] | self._learnt.get(function, {})
        names, variables = (
            {},
            {name for each in {step.function for step in steps} for name in each.locals},
        )
        for term in {term for step in steps for term in step.terms if term[0] in "$."}:
            name = learnt.get(term) or theirs.get(key(term)) or theirs.get(_shared(term))
            if name and not (
                term[1:] in variables and name[1:] in self._parts
            ):  # queue is no Queue
                names[term] = name
        present = {*names.values(), *(theirs[each] for each in self._definitions & theirs.keys())}
        return worded(source, {name: name for name in present}), worded(steps, names)

    @cached_property
    def _all_locals(self) -> set[str]:
        return {name for function in self.original.steps for name in function.locals}


@lru_cache(4096)
def _shared(term: str) -> str:
    return _SYNONYMS.get(term) or key(term)
