"""Find the lines and branches of a pseudocode program that its cases reach."""

from collections.abc import Sequence

from ...pseudocode.syntax import tree
from ...questions.case_file import Line, calls_on
from .notation_model import NotationModel

Target = tuple[int, bool | None]  # A line number and, for a condition, its outcome.


def _targets(model: NotationModel) -> set[Target]:
    """Return what the cases should cover: each line, and both outcomes of each condition."""
    assert model.start.reading
    found: set[Target] = set()
    for node in tree.walk(model.start.reading.program.procedures):
        if not isinstance(node, tree.Statement) or node.at.source is not model.source:
            continue
        if isinstance(node, tree.If):
            tests = [at for at, _, _ in node.branches]
        elif isinstance(node, tree.While):
            tests = [] if isinstance(node.condition, tree.Constant) else [node.test_at]
        elif isinstance(node, tree.Count | tree.ForEach):
            tests = []
            found.add((model.source.number_of(node.at.line), True))
        else:
            tests = []
            if not isinstance(node, tree.Reset):
                found.add((model.source.number_of(node.at.line), None))
        found |= {(model.source.number_of(at.line), way) for at in tests for way in (True, False)}
    return found


def _reached(model: NotationModel, text: str) -> set[Target] | None:
    """Return what one case covers, or None if its run fails."""
    found: set[Target] = set()

    def observe(line: int, outcome: object, variables: object) -> None:
        found.update([(line, None), (line, outcome if isinstance(outcome, bool) else None)])

    failed = model.run(calls_on(Line("", 0, text)), observer=observe).error
    return None if failed else found


def uncovered(model: NotationModel, calls: Sequence[str]) -> set[Target]:
    """Return the lines and branches that none of the calls reaches."""
    return _targets(model).difference(*(_reached(model, call) or () for call in calls))


def calls_that_cover(
    model: NotationModel, given: Sequence[str], candidates: Sequence[str]
) -> list[str]:
    """Return the given calls, and each candidate that reaches what the calls before it do not."""
    left, chosen = uncovered(model, given), [*given]
    for text in candidates:
        if left and (found := left & (_reached(model, text) or set())):
            chosen.append(text)
            left -= found
    return chosen
