"""Build downloads and notebooks for tests, and read them."""

import io
import json
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.submissions.downloads import read_download
from bfs_lab.grader.submissions.entries import Entry, Student
from bfs_lab.grader.submissions.programs import candidate_programs

SAMPLES = Path(__file__).parent / "samples"
RECOGNISE = TASKS["knight"].recognise
CODE = "def checkio(move): pass\n"


def answer(value):
    return f"def checkio(move): return {value!r}\n"


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def notebook(*sources, **metadata):
    cells = [{"cell_type": "code", "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": metadata})


@contextmanager
def reading(*paths, layout=None):
    with ExitStack() as stack:
        yield read_download([*map(str, paths)], stack, RECOGNISE, layout)


def programs(files, recognise=RECOGNISE):
    """Return the candidate programs of one student who has these files."""
    entries = [
        Entry(tuple(name.split("/")), name, lambda content=content: as_bytes(content))
        for name, content in files.items()
    ]
    return candidate_programs(Student("a", entries=entries), recognise)
