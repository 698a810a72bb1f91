from lxml import html

from twinlex.boolean import Block, BlockTerm, BooleanQuery, QueryNote
from twinlex.display import MOST_ROWS, html_table

MARKUP = '<img src=x onerror="alert(1)"></td>&amp;'


def cells(markup):
    return [[cell.text_content() for cell in row] for row in html.fromstring(markup).iter("tr")]


def test_rows_need_not_share_their_keys_and_empty_columns_stay_out():
    rows = [
        {"term": "Riss", "score": 0.912, "count": 0, "url": None, "glossary": True},
        {"term": "Bruch", "years": {"2021": 3, "2022": 9}, "evidence": ["parts", "cognate"], "glossary": False},
    ]
    assert cells(html_table(rows)) == [
        ["term", "score", "count", "glossary", "years", "evidence"],
        ["Riss", "0.91", "0", "yes", "", ""],
        ["Bruch", "", "", "", "2021: 3, 2022: 9", "parts; cognate"],
    ]


def test_text_stays_text():
    markup = html_table([{MARKUP: MARKUP, "example": {"id": MARKUP}}], MARKUP, None)
    assert cells(markup) == [[MARKUP, "example"], [MARKUP, f"id: {MARKUP}"]]
    assert [line.text for line in html.fromstring(markup).iter("p")] == [MARKUP]
    assert "<img" not in markup


def test_a_long_table_says_that_it_is_cut():
    markup = html_table({"term": number} for number in range(1000))
    assert len(cells(markup)) == 1 + MOST_ROWS
    assert "of 1,000 rows" in markup


def test_a_query_shows_a_row_for_each_block():
    blocks = Block((BlockTerm("crack", "en"), BlockTerm("Riss", "de"))), Block((BlockTerm("rock", "en"),), True)
    markup = BooleanQuery("plain", "the query", blocks, (QueryNote("unsure", "the note"),))._repr_html_()
    assert cells(markup) == [["block", "en", "de"], ["AND", "crack", "Riss"], ["NOT", "rock", ""]]
    assert [line.text for line in html.fromstring(markup).iter("p")] == ["the query", "the note"]
