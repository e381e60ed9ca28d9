"""Table files as people really save them."""

import csv
import io
import re
import zipfile
from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from engine.core.state import Refusal
from shipyard.models import CannonRow, HullRow, ModificationRow, PriceRow
from tables.models.kinds import ROLL_KINDS, ROW_KINDS
from tables.spreadsheets.cells import as_text, from_text
from tables.spreadsheets.editable import find_table
from tables.spreadsheets.exporting import export_table
from tables.spreadsheets.files import grids
from tables.spreadsheets.importing import default_sheet, plan_import
from tables.spreadsheets.sheets import read_sheet
from tests.tables.support import everything, take_in

pytestmark = pytest.mark.django_db

HEAD = "key,name,price,cargo"
ROW = 'tiny-sloop,"Sloop, Bermuda",8500,1.5'
NAMES = [
    "Patch 'em Up",
    "Rowboat/Jollyboat",
    "Señora de Atocha",
    "<b>Bold</b>",
    "=1+1",
    "'=1",
    "007",
]


def refusal(key, content, name="table.csv"):
    before = everything()
    with pytest.raises(Refusal) as raised:
        take_in(key, content, name)
    assert everything() == before
    return str(raised.value)


def workbook(*rows, change=lambda book: None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        f"{HEAD}\n{ROW}",
        f"{HEAD}\n{ROW}\n\n",
        f"\ufeff{HEAD}\r\n{ROW}\r\n",
        f"{HEAD}\r{ROW}\r",
        f"Hulls of the Spanish Main,,,\n\n{HEAD}\n,,,\n{ROW}\n{HEAD}",
        f"{HEAD.upper()},,\n{ROW},,",
        'Cargo (tons), Price ($), Name, Key\n1.50, "$8,500", "Sloop, Bermuda", Tiny-Sloop',
        "sep=;\nkey;name;price;cargo\ntiny-sloop;Sloop, Bermuda;8 500 $;1,5",
        "key;name;price;cargo\ntiny-sloop;Sloop, Bermuda;$8,500;1,5",
        "key\tname\tprice\tcargo\ntiny-sloop\tSloop, Bermuda\t8500.00\t1.5",
        f'{HEAD}\ntiny-sloop,"Sloop, Bermuda",8.50E+03,1.500000e+00',
        f"{HEAD},Who typed it\n{ROW},Anne",
    ],
)
def test_an_untidy_file_reads_as_a_clean_one(content):
    assert str(take_in("hulls", content)) == "1 row changed"
    hull = HullRow.objects.get(key="tiny-sloop")
    assert (hull.name, hull.price, hull.cargo) == ("Sloop, Bermuda", 8500, Decimal("1.5"))
    assert hull.max_guns == 12


