"""Load the published programs (which we do not ship) with our definitions for their prose.

In a file of supplied/, <6-7> stands for the free Japanese in those lines of the paper.
"""

import json
import re
from pathlib import Path

SUPPLIED = Path(__file__).parent / "supplied"
TRUNCATING = {"ap_r05h_q3_karatsuba"}  # its prose says so


def programs(sources, scratch):
    """Yield each entry with its `path` and `options`. Its --with file is written to `scratch`."""
    folder = sources.parent / "papers"
    for entry in json.loads((folder / "programs.json").read_text("utf-8")):
        name = f"{entry['program']}.txt"
        path, options = folder / "programs" / name, list(entry["arguments"])
        if "needs" in entry:
            (scratch / name).write_text(_supplied(name, path), "utf-8")
            options += ["--with", str(scratch / name)]
        if entry["program"] in TRUNCATING:
            options += ["--division", "integer"]
        yield {**entry, "path": path, "options": options}


def _supplied(name, paper):
    lines = paper.read_text("utf-8").splitlines()

    def words(span):
        first, last = int(span[1]), int(span[2] or span[1])
        return "".join(line.strip() for line in lines[first - 1 : last]).split("←")[-1]

    return re.sub(r"<(\d+)(?:-(\d+))?>", words, (SUPPLIED / name).read_text("utf-8"))
