"""Make a virtual environment in .venv, install the project there and run the tests.

python tests/run.py            everything, with the coverage floors
python tests/run.py -k knight  any arguments go to pytest, without coverage
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LITERAL = [
    "exam_ap_r7/array.py",
    "exam_ap_r7/classes.py",
    "exam_ap_r7/functions.py",
    "exam_ap_r7/figure7.py",
    "hexagram_port/slide_star*.py",
    "knight_checkio/solution.py",
]


def python(*arguments):
    return subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT)


def whole_suite():
    # The cross-checks search whole spaces, which coverage would slow fourfold. They run beside
    # the rest, unmeasured, and their report is printed last.
    with tempfile.TemporaryFile() as report:
        command = [PYTHON, "-m", "pytest", "-p", "no:cacheprovider", "tests/cross_check"]
        cross_checks = subprocess.Popen(command, cwd=ROOT, stdout=report, stderr=report)
        status = python("pytest", "--ignore=tests/cross_check", "--cov", "--cov-fail-under=95")
        status |= python("coverage", "report", "--fail-under=100", "--include=" + ",".join(LITERAL))
        status |= cross_checks.wait()
        report.seek(0)
        sys.stdout.buffer.write(report.read())
    return status


if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    sys.exit(
        python("pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]")
        or (python("pytest", *sys.argv[1:]) if sys.argv[1:] else whole_suite())
    )