WESTERN = ["Galeón", "Widow’s", "“Cog”", "é", "ÉÉ", "€5", "Kraweel™", "½ galley", "Cog – big"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", WESTERN)
def test_a_short_file_reads_alike_however_windows_saved_it(name, encoding):
    take_in("hulls", f"key,name\r\ncog,{name}".encode(encoding))
    assert HullRow.objects.get(key="cog").name == name


def test_one_accent_at_the_end_of_a_long_windows_file_is_read():
    content = export_table(find_table("hulls"), "csv").decode("utf-8-sig")
    last = HullRow.objects.last()
    content = content.replace(f"\n{last.key},{last.name},", f"\n{last.key},Galeón,")
    assert str(take_in("hulls", content.encode("cp1252"))) == "1 row changed and 31 rows unchanged"
    assert HullRow.objects.last().name == "Galeón"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff"), min_size=1))
@example("Galeón, charset=cp1252")
@example("Ладья ⚓")
def test_utf_8_is_never_read_as_anything_else(text):
    for encoding in ("utf-8", "utf-8-sig"):
        quoted = f'"x{text.replace(chr(34), chr(34) * 2)}"'.encode(encoding)
        assert list(grids(io.BytesIO(quoted), "csv")[0]) == [[f"x{text}"]]


def test_a_comma_before_three_digits_marks_thousands():
    take_in("hulls", "key;cargo\ncog;1,190")
    assert HullRow.objects.get(key="cog").cargo == 1190


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "cog;1,5\nsloop;1,190",
            "Row 4, cargo: this file has decimal commas, so “1,190” is unclear",
        ),
        ("cog;1.190", "Row 3, cargo: Give 2 decimal places at most, not 1.190."),
        ("cog;12\n\nsloop;lots", "Row 5, cargo: “lots” is not a number."),
        ("cog;NaN", "Row 3, cargo: “NaN” is not a number."),
        ("cog;$12", "Row 3, cargo: “$12” is not a number."),
        ("cog;-1", "Row 3, cargo: -1 is below the least allowed, 0."),
        ("cog;", "Row 3, cargo: The cell is empty."),
        ("cog;12\nCOG;13", "Row 4, key: An earlier row has “cog” too."),
        ("cog;12;5", "Row 3: “5” lies beyond the last column."),
        ("junk;12", "Row 3: A new row needs a column for name, family, price"),
        ("", "no rows under it"),
    ],
)
def test_a_fault_is_named_by_row_and_column_and_nothing_is_saved(rows, message):
    assert message in refusal("hulls", f"My hulls\nkey;cargo\n{rows}")


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "a.csv", "No header row was found. The columns are key, name, family"),
        ("key,carggo,name\ncog,1,Cog", "a.csv", "“carggo” is not a column. Is it cargo?"),
        ("key,cargo,Cargo\ncog,1,2", "a.csv", "two columns are headed cargo"),
        ("price,cargo\n1,2", "a.csv", "needs a column for key or name"),
        (b"key,name\ncog,\x81\x8d", "a.csv", "cannot be read as text"),
        ("key,name\ncog," + "x" * 200_000, "a.csv", "Line 2 cannot be read as CSV"),
        ("key,name\n" + "cog,Cog\n" * 5001, "a.csv", "over 5,000 rows"),
        ("key,name\n" + " " * 2**21, "a.csv", "over 2 MB"),
        ("key,name\ncog,Cog", "a.xlsx", "cannot be read as an XLSX workbook"),
        ("key,name\ncog,Cog", "a.ods", "must end in .csv or .xlsx"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_file_that_is_no_table_is_refused(content, name, message):
    assert message in refusal("hulls", content, name)


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ('key,note\ncog,"Old\nsloop,New', 2),
        ('key,note\ncog,"Old\nsloop,"New"\n', 2),
        ('key;note\r\ncog;"Old\r\nsloop;"New\r\n', 2),
        ('key,price,Who typed it\ncog,5,"Anne\nsloop,6,Anne', 2),
        ('key,name,note\ncog,Cog,"Two\nlines"\nsloop,"Sloop,New', 3),
        ('key,price,"note\ncog,5,Old', 1),
    ],
)
def test_a_quote_left_open_does_not_swallow_the_rows_after_it(content, row):
    assert f"Row {row}: A cell that begins with a double quote" in refusal("hulls", content)


@pytest.mark.parametrize("mark", ",;\t|")
def test_sound_quotes_are_read_whatever_divides_the_cells(mark):
    content = 'note,key,name\n"Two\nlines",cog,12" cog\nOld,sloop,"Sloop" \n'.replace(",", mark)
    sheet = read_sheet(io.BytesIO(content.encode()), "a.csv", ["key", "name", "note", "price"])
    assert sheet.rows == {2: ("Two\nlines", "cog", '12" cog'), 3: ("Old", "sloop", "Sloop")}


def test_a_workbook_that_unpacks_hugely_is_refused_unread():
    file = io.BytesIO(workbook(["key", "name"], ["cog", "Cog"]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b"0" * 30_000_000)
    assert "unpacks to over 24 MB" in refusal("hulls", file.getvalue(), "a.xlsx")


def test_a_workbook_is_read_as_its_author_saw_it():
    def dress(book):
        book.active["B3"].number_format = "0%"
        book.create_sheet("Read me", 0).append(["Figures for the spring campaign"])

    content = workbook(["Fittings"], ["Name", "Price percent"], ["ram", 1], change=dress)
    take_in("modifications", content, "a.XLSX")
    assert ModificationRow.objects.get(key="ram").price_percent == 100


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["key", "rowed"], ["cog", "=2*2"]], "Row 2, rowed: Cell B2 is a formula with no saved"),
        ([["key", "note"], ["cog", "A"], [], ["=A2", "=B2"]], "Row 4, key: Cell A4 is a formula"),
        ([["key", "name", '="price"'], ["cog", "Cog", 5]], "Row 1: Cell C1 is a formula"),
        ([["key", "name"], ["cog", "#REF!"]], "Row 2, name: Cell B2 holds the error “#REF!”."),
    ],
)
def test_a_formula_without_a_value_is_a_fault_that_names_its_cell(rows, message):
    assert message in refusal("hulls", workbook(*rows), "a.xlsx")


def test_a_formula_outside_the_table_needs_no_value():
    rows = [["=TODAY()"], ["key", "price", "Doubled"], ["cog", 5, "=B3*2"], [None, None, "=C3"]]
    assert str(take_in("hulls", workbook(*rows), "a.xlsx")) == "1 row changed"
    assert HullRow.objects.get(key="cog").price == 5


