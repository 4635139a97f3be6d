"""Find the lines, declared names and blanks in a program pasted from an exam paper."""
