"""Independent solutions of the course's questions on sorting, stacks, queues and linked lists.

Each function is named after a question's folder. It draws an allowed input from `random`, and
returns a case together with the value that the case's last call must return.
"""

from .notation import notation


def insertion_sort(random):
    """Use Python's own sort."""
    data = _numbers(random, random.randint(1, 10), random.choice([6, 99]))
    return f"lineUp({notation(data)})", sorted(data)


def merge_sorted(random):
    """Join the two timetables, and sort the whole."""
    minutes = range(random.choice([6, 60]))
    a, b = (sorted(random.choices(minutes, k=random.randint(0, 6))) for _ in range(2))
    return f"merge({notation(a)}, {notation(b)})", sorted(a + b)


def bracket_match(random):
    """Strike out adjacent pairs until none is left."""
    text = ""
    for _ in range(random.randint(1, 5)):
        place = random.randint(0, len(text))
        text = text[:place] + random.choice(["()", "[]"]) + text[place:]
    if random.random() < 0.6:  # Random brackets seldom match, so spoil some that do.
        place = random.randrange(len(text))
        text = text[:place] + random.choice(["", *"()[]"]) + text[place + 1 :]
    left = text
    while "()" in left or "[]" in left:
        left = left.replace("()", "").replace("[]", "")
    return f"matched({notation(text)})", not left


def ring_queue(random):
    """Keep the orders in a plain list that never wraps round."""
    calls, waiting = [], []
    for number in _numbers(random, random.randint(0, 24), 99):
        if random.random() < 0.35:
            calls.append("dequeue()")
            waiting = waiting[1:]
        else:
            calls.append(f"enqueue({number})")
            waiting = [*waiting, number][:4]
    results = [*waiting, -1]
    takes = random.randint(1, len(results))
    return "; ".join(calls + ["dequeue()"] * takes), results[takes - 1]


def list_insert(random):
    """Sort the days without a linked list."""
    days = _numbers(random, random.randint(0, 10), random.choice([6, 31]))
    return "; ".join([*(f"insert({day})" for day in days), "days()"]), sorted(days)


def list_reverse(random):
    """Read the array backwards."""
    data = _numbers(random, random.randint(0, 10), 99)
    return f"wayBack({notation(data)})", data[::-1]


def _numbers(random, size, largest):
    return [random.randint(1, largest) for _ in range(size)]