def test_a_formula_gives_its_saved_value_even_if_that_is_empty_text():
    unsaved = zipfile.ZipFile(
        io.BytesIO(workbook(["key", "price", "note"], ["cog", "=2*3", '=""']))
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as saved:
        for name in unsaved.namelist():
            part = re.sub(rb"(2\*3</f>)<v ?(/>|></v>)", rb"\1<v>6</v>", unsaved.read(name))
            saved.writestr(name, part.replace(b'<c r="C2"', b'<c r="C2" t="str"'))
    HullRow.objects.update(note="Old")
    take_in("hulls", file.getvalue(), "a.xlsx")
    assert HullRow.objects.values_list("price", "note").get(key="cog") == (6, "")


def test_a_new_row_makes_its_key_and_is_found_by_name_next_time():
    content = "name,ge,pounds,ap,damage,short range,medium range,long range\n"
    content += "Swivel Gun,0.25,1,0,2D4 - 1,10,20,40"
    assert str(take_in("cannon", content)) == "1 row added"
    assert CannonRow.objects.get(key="swivel-gun").damage == "2d4-1"
    assert str(take_in("cannon", content)) == "1 row unchanged"


def test_an_import_adds_no_price():
    assert "none is added" in refusal("prices", "key,name,amount\ngun,Gun,5\nrum,Rum,3")
    assert PriceRow.objects.get(key="gun").amount == 1000


@pytest.mark.parametrize("key", [*ROW_KINDS, *ROLL_KINDS])
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_exported_table_imports_unchanged(key, ending):
    before = everything()
    outcome = take_in(key, export_table(find_table(key), ending), f"a.{ending}")
    assert (outcome.changes, outcome.unchanged) == ((), find_table(key).stored.count())
    assert everything() == before


@pytest.mark.parametrize("key", [*ROW_KINDS, *ROLL_KINDS])
def test_every_default_passes_the_admins_own_checks(key):
    table = find_table(key)
    assert plan_import(table, default_sheet(table)).result.changes == ()
    for row in table.stored:
        row.full_clean()


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_names_stay_text_through_a_file(ending):
    for hull, name in zip(HullRow.objects.all(), NAMES, strict=False):
        HullRow.objects.filter(pk=hull.pk).update(name=name)
    content = export_table(find_table("hulls"), ending)
    if ending == "xlsx":
        cells = [cell for row in load_workbook(io.BytesIO(content)).active for cell in row]
        assert {cell.data_type for cell in cells if cell.value in NAMES} == {"s"}
    else:
        cells = [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row]
        assert "'=1+1" in cells
        assert not any(cell.startswith("=") for cell in cells)
    HullRow.objects.update(name="Nameless")
    take_in("hulls", content, f"a.{ending}")
    assert [hull.name for hull in HullRow.objects.all()[: len(NAMES)]] == NAMES


@given(st.text("=+-@'\t\r 1a", max_size=5))
def test_a_guarded_cell_is_no_formula_and_reads_back(text):
    cell = as_text(text)
    assert from_text(cell) == text
    assert not cell.lstrip().startswith(("=", "+", "@", "-")) or cell[1:].isdigit()


def test_a_file_replaces_a_roll_table_whole(omens):
    outcome = take_in("omens", "low,high,title,effects\n1,3,Albatross,\n4,6,Waterspout,mast")
    assert str(outcome) == "1 row added, 1 row changed and 2 rows removed"
    assert list(omens.rows.values_list("low", "high", "title")) == [
        (1, 3, "Albatross"),
        (4, 6, "Waterspout"),
    ]


def test_a_roll_table_without_titles_is_told_of_the_column_and_not_of_each_cell(omens):
    assert refusal("omens", "low,high\n1,6") == "The file needs a column for title."


def test_a_replaced_row_keeps_nothing_and_may_give_one_total(omens):
    take_in("omens", "low,high,title\n1,5,Nothing\n6,,Dolphins")
    assert list(omens.rows.values_list("high", "text", "effects")) == [(5, "", ""), (6, "", "")]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,3,A,\n5,6,B,", "No row covers 4."),
        ("1,4,A,\n4,6,B,", "Two rows overlap on 4."),
        ("1,3,A,\n1,6,B,", "Row 3, low: An earlier row has “1” too."),
        ("1,7,A,", "1d6 rolls 1 to 6"),
        ("one,6,A,", "Row 2, low: “one” is not a number."),
        ("1,6,A,kraken", "Row 2, effects: “kraken” is not an effect. Use dead or mast."),
        ("1,6,A,dead 1d4-3", "can come to -2"),
    ],
)
def test_a_roll_table_that_would_not_play_is_refused(omens, rows, message):
    assert message in refusal("omens", f"low,high,title,effects\n{rows}")
