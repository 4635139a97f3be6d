"""Independent solutions of the course's questions on arrays, strings and searching.

Each function is named after a question's folder. It draws an allowed input from `random`, and
returns a case together with the value that the case's last call must return.
"""

import re
from collections import deque
from itertools import groupby, pairwise

from .notation import notation


def largest_gap(random):
    """Take the largest width of all the neighbouring pairs."""
    sales = random.choices(range(1, 100), k=random.randint(2, 10))
    return f"largestGap({notation(sales)})", max(max(two) - min(two) for two in pairwise(sales))


def rotate_array(random):
    """Use Python's own rotation."""
    order = random.choices(range(1, 100), k=random.randint(1, 8))
    weeks = random.randint(0, 9)
    rotated = deque(order)
    rotated.rotate(weeks)
    return f"rotate({notation(order)}, {weeks})", list(rotated)


def run_length(random):
    """Split the row into groups of one colour, and measure each."""
    beads = _letters(random, random.randint(1, 12), random.choice(["R", "RG", "RGB"]))
    runs = [f"{colour}{len(list(run))}" for colour, run in groupby(beads)]
    return f"encode({notation(beads)})", "".join(runs)


def text_search(random):
    """Search with a lookahead, which also finds the matches that overlap."""
    notes = random.choice(["CD", "CDE"])
    tune = _letters(random, random.randint(1, 12), notes)
    phrase = _letters(random, random.randint(1, 3), notes)
    starts = [match.start() + 1 for match in re.finditer(f"(?={phrase})", tune)]
    return f"findAll({notation(tune)}, {notation(phrase)})", starts


def binary_search(random):
    """Look for the ticket from the front."""
    tags = sorted(random.sample(range(1, 100), random.randint(1, 12)))
    ticket = random.choice([random.choice(tags), random.randint(1, 99)])
    return f"findTag({notation(tags)}, {ticket})", tags.index(ticket) + 1 if ticket in tags else -1


def first_at_least(random):
    """Count the boxes that are too small."""
    numbers = range(1, random.choice([7, 100]))
    sizes = sorted(random.choices(numbers, k=random.randint(1, 12)))
    need = random.choice(numbers)
    return f"firstFit({notation(sizes)}, {need})", sum(size < need for size in sizes) + 1


def _letters(random, size, alphabet):
    return "".join(random.choices(alphabet, k=size))
