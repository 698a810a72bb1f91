"""Refusals at the real limits, in a process whose memory and time are capped."""

import gzip
import os
import subprocess
import sys

import pytest
from sources.samples import GERMAN, workbook, write, zipped

from twinlex.errors import LimitError
from twinlex.sources.read import Tally, list_files, read_documents

MEGABYTE = 1_000_000
CAPPED = """
import resource, sys
from twinlex.errors import InputError
from twinlex.sources.read import read_documents
from twinlex import load_vectors, read_glossary
resource.setrlimit(resource.RLIMIT_DATA, (600_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for name in sys.argv[1:]:
    try:
        if ".vec" in name:
            load_vectors(name)
        elif "glossary" in name:
            read_glossary(name)
        else:
            print(sum(len(document.text) for document in read_documents({"de": name}, threads=1)))
    except InputError as error:
        print(type(error).__name__, error)
"""


def capped(folder, files):
    if sys.platform != "linux":
        pytest.skip("needs Linux to cap memory")
    write(folder, files)
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([sys.executable, "-c", CAPPED, *files], cwd=folder, env=environment, text=True)


def swelling(piece, megabytes):
    return gzip.compress(piece * (MEGABYTE // len(piece))) * megabytes


def test_refusals_need_little_memory_and_time(tmp_path):
    nested = GERMAN.encode()
    for name in ["a.txt", *["a.zip"] * 4]:
        nested = zipped({name: nested})
    claiming = bytearray(zipped({"word/document.xml": "x"}))
    size_at = claiming.index(b"PK\x01\x02") + 24
    claiming[size_at : size_at + 4] = (2_000 * MEGABYTE).to_bytes(4, "little")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    cases = {
        "line.txt.gz": (swelling(b"a", 3000), "LimitError", "line longer than the limit of 200 MB"),
        "bomb.txt.gz": (swelling(b"Lager " * 200 + b"\n", 3000), "LimitError", "unpacks to over 100 times"),
        "bomb.html.gz": (swelling(b"a", 3000), "LimitError", "250 MB"),
        "bomb.zip": (claiming, "LimitError", "unpacks to over 100 times"),
        "nested.zip": (nested, "LimitError", "limit of 4 archives"),
        "deep.json": ("[" * 100_000, "LimitError", "levels"),
        "rows.vec": ("99999999999 300\nLager 1 2", "LimitError", "past the limits"),
        "width.vec": ("1 2000000000\nLager 1 2", "LimitError", "past the limits"),
        "claim.vec": ("90000000 2\nLager 1 2", "InputError", "header says 90,000,000 rows, but the file has 1"),
        "line.vec.gz": (swelling(b" 1", 3000), "LimitError", "line longer"),
        "blank.vec.gz": (gzip.compress(b"1 2\n") + swelling(b"\0", 3000), "InputError", "no term"),
        "glossary.tbx": (
            f'<!DOCTYPE m [<!ENTITY e0 "ha">{laughs}]><martif>&e10;</martif>',
            "InputError",
            "glossary.tbx",
        ),
        "glossary.tsv.gz": (swelling(b"Lager\tbearing\n", 3000), "LimitError", "limit"),
        "glossary.xlsx": (claiming, "LimitError", "unpacks to over 100 times"),
        "glossary-far.xlsx": (workbook([["de", "en"], *[[]] * 1_000_000, {"XFD": "x"}]), "InputError", "limit"),
    }
    answers = capped(tmp_path, {name: content for name, (content, *_) in cases.items()}).splitlines()
    for answer, (name, (_, kind, words)) in zip(answers, cases.items(), strict=True):
        assert answer.startswith(f"{kind} {name}") and words in answer


def test_one_line_of_100_mb_is_read_in_full(tmp_path):
    sentence = GERMAN + " "
    times = MEGABYTE // len(sentence.encode()) * 101
    assert int(capped(tmp_path, {"a.txt.gz": swelling(sentence.encode(), 101)})) == len(sentence) * times - 1


def test_a_huge_file_is_an_error_if_named_and_else_skipped(tmp_path):
    write(tmp_path, {"deep.html": "<div>" * 5000 + GERMAN})
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(1_001 * MEGABYTE)
    with pytest.raises(LimitError, match="larger than the limit of 1,000 MB"):
        list(read_documents(tmp_path / "a.pdf"))
    tally = Tally()
    assert list(read_documents(tmp_path, tally=tally)) == [] and len(tally.skipped["past a limit"]) == 2


def test_folders_nest_up_to_a_limit(tmp_path):
    write(tmp_path, {"a/" * 100 + "a.txt": GERMAN})
    assert len(list_files(tmp_path / "a")) == 1
    with pytest.raises(LimitError, match="100 folders"):
        list_files(tmp_path)
