import json
import os
import subprocess
import sys

import pytest
from sources.samples import ENGLISH, FRENCH, GERMAN, GERMAN_2, SPANISH, pdf, write, zipped

from twinlex import Document
from twinlex.errors import InputError, LimitError
from twinlex.sources import detect, formats, limits, read
from twinlex.sources.faults import Unreadable, blamed_on
from twinlex.sources.read import Tally, fingerprint, list_files, read_documents
from twinlex.sources.workers import Workers


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parts(*paragraphs):
    return {part.language: part.text.split("\n") for part in read_documents(Document("\n".join(paragraphs)))}


def test_bad_files_are_named_and_system_files_passed_over(tmp_path, caplog):
    office_with_password = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    good = {"a.txt": GERMAN, "deep/er/b.md": ENGLISH, "some.jsonl": f'{{"text": "{GERMAN_2}"}}\n{{"text\n[]\n'}
    bad = {"cut.pdf": pdf([[GERMAN]])[:100], "scan.pdf": pdf([None]), "secret.pdf": pdf([[GERMAN]], encrypted=True)}
    bad |= {"secret.docx": office_with_password, "empty.txt": "", "photo.jpg": "x", "package.json": '{"name": "x"}'}
    quiet = dict.fromkeys(["~$a.docx", ".DS_Store", "Thumbs.db", ".git/HEAD", "model/twinlex.json", "model/a.txt"], "x")
    write(tmp_path / "in", good | bad | quiet)
    (tmp_path / "in/deep/loop").symlink_to(tmp_path / "in")
    (tmp_path / "in/gone.txt").symlink_to(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "in/pipe.txt")
    tally = Tally()
    assert [document.id for document in read_documents("in", tally=tally)] == [
        "in/a.txt",
        "in/deep/er/b.md",
        "in/some.jsonl#1",
    ]
    assert tally.skipped == {
        "damaged": ["in/cut.pdf"],
        "empty": ["in/empty.txt"],
        "not accessible": ["in/gone.txt"],
        "without a text column": ["in/package.json"],
        "of another format": ["in/photo.jpg"],
        "scanned": ["in/scan.pdf"],
        "encrypted": ["in/secret.docx", "in/secret.pdf"],
        "with broken records": ["in/some.jsonl"],
    }
    assert all(name in caplog.text for name in bad) and "some.jsonl, line 2" in caplog.text
    assert str(tally).startswith("Read 3 documents (2 de, 1 en) from 3 files. Skipped: ") and "2 encrypted" in str(
        tally
    )


@pytest.mark.parametrize("line", ['{"text": "Lag', "[1]", '{"name": "x"}', '{"text": {"a": 1}}'])
def test_a_broken_line_in_a_named_file_is_an_error(tmp_path, line):
    write(tmp_path, {"a.jsonl": f'{{"text": "{GERMAN}"}}\n\n{line}\n'})
    with pytest.raises(InputError, match=r"^a\.jsonl, line 3: "):
        list(read_documents("de=a.jsonl"))


def test_paths_are_checked_at_once(tmp_path):
    write(tmp_path, {"a.txt": GERMAN})
    with pytest.raises(InputError, match=r"no file or folder b\.txt"):
        read_documents(["a.txt", "en=b.txt"])


def test_ids_do_not_depend_on_how_a_file_is_named(tmp_path):
    write(tmp_path, {"de/a.txt": GERMAN, "en/a.txt": ENGLISH})
    for sources in (".", tmp_path, ["./de/", "de/a.txt", "de/../en"], {"de": "de", "en": ["en"]}, list_files(".")):
        assert [document.id for document in read_documents(sources)] == ["de/a.txt", "en/a.txt"]


def test_the_fingerprint_follows_the_inputs(tmp_path):
    write(tmp_path, {"in/a.txt": GERMAN})
    seen = [
        fingerprint("in"),
        fingerprint("de=in"),
        fingerprint(["in", Document("x")]),
        fingerprint(["in", Document("y")]),
    ]
    write(tmp_path, {"in/~$a.docx": "x", "in/model/.twinlex-lock": "", "in/model/a.txt": "x"})
    assert fingerprint("in") == seen[0]
    for change in ({"in/b.txt": ""}, {"in/a.txt": GERMAN_2}):
        write(tmp_path, change)
        seen.append(fingerprint("in"))
    assert len(set(seen)) == 6


def test_a_given_language_holds_for_everything_and_a_record_may_name_its_own(tmp_path):
    records = [{"text": f"{GERMAN}\n{ENGLISH}", "language": "Englisch"}, {"de": "Lager", "en": "bearing"}]
    write(tmp_path, {"a.jsonl": "\n".join(map(json.dumps, records))})
    assert [document.language for document in read_documents("a.jsonl")] == ["en", "de", "en"]
    assert [document.language for document in read_documents("DE=a.jsonl")] == ["de", "de"]


