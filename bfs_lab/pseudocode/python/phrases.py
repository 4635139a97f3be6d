"""Translate each core operation of japanese/meanings.py, to a built-in if the types allow it."""

import ast
from collections.abc import Callable

from ...text.python_syntax import parse_expression
from ..japanese import meanings
from ..runtime.values import ANY, BITS, BOOLEAN, INTEGER, REAL, STRING, Type
from .code import Precedence, PythonExpression, call_code, infix_code, plus_constant
from .facts import INFINITY, Facts, common_type
from .operations import are_integers_only, operator_code

Form = Callable[..., PythonExpression]
"""A function that takes the facts and then the operands, and gives their Python."""


def _helper(name: str, gives: Type | Callable[[Type], Type] = ANY) -> Form:
    """Call a helper. `gives` is the result's type, or a function of the first operand's type."""
    return lambda facts, *operands: call_code(
        name, *operands, gives=gives(operands[0].type) if callable(gives) else gives
    )


def element_of(items: Type) -> Type:
    return STRING if items == STRING else items.element


def _same_sequence_type(kind: Type) -> Type:
    return kind if kind.rank or kind == STRING else ANY


def _type_of_sum(numbers: Type) -> Type:
    return INTEGER if numbers.name == INTEGER.name else ANY


def elements(facts: Facts, items: PythonExpression) -> str:
    """Return the code for a sequence's elements, without the unused slot [0]."""
    if items.type == STRING or (items.type.rank and not facts.base):
        return items.text
    return f"{items.as_atom()}[1:]" if items.type.rank else f"elements({items.text})"


def _length(facts: Facts, items: PythonExpression) -> PythonExpression:
    if items.type != STRING and not items.type.rank:
        return call_code("length", items, gives=INTEGER)
    size = call_code("len", items, gives=INTEGER)
    return plus_constant(size, -1) if items.type.rank and facts.base else size


def _element_at(
    facts: Facts, items: PythonExpression, number: PythonExpression
) -> PythonExpression:
    if items.type.rank:
        holder, place = items.as_atom(), plus_constant(number, facts.base - 1)
    else:
        listed = PythonExpression(elements(facts, items), precedence=items.precedence)
        holder, place = listed.as_atom(), plus_constant(number, -1)
    return PythonExpression(f"{holder}[{place.text}]", element_of(items.type))


def _element_from_end(
    facts: Facts, items: PythonExpression, number: PythonExpression
) -> PythonExpression:
    is_plain = items.type.rank or items.type == STRING
    holder = items.as_atom() if is_plain else elements(facts, items)
    return PythonExpression(f"{holder}[-{number.as_atom()}]", element_of(items.type))


def _prefix_operator(sign: str, precedence: Precedence) -> Form:
    return lambda facts, x: PythonExpression(sign + x.bracketed_for(precedence), x.type, precedence)


def _negation(facts: Facts, x: PythonExpression) -> PythonExpression:
    if x.type == BITS:
        return _prefix_operator("~", Precedence.SIGN)(facts, x)
    if facts.may_be(x.type, BITS):
        return call_code("negation", x)
    return _prefix_operator("not ", Precedence.NOT)(facts, x._replace(type=BOOLEAN))


def _power(facts: Facts, base: PythonExpression, exponent: PythonExpression) -> PythonExpression:
    if REAL not in (base.type, exponent.type) and not exponent.text.isdecimal():
        facts.note(REAL)  # the exponent may be negative
        return call_code("power", base, exponent)
    text = f"{base.as_atom()} ** {exponent.bracketed_for(Precedence.SIGN)}"
    return PythonExpression(text, REAL if exponent.type == REAL else base.type, Precedence.POWER)


def rounded_ratio(
    facts: Facts, rounding: meanings.Meaning, left: PythonExpression, right: PythonExpression
) -> PythonExpression:
    """Round a ÷ b. The result is exact for two integers of any length."""
    if not are_integers_only(facts, left, right):
        return FORMS[rounding](facts, call_code("ratio", left, right))
    if rounding is meanings.rounded_down:
        return operator_code(facts, "商", left, right)
    return FORMS[rounding](facts, call_code("Fraction", left, right))


