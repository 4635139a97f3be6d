"""Run the tests in .venv, which is made on first use. Arguments go to pytest."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
USUAL = ["--numprocesses=auto", "--maxprocesses=4", "-m", "not slow"]


def python(*arguments):
    # Hundreds of tests start our commands, which would each compile the package again.
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT, env=variables)


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    sys.exit(
        python("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]")
        or python("pytest", *(sys.argv[1:] or USUAL))
    )
