"""Translate in the other direction: print a Python function in IPA's notation, line for line.

This supports only the Python that a literal translation uses, with `Array(…)` for {…}.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from ...text.python_syntax import parse_expression

_SIGNS = {ast.Add: "＋", ast.Sub: "－", ast.Mult: "×", ast.Mod: "mod"}
_COMPARISONS = {
    ast.Eq: "と等しい",
    ast.NotEq: "と等しくない",
    ast.GtE: "以上",
    ast.LtE: "以下",
    ast.Gt: "より大きい",
    ast.Lt: "より小さい",
}
_JOINS = {ast.And: "かつ", ast.Or: "または"}
_TYPES = {"int": "整数型", "float": "実数型", "bool": "論理型", "str": "文字列型"}
_CLOSER = re.compile(r"\s*# (end(?:if|for|while)|else)\b|\s*(else):")

Substitute = Callable[[ast.expr], str | None]
"""A function that gives the text to write instead of a node, or None."""


class NotationPrinter:
    def __init__(
        self, aliases: Mapping[str, str] | None = None, substitute: Substitute = lambda node: None
    ) -> None:
        """`aliases` expands type names, for example {"Board": "Array[Array[int]]"}."""
        self._aliases, self._substitute = aliases or {}, substitute

    def function(self, node: ast.FunctionDef, source: Sequence[str]) -> dict[int, str]:
        """Return the text for each line number. A comment such as `# endif` marks a block's end."""
        parameters = (f"{self._type(arg.annotation)}: {arg.arg}" for arg in node.args.args)
        lines = {
            node.lineno: f"○{node.name}({', '.join(parameters)})",
            **dict(self._block(node.body)),
        }
        for number in range(node.lineno, (node.end_lineno or 0) + 1):
            if closer := _CLOSER.match(source[number - 1]):
                lines[number] = closer[1] or closer[2]
        indents = {n: len(source[n - 1]) - len(source[n - 1].lstrip()) for n in lines}
        return {n: " " * (indents[n] // 2) + lines[n] for n in sorted(lines)}

    def _block(self, statements: Sequence[ast.stmt]) -> Iterator[tuple[int, str]]:
        for node in statements:
            if isinstance(node, ast.If | ast.While):
                yield from self._test("if" if isinstance(node, ast.If) else "while", node.test)
            else:
                yield node.lineno, self._statement(node)
            yield from self._block([*getattr(node, "body", ()), *getattr(node, "orelse", ())])

    def _test(self, keyword: str, test: ast.expr) -> Iterator[tuple[int, str]]:
        if not isinstance(test, ast.BoolOp) or test.lineno == test.end_lineno:
            yield test.lineno, f"{keyword} ({self.expression(test)})"
            return
        for part in test.values:
            opening = f"{keyword} (" if part is test.values[0] else "  "
            ending = ")" if part is test.values[-1] else " " + _JOINS[type(test.op)]
            yield part.lineno, f"{opening}({self.expression(part)}){ending}"

    def _statement(self, node: ast.stmt) -> str:
        say = self.expression
        match node:
            case ast.AnnAssign(target=name, annotation=kind, value=None):
                return f"{self._type(kind)}: {say(name)}"
            case ast.Assign(targets=[place], value=value):
                return f"{say(place)} ← {say(value)}"
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
                return f"{say(value)} を出力する"
            case ast.Expr(value=ast.Call() as call):
                return say(call)
            case ast.Return(value=result):
                return f"return {say(result)}" if result else "return"
            case ast.For(
                target=counter,
                iter=ast.Call(
                    func=ast.Name(id="range"),
                    args=[first, ast.BinOp(left=last, op=ast.Add(), right=ast.Constant(value=1))],
                ),
            ):
                return f"for ({say(counter)} を {say(first)} から {say(last)} まで 1 ずつ増やす)"
        raise _no_form(node)

    def _type(self, node: ast.expr | None) -> str:
        match node:
            case ast.Name(id=name) if name in self._aliases:
                return self._type(parse_expression(self._aliases[name]))
            case ast.Name(id=name):
                return _TYPES.get(name, name)
            case ast.Subscript(value=ast.Name(id="Array"), slice=element):
                return self._type(element).replace("の配列", "配列") + "の配列"
        raise _no_form(node)

    def expression(self, node: ast.expr) -> str:
        say, inner = self.expression, self._operand
        if (text := self._substitute(node)) is not None:
            return text
        match node:
            case ast.Constant(value=bool() as truth):
                return str(truth).lower()
            case ast.Constant(value=str() as string):
                return f'"{string}"'
            case ast.Constant(value=int() | float()) | ast.Name():
                return ast.unparse(node)
            case ast.Attribute(value=owner, attr=member):
                return f"{inner(owner)}.{member}"
            case ast.Subscript(value=array, slice=number):
                return f"{inner(array)}[{say(number)}]"
            case ast.Call(func=ast.Name(id="len"), args=[array]):
                return f"{inner(array)}の要素数"
            case ast.Call(func=ast.Name(id="Array"), args=elements):
                return "{" + ", ".join(map(say, elements)) + "}"
            case ast.Call(func=function, args=arguments):
                return f"{say(function)}({', '.join(map(say, arguments))})"
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return "－" + inner(operand)
            case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _SIGNS:
                return f"{inner(left)} {_SIGNS[type(sign)]} {inner(right)}"
            case ast.Compare(left=left, ops=[sign], comparators=[right]) if (
                type(sign) in _COMPARISONS
            ):
                return f"{say(left)} が {say(right)} {_COMPARISONS[type(sign)]}"
            case ast.BoolOp(op=join, values=parts):
                return f" {_JOINS[type(join)]} ".join(map(inner, parts))
        raise _no_form(node)

    def _operand(self, node: ast.expr) -> str:
        text = self.expression(node)
        return f"({text})" if isinstance(node, ast.BinOp | ast.Compare | ast.BoolOp) else text


def _no_form(node: ast.AST | None) -> ValueError:
    return ValueError(f"The notation has no form for {ast.unparse(node) if node else 'no type'}.")
