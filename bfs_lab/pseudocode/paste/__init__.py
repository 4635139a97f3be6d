"""From pasted text to lines, declared names and blanks."""
