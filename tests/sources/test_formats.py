import bz2
import datetime
import gzip
import io
import json
import lzma
import sys
import tarfile
from importlib import import_module

import pytest
from sources.samples import ENGLISH, GERMAN, GERMAN_2, pdf, workbook, write, zipped

from twinlex import Document
from twinlex.errors import InputError
from twinlex.sources.read import Tally
from twinlex.sources.tables import read_rows

zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_in_any_encoding(read, encoding, end):
    documents = read("Lager.TXT", f"{GERMAN}{end}{GERMAN_2}{end}".encode(encoding))
    assert documents == [Document(f"{GERMAN}\n{GERMAN_2}", "de", "Lager.TXT", "Lager")]


def test_a_stray_byte_in_utf8_is_named_and_garbles_nothing(read):
    with pytest.raises(InputError, match=r"a\.txt: mixes UTF-8 with bytes that are not"):
        read("a.txt", GERMAN.encode() + b"\n\xff\n")


def test_hard_wrapped_text_is_joined_unless_verbatim(read):
    wrapped = (
        "Das Wälzlager überträgt die Kräfte, die an der Wel-\nle wirken, auf das Gehäuse. Es wird dazu mit Fett\n"
        "geschmiert.\n"
    )
    joined = wrapped.replace("-\n", "").replace("Fett\n", "Fett ").strip()
    assert read("a.txt", wrapped)[0].text == joined
    assert read("a.txt", wrapped, verbatim=True)[0].text == wrapped
    sentences = "das wälzlager überträgt die kräfte auf das gehäuse\n" * 5
    assert read("b.txt", sentences)[0].text == sentences.strip()


@pytest.mark.parametrize(("suffix", "codec"), [("gz", gzip), ("zst", zstd), ("bz2", bz2), ("xz", lzma)])
def test_compressed_files_whole_and_cut_short(read, suffix, codec):
    packed = codec.compress(f'{{"text": "{GERMAN}"}}\n'.encode())
    assert [document.text for document in read(f"a.jsonl.{suffix}", packed * 2)] == [GERMAN] * 2
    with pytest.raises(InputError, match=f"a.jsonl.{suffix}: damaged"):
        read(f"a.jsonl.{suffix}", packed[:-9])


def test_nested_archives(read):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        member = tarfile.TarInfo("./c.md")
        member.size = len(ENGLISH)
        archive.addfile(member, io.BytesIO(ENGLISH.encode()))
    inner = zipped({"b.pdf": pdf([[GERMAN_2]]), "broken.docx": "no", "more.tgz": buffer.getvalue()})
    tally = Tally()
    documents = read("all.zip", zipped({"../a.txt": GERMAN, "__MACOSX/._a.txt": "x", "in.zip": inner}), tally=tally)
    assert [(document.id, document.text) for document in documents] == [
        ("all.zip/../a.txt", GERMAN),
        ("all.zip/in.zip/b.pdf", GERMAN_2),
        ("all.zip/in.zip/more.tgz/c.md", ENGLISH),
    ]
    assert (tally.files, tally.skipped) == (3, {"damaged": ["all.zip/in.zip/broken.docx"]})


def test_html_without_navigation(read):
    page = """<html><head><title>Lager | Journal</title><link rel="canonical" href="https://journal.test/lager">
    <meta property="article:published_time" content="2021-03-31T08:00:00Z"><style>p {}</style></head>
    <body><header>Das Journal</header><nav>Start</nav><div class="page with-sidebar"><h1>Lager</h1>
    <ul><li><a href="/a">Weiter</a> | <a href="/b">Zurück</a></li></ul><div id="cookie-banner">Kekse</div>
    <p>Das <b>Wälz</b>lager über&shy;trägt die <a href="/k">Kräfte</a> von der Welle
    auf das Gehäuse und wird mit Fett geschmiert.</p><script>var x;</script>
    <table><tr><td>Stahl</td><td>Guss<br>Bronze</td></tr></table></div><footer>Impressum</footer></body></html>"""
    text = f"Lager\n{GERMAN}\nStahl\nGuss\nBronze"
    assert read("a.html", page) == [Document(text, "de", "a.html", "Lager", "https://journal.test/lager", "2021-03-31")]


def test_markdown(read):
    source = f'---\ntitle: "Lager"\ndate: 31.03.2021\n---\n# Lager\n\n{GERMAN}\n\n'
    source += "- **Fett** und [Öl](a.md)\n\n```c\nint x;\n```\n"
    assert read("a.md", source) == [
        Document(f"Lager\n{GERMAN}\nFett und Öl", "de", "a.md", "Lager", None, "2021-03-31")
    ]


def test_word_documents(read):
    docx = pytest.importorskip("docx")
    document, buffer = docx.Document(), io.BytesIO()
    document.core_properties.title, document.core_properties.created = "Lager", datetime.datetime(2021, 3, 31)
    document.sections[0].header.paragraphs[0].text = "Kopfzeile"
    paragraph = document.add_paragraph(GERMAN[:8])
    paragraph.add_run(GERMAN[8:]).bold = True
    deleted = f"<w:del {docx.oxml.ns.nsdecls('w')}><w:r><w:delText>alt</w:delText></w:r></w:del>"
    paragraph._p.append(docx.oxml.parse_xml(deleted))
    document.add_table(1, 1).cell(0, 0).text = "Stahl\tGuss"
    document.save(buffer)
    assert read("a.docx", buffer.getvalue()) == [
        Document(f"{GERMAN}\nStahl Guss", "de", "a.docx", "Lager", None, "2021-03-31")
    ]


