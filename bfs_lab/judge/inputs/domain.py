"""All the inputs that a question allows."""

import re
from collections.abc import Collection, Iterator, Sequence

from ...pseudocode import PseudocodeError, Source
from ...pseudocode.prepared import PreparedProgram
from ...questions.question import Question
from ...questions.stated_inputs import StatedRule, stated_rules
from ...text.language import Text
from ...text.words import half_width
from .assumptions import Assumptions
from .model import GLOBALS, Built, Call, Input, Values, written
from .restrictions import Restriction, Standing
from .signatures import Interface
from .survey import Survey


class Domain:
    def __init__(self, question: Question, only: str = "") -> None:
        """The inputs are calls of `only`, if that names a procedure."""
        self.program = program = PreparedProgram(question.interpreter({}), question.source())
        self.survey = survey = Survey(program.reading, program.linked.top_level)
        interface = Interface(program, survey, question.given_cases, only)
        self.signatures, self.usual_globals = interface.signatures, interface.usual_globals
        self.entries = [name for name in self.signatures if name != GLOBALS]
        self.examples = interface.examples
        self.result_globals = [*_result_globals(program, survey, interface, question.statement)]
        comments = "\n".join(program.linked.source.comments.values())
        self.sentences = [text for text in question.allowed if not _is_a_condition(text, program)]
        prose = [question.statement, _about_inputs(comments), *self.sentences]
        statement = "\n".join(filter(str.strip, prose))
        rules = self.rules_in(statement)
        self.restrictions = {
            name: Assumptions(
                slots, self.values_for(name), statement, rules, survey, name == GLOBALS
            ).restrictions
            for name, slots in self.signatures.items()
        }
        bounds = (rule.amount for rule in rules if rule.kind in ("least", "most"))
        self.edges = [amount.number for amount in bounds if not amount.name]
        # What the teacher says about an input takes the place of what we could not read.
        said = {*re.findall(r"[A-Za-z_]\w*", half_width(" ".join(question.allowed)), re.ASCII)}
        unread = (rule for rule in rules if rule.kind == "unread" and not said & {*rule.names})
        self.unread = [*dict.fromkeys(rule.letters for rule in unread)]
        says_any_order = any(rule.kind == "any-order" for rule in rules)
        self.has_sequences = survey.keeps_state and (says_any_order or self._suggests_sequences())
        firsts = {example.calls[0].name for example in self.examples}
        later = {call.name for example in self.examples for call in example.calls[1:]}
        # A procedure such as init, with which every example begins, and which none calls again.
        is_opening = self.has_sequences and len(firsts) == 1 and later and not firsts & later
        self.opening = (
            self.examples[0].calls[0] if is_opening and self._is_set_up(*firsts) else None
        )

    def rules_in(self, prose: str) -> list[StatedRule]:
        slots = [slot for own in self.signatures.values() for slot in own]
        scalars, arrays = (
            dict.fromkeys(slot.name for slot in slots if bool(slot.rank) == is_array)
            for is_array in (False, True)
        )
        return stated_rules(prose, scalars, arrays)

    def _is_set_up(self, name: str) -> bool:
        procedure = self.survey.procedures.get(name)
        return bool(re.search("(?i)init|reset|clear|create|setup|new|make|初期", name)) or not (
            procedure and (procedure.parameters or procedure.returns)
        )

    @property
    def has_printed_data(self) -> bool:
        """Whether the globals' values stand in the program, where a reader knows them best."""
        usual = self.usual_globals
        return None not in usual.values() and not usual.keys() & self.survey.given

    def values_for(self, name: str) -> list[Values]:
        """Return the values that the examples give to a procedure, or the globals' own."""
        if name == GLOBALS:
            return [] if None in self.usual_globals.values() else [self.usual_globals]
        calls = (call for example in self.examples for call in example.calls)
        return [call.values for call in calls if call.name == name and call.values is not None]

    def _suggests_sequences(self) -> bool:
        """Tell an operation such as push(x) from a whole program that keeps its data in globals."""
        if any(len(example.calls) > 1 for example in self.examples):
            return True
        slots = [slot for name in self.entries for slot in self.signatures[name]]
        is_alone = len(self.entries) == 1 and not slots
        is_whole = is_alone and (self.examples or self.entries[0].lower() == "main")
        return not (
            is_whole
            or self.signatures[GLOBALS]
            or any(slot.rank and not slot.pack for slot in slots)
        )

    def require(self, restriction: Restriction, name: str) -> None:
        self.restrictions[name].append(restriction)

    def repaired(self, name: str, values: Values, waived: Collection[Restriction]) -> Values | None:
        """Change the values until they are allowed, apart from the waived restrictions."""
        kept = [one for one in self.restrictions[name] if one not in waived]
        values = dict(values)
        for _ in range(3):
            is_allowed = True
            for restriction in kept:
                if not restriction.holds(values):
                    restriction.repair(values)
                    is_allowed = False
            if is_allowed:
                return values
        return None

    def unsettled(self) -> list[Restriction]:
        return [
            one
            for own in self.restrictions.values()
            for one in own
            if one.standing != Standing.ASSUMED
        ]

    def broken_by(self, given: Input) -> list[Restriction]:
        parts = (part for part in given.parts() if part.values is not None)
        broken = (
            one
            for part in parts
            for one in self.restrictions[part.name]
            if not one.holds(part.values or {})
        )
        return [*dict.fromkeys(broken)]

    def assumed(self) -> list[Text]:
        """Describe the inputs that are tried."""
        return without_looser([one.text for own in self.restrictions.values() for one in own])

    def arguments(self, call: Call) -> list[Built]:
        values = call.values or {}
        return [slot.packed(values[slot.name]) for slot in self.signatures[call.name]]

    def described(self, name: str, values: Values) -> str:
        slots = self.signatures[name]
        return ", ".join(
            f"{slot.name} = {written(slot.packed(values[slot.name]))}" for slot in slots
        )

    def calls_text(self, given: Input) -> list[str]:
        return [
            call.written or written(Built(call.name, self.arguments(call))) for call in given.calls
        ]

    def values_text(self, given: Input) -> dict[str, str]:
        """Write the globals to which this input gives other values than the paper does."""
        return {
            slot.name: written(slot.packed(given.given[slot.name]))
            for slot in self.signatures[GLOBALS]
            if given.given[slot.name] != self.usual_globals[slot.name]
        }

    def text(self, given: Input) -> str:
        values = [f"{name} ← {value}" for name, value in self.values_text(given).items()]
        return "; ".join([*values, *self.calls_text(given)])


