"""The shortest Knight's path: a breadth-first search, after the blog summer_tree_home."""


def checkio(move: str) -> int:
    """The fewest knight moves between two squares, given like "b1-d5"."""

    def parse(text: str) -> "tuple[tuple[int, int], tuple[int, int]]":
        files, ranks = "abcdefgh", "12345678"
        first = files.index(text[0]), ranks.index(text[1])
        second = files.index(text[3]), ranks.index(text[4])
        return first, second

    def get_next_positions(square: "tuple[int, int]") -> "list[tuple[int, int]]":
        jumps = [(-1, -2), (-2, -1), (-1, 2), (-2, 1), (1, -2), (2, -1), (1, 2), (2, 1)]
        landings = [(square[0] + across, square[1] + up) for across, up in jumps]
        return [(file, rank) for file, rank in landings if 0 <= file < 8 and 0 <= rank < 8]

    def get_path() -> "list[tuple[int, int]]":
        """The squares that the knight left, last first: one for each move."""
        path = []
        square = goal
        while square != start:
            square = visited[square]
            path.append(square)
        return path

    start, goal = parse(move)
    # Each square reached, and the square that it was reached from. The start is not entered, so
    # it joins the queue a second time; get_path stops at it, and no harm is done.
    visited: "dict[tuple[int, int], tuple[int, int]]" = {}
    queue = [start]
    while queue:
        current = queue.pop(0)
        if current == goal:
            return len(get_path())
        for landing in get_next_positions(current):
            if landing not in visited:
                visited[landing] = current
                queue.append(landing)
    return 0  # a knight reaches every square, so the queue never runs out first


if __name__ == "__main__":
    assert checkio("b1-d5") == 2
    assert checkio("a6-b8") == 1
    assert checkio("h1-g2") == 4
    assert checkio("h8-d7") == 3
    assert checkio("a1-h8") == 6
    print("All five examples pass.")
