"""A value as text, as JSON, or described in a message."""

import math
from collections.abc import Iterator

from ...text.language import Text, same
from ...text.safe import shorten
from .values import TYPE_OF, Bits, Instance, Value, is_array, is_number, settled

_MAX_SHOWN_DEPTH = 50


def show(value: Value, most: int = 10**7) -> str:
    """A value as the notation writes it, cut off after `most` characters."""
    pieces, length = [], 0
    for piece in _pieces(value, ()):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            break
    return shorten("".join(pieces), most)


def _pieces(value: Value, within: tuple[int, ...]) -> Iterator[str]:
    if id(value) in within or len(within) > _MAX_SHOWN_DEPTH:  # a ring of records, or a long chain
        yield "…"
    elif is_array(value) or isinstance(value, Instance):
        parts = value.contents() if isinstance(value, Instance) else value
        yield "{" if parts is value else type(value).__name__ + "{"
        for number, part in enumerate(parts):
            yield ", " * (number > 0) + (f"{part}: " if type(parts) is dict else "")
            yield from _pieces(parts[part] if type(parts) is dict else part, (*within, id(value)))
        yield "}"
    else:
        yield _show_single(value)


def as_data(value: Value) -> object:
    """For JSON. A record is an object, a container is a list, and 未定義 is null."""
    seen: set[int] = set()

    def convert(value: Value, depth: int) -> object:
        if isinstance(value, Instance):
            # Once each: records may form a ring, or share so much that spelling it out never ends.
            if id(value) in seen or depth > _MAX_SHOWN_DEPTH:
                return f"<{type(value).__name__}>"
            seen.add(id(value))
            value = value.contents()
        if type(value) is dict:
            return {name: convert(part, depth + 1) for name, part in value.items()}
        if is_array(value):
            return [convert(part, depth + 1) for part in value]
        is_plain = value is None or (type(value) in TYPE_OF and value not in (math.inf, -math.inf))
        return settled(value) if is_plain else _show_single(value)

    return convert(value, 0)


def _show_single(value: Value) -> str:
    if value is None:
        return "未定義"
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is str:
        return f'"{value}"'
    if is_number(value) or type(value) is Bits:
        return str(settled(value)).replace("inf", "∞")
    return f"<{type(value).__name__}>"


def describe(value: Value) -> Text:
    shown = show(value, 40)
    if type(value) in TYPE_OF:
        return Text("{}の {}", "the {} {}").fill(TYPE_OF[type(value)].text(), shown)
    if is_array(value):
        return Text("配列 {}", "the array {}").fill(shown)
    if type(value) is Bits:
        return Text("8ビット型の {}", "the bits {}").fill(shown)
    return same(shown if value is None else type(value).__name__)
