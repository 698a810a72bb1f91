import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinlex.errors import InputError, LimitError
from twinlex.storage.spreadsheets import csv_bytes, tsv_bytes, unguarded, write_table

AWKWARD = ["=1+1", "+24 V", "-förmig", "@home", "\t=A1", "{=A1}", "007", "https://example.org", "<r>a & b</r>", "Maß"]


def test_csv_starts_with_the_mark_that_tells_excel_its_encoding():
    assert csv_bytes([["de", "n"], ["Maß, lichtes", -2]]) == '\ufeffde,n\r\n"Maß, lichtes",-2\r\n'.encode()


def test_tsv_is_plain():
    assert tsv_bytes([["de", "en"], ["Maß", None]]) == "de\ten\nMaß\t\n".encode()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.text("=+-@';,\"\t\r\n aß"), min_size=2, max_size=3))
def test_no_cell_starts_a_formula_and_each_reads_back(cells):
    for encode, delimiter in (csv_bytes, ","), (tsv_bytes, "\t"):
        text = encode([cells]).decode("utf-8-sig")
        [read] = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in read)
        assert [unguarded(cell) for cell in read] == cells


def test_no_formula_appears_when_excel_splits_at_semicolons():
    assert csv_bytes([["a", "b;=A1"]]).decode("utf-8-sig") == "a,b;'=A1\r\n"


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    write_table([AWKWARD, [3, 0.5, None, float("nan")]], tmp_path / "table.XLSX")
    texts, numbers = openpyxl.load_workbook(tmp_path / "table.XLSX").active.rows
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in texts] == [(text, "s", None) for text in AWKWARD]
    assert [cell.value for cell in numbers[:4]] == [3, 0.5, None, None]


def test_a_cell_too_long_for_xlsx_leaves_the_old_file(tmp_path):
    path = tmp_path / "table.xlsx"
    path.write_text("old")
    with pytest.raises(LimitError, match="Row 2"):
        write_table([["de"], ["x" * 40_000]], path)
    assert path.read_text() == "old"


def test_an_unknown_ending_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"\.csv, \.tsv or \.xlsx"):
        write_table([["de"]], tmp_path / "table.ods")
