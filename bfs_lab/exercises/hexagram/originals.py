"""The two ports, as the sources that students' ports are aligned with."""

from pathlib import Path

import hexagram_port

from ...grader.alignment.original import Original

# Lines that only spell out a C for, keep the time, print an empty line or clear what C has clear.
_INCIDENTAL = r"""\n *(i = 0|i \+= 1|return 0|printf\("\\n"\)|move\[0\] = 0|hash_table\[i\] = FALSE)$|(clock|時間).*$|already clear"""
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
    # By path, because importing a port sets up all its tables.
    for port in map(Path(hexagram_port.__file__).with_name, ("slide_star.py", "slide_star_max.py"))
)
