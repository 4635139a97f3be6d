"""The knight's solutions on all 4,096 pairs: python -m tests.benchmarks.knight"""

from knight_checkio import bidirectional, bitboard, formula, solution

from .measure import best_time, finish, report

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
MOVES = [f"{start}-{goal}" for start in SQUARES for goal in SQUARES]


def timed(module):
    return best_time(lambda: [*map(module.checkio, MOVES)], 7)


if __name__ == "__main__":
    blog, expected = timed(solution)
    print(f"blog: {blog * 1000:.1f} ms")
    ratios = []
    for module in (formula, bitboard, bidirectional):
        seconds, answers = timed(module)
        assert answers == expected
        ratios.append(blog / seconds)
        print(f"{module.__name__}: {seconds * 1000:.1f} ms, {ratios[-1]:.1f} times as quick")
    report("the fastest, times as quick", max(ratios), at_least=20)
    finish()
