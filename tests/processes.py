import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def environment(**changes):
    return {**os.environ, "PYTHONIOENCODING": "utf-8", **changes}


def python(*arguments, cwd=ROOT, stdin=b"", **changes):
    """Run a real process. Its output stays bytes."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=environment(**changes),
        input=stdin,
        capture_output=True,
        timeout=300,
        check=False,
    )
