"""Disguised copies, and a large class of honest translations in many styles."""

import ast
import builtins
import re
from random import Random

from bfs_lab.grader.marks.model import ListedFile, Result


def result(name, text):
    return Result(name, "", "", "passed", listings=[ListedFile("a.py", "a.py", text, [])])


class _Disguise(ast.NodeTransformer):
    def __init__(self, tree, random, keep):
        own = {
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        own |= {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        own -= {*dir(builtins), "self", *keep}
        self.names = {name: f"{random.choice('pqrxyz')}{n}" for n, name in enumerate(sorted(own))}
        self.random = random

    def generic_visit(self, node):
        super().generic_visit(node)
        chance = self.random.random()
        for field in ("id", "arg"):
            if getattr(node, field, None) in self.names:
                setattr(node, field, self.names[getattr(node, field)])
        if isinstance(node, ast.AugAssign) and chance < 0.5:
            return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value), lineno=0)
        if isinstance(node, ast.FunctionDef) and chance < 0.3:
            node.body.insert(0, ast.parse("unused = 0").body[0])
        if isinstance(node, ast.Module):
            places = [
                n for n, statement in enumerate(node.body) if isinstance(statement, ast.FunctionDef)
            ]
            moved = self.random.sample([node.body[n] for n in places], len(places))
            for place, function in zip(places, moved, strict=True):
                node.body[place] = function
        return node


def disguised(text, seed, keep=()):
    """Return a copy that is renamed, reordered, padded and reformatted, with new comments."""
    tree, random = ast.parse(text), Random(seed)
    plain = re.sub(r'(?s)""".*?"""', '""', ast.unparse(_Disguise(tree, random, keep).visit(tree)))
    return f"# my own work, no. {seed}\n{plain}\n"


def honest(seed):
    """A translation of the selection sort. Each part is drawn from the ways that students write it."""
    random = Random(seed)

    def any_of(*ways):
        return random.choice(ways).split("|")

    def indented(lines):
        return ["    " + line for line in lines]

    def loop(name, first, end, body):
        head = any_of(
            f"for {name} in range({first}, {end}):",
            f"for {name} in range({first}, {end}, 1):",
            f"{name} = {first}|while {name} < {end}:",
            f"{name} = {first}|while {name} <= {end} - 1:",
        )
        return [*head, *indented([*body, *[f"{name} += 1"] * (len(head) > 1)])]

    size = random.choice(["len(a)", "n"])
    start = ["n = len(a)"] * (size == "n")
    test = any_of(
        "if a[j] < a[best]:|    best = j",
        "if not a[j] >= a[best]:|    best = j",
        "x = a[j]|if x < a[best]:|    best = j",
        "best = j if a[j] < a[best] else best",
        "if a[j] - a[best] < 0:|    best = j",
    )
    swap = any_of(
        "a[i], a[k] = a[k], a[i]",
        "held = a[i]|a[i] = a[k]|a[k] = held",
        "held = a[k]|a[k] = a[i]|a[i] = held",
        "x = a[i]|y = a[k]|a[i] = y|a[k] = x",
    )
    show = any_of("print(a)", "print(list(a))", "print(str(a))", "print(f'{a}')", "print(a[:])")
    guard = any_of("if k != i:", "if not k == i:", "if k > i:", "if k - i != 0:")
    smallest = [
        *start,
        *any_of("best = first", "j = 0|best = first", "j = None|best = first"),
        *loop("j", "first + 1", size, test),
        "return best",
    ]
    body = [
        *any_of("k = smallest(a, i)", "k = smallest(a, first=i)", "k = int(smallest(a, i))"),
        *guard,
        *indented(swap + show),
    ]
    sort = [
        *start,
        *any_of("pass", "i = k = held = 0", "i = 0|k = 0", "held = None"),
        *loop("i", 0, f"{size} - 1", body),
        *any_of("pass", "return", "return None"),
    ]
    return "\n".join(
        ["def smallest(a, first):", *indented(smallest), "def sort(a):", *indented(sort), ""]
    )
