"""Align a submission with its source: first function by function, then step by step.

The first round relies on the names that both programs use. Its matches show which other names
correspond to each other, and the next round uses those too. In this package, "own" always means the
student's, and "source" means the original program's.
"""

from collections import Counter
from functools import cached_property, lru_cache

from ..marks.model import AlignedLine
from .code import TOP_LEVEL, ParsedCode, ParsedFunction, key
from .matching import Match, RenamedStep, classify_steps, name_pairs, pair_up, rename_steps
from .original import Original
from .steps import CodeStep, steps_of
from .usage import reachable

_ENOUGH_PAIRS = 0.6  # the fraction of a function's steps that must match to trust the pairing
_ROUNDS, _MOST_FUNCTIONS = 4, 60
_NEARLY_ALL = 0.8
_CREDIT = {"kept": 1, "changed": 0.7, "missing": 0}
_SYNONYMS = {
    **dict.fromkeys([".append", ".put", ".push", ".enqueue", ".offer"], ".add"),
    **dict.fromkeys([".popleft", ".pop", ".get", ".dequeue"], ".poll"),
}


class Alignment:
    """Which of the student's functions, steps and names correspond to those of the source."""

    def __init__(
        self, original: Original, code: ParsedCode, earlier: "Alignment | None" = None
    ) -> None:
        """`earlier` is another alignment of the same code. Its learned names are reused."""
        self.original, self.code = original, code
        # The student's function for each function of the source.
        self.counterparts: dict[ParsedFunction, ParsedFunction] = {}
        self.matches: dict[ParsedFunction, list[Match]] = {}
        self.steps: dict[ParsedFunction, list[CodeStep]] = {}
        self._source_names = {
            key(term): term
            for steps in original.steps.values()
            for step in steps
            for term in step.terms
            if term[0] in "$."
        }
        parts = [*original.free, *(function.name for function in original.steps)]
        self._source_names |= {key("$" + name): "$" + name for name in parts}
        self._source_parts = set(parts)
        self._all_locals = {name for function in original.steps for name in function.locals}
        # The student's term -> the source's term, for each function's locals. None is for globals.
        self._learned: dict[ParsedFunction | None, dict[str, str]] = {}
        self._learned[None] = dict(earlier._learned[None]) if earlier else {}
        self._own_steps: dict[tuple[ParsedFunction, frozenset[str]], list[CodeStep]] = {}
        self._defined = {
            function.name: function
            for function in code.functions
            if not function.name.startswith("__")
        }
        self._defined |= {
            function.owner: function
            for function in code.functions
            if function.name == "__init__" and key(function.owner) not in map(key, original.free)
        }
        self._definitions = {key("$" + name) for name in [*self._defined, *code.classes]}
        self.receivers = set(code.modules)
        for _ in range(_ROUNDS):
            if not self._align():
                break

    def own_name(
        self, name: str, function: ParsedFunction | None = None, sign: str = "$"
    ) -> str | None:
        """Return the student's name for a source name, which may be a local of `function`."""
        learned = self._learned[None] | self._learned.get(function, {})
        wanted = _canonical(sign + name)
        same = [term for term in self._vocabulary(function) if _canonical(term) == wanted]
        own = min(
            same, key=lambda term: term[1].isupper() != name[0].isupper(), default=None
        ) or next((own for own, source_term in learned.items() if source_term == sign + name), None)
        return own and own[1:]

    def _vocabulary(self, function: ParsedFunction | None) -> list[str]:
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
        """Each source name that the student replaced with a different word, and that word."""
        aliases = {source_term[1:]: own[1:] for own, source_term in self._learned[None].items()}
        return {
            name: own
            for name, own in aliases.items()
            if "." + own not in _SYNONYMS or name in ("add", "poll")
        }

    @cached_property
    def used(self) -> set[str]:
        """The names that the program can reach from its entry functions."""
        names = {self.own_name(name) for name in self.original.entries}
        is_script = len(self.original.entries) > 1 or not names & self._defined.keys()
        roots = [
            function
            for function in self.code.functions
            if function.name in names or (is_script and function.name == TOP_LEVEL)
        ]
        if self.original.marks_apart and not roots:  # The work stops before its main procedure.
            roots = [*self.counterparts.values()]
        valued = {self.own_name(name) or "" for name in self.original.valued}
        return reachable(self.code, roots, valued)

    def defines(self, name: str) -> str | None:
        """Return the name of the student's function or class for one in the source, if any."""
        code, own = self.code, self.own_name(name)
        # such as MyList for List
        longer = (own_class for own_class in code.classes if own_class.endswith(name))
        imported = {alias for alias, real in code.renamed.items() if real in self._defined}
        defined = {*self._defined, *code.classes, *code.assignments, *imported}
        return own if own and own in defined else next(longer, None)

    def reaches(self, name: str) -> bool:
        """Check whether the program can reach the student's version of a function or class."""
        own = self.defines(name)
        top_levels = [function for function in self.code.functions if function.name == TOP_LEVEL]
        return own in self.used or (
            name in self.original.set_up and own in reachable(self.code, top_levels)
        )

    @property
    def likeness(self) -> float:
        """The fraction of the source's steps that are kept, including those in unused code."""
        statuses = [match.status for matches in self.matches.values() for match in matches]
        return statuses.count("kept") / len(statuses)

    def counted_matches(self) -> list[Match]:
        """Return every match. A match in a function that is never called counts as missing."""
        return [
            match
            if match.own and match.own.function.called_as in self.used
            else Match(match.source, None, "missing")
            for matches in self.matches.values()
            for match in matches
        ]

    @cached_property
    def lines(self) -> list[AlignedLine]:
        firsts = (function.first_line for function in self.matches if function.first_line)
        by_line: dict[int, list[Match]] = {line: [] for line in firsts}
        for match in self.counted_matches():
            if match.own or not self.original.is_optional(match.source):
                by_line.setdefault(match.source.line, []).append(match)
        headings = {
            function.first_line: self.counterparts.get(function) for function in self.matches
        }
        lines = []
        for line, matches in sorted(by_line.items()):
            found = {match.status for match in matches}
            own = next((match.own for match in matches if match.own), None)
            place = (own.function.file, own.line) if own else self._heading(headings.get(line))
            found = found or {"kept" if place[1] else "missing"}  # a function's heading
            status = "changed" if len(found) > 1 else found.pop()
            if own and self.original.is_loose(matches[0].source):
                status = "kept"
            counts = bool(matches) and not self.original.is_optional(matches[0].source)
            lines.append(AlignedLine(*self.original.listed(line), status, *place, counts))
        for name in self.original.free:
            status = "kept" if self.reaches(name) else "missing"
            lines.append(AlignedLine("", name, status, *self._part_heading(name), False))
        return lines

    def _heading(self, function: ParsedFunction | None) -> tuple[str, int]:
        if function and function.name in self.used:
            return function.file, function.first_line
        return "", 0

    def _part_heading(self, source_name: str) -> tuple[str, int]:
        name = self.defines(source_name) or ""
        if name not in self.code.classes:
            return self._heading(self._defined.get(name))
        files = (function.file for function in self.code.functions if function.owner == name)
        return next(files, self.code.main), self.code.classes[name].lineno

    @property
    def share(self) -> float:
        """How much of the source the submission contains, from 0 to 1."""
        credits = [_CREDIT[line.status] for line in self.lines if line.counts]
        return sum(credits) / len(credits)

    @property
    def is_a_beginning(self) -> bool:
        """Whether lines are missing, while nearly all that the student wrote is the source's."""
        matched = [match.status for match in self.counted_matches() if match.own]
        own = {step for steps in self.steps.values() for step in steps}
        lacks_lines = any(line.counts and line.status == "missing" for line in self.lines)
        return lacks_lines and matched.count("kept") >= 2 and len(matched) >= _NEARLY_ALL * len(own)

    def credits_by_function(self) -> list[list[float]]:
        """Return the credit, from 0 to 1, for each step of each function in the source."""
        credits: dict[ParsedFunction, list[float]] = {}
        for match in self.counted_matches():
            if not self.original.is_optional(match.source):
                credits.setdefault(match.source.function, []).append(_CREDIT[match.status])
        return [*credits.values()]

    def _align(self) -> bool:
        """Run one round of matching, and return whether it learned a new name."""
        tally: Counter[tuple[ParsedFunction | None, str, str]] = Counter()
        taken: set[CodeStep] = set()
        self.counterparts = self._named_counterparts()
        self._find_wrapper()
        for function in sorted(
            self.original.steps,
            key=lambda f: (f not in self.counterparts, -len(self.original.steps[f])),
        ):
            host = self.counterparts.get(function) or self._most_similar_function(function, taken)
            steps = [step for step in self._steps(host) if step not in taken] if host else []
            self.steps[function] = steps
            source, own = self._in_source_names(function, steps)
            pairs = pair_up(source, own)
            is_trusted = len(pairs) >= _ENOUGH_PAIRS * len(source)
            if function not in self.counterparts and not is_trusted:
                pairs, own = {}, []
            elif host and host.name != TOP_LEVEL and host not in self.counterparts.values():
                self.counterparts[function] = host
                tally[None, "$" + host.name, "$" + function.name] += 2
            self.matches[function] = list(classify_steps(source, own, pairs, self.original.rebases))
            taken.update(own[j].step for j in pairs.values())
            for i, j in pairs.items() if is_trusted else ():
                for own_term, source_term in name_pairs(source[i], own[j]):
                    is_local = source_term[0] == "$" and source_term[1:] in function.locals
                    scope = function if is_local else None
                    tally[scope, own_term, source_term] += 1 + 2 * (source[i].terms == own[j].terms)
        return self._learn(tally)

    def _learn(self, tally: Counter[tuple[ParsedFunction | None, str, str]]) -> bool:
        is_new = False
        for (scope, own_term, source_term), _ in tally.most_common():
            known = self._learned.setdefault(scope, {})
            is_defined = own_term[1:] in self._defined or own_term[1:] in self.code.classes
            if (
                (is_defined or source_term[1:] not in self._source_parts)
                and own_term not in known
                and own_term not in self._learned[None]
                and source_term not in known.values()
                and _canonical(own_term) != _canonical(source_term)
            ):
                known[own_term], is_new = source_term, True
        return is_new

    def _named_counterparts(self) -> dict[ParsedFunction, ParsedFunction]:
        """Pair functions by name. A method needs the same class; a function may be a method."""
        found = {}
        for function in self.original.steps:
            if function.name == TOP_LEVEL and self.code.function_names != {TOP_LEVEL}:
                continue  # The student may have put a script in a function.
            name = self.own_name(function.name) or function.name
            owner = function.owner and self.defines(function.owner)
            # The longest comes last, so that it wins over a short wrapper with the same name.
            for own in sorted(self.code.functions, key=lambda candidate: len(candidate.nodes)):
                is_alike = own.name == name or (key(own.name) == key(name) and "__" not in own.name)
                if is_alike and (own.owner == owner or not function.owner):
                    found[function] = own
        return found

    def _find_wrapper(self) -> None:
        """If the student put the whole program in a class, read self.name as a plain name."""
        owners = {own.owner for source, own in self.counterparts.items() if not source.owner} - {""}
        if owners and "self" not in self.receivers:
            instances = (name for own in self.code.functions for name in own.instances_of(owners))
            self.receivers |= {"self", "cls", *owners, *instances}
            self._own_steps.clear()

    def _steps(self, function: ParsedFunction) -> list[CodeStep]:
        """List a student function's steps, inlining helpers that the source does not have."""
        parts = {*map(key, self._source_names), *map(key, self._learned[None])}
        helpers = {
            name: helper
            for name, helper in self._defined.items()
            if parts.isdisjoint([key("$" + name), key("." + name), _canonical("." + name)])
        }
        if (cache_key := (function, frozenset(helpers))) not in self._own_steps:
            self._own_steps[cache_key] = steps_of(
                function, self.code, self.receivers, self.original.rebases, helpers.get
            )
        return self._own_steps[cache_key]

    def _most_similar_function(
        self, function: ParsedFunction, taken: set[CodeStep]
    ) -> ParsedFunction | None:
        """Find the student's function with most of these steps: it was renamed or inlined."""

        def fit(own: ParsedFunction) -> tuple[float, int]:
            steps = [step for step in self._steps(own) if step not in taken]
            source_terms, own_terms = (
                Counter(term for renamed in side for term in renamed.terms)
                for side in self._in_source_names(function, steps)
            )
            shared = (source_terms & own_terms).total()
            total = source_terms.total() + 0.2 * own_terms.total() or 1
            return round(shared / total, 2), sum(step.function is own for step in steps)

        return None if function.owner else max(self.code.functions[:_MOST_FUNCTIONS], key=fit)

    def _in_source_names(
        self, function: ParsedFunction, steps: list[CodeStep]
    ) -> tuple[list[RenamedStep], list[RenamedStep]]:
        source = self.original.steps[function]
        by_key = {
            shared: term
            for shared, term in self._source_names.items()
            if term[0] == "." or term[1:] not in self._all_locals
        } | {_canonical(term): term for step in source for term in step.terms if term[0] in "$."}
        learned = self._learned[None] | self._learned.get(function, {})
        names = {}
        variables = {name for host in {step.function for step in steps} for name in host.locals}
        for term in {term for step in steps for term in step.terms if term[0] in "$."}:
            name = learned.get(term) or by_key.get(key(term)) or by_key.get(_canonical(term))
            # A variable named queue is not the class Queue.
            if name and not (term[1:] in variables and name[1:] in self._source_parts):
                names[term] = name
        present = {*names.values(), *(by_key[name] for name in self._definitions & by_key.keys())}
        return rename_steps(source, {name: name for name in present}), rename_steps(steps, names)


@lru_cache(4096)
def _canonical(term: str) -> str:
    return _SYNONYMS.get(term) or key(term)
