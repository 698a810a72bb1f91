"""PDF, Office and HTML files are read as they are shown."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources.samples import ENGLISH, FRENCH, GERMAN, GERMAN_2, pdf, placed, zipped
from sources.seeds import seeded

from twinlex.sources.paragraphs import unwrap
from twinlex.sources.pdf_layout import Page

PROSE = [
    "The rotor of the pump turns in a ring of water, which seals the chambers between its blades and takes up the heat "
    "of compression, so that wet and dirty gas does it no harm.",
    "A belt drives the spindle from a motor that stands beside the frame, and a spring keeps it taut when the load "
    "changes quickly or when the belt has stretched with age.",
    "Each cell of the stack lies between two plates of steel, whose channels bring the gas to the membrane and carry "
    "away the water that forms on its far side.",
]


def shown(content):
    import pypdfium2

    with pypdfium2.PdfDocument(pdf([content])) as file:
        return " ".join(Page(file[0].get_textpage()).text().replace("\0", "").split())


@seeded
@given(st.integers(2, 3), st.integers(27, 33), st.sampled_from([0, 6]), st.booleans())
def test_columns_are_read_from_top_to_bottom_however_they_were_drawn(count, width, offset, row_by_row):
    heading = "A heading that runs right across the page, above all of its columns of text"
    lines = [
        (30 + 185 * column, 700 - 13 * row - offset * (column % 2), line)
        for column in range(count)
        for row, line in enumerate(textwrap.wrap(PROSE[column], width))
    ]
    drawn = sorted(lines, key=lambda line: -line[1]) if row_by_row else lines
    assert shown(placed((30, 740, heading), *drawn, (30, 40, "7"))) == " ".join([heading, *PROSE[:count], "7"])


def test_a_table_keeps_its_rows():
    rows = [
        (f"Seal of the {part} shaft", f"Replace it after {part} use") for part in ("first", "second", "third", "last")
    ]
    cells = [
        (x, 700 - 13 * row, cell) for row, pair in enumerate(rows) for x, cell in zip((50, 300), pair, strict=True)
    ]
    assert shown(placed(*cells)) == " ".join(cell for *_, cell in cells)


def test_letters_of_formulas_do_not_shift_the_positions():
    import pypdfium2

    class WithFormula:
        def __init__(self, textpage):
            self.raw, self.count_chars, self._textpage = textpage.raw, textpage.count_chars, textpage

        def get_text_range(self, **options):
            return self._textpage.get_text_range(**options).replace("##", "\N{MATHEMATICAL ITALIC SMALL X}")

    with pypdfium2.PdfDocument(pdf([placed((50, 700, "###### in steel"), (116, 704, "12", 6))])) as file:
        assert "12" not in Page(WithFormula(file[0].get_textpage())).text()


@pytest.mark.parametrize(("x", "step", "apart"), [(40, 5, False), (500, 5, False), (40, 1, False), (40, 5, True)])
def test_numbers_in_a_margin_go(x, step, apart):
    lines = [(80, 700 - 13 * row, line) for row, line in enumerate(textwrap.wrap(" ".join(PROSE), 32))]
    numbers = [(x, y, str(row)) for row, (_, y, _) in enumerate(lines, 1) if row % step == 0]
    drawn = numbers + lines if apart else sorted(lines + numbers, key=lambda piece: (-piece[1], piece[0]))
    assert shown(placed(*drawn)) == " ".join(PROSE)


def test_numbers_in_the_text_stay():
    lines = [
        "The bolts of the cover are tightened to",
        "5 Nm in a first pass, and then they go to",
        "10 Nm in a second one",
    ]
    lines += [
        "which leaves a gap that must be below 15",
        "and is checked with a gauge of size 20",
        "before the test run.",
    ]
    assert shown(placed(*((80, 700 - 13 * row, line) for row, line in enumerate(lines)))) == " ".join(lines)


@pytest.mark.parametrize(
    ("left", "right", "joined"),
    [
        ("corrosion", "resistant parts", "corrosion-resistant parts"),
        ("lithium", "ion cells", "lithium-ion cells"),
        ("two", "stroke parts", "two-stroke parts"),
        ("work", "piece clamps", "workpiece clamps"),
        ("electro", "spinning heads", "electrospinning heads"),
        ("tribocor", "rosion tests", "tribocorrosion tests"),
        ("miner", "als of it", "minerals of it"),
        ("sens", "or heads", "sensor heads"),
        ("low", "and high-speed parts", "low- and high-speed parts"),
    ],
)
def test_english_hyphens(left, right, joined):
    opening = "The maker of the machine has always been known for the"
    assert unwrap([f"{opening} {left}-", right]) == f"{opening} {joined}"


@pytest.mark.parametrize(
    ("left", "right", "joined"),
    [
        ("Materi", "als bekannt", "Materials bekannt"),
        ("Zug", "als auch Druckstabs", "Zug- als auch Druckstabs"),
        ("Zug", "oder Druckstabs", "Zug- oder Druckstabs"),
        ("physikalisch", "chemischen Verfahrens", "physikalisch-chemischen Verfahrens"),
        ("Stand", "arts bekannt", "Standarts bekannt"),
    ],
)
def test_german_hyphens(left, right, joined):
    opening = "Der Hersteller der Maschine ist schon lange wegen des"
    assert unwrap([f"{opening} {left}-", right]) == f"{opening} {joined}"


def test_a_long_pdf_comes_page_by_page(read):
    lines = [f"{first}{second}: {GERMAN}" for first in "ABCDEFGHIJ" for second in "abcdefghijklm"]
    pages = [[line] for line in lines]
    pages[1:4] = [[GERMAN_2[:57]], [GERMAN_2[58:], ENGLISH, GERMAN], [FRENCH]]
    data = pdf(pages, "Handbuch", bookmarks=[("Einbau", 1), ("Wartung", 100)])
    documents = read("a.pdf", data, threads=1)
    assert documents == read("a.pdf", data, threads=3)
    assert [(one.id, one.language, one.title, one.text) for one in documents[:5]] == [
        ("a.pdf#page=1", "de", "Handbuch, p. 1", lines[0]),
        ("a.pdf#page=2", "de", "Handbuch, p. 2: Einbau", GERMAN_2),
        ("a.pdf#page=3", "de", "Handbuch, p. 3: Einbau", GERMAN),
        ("a.pdf#page=3", "en", "Handbuch, p. 3: Einbau", ENGLISH),
        ("a.pdf#page=4", "de", "Handbuch, p. 4: Einbau", FRENCH),
    ]
    assert documents[-1].title == "Handbuch, p. 130: Wartung"
    assert {one.id for one in read("a.pdf", data, by_page=False)} == {"a.pdf"}


WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def test_word_shows_symbols_and_hides_what_is_hidden(read):
    def run(text, settings=""):
        return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"

    raised, symbol = '<w:vertAlign w:val="superscript"/>', '<w:rFonts w:ascii="Symbol"/>'
    runs = [run("5 "), run("m", symbol), run("m "), '<w:r><w:sym w:font="Symbol" w:char="F0B1"/></w:r>', run("1 k")]
    runs += [
        run("\uf057", symbol),
        '<w:r><w:sym w:font="Wingdings" w:char="F06D"/></w:r>',
        run("Stahl"),
        run("3,4", raised),
    ]
    runs += [run(" mm"), run("2", raised), run(" geheim", "<w:vanish/>"), run(" geheim", '<w:rStyle w:val="Note"/>')]
    hidden = f'<w:pPr><w:pStyle w:val="Hidden"/></w:pPr>{run("geheim ")}' + run(GERMAN, '<w:vanish w:val="0"/>')
    styles = '<w:style w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>'
    styles += '<w:style w:styleId="Note"><w:basedOn w:val="Hidden"/></w:style>'
    parts = {
        "word/document.xml": f"<w:document {WORD}><w:p>{''.join(runs)}</w:p><w:p>{hidden}</w:p></w:document>",
        "word/styles.xml": f"<w:styles {WORD}>{styles}</w:styles>",
    }
    assert read("a.docx", zipped(parts))[0].text == f"5 µm ±1 kΩ Stahl mm2\n{GERMAN}"


def test_slides_and_opendocument_text_do_too(read):
    runs = '<r><t>5 </t></r><r><rPr><sym typeface="Symbol"/></rPr><t>\uf06dm</t></r>'
    slides = {"ppt/slides/slide1.xml": f'<s xmlns="a"><p>{runs}</p><p><r><t>{GERMAN}</t></r></p></s>'}
    slides["ppt/slides/slide2.xml"] = '<s xmlns="a" show="0"><p><r><t>geheim</t></r></p></s>'
    styles = '<style name="H"><text-properties display="none"/></style>'
    styles += '<style name="S"><text-properties font-name="Symbol"/></style>'
    text = f'<p>5 <span style-name="S">m</span>m<span style-name="H"> geheim</span></p><p>{GERMAN}</p>'
    content = {"content.xml": f'<d xmlns="urn:oasis:names:tc:opendocument">{styles}{text}</d>'}
    assert read("a.pptx", zipped(slides))[0].text == read("a.odt", zipped(content))[0].text == f"5 µm\n{GERMAN}"


@pytest.mark.parametrize(
    "mark", ['<sup><a href="#r">1</a></sup>', '<a href="#r"><sup>1</sup></a>', "<sup>[1]</sup>", "<sup>1–3</sup>"]
)
def test_raised_citations_go_and_exponents_stay(read, mark):
    page = f"<p>{ENGLISH} Its plates{mark} have 2 m<sup>2</sup> and last 10<sup>5</sup> hours.</p>"
    assert read("a.html", page)[0].text == f"{ENGLISH} Its plates have 2 m2 and last 105 hours."
