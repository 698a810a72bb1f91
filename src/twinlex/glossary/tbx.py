"""What twinlex's termbases share: the frame of a TBX file, identifiers, and text that is safe in them."""

import re
import uuid
from collections.abc import Iterable

# Control characters, line separators and the rest of what XML 1.0 forbids.
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+")
_NAMESPACE = uuid.UUID("933157ef-414a-4a06-a380-13cd7d749f7e")
_DOCUMENT = """\
<?xml version="1.0" encoding="UTF-8"?>
<martif type="{dialect}" xml:lang="en">
  <martifHeader>
    <fileDesc><sourceDesc><p>Written by twinlex.</p></sourceDesc></fileDesc>
    <encodingDesc><p type="XCSURI">{constraints}</p></encodingDesc>
  </martifHeader>
  <text>
    <body>
{entries}    </body>
  </text>
</martif>
"""


def tbx_document(entries: Iterable[str], *, basic: bool) -> bytes:
    """In the 2008 edition of ISO 30042. TBX-Basic lacks a status for terms that nobody has judged yet."""
    dialect, constraints = ("TBX-Basic", "TBXBasicXCSV02.xcs") if basic else ("TBX", "TBXXCSV02.xcs")
    return _DOCUMENT.format(dialect=dialect, constraints=constraints, entries="".join(entries)).encode()


def identifier(terms: dict[str, str]) -> uuid.UUID:
    """The same for the same terms in every export, so that importing again updates and does not duplicate."""
    return uuid.uuid5(_NAMESPACE, "\t".join(sorted(map(":".join, terms.items()))))


def one_line(term: str) -> str:
    """A term that can break no line, column or XML document."""
    return term if term.isprintable() else _UNWRITABLE.sub(" ", term).strip()
