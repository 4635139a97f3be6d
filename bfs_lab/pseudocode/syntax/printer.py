"""Turn a tree back into text, with brackets that show how each expression was grouped."""

from collections.abc import Iterator

from ..japanese.meanings import FORMS
from ..paste.source import Token
from ..runtime.formatting import show
from ..runtime.values import ANY, Type
from . import tree

_SIGNS = {"+": "＋", "-": "－", "=": "＝", "<": "＜", ">": "＞"}
_INDENT = "  "

Line = tuple[Token | None, str]


def program_text(program: tree.Program) -> str:
    """Format a program. Each line has the number that an error or a trace would give it."""
    lines = [*_procedure_body(program.top_level, "")]
    for procedure in program.procedures:
        parameters = ", ".join(
            _with_type(parameter.type, parameter.at.text) for parameter in procedure.parameters
        )
        name = _with_type(procedure.returns.type if procedure.returns else ANY, procedure.at.text)
        lines += [(procedure.at, f"○{name}({parameters})"), *_procedure_body(procedure, _INDENT)]
    own = program.top_level.at.source
    numbers = (
        str(own.number_of(at.line))
        if at and at.source.name[:1] != "<" and (at.source is own or at.source.name[:1] == "【")
        else ""
        for at, _ in lines
    )
    return "\n".join(
        f"{number:>3}  {text}" for number, (_, text) in zip(numbers, lines, strict=True)
    )


def _with_type(kind: Type, name: str) -> str:
    return f"{kind.text().ja}: {name}" if kind.name else name


def _procedure_body(procedure: tree.Procedure, indent: str) -> Iterator[Line]:
    types = {declaration.at: declaration.type for declaration in procedure.declarations}
    return _block_lines(procedure.body, indent, types)


def _block_lines(statements: tree.Block, indent: str, types: dict[Token, Type]) -> Iterator[Line]:
    inner = indent + _INDENT
    for node in statements:
        if isinstance(node, tree.If):
            for n, (at, test, body) in enumerate(node.branches):
                yield at, f"{indent}{'elseif' if n else 'if'} ({expression_text(test)})"
                yield from _block_lines(body, inner, types)
            if node.otherwise:
                yield None, indent + "else"
                yield from _block_lines(node.otherwise, inner, types)
            yield None, indent + "endif"
        elif isinstance(node, tree.While):
            test_line = node.test_at, f"{indent}while ({expression_text(node.condition)})"
            yield test_line if node.tests_first else (node.at, indent + "do")
            yield from _block_lines(node.body, inner, types)
            yield (None, indent + "endwhile") if node.tests_first else test_line
        elif isinstance(node, tree.Count | tree.ForEach):
            yield node.at, f"{indent}for ({_for_header(node)})"
            yield from _block_lines(node.body, inner, types)
            yield None, indent + "endfor"
        else:
            text = _statement_text(node)
            yield node.at, indent + (_with_type(types[node.at], text) if node.at in types else text)


def _for_header(node: tree.Count | tree.ForEach) -> str:
    if isinstance(node, tree.ForEach):
        return f"{node.variable.at.text} に {_operand_text(node.array)} の要素を順に代入する"
    first, last, step = map(_operand_text, (node.first, node.last, node.step))
    return f"{node.variable.at.text} を {first} から {last} まで {step} ずつ{'増やす' if node.direction > 0 else '減らす'}"


def _statement_text(node: tree.Statement) -> str:
    match node:
        case tree.Assign(target=target, value=value):
            return f"{expression_text(target)} ← {expression_text(value)}"
        case tree.Swap(first=first, second=second):
            return f"{_operand_text(first)} と {_operand_text(second)} の値を入れ替える"
        case tree.Append(array=array, value=value):
            return f"{_operand_text(array)} の末尾に {_operand_text(value)} を追加する"
        case tree.Perform(expression=expression):
            return expression_text(expression)
        case tree.Return(value=result):
            return f"return {expression_text(result)}" if result else "return"
        case tree.Break(loop=loop):
            return (
                f"繰返し処理を終了する /* {loop.source.number_of(loop.line)} 行目の {loop.text} */"
            )
        case tree.Continue():
            return "次の繰返しに進む"
    return node.at.text


def expression_text(node: tree.Expression) -> str:
    if wording := _wording(node):
        return wording.form.format(*map(_operand_text, wording.operands))
    match node:
        case tree.Constant(value=value):
            return "未定義の値" if value is None else show(value)
        case tree.ArrayLiteral(elements=elements):
            return "{" + ", ".join(map(expression_text, elements)) + "}"
        case tree.Index(array=array, number=number):
            return f"{_operand_text(array)}[{expression_text(number)}]"
        case tree.Member(owner=owner):
            return f"{_operand_text(owner)}.{node.at.text}"
        case tree.Call(owner=receiver, arguments=arguments):
            return f"{_operand_text(receiver) + '.' if receiver else ''}{node.at.text}({', '.join(map(expression_text, arguments))})"
        case tree.Either(topic=topic, first=first, second=second) if topic.startswith("reach"):
            return (
                f"{expression_text(first)} /* または {expression_text(second).replace('*/', '')} */"
            )
        case tree.Either(first=first):
            return expression_text(first)
        case tree.Binary(sign="商", left=left, right=right):
            return f"{_operand_text(left)} ÷ {_operand_text(right)} の商"
        case tree.Binary(sign=sign, left=left, right=right):
            return f"{_operand_text(left)} {_SIGNS.get(sign, sign)} {_operand_text(right)}"
    return node.at.text


def _wording(node: tree.Expression) -> tree.Wording | None:
    if isinstance(node, tree.Phrase) and not node.wording:
        return tree.Wording(FORMS[node.meaning], node.operands)
    return node.wording


def _operand_text(node: tree.Expression) -> str:
    text, wording = expression_text(node), _wording(node)
    needs_brackets = (
        not wording.form.startswith("{{")
        if wording
        else isinstance(node, tree.Binary | tree.Either)
    )
    return f"({text})" if needs_brackets else text
