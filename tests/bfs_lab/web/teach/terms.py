"""A small task, its students' programs, and the platforms' files."""

from ...grader.uploading import write_folder, zipped

PROGRAM = """○整数型: total(整数型の配列: a)
  整数型: i, sum ← 0
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    sum ← sum ＋ a[i]
  endfor
  return sum"""
RIGHT = "def total(a):\n    sum = 0\n    for i in range(len(a)):\n        sum = sum + a[i]\n    return sum\n"
SLIP = RIGHT.replace("range(", "range(1, ")
CASES = "total({1, 2})\ntotal({5})\ntotal({3, 4, 5})\ntotal({0, 7})\n"
MOODLE = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)\n" + "".join(
    f"Participant {number},{name},Submitted for grading,,20.00,-\n"
    for number, name in enumerate(["Ann Aoki", "Ben Baba", "Cho Chiba", "Dai Doi", "Eri Endo"], 101)
)
CANVAS = (
    "Student,ID,SIS Login ID,Section,Week 2 (11),Week 3 (12)\n  Points Possible,,,,5,10.00\n"
    '"Aoki, Ann",101,ann,A,4.00,\n"Baba, Ben",102,ben,A,,\n'
)


def write_task(folder):
    return write_folder(folder / "week3", {"program.txt": PROGRAM, "cases.txt": CASES})


def moodle_zip(works):
    return zipped(
        {f"{who}_assignsubmission_file/{name}": text for (who, name), text in works.items()}
    )
