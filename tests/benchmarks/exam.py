"""Figure 7's worst case against a plain BFS: python -m tests.benchmarks.exam"""

from .measure import finish, measure_command, plain_bfs_seconds, report

if __name__ == "__main__":
    plain = plain_bfs_seconds()
    runs = [measure_command("-m", "exam_ap_r7", "--start", "123/456/879") for _ in range(3)]
    seconds, megabytes, output = min(runs)
    assert "移動方法がありません" in output
    print(f"unsolvable 3x3, whole command: {seconds:.2f} s")
    report("times the plain BFS", seconds / plain, at_most=10)
    report("peak MB", megabytes, at_most=300)
    finish()
