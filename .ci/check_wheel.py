"""Install the project from a wheel and from a git URL, and run it away from the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
EXPECTED = {
    "python -m exam_ap_r7 --start 43/21": "移動回数: 6",
    "python -m hexagram_port": "総数 9235 個",
    "python -m knight_checkio --submission": "def checkio",
    "bfs-lab check b=poll() d=(board_size) --json": '"equivalent"',
    "bfs-lab trace knight --html page.html --json": '"return 2"',
    "bfs-lab site study.html --json": '"pyodide"',
    "bfs-lab starter knight --output start.py --json": "def checkio",
    "bfs-lab grade knight right.py --html marks.html --json": '"status": "passed"',
    "bfs-lab explain --task ring-queue --lang en": "ring",
    "bfs-lab solve knight b1-d5 --json": '"moves": 2',
}


def check_installation(requirement: str | Path, folder: Path) -> None:
    """Install into a new, empty environment in `folder`, and run the commands there."""
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / "bin"
    subprocess.run([programs / "python", *PIP, "install", requirement], cwd=folder, check=True)
    shutil.copy(ROOT / "knight_checkio/solution.py", folder / "right.py")
    for line, expected in EXPECTED.items():
        program, *arguments = line.split()
        output = subprocess.check_output([programs / program, *arguments], cwd=folder).decode()
        if expected not in output:
            sys.exit(f"{line}: {expected!r} is not in\n{output}")
        print(f"from {folder.name}:", line)
    if "def checkio" not in (folder / "marks.html").read_text("utf-8"):
        sys.exit("The class page does not show the student's program.")


with tempfile.TemporaryDirectory() as name:
    folder = Path(name)
    # The first installation must build its own sandbox, in a path that is not plain ASCII.
    os.environ["BFS_LAB_SANDBOX_CACHE"] = str(folder / "保存 先")
    shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(".*", "*.egg-info"))
    subprocess.run([sys.executable, *PIP, "wheel", "--no-deps", "./source"], cwd=folder, check=True)
    shutil.rmtree(folder / "source")
    [wheel] = folder.glob("*.whl")
    check_installation(wheel, folder / "wheel")
    # This installs the last commit, so it also notices a file that was never added to git.
    check_installation(f"git+{ROOT.as_uri()}", folder / "git")