@pytest.fixture(params=["pycld2", "py3langid"])
def either_detector(request, monkeypatch):
    pytest.importorskip(request.param)
    detector = detect._cld2() if request.param == "pycld2" else detect._langid()
    monkeypatch.setattr(detect, "_detector", lambda: detector)


def test_paragraphs_go_to_their_language_and_code_spawns_none(either_detector):
    noise = ["G0 X1.5 Y2", "setp stepgen.0.position-scale 200", "Error: the_file is not_found", "12", "Lorem ipsum"]
    assert parts(GERMAN, *noise, GERMAN_2) == {"de": [GERMAN, *noise, GERMAN_2]}
    assert parts("1.1", GERMAN, ENGLISH, "M8", GERMAN_2) == {"de": ["1.1", GERMAN, GERMAN_2], "en": [ENGLISH, "M8"]}
    assert parts(FRENCH, noise[1], SPANISH) == {"fr": [FRENCH, noise[1]], "es": [SPANISH]}
    assert list(parts(*[GERMAN, GERMAN_2] * 20, FRENCH)) == ["de"]


def test_one_misjudged_sentence_does_not_decide_a_page_of_code():
    code = ["Funktion Datum", "Rückgabewert:", "Ungültiger Aufruf", *["MsgBox(CDateFromUnoDate(aRow.getDate(3)))"] * 6]
    assert list(parts("Wandelt eine UNO com.sun.star.util.date Struktur in ein Datumswert um.", *code)) == ["de"]


def test_a_short_record_joins_the_language_of_its_file(tmp_path):
    write(tmp_path, {"a.json": json.dumps(["M8 x 20", FRENCH, "vis"]), "b.txt": "12 ᚠ 34"})
    tally = Tally()
    assert [document.language for document in read_documents(".", tally=tally)] == ["fr"] * 3
    assert tally.skipped == {"in no known language": ["b.txt"]}


def test_numbers_alone_and_damaged_text_are_named(tmp_path):
    write(
        tmp_path, {"a.txt": "12 3,4\n" * 50, "b.txt": GERMAN.encode() * 40 + b"\n" + bytes(range(1, 32)) * 9 + b"\x81"}
    )
    write(tmp_path, {"photo.jpg": b"\xff\xd8\xff\xe0\0\x10JFIF" + bytes(range(256)) * 9})
    tally = Tally()
    assert list(read_documents(["de=a.txt", "photo.jpg"], tally=tally)) == []
    assert tally.skipped == {"without words": ["a.txt"], "of another format": ["photo.jpg"]}
    with pytest.raises(InputError, match=r"b\.txt: holds binary data"):
        list(read_documents("b.txt"))


def test_a_long_text_file_streams_in_whole_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(formats, "TEXT_PIECE_BYTES", 4000)
    text = "".join(f"Wälzlager  {number}\u00a0mm \n" for number in range(2000))
    documents = list(read_documents({"de": write(tmp_path, {"a.txt": text})}, verbatim=True))
    assert "".join(document.text for document in documents) == text
    assert len({document.id for document in documents}) > 20 and all(
        document.text[-1] == "\n" for document in documents
    )


def test_processes_give_the_same_documents_in_the_same_order(tmp_path, monkeypatch):
    write(tmp_path, {f"{n}.{kind}": f"{GERMAN}\n\n{ENGLISH} {n}" for n in range(15) for kind in ("txt", "md")})
    write(tmp_path, {"5.zip": zipped({"a.txt": GERMAN})})
    alone = list(read_documents(".", threads=1))
    monkeypatch.setattr(read, "PARALLEL_FROM_BYTES", 0)
    assert list(read_documents(".", threads=3)) == alone and len(alone) == 61


def test_a_script_needs_no_main_guard(tmp_path):
    script = "from twinlex.sources.read import read_documents\nprint(len(list(read_documents('a.pdf', threads=2))))"
    write(tmp_path, {"a.pdf": pdf([[GERMAN]]), "script.py": script})
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "1\n"


def test_a_parser_that_crashes_or_runs_away_costs_one_file(monkeypatch):
    monkeypatch.setattr(limits, "WORKER_SECONDS", 0)
    with Workers() as workers:
        with pytest.raises(Unreadable, match="crashed its parser"):
            workers.call(os.abort)
        with pytest.raises(LimitError, match="takes longer"), blamed_on("a.pdf"):
            workers.call(sum, range(10**15))
        if sys.platform == "linux":
            with pytest.raises(LimitError, match="more memory"), blamed_on("a.pdf"):
                workers.call(bytes, 2 * limits.WORKER_BYTES)
        assert workers.call(len, "Lager") == 5