def test_slides_and_opendocument_text(read):
    slides = {
        f"ppt/slides/slide{n}.xml": f'<s xmlns="a"><p><r><t>{text}</t></r></p></s>'
        for n, text in [(10, GERMAN_2), (2, GERMAN)]
    }
    assert read("a.pptx", zipped(slides))[0].text == f"{GERMAN}\n{GERMAN_2}"
    content = f'<d xmlns="urn:oasis:names:tc:opendocument"><h>Ein<s/><span>Lager</span></h><p>{GERMAN}</p></d>'
    assert read("a.odt", zipped({"content.xml": content}))[0].text == f"Ein Lager\n{GERMAN}"


def test_pdf_hyphens_ligatures_and_running_lines(read):
    bodies = [
        [
            "1.1 Aufbau",
            "Die Oberﬂäche der Welle wird geschliffen, bevor das Wälz-",
            "lager mit einer besonders genauen und teuren CNC-",
        ],
        [
            "Maschine eingebaut wird, die mit einem großen Ein-",
            "und Ausgang und mit einem alten s-förmigen Arm sowie einem s-",
            "förmigen Tisch arbeitet.",
        ],
        ["Danach wird es geschmiert."],
    ]
    pages = [["Handbuch der Muster GmbH", *body, f"Seite {number} von 3"] for number, body in enumerate(bodies, 1)]
    text = (
        "1.1 Aufbau\nDie Oberfläche der Welle wird geschliffen, bevor das Wälzlager mit einer besonders genauen und "
        "teuren CNC-Maschine eingebaut wird, die mit einem großen Ein- und Ausgang und mit einem alten s-förmigen Arm "
        "sowie einem s-förmigen Tisch arbeitet.\nDanach wird es geschmiert."
    )
    assert read("a.pdf", pdf(pages, "Handbuch")) == [Document(text, "de", "a.pdf", "Handbuch", None, "2021-03-31")]


RECORD = {"id": 7, "Titel": "Lager", "Text": GERMAN, "URL": "https://journal.test/7", "Datum": "31.03.2021"}
EXPECTED = [Document(f"Lager\n{GERMAN}", "de", "7", "Lager", "https://journal.test/7", "2021-03-31")]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("value", [RECORD, [RECORD], {"count": 1, "articles": [RECORD]}, {"7": RECORD}])
def test_json_in_every_shape(read, name, value):
    assert read(name, json.dumps(value, indent=1)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_json_lines_as_windows_and_pandas_write_them(read, encoding):
    line = json.dumps(RECORD | {"language": float("nan")}, ensure_ascii=False)
    assert read("a.json", f"{line}\r\n\r\n{line}".encode(encoding)) == EXPECTED * 2


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_tables_with_a_title_and_empty_rows(read, delimiter):
    rows = [["Artikel 2021"], ["", ""], RECORD, [], [f'"{cell}"' for cell in RECORD.values()]]
    assert read("a.csv", "\r\n".join(map(delimiter.join, rows)).encode("cp1252")) == EXPECTED


@pytest.mark.parametrize(
    "page", ["<p>{}</p>", "<b>{}</b>&nbsp;", "<!-- wp:paragraph --><p>{}</p>", '<img src="a.png">{}']
)
def test_html_in_a_record_loses_its_markup(read, page):
    assert read("a.json", json.dumps(RECORD | {"Text": page.format(GERMAN)})) == EXPECTED


def test_excel_and_parquet(read):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    record, buffer = RECORD | {"Datum": datetime.datetime(2021, 3, 31)}, io.BytesIO()
    assert read("a.xlsx", workbook([["Hinweise"]], [["Artikel"], [], list(record), list(record.values())])) == EXPECTED
    parquet.write_table(arrow.Table.from_pylist([record]), buffer)
    assert read("a.parquet", buffer.getvalue()) == read("a.parquet.gz", gzip.compress(buffer.getvalue())) == EXPECTED


def test_html_in_a_record_becomes_text(read):
    assert read("a.json", json.dumps([f"<p>{GERMAN}</p><p>Fett &amp; Öl</p>"]))[0].text == f"{GERMAN}\nFett & Öl"


def test_the_text_column_can_be_given(read):
    table = f"Nr;Befund\n1;{GERMAN}\n"
    assert read("a.csv", table, text_column="befund") == [Document(GERMAN, "de", "a.csv#1")]
    with pytest.raises(InputError, match=r"a\.csv: no column .*found: Nr, Befund.*--text-column"):
        read("a.csv", table)


@pytest.mark.parametrize(("row", "fault"), [("1,Lager, Wellen", "3 cells"), ('1,"Lager\n2,Wellen', "a quotation mark")])
def test_a_broken_row_is_never_misread(read, row, fault):
    with pytest.raises(InputError, match=f"a.csv, line 3: {fault}"):
        read("a.csv", f"id,text\n0,Naben\n{row}\n")


def test_the_title_is_in_the_text_once(read):
    records = [{"title": title, "text": GERMAN} for title in ("Das Wälzlager", "DAS WÄLZLAGER!", "Lager", "Das Wälz")]
    texts = [document.text for document in read("a.json", json.dumps(records))]
    assert texts == [GERMAN, GERMAN, f"Lager\n{GERMAN}", f"Das Wälz\n{GERMAN}"]


def test_rows_keep_empty_cells_in_place(tmp_path):
    path = write(tmp_path, {"a.csv": "sep=;\nTitel\n;;\na;;1,5\n'=b;c\n"})
    assert read_rows(path) == [["Titel", "", ""], ["a", "", "1,5"], ["=b", "c", ""]]
    assert read_rows(write(tmp_path, {"a.tsv": '"Zoll\tinch\r3/4" Rohr\tpipe\r'})) == [
        ['"Zoll', "inch"],
        ['3/4" Rohr', "pipe"],
    ]
