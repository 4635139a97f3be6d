"""List the inputs that are one step simpler than a given one, the boldest step first."""

from collections.abc import Collection, Iterator

from ...pseudocode.runtime.values import Bits
from .domain import Domain
from .model import Data, Input, Values, leaves, map_leaves
from .restrictions import Restriction


def simpler_inputs(
    known: Input, domain: Domain, waived: Collection[Restriction]
) -> Iterator[Input]:
    size, first = known.size(), int(bool(domain.opening))
    if known.given != domain.usual_globals and domain.has_printed_data:
        yield known._replace(given=domain.usual_globals)
    for span in _spans(len(known.calls) - first):
        kept = _without(known.calls[first:], span)
        yield from [known._replace(calls=known.calls[:first] + kept)] if kept else []
    for place, part in enumerate(known.parts()):
        if not part.values or (part.values == domain.usual_globals and domain.has_printed_data):
            continue
        for values in _simpler_values(part.values):
            repaired = domain.repaired(part.name, values, waived)
            if repaired and (simpler := known.with_part(place, repaired)).size() < size:
                yield simpler


def _spans(length: int) -> Iterator[slice]:
    """Yield the parts to leave out: the whole, halves, quarters and so on, then every pair and item."""
    width = length
    while width > 2:
        yield from (slice(start, start + width) for start in range(0, length, width))
        width //= 2
    for width in (2, 1):
        yield from (slice(start, start + width) for start in reversed(range(length - width + 1)))


def _without(items: Data, span: slice) -> Data:
    return items[: span.start] + items[span.stop :]


def _simpler_values(values: Values) -> Iterator[Values]:
    arrays = {name: data for name, data in values.items() if type(data) is tuple}
    for name, data in arrays.items():
        alike = [other for other in arrays if len(arrays[other]) == len(data)]
        is_table = bool(data) and type(data[0]) is tuple
        for span in _spans(len(data)):
            shorter = [{name: _without(data, span)}]
            if name == alike[0] and alike[1:]:
                shorter.append({other: _without(arrays[other], span) for other in alike})
            if is_table:
                narrower = tuple(_without(row, span) for row in data)
                shorter += [{name: _without(narrower, span)}, {name: narrower}]
            for change in shorter:
                yield values | change
                # A number may be an index, which then has to move with the elements.
                if lowered := _lowered_indexes(values, span, len(data)):
                    yield values | change | lowered
    numbers = sorted(
        {item for item in leaves(tuple(values.values())) if type(item) in (int, float)}
    )
    ranks = {number: rank for rank, number in enumerate(numbers, 1)}
    for names in (values, arrays):
        yield values | {name: _replaced(values[name], ranks) for name in names}
    for item in sorted({*leaves(tuple(values.values()))}, key=repr):
        for simpler in _simpler_items(item, values):
            yield {name: _replaced(data, {item: simpler}) for name, data in values.items()}
    for name, data in values.items():
        yield from (values | {name: simpler} for simpler in _with_one_simpler_item(data, values))


def _lowered_indexes(values: Values, span: slice, length: int) -> Values:
    numbers = {name: data for name, data in values.items() if type(data) is int}
    width = min(span.stop, length) - span.start
    return {name: n - width for name, n in numbers.items() if span.stop <= n <= length}


def _replaced(data: Data, changes: dict[Data, Data]) -> Data:
    return map_leaves(lambda item: item if type(item) is bool else changes.get(item, item), data)


def _with_one_simpler_item(data: Data, values: Values) -> Iterator[Data]:
    if type(data) is not tuple:
        yield from _simpler_items(data, values)
        return
    for place, item in enumerate(data):
        for simpler in _with_one_simpler_item(item, values):
            yield (*data[:place], simpler, *data[place + 1 :])


def _simpler_items(item: Data, values: Values) -> list[Data]:
    if type(item) is str:
        return [min(other for other in leaves(tuple(values.values())) if type(other) is str)]
    if type(item) is Bits:
        return [Bits(item.number & ~(1 << place)) for place in range(8)]
    if type(item) is bool or item == 1:
        return []
    whole = int(item)
    smaller = (
        [*range(1, min(abs(whole), 40))]
        if not any(type(v) is tuple for v in values.values())
        else [1, 2]
    )
    return [
        *dict.fromkeys(
            [1, *smaller, abs(whole), whole // 2, whole - (whole > 0) + (whole < 0), whole]
        )
    ]
