"""A notebook's text does what IPython does, cell by cell."""

import ast
import asyncio
import json
import subprocess
import sys
from unittest.mock import Mock

import pytest

from ..uploading import CODE, SAMPLES, notebook, programs, write_folder

PROBES = {
    "magic_in_a_string": ['a = """\n%time x\n!ls\n"""\n%pwd\nb = "#"; c = (7\n  % 4)'],
    "continued": ["%pwd\na = 7 \\\n  % 4\nb = (1\n  != 2)", "%time c = 1 + \\\n  2\nd = 4"],
    "assigned": ["a = %time 1 + 2\nb, c = %time (1, 2)\n_d = !echo\ne = 5 % 3"],
    "in_a_block": ["for a in range(2):\n    %time b = a\n    !echo it's (\nc = 1"],
    "help": ["a = 1\na?\n?a\nb = 2  # why?\nc = 'so?'"],
    "prompts": [">>> a = 0\n>>> for b in (1, 2):\n...     a += b", "In [1]: c = [1,\n   ...: 2]"],
    "doctest": ['def _f():\n    """\n    >>> 1\n    """\na = _f.__doc__.split()'],
    "indented": ["\n\n    a = 1\n    if a:\n        b = 2", "\t%time c = 3"],
    "cell_magics": ["\n%%time\na = 1", "%%capture\n%%time\n%time b = 2", "%%html\nc = 3"],
    "forgotten": ["%%timeit -n1 -r1\na = 1", "%timeit -n1 -r1 b = 2\nc = 3"],
    "refused": ["a = 1\nb = (", "c = 1\nreturn 2\nd = 3", "e = 1\nbreak", "f = 1\r\ng = 2"],
    "written": [
        "%%writefile probe.py\na = 1",
        "%%writefile -a probe.py\nb = 2",
        "%run probe.py",
        "%%writefile t.txt\n5",
        "with open('t.txt') as _f: c = _f.read()",
    ],
}
NOTEBOOKS = {name: notebook(*cells, CODE) for name, cells in PROBES.items()} | {
    path.stem: path.read_text("utf-8")
    for path in sorted(SAMPLES.glob("notebooks/*"))
    if path.stem not in ("endless_scratch_cell", "colab_forms")  # these need a person, or Colab
}
OUTCOME = """
def outcome(names):
    plain = {k: v for k, v in names.items() if k[0] != "_" and k[0] not in "IO" and type(v) in (int, bool, str, list)}
    return repr((sorted(plain.items()), names["checkio"]("a1-h8")))
"""
IN_IPYTHON = """
import json, pathlib, sys
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
shell.system = shell.getoutput = lambda command: []
found = {}
for name, text in json.load(sys.stdin).items():
    shell.reset()
    for cell in json.loads(text)["cells"]:
        if cell["cell_type"] == "code" and not "".join(cell["source"]).startswith("%%bash"):
            shell.run_cell("".join(cell["source"]))
    found[name] = outcome(shell.user_ns)
pathlib.Path("found.json").write_text(json.dumps(found))
"""


@pytest.fixture(scope="module")
def in_ipython(tmp_path_factory):
    pytest.importorskip("IPython", reason="needs IPython, from the extra dev")
    folder = tmp_path_factory.mktemp("ipython")
    start = f"import os; os.environ['IPYTHONDIR'] = {str(folder)!r}\n"
    command = [sys.executable, "-c", start + OUTCOME + IN_IPYTHON]
    subprocess.run(command, input=json.dumps(NOTEBOOKS).encode(), cwd=folder, check=True)
    return json.loads((folder / "found.json").read_text())


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_same_values_as_in_ipython(name, in_ipython, tmp_path, monkeypatch):
    (program,) = programs({"n.ipynb": NOTEBOOKS[name]})
    monkeypatch.chdir(write_folder(tmp_path, program.files | program.data))
    monkeypatch.syspath_prepend(tmp_path)
    names, flags = {"display": print, "get_ipython": Mock()}, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for statement in ast.parse(program.files["__graded__.py"]).body:
        if getattr(statement, "module", "") == "__future__":
            flags |= __import__("__future__").annotations.compiler_flag
        if waiting := eval(compile(ast.Module([statement], []), name, "exec", flags), names):
            asyncio.run(waiting)
    exec(OUTCOME, names)
    assert names["outcome"](names) == in_ipython[name]
    for file in program.files:
        sys.modules.pop(file.removesuffix(".py"), None)


def test_lines_keep_their_cells():
    cells = ["a = '\u2028'\n", "def f(:", "\n%%time\n!echo \\\n  two\n" + CODE]
    (program,) = programs({"n.ipynb": notebook(*cells)})
    line = program.files["__graded__.py"].split("\n").index(CODE.strip()) + 1
    assert (program.cell_of(1), program.cell_of(line)) == ((1, 1), (3, 5))


def test_a_broken_answer_is_kept_to_be_reported():
    cells = ["x = (", "def checkio(move)\n    return 1", "checkio('a1-b3')"]
    (program,) = programs({"n.ipynb": notebook(*cells)})
    with pytest.raises(SyntaxError) as caught:
        ast.parse(program.files["__graded__.py"])
    assert program.cell_of(caught.value.lineno) == (2, 1)
