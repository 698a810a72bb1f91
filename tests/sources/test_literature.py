"""Exports of literature and patent databases. All records are model-written, and their numbers made up."""

import csv
import io
import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.samples import ENGLISH, GERMAN, GERMAN_2, workbook, write
from sources.seeds import seeded

from twinlex import Document
from twinlex.errors import InputError, LimitError
from twinlex.sources import limits
from twinlex.sources.abstracts import bare_abstract, without_markup
from twinlex.sources.latex import latex_text
from twinlex.sources.read import Tally, read_documents
from twinlex.sources.values import doi

TITLE = "Fouling in plate heat exchangers of dairy plants"
DOI = "10.5555/fouling"
LINK = f"https://doi.org/{DOI}"
TEXT = f"{TITLE}\n{ENGLISH}"


def wrapped(text, indent):
    return f"\n{indent}".join(textwrap.wrap(text, 40))


def table(*records, delimiter=","):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([records[0], *(record.values() for record in records)])
    return buffer.getvalue()


def inverted(text):
    words = text.split()
    return {word: [at for at, one in enumerate(words) if one == word] for word in sorted(words)}


RIS = f"TY  - JOUR\nAU  - Muster, E.\nTI  - {TITLE}\nPY  - 2021\nDA  - MAR 31\nDO  - {DOI}\nAB  - {ENGLISH}\nER  - \n"
CROSSREF = {
    "DOI": DOI.upper(),
    "title": [TITLE, "A second title"],
    "abstract": f"<jats:title>Abstract</jats:title>\n  <jats:p>{ENGLISH}</jats:p>",
    "created": {"date-parts": [[2023, 1, 1]]},
    "issued": {"date-parts": [[2021, 3, 31]]},
    "link": [{"URL": "https://publisher.test/mining"}],
    "reference": [{"DOI": "10.5555/other", "title": "Cited"}] * 2,
}
EXPORTS = {
    "scopus.ris": RIS,
    "ovid.txt": f"Provider: Library\n\n1. \nTY  -  JOUR\nT1  -  {TITLE}\nY1  -  2021/03/31/\n"
    f"N2  -  {wrapped(ENGLISH, '')}\nDO  -  {LINK}\nER  -\n\n2. \n",
    "pubmed.nbib": f"PMID- 1\nDP  - 2021 Mar 31\nTI  - [{TITLE}].\nLID - e7 [pii]\nLID - {DOI} [doi]\n"
    f"AB  - {wrapped(ENGLISH, ' ' * 6)}\nCI  - Copyright 2021\nFAU - Muster, Erika\nLA  - ger\n",
    "savedrecs.ciw": f"FN Clarivate\nVR 1.0\nPT J\nAU Muster, E\n   Probe, P\nTI {wrapped(TITLE, '   ')}\n"
    f"ID KEYWORD\nAB {wrapped(ENGLISH, '   ')}\nPD MAR 31\nPY 2021\nDI {DOI}\nER\n\nEF",
    "endnote.enw": f"%0 Journal Article\n%A Muster, E.\n%T {TITLE}\n%D 2021\n%8 Mar 31\n%R {DOI}\n%X {ENGLISH}\n",
    "refworks.txt": f"RT Journal Article\nA1 Muster, E.\nT1 {TITLE}\nYR 2021\nFD 03/31\nDO {DOI}\nAB {ENGLISH}\n",
    "biblatex.bib": f'% Encoding: UTF-8\n@string{{t = "{TITLE}"}}\n@Article{{a,\n Title = t, DATE = "2021-03-31",\n'
    f" doi = {{{DOI}}},\n Abstract = {{{{{wrapped(ENGLISH, '  ')}}}}},\n}}",
    "savedrecs.txt": table(
        {"PT": "J", "TI": TITLE, "ID": "KEYWORD", "AB": ENGLISH, "LA": "German", "PD": "MAR 31", "PY": 2021, "DI": DOI},
        delimiter="\t",
    ),
    "dimensions.csv": '"About the data: exported on 1 May 2024"\n'
    + table({"DOI": DOI, "Title": TITLE, "Abstract": ENGLISH, "Publication date": "2021-03-31", "PubYear": 2021}),
    "zotero.csv": table({"Title": TITLE, "DOI": DOI, "Url": "", "Abstract Note": ENGLISH, "Date": "2021-03-31"}),
    "crossref-one.json": json.dumps({"status": "ok", "message": CROSSREF}),
    "crossref-pages.jsonl": json.dumps({"status": "ok", "message": {"facets": {}, "items": [CROSSREF]}}),
    "openalex.jsonl": json.dumps(
        {"doi": LINK, "display_name": TITLE, "publication_date": "2021-03-31", "language": "de"}
        | {"abstract_inverted_index": inverted(ENGLISH)}
    ),
    "zotero-api.json": json.dumps(
        [{"key": "K", "data": {"title": TITLE, "abstractNote": ENGLISH, "date": "March 31, 2021", "DOI": DOI}}]
    ),
    "scopus-api.json": json.dumps(
        {
            "search-results": {
                "entry": [
                    {"dc:title": TITLE, "dc:description": ENGLISH, "prism:coverDate": "2021-03-31", "prism:doi": DOI}
                ]
            }
        }
    ),
    "pubmed.xml": "<?xml version='1.0'?>\n<PubmedArticleSet><PubmedArticle><PubDate><Year>2021</Year><Month>Mar</Month>"
    f"<Day>31</Day></PubDate><ArticleTitle>{TITLE}</ArticleTitle><ELocationID EIdType='doi'>{DOI}</ELocationID>"
    f"<Abstract><AbstractText>{ENGLISH}</AbstractText><CopyrightInformation>Ours</CopyrightInformation></Abstract>"
    "</PubmedArticle></PubmedArticleSet>",
}


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_every_export_gives_the_same_paper(tmp_path, name, encoding, end):
    write(tmp_path, {name: EXPORTS[name].replace("\r\n", "\n").replace("\n", end).encode(encoding)})
    assert list(read_documents(tmp_path)) == [Document(TEXT, "en", DOI, TITLE, LINK, "2021-03-31")]


