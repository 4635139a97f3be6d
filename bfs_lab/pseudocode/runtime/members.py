"""Find a class's member or method, or raise an error that suggests a similar name."""

from ...text.errors import Remedy
from ...text.language import Text, sentences
from ..errors import PseudocodeError, unknown_name
from ..library import Class, Function, Library
from ..paste.source import Token
from .type_checks import wrong_type
from .values import Type, Value, is_array


def needs_brackets(at: Token) -> PseudocodeError:
    cause = Text(
        "{0} を呼び出すには ( ) が必要です: {0}(…)", "To call {0}, write brackets after it: {0}(…)"
    )
    return PseudocodeError("syntax", cause.fill(at.text), at)


def _no_such_member(owner: Class, at: Token, *remedies: Remedy) -> PseudocodeError:
    names = [*owner.members, *owner.methods]
    cause = Text("{} に {} はありません（あるのは {}）。", "{} has no {} (it has {}).")
    cause = cause.fill(owner.python_type.__name__, at.text, ", ".join(names))
    return unknown_name(cause, at, names, *remedies)


def class_of(library: Library, owner: Value, at: Token) -> Class:
    if found := library.class_of(owner):
        return found
    error = wrong_type(Text("クラスのインスタンス", "an instance of a class"), owner)
    if is_array(owner):
        advice = Text(
            "配列の長さは「の要素数」で表します。", "An array's length is written の要素数."
        )
        error = PseudocodeError(error.kind, sentences(error.cause, advice))
    raise error.placed(at)


def member_of(owner: Class, at: Token) -> Type:
    if at.text not in owner.members:
        raise needs_brackets(at) if at.text in owner.methods else _no_such_member(owner, at)
    return owner.members[at.text]


def method_of(owner: Class, at: Token, *remedies: Remedy) -> Function:
    if at.text in owner.members:
        cause = Text(
            "{} はメンバ変数なので ( ) を付けません。", "{} is a member, and takes no ( )."
        )
        raise PseudocodeError("syntax", cause.fill(at.text), at)
    if at.text not in owner.methods:
        raise _no_such_member(owner, at, *remedies)
    return owner.methods[at.text]
