"""Seeded properties of the parsers."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.samples import write
from sources.seeds import seeded

from twinlex.errors import InputError
from twinlex.glossary.read import read_glossary
from twinlex.sources.dates import readings
from twinlex.sources.paragraphs import unwrap
from twinlex.sources.read import read_documents
from twinlex.sources.streams import line_blocks
from twinlex.sources.tables import read_rows
from twinlex.vectors.files import load_vectors

PIECES = (
    b'{|}|[|]|"|:|,|;|\t|\n|\r| |\0|\xff\xfe|\xc3|\xc3\xa4|\xef\xbb\xbf|"text"|"date"|text|de|en|Lager|2 2\n|1|0.5|'
    b"nan|-|/|(|)|<p>|<table><tr><td>|<dl><dt>|<dd>|<h1>|<martif>|&#0;|---\n|\\ud800|\x1f\x8b\x08|null"
)
junk = st.lists(st.sampled_from(PIECES.split(b"|")), max_size=25).map(b"".join)


@seeded
@given(st.text("ab ä€\n", min_size=1), st.integers(4, 20), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_blocks_are_whole_lines_and_lose_nothing(text, size, encoding):
    blocks = list(line_blocks(io.BufferedReader(io.BytesIO(text.encode(encoding))), size))
    assert b"".join(blocks).decode() == text and all(block.endswith(b"\n") for block in blocks[:-1])


@seeded
@given(
    st.lists(st.tuples(*[st.text('ab ä,;"\n', max_size=8).map("x{}x".format)] * 3), max_size=6), st.sampled_from(",;\t")
)
def test_what_the_csv_module_writes_is_read_back(tmp_path, body, delimiter):
    rows, buffer = [["a", "b", "c"], *map(list, body)], io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    assert read_rows(write(tmp_path, {"a.csv": buffer.getvalue()})) == rows


@seeded
@given(
    st.lists(st.text().map(lambda text: f"x{text}x".replace("\r", "").replace("\xa0", "")), min_size=1), st.booleans()
)
def test_any_text_survives_json_lines_and_detection(tmp_path, texts, escaped):
    path = write(tmp_path, {"a.jsonl": "\n".join(json.dumps({"text": text}, ensure_ascii=escaped) for text in texts)})
    assert [document.text for document in read_documents({"de": path})] == texts
    assert all(len(document.language) == 2 for document in read_documents(path))


@seeded
@given(st.lists(st.text("aB1 -.•", max_size=50).map(str.strip)))
def test_unwrapping_changes_only_spaces_and_hyphens(lines):
    blanks = str.maketrans("", "", " -\n")
    assert unwrap(lines).translate(blanks) == "".join(lines).translate(blanks)


@seeded
@given(st.text("0123456789./-: Tz²٣", max_size=30))
def test_any_date_that_is_found_is_iso(text):
    assert all(len(date) in (4, 7, 10) for date in readings(text).values())


@pytest.mark.parametrize("suffix", ["txt", "json", "jsonl", "csv", "html", "md", "tbx", "bin"])
@seeded
@given(junk)
def test_junk_ends_in_a_result_or_a_message_with_the_name(tmp_path, monkeypatch, suffix, data):
    monkeypatch.setattr("simplemma.is_known", lambda word, language: False)
    path = write(tmp_path, {f"junk.{suffix}": data})
    for read in (lambda path: list(read_documents(path)), read_glossary, load_vectors):
        try:
            read(path)
        except InputError as error:
            assert "junk." in str(error)
