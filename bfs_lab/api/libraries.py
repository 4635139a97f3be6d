"""Check that the libraries which the teacher's commands need are installed."""

from importlib.util import find_spec

from ..text.errors import UserError
from ..text.language import Text

# Each library's name in an import statement, and its name for pip.
TEACHERS_LIBRARIES = {
    "cattrs": "cattrs",
    "componentize_py": "componentize-py",
    "filelock": "filelock",
    "flask": "Flask",
    "jinja2": "Jinja2",
    "openpyxl": "openpyxl",
    "wasmtime": "wasmtime",
    "yaml": "PyYAML",
}


def require_teachers_libraries() -> None:
    """Raise a UserError if a library is missing. Call this before importing the grader."""
    if missing := [name for module, name in TEACHERS_LIBRARIES.items() if not find_spec(module)]:
        message = Text(
            "教員用の機能に必要なライブラリがありません（{}）。bfs-lab のフォルダーで `pip install .` を実行してください。",
            "The teacher's commands need libraries that are not installed ({}). Run `pip install .` in the bfs-lab folder.",
        )
        raise UserError(message.fill(", ".join(missing)))
