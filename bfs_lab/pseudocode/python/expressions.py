"""Translate expressions, and copy or convert a value before it is stored."""

import math
from functools import partial

from ...text.language import Text
from ..errors import cannot_translate
from ..japanese import meanings
from ..runtime.division import is_open_division
from ..runtime.operands import IntegerOperand, NewElement, RealOperand, annotated_operands
from ..runtime.operators import BIT_OPERATORS
from ..runtime.type_checks import looks_like_bits
from ..runtime.values import ANY, BITS, BOOLEAN, INTEGER, REAL, STRING, TYPE_OF, Bits, Type, Value
from ..syntax import tree
from .code import Precedence, PythonExpression, call_code, infix_code, plus_constant, quoted
from .facts import BIT_LIKE, INFINITY, INTEGERS_AS_REALS, RESULT, common_type, targets
from .operations import SIGNS, as_integer, operator_code
from .phrases import FORMS, element_of, rounded_ratio
from .scope import Scope, python_type

_NO_FORM = Text(
    "この書き方に対応する Python の形がありません。", "Python has no form for this construct."
)
_TOWARD_ZERO = {"mod": "operator.mod", "商": "quotient", "integer ÷": "divide_whole"}
_METHODS = {"size": INTEGER, "is_empty": BOOLEAN, "contains": BOOLEAN}


