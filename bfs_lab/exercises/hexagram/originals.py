"""Describe our two ports as the sources that students' ports are aligned with."""

from pathlib import Path

import hexagram_port

from ...grader.alignment.original import Original

# Lines that a student may leave out.
_INCIDENTAL = r"""(?x)
    \n\ * ( i\ =\ 0 | i\ \+=\ 1                           # the counter of a C for loop
          | return\ 0 | printf\("\\n"\)                   # main's result, an empty line
          | move\[0\]\ =\ 0 | hash_table\[i\]\ =\ FALSE   # setting what is already zero
          ) $
    | (clock|時間) .* $                                   # start = clock()
    | already\ clear                                      # a line that our comment marks so
"""
_LOOSE = r'clock|時間|Deviation|printf\("\\n"\)|return 0'
SLIDE_STAR, SLIDE_STAR_MAX = (
    Original(
        port,
        ("search", "main"),
        free=("print_board",),
        valued=("hash_value",),
        optional=_INCIDENTAL,
        loose=_LOOSE,
        guides=[Original(port, (), optional=_INCIDENTAL, loose=_LOOSE)],
    )
    for port in map(Path(hexagram_port.__file__).with_name, ("slide_star.py", "slide_star_max.py"))
)
