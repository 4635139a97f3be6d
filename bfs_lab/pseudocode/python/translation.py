"""Translate a whole program into a Python file that prints the same output."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from ...text.language import Text
from ...text.python_syntax import parse_module
from ..errors import cannot_translate
from ..interpreter import Interpreter
from ..outcome import Outcome
from ..paste.source import Source, Token
from ..readings import Readings
from ..runtime.effects import look_ahead
from ..runtime.linker import Linked
from ..runtime.machine import Machine
from ..runtime.values import ANY
from ..syntax import tree
from ..syntax.tree import walk
from .code import escaped
from .entry import MainBlock
from .facts import ARRAY, Facts
from .listing import PythonLines
from .prelude import class_texts, needed_names, prelude
from .scope import Scope
from .statements import Statements

_HEADING = Text(
    "擬似言語のプログラムを 1 行ずつ Python にしたものです。行末の数字は元の行番号です。",
    "The pseudocode, line for line. The number after each line is its number in the source.",
)
_UNUSED_SLOT = Text(
    "配列の要素番号は 1 から始まるので、リストの [0] は使わず None を入れておきます。",
    "Arrays start at 1, so each list holds an unused None at [0].",
)
_RENAMED = Text("Python でそのまま使えない名前は変えています: {}", "Names changed for Python: {}")
_FAULT = Text(
    "このプログラムは実行すると途中で止まります。翻訳した Python は同じ検査をしないので、結果が違うことがあります。\n{}",
    "Running this program fails. The Python does not make the same checks, and may behave differently.\n{}",
)
_TOO_DEEP = Text(
    "入れ子が Python の上限を超えています。", "It is nested more deeply than Python allows."
)


def translate(
    interpreter: Interpreter, source: Source, calls: Sequence[str] | None, floats: bool = False
) -> Text:
    """Translate a program. It is run first, to learn what to print and whether it fails."""
    outcome = interpreter.settle(source, calls)
    if _lacks_only_a_call(outcome):  # Translate only the procedures, for the reader to call.
        calls = []
        outcome = replace(interpreter, warn=None).settle(source, calls)
    if outcome.error and (outcome.error.status == 2 or outcome.reading is None):
        raise outcome.error
    try:
        text = _Translator(interpreter, source, calls, outcome, floats).text()
    except (RecursionError, SyntaxError, MemoryError):  # Python's own parser raises MemoryError.
        raise cannot_translate(_TOO_DEEP, _deepest_statement(outcome)) from None
    if outcome.error and interpreter.warn:
        interpreter.warn(_FAULT.fill(outcome.error.text))
    return text


def _lacks_only_a_call(outcome: Outcome) -> bool:
    error = outcome.error
    return error is not None and not error.at and any(x.setting == "call" for x in error.remedies)


def _deepest_statement(outcome: Outcome) -> Token | None:
    """Return the position of the most deeply nested statement."""
    assert outcome.reading is not None
    program = outcome.reading.program
    level = [node for routine in program.routines for node in routine.body]
    while inner := [
        x for node in level for x in walk(node) if isinstance(x, tree.Statement) and x is not node
    ]:
        level = [*{id(statement): statement for statement in inner}.values()]
    return level[0].at if level else None


class _Translator:
    def __init__(
        self,
        interpreter: Interpreter,
        source: Source,
        calls: Sequence[str] | None,
        outcome: Outcome,
        floats: bool,
    ) -> None:
        reading, base = outcome.reading, outcome.base
        assert reading is not None
        machine = Machine(interpreter.limits, base, lambda line: None)
        machine.division = interpreter.settings.division or reading.division
        machine.readings = Readings(interpreter.settings.picking(outcome.readings).readings)
        look_ahead(machine, reading.program, calls or ())
        machine.integers_have_bits = True
        library = interpreter.complete_library(machine)
        self._linked = Linked(reading, library, machine, source, None)
        self._source = source
        real = "float" if floats else "Real"
        self._facts = Facts(reading.program, library, base, real)
        texts = [self._linked.default_call()] if calls is None else calls
        parsed = [(text, reading.expression(Source(text, "<call>"))) for text in texts if text]
        self._top_level = Scope(self._facts, self._linked, None)
        self._entry = MainBlock(self._top_level, parsed, outcome)
        self._scopes = [Scope(self._facts, self._linked, x) for x in reading.program.procedures]

    def text(self) -> Text:
        facts, before = self._facts, None
        while before != (before := facts.state()):
            self._collect_facts()
        draft = parse_module(self._program("en"))
        needed = needed_names(draft, [], facts.real)
        are_shown = not needed.isdisjoint({"show", "elements"})
        needed = needed_names(draft, [*class_texts(facts, are_shown)], facts.real)
        renamed = facts.names.finalize(needed)
        above = [*prelude(needed, facts.base, facts.real), *class_texts(facts, are_shown)]
        files = (
            "\n\n\n".join([self._heading(renamed, lang), *above, self._program(lang)]) + "\n"
            for lang in ("ja", "en")
        )
        text = Text(*files)
        compile(text.en, "<translation>", "exec", dont_inherit=True)  # Check Python's own limits.
        return text

    def _collect_facts(self) -> None:
        """Translate callers first, so that each parameter's type is known before it is used."""
        facts, listing, waiting = self._facts, PythonLines(self._source), [*self._scopes]
        Statements(self._top_level, listing).block(facts.program.top_level.body)
        self._entry.add_to(listing, "en", False)
        while waiting:
            scope = next((scope for scope in waiting if scope.name in facts.called), waiting[0])
            waiting.remove(scope)
            assert scope.procedure is not None
            if scope.name not in facts.called:  # The reader may call it with any value.
                for parameter in scope.procedure.parameters:
                    facts.infer((scope.name, parameter.at.text), parameter.type)
                    facts.kinds |= {ARRAY} if parameter.type == ANY else set()
            Statements(scope, listing).procedure(scope.procedure)

    def _heading(self, renamed: dict[str, str], lang: str) -> str:
        notes = [_HEADING]
        if self._facts.base and ARRAY in self._facts.kinds:
            notes.append(_UNUSED_SLOT)
        if renamed:
            notes.append(_RENAMED.fill(", ".join(f"{old} → {new}" for old, new in renamed.items())))
        return "\n".join(f"# {escaped(note.say(lang))}" for note in notes)

    def _program(self, lang: str) -> str:
        facts, listing = self._facts, PythonLines(self._source)
        body, top_level = facts.program.top_level.body, Statements(self._top_level, listing)
        if any(_is_recursive(facts, procedure) for procedure in facts.procedures.values()):
            listing.add(f"sys.setrecursionlimit({self._linked.machine.limits.depth + 200})")
        returns = any(isinstance(node, tree.Return) for node in walk(body))
        early = [] if returns else [*takewhile(self._may_precede_procedures, body)]
        listing.start()
        top_level.initialize_undeclared()
        top_level.block(early)
        for scope in self._scopes:
            assert scope.procedure is not None
            Statements(scope, listing).procedure(scope.procedure)
        listing.start()
        if returns:
            top_level.as_function(body, [*self._linked.globals])
            listing.start()
        else:
            top_level.block(body[len(early) :])
        self._entry.add_to(listing, lang, returns)
        return listing.text()

    def _may_precede_procedures(self, node: tree.Statement) -> bool:
        """Test whether a statement is above all the procedures in the source, and calls none."""
        procedures = self._facts.procedures
        if any(isinstance(x, tree.Call) and x.at.text in procedures for x in walk(node)):
            return False
        headings = (procedure.at for procedure in procedures.values())
        return all(node.at.line < at.line for at in headings if at.source is node.at.source)


def _is_recursive(facts: Facts, procedure: tree.Procedure) -> bool:
    calls = (node for _, node in facts.reachable(procedure.body) if isinstance(node, tree.Call))
    return any(call.at.text == procedure.at.text for call in calls)
