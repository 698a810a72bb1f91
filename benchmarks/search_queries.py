"""The translated pages, and the queries that are drawn from them."""

import gzip
import json
import random
import re

from common import DATA

from twinlex import lang

OTHER = {"de": "en", "en": "de"}
KINDS = ("page", "passage", "scattered")


def pages(part):
    with gzip.open(DATA / "corpus" / f"translated-{part}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def write_pages(pairs, path):
    """Both languages of a page get its number as their id."""
    records = ({"id": n, "language": one, "text": pair[one]} for n, pair in enumerate(pairs) for one in OTHER)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def queries(pairs, language, kind):
    """(Page number, query): a whole page, or five to ten of its content words that its translation does not have.

    A "passage" takes such words as they follow each other, and "scattered" takes them from anywhere on the page.
    """
    rng, drawn = random.Random(f"{language} {kind}"), []
    for number, pair in enumerate(pairs):
        if kind == "page":
            drawn.append((number, " ".join(pair[language].split())))
            continue
        excluded = lang.language(language).stopwords | set(_words(pair[OTHER[language]].lower()))
        words = [word for word in _words(pair[language]) if word.lower() not in excluded]
        size, start = rng.randint(5, 10), rng.randrange(max(len(words) - 10, 1))
        distinct = list({word.lower(): word for word in (words[start:] if kind == "passage" else words)}.values())
        if len(distinct) >= 5:
            chosen = distinct[:size] if kind == "passage" else rng.sample(distinct, min(size, len(distinct)))
            drawn.append((number, " ".join(chosen)))
    return drawn


def _words(text):
    return re.findall(r"\b[^\W\d_]{3,}\b", text)
