import json

import openpyxl
import pytest
from evaluation.toy import TOPICS, number_of, toy_model

from twinlex.answers import Term
from twinlex.errors import InputError
from twinlex.evaluation import Design, draw_tasks, score_sheets, write_sheet
from twinlex.evaluation.tasks import Task


def meaning(cell):
    return number_of(cell.split()[0])


def fill(blank, path, careless=False):
    """A rater who knows the toy language, and sees the sheet alone."""
    book = openpyxl.load_workbook(blank)
    for _, question, word, answer, *options in book.active.iter_rows(min_row=2):
        shown = {letter: meaning(cell.value) for letter, cell in zip("ABCDEFGHIJK", options, strict=True) if cell.value}
        if "belong" in question.value:
            odd = (letter for letter, number in shown.items() if (number - meaning(word.value)) % TOPICS)
            answer.value = "a" if careless else next(odd, "A")
        else:
            answer.value = " ".join(letter for letter, number in shown.items() if number == meaning(word.value)) or 0
    book.save(path)


def test_blind_sheets_go_out_and_two_raters_come_back(cli, tmp_path):
    toy_model().save(tmp_path / "aligned")
    toy_model(aligned=False).save(tmp_path / "apart")
    cli("evaluate", "--model", "aligned", "--model", "apart", "--sheet", "tasks.xlsx", cwd=tmp_path)
    cells = [cell for row in openpyxl.load_workbook(tmp_path / "tasks.xlsx").active.values for cell in row if cell]
    assert not any("aligned" in cell or "apart" in cell for cell in cells)
    (tmp_path / "returned").mkdir()
    fill(tmp_path / "tasks.xlsx", tmp_path / "returned" / "careful.xlsx")
    fill(tmp_path / "tasks.xlsx", tmp_path / "returned" / "careless.xlsx", careless=True)

    alone = score_sheets(tmp_path / "tasks.key.json", tmp_path / "returned" / "careful.xlsx")
    assert alone.coherence["aligned"][5].value > 0.85
    assert "Krippendorff" in cli("evaluate", "--key", "tasks.key.json", "--answers", "returned", cwd=tmp_path).stdout
    both = json.loads(
        cli("evaluate", "--key", "tasks.key.json", "--answers", "returned", "--json", cwd=tmp_path).stdout
    )
    assert both["raters"] == {"careful": 200, "careless": 200}  # "apart" offers no translation to choose.
    assert 0.4 < both["coherence"]["aligned"]["5"]["value"] < 0.75
    assert (both["translation"]["aligned"]["1"]["value"], both["translation"]["apart"]["10"]["value"]) == (1, 0)
    assert both["agreement"]["intruder"]["alpha"] < 0.2 < both["agreement"]["translation"]["alpha"] == 1


def test_a_sheet_that_may_hold_answers_is_never_replaced(tmp_path):
    tasks = draw_tasks({"model": toy_model()}, Design(1, 1)).tasks
    write_sheet(tasks, tmp_path / "tasks.csv")
    for name in ("tasks.csv", "tasks.xlsx"):
        with pytest.raises(InputError, match="exists"):
            write_sheet(tasks, tmp_path / name)


def scored(tmp_path, rows):
    options = tuple(Term(text, "en") for text in ("bearing", "store", "axle box", "bed", "camp"))
    task = Task("t1", "translation", "model", Term("Lager", "de"), options, (5, 3, 4, 1, 2), 10)
    key = write_sheet([task], tmp_path / "blank.csv")
    (tmp_path / "rater.csv").write_text(f"My ratings\r\n\r\nAnswer;Task;remark\r\n{rows}\r\n")
    return next(
        (k for k, share in score_sheets(key, tmp_path / "rater.csv").translation["model"].items() if share.value), None
    )


@pytest.mark.parametrize(
    ("answer", "first_cut"),
    [
        ("A", 5),
        (" b ", 3),
        ("a, d", 1),
        ("A B", 3),
        ("ab", 3),
        ("Axle-Box", 5),
        ("store (en)", 3),
        ("None", None),
        ("-", None),
    ],
)
def test_answers_as_people_type_them(tmp_path, answer, first_cut):
    assert scored(tmp_path, f"{answer};T1;") == first_cut


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("K;t1;", "t1.*A to E"),
        ("2;t1;", "t1.*A to E"),
        ("A;t2;", "t2.*another sheet"),
        ("A;t1;\r\nB;t1;", "t1.*twice"),
        (";t1;unsure", "No sheet has anything"),
    ],
)
def test_unclear_answers_are_refused_with_the_place(tmp_path, rows, message):
    with pytest.raises(InputError, match=message):
        scored(tmp_path, rows)
