"""A whole program as a Python file that prints what running it prints."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from ...text.language import Text
from .. import tree
from ..interpreter import Interpreter, Outcome
from ..linker import Linked
from ..machine import Machine
from ..results import CHANGED, RETURNED
from ..source import Source, Token
from ..tree import walk
from ..values import ANY, INTEGER
from .code import Code, escaped, quoted, refusal
from .expressions import Expressions
from .facts import ARRAY, Facts
from .listing import Listing
from .phrases import text_of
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
    "Running this program fails. The Python does not make the same checks, and may act otherwise.\n{}",
)
_TOO_DEEP = Text(
    "入れ子が Python の上限を超えています。", "It is nested more deeply than Python allows."
)


def translate(interpreter: Interpreter, source: Source, calls: Sequence[str] | None) -> Text:
    """Raises what `run` would refuse. The program is run, to learn what is shown and if it fails."""
    outcome = interpreter.run(source, calls)
    if _lacks_only_a_call(outcome):  # the procedures alone, for the reader to call
        calls = []
        outcome = replace(interpreter, warn=None).run(source, calls)
    if outcome.error and (outcome.error.status == 2 or outcome.reading is None):
        raise outcome.error
    try:
        text = _Translator(interpreter, source, calls, outcome).text()
    except (RecursionError, SyntaxError, MemoryError):  # the last is from Python's own parser
        raise refusal(_TOO_DEEP, _deepest(outcome)) from None
    if outcome.error and interpreter.warn:
        interpreter.warn(_FAULT.fill(outcome.error.text))
    return text


def _lacks_only_a_call(outcome: Outcome) -> bool:
    error = outcome.error
    return error is not None and not error.at and any(x.setting == "call" for x in error.remedies)


def _deepest(outcome: Outcome) -> Token | None:
    """The innermost statement of the deepest nest."""
    assert outcome.reading is not None
    program = outcome.reading.program
    level = [node for each in (program.top_level, *program.procedures) for node in each.body]
    while inner := [
        x for node in level for x in walk(node) if isinstance(x, tree.Statement) and x is not node
    ]:
        level = [*{id(each): each for each in inner}.values()]
    return level[0].at if level else None


class _Translator:
    def __init__(
        self,
        interpreter: Interpreter,
        source: Source,
        calls: Sequence[str] | None,
        outcome: Outcome,
    ) -> None:
        reading = outcome.reading
        assert reading is not None
        base = next(each for each in (interpreter.base, reading.base, 1) if each is not None)
        machine = Machine(interpreter.limits, base, lambda line: None)
        machine.division = interpreter.division or reading.division
        machine.integers_have_bits = True
        library = interpreter.complete_library(machine)
        self._linked = Linked(reading, library, machine, source, None)
        self._source, self._outcome = source, outcome
        self._facts = Facts(reading.program, library, base, machine.division)
        texts = [self._linked.default_call()] if calls is None else calls
        self._calls = [(text, reading.expression(Source(text, "<call>"))) for text in texts if text]
        self._top_level = Scope(self._facts, self._linked, None)
        self._scopes = [Scope(self._facts, self._linked, x) for x in reading.program.procedures]

    def text(self) -> Text:
        facts, before = self._facts, None
        while before != (before := facts.state()):
            self._survey()
        draft = ast.parse(self._program("en"))
        needed = needed_names(draft, [])
        are_shown = not needed.isdisjoint({"show", "elements"})
        needed = needed_names(draft, [*class_texts(facts, are_shown)])
        renamed = facts.names.settle(needed)
        above = [*prelude(needed, facts.base), *class_texts(facts, are_shown)]
        files = (
            "\n\n\n".join([self._heading(renamed, lang), *above, self._program(lang)]) + "\n"
            for lang in ("ja", "en")
        )
        text = Text(*files)
        compile(text.en, "<translation>", "exec", dont_inherit=True)  # Python has limits of its own
        return text

    def _survey(self) -> None:
        """Callers go before what they call, so that a parameter's type is known when it is read."""
        facts, listing, waiting = self._facts, Listing(self._source), [*self._scopes]
        Statements(self._top_level, listing).block(facts.program.top_level.body)
        self._entry(listing, "en")
        while waiting:
            scope = next((each for each in waiting if each.name in facts.called), waiting[0])
            waiting.remove(scope)
            assert scope.procedure is not None
            if scope.name not in facts.called:  # the reader may pass it anything
                facts.kinds.add(ARRAY)
                for parameter in scope.procedure.parameters:
                    facts.hold((scope.name, parameter.at.text), parameter.type)
            Statements(scope, listing).procedure(scope.procedure)

    def _heading(self, renamed: dict[str, str], lang: str) -> str:
        notes = [_HEADING]
        if self._facts.base and ARRAY in self._facts.kinds:
            notes.append(_UNUSED_SLOT)
        if renamed:
            notes.append(_RENAMED.fill(", ".join(f"{old} → {new}" for old, new in renamed.items())))
        # Line 2 stays empty of users' text: a comment there could declare the file's encoding.
        lines = [
            notes[0].say(lang),
            *[""] * (notes[1:2] != [_UNUSED_SLOT] and bool(renamed)),
            *(x.say(lang) for x in notes[1:]),
        ]
        return "\n".join(f"# {escaped(line)}".rstrip() for line in lines)

    def _program(self, lang: str) -> str:
        """The top-level statements keep their place, up to the first that needs a procedure."""
        facts, listing = self._facts, Listing(self._source)
        body, top_level = facts.program.top_level.body, Statements(self._top_level, listing)
        first = min(
            (x.at.line for x in facts.procedures.values() if x.at.source is self._source), default=0
        )
        late = (
            n
            for n, node in enumerate(body)
            if any(isinstance(x, tree.Call) and x.at.text in facts.procedures for x in walk(node))
            or (first and node.at.source is self._source and node.at.line > first)
        )
        split = next(late, len(body))
        if any(_is_recursive(facts, procedure) for procedure in facts.procedures.values()):
            listing.add(f"sys.setrecursionlimit({self._linked.machine.limits.depth + 200})")
        listing.start()
        top_level.start_undeclared()
        top_level.block(body[:split])
        for scope in self._scopes:
            assert scope.procedure is not None
            Statements(scope, listing).procedure(scope.procedure)
        listing.start()
        top_level.block(body[split:])
        self._entry(listing, lang)
        return listing.text()

    def _entry(self, listing: Listing, lang: str) -> None:
        """The calls, and what `run` shows of them."""
        facts, outcome = self._facts, self._outcome
        results = dict(enumerate(outcome.calls))
        for number, (text, node) in enumerate(self._calls):
            expressions, result = Expressions(self._top_level), results.get(number)
            label = f"{text} → " if len(self._calls) > 1 else ""
            returned, changed = (
                quoted(label + x.say(lang).partition(" {")[0]) for x in (RETURNED, CHANGED)
            )
            if result and any(each is not result.value for each in result.changed.values()):
                expressions.watched = node
                listing.add(f"show_call({expressions.code(node).text}, {returned}, {changed})")
            elif result and result.value is None:
                listing.add(expressions.code(node).text)
            else:
                listing.add(f"print({returned}, {_shown(facts, expressions.code(node))})")
        if (
            outcome.value is None
            and not outcome.output
            and not outcome.error
            and (self._calls or facts.program.has_statements or not facts.procedures)
        ):
            for name, variable in self._linked.globals.items():
                value = Code(
                    facts.names(name),
                    facts.held.get(("", name), ANY) if variable.type == ANY else variable.type,
                )
                is_unset = outcome.globals[name] is None
                listing.add(
                    f"print({quoted(name + ' =')}, {quoted('未定義') if is_unset else _shown(facts, value)})"
                )


def _shown(facts: Facts, value: Code) -> str:
    is_plain = value.type == INTEGER and text_of(facts, value, for_print=True) == value.text
    return value.text if is_plain else f"show({value.text})"


def _is_recursive(facts: Facts, procedure: tree.Procedure) -> bool:
    reached = (node for _, node in facts.reach(procedure.body))
    return any(
        isinstance(node, tree.Call) and node.at.text == procedure.at.text for node in reached
    )
