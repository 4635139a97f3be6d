import io
import zipfile

import openpyxl
import pytest

from bfs_lab.text.errors import LimitError
from bfs_lab.text.sheets import find_header_row, read_table

TABLE = [["student number", "name"], ["2401001", "Ann"], ["2401002", "Max"]]
OLD = [TABLE[0], ["2301001", "Old One"]]


def workbook(*sheets, hidden=None, active=0):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if number == hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.active = active
    book.save(content)
    return content.getvalue()


def zipped(text):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("r.csv", text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("first", "options"),
    [
        (OLD, {"hidden": 0, "active": 1}),
        (OLD, {"active": 1}),
        ([["Programming I"], ["Name", "Dr Sato"], ["Term", "Spring"]], {}),
        ([], {}),
    ],
)
def test_the_visible_table_is_read(first, options):
    assert read_table("r", workbook(first, TABLE, **options)).rows == TABLE


@pytest.mark.parametrize("totals", ["Total,2", ",Class average\nMax,9", "合計,2名", "計 2 名,"])
def test_totals_are_set_aside(totals):
    sheet = read_table("r", f"name,score\nAnn,1\nMax,2\n{totals}\n")
    assert [row[0] for row in sheet.rows if row] == ["name", "Ann", "Max"]
    assert sheet.all_rows()[3:] == [line.split(",") for line in totals.split("\n")]


def test_a_student_with_a_number_is_never_a_total():
    assert read_table("r", "name,id\nSum,2401001").rows[1] == ["Sum", "2401001"]


def test_titles_decide_neither_the_delimiter_nor_the_header():
    rows = read_table("r", "Week 3, A\nRoom 1, east\nName;Sato, Dr\nid;name\n1;Aoki, Ann").rows
    assert (find_header_row(rows, "id|name", -1), rows[-1]) == (3, ["1", "Aoki, Ann"])


@pytest.mark.parametrize("pack", [str, zipped])
def test_reading_stops_at_the_first_row_too_many(pack):
    rows = "name\n" + "a\n" * 19_999
    assert len(read_table("r", pack(rows + ",\n" * 9)).rows) == 20_000
    with pytest.raises(LimitError, match="20,000 rows"):
        read_table("r", pack(rows + 'b\n"what follows" is not CSV'))


def test_a_large_file_is_judged_by_its_opening_first(monkeypatch):
    monkeypatch.setattr("bfs_lab.text.sheets._OPENING_BYTES", 50_000)
    with pytest.raises(LimitError):
        read_table("r", "a\n" * 30_000 + "\0")
    assert read_table("r", 'name\n"' + "a\n" * 30_000 + '"').rows[1] == ["a\n" * 30_000]


def test_a_long_workbook_is_refused_before_it_is_loaded(monkeypatch):
    monkeypatch.setattr("bfs_lab.text.sheets._MOST_ROWS", 2)
    monkeypatch.delattr("openpyxl.load_workbook")
    with pytest.raises(LimitError, match="2 rows"):
        read_table("r", workbook(TABLE))


def test_a_workbook_s_percentages_are_read_as_shown():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "score"], ["Ann", 0.8], ["Ben", 1]):
        book.active.append(row)
    book.active["B2"].number_format = book.active["B3"].number_format = "0%"
    book.save(content)
    assert read_table("o.xlsx", content.getvalue()).rows[1:] == [["Ann", "80%"], ["Ben", "100%"]]
