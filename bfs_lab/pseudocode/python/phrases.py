"""Each of japanese/meanings.py in Python: a built-in where the types allow, or else a helper."""

import ast
from collections.abc import Callable

from ..japanese import meanings as m
from ..runtime import functions
from ..runtime.machine import Limits, Machine
from ..runtime.values import ANY, BITS, BOOLEAN, INTEGER, REAL, STRING, Type
from .code import Binding, Code, called, infix, quoted, shifted
from .facts import INFINITY, Facts, common
from .operations import are_whole, operate

Form = Callable[..., Code]
"""Takes the facts, and then the operands."""


def _helper(name: str, gives: Type | Callable[[Type], Type] = ANY) -> Form:
    """`gives` may follow from the first operand's type."""
    return lambda facts, *operands: called(
        name, *operands, gives=gives(operands[0].type) if callable(gives) else gives
    )


def element_of(items: Type) -> Type:
    return STRING if items == STRING else items.element


def _same(kind: Type) -> Type:
    return kind if kind.rank or kind == STRING else ANY


def _sum_of(numbers: Type) -> Type:
    return INTEGER if numbers.name == INTEGER.name else ANY


def elements(facts: Facts, items: Code) -> str:
    """Without the unused slot."""
    if items.type == STRING or (items.type.rank and not facts.base):
        return items.text
    return f"{items.within(Binding.ATOM)}[1:]" if items.type.rank else f"elements({items.text})"


def _length(facts: Facts, items: Code) -> Code:
    if items.type != STRING and not items.type.rank:
        return called("length", items, gives=INTEGER)
    size = called("len", items, gives=INTEGER)
    return shifted(size, -1) if items.type.rank and facts.base else size


def _nth(facts: Facts, items: Code, number: Code) -> Code:
    if items.type.rank:
        holder, place = items.within(Binding.ATOM), shifted(number, facts.base - 1)
    else:
        holder, place = (
            Code(elements(facts, items), binding=items.binding).within(Binding.ATOM),
            shifted(number, -1),
        )
    return Code(f"{holder}[{place.text}]", element_of(items.type))


def _nth_from_end(facts: Facts, items: Code, number: Code) -> Code:
    is_plain = items.type.rank or items.type == STRING
    holder = items.within(Binding.ATOM) if is_plain else elements(facts, items)
    return Code(f"{holder}[-{number.within(Binding.ATOM)}]", element_of(items.type))


def _sign(sign: str, binding: Binding) -> Form:
    return lambda facts, x: Code(sign + x.within(binding), x.type, binding)


def _negation(facts: Facts, x: Code) -> Code:
    if x.type == BITS:
        return _sign("~", Binding.SIGN)(facts, x)
    if facts.may_be(x.type, BITS):
        return called("negation", x)
    return _sign("not ", Binding.NOT)(facts, x._replace(type=BOOLEAN))


def _power(facts: Facts, base: Code, exponent: Code) -> Code:
    if REAL not in (base.type, exponent.type) and not exponent.text.isdecimal():
        facts.note(REAL)  # the exponent may be negative
        return called("power", base, exponent)
    text = f"{base.within(Binding.ATOM)} ** {exponent.within(Binding.SIGN)}"
    return Code(text, REAL if exponent.type == REAL else base.type, Binding.POWER)


def rounded_ratio(facts: Facts, rounding: m.Meaning, left: Code, right: Code) -> Code:
    """Exact for two integers, however long they are."""
    if not are_whole(facts, left, right):
        return FORMS[rounding](facts, called("ratio", left, right))
    if rounding is m.rounded_down:
        return operate(facts, "商", left, right)
    return FORMS[rounding](facts, called("Fraction", left, right))


def _extreme(function: str) -> Form:
    def form(facts: Facts, *values: Code) -> Code:
        if values[1:]:
            return called(function, *values, gives=common([each.type for each in values]))
        return called(function, elements(facts, values[0]), gives=element_of(values[0].type))

    return form


def text_of(facts: Facts, value: Code, for_print: bool = False) -> str:
    if value.type == INTEGER and INFINITY not in facts.kinds:
        return value.text if for_print else f"str({value.text})"
    return value.text if value.type == STRING else f"text({value.text})"


def _printing(spread: Callable[[Facts, Code], str], *ending: str) -> Form:
    def form(facts: Facts, separator: Code, *operands: Code) -> Code:
        values = [spread(facts, each) for each in operands]
        is_needed = separator.text != '" "' and (len(values) > 1 or values[0].startswith("*"))
        return called("print", *values, *[f"sep={separator.text}"] * is_needed, *ending)

    return form


def _whole(facts: Facts, value: Code) -> str:
    return text_of(facts, value, for_print=True)


def _spread(facts: Facts, items: Code) -> str:
    is_plain = _whole(facts, Code("", element_of(items.type))) == ""
    return f"*{elements(facts, items)}" if is_plain else f"*map(text, {elements(facts, items)})"


def _method(name: str) -> Form:
    return lambda facts, x: Code(f"{x.within(Binding.ATOM)}.{name}()", STRING)


def _announce(facts: Facts, prose: Code) -> Code:
    """The prose is a constant, so the message is worded now."""
    lines: list[str] = []
    m.announce(Machine(Limits(), facts.base, lines.append), ast.literal_eval(prose.text))
    return called("print", quoted(lines[0]))


