"""Independent solutions of the course's questions on trees, graphs, recursion, tables and bits.

Each function is named after a question's folder. It draws an allowed input from `random`, and
returns a case together with the value that the case's last call must return.
"""

from itertools import combinations, compress, product

from .notation import notation

# The star is two triangles, and three more lines cross at its centre.
STAR_LINES = [
    (1, 3, 6, 9),
    (1, 4, 8, 12),
    (9, 10, 11, 12),
    (2, 3, 4, 5),
    (2, 6, 10, 13),
    (5, 8, 11, 13),
    (3, 7, 11),
    (4, 7, 10),
    (6, 7, 8),
]


def search_tree(random):
    """Sort the distinct numbers without a tree."""
    data = _numbers(random, random.randint(0, 10), random.choice([6, 99]))
    return f"bookList({notation(data)})", sorted(set(data))


def tree_depth(random):
    """Climb from every folder, and keep the longest climb that passes the chosen one."""
    size = random.randint(1, 10)
    parent = [0] + [random.randint(1, child - 1) for child in range(2, size + 1)]
    top = random.choice([1, random.randint(1, size)])
    lengths = []
    for folder in range(1, size + 1):
        path = [folder]
        while path[-1] > top:
            path.append(parent[path[-1] - 1])
        if path[-1] == top:
            lengths.append(len(path))
    return f"depth({notation(parent)}, {top})", max(lengths)


def heap_insert(random):
    """Keep the deadlines in a plain list, and search it for the smallest."""
    calls, waiting = [], []
    for deadline in _numbers(random, random.randint(1, 14), random.choice([6, 99])):
        if waiting and random.random() < 0.3:
            calls.append("take()")
            waiting.remove(min(waiting))
        calls.append(f"insert({deadline})")
        waiting.append(deadline)
    takes = random.randint(1, len(waiting))
    return "; ".join(calls + ["take()"] * takes), sorted(waiting)[takes - 1]


def hash_table(random):
    """Give each distinct parcel the free box that is nearest after its own."""
    size = random.randint(1, 12)
    keys = _numbers(random, random.randint(0, size), random.choice([15, 99]))
    boxes = [0] * size
    for key in dict.fromkeys(keys):
        free = [((index - key) % size, index) for index in range(size) if not boxes[index]]
        boxes[min(free)[1]] = key
    return f"store({notation(keys)}, {size})", boxes


def components(random):
    """Merge the labels of the two groups that each bridge joins."""
    size = random.randint(1, 7)
    bridge = [[0] * size for _ in range(size)]
    labels = list(range(size))
    for one, other in combinations(range(size), 2):
        if random.random() < 0.25:
            bridge[one][other] = bridge[other][one] = 1
            labels = [labels[one] if label == labels[other] else label for label in labels]
    return f"groups({notation(bridge)})", len(set(labels))


def knight_moves(random):
    """Tell a knight's move by its length, instead of by a table of jumps."""
    side = random.randint(3, 5)
    squares = list(product(range(1, side + 1), repeat=2))
    start, goal = random.choice(squares), random.choice(squares)

    def jumps(square):
        return [(r, c) for r, c in squares if (r - square[0]) ** 2 + (c - square[1]) ** 2 == 5]

    return f"knight{(side, *start, *goal)}", _fewest_moves(start, goal, jumps)


def hexagram_search(random):
    """Search from the start only, with links taken from the star's straight lines."""
    start, goal = (tuple(random.sample(range(1, 14), 2)) for _ in range(2))
    return f"solve{(*start, *goal)}", _fewest_moves(start, goal, _slides)


def fast_power(random):
    """Use Python's own power."""
    base, exponent = random.randint(1, 9), random.randint(0, 15)
    return f"power({base}, {exponent})", base**exponent


def subset_count(random):
    """Add up every subset."""
    weights = _numbers(random, random.randint(0, 7), 6)
    target = random.randint(0, sum(weights) + 1)
    totals = [sum(subset) for subset in _subsets(weights)]
    return f"ways({notation(weights)}, {target})", totals.count(target)


def coin_change(random):
    """Search for a shortest path from 0 points to the amount."""
    coins = _numbers(random, random.randint(1, 5), 9)
    amount = random.randint(1, 20)

    def one_more(total):
        return [total + coin for coin in coins if total + coin <= amount]

    return f"fewest({notation(coins)}, {amount})", _fewest_moves(0, amount, one_more)


def knapsack(random):
    """Try every choice of items."""
    size = random.randint(1, 5)
    weights, values = _numbers(random, size, 6), _numbers(random, size, 20)
    limit = random.randint(0, 12)
    best = max(
        sum(values[item] for item in items)
        for items in _subsets(range(size))
        if sum(weights[item] for item in items) <= limit
    )
    return f"pack({notation(weights)}, {notation(values)}, {limit})", best


def bit_parity(random):
    """Count the 1s in the reading's binary digits."""
    reading = random.randrange(128)
    digits = f"{reading:08b}"
    return f"addParity({digits})", reading + 128 * (digits.count("1") % 2)


def _numbers(random, size, largest):
    return [random.randint(1, largest) for _ in range(size)]


def _subsets(items):
    return [list(compress(items, chosen)) for chosen in product([0, 1], repeat=len(items))]


def _slides(position):
    empty, black = position
    for line in STAR_LINES:
        for cell in line:
            if empty in line and abs(line.index(cell) - line.index(empty)) == 1:
                yield cell, empty if cell == black else black


def _fewest_moves(start, goal, neighbours):
    """Grow the set of reached states by one move at a time. Return -1 if it stops growing."""
    reached, moves = {start}, 0
    while goal not in reached:
        grown = reached.union(*map(neighbours, reached))
        if grown == reached:
            return -1
        reached, moves = grown, moves + 1
    return moves
