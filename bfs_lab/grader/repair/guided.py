"""Edits that the alignment suggests: the source's own line, put into the student's names."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from ..alignment.alignment import Alignment
from ..alignment.code import Function, called_name, number
from ..alignment.matching import Match
from ..alignment.terms import elements
from .edits import Weighed


def guided_edits(alignment: Alignment) -> Iterator[Weighed]:
    for function, matches in alignment.matches.items():
        for n, match in enumerate(matches):
            original, step = alignment.original, match.source
            if match.status == "changed" and not original.is_loose(step):
                yield from ((4 + more, edit) for more, edit in _replacements(alignment, match))
            if match.status != "kept" and not hasattr(step.statement, "body"):
                # A line that looks changed may be another's, with its own counterpart missing.
                weight = (
                    5
                    - 3 * original.is_optional(step)
                    - 4 * original.is_loose(step)
                    - 4 * (match.status == "changed")
                )
                yield from (
                    (weight + more, edit)
                    for more, edit in _insertions(alignment, function, matches, n)
                )
    yield from _table_edits(alignment)


def _replacements(alignment: Alignment, match: Match) -> Iterator[Weighed]:
    assert match.own is not None
    theirs, ours = (
        getattr(step.statement, "test", getattr(step.statement, "iter", step.statement))
        for step in (match.source, match.own)
    )
    if isinstance(theirs, ast.expr) == isinstance(ours, ast.expr):
        source = alignment.code.sources[match.own.function.file]
        for text in _in_own_words(alignment, match.source.function, theirs, match.own.function):
            yield 0, source.replacing(ours, "changed-line", text)._replace(line=match.own.line)


def _insertions(
    alignment: Alignment, function: Function, matches: list[Match], missing: int
) -> Iterator[Weighed]:
    step = matches[missing].source
    before = next((match.own for match in reversed(matches[:missing]) if match.own), None)
    after = next((match.own for match in matches[missing + 1 :] if match.own), None)
    host = near.function if (near := before or after) else alignment.counterparts.get(function)
    if host is None:
        return
    source = alignment.code.sources[host.file]
    texts = list(_in_own_words(alignment, function, step.statement, host))
    forms = [(0.0, text) for text in texts]
    if isinstance(step.statement, ast.Assign):  # the value may be in a variable of the student's
        forms += [
            (-6, f"{text.partition(' = ')[0]} = {name}")
            for text in texts
            for name in sorted(host.stores)[:15]
        ]
    if any(getattr(node, "orelse", None) == [step.statement] for node in function.nodes):
        forms += [(-1, f"else: {text}") for text in texts]
    places = []  # each the line to insert before, and the statement whose indent to take
    for node in [host.node, *host.nodes][::-1]:
        if (
            before
            and isinstance(node, ast.stmt)
            and node is not host.node
            and node.lineno <= before.line <= (node.end_lineno or 0)
        ):
            if node is before.statement and hasattr(node, "body"):
                places.append((node.body[0].lineno, node.body[0]))
            places.append(((node.end_lineno or 0) + 1, node))
    following = after.statement if after and after.function is host else host.node.body[0]
    places.insert(1, (following.lineno, following))
    for weight, text in forms:
        for node in host.nodes:
            if isinstance(node, ast.Pass):
                yield weight + 3, source.replacing(node, "dropped-line", text)
        for rank, (line, like) in enumerate(places):
            yield (
                weight - 0.3 * rank,
                source.replacing_lines(
                    line, line - 1, "dropped-line", [source.indent(like) + text]
                ),
            )


def _in_own_words(
    alignment: Alignment, function: Function, node: ast.AST, host: Function
) -> Iterator[str]:
    """With arrays from 1 and, where the student may count so, from 0."""
    shifts = (0, -1) if alignment.original.rebases else (0,)
    texts = (
        ast.unparse(_Translator(alignment, function, host, shift).visit(copy.deepcopy(node)))
        for shift in shifts
    )
    return iter(dict.fromkeys(texts))


class _Translator(ast.NodeTransformer):
    def __init__(
        self, alignment: Alignment, function: Function, host: Function, shift: int
    ) -> None:
        self._alignment, self._function, self._shift = alignment, function, shift
        self._source = alignment.code.sources[host.file]
        nodes = (
            node
            for each in alignment.code.functions
            if each.owner == host.owner != ""
            for node in each.nodes
        )
        self._fields = {
            n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
        }

    def visit(self, node: Any) -> Any:
        alignment, called = self._alignment, called_name(node)
        self.generic_visit(node)
        if isinstance(node, ast.Name):
            own = alignment.own_name(node.id, self._function)
            if own is None and node.id in alignment.original.code.constants:
                return ast.Constant(alignment.original.code.constants[node.id])
            name = own or node.id
            holders = (
                each
                for each in sorted(alignment.receivers)
                if f"{each}.{name}" in self._source.text
            )
            return ast.Name(f"{holder}.{name}" if (holder := max(holders, default="")) else name)
        if isinstance(node, ast.Attribute):
            node.attr = alignment.own_name(node.attr, sign=".") or node.attr
            if len(self._fields) == 1 and getattr(node.value, "id", "") == "self":
                node.attr = min(self._fields)  # whatever the student calls a container's one field
        elif isinstance(node, ast.Subscript) and (index := number(node.slice)) is not None:
            node.slice = ast.Constant(index + self._shift)
        elif called in ("Array", "memcpy", "printf") and called not in alignment.code.bound:
            parts = [*map(ast.unparse, node.args)]
            plain = {
                "Array": f"[{', '.join(parts)}]",
                "memcpy": "{}[:] = {}".format(*parts, ""),
                "printf": f"print({parts[0]} % ({''.join(each + ', ' for each in parts[1:])}), end='')",
            }
            return ast.Name(plain[called])
        return node


def _table_edits(alignment: Alignment) -> Iterator[Weighed]:
    """A constant or a table that differs from the source's in a place or two."""
    code, original = alignment.code, alignment.original.code
    for name, value in original.constants.items():
        file, own = code.assignments.get(alignment.own_name(name) or "", ("", None))
        if own and number(own) not in (None, value):
            yield 7, code.sources[file].replacing(own, "value", str(value))
    tables = {
        tuple(rows)
        for function in original.functions
        for node in function.nodes
        if (rows := _rows(node))
    }
    for function in code.functions:
        source = code.sources[function.file]
        for node in function.nodes:
            for table in sorted(tables) if (rows := _rows(node)) else ():
                wrong = (
                    [n for n, row in enumerate(table) if rows[n] != row]
                    if len(rows) == len(table)
                    else []
                )
                if wrong and (
                    len(wrong) <= 2 or (sorted(rows) == sorted(table) and len(table[0]) > 1)
                ):
                    cells = (elements(node) or [])[-len(table) :]
                    edits = [
                        source.replacing(cells[n], "value", _written_like(table[n], cells))
                        for n in wrong
                    ]
                    yield 7, source.joined(edits)


def _rows(node: ast.AST) -> list[tuple[int, ...]]:
    """A table of numbers, without the -1 that ends a long table's row. A board has a row for each cell."""
    cells = elements(node) or []
    rows = [[*map(number, elements(cell) or [cell])] for cell in cells]
    if len(rows) < 4 or any(None in row for row in rows) or (len(rows) < 13 and len(rows[0]) < 2):
        return []
    return [
        tuple(each for each in row if each is not None and (each != -1 or len(rows) < 13))
        for row in rows
    ]


def _written_like(row: tuple[int, ...], cells: list[ast.expr]) -> str:
    ends = [number(inner[-1]) for cell in cells if (inner := elements(cell))]
    return str([*row, *[-1] * (2 * ends.count(-1) > len(cells))]) if ends else str(row[0])
