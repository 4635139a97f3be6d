"""Read questions from pasted text and from task folders, read answer sheets, and test choices.

"Prose" is the part of a question that is neither its program nor its choices.
"""
