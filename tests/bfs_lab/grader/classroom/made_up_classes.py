"""Make up classes whose truth is known, and write their work as each platform would."""

import csv
import io
from typing import NamedTuple

from ..uploading import zipped

FAMILY = ["Aoki", "Baba", "Chiba", "Lee", "O'Neil", "Sato", "山田", "林"]
GIVEN = ["Ann", "Ben", "Ken", "Mika", "Kami", "Yui", "太郎", "花"]
FILES = ["number", "number_tag", "number_name", "name", "name_date", "code_name", "class_folders"]
PLATFORMS = ["moodle", "canvas", "blackboard", "teams", "manaba", "gradescope", "uploads"]
FORMS = ["form_address", "form_number", "form_seat", "form_name"]
LAYOUTS = FILES + PLATFORMS + FORMS
ONLY_NAMES = ["name", "name_date", "code_name", "teams", "uploads", "form_name"]


class Pupil(NamedTuple):
    given: str
    family: str
    number: str
    id: int
    section: str
    seat: int

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def login(self):
        return f"u{self.id}_lee"

    @property
    def address(self):
        return f"{self.login}@example.test"


class Work(NamedTuple):
    serial: int  # Later work has a higher one, and it is written in the work itself.
    authors: tuple
    typed: str  # The student number that the author typed, which may be another student's.


def make_class(rng, has_namesakes):
    names = rng.sample([(given, family) for given in GIVEN for family in FAMILY], rng.randint(4, 9))
    if has_namesakes:
        names[1] = names[0]  # Neighbours in this list are in different classes.
    ids = rng.sample(range(101, 999), len(names))
    return [
        Pupil(*name, str(2451001 + n), ids[n], f"{n % 2 + 1}組", n // 2 + 1)
        for n, name in enumerate(names)
    ]


def make_runs(rng, pupils, layout, has_typos):
    """Return the work of two to four runs. Some students hand in again, and some never do."""
    teams = [(pupil,) for pupil in pupils]
    if layout == "gradescope":
        teams[-2:] = [tuple(pupils[-2:])]
    runs, serial = [], 0
    for _ in range(rng.randint(2, 4)):
        runs.append([])
        for team in rng.sample(teams, rng.randint(1, len(teams))):
            typist = rng.choice(pupils) if has_typos and rng.random() < 0.25 else team[0]
            runs[-1].append(Work(serial := serial + 1, team, typist.number))
    return runs


def table(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def roster_of(rng, pupils, layout):
    """Write the platform's own sheet, or a list with its columns in any order and case."""
    if layout == "moodle":
        rows = [[f"Participant {p.id}", p.name, p.number] for p in pupils]
        return table([["Identifier", "Full name", "ID number"], *rows])
    if layout == "canvas":
        rows = [["Student", "ID", "SIS User ID", "Section"]]
        rows += [[f"{p.family}, {p.given}", f"{p.id}.0", p.number, p.section] for p in pupils]
    else:
        rows = [["Last name", "First name", "Student number", "Username", "Email", "Class", "Seat"]]
        rows += [
            [p.family, p.given, p.number, p.login, p.address, p.section, p.seat] for p in pupils
        ]
    rows[0] = [*map(rng.choice([str, str.upper, str.lower]), rows[0])]
    order = rng.sample(range(len(rows[0])), len(rows[0]))
    return table([[row[column] for column in order] for row in rows])


def program(work):
    return f"def f(n):\n    return n if n <= {work.serial} else 0  # {work.serial}\n"


def download_of(works, layout, day):
    files, metadata = {}, ""
    for work in works:
        p, file_id = work.authors[0], 9000 + work.serial
        sortable = "".join(filter(str.isalpha, (p.family + p.given).lower()))
        path = {
            "number": f"{p.number}.py",
            "number_tag": f"{p.number}_{['kadai3', 'kadai3_v2', '20260415'][day % 3]}.py",
            "number_name": f"{work.typed}_{p.given}_{p.family}_gcd.py",
            "name": f"{p.name}.py",
            "name_date": f"{p.name}_260415.py",
            "code_name": f"CS10101_{p.name}.py",
            "class_folders": f"{p.section}/{p.name}.py",
            "moodle": f"{p.name}_{p.id}_assignsubmission_file/a.py",
            "canvas": f"{sortable}_{p.id}_{file_id}_a.py",
            "blackboard": f"Week_3_{p.login}_attempt_2026-04-1{day}-10-00-00_a.py",
            "teams": f"Submitted files/{p.name}/Week 3/Version {day + 1}/a.py",
            "manaba": f"{p.number}@u{p.id}/a.py",
            "gradescope": f"submission_{file_id}/a.py",
            "uploads": f"Q (File responses)/a - {p.name}.py",
        }[layout]
        if path in files:  # A namesake came first.
            path = path.replace(".py", "(1).py")
        files[path] = program(work)
        metadata += f"submission_{file_id}:\n  :submitters:\n"
        metadata += "".join(f"  - :name: {a.name}\n    :sid: '{a.number}'\n" for a in work.authors)
    extra = {"gradescope": {"submission_metadata.yml": metadata}, "manaba": {"reportlist.xlsx": ""}}
    return zipped(files | extra.get(layout, {}))


def form_of(works, layout, answer=lambda work: work.serial):
    columns = {
        "form_address": ["Email address", "Student number"],
        "form_number": ["Student number", "Name"],
        "form_seat": ["組", "出席番号", "Name"],
        "form_name": ["Name"],
    }[layout]
    rows = [["Timestamp", *columns, "イ"]]
    for work in works:
        p = work.authors[0]
        cells = {"Email address": p.address, "Student number": work.typed, "Name": p.name}
        cells |= {"組": p.section, "出席番号": p.seat}
        time = f"2026/04/01 10:{work.serial:02}:00"
        rows.append([time, *map(cells.get, columns), answer(work)])
    return table(rows)
