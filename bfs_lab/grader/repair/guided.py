"""Propose edits from the alignment: the source's line, rewritten with the student's names."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from ..alignment.alignment import Alignment
from ..alignment.code import ParsedFunction, called_name, number
from ..alignment.matching import Match
from ..alignment.terms import elements
from .edits import WeightedEdit

_LONG_TABLE = 13  # rows; a shorter list of plain numbers is not treated as a table


def guided_edits(alignment: Alignment) -> Iterator[WeightedEdit]:
    for function, matches in alignment.matches.items():
        for n, match in enumerate(matches):
            original, step = alignment.original, match.source
            if match.status == "changed" and not original.is_loose(step):
                yield from ((4 + more, edit) for more, edit in _replacements(alignment, match))
            if match.status != "kept" and not hasattr(step.statement, "body"):
                # A line that looks changed may really match another source line, so try inserting
                # this one too.
                weight = 5 - 3 * original.is_optional(step) - 4 * original.is_loose(step)
                weight -= 4 if match.status == "changed" else 0
                for more, edit in _insertions(alignment, function, matches, n):
                    yield weight + more, edit
    yield from _table_edits(alignment)


def _replacements(alignment: Alignment, match: Match) -> Iterator[WeightedEdit]:
    assert match.own is not None
    source_node, own_node = (
        getattr(step.statement, "test", getattr(step.statement, "iter", step.statement))
        for step in (match.source, match.own)
    )
    if isinstance(source_node, ast.expr) == isinstance(own_node, ast.expr):
        source = alignment.code.sources[match.own.function.file]
        texts = _in_student_names(alignment, match.source.function, source_node, match.own.function)
        for text in texts:
            yield 0, source.replacing(own_node, "changed-line", text)._replace(line=match.own.line)


def _insertions(
    alignment: Alignment, function: ParsedFunction, matches: list[Match], missing: int
) -> Iterator[WeightedEdit]:
    step = matches[missing].source
    before = next((match.own for match in reversed(matches[:missing]) if match.own), None)
    after = next((match.own for match in matches[missing + 1 :] if match.own), None)
    host = near.function if (near := before or after) else alignment.counterparts.get(function)
    if host is None:
        return
    source = alignment.code.sources[host.file]
    texts = _in_student_names(alignment, function, step.statement, host)
    forms = [(0.0, text) for text in texts]
    if isinstance(step.statement, ast.Assign):  # the student may keep the value in a variable
        forms += [
            (-6, f"{text.partition(' = ')[0]} = {name}")
            for text in texts
            for name in sorted(host.stores)[:15]
        ]
    if any(getattr(node, "orelse", None) == [step.statement] for node in function.nodes):
        forms += [(-1, f"else: {text}") for text in texts]
    places = []  # pairs of the line to insert before and a statement with the right indent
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
        for rank, (line, indent_model) in enumerate(places):
            lines = [source.indent(indent_model) + text]
            yield weight - 0.3 * rank, source.replacing_lines(line, line - 1, "dropped-line", lines)


def _in_student_names(
    alignment: Alignment, function: ParsedFunction, node: ast.AST, host: ParsedFunction
) -> list[str]:
    """Rewrite a source node with the student's names, once for each possible first index."""
    shifts = (0, -1) if alignment.original.rebases else (0,)
    texts = (
        ast.unparse(_LineRewriter(alignment, function, host, shift).visit(copy.deepcopy(node)))
        for shift in shifts
    )
    return list(dict.fromkeys(texts))


class _LineRewriter(ast.NodeTransformer):
    def __init__(
        self, alignment: Alignment, function: ParsedFunction, host: ParsedFunction, shift: int
    ) -> None:
        self._alignment, self._function, self._shift = alignment, function, shift
        self._source = alignment.code.sources[host.file]
        methods = (other for other in alignment.code.functions if other.owner == host.owner != "")
        self._fields = {name for method in methods for name in method.assigned_attributes}

    def visit(self, node: Any) -> Any:
        alignment, called = self._alignment, called_name(node)
        self.generic_visit(node)
        if isinstance(node, ast.Name):
            own = alignment.own_name(node.id, self._function)
            if own is None and node.id in alignment.original.code.constants:
                return ast.Constant(alignment.original.code.constants[node.id])
            name = own or node.id
            members = (f"{receiver}.{name}" for receiver in sorted(alignment.receivers)[::-1])
            return ast.Name(next((text for text in members if text in self._source.text), name))
        if isinstance(node, ast.Attribute):
            node.attr = alignment.own_name(node.attr, sign=".") or node.attr
            if len(self._fields) == 1 and getattr(node.value, "id", "") == "self":
                node.attr = min(self._fields)  # the student's name for the class's only field
        elif isinstance(node, ast.Subscript) and (index := number(node.slice)) is not None:
            node.slice = ast.Constant(index + self._shift)
        elif called in ("Array", "memcpy", "printf") and called not in alignment.code.bound:
            parts = [*map(ast.unparse, node.args)]
            plain = {
                "Array": f"[{', '.join(parts)}]",
                "memcpy": "{}[:] = {}".format(*parts, ""),
                "printf": f"print({parts[0]} % ({''.join(argument + ', ' for argument in parts[1:])}), end='')",
            }
            return ast.Name(plain[called])
        return node


def _table_edits(alignment: Alignment) -> Iterator[WeightedEdit]:
    """Correct a constant, or a table that differs from the source's in one or two rows."""
    code, original = alignment.code, alignment.original.code
    for name, value in original.constants.items():
        file, own = code.assignments.get(alignment.own_name(name) or "", ("", None))
        if own and number(own) not in (None, value):
            yield 7, code.sources[file].replacing(own, "value", str(value))
    tables = {
        tuple(rows)
        for function in original.functions
        for node in function.nodes
        if (rows := _table_rows(node))
    }
    for function in code.functions:
        source = code.sources[function.file]
        for node in function.nodes:
            rows = _table_rows(node)
            for table in (table for table in sorted(tables) if len(table) == len(rows)):
                wrong = [n for n, row in enumerate(table) if rows[n] != row]
                is_reordered = sorted(rows) == sorted(table) and len(table[0]) > 1
                if wrong and (len(wrong) <= 2 or is_reordered):
                    cells = (elements(node) or [])[-len(table) :]
                    edits = [
                        source.replacing(cells[n], "value", _format_row(table[n], cells))
                        for n in wrong
                    ]
                    yield 7, source.joined(edits)


def _table_rows(node: ast.AST) -> list[tuple[int, ...]]:
    """Read a table of numbers, without the -1 that ends each row of a long table."""
    cells = elements(node) or []
    rows = [[*map(number, elements(cell) or [cell])] for cell in cells]
    is_long = len(rows) >= _LONG_TABLE
    if len(rows) < 4 or any(None in row for row in rows) or (not is_long and len(rows[0]) < 2):
        return []
    ending = -1 if is_long else None
    return [tuple(entry for entry in row if entry is not None and entry != ending) for row in rows]


def _format_row(row: tuple[int, ...], cells: list[ast.expr]) -> str:
    """Write a row in the style of the student's table: with a final -1 if most rows have one."""
    ends = [number(inner[-1]) for cell in cells if (inner := elements(cell))]
    terminator = [-1] if 2 * ends.count(-1) > len(cells) else []
    return str([*row, *terminator]) if ends else str(row[0])
