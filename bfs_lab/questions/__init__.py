"""Read questions from pasted text and from task folders, and read answer sheets.

"Prose" is the part of a question that is neither its program nor its choices.
"""
