"""Format a value as text, as JSON data, or as a description for a message."""

import math
from collections.abc import Iterator

from ...text.language import Text, same
from ...text.safe import shorten
from .values import TYPE_OF, Bits, Instance, Value, is_array, without_rounding_error

_MAX_DATA_DEPTH = 50


def show(value: Value, most: int = 10**7) -> str:
    """Format a value as the notation writes it, cut off after `most` characters."""
    pieces, length = [], 0
    for piece in text_pieces(value):
        pieces.append(piece)
        if (length := length + len(piece)) > most:
            break
    return shorten("".join(pieces), most)


# python/prelude.py copies this function into translations, which have their own `unwrapped`.
def text_pieces(value: Value, enclosing: tuple[int, ...] = ()) -> Iterator[str]:
    """Yield the text of a value piece by piece, as the notation writes it."""
    content = unwrapped(value)
    if id(value) in enclosing or len(enclosing) > 50:  # Records may form a cycle or a long chain.
        yield "…"
    elif type(content) in (list, dict):
        yield type(value).__name__ + "{" if hasattr(value, "contents") else "{"
        for number, item in enumerate(content):
            yield ", " if number else ""
            if type(content) is dict:
                yield item + ": "
                item = content[item]
            yield from text_pieces(item, (*enclosing, id(value)))
        yield "}"
    elif value is None or type(value) is bool:
        yield {None: "未定義", True: "true", False: "false"}[value]
    elif isinstance(value, float):
        yield str(content).replace("inf", "∞")
    else:
        yield '"' + value + '"' if type(value) is str else str(content)


def unwrapped(value: Value) -> Value:
    """Return the elements of an array, the contents of an instance, or a single value to print."""
    if isinstance(value, Instance):
        return value.contents()
    if is_array(value):
        return value if type(value) is list else list(value)
    is_known = value is None or type(value) in TYPE_OF or type(value) is Bits
    return without_rounding_error(value) if is_known else f"<{type(value).__name__}>"


def as_data(value: Value) -> object:
    """Convert a value for JSON. A record becomes an object, a container a list, and 未定義 null."""
    seen: set[int] = set()

    def convert(value: Value, depth: int) -> object:
        if isinstance(value, Instance):
            # Expand each instance only once, because records may form a cycle or be shared often.
            if id(value) in seen or depth > _MAX_DATA_DEPTH:
                return f"<{type(value).__name__}>"
            seen.add(id(value))
            value = value.contents()
        if type(value) is dict:
            return {name: convert(part, depth + 1) for name, part in value.items()}
        if is_array(value):
            return [convert(part, depth + 1) for part in value]
        is_plain = value is None or (type(value) in TYPE_OF and value not in (math.inf, -math.inf))
        return without_rounding_error(value) if is_plain else show(value)

    return convert(value, 0)


def describe(value: Value) -> Text:
    """Describe a value with its type for an error message, such as "the integer 3"."""
    shown = show(value, 40)
    if type(value) in TYPE_OF:
        return Text("{}の {}", "the {} {}").fill(TYPE_OF[type(value)].text(), shown)
    if is_array(value):
        return Text("配列 {}", "the array {}").fill(shown)
    if type(value) is Bits:
        return Text("8ビット型の {}", "the bits {}").fill(shown)
    return same(shown if value is None else type(value).__name__)
