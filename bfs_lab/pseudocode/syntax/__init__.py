"""Tokens, parsers, the syntax tree and its printer."""
