"""Align a translation with its source, and confirm a slip by mending it."""
