"""Explain any question: its statement, and for each blank the notes, the answer and an example."""

from ..judge.judge import Judge
from ..questions.notes import Note, Notes
from ..text.language import Text, same
from .hints import reason_for


def explanations(judge: Judge, labels: list[str]) -> Notes:
    """Explain these labels. The empty label stands for the overview."""
    question, notes = judge.question, {}
    for label in labels:
        note = question.notes.get(
            label, Note(same(label) if label else Text("問題", "The question"))
        )
        parts = [question.shown_statement]
        if label:
            answer = Text("答えは `{}` です。", "The answer is `{}`.").fill(question.key[label])
            parts = [answer, reason_for(judge, label)]
        text = Text(
            *("\n\n".join(filter(None, version)) for version in zip(*parts, note.text, strict=True))
        )
        if text.ja:
            notes[label] = note._replace(text=text)
    return notes