def _max_or_min(function: str) -> Form:
    def form(facts: Facts, *values: PythonExpression) -> PythonExpression:
        if values[1:]:
            return call_code(function, *values, gives=common_type([value.type for value in values]))
        return call_code(function, elements(facts, values[0]), gives=element_of(values[0].type))

    return form


def text_of(facts: Facts, value: PythonExpression, for_print: bool = False) -> str:
    if value.type == INTEGER and INFINITY not in facts.kinds:
        return value.text if for_print else f"str({value.text})"
    return value.text if value.type == STRING else f"text({value.text})"


def _printing(arguments_for: Callable[[Facts, PythonExpression], str]) -> Form:
    def form(
        facts: Facts,
        separator: PythonExpression,
        ends_line: PythonExpression,
        *operands: PythonExpression,
    ) -> PythonExpression:
        arguments = [arguments_for(facts, operand) for operand in operands]
        if separator.text != '" "' and (len(arguments) > 1 or arguments[0].startswith("*")):
            arguments.append(f"sep={separator.text}")
        if ends_line.text == "False":
            arguments.append('end=""')
        return call_code("print", *arguments)

    return form


def _print_argument(facts: Facts, value: PythonExpression) -> str:
    return text_of(facts, value, for_print=True)


def _print_arguments_for_elements(facts: Facts, items: PythonExpression) -> str:
    is_plain = _print_argument(facts, PythonExpression("", element_of(items.type))) == ""
    return f"*{elements(facts, items)}" if is_plain else f"*map(text, {elements(facts, items)})"


def _method(name: str) -> Form:
    return lambda facts, x: PythonExpression(f"{x.as_atom()}.{name}()", STRING)


def _between(
    facts: Facts,
    value: PythonExpression,
    low: PythonExpression,
    high: PythonExpression,
    includes_high: PythonExpression,
) -> PythonExpression:
    first, middle, last = (code.bracketed_for(Precedence.BITS) for code in (low, value, high))
    sign = "<=" if includes_high.text == "True" else "<"
    return PythonExpression(f"{first} <= {middle} {sign} {last}", BOOLEAN, Precedence.COMPARISON)


def _divisible(
    facts: Facts, number: PythonExpression, *divisors: PythonExpression
) -> PythonExpression:
    if len(divisors) > 1 and "(" in number.text:  # Evaluate a call only once.
        return call_code("divisible", number, *divisors, gives=BOOLEAN)
    tests = [f"{operator_code(facts, 'mod', number, divisor).text} == 0" for divisor in divisors]
    precedence = Precedence.AND if tests[1:] else Precedence.COMPARISON
    return PythonExpression(" and ".join(tests), BOOLEAN, precedence)


def _quantifier(function: str) -> Form:
    def form(
        facts: Facts, items: PythonExpression, sign: PythonExpression, value: PythonExpression
    ) -> PythonExpression:
        symbol = ast.literal_eval(parse_expression(sign.text))
        is_simple = "(" not in value.text  # Evaluate a call only once.
        item = PythonExpression("item", element_of(items.type))
        other = value if is_simple else PythonExpression("other", value.type)
        test = operator_code(facts, symbol, item, other)
        once = "" if is_simple else f" for other in [{value.text}]"
        tests = f"{test.text}{once} for item in {elements(facts, items)}"
        return call_code(function, tests, gives=BOOLEAN)

    return form


def _contains(facts: Facts, items: PythonExpression, value: PythonExpression) -> PythonExpression:
    listed = PythonExpression(elements(facts, items), precedence=items.precedence)
    return infix_code(value, "in", listed, Precedence.COMPARISON, BOOLEAN)


