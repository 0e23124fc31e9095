import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from bot.basics import limits
from bot.basics.errors import Faults, Refusal
from bot.formats.fleets.reading import read_fleet
from bot.formats.fleets.template import template_xlsx

CLEAN = "name,mass,x,sensors,crack_crew,systems\nÉclair,60,-2.5,enhanced,yes,beam; PDS\n1701,8,,,no,\n"
SHIPS = [
    {
        "name": "Éclair",
        "mass": 60,
        "x": -2.5,
        "sensors": "enhanced",
        "crack_crew": True,
        "systems": ["beam", "PDS"],
    },
    {"name": "1701", "mass": 8, "crack_crew": False},
]
SEMICOLONS = 'name;mass;x;sensors;crack_crew;systems\nÉclair;60;-2,5;enhanced;x;"beam; PDS"\n1701;8,0;;;0;\n'
SHEET = "xl/worksheets/sheet1.xml"


def fields(fleet):
    return [ship.fields for ship in fleet.ships]


def read_csv(text):
    return read_fleet("fleet.csv", text.encode())


def workbook(*rows, merge=None, **other_sheets):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    if merge:
        book.active.merge_cells(merge)
    for title, sheet_rows in other_sheets.items():
        sheet = book.create_sheet(title)
        for row in sheet_rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def edited(data, part, old, new):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new) if name == part else source.read(name))
    return saved.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        SEMICOLONS,
        "sep=;\r\n" + SEMICOLONS,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("crack_crew", "Crack Crew").replace("mass", "MASS (t)").replace("name", "Ship"),
        CLEAN.replace("enhanced", " Enhanced").replace("yes", "TRUE").replace("-2.5", "−2.5"),
        CLEAN.replace("É", "E\u0301"),
        CLEAN.replace("beam; PDS", '"beam\nPDS"'),
        "Home fleet, spring, 2183\n\nName,Jo\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        "".join(f",{line},,\n" for line in CLEAN.splitlines()),
        CLEAN + CLEAN.splitlines()[0] + "\nTotal,68\n",
    ],
)
def test_text_as_people_save_it_reads_like_a_clean_file(text):
    assert fields(read_csv(text)) == SHIPS


def test_a_workbook_reads_like_a_clean_file():
    header = CLEAN.splitlines()[0].split(",")
    rows = [["Éclair", "60", -2.5, "ENHANCED", 1, "beam;PDS"], [], [1701, 8.0, None, " ", False]]
    assert fields(read_fleet("Fleet.XLSX", workbook(["Home fleet"], [], header, *rows))) == SHIPS


def test_every_fault_comes_in_one_refusal_with_its_row():
    with pytest.raises(Faults) as refusal:
        read_csv("name,mass,sensors,rows_lost\nA,heavy,enhnced,\n\n,5,,\na,6,,\nB,,,5\nC,1,5,basic,0\n")
    expected = [
        "Row 2 (A): `mass` must be a number",
        "Did you mean **enhanced**?",
        "Row 4: `name` is missing",
        "Row 5 (a): the name “a” is already used by row 2",
        "Row 6 (B): `mass` is missing",
        "Row 6 (B): `rows_lost` is 5",
        "Row 7 (C): `sensors`",
        "Row 7 (C): `rows_lost`",
        "Row 7 (C): it has more cells than the header",
    ]
    for fault, words in zip(refusal.value.faults, expected, strict=True):
        assert words in fault


@pytest.mark.parametrize("typed", ["1.234", "1,234", "-12.500"])
def test_an_ambiguous_number_is_not_guessed(typed):
    with pytest.raises(Faults, match=r"Row 2.*thousands or decimals"):
        read_csv(f"name;mass;x\nA;1;{typed}")


