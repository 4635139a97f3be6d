"""Parse Python in one thread at a time.

Some releases of 3.11 and 3.12 raise SystemError if a finalizer lets a second thread parse meanwhile.
"""

import ast
import threading

_parsing = threading.RLock()


def parse_module(source: str, name: str = "<unknown>") -> ast.Module:
    with _parsing:
        return ast.parse(source, name)


def parse_expression(source: str) -> ast.expr:
    with _parsing:
        return ast.parse(source, mode="eval").body
