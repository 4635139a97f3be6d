import ast

import pytest

from bfs_lab import api
from bfs_lab.pseudocode.python.notation import NotationPrinter

SOURCE = """def f(n: int):
    total: int
    total = 0
    for i in range(1, n + 1):
        if i % 2 != 0 or i > 3:
            total = (total - 1) * -i
        else:
            total = total + 7
        # endif
    # endfor
    return total"""


def printed(source):
    return NotationPrinter().function(ast.parse(source).body[0], source.split("\n"))


def test_another_function_means_the_same_in_the_notation():
    names = {}
    exec(SOURCE, names)
    assert api.run("\n".join(printed(SOURCE).values()), "f(5)").value == names["f"](5)


@pytest.mark.parametrize(
    "source", ["def f(n): pass", "def f():\n    del x", "def f():\n    x = [1]"]
)
def test_what_has_no_form_is_refused(source):
    with pytest.raises(ValueError, match="no form"):
        printed(source)
