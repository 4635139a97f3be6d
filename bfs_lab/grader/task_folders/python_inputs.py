"""Make new cases for a solution in Python by varying the literals in the teacher's own.

A new case keeps every property that all the teacher's calls of its function share.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, permutations, product
from random import Random
from typing import Any

from ...text.python_syntax import parse_expression, parse_module
from ..submissions.syntax import parsed

_TRIES_PER_CASE = 25
_BY_ANNOTATION = {"int": "6", "float": "2.5", "str": "'abba'", "bool": "True"}
_BY_ANNOTATION |= {"list": "[3, 1, 3, 2]", "list[int]": "[3, 1, 3, 2]", "list[str]": "['b', 'a']"}

Path = tuple[object, ...]  # A function's name and an argument's place, then a way into its value.


def first_calls(tree: ast.Module) -> list[str]:
    """Find calls in the docstrings and at the top level, or else make them from annotations."""
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    docstrings = "\n".join(ast.get_docstring(node) or "" for node in functions.values())
    sources = [parsed(line) for line in re.findall(r">>> *(.+)", docstrings)]
    others = [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
    nodes = (
        one for top in [*sources, *others] if isinstance(top, ast.AST) for one in ast.walk(top)
    )
    calls = [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Call) and _arguments(node) is not None
        if getattr(node.func, "id", "") in functions
    ]
    for name, function in () if calls else functions.items():
        kinds = [one.annotation and ast.unparse(one.annotation) for one in function.args.args]
        if name[0] != "_" and all(kind in _BY_ANNOTATION for kind in kinds):
            calls.append(f"{name}({', '.join(_BY_ANNOTATION[str(kind)] for kind in kinds)})")
    return [*dict.fromkeys(calls)]


def varied_cases(texts: Sequence[str], count: int, seed: int) -> list[str]:
    random = Random(seed)
    known = [tree for tree in map(parsed, texts) if isinstance(tree, ast.AST) and _calls(tree)]
    seen: dict[Path, list[Any]] = {}
    shared: dict[str, set[object]] = {}
    for name, arguments in (call[1:] for tree in known for call in _calls(tree)):
        for path, value in _parts(tuple(arguments), (name,)):
            seen.setdefault(path, []).append(value)
        broken = {*_oddities(arguments)}
        shared[name] = shared.get(name, set()) | broken
    miscounts = {miscount for tree in known for miscount in _miscounts(tree)}
    found = dict.fromkeys(map(ast.unparse, known))
    old, pool = len(found), [*found]
    for _ in range(count * _TRIES_PER_CASE if known else 0):
        tree = parse_module(random.choice(pool))
        call, name, arguments = random.choice(_calls(tree))
        for _ in range(random.randint(1, 3)):
            place = random.randrange(len(arguments))
            arguments[place] = _varied(arguments[place], (name, place), seen, random)
        call.args = [parse_expression(repr(value)) for value in arguments]
        is_alike = {*_oddities(arguments)} <= shared[name] and {*_miscounts(tree)} <= miscounts
        if is_alike and (text := ast.unparse(tree)) not in found:
            found[text] = None
            pool.append(text)
        if len(found) - old == count:
            break
    return [text.replace("\n", "; ") for text in found][old:]


def _arguments(call: ast.Call) -> list[Any] | None:
    with suppress(ValueError, TypeError):
        return [*map(ast.literal_eval, call.args)]
    return None


def _calls(tree: ast.AST | SyntaxError) -> list[Any]:
    """List each call whose arguments are literals, with its function's name and their values."""
    nodes = ast.walk(tree) if isinstance(tree, ast.AST) else ()
    return [
        (node, ast.unparse(node.func), arguments)
        for node in nodes
        if isinstance(node, ast.Call) and (arguments := _arguments(node))
    ]


def _is_a_record(value: Any) -> bool:
    """Tell a pair such as ("Ann", 19) from a sequence of like items."""
    return type(value) in (tuple, list) and len({*map(type, value)} - {float}) > 1


