"""Figure 7's worst case against a plain BFS: python -m tests.benchmarks.exam"""

from .measure import against_plain_bfs, finish, report

if __name__ == "__main__":
    command = ["-m", "exam_ap_r7", "--start", "123/456/879"]
    (seconds, megabytes, output), plain = against_plain_bfs(7, *command)
    assert "移動方法がありません" in output
    print(f"unsolvable 3x3, whole command: {seconds:.2f} s")
    report("times the plain BFS", seconds / plain, at_most=10)
    report("peak MB", megabytes, at_most=300)
    finish()
