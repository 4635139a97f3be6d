"""Builders and word lists that several entries of patterns.py share."""

from ..paste.source import Token
from ..syntax import tree
from . import lowering, meanings
from .lowering import Build, binary, core, shown_as, then

ROUNDINGS = {
    "切り上げる": meanings.rounded_up,
    "切り捨てる": meanings.rounded_down,
    "四捨五入": meanings.rounded,
}
PAST = {"切り上げる": "切り上げた", "切り捨てる": "切り捨てた", "四捨五入": "四捨五入した"}
PLACE = "小数|小数点以下 [第] {} 位"
SHIFTS = {
    pattern: sign
    for side, sign in (("先頭", "<<"), ("末尾", ">>"))  # These are the lemmas of 左 and 右.
    for pattern in (
        f"を {{}} ビット [だけ] [論理] {side} [に] [論理] シフト",
        f"を {side} に {{}} ビット [だけ] [論理] シフト",
    )
}
ADDING = {"プッシュ": "push", "エンキュー": "enqueue"}
TAKING = {"ポップ": "pop", "デキュー": "dequeue"}


def at_place(meaning: meanings.Meaning, dropped: int) -> Build:
    """Round at a decimal place. `dropped` is 1 if that place is rounded away, and else 0."""

    def build(at: Token, x: tree.Expression, place: tree.Expression) -> tree.Expression:
        kept = binary("-", dropped)(at, place)
        scale = core(meanings.power)(at, tree.Constant(at, 10), kept)
        if isinstance(place, tree.Constant) and place.value in range(1, 16):
            scale = tree.Constant(at, 10 ** (int(str(place.value)) - dropped))
        if isinstance(scale, tree.Constant) and scale.value == 1:
            return lowering.with_open_rounding(core(meaning)(at, x))
        whole = core(meaning)(at, binary("×")(at, core(meanings.to_real)(at, x), scale))
        real = core(meanings.to_real)(at, lowering.with_open_rounding(whole))
        return tree.Binary(at, "real ÷", real, scale)

    return build


def digit(unit: int) -> Build:
    return then(then(core(meanings.absolute), binary("商", unit)), binary("mod", 10))


def is_character(name: str, first: str, last: str) -> Build:
    in_range = core(meanings.between, ord(first), ord(last), True)
    return shown_as(f"{{}}が{name}", then(core(meanings.character_code), in_range))


def method(name: str) -> Build:
    return lambda at, owner, *arguments: tree.Call(
        at._replace(kind="name", text=name, lemma=""), owner, [*arguments]
    )


def take_into(name: str) -> Build:
    return lambda at, owner, target: tree.Assign(at, target, method(name)(at, owner))


def single_text(at: Token, x: tree.Expression) -> tree.Expression:
    """Convert a value to text. Joining refuses an array, whose text could be "ab" or {"a", "b"}."""
    return tree.Phrase(at, meanings.joined, [x, tree.Constant(at, "")])
