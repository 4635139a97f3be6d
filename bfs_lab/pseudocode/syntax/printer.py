"""A tree as text again, with brackets that show how each expression was grouped."""

from collections.abc import Iterator

from ..japanese.meanings import FORMS, every, print_values, some, write_values
from ..paste.source import Token
from ..runtime.formatting import show
from ..runtime.values import Type
from . import tree

_SEPARATORS = {" ": "空白区切りで", ",": "コンマ区切りで", "\n": "改行区切りで", "": "連結して"}
_SIGNS = {"+": "＋", "-": "－", "=": "＝", "<": "＜", ">": "＞"}
_INDENT = "  "

Line = tuple[Token | None, str]


def program_text(program: tree.Program) -> str:
    """Each line has the number that an error or a trace would give it."""
    lines = [*_procedure_body(program.top_level, "")]
    for procedure in program.procedures:
        parameters = ", ".join(_typed(each.type, each.at.text) for each in procedure.parameters)
        name = (
            _typed(procedure.returns.type, procedure.at.text)
            if procedure.returns
            else procedure.at.text
        )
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


def _typed(kind: Type, name: str) -> str:
    return f"{kind.text().ja}: {name}" if kind.name else name


def _procedure_body(procedure: tree.Procedure, indent: str) -> Iterator[Line]:
    types = {each.at: each.type for each in procedure.declarations}
    return _block(procedure.body, indent, types)


def _block(statements: tree.Block, indent: str, types: dict[Token, Type]) -> Iterator[Line]:
    inner = indent + _INDENT
    for node in statements:
        if isinstance(node, tree.If):
            for n, (at, test, body) in enumerate(node.branches):
                yield at, f"{indent}{'elseif' if n else 'if'} ({expression_text(test)})"
                yield from _block(body, inner, types)
            yield from (
                [(None, indent + "else"), *_block(node.otherwise, inner, types)]
                if node.otherwise
                else ()
            )
            yield None, indent + "endif"
        elif isinstance(node, tree.While):
            test_line = node.test_at, f"{indent}while ({expression_text(node.condition)})"
            yield test_line if node.tests_first else (node.at, indent + "do")
            yield from _block(node.body, inner, types)
            yield (None, indent + "endwhile") if node.tests_first else test_line
        elif isinstance(node, tree.Count | tree.ForEach):
            yield node.at, f"{indent}for ({_control(node)})"
            yield from _block(node.body, inner, types)
            yield None, indent + "endfor"
        else:
            text = _simple(node)
            yield node.at, indent + (_typed(types[node.at], text) if node.at in types else text)


def _control(node: tree.Count | tree.ForEach) -> str:
    if isinstance(node, tree.ForEach):
        return f"{node.variable.at.text} に {_operand(node.array)} の要素を順に代入する"
    first, last, step = map(_operand, (node.first, node.last, node.step))
    return f"{node.variable.at.text} を {first} から {last} まで {step} ずつ{'増やす' if node.direction > 0 else '減らす'}"


def _simple(node: tree.Statement) -> str:
    match node:
        case tree.Assign(target=target, value=value):
            return f"{expression_text(target)} ← {expression_text(value)}"
        case tree.Swap(first=first, second=second):
            return f"{_operand(first)} と {_operand(second)} の値を入れ替える"
        case tree.Append(array=array, value=value):
            return f"{_operand(array)} の末尾に {_operand(value)} を追加する"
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
    match node:
        case tree.Constant(value=value):
            return "未定義の値" if value is None else show(value)
        case tree.ArrayLiteral(elements=elements):
            return "{" + ", ".join(map(expression_text, elements)) + "}"
        case tree.Index(array=array, number=number):
            return f"{_operand(array)}[{expression_text(number)}]"
        case tree.Member(owner=owner):
            return f"{_operand(owner)}.{node.at.text}"
        case tree.Call(owner=receiver, arguments=arguments):
            return f"{_operand(receiver) + '.' if receiver else ''}{node.at.text}({', '.join(map(expression_text, arguments))})"
        case tree.Binary(sign="商", left=left, right=right):
            return f"{_operand(left)} ÷ {_operand(right)} の商"
        case tree.Binary(sign=sign, left=left, right=right):
            return f"{_operand(left)} {_SIGNS.get(sign, sign)} {_operand(right)}"
        case tree.Phrase():
            return _phrase(node)
    return node.at.text


def _phrase(node: tree.Phrase) -> str:
    form, operands = FORMS[node.meaning], [*map(_operand, node.operands)]
    if node.meaning in (some, every):
        operands[1] = operands[1].strip('"')
    if "{*}" in form:
        fixed = form.count("{}")
        form = form.replace(
            "{*}", " と ".join(operands[fixed:]).replace("{", "{{").replace("}", "}}")
        )
        if "出力" in form and isinstance(separator := node.operands[0], tree.Constant):
            is_alone = node.meaning in (print_values, write_values) and len(operands) == 2
            operands[0] = "" if is_alone else _SEPARATORS[str(separator.value)]
    return form.format(*operands)


def _operand(node: tree.Expression) -> str:
    text = expression_text(node)
    is_open = isinstance(node, tree.Phrase) and not FORMS[node.meaning].startswith("{{")
    return f"({text})" if is_open or isinstance(node, tree.Binary) else text