class Expressions:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.facts = scope, scope.facts
        self.readings = scope.evaluator.machine.readings
        self._for_type = scope.evaluator.for_type
        self.watched: tree.Expression | None = None  # the call whose changed arguments are shown

    def code(self, node: tree.Expression) -> PythonExpression:
        code = self._code(node)
        if code is None:
            raise cannot_translate(_NO_FORM, node.at)
        self.facts.note(code.type)
        return code

    def _code(self, node: tree.Expression) -> PythonExpression | None:
        names = self.facts.names
        match node:
            case tree.Constant(value=value):
                return self._constant(value)
            case tree.Name():
                return PythonExpression(names(node.at.text), self.scope.known(node))
            case tree.Member(owner=owner):
                holder, member = self.code(owner).as_atom(), names(node.at.text, "member")
                return PythonExpression(f"{holder}.{member}", self.scope.known(node))
            case tree.Index():
                return self._index(node)
            case tree.ArrayLiteral():
                return self._array(node, ANY)
            case tree.Either():
                return self._code(self.scope.evaluator.taken(node))
            case tree.Call():
                return self._call(node) if node.owner is None else self._method(node, node.owner)
            case tree.Binary(sign=sign) if sign in SIGNS:
                return self._binary(node)._replace(is_new=True)
            case tree.Phrase(meaning=meaning) if meaning in FORMS:
                return self._phrase(node)
        return None

    def _phrase(self, node: tree.Phrase) -> PythonExpression:
        first = node.operands[0] if node.operands else node
        if node.meaning in meanings.ROUNDED_RATIOS and is_open_division(first):
            left, right = self.code(first.left), self.code(first.right)
            return rounded_ratio(self.facts, node.meaning, left, right)
        operands = []
        for operand, expected in annotated_operands(node.meaning, node.operands):
            if expected is NewElement:
                kind = self.scope.declared(first)
                is_whole_row = self.code(operand).type.rank
                operands.append(self.stored(operand, Type(kind.name, is_whole_row), copy=False))
            elif expected is RealOperand:
                operands.append(self.code(self._for_type(REAL, operand)))
            elif expected is IntegerOperand:
                operands.append(self.integer(operand))
            else:
                operands.append(self.code(operand))
        return FORMS[node.meaning](self.facts, *operands)

    def _constant(self, value: Value) -> PythonExpression:
        if type(value) is Bits:
            return PythonExpression(f"Bits(0b{value})", BITS)
        if value == math.inf:
            self.facts.kinds.add(INFINITY)
            return PythonExpression("math.inf", INTEGER)  # an integer variable may hold it
        if type(value) is float:
            literal = PythonExpression(repr(value), REAL)
            return literal if self.facts.real == "float" else call_code("Real", literal, gives=REAL)
        if looks_like_bits(value):
            self.facts.kinds.add(BIT_LIKE)
        text = quoted(value) if type(value) is str else repr(value)
        precedence = Precedence.SIGN if text[0] == "-" else Precedence.ATOM
        return PythonExpression(text, TYPE_OF.get(type(value), ANY), precedence)

    def integer(self, node: tree.Expression) -> PythonExpression:
        return as_integer(self.facts, self.code(self._for_type(INTEGER, node)))

    def _index(self, node: tree.Index) -> PythonExpression:
        items, number = self.code(node.array), self.integer(node.number)
        if self.facts.base and items.type == STRING:
            number = plus_constant(number, -1)
        elif self.facts.base and self.facts.may_be(items.type, STRING):
            return call_code("element", items, number)
        return PythonExpression(f"{items.as_atom()}[{number.text}]", element_of(items.type))

    def place(self, node: tree.Expression) -> str:
        if not isinstance(node, tree.Index):
            return self.code(node).text
        return f"{self.code(node.array).as_atom()}[{self.integer(node.number).text}]"

    def _array(self, node: tree.ArrayLiteral, wanted: Type) -> PythonExpression:
        items = [self.stored(item, wanted.element) for item in node.elements]
        element = common_type([item.type for item in items])
        texts = ["None"] * self.facts.base + [item.text for item in items]
        gives = python_type(wanted) if wanted.rank else Type(element.name, element.rank + 1)
        return PythonExpression(f"[{', '.join(texts)}]", gives, is_new=True)

    def _binary(self, node: tree.Binary) -> PythonExpression:
        sides, sign = [node.left, node.right], self.scope.evaluator.sign_of(node)
        if sign in ("mod", "商", "and", "or", *BIT_OPERATORS):
            sides = [self._for_type(INTEGER, side) for side in sides]
        left, right = map(self.code, sides)
        if sign in ("=", "≠") and "None" in (left.text, right.text):
            for side in sides:
                self.may_be_undefined(side)
            identity = "is" if sign == "=" else "is not"
            return infix_code(left, identity, right, Precedence.COMPARISON, BOOLEAN)
        if self.readings.picked("and-or") == "both" and self.scope.evaluator.skipping_matters(node):
            function = "all" if sign == "and" else "any"
            return call_code(function, f"[{left.text}, {right.text}]", gives=BOOLEAN)
        code = operator_code(self.facts, sign, left, right)
        if (
            sign in _TOWARD_ZERO
            and self.readings.picked("negative") == "toward-zero"
            and code.type != BITS
        ):
            return call_code("toward_zero", _TOWARD_ZERO[sign], left, right, gives=code.type)
        return code

    def may_be_undefined(self, node: tree.Expression) -> None:
        if isinstance(node, tree.Name):
            self.facts.may_be_undefined.add(self.scope.slot(node.at.text))

    def _call(self, node: tree.Call) -> PythonExpression | None:
        facts, name = self.facts, node.at.text
        if procedure := facts.procedures.get(name):
            types = [parameter.type for parameter in procedure.parameters]
            arguments = [*map(partial(self.stored, copy=False), node.arguments, types)]
            for parameter, argument in zip(procedure.parameters, arguments, strict=True):
                facts.infer((name, parameter.at.text), without_element_type(argument.type))
            for passed, argument, wanted in zip(node.arguments, arguments, types, strict=True):
                self._check_sharing(passed, wanted, procedure)
                if wanted.rank and wanted.name == REAL.name != argument.type.name:
                    facts.kinds.add(INTEGERS_AS_REALS)
            facts.called.add(name)
            declared = python_type(procedure.returns.type) if procedure.returns else ANY
            gives = facts.inferred.get((name, RESULT), ANY) if declared == ANY else declared
            function = facts.names(name, "callable")
            if node is self.watched:
                function = call_code(
                    "watched", function, *map(quoted, procedure.parameter_names)
                ).text
            return call_code(function, *arguments, gives=gives)
        if name in facts.library.functions:
            meaning = facts.library.functions[name].meaning
            return self._code(tree.Phrase(node.at, meaning, node.arguments)) if meaning else None
        facts.classes.add(name)
        constructor = facts.library.classes[name].constructor
        arguments = [*map(self.stored, node.arguments, constructor.parameters)]
        return call_code(facts.names(name, "callable"), *arguments, gives=Type(name))

    def _check_sharing(self, passed: tree.Expression, wanted: Type, callee: tree.Procedure) -> None:
        """Refuse to change an array through a parameter of another type: a list cannot convert."""
        own = self.scope.declared(passed)
        if not own.rank or own.name == wanted.name or REAL.name not in (own.name, wanted.name):
            return
        reached = [node for _, node in self.facts.reachable(callee.body)]
        stores = (isinstance(place, tree.Index) for node in reached for place in targets(node))
        if any(stores) or any(isinstance(node, tree.Append) for node in reached):
            why = Text(
                "{}を型の違う引数に渡し、その先で書き換えています。引数の型をそろえてください。",
                "This {} is changed through a parameter of another type. Give both the same type.",
            )
            raise cannot_translate(why.fill(own.text()), passed.at)

    def _method(self, node: tree.Call, owner: tree.Expression) -> PythonExpression:
        facts, name, holder = self.facts, node.at.text, self.code(owner)
        facts.methods.add(name)
        owners = (kind for kind in facts.library.classes.values() if name in kind.methods)
        kind = next((owner.methods[name].call.__name__ for owner in owners), "")
        arguments = [self.stored(argument, ANY) for argument in node.arguments]
        if kind in ("get", "set", "remove") and arguments:
            arguments[0] = self.integer(node.arguments[0])
        method = f"{holder.as_atom()}.{facts.names(name, 'member')}"
        return call_code(method, *arguments, gives=_METHODS.get(kind, ANY))

    def stored(self, node: tree.Expression, wanted: Type, copy: bool = True) -> PythonExpression:
        """Translate a value that is about to be stored in a place of type `wanted`."""
        facts = self.facts
        facts.note(wanted)
        node = self._for_type(wanted, node)
        if wanted.is_class:
            self.may_be_undefined(node)
        if isinstance(node, tree.ArrayLiteral):
            return self._array(node, wanted)
        if wanted.rank and isinstance(node, tree.Phrase) and node.meaning is meanings.repeated:
            size, value = node.operands
            filled = self.stored(value, wanted.element, copy=False)
            array = FORMS[node.meaning](facts, self.integer(size), filled)
            return array._replace(type=python_type(wanted))
        code = self.code(node)
        if code.text == "None":
            return code
        if wanted.rank and wanted.name != code.type.name and wanted.name in _CONVERTERS:
            if copy and (wanted.name != INTEGER.name or REAL.name in facts.kinds):
                return call_code("converted", code, _CONVERTERS[wanted.name], gives=wanted)
        elif not wanted.rank and self.scope.evaluator.type_of(node) != wanted:
            code = self._converted(code, wanted)
        takes_wanted_type = wanted.name not in ("", REAL.name) and code.type == ANY
        known = python_type(wanted) if takes_wanted_type else code.type
        if not copy or code.is_new or not facts.may_be_array(known) or wanted == REAL:
            return code._replace(type=known)
        if known.rank == 1 and known.name and not isinstance(node, tree.Call):
            return PythonExpression(f"{code.as_atom()}.copy()", known)
        return call_code("copied", code, gives=known)

    def _converted(self, code: PythonExpression, wanted: Type) -> PythonExpression:
        if wanted == BITS:
            return code if code.type == BITS else call_code("bits", code, gives=BITS)
        if wanted == INTEGER:
            return as_integer(self.facts, code)
        if wanted != REAL or code.type == REAL or code.text == "math.inf":
            return code
        is_a_number = code.is_new or code.text.removeprefix("-").isdecimal()  # and so not 未定義
        return call_code(self.facts.real if is_a_number else "real", code, gives=REAL)


_CONVERTERS = {INTEGER.name: "integer", REAL.name: "real", BITS.name: "bits"}


def without_element_type(kind: Type) -> Type:
    """Forget an array's element type, because an undeclared array may get any element later."""
    return Type("", 1) if kind.rank else kind
