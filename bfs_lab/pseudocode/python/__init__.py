"""Translate the notation into Python, line for line. Start reading at `translation.translate`."""
