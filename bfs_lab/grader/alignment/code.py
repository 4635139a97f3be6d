"""A program's functions, classes and constants, found without running it."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from ..repair.edits import Source
from ..repair.typing_slips import typing_edits

TOP_LEVEL = "<top level>"
_MOST_BROKEN_LINES = 20
_MOST_ALIGNED = 60_000  # characters in a file: a translation has a tenth of that
_OPENS_BLOCK = re.compile(r"\s*(if|elif|else|while|for|def|class|try|except|with)\b|.*:\s*(#.*)?$")


def key(name: str) -> str:
    """The same for solveNPuzzle and solve_n_puzzle."""
    return name.replace("_", "").lower()


def number(node: ast.AST | None) -> int | None:
    """The value of a literal such as 3, -1 or True."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = number(node.operand)
        return None if value is None else -value
    return (
        int(node.value) if isinstance(node, ast.Constant) and isinstance(node.value, int) else None
    )


def called_name(node: ast.AST) -> str:
    """The f of f(…) or x.f(…), or nothing."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


class Function:
    def __init__(self, file: str, node: ast.FunctionDef | ast.Module, owner: str = "") -> None:
        self.file, self.node, self.owner = file, node, owner
        self.name: str = getattr(node, "name", TOP_LEVEL)
        self.first_line: int = getattr(node, "lineno", 0)
        self.last_line: int = getattr(node, "end_lineno", 0)
        arguments = (
            [*node.args.posonlyargs, *node.args.args] if isinstance(node, ast.FunctionDef) else []
        )
        self.parameters = [each.arg for each in arguments if each.arg not in ("self", "cls")]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """All that it holds, but not the functions and classes defined in it."""
        nodes: list[ast.AST] = [each for each in self.node.body if not _defines(each)]
        for node in nodes:
            nodes += [
                each for each in ast.iter_child_nodes(node) if each._fields and not _defines(each)
            ]
        return nodes

    @cached_property
    def stores(self) -> Counter[str]:
        """How often each local is assigned."""
        shared = {
            name
            for node in self.nodes
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        names = (
            node
            for node in self.nodes
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        declared = [
            node.target for node in self.nodes if isinstance(node, ast.AnnAssign) and not node.value
        ]
        return Counter(name.id for name in names if name.id not in shared and name not in declared)

    @cached_property
    def reads(self) -> dict[str, list[int]]:
        """The lines on which each name is read."""
        reads: dict[str, list[int]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                reads.setdefault(node.id, []).append(node.lineno)
        return reads

    @cached_property
    def callees(self) -> set[ast.expr]:
        return {node.func for node in self.nodes if isinstance(node, ast.Call)}

    def instances_of(self, classes: set[str]) -> set[str]:
        """The variables that it gives an instance of one of these."""
        made = (
            node
            for node in self.nodes
            if isinstance(node, ast.Assign) and called_name(node.value) in classes
        )
        return {node.targets[0].id for node in made if isinstance(node.targets[0], ast.Name)}

    @cached_property
    def locals(self) -> set[str]:
        return set() if self.name == TOP_LEVEL else {*self.parameters, *self.stores}


class Code:
    def __init__(self, files: Mapping[str, str]) -> None:
        """The first file is the program. Of the others, only those that it imports count."""
        self.sources: dict[str, Source] = {}
        self.functions: list[Function] = []
        self.classes: dict[str, ast.ClassDef] = {}
        self.assignments: dict[str, tuple[str, ast.expr]] = {}  # at the top level: file and value
        self.renamed: dict[str, str] = {}  # by `import … as`
        self.modules: set[str] = set()
        self.broken: dict[str, SyntaxError] = {}
        self.main = next(iter(files))
        waiting = [self.main]
        for file in waiting:
            imported = self._read(file, files[file])
            waiting += [
                other
                for other, text in files.items()
                if other not in waiting
                and text != files[self.main]
                and _module_name(other) in imported
            ]
        self.modules &= {_module_name(file) for file in waiting} | {*self.renamed}
        self.constants = {
            name: value
            for name, (_, node) in self.assignments.items()
            if (value := number(node)) is not None and name.isupper()
        }

    @cached_property
    def function_names(self) -> set[str]:
        return {function.name for function in self.functions}

    @cached_property
    def members(self) -> set[str]:
        """The attributes that it assigns, and its methods."""
        nodes = (node for function in self.functions for node in function.nodes)
        return self.function_names | {
            n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)
        }

    @cached_property
    def bound(self) -> set[str]:
        """Every name that gets a value anywhere."""
        names = {"self", "cls", *self.function_names, *self.classes}
        for function in self.functions:
            names |= {*function.parameters, *function.stores}
            for node in function.nodes:
                if isinstance(node, ast.alias):
                    names.add(node.asname or node.name.partition(".")[0])
                elif isinstance(node, ast.Global | ast.arg):
                    names.update(getattr(node, "names", None) or [node.arg])  # type: ignore[union-attr]
        return names

    def function_at(self, file: str, line: int) -> Function:
        """The innermost. The line after its last counts too, since one may be added there."""
        top, *others = (each for each in self.functions if each.file == file)
        holding = (each for each in others if each.first_line <= line <= each.last_line + 1)
        return max(holding, key=lambda each: each.first_line, default=top)

    def _read(self, file: str, text: str) -> set[str]:
        self.sources[file] = Source(file, text)
        tree = self._parse(file, text) if len(text) <= _MOST_ALIGNED else ast.Module([], [])
        own = [Function(file, tree), *self._definitions(file, tree.body, "")]
        # A later definition replaces an earlier one, as when a notebook's cell is rewritten.
        self.functions += {(each.owner, each.name): each for each in own}.values()
        imported = set()
        for node in own[0].nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    pairs = [(target, node.value)]
                    if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                        pairs = [*zip(target.elts, node.value.elts, strict=False)]
                    self.assignments |= {
                        t.id: (file, v) for t, v in pairs if isinstance(t, ast.Name)
                    }
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]
                imported |= {part for name in names for part in name.split(".")}
                self.renamed |= {alias.asname: alias.name for alias in node.names if alias.asname}
                self.modules |= {alias.asname or alias.name for alias in node.names}
        return imported

    def _definitions(self, file: str, body: list[ast.stmt], owner: str) -> Iterator[Function]:
        for node in body:
            if isinstance(node, ast.FunctionDef):
                yield Function(file, node, owner)
                yield from self._definitions(file, node.body, "")
            elif isinstance(node, ast.ClassDef):
                self.classes[node.name] = node
                yield from self._definitions(file, node.body, node.name)
            elif isinstance(node, ast.If | ast.Try | ast.With):
                yield from self._definitions(file, node.body, owner)

    def _parse(self, file: str, text: str) -> ast.Module:
        """With each line that does not parse mended or blanked, so that the rest still counts."""
        for _ in range(_MOST_BROKEN_LINES):
            tree = parsed(text)
            if isinstance(tree, ast.Module):
                return tree
            self.broken.setdefault(file, tree)
            source, line = Source(file, text), tree.lineno or 1
            mended = (source.with_edit(edit) for edit in typing_edits(source, tree))
            text = next((new for new in mended if _first_fault(new) > line), "") or _blanked(
                text, line
            )
        return ast.Module([], [])


def parsed(text: str) -> ast.Module | SyntaxError:
    with suppress(ValueError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of the student's escape sequences, say
        try:
            return ast.parse(text)
        except SyntaxError as error:
            return error
    return SyntaxError()


def _first_fault(text: str) -> float:
    tree = parsed(text)
    return tree.lineno or 0 if isinstance(tree, SyntaxError) else float("inf")


def _blanked(text: str, line: int) -> str:
    lines = text.split("\n")
    place = min(line, len(lines)) - 1
    old = lines[place]
    indent, standing = old[: len(old) - len(old.lstrip())], old.strip() in ("pass", "if _:")
    lines[place] = "" if standing else indent + ("if _:" if _OPENS_BLOCK.match(old) else "pass")
    return "\n".join(lines)


def _defines(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