@pytest.mark.parametrize(
    ("typed", "value"), [("0,125", 0.125), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1\xa0234", 1234)]
)
def test_a_number_with_one_reading_is_taken(typed, value):
    assert fields(read_csv(f"name;mass;x\nA;1;{typed}"))[0]["x"] == value


def test_count_makes_numbered_copies_and_sides_keep_names_apart():
    fleet = read_csv("side,name,mass,count\nRed,Wasp,6,2\nBlue,Wasp 1,6,1\n")
    assert [(ship["side"], ship["name"]) for ship in fields(fleet)] == [
        ("Red", "Wasp 1"),
        ("Red", "Wasp 2"),
        ("Blue", "Wasp 1"),
    ]


def test_notes_name_ignored_columns_skipped_rows_and_defaults():
    notes = "\n".join(read_csv("name,mass,sensor,Motto,thrust,points\nA,1,superior,9,\nB,1,,,2\n,,,12,,40\n").notes)
    assert "“sensor” was ignored. Did you mean **sensors**?" in notes
    assert "Columns ignored: “Motto”" in notes
    assert "no ship: 4." in notes
    assert "`thrust` 4 (1 ship), `sensors` basic" in notes


@pytest.mark.parametrize("name", ["=1+1", "@everyone", "**x**"])
def test_a_name_stays_text(name):
    assert fields(read_csv(f"name,mass\n{name},1"))[0]["name"] == name
    ship = read_fleet("a.xlsx", workbook(["name", "mass"], [name, 1])).ships[0]
    assert ship.fields["name"] == name
    assert "@e" not in ship.where
    assert "**" not in ship.where


def test_a_formula_gives_its_saved_result_or_a_fault():
    data = workbook(["name", "mass"], ["A", "=2*30"])
    with pytest.raises(Faults, match=r"Row 2 \(A\): `mass` is the formula"):
        read_fleet("a.xlsx", data)
    assert fields(read_fleet("a.xlsx", edited(data, SHEET, b"<v />", b"<v>60</v>")))[0]["mass"] == 60


@pytest.mark.parametrize(("cell", "cause"), [(datetime(2020, 5, 1), "as a date"), ("#REF!", "the error")])
def test_a_mangled_cell_is_a_fault(cell, cause):
    with pytest.raises(Faults, match=cause):
        read_fleet("a.xlsx", workbook(["name", "mass", "class"], ["A", 1, cell]))


def test_a_cell_merged_downwards_counts_for_each_row():
    data = workbook(["side", "name", "mass"], ["Red", "A", 1], [None, "B", 1], merge="A2:A3")
    assert [ship["side"] for ship in fields(read_fleet("a.xlsx", data))] == ["Red", "Red"]


def test_a_sheet_is_picked_when_several_hold_ships():
    data = workbook(["Notes"], Home=[["name", "mass"], ["A", 1]], Away=[["name", "mass"], ["B", 2]])
    with pytest.raises(Refusal, match=r"\*\*Home\*\* or \*\*Away\*\*"):
        read_fleet("a.xlsx", data)
    assert fields(read_fleet("a.xlsx", data, "away")) == [{"name": "B", "mass": 2}]


def test_absurd_dimensions_and_far_cells_cost_nothing():
    data = edited(workbook(["name", "mass"], ["A", 1]), SHEET, b'"A1:B2"', b'"A1:XFD1048576"')
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    fleet = read_fleet("a.xlsx", edited(data, SHEET, b"</sheetData>", far))
    assert fields(fleet) == [{"name": "A", "mass": 1}]
    assert "1048576" in fleet.notes[0]


@pytest.mark.parametrize(
    ("part", "filler", "times", "cause"),
    [
        (SHEET, b" ", limits.UNPACKED_BYTES, "50 MiB"),
        (SHEET, b" ", 2 * limits.MIB, "far more"),
        (SHEET, b"<row/>", 1_000_000, "far more"),
        (SHEET, b"<!--" + (b" " * 999 + b"<") * 2000 + b"-->", 1, "far more"),
        (SHEET, b'<row r="999999999999"/>', 1, "far more"),
        ("xl/styles.xml", b"<xf/>", 200_000, "far more"),
        ("xl/workbook.xml", b"a", 9 * limits.MIB, "far more"),
    ],
    ids=["unpacked", "long text", "rows", "long comment", "far row", "styles", "other bytes"],
)
def test_a_workbook_that_unpacks_hugely_is_refused(part, filler, times, cause):
    end = {SHEET: b"</sheetData>", "xl/styles.xml": b"</cellXfs>"}.get(part, b"</sheets>")
    with pytest.raises(Refusal, match=cause):
        read_fleet("a.xlsx", edited(workbook(["name", "mass"]), part, end, filler * times + end))


def test_xml_entities_are_refused():
    entity = b'<!DOCTYPE a [<!ENTITY e "x">]><worksheet'
    with pytest.raises(Refusal, match="cannot be read"):
        read_fleet("a.xlsx", edited(workbook(["name", "mass"], ["A", 1]), SHEET, b"<worksheet", entity))


REFUSED = [
    ("a.csv", CLEAN.encode("cp1252"), "CSV UTF-8"),
    ("a.txt", CLEAN.encode("utf-16"), "CSV UTF-8"),
    ("a.xls", b"x", r"\.xlsx"),
    ("a.ods", b"x", r"\.xlsx"),
    ("a.pdf", b"x", r"\.csv"),
    ("a.xlsx", CLEAN.encode(), "not an Excel workbook.*password"),
    ("a.csv", b"", "empty"),
    ("a.csv", b"name,mass\n", "no ships"),
    ("a.csv", b"A,60\n", "no header"),
    ("a.csv", b"name;mas\nA;1", r"no `mass` column.*\*\*mass\*\*"),
    ("a.csv", b"name,mass,Mass\nA,1,2", "columns B and C"),
    ("a.csv", b'name,mass\n"A,1\n"B",2\n', "Row 2 has a double quote"),
    ("a.csv", b'name,mass,class\nA,1,"x\nB,2,y\n', "Row 2 has a double quote"),
    ("a.csv", b"name,mass,count\nA,1,999999999999", "300 a side"),
    ("a.csv", b"side,name,mass,count\n" + b"".join(b"%d,A,1,300\n" % n for n in range(9)), "2,400"),
    ("a.csv", b"x" * (limits.UPLOAD_BYTES + 1), "2 MiB"),
]


@pytest.mark.parametrize(("filename", "data", "cause"), REFUSED, ids=[case[2] for case in REFUSED])
def test_a_refusal_names_its_cause(filename, data, cause):
    with pytest.raises(Refusal, match=cause):
        read_fleet(filename, data)


def test_the_template_holds_no_clock_time():
    with zipfile.ZipFile(io.BytesIO(template_xlsx())) as archive:
        assert {part.date_time for part in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        assert archive.read("docProps/core.xml").count(b"2000-01-01T00:00:00Z") == 2