def _parts(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    yield path, value
    if type(value) in (tuple, list):
        is_placed = len(path) == 1 or _is_a_record(value)
        for place, item in enumerate(value):
            yield from _parts(item, (*path, place if is_placed else "item"))


def _varied(value: Any, path: Path, seen: dict[Path, list[Any]], random: Random) -> Any:
    alike = [other for other in seen.get(path, [value]) if type(other) is type(value)]
    if type(value) in (int, float):
        low, high = min(alike), max(alike)
        if low == high and len(seen.get(path, ())) < 3:  # One example shows no range.
            low, high = sorted((value // 2 or value, 2 * value))
        near = [value + 1, value - 1, random.choice(alike), random.randint(int(low), int(high))]
        return type(value)(min(high, max(low, random.choice(near))))
    if type(value) is str and re.fullmatch(r"[-\d ]+", value):
        return re.sub(r"\d", lambda digit: random.choice([digit[0], *"123456789"]), value)
    is_a_label = type(value) is str and len(path) > 2  # such as a name in a record
    if is_a_label or type(value) not in (tuple, list, str) or not value or random.random() < 0.1:
        return random.choice(alike or [value])
    items, place = [*value], random.randrange(len(value))
    if _is_a_record(value):
        items[place] = _varied(items[place], (*path, place), seen, random)
        return type(value)(items)
    if type(value) is str:
        new = random.choice("".join(alike))
    else:
        new = _varied(random.choice(items), (*path, "item"), seen, random)
    items[place : place + 1] = random.choice([[], [new], [new, items[place]], [items[place], new]])
    if random.random() < 0.3:
        random.shuffle(items)
    return "".join(items) if type(value) is str else type(value)(items)


def _oddities(arguments: Sequence[Any]) -> Iterator[object]:
    """Yield each usual precondition that these arguments break."""
    for place, value in enumerate(arguments):
        yield from ((place, oddity) for oddity in _oddities_of(value))
    for (place, one), (other_place, other) in permutations(enumerate(arguments), 2):
        for relation, holds in _relations(one, other).items():
            yield from [] if holds else [(place, other_place, relation)]


def _miscounts(case: ast.AST) -> Iterator[object]:
    """In typed lines such as "3" and "5 1 4", a number may count the words or lines below it."""
    typed = (arguments for _, name, arguments in _calls(case) if name == "input")
    lines = [str(value).split() for arguments in typed for value in arguments]
    for place, (words, below) in enumerate(pairwise(lines)):
        counts = {"words": len(below), "lines": len(lines) - place - 1}
        for (position, word), (kind, count) in product(enumerate(words), counts.items()):
            if word.isdecimal() and below and word != str(count):
                yield place, position, kind


def _relations(one: Any, other: Any) -> dict[str, bool]:
    is_sized = [type(value) in (tuple, list, str) for value in (one, other)]
    if all(is_sized):
        return {"as long": len(one) == len(other), "no longer": len(one) <= len(other)}
    if type(one) in (int, float) and type(other) in (int, float):
        return {"at most": one <= other}
    if type(one) is int and is_sized[1]:
        inside = {"inside": 0 <= one < len(other), "up to its size": 0 <= one <= len(other)}
        return inside | {"its size": one == len(other), "an item": one in [*other]}
    return {}


def _oddities_of(value: Any) -> Iterator[object]:
    if type(value) in (int, float):
        yield from ["zero"] * (value == 0)
    if type(value) not in (tuple, list, str) or _is_a_record(value):
        return
    items = [*value]
    yield from ["empty"] * (not items)
    rows = [item for item in items if type(item) in (tuple, list)]
    if rows:
        yield from ["ragged"] * (len({*map(len, rows)}) > 1)
        yield from ["oblong"] * (len(rows) != len(rows[0]))
        yield from [("width", len(rows[0]))] if len({*map(len, rows)}) == 1 else []
    columns = [] if type(value) is str else [items, *map(list, zip(*rows, strict=False))]
    for number, column in enumerate(columns):
        yield from [(number, "ties")] * (len({*map(repr, column)}) < len(column))
        with suppress(TypeError):
            yield from [(number, "falls")] * (column != sorted(column))
            yield from [(number, "rises")] * (column != sorted(column, reverse=True))
            yield from [(number, "gaps")] * (sorted(column) != [*range(1, len(column) + 1)])
    if type(value) is str:
        yield "signs", re.sub(r"[^\W_]", "", value) if re.search(r"\d[^\w\s]", value) else ""
