"""IPA's pseudocode notation (擬似言語): lexer, parser and evaluator. It knows no puzzle.

To run a program from Python, see `interpreter.Interpreter` and `library.Library`.
"""
