"""The Japanese that papers add to the notation: its words, its patterns and their meanings."""
