"""A class's saved results: a list of records that only grows, and the contents that they name.

The file (format 2) is one JSON document. Its `records` are in the order in which they were saved,
and each has a `type` and an `id`. Its `contents` hold each file and each outcome once, by digest.
An id follows from what the record says, so two copies of the file merge by keeping each id once.
"""

import base64
import hashlib
import json
from dataclasses import replace
from typing import Any, get_args

from ...text.errors import Notice, UserError
from ...text.language import Text
from ..marks.model import CheckResult, ListedFile, Result
from .record_json import digest, from_data, refusing_damage, to_data, to_json
from .records import (
    Attempt,
    Decision,
    Grading,
    Outcome,
    Record,
    SavedCheck,
    SavedListing,
    TaskVersion,
)

KIND = "bfs-lab results"
_TYPES = {kind.__name__: kind for kind in get_args(Record)}
_OTHER_TASK = Text(
    "{} は課題 {} の結果で、{} のものではありません。", "{} holds the results of {}, not of {}."
)


class SavedResults:
    """The records of one task. The attributes are views of them, each in the order of saving."""

    def __init__(self, task: str, name: str = "") -> None:
        self.task, self.name = task, name
        self._contents: dict[str, dict[str, str]] = {}
        self._contents_json = 0, "{}"  # With the number of contents that it was made from.
        # This run's reviews that have remedies, which the file does not keep, by outcome.
        self._notices: dict[str, list[Text]] = {}
        self._clear_records()

    def _clear_records(self) -> None:
        self._records: dict[str, tuple[Record, dict[str, Any]]] = {}  # Each with its JSON data.
        self.current: TaskVersion | None = None
        self.versions: dict[str, TaskVersion] = {}
        self.attempts: dict[str, Attempt] = {}
        self.gradings: dict[str, list[Grading]] = {}  # By the id of their attempt.
        self.decisions: list[Decision] = []

    def add(self, record: Record) -> str:
        """Add a record and return its id. An attempt that is already here is not added again."""
        data = {"type": type(record).__name__, **to_data(record)}
        if isinstance(record, Attempt):
            paths = sorted(file.parts for file in record.files)
            key = digest(data["evidence"], record.work, paths, record.occasion, data["holds"])
        else:
            # The same decision may be made again later, so its place is a part of its id.
            key = digest(data, next(reversed(self._records), ""))
        self._append(record, {"id": key, **data})
        return key

    def _append(self, record: Record, data: dict[str, Any]) -> None:
        if (key := data["id"]) in self._records:
            return
        self._records[key] = record, data
        if isinstance(record, TaskVersion):
            self.current = self.versions[record.version] = record
        elif isinstance(record, Attempt):
            self.attempts[key], self.gradings[key] = record, []
        elif isinstance(record, Grading):
            self.gradings[record.attempt].append(record)
        else:
            self.decisions.append(record)

    def use_version(self, version: TaskVersion) -> None:
        if self.current is None or to_data(self.current) != to_data(version):
            self.add(version)

    def is_current(self, grading: Grading) -> bool:
        return self.current is not None and grading.version == self.current.version

    def add_grading(
        self, attempt: str, version: str, result: Result, chosen_file: str = "", limits: str = ""
    ) -> None:
        """Add what grading found, unless it only repeats the attempt's last grading."""
        checks = [
            SavedCheck(c.status, c.passed, c.cases, c.score, c.failure, c.stop, c.excused)
            for c in result.checks
        ]
        listings = [
            SavedListing(key, name, self.keep_file(text.encode("utf-8", "replace")), cells)
            for key, name, text, cells in result.listings
        ]
        found = result.message, result.review, result.holds, result.slip, result.credit
        shown = result.alignment, listings, result.remarks, result.slips
        outcome = to_data(Outcome(result.file, result.status, checks, *found, *shown))
        # Most outcomes no longer count, and as text they cost little to open and to save.
        key = self.keep_file(to_json(outcome).encode())
        score = replace(result, override=None).marks()[0]
        grading = Grading(
            attempt, version, chosen_file, limits, result.status, score, result.credit, key
        )
        if self.gradings[attempt][-1:] != [grading]:
            self.add(grading)
        if any(isinstance(note, Notice) for note in result.review):
            self._notices[key] = result.review

    def result_of(self, grading: Grading) -> Result:
        """Return a grading as a result that has no student yet."""
        with refusing_damage(self.name):
            found = from_data(json.loads(self.file(grading.outcome)), Outcome)
            pairs = zip(self.versions[grading.version].checks, found.checks, strict=True)
            checks = [CheckResult(check, **vars(outcome)) for check, outcome in pairs]
            listings = [
                ListedFile(file.key, file.name, self._contents[file.content]["text"], file.cells)
                for file in found.listings
            ]
        fields: dict[str, Any] = vars(found) | {"checks": checks, "listings": listings}
        fields["review"] = self._notices.get(grading.outcome, found.review)
        return Result("", "", work=self.attempts[grading.attempt].work, **fields)

    def keep_file(self, content: bytes) -> str:
        """Store a file's content, and return the digest by which a record names it."""
        key = hashlib.sha256(content).hexdigest()[:32]
        if key not in self._contents:
            try:
                # This is only a way to store bytes in JSON: `file` returns the very same bytes.
                self._contents[key] = {"text": content.decode()}
            except UnicodeDecodeError:
                self._contents[key] = {"base64": base64.b64encode(content).decode()}
        return key

    def file(self, key: str) -> bytes:
        with refusing_damage(self.name):
            stored = self._contents[key]
            return (
                stored["text"].encode() if "text" in stored else base64.b64decode(stored["base64"])
            )

    def merge(self, earlier: "SavedResults") -> None:
        """Take in another copy's records. They come first, and then those that only we have."""
        records = [*earlier._records.values(), *self._records.values()]
        self._contents = earlier._contents | self._contents
        self._clear_records()
        for record, data in records:
            self._append(record, data)

    def text(self) -> str:
        records = [data for _, data in self._records.values()]
        header = {"kind": KIND, "format": 2, "task": self.task}
        # The contents are most of the file, and no decision changes them.
        if self._contents_json[0] != len(self._contents):
            self._contents_json = len(self._contents), to_json(self._contents)
        return (
            f'{to_json(header | {"records": records})[:-1]},"contents":{self._contents_json[1]}}}\n'
        )

    def load(self, data: Any) -> None:
        """Take in the JSON data of format 2, checking that all that a record names is there."""
        self._contents |= data["contents"]
        for fields in data["records"]:
            record = from_data(fields, _TYPES[fields["type"]])
            if not self._has_all_named_by(record):
                raise KeyError(fields["id"])
            self._append(record, fields)
        if self.current is None:
            raise KeyError(TaskVersion.__name__)

    def _has_all_named_by(self, record: Record) -> bool:
        if isinstance(record, Attempt):
            return all(file.content in self._contents for file in record.files if file.content)
        if isinstance(record, Grading):
            return record.version in self.versions and record.outcome in self._contents
        if isinstance(record, Decision):
            if record.subject == "score" and record.value is not None:
                return record.attempt in self.attempts and 0 <= float(record.value) <= record.out_of
            return record.attempt in self.attempts
        return True


def read_document(name: str, text: str | bytes, task: str) -> Any:
    """Return a results file's JSON data. Raise a UserError if it is not one, or another task's."""
    with refusing_damage(name):
        data = json.loads(text)
        if data["kind"] != KIND or data["format"] not in (1, 2):
            raise ValueError("another kind of file")
        if data["task"] != task:
            raise UserError(_OTHER_TASK.fill(name, data["task"], task))
    return data
