"""Tell whether a task is still the one under which the saved marks were given."""

import hashlib
import json

from ..marks.model import Task
from .record_json import digest
from .saved import SavedResults


def version_of(task: Task, saved: SavedResults, basis: object, format_1_basis: object) -> str:
    """Return a digest of the weights and of `basis`: JSON data for all else that marks depend on.

    Format 1 hashed a `repr`, which also changes when we rename a class. Marks saved under such a
    digest keep it for as long as it matches.
    """
    weights = [(check.name, float(check.weight)) for check in task.checks]
    penalty = float(task.repair_penalty)
    description = repr((weights, penalty, (format_1_basis,)))
    format_1 = hashlib.sha256(description.encode()).hexdigest()[:16]
    if saved.current and saved.current.version == format_1:
        return format_1
    return digest(weights, penalty, json.dumps(basis, default=repr))
