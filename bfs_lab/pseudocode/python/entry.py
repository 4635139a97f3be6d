"""Write the end of a translation: the calls, and the lines that print their results."""

from typing import NamedTuple

from ..outcome import Outcome
from ..runtime.call_results import CHANGED, RETURNED
from ..runtime.values import INTEGER
from ..syntax import tree
from .code import PythonExpression, quoted
from .expressions import Expressions
from .facts import INFINITY
from .listing import PythonLines
from .scope import Scope
from .statements import TOP_LEVEL


class MainBlock(NamedTuple):
    """The interpreter's run decides which print lines are needed. Python computes the values."""

    scope: Scope
    calls: list[tuple[str, tree.Expression]]  # each with its text
    outcome: Outcome

    def add_to(self, listing: PythonLines, lang: str, is_top_level_a_function: bool) -> None:
        outcome, program = self.outcome, self.scope.facts.program
        labels = [label.say(lang).partition(" {")[0] for label in (RETURNED, CHANGED)]
        if is_top_level_a_function:
            is_shown = outcome.value is not None and not self.calls
            call = PythonExpression(f"{TOP_LEVEL}()")
            listing.add(self._print(labels[0], call) if is_shown else call.text)
        for number, (text, _) in enumerate(self.calls):
            prefix = f"{text} → " if len(self.calls) > 1 else ""
            listing.add(self._call(number, *(prefix + label for label in labels)))
        does_work = self.calls or program.has_statements or not program.procedures
        if does_work and outcome.value is None and not outcome.output and not outcome.error:
            for name, value in outcome.globals.items():  # With no output, print the variables.
                variable = tree.Name(program.top_level.at._replace(text=name))
                expressions = Expressions(self.scope)
                code = expressions.code(variable)
                if value is None:
                    expressions.may_be_undefined(variable)
                    code = PythonExpression(code.text)  # Its type says nothing about 未定義.
                listing.add(self._print(f"{name} =", code))

    def _call(self, number: int, returned: str, changed: str) -> str:
        expressions, node = Expressions(self.scope), self.calls[number][1]
        result = self.outcome.calls[number] if number < len(self.outcome.calls) else None
        if result and any(value is not result.value for value in result.changed.values()):
            expressions.watched = node
            return (
                f"show_call({expressions.code(node).text}, {quoted(returned)}, {quoted(changed)})"
            )
        code = expressions.code(node)
        return code.text if result and result.value is None else self._print(returned, code)

    def _print(self, label: str, value: PythonExpression) -> str:
        is_plain = value.type == INTEGER and INFINITY not in self.scope.facts.kinds
        return f"print({quoted(label)}, {value.text if is_plain else f'show({value.text})'})"
