"""Check the arguments of a library call, and name the invalid one in the error."""

import re
from collections.abc import Collection, Sequence
from types import UnionType

from ..text.errors import UserError
from ..text.files import MAX_BYTES, decode, too_many_bytes
from ..text.language import Text
from ..text.safe import shorten
from ..text.words import normalise_keyword


def require_type(kind: type | UnionType, **arguments: object) -> None:
    """Check that each argument has this type or is None."""
    for name, value in arguments.items():
        if value is not None and not isinstance(value, kind):
            message = Text("{} には {} を渡してください: {}", "{} must be {}, not {}.")
            raise UserError(
                message.fill(name, getattr(kind, "__name__", kind), shorten(repr(value), 60))
            )


def as_strings(name: str, given: str | Sequence[str] | None) -> list[str]:
    """Accept one string, a sequence of strings or None, and return a list."""
    listed = [*given] if isinstance(given, list | tuple) else [given]
    for value in listed:
        require_type(str, **{name: value})
    return [value for value in listed if isinstance(value, str)]


def text_of(content: str | bytes, name: str, most: int = MAX_BYTES) -> str:
    """Decode a file's contents. A string also loses its BOM and has its line ends normalised."""
    require_type(str | bytes, **{name: content})
    if len(content) > most:
        raise too_many_bytes(name, most)
    return decode(content.encode("utf-8", "replace") if isinstance(content, str) else content, name)


def one_of(name: str, value: str, choices: Collection[str]) -> str:
    """Return the choice that the value names, ignoring case and character width."""
    if normalise_keyword(str(value)) not in choices:
        message = Text("{} に {!r} は使えません（{}）。", "{} cannot be {!r} (choose from {}).")
        raise UserError(message.fill(name, value, ", ".join(choices)))
    return normalise_keyword(value)


def require_integer(name: str, value: int, least: int, most: int = 10**12) -> int:
    """Check that the value is an integer from `least` to `most`, and return it."""
    if type(value) is not int or not least <= value <= most:
        message = Text(
            "{} は {} 以上 {:,} 以下の整数にしてください: {!r}",
            "{} must be a whole number from {} to {:,}, not {!r}.",
        )
        raise UserError(message.fill(name, least, most, value))
    return value


def refuse_unused(subject: str, **arguments: object) -> None:
    """Refuse arguments that would otherwise be ignored."""
    for name, value in arguments.items():
        if value:
            raise UserError(Text("{} では {} を使えません", "{} takes no {}").fill(subject, name))


def read_shape(text: str, least: int) -> tuple[int, int]:
    """Read a size such as 3x4 as two numbers, neither of which may be less than `least`."""
    match = re.fullmatch(r"([0-9]{1,4})\s*[x×*]\s*([0-9]{1,4})", normalise_keyword(text))
    if match is None:
        message = Text("{!r} は大きさとして読めません（例: 3x3）", "{!r} is not a size like 3x3")
        raise UserError(message.fill(text))
    if min(int(match[1]), int(match[2])) < least:
        message = Text("盤面は {0}x{0} 以上にしてください。", "A board must be at least {0}x{0}.")
        raise UserError(message.fill(least))
    return int(match[1]), int(match[2])
