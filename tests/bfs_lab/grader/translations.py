"""The sample translations, with their model-labelled marks and the lines of their slips."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent / "samples" / "translations"
TASKS = ["exam", "hexagram", "hexagram-max"]
# Model-labelled, by comparing each file with the correct one that it was made from.
SLIP_LINES = {
    **{"e15": [12], "e16": [91], "e18": [91], "e19": [71], "e21": [48], "e22": [85], "e24": [104]},
    **{"e26": [103], "e28": [87], "e29": [48], "e33": [104], "e34": [65], "e36": [51]},
    **{"h12": [46, 47], "h14": [76, 78], "h16": [45], "h17": [116], "h20": [126], "m02": [65, 66]},
}


def labels(task):
    """Map each sample's path to its label, which has a `kind` and a `mark`."""
    by_name = json.loads((FOLDER / f"{task}.json").read_text("utf-8"))
    return {FOLDER / task / name: label for name, label in by_name.items()}


def sample(prefix):
    (path,) = FOLDER.glob(f"*/{prefix}_*")
    return path