def test_a_paper_counts_once_and_keeps_its_abstract(tmp_path):
    others = {
        "0-titles.csv": table({"Title": TITLE.upper() + ".", "DOI": "", "Year": 2021}),
        "no-doi.csv": table({"Title": TITLE.title(), "Abstract": f"Background: {ENGLISH} © 2021 Press Ltd."}),
    }
    write(tmp_path, EXPORTS | others)
    tally = Tally()
    assert [document.text for document in read_documents(tmp_path, tally=tally)] == [TEXT]
    assert len(tally.skipped["read before"]) == len(EXPORTS) + 1 and tally.documents == {"en": 1}


def test_different_papers_and_languages_are_not_taken_for_repeats(read):
    records = [
        {"title": "Vorwort", "abstract": GERMAN, "doi": DOI},
        {"title": "Vorwort", "abstract": GERMAN_2, "doi": ""},
        {"title": "Ein Kapitel des Buchs", "abstract": GERMAN_2, "doi": DOI},
        {"title": "Preface", "abstract": ENGLISH, "doi": DOI},
    ]
    assert len({(document.id, document.language) for document in read("a.csv", table(*records))}) == 4


def test_a_note_that_cites_in_bibtex_stays_a_note(read):
    assert read("README", f"{ENGLISH}\n\n@article{{a,\n title = {{Cite us}}}}\n")[0].text.startswith(ENGLISH)


def test_bibtex_with_repeated_keys_and_raw_signs(read):
    entry = r"@misc{key, title = {K\"uhlung %d}, month = mar, year = 2021, abstract = {%s 5 %% \& mehr, $CO_2$}}"
    documents = read("a.bib", "\n".join(entry % (number, GERMAN) for number in (1, 2)))
    assert [(document.title, document.date) for document in documents] == [(f"Kühlung {n}", "2021-03") for n in (1, 2)]
    assert all(document.text.endswith("geschmiert. 5 % & mehr, CO2") for document in documents)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"Gr{\"o}\ss e, Gr\"{o}{\ss}e, \'etude, Fran\c{c}ais, na\"{\i}ve", "Größe, Größe, étude, Français, naïve"),
        (r"\textit{in situ} {TiO}\textsubscript{2} 5~$\mu$m \emph{W\"arme}", "in situ TiO2 5 μm Wärme"),
        (r"from $5 to $10, or $5-$10, 3 % of R&D {[}1]", "from $5 to $10, or $5-$10, 3 % of R&D [1]"),
    ],
)
def test_latex(source, text):
    assert latex_text(source) == text


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.ris", RIS + "\n" + RIS[:-30], "a.ris, line 10: cut short"),
        ("a.bib", "@misc{a, title = {Lager}}\n@misc{b, title = {Welle,\n", "a.bib, line 2: a BibTeX entry"),
        ("a.xml", "<?xml version='1.0'?>\n<us-patent-grant>\n<abstract><p>Lager</abstract>", "a.xml, line 3: damaged"),
        ("a.xml", "<?xml version='1.0'?>\n<us-patent-grant>\n<abstract><p>Lager", "a.xml, line 3: damaged or cut"),
    ],
)
def test_damage_is_named_with_its_line(read, name, content, fault):
    with pytest.raises(InputError, match=fault):
        read(name, content)


