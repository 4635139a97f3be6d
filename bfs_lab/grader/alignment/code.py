"""Find a program's functions, classes and constants without running it."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from ..repair.edits import EditableFile, indent_of
from ..repair.typing_slips import typing_edits
from ..sandbox.guest.script import WHOLE_PROGRAM
from ..submissions.syntax import parsed

TOP_LEVEL = WHOLE_PROGRAM
_MOST_BROKEN_LINES = 20
_MOST_ALIGNED = 60_000  # characters in a file; a typical translation has a tenth of this
_OPENS_BLOCK = re.compile(r"\s*(if|elif|else|while|for|def|class|try|except|with)\b|.*:\s*(#.*)?$")


def key(name: str) -> str:
    """Normalise a name, so that findPath and find_path are equal."""
    return name.replace("_", "").lower()


def number(node: ast.AST | None) -> int | None:
    """Return the value of a literal such as 3, -1 or True, or None for any other node."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        negated = number(node.operand)
        return None if negated is None else -negated
    value = node.value if isinstance(node, ast.Constant) else None
    return int(value) if isinstance(value, int) else None


def called_name(node: ast.AST) -> str:
    """Return "f" for f(…) or x.f(…), and "" for a node that is not a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", "")


class ParsedFunction:
    """A function, a method (`owner` is its class), or the top-level code of a file."""

    def __init__(self, file: str, node: ast.FunctionDef | ast.Module, owner: str = "") -> None:
        self.file, self.node, self.owner = file, node, owner
        self.name: str = getattr(node, "name", TOP_LEVEL)
        self.first_line: int = getattr(node, "lineno", 0)
        self.last_line: int = getattr(node, "end_lineno", 0)
        self.called_as = owner if self.name.startswith("__") else self.name  # A() calls __init__
        arguments = [] if isinstance(node, ast.Module) else node.args.posonlyargs + node.args.args
        names = (argument.arg for argument in arguments)
        self.parameters = [name for name in names if name not in ("self", "cls")]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        """Every node in the body, except for nested functions and classes."""
        nodes: list[ast.AST] = [
            statement for statement in self.node.body if not is_definition(statement)
        ]
        for node in nodes:
            nodes += [
                child
                for child in ast.iter_child_nodes(node)
                if child._fields and not is_definition(child)
            ]
        return nodes

    @cached_property
    def names(self) -> list[ast.Name]:
        return [node for node in self.nodes if isinstance(node, ast.Name)]

    @cached_property
    def assigned_attributes(self) -> set[str]:
        attributes = (node for node in self.nodes if isinstance(node, ast.Attribute))
        return {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}

    @cached_property
    def stores(self) -> Counter[str]:
        """How often each local is assigned."""
        non_local = {
            name
            for node in self.nodes
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        declared = [
            node.target for node in self.nodes if isinstance(node, ast.AnnAssign) and not node.value
        ]
        names = (node for node in self.names if isinstance(node.ctx, ast.Store))
        return Counter(
            name.id for name in names if name.id not in non_local and name not in declared
        )

    @cached_property
    def reads(self) -> dict[str, list[int]]:
        """The lines on which each name is read."""
        reads: dict[str, list[int]] = {}
        for node in self.names:
            if isinstance(node.ctx, ast.Load):
                reads.setdefault(node.id, []).append(node.lineno)
        return reads

    @cached_property
    def callees(self) -> set[ast.expr]:
        return {node.func for node in self.nodes if isinstance(node, ast.Call)}

    def instances_of(self, classes: set[str]) -> set[str]:
        """Return the variables that are assigned an instance of one of these classes."""
        assignments = (node for node in self.nodes if isinstance(node, ast.Assign))
        targets = (node.targets[0] for node in assignments if called_name(node.value) in classes)
        return {target.id for target in targets if isinstance(target, ast.Name)}

    @cached_property
    def locals(self) -> set[str]:
        return set() if self.name == TOP_LEVEL else {*self.parameters, *self.stores}


class ParsedCode:
    def __init__(self, files: Mapping[str, str]) -> None:
        """The first file is the main program. Another file is read only if it is imported."""
        self.sources: dict[str, EditableFile] = {}
        self.functions: list[ParsedFunction] = []
        self.classes: dict[str, ast.ClassDef] = {}
        self.assignments: dict[str, tuple[str, ast.expr]] = {}  # top-level name -> file and value
        self.renamed: dict[str, str] = {}  # b -> a, for `import a as b`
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
        """The names of all functions and methods, and of the attributes that are assigned."""
        attributes = (function.assigned_attributes for function in self.functions)
        return self.function_names.union(*attributes)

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

    def function_at(self, file: str, line: int) -> ParsedFunction:
        """Find the innermost function at a line, or just above it, as an edit may append a line."""
        top, *others = (function for function in self.functions if function.file == file)
        enclosing = (
            function for function in others if function.first_line <= line <= function.last_line + 1
        )
        return max(enclosing, key=lambda function: function.first_line, default=top)

    def _read(self, file: str, text: str) -> set[str]:
        self.sources[file] = EditableFile(file, text)
        tree = self._parse(file, text) if len(text) <= _MOST_ALIGNED else ast.Module([], [])
        own = [ParsedFunction(file, tree), *self._definitions(file, tree.body, "")]
        # A later definition replaces an earlier one, as when a notebook's cell is rewritten.
        self.functions += {(function.owner, function.name): function for function in own}.values()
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

    def _definitions(self, file: str, body: list[ast.stmt], owner: str) -> Iterator[ParsedFunction]:
        for node in body:
            if isinstance(node, ast.FunctionDef):
                yield ParsedFunction(file, node, owner)
                yield from self._definitions(file, node.body, "")
            elif isinstance(node, ast.ClassDef):
                self.classes[node.name] = node
                yield from self._definitions(file, node.body, node.name)
            elif isinstance(node, ast.If | ast.Try | ast.With):
                yield from self._definitions(file, node.body, owner)

    def _parse(self, file: str, text: str) -> ast.Module:
        """Parse a file, fixing or blanking each line with a syntax error so the rest counts."""
        for _ in range(_MOST_BROKEN_LINES):
            tree = parsed(text)
            if isinstance(tree, ast.Module):
                return tree
            self.broken.setdefault(file, tree)
            source, line = EditableFile(file, text), tree.lineno or 1
            fixed = (source.with_edit(edit) for edit in typing_edits(source, tree))
            improved = next((new for new in fixed if _first_error_line(new) > line), "")
            text = improved or _blank_line(text, line)
        return ast.Module([], [])


def _first_error_line(text: str) -> float:
    tree = parsed(text)
    return tree.lineno or 0 if isinstance(tree, SyntaxError) else float("inf")


def _blank_line(text: str, line: int) -> str:
    """Replace a line with a placeholder that parses, or remove it if it already is one."""
    lines = text.split("\n")
    place = min(line, len(lines)) - 1
    old = lines[place]
    indent, is_placeholder = indent_of(old), old.strip() in ("pass", "if _:")
    placeholder = "if _:" if _OPENS_BLOCK.match(old) else "pass"
    lines[place] = "" if is_placeholder else indent + placeholder
    return "\n".join(lines)


def is_definition(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def _module_name(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