def _repeated(facts: Facts, count: PythonExpression, value: PythonExpression) -> PythonExpression:
    gives = Type(value.type.name, value.type.rank + 1)
    if value.text != "None" and facts.may_be_array(value.type):
        return call_code("repeated", count, value, gives=gives)._replace(is_new=True)
    unused_slot = "[None] + " if facts.base else ""
    text = f"{unused_slot}[{value.text}] * {count.bracketed_for(Precedence.SIGN)}"
    precedence = Precedence.SUM if facts.base else Precedence.PRODUCT
    return PythonExpression(text, gives, precedence, is_new=True)


def _joined(facts: Facts, first: PythonExpression, second: PythonExpression) -> PythonExpression:
    if first.type == second.type == STRING:
        return operator_code(facts, "+", first, second)
    gives = common_type([first.type, second.type]) if facts.may_be_array(first.type) else STRING
    return call_code("joined", first, second, gives=gives)


FORMS: dict[meanings.Meaning, Form] = {
    meanings.negation: _negation,
    meanings.negative: _prefix_operator("-", Precedence.SIGN),
    meanings.positive: _prefix_operator("+", Precedence.SIGN),
    meanings.power: _power,
    meanings.square_root: _helper("square_root", REAL),
    meanings.absolute: _helper("abs", lambda kind: kind),
    meanings.whole_part: _helper("int", INTEGER),
    meanings.rounded_up: _helper("math.ceil", INTEGER),
    meanings.rounded_down: _helper("math.floor", INTEGER),
    meanings.rounded_outward: _helper("rounded_outward", INTEGER),
    meanings.rounded: _helper("rounded", INTEGER),
    meanings.to_integer: _helper("int", INTEGER),
    meanings.to_real: lambda facts, x: call_code(facts.real, x, gives=REAL),
    meanings.character_code: _helper("ord", INTEGER),
    meanings.coded_character: _helper("chr", STRING),
    meanings.upper_case: _method("upper"),
    meanings.lower_case: _method("lower"),
    meanings.to_text: lambda facts, x: (
        x if x.type == STRING else PythonExpression(text_of(facts, x), STRING)
    ),
    meanings.length: _length,
    meanings.column_count: _helper("column_count", INTEGER),
    meanings.element_at: _element_at,
    meanings.element_from_end: _element_from_end,
    meanings.portion: _helper("portion", _same_sequence_type),
    meanings.position_of_index: lambda facts, index: (
        index if facts.base else plus_constant(index, 1)
    ),
    meanings.last_elements: _helper("last_elements", _same_sequence_type),
    meanings.total: _helper("total_of", _type_of_sum),
    meanings.column: _helper("column", lambda rows: Type(rows.name, max(1, rows.rank - 1))),
    meanings.average: _helper("average_of", REAL),
    meanings.ascending: _helper("ascending", lambda kind: kind if kind.rank else Type("", 1)),
    meanings.without_repeats: _helper(
        "without_repeats", lambda kind: Type(kind.name, kind.rank or 1)
    ),
    meanings.without: _helper("without", lambda kind: Type(kind.name, kind.rank or 1)),
    meanings.innermost: _helper("innermost", lambda kind: Type(kind.name, 1)),
    meanings.backwards: _helper("backwards", _same_sequence_type),
    meanings.largest: _max_or_min("max"),
    meanings.smallest: _max_or_min("min"),
    meanings.joined: _joined,
    meanings.repeated: _repeated,
    meanings.between: _between,
    meanings.divisible: _divisible,
    meanings.some: _quantifier("any"),
    meanings.every: _quantifier("all"),
    meanings.contains: _contains,
    meanings.remove_at: _helper("remove_at"),
    meanings.remove_last: lambda facts, x: PythonExpression(f"{x.as_atom()}.pop()"),
    meanings.insert_at: _helper("insert_at"),
    meanings.fill: _helper("fill"),
    meanings.rearrange: lambda facts, x, new: PythonExpression(f"{x.as_atom()}[:] = {new.text}"),
    meanings.nothing: lambda facts: PythonExpression("pass"),
    meanings.print_values: _printing(_print_argument),
    meanings.print_elements: _printing(_print_arguments_for_elements),
}
