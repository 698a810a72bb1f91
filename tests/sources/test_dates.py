import datetime
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sources.samples import write

from twinlex.sources.dates import parse_date, readings
from twinlex.sources.read import read_documents

SPELLINGS = [
    "2021-03-31", "2021-3-31 08:15", "2021-03-31T23:59:59.123+02:00", "2021/03/31", "2021.03.31", "20210331", 20210331,
    "31.03.2021", "31.3.21", "31. 3. 2021, 14:30 Uhr", "31/03/2021", "3/31/2021 2:30 PM", "3/31/21", "31-03-2021",
    "31. März 2021", "Mittwoch, 31. Mrz. 2021", "March 31st, 2021", "31-Mar-21", "2021-Mar-31",
    "Wed, 31 Mar 2021 08:00:00 +0200", "Wed, 31 Mar 2021 08:00:00 GMT", "Wed Mar 31 08:00:00 2021",
    44286, "44286,5", 1617192000, 1617192000000, datetime.date(2021, 3, 31), datetime.datetime(2021, 3, 31, 8),
]  # fmt: skip


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_common_spellings(spelling):
    assert parse_date(spelling) == "2021-03-31"


def test_nothing_is_invented():
    values = [2021, "März 2021", "03/2021", "03.2021", "2021-03", "01/02/2021", "31.02.2021", "bald", 7]
    assert list(map(parse_date, values)) == ["2021", *["2021-03"] * 4, *[None] * 4]


@pytest.mark.parametrize(
    ("other", "first"), [("31/03/2021", "2021-02-01"), ("03/31/2021", "2021-01-02"), ("2021-03-31", None)]
)
def test_an_ambiguous_date_is_settled_by_its_column_or_reported(tmp_path, caplog, other, first):
    lines = [json.dumps({"text": "Lager", "date": date}) for date in ("01/02/2021", other)]
    documents = read_documents({"de": write(tmp_path, {"a.jsonl": "\n".join(lines)})})
    assert [document.date for document in documents] == [first, "2021-03-31"]
    assert ("line 1: '01/02/2021' is ambiguous: 2021-02-01 or 2021-01-02" in caplog.text) == (first is None)


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.dates(datetime.date(1970, 1, 1), datetime.date(2060, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%y", "%y-%m-%d", "%b %d, %Y", "%d %B %Y %H:%M", "%Y%m%d"]
    ),
)
def test_a_date_is_read_rightly_or_not_at_all(date, pattern):
    assert date.isoformat() in readings(date.strftime(pattern)).values()
    assert parse_date(date.strftime(pattern)) in (date.isoformat(), None)