@pytest.mark.parametrize("content", [RIS, f"<us-patent-grant>{' ' * 200}"])
def test_one_record_has_a_limit(read, monkeypatch, content):
    monkeypatch.setattr(limits, "RECORD_BYTES", 100)
    with pytest.raises(LimitError, match="record larger"):
        read("a.txt", content)


US = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-application SYSTEM "absent.dtd" [ <!ENTITY secret SYSTEM "secret.txt"> ]>
<us-patent-application lang="EN" country="US" date-publ="20210331"><us-bibliographic-data-application>
<publication-reference><document-id><country>US</country><doc-number>{}</doc-number><kind>A1</kind></document-id>
</publication-reference><invention-title>Cooler for CO<sub>2</sub></invention-title><inventor>Muster</inventor>
</us-bibliographic-data-application><abstract><p>It cools to 5&deg; C.</p></abstract>
<description><?BRFSUM end="lead"?><heading>FIELD</heading>
<p>See <figref>FIG. 1</figref>.<maths>x</maths></p></description>
<claims><claim><claim-text>1. A cooler with<claim-text>a fin.&secret;</claim-text></claim-text></claim></claims>
</us-patent-application>
"""


def test_a_bulk_file_of_us_patents_loses_only_what_is_damaged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sequence = '<?xml version="1.0"?>\n<sequence-cwu>ACGT</sequence-cwu>\n'
    write(tmp_path / "in", {"ipa.xml": US.format(1) + sequence + US.format(2)[:400] + "\n" + US.format(3)})
    write(tmp_path, {"secret.txt": "leaked"})
    tally = Tally()
    first, last = read_documents("in", tally=tally)
    assert first.text == "Cooler for CO2\nIt cools to 5° C.\nFIELD\nSee FIG. 1.\n1. A cooler with\na fin.&secret;"
    assert (first.id, last.id, first.date, first.language) == ("US1A1", "US3A1", "2021-03-31", "en")
    assert first.url.endswith("pn%3DUS1A1") and tally.skipped == {"with broken records": ["in/ipa.xml"]}


def test_a_european_patent_gives_a_document_for_each_language(read):
    patent = f"""<ep-patent-document lang="de" country="EP" doc-number="0000001" kind="B1" date-publ="20210331"><SDOBI>
    <B540><B541>de</B541><B542>LAGER</B542><B541>en</B541><B542>BEARING</B542></B540><B721>Muster</B721></SDOBI>
    <description lang="de"><p>{GERMAN}</p></description><claims lang="de"><claim>{GERMAN_2}</claim></claims>
    <claims lang="en"><claim>{ENGLISH}</claim></claims></ep-patent-document>"""
    assert [(one.id, one.language, one.text) for one in read("a.xml", patent)] == [
        ("EP0000001B1", "de", f"LAGER\n{GERMAN}\n{GERMAN_2}"),
        ("EP0000001B1", "en", f"BEARING\n{ENGLISH}"),
    ]


def test_open_patent_services(read):
    answer = f"""<ops:world-patent-data xmlns="urn:exchange" xmlns:ops="urn:ops"><exchange-documents>
    <exchange-document country="DE" doc-number="7" kind="A1"><publication-reference><document-id><date>20210331</date>
    </document-id></publication-reference><invention-title lang="de">Naht</invention-title>
    <abstract lang="ol"><p>{GERMAN}</p></abstract></exchange-document></exchange-documents></ops:world-patent-data>"""
    assert [(one.id, one.language, one.date, one.text) for one in read("a.xml", answer)] == [
        ("DE7A1", "de", "2021-03-31", f"Naht\n{GERMAN}")
    ]


@pytest.mark.parametrize(
    "cells",
    [
        {"Titel": "[DE] Naht [EN] Seam", "Zusammenfassung": f"[DE] {GERMAN} [EN] {ENGLISH}"},
        {"Title (DE)": "Naht", "Title (EN)": "Seam", "Abstract (German)": GERMAN, "abstract_en": ENGLISH},
    ],
)
def test_two_languages_in_one_row(read, cells):
    record = {"Veröffentlichungs-Nummer": "DE 10 2020 000 001 A1", "Veröffentlichungs-Datum": "31.03.2021"} | cells
    documents = read("a.xlsx", workbook([["Suchanfrage: Naht"], list(record), list(record.values())]))
    assert [(one.id, one.language, one.title, one.text, one.date) for one in documents] == [
        ("DE102020000001A1", "de", "Naht", f"Naht\n{GERMAN}", "2021-03-31"),
        ("DE102020000001A1", "en", "Seam", f"Seam\n{ENGLISH}", "2021-03-31"),
    ]


def test_espacenet_exports_titles_alone(read):
    record = {"No": 1, "Title": TITLE, "Inventors": "MUSTER", "Publication number": "EP0000001A1 \nEP0000001B1"}
    record |= {"Earliest priority": "2019-01-01", "Publication date": "2021-03-31 \n2022-01-05"}
    (patent,) = read("a.csv", "Espacenet search result\n1 result found\n\n" + table(record, delimiter=";"))
    assert (patent.text, patent.date, patent.url[-11:]) == (TITLE, "2021-03-31", "EP0000001A1")
    with pytest.raises(InputError, match="no column"):
        read("b.csv", table({"Title": TITLE, "Befund": GERMAN}))


def test_surplus_cells_and_stray_quotes_after_the_abstract(read):
    header = "Title,DOI,Abstract,Funding Text 1,References\n"
    rows = [f'A,,"{ENGLISH[:-1]}",first,second,cited\n', f'B,,"{ENGLISH}",,"The "pinch", a "rule""\n']
    rows.append(f'"The ""C"" case",,"{ENGLISH}",,\n')
    assert [one.title for one in read("a.csv", header + "".join(rows))] == ["A", "B", 'The "C" case']
    with pytest.raises(InputError, match="line 2: 4 cells"):
        read("a.csv", "DOI,Abstract,Year\n,It cools, and heats,2021\n")


def test_the_year_overrules_the_one_that_a_spreadsheet_added(read):
    record = {"Article Title": TITLE, "Abstract": ENGLISH, "Publication Date": "2024-07-15", "Publication Year": 2021}
    assert read("a.csv", table(record))[0].date == "2021"


@pytest.mark.parametrize(
    "written",
    [
        "{} © 2021 Elsevier B.V. All rights reserved.",
        "{} (C) 2019 Sample Ltd. Published by Other Press on behalf of the society.",
        "{}Copyright © 2020 by ASME",
        "{} Crown Copyright © 2018 Published by Sample Ltd.",
        "{} Copyright 2019 Sample Chemical Society.",
        "{} © The Author(s), under exclusive licence to Verlag GmbH Germany, part of Sample Nature 2022.",
        "{} © 2020 by the authors. Licensee Press, Basel. This article is an open access article under its terms.",
        "{} This article is protected by copyright. All rights reserved.",
        "{} (PsycInfo Database Record (c) 2024 APA, all rights reserved).",
        "© 2019 Sample Ltd{}",
        "© 2019 The Authors {}",
        "© 2019, Sample Publishing B.V.{}",
        "Abstract: {}",
    ],
)
def test_notices_go(written):
    assert bare_abstract(written.format(ENGLISH)) == ENGLISH


@pytest.mark.parametrize(
    "text",
    [
        "Copyright protection of models is weak. Watermarks help.",
        "We use Solver© for (a) gears, (b) shafts and (c) 1200 bearings.",
        "Abstract interpretation finds faults.",
        "If a<b and c>d, then x < 3 and <unknown> stays, as does AT&T; fine.",
    ],
)
def test_what_only_looks_like_a_notice_or_a_tag_stays(text):
    assert bare_abstract(without_markup(text)) == text


@pytest.mark.parametrize(
    "text", ["[No abstract available]", "N/A", "-", "Abstract not available.", "Keine Zusammenfassung"]
)
def test_placeholders_go(text):
    assert bare_abstract(text) == ""


def test_markup_goes():
    written = (
        "CO<inf>2</inf> &amp;amp; H&lt;sub&gt;2&lt;/sub&gt;O at 5 <inline-formula><tex-math notation='LaTeX'>$\\mu$"
    )
    written += " </tex-math></inline-formula>m<br/><mml:math><mml:mi>x</mml:mi></mml:math> &#8211; <I>in situ</I>"
    assert without_markup(written) == "CO2 & H2O at 5 μm\nx – in situ"


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(library):
    frame = pytest.importorskip(library).DataFrame(
        {"Title": [TITLE, None], "Abstract": [ENGLISH, GERMAN], "Year": [2021.0, float("nan")], "DOI": [DOI, None]}
    )
    first, second = read_documents(frame)
    assert first == Document(TEXT, "en", DOI, TITLE, LINK, "2021")
    assert (second.text, second.language, second.date) == (GERMAN, "de", None)
    assert [one.id for one in read_documents([frame[::-1]])] == [second.id, first.id]
    assert [one.language for one in read_documents({"de": frame}, text_column="Title")] == ["de"]
    with pytest.raises(InputError, match=r"the table: no column .*found: Year"):
        list(read_documents(frame[["Year"]]))


phrases = st.lists(st.text("abäß", min_size=1, max_size=8), min_size=1, max_size=30).map(
    lambda words: "x " + " ".join(words)
)


@seeded
@given(st.lists(phrases, min_size=1, max_size=4), st.sampled_from(["ris", "bib", "xml", "json"]))
def test_any_abstract_survives_any_format(tmp_path, abstracts, kind):
    in_latex = str.maketrans({"ä": r"{\"a}", "ß": r"{\ss}"})
    shapes = {
        "ris": lambda n, text: f"TY  - JOUR\nTI  - T{n}\nAB  - {wrapped(text, '')}\nER  - \n",
        "bib": lambda n, text: f"@misc{{k, title={{T{n}}}, abstract={{{text.translate(in_latex)}}}}}\n",
        "xml": lambda n, text: (
            f"<?xml version='1.0'?><us-patent-grant><invention-title>T{n}</invention-title>"
            f"<abstract><p>{text}</p></abstract></us-patent-grant>\n"
        ),
        "json": lambda n, text: json.dumps({"title": f"T{n}", "abstract_inverted_index": inverted(text)}) + "\n",
    }
    path = write(tmp_path, {f"a.{kind}": "".join(shapes[kind](*pair) for pair in enumerate(abstracts))})
    assert [one.text for one in read_documents({"de": path})] == [f"T{n}\n{text}" for n, text in enumerate(abstracts)]


JUNK = (
    'TY  - J\n|AB  - |ER  -\n|\n|@a{k,|title=|{|}|\\|\\frac|$|"|©|2021|<sub>|</p>|&#0;|&a;|x|[DE]|PMID- 1\n|DP  - |,| '
)
JUNK += "|<us-patent-grant>|<abstract>|</us-patent-grant>|<?xml version='1.0'?>"


@seeded
@given(
    st.lists(st.sampled_from(JUNK.split("|")), max_size=25).map("".join), st.sampled_from(sorted(EXPORTS)), st.data()
)
def test_a_damaged_export_ends_in_a_result_or_a_message_with_the_name(tmp_path, junk, name, data):
    at = data.draw(st.integers(0, len(EXPORTS[name])))
    try:
        list(read_documents(write(tmp_path, {name: EXPORTS[name][:at] + junk + EXPORTS[name][at:]})))
    except InputError as error:
        assert name in str(error)


KEYS = st.sampled_from(
    ["title", "abstract", "text", "lang", "de", "doi", "issued", "date-parts", "year", "url", "items"]
)
VALUES = st.recursive(
    st.sampled_from([None, 1, 2021, "", "de", "Lager", DOI]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@seeded
@given(st.dictionaries(KEYS, VALUES))
def test_json_of_any_shape_ends_in_a_result_or_a_message_with_the_name(tmp_path, record):
    try:
        list(read_documents(write(tmp_path, {"odd.json": json.dumps(record)})))
    except InputError as error:
        assert "odd.json" in str(error)


@pytest.mark.parametrize("written", [f"doi:{DOI}.", f"{DOI}; 10.5555/erratum"])
def test_punctuation_after_a_doi_is_no_part_of_it(written):
    assert doi(written) == DOI
