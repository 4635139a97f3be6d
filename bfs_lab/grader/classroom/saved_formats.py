"""Open saved results in either format. Format 1 has one result for each student, and no more."""

import json
from dataclasses import dataclass

from ..marks.model import Check, ListedFile, Result
from ..submissions.entries import Entry, Student
from ..submissions.evidence import evidence_from
from ..submissions.programs import matches_file_name
from .record_json import collector_paused, from_data, refusing_damage
from .records import Attempt, Decision, SavedFile, Subject, TaskVersion
from .saved import SavedResults, read_document


@dataclass(frozen=True)
class _Format1:
    version: str
    checks: list[Check]
    first_columns: list[str]
    handouts: list[str]
    results: list[Result]


@collector_paused()
def read_saved(name: str, text: str | bytes, task: str) -> SavedResults:
    """Read a results file. Raise a UserError if it is damaged or belongs to another task."""
    data, saved = read_document(name, text, task), SavedResults(task, name)
    with refusing_damage(name):
        if data["format"] == 2:
            saved.load(data)
        else:
            old = from_data(data, _Format1)
            version = TaskVersion(old.version, old.checks, old.first_columns, old.handouts)
            saved.add(version)
            for result in old.results:
                _add_row(saved, version, result)
    return saved


def _add_row(saved: SavedResults, version: TaskVersion, result: Result) -> None:
    files = [_rebuilt_file(saved, result, listing) for listing in result.listings]
    texts = [Entry((), "", listing.text.encode) for listing in result.listings]
    attempt = saved.add(
        Attempt(
            evidence_from(result.student, result.student_id, result.layout, result.file),
            result.work,
            files,
            # Format 1 kept only the code that reports show, which may not be all the work.
            is_complete=Student("", entries=texts).digest() == result.work,
            chosen=True,
        )
    )
    override = result.override
    was_chosen = override and override.file and matches_file_name(result.file, override.file)
    if result.work:
        chosen_file = override.file if override and was_chosen else ""
        saved.add_grading(attempt, version.version, result, chosen_file)
    if override:
        if override.score is not None:
            score = str(float(override.score))
            saved.add(Decision(attempt, "score", score, override.work, version.maximum, True))
        texts_by_subject: dict[Subject, str] = {"comment": override.comment, "file": override.file}
        for subject, text in texts_by_subject.items():
            if text:
                saved.add(Decision(attempt, subject, text, override.work))


def _rebuilt_file(saved: SavedResults, result: Result, listing: ListedFile) -> SavedFile:
    text = _notebook(listing) if listing.cells else listing.text
    shown = result.file if listing is result.listings[0] else listing.name
    return SavedFile(
        listing.name.split("/"), shown, saved.keep_file(text.encode("utf-8", "replace"))
    )


def _notebook(listing: ListedFile) -> str:
    """Cut a notebook's code back into its cells, each of which keeps its number."""
    lines, sources = listing.text.split("\n"), {}
    ends = [first for first, _ in listing.cells[1:]] + [len(lines) + 1]
    for (first, number), end in zip(listing.cells, ends, strict=True):
        sources[number] = "\n".join(lines[first - 1 : end - 1]).removesuffix("\n") + "\n"
    cells = [{"cell_type": "code", "source": sources.get(n + 1, "")} for n in range(max(sources))]
    return json.dumps({"cells": cells})
