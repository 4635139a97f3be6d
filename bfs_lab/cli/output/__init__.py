"""Print results and messages, and write files."""
