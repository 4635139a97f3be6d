"""Parse Python for a host whose own Python is older, and write the tree as plain data."""

import ast
from typing import Any

from .loader import Submission
from .shapes import Shape

ENTRY = ("main",)
INPUT_TEXT, ALLOWS_INPUT_IN_CALLS = "", False


def parse(submission: Submission, source: str) -> dict[str, object]:
    try:
        return {"tree": _to_data(with_older_nodes(ast.parse(source)))}
    except SyntaxError as error:
        is_indentation = isinstance(error, IndentationError)
        return {"message": error.msg, "line": error.lineno, "is_indentation": is_indentation}


def reply_shape(*request: object) -> Shape:
    """Accept any object. None of the student's code runs here, so nothing can forge a reply."""
    return lambda reply: type(reply) is dict


def with_older_nodes(tree: ast.Module) -> ast.Module:
    """Replace the nodes that Python 3.10 lacks with the nearest that it has, at the same places."""
    _OlderNodes().visit(tree)
    return tree


class _OlderNodes(ast.NodeTransformer):
    def visit_TypeAlias(self, node: Any) -> ast.AST:
        return ast.copy_location(ast.Assign([node.name], self.visit(node.value)), node)

    def visit_TryStar(self, node: Any) -> ast.AST:
        older = ast.Try(node.body, node.handlers, node.orelse, node.finalbody)
        return self.generic_visit(ast.copy_location(older, node))

    def visit_TemplateStr(self, node: Any) -> ast.AST:
        return self.generic_visit(ast.copy_location(ast.JoinedStr(node.values), node))

    def visit_Interpolation(self, node: Any) -> ast.AST:
        older = ast.FormattedValue(node.value, node.conversion, node.format_spec)
        return self.generic_visit(ast.copy_location(older, node))

    def visit_ClassDef(self, node: Any) -> ast.AST:
        node.type_params = []
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: Any) -> ast.AST:
        if getattr(node, "type_params", None):  # its annotations would name what is gone
            node.type_params, node.returns = [], None
            for parameter in ast.walk(node.args):
                if isinstance(parameter, ast.arg):
                    parameter.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef  # noqa: N815


def _to_data(value: Any) -> object:
    if isinstance(value, list):
        return [*map(_to_data, value)]
    if isinstance(value, ast.AST):
        names = (*value._fields, *value._attributes)
        fields = {name: _to_data(getattr(value, name)) for name in names}
        return {"node": type(value).__name__, **fields}
    if isinstance(value, bytes):
        return {"bytes": [*value]}
    if isinstance(value, complex):
        return {"imaginary": value.imag}
    return {} if value is ... else value


def from_data(data: Any) -> Any:
    """Rebuild a tree, with the fields that this Python knows."""
    if isinstance(data, list):
        return [*map(from_data, data)]
    if not isinstance(data, dict):
        return data
    if "bytes" in data:
        return bytes(data["bytes"])
    if "imaginary" in data:
        return complex(0, data["imaginary"])
    if not data:
        return ...
    kind = getattr(ast, data["node"])
    return kind(**{name: from_data(data.get(name)) for name in (*kind._fields, *kind._attributes)})