def without_looser(texts: Sequence[Text]) -> list[Text]:
    """Leave out "≧ 0" where "≧ 1" is said of the same input."""
    looser = {Text(*(side[:-1] + "0" for side in one)) for one in texts if one.en.endswith("≧ 1")}
    return [text for text in dict.fromkeys(texts) if text not in looser]


def _is_a_condition(text: str, program: PreparedProgram) -> bool:
    try:
        program.reading.expression(Source(text, "allowed"))
    except PseudocodeError:
        return False
    return True


def _about_inputs(comments: str) -> str:
    """Keep the comments that may restrict an input. The others would count as a statement."""
    lines = comments.split("\n")
    return "\n".join(
        line for line in lines if re.search("以[上下]|[昇降]順|済|重複|正の|非負", line)
    )


def _result_globals(
    program: PreparedProgram, survey: Survey, interface: Interface, statement: str
) -> Iterator[str]:
    """Yield the globals that are part of the result. In the others, right answers may differ."""
    variables = program.linked.top_level
    is_shown = survey.prints or interface.returns_more_than_success()
    yield from (name for name in variables if _is_a_record(program, name))
    if is_shown:
        return
    is_changed = (
        survey.written | (variables.keys() - survey.read - survey.given)
    ) - survey.counters
    changed = [name for name in variables if name in is_changed]
    results = [
        name
        for name in changed
        if variables[name].type.rank
        or name not in survey.read
        or re.search(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])", statement)
    ]
    yield from results if results and survey.is_script else changed


def _is_a_record(program: PreparedProgram, name: str) -> bool:
    kind = program.linked.top_level[name].type
    is_cursor = program.reading.program.has_statements
    return (
        kind.is_class and not is_cursor and bool(program.linked.library.classes[kind.name].members)
    )
