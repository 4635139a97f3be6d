"""Studying the programs as they run: judging answers, traces, the search tree and the page."""
