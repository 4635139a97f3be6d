"""Compare a run that uses the user's answers with the run that uses the official answers."""

from ..text.language import Text
from .notes import describe_step
from .steps import Trace


def compare_runs(trace: Trace, official: Trace) -> None:
    """Record in `trace` where the runs first differ. `official.title` names the official answers."""
    pairs = enumerate(zip(trace.steps, official.steps, strict=False), 1)
    number = next((number for number, (ours, theirs) in pairs if ours != theirs), None)
    if number is None:
        same_so_far = Text(
            "ここまでの動きは、{}と同じです。", "So far, this run is the same as the run with {}."
        )
        trace.comparison = same_so_far.fill(official.title)
        return
    ours, theirs = (
        {name: value for step in run.steps[:number] for name, value in step.changes.items()}
        for run in (trace, official)
    )
    different = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    steps = [
        run.steps[number - 1]._replace(changes={name: values.get(name, "") for name in different})
        for run, values in ((trace, ours), (official, theirs))
    ]
    trace.official, trace.diverges_at = official, number
    trace.comparison = Text(
        "ステップ {1:,}（{2} 行目）で初めて{0}と動きが変わります。あなたの解答: {3} ／ {0}: {4}",
        "The two runs first differ at step {1:,} (line {2}). Your answers: {3} / {0}: {4}",
    ).fill(official.title, number, steps[0].line, *map(describe_step, steps))
