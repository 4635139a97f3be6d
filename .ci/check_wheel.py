"""Install a wheel in an empty environment and run every command away from the checkout."""

import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
EXPECTED = {
    "python -m exam_ap_r7 --start 43/21": "移動回数: 6",
    "python -m hexagram_port": "総数 9235 個",
    "python -m knight_checkio --submission": "def checkio",
    "bfs-lab check b=poll() d=(board_size) --json": '"equivalent"',
    "bfs-lab trace knight --html page.html --json": '"return 2"',
    "bfs-lab site study.html --json": '"pyodide"',
    "bfs-lab starter knight --output start.py --json": "def checkio",
    "bfs-lab grade knight right.py --html marks.html --json": '"status": "passed"',
    "bfs-lab solve knight b1-d5 --json": '"moves": 2',
}

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "*.egg-info"))
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "./source"], cwd=folder, check=True)
    shutil.rmtree(folder / "source")
    shutil.copy(ROOT / "knight_checkio/solution.py", folder / "right.py")
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / "bin"
    subprocess.run([programs / "python", *pip[1:], "install", *folder.glob("*.whl")], check=True)
    for line, expected in EXPECTED.items():
        program, *arguments = line.split()
        output = subprocess.check_output([programs / program, *arguments], cwd=folder).decode()
        if expected not in output:
            sys.exit(f"{line}: {expected!r} is not in\n{output}")
        print("from the wheel:", line)