def _between(last_sign: str) -> Form:
    def form(facts: Facts, *operands: Code) -> Code:
        x, low, high = (each.within(Binding.BITS) for each in operands)
        return Code(f"{low} <= {x} {last_sign} {high}", BOOLEAN, Binding.COMPARISON)

    return form


def _divisible(facts: Facts, number: Code, *divisors: Code) -> Code:
    if len(divisors) > 1 and "(" in number.text:  # a call is made only once
        return called("divisible", number, *divisors, gives=BOOLEAN)
    tests = [f"{operate(facts, 'mod', number, each).text} == 0" for each in divisors]
    return Code(" and ".join(tests), BOOLEAN, Binding.AND if tests[1:] else Binding.COMPARISON)


def _quantifier(function: str) -> Form:
    def form(facts: Facts, items: Code, sign: Code, value: Code) -> Code:
        symbol = ast.literal_eval(sign.text)
        is_simple = "(" not in value.text  # a call is made only once
        test = operate(
            facts,
            symbol,
            Code("each", element_of(items.type)),
            value if is_simple else Code("other", value.type),
        )
        once = "" if is_simple else f" for other in [{value.text}]"
        return called(
            function, f"{test.text}{once} for each in {elements(facts, items)}", gives=BOOLEAN
        )

    return form


def _contains(facts: Facts, items: Code, value: Code) -> Code:
    listed = Code(elements(facts, items), binding=items.binding)
    return infix(value, "in", listed, Binding.COMPARISON, BOOLEAN)


def _repeated(facts: Facts, count: Code, value: Code) -> Code:
    gives = Type(value.type.name, value.type.rank + 1)
    if value.text != "None" and facts.may_be_array(value.type):
        return called("repeated", count, value, gives=gives)._replace(is_new=True)
    text = f"{'[None] + ' * facts.base}[{value.text}] * {count.within(Binding.SIGN)}"
    return Code(text, gives, Binding.SUM if facts.base else Binding.PRODUCT, is_new=True)


def _joined(facts: Facts, first: Code, second: Code) -> Code:
    if first.type == second.type == STRING:
        return operate(facts, "+", first, second)
    gives = common([first.type, second.type]) if facts.may_be_array(first.type) else STRING
    return called("joined", first, second, gives=gives)


FORMS: dict[m.Meaning, Form] = {
    m.negation: _negation,
    m.negative: _sign("-", Binding.SIGN),
    m.positive: _sign("+", Binding.SIGN),
    m.power: _power,
    m.square_root: _helper("square_root", REAL),
    m.absolute: _helper("abs", lambda kind: kind),
    m.whole_part: _helper("int", INTEGER),
    m.rounded_up: _helper("math.ceil", INTEGER),
    m.rounded_down: _helper("math.floor", INTEGER),
    m.rounded: _helper("rounded", INTEGER),
    m.to_integer: _helper("int", INTEGER),
    m.to_real: lambda facts, x: called(facts.real, x, gives=REAL),
    m.character_code: _helper("ord", INTEGER),
    m.coded_character: _helper("chr", STRING),
    m.upper_case: _method("upper"),
    m.lower_case: _method("lower"),
    m.to_text: lambda facts, x: x if x.type == STRING else Code(text_of(facts, x), STRING),
    m.length: _length,
    m.column_count: _helper("column_count", INTEGER),
    m.nth: _nth,
    m.nth_from_end: _nth_from_end,
    m.portion: _helper("portion", _same),
    m.slice_by_index: _helper("slice_by_index", _same),
    m.last_few: _helper("last_few", _same),
    m.total: _helper("total_of", _sum_of),
    m.row_total: _helper("row_total", _sum_of),
    m.column_total: _helper("column_total", _sum_of),
    m.average: _helper("average_of", REAL),
    m.ascending: _helper("ascending", lambda kind: kind if kind.rank else Type("", 1)),
    m.backwards: _helper("backwards", _same),
    m.largest: _extreme("max"),
    m.smallest: _extreme("min"),
    functions.maximum: _extreme("max"),
    functions.minimum: _extreme("min"),
    m.joined: _joined,
    m.repeated: _repeated,
    m.grid: lambda facts, rows, columns, x: _repeated(facts, rows, _repeated(facts, columns, x)),
    m.within: _between("<="),
    m.within_below: _between("<"),
    m.divisible: _divisible,
    m.is_empty: lambda facts, x: operate(facts, "=", _length(facts, x), Code("0", INTEGER)),
    m.some: _quantifier("any"),
    m.every: _quantifier("all"),
    m.contains: _contains,
    m.remove_nth: _helper("remove_nth"),
    m.remove_last: lambda facts, x: Code(f"{x.within(Binding.ATOM)}.pop()"),
    m.insert_nth: _helper("insert_nth"),
    m.fill: _helper("fill"),
    m.rearrange: lambda facts, x, new: Code(f"{x.within(Binding.ATOM)}[:] = {new.text}"),
    m.nothing: lambda facts: Code("pass"),
    m.print_values: _printing(_whole),
    m.print_elements: _printing(_spread),
    m.write_values: _printing(_whole, 'end=""'),
    m.write_elements: _printing(_spread, 'end=""'),
    m.break_line: lambda facts: Code("print()"),
    m.announce: _announce,
}
IN_PLACE = (m.remove_nth, m.remove_last, m.insert_nth, m.fill, m.rearrange)
