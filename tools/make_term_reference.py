"""Count how words are used in all the text that twinlex learns from, for `twinlex terms`.

python tools/make_term_reference.py [LANGUAGE...]
"""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "benchmarks"))
from common import DATA
from term_collections import COLLECTIONS, collection, records

from twinlex.arrays import unit
from twinlex.lang import language
from twinlex.lang.grammar import Evidence, grammar
from twinlex.terminology.reference import (
    ADJECTIVE_ENDINGS,
    SHARES,
    phrase_codes,
    reference_path,
    suffix_keys,
    word_codes,
)
from twinlex.terminology.tokens import Role, Tokens

NO_PROSE = ("cpc-2022-02", "eu-taric")
PASSAGE_TOKENS = 250
LEAST_DOCUMENTS = {"de": 6, "en": 5}
LEAST_PHRASE_DOCUMENTS = 3
RARE_PER_MILLION = 3
LEAST_WORDS_OF_A_SUFFIX = 20
PRIOR_WEIGHT = 3
ACTIVITY_SHARE = 0.2
TOPICS, LEAST_TOPICAL_PASSAGES = 64, 15
LEVELS = 15
"""Finer shares only make the file larger."""
TELLING_ARTICLES = {"e": "eine einer zur", "er": "einen", "es": "das ins"}


def texts_of(code):
    held_out = {text for name, (own, *_) in COLLECTIONS.items() if own == code for text in collection(name)[1]}
    for file in f"corpus/{code}", f"modern/{code}", "library/train", "library/science":
        for record in records(file):
            if record.get("language", code) == code and record.get("source") not in NO_PROSE:
                yield from [record["text"]] * (record["text"] not in held_out)


def headwords(code):
    found = set()
    for path in (DATA / "open-terms").iterdir():
        if not path.name.startswith(("relations", "wiktionary")):
            lines = (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8")
            found |= {line.rstrip("\n").split("\t")[code == "en"].lower() for line in lines if "\t" in line}
    return found


def coarse(shares):
    """The square root keeps small shares apart."""
    return np.rint(np.rint(np.sqrt(shares) * LEVELS) * 255 / LEVELS).astype(np.uint8)


def phrase_columns(tokens, listed):
    """Runs of two to four words that end a noun phrase in several documents, and those that a catalogue lists."""
    codes, content = word_codes(tokens.keys)[tokens.ids], tokens.roles == Role.CONTENT
    inside = content | (tokens.roles == Role.CONNECTOR)
    ends = content & (tokens.capitalised | (not tokens.language.capitalises_nouns))
    found, places = [], []
    for length in 2, 3, 4:
        starts = np.flatnonzero(
            content & np.all([np.roll(inside, -n) for n in range(length)], axis=0) & np.roll(ends, 1 - length)
        )
        found.append(phrase_codes(codes[starts[:, None] + np.arange(length)]))
        places.append(starts + length)
    distinct, rows = np.unique(np.concatenate(found), return_inverse=True)
    places = np.concatenate(places)
    _, documents = per_part(rows, tokens.documents[places], len(distinct))
    again, passages = per_part(rows, places // PASSAGE_TOKENS, len(distinct))
    closed = np.bincount(rows, ~content[places])
    entries = [entry.split() for entry in (text.replace("-", " ") for text in listed)]
    headword = np.isin(distinct, [phrase_codes(word_codes(entry)[None])[0] for entry in entries if 1 < len(entry) < 5])
    kept = headword | ((documents >= LEAST_PHRASE_DOCUMENTS) & (closed >= 2))
    print(f"{tokens.language.code}: {kept.sum():,} phrases")
    return {
        "phrase_gaps": np.diff(distinct[kept], prepend=np.uint32(0)),
        "phrase_documents": (np.rint(np.log2(documents[kept] + 1)) * 2).astype(np.uint8),
        "phrase_recurs": coarse(np.round(again[kept] / (passages[kept] + PRIOR_WEIGHT) * 10) / 10),
        "phrase_headword": headword[kept].astype(np.uint8),
    }


def topic_vectors(tokens, words):
    """Latent semantic analysis of the passages, with each dimension rounded to -1, 0 or 1."""
    row_of = {word: row for row, word in enumerate(words)}
    rows = np.array([row_of.get(key, -1) for key in tokens.keys], np.int32)[tokens.ids]
    places = np.flatnonzero((rows >= 0) & (tokens.roles == Role.CONTENT))
    counts = sparse.csr_matrix((np.ones(len(places), np.float32), (rows[places], places // PASSAGE_TOKENS))).log1p()
    passages = np.diff(counts.indptr)
    weighted = sparse.diags((passages + LEAST_TOPICAL_PASSAGES) ** -0.5, dtype=np.float32) @ counts
    vectors = unit(randomized_svd(weighted, TOPICS + 1, n_iter=3, random_state=0)[0][:, 1:])  # The first is frequency.
    rounded = np.sign(vectors) * (abs(vectors) > 0.7 / TOPICS**0.5)
    return (rounded * (passages >= LEAST_TOPICAL_PASSAGES)[:, None]).astype(np.int8)


def per_part(rows, parts, size):
    """For each row, how many parts of the text have it more than once, and how many have it at all."""
    pairs, times = np.unique(parts.astype(np.int64) * size + rows, return_counts=True)
    return tuple(np.bincount(pairs[kept] % size, minlength=size) for kept in (times > 1, times > 0))


def counted(tokens):
    """The words, and for each measure how often it held of each word and how often it could have."""
    words = sorted(set(tokens.keys))
    row_of = {word: row for row, word in enumerate(words)}
    rows = np.array([row_of[key] for key in tokens.keys], np.int32)[tokens.ids]
    before, after, content = np.roll(tokens.roles, 1), np.roll(tokens.roles, -1), tokens.roles == Role.CONTENT

    def per_word(flags):
        return np.bincount(rows[flags], minlength=len(words))

    phrase = (before == Role.ARTICLE) | ((before == Role.CONTENT) & (np.roll(before, 1) == Role.ARTICLE))
    conditions = {
        "capitalised": (tokens.capitalised, ~tokens.opens_sentence),
        "after_article": (before == Role.ARTICLE, content),
        "after_verb_marker": (before == Role.BEFORE_VERB, content),
        "after_content": (before == Role.CONTENT, content),
        "before_article": (after == Role.ARTICLE, content),
        "before_content": (after == Role.CONTENT, content),
        "before_sign": (after == Role.SIGN, content),
        "ends_noun_phrase": (after != Role.CONTENT, phrase),
    }
    measures = {name: (per_word(holds & among), per_word(among)) for name, (holds, among) in conditions.items()}
    measures["recurs"] = per_part(rows, np.arange(len(rows)) // PASSAGE_TOKENS, len(words))
    previous = np.roll(rows, 1)
    votes = [
        per_word(np.isin(previous, [row_of.get(word, -1) for word in TELLING_ARTICLES[ending].split()]) & (after != 0))
        for ending in ADJECTIVE_ENDINGS[1:]
    ]
    ending = np.argmax([np.ones(len(words)), *votes], axis=0) * bool(tokens.language.adjective_endings)
    size = np.count_nonzero(tokens.roles != Role.SIGN)
    _, documents = per_part(rows, tokens.documents, len(words))
    rules = grammar(tokens.language.code)
    marked = per_word(np.isin(previous, [row_of.get(word, -1) for word in rules.activity_markers]))
    activities = {words[row] for row in np.flatnonzero(marked > ACTIVITY_SHARE * per_word(content))}
    capitals, inside = measures["capitalised"]
    labels = [word.capitalize() if often else word for word, often in zip(words, 2 * capitals > inside, strict=True)]
    counts = dict(zip(words, per_word(content).tolist(), strict=True))
    evidence = Evidence(tokens.language.code, dict(zip(words, labels, strict=True)), counts, activities)
    return words, per_word(content) / size * 1e6, documents, measures, ending, evidence


def base_of(word, evidence):
    """Unlike a build, it keeps the word's own spelling: a British text must not get "fiber" as a term."""
    base = grammar(evidence.code).analyse(word, evidence).base
    return "" if base == word or base in language(evidence.code).stopwords else base


def main(code):
    tokens = Tokens.of(list(texts_of(code)), language(code))
    words, per_million, documents, measures, ending, evidence = counted(tokens)
    kept = np.flatnonzero((documents >= LEAST_DOCUMENTS[code]) & (per_million > 0))
    rare = [row for row in kept if per_million[row] < RARE_PER_MILLION]
    by_suffix = defaultdict(list)
    for row in rare:
        for key in suffix_keys(words[row]):
            by_suffix[key].append(row)
    suffixes = {key: rows for key, rows in sorted(by_suffix.items()) if len(rows) >= LEAST_WORDS_OF_A_SUFFIX}
    suffix_row = {key: row for row, key in enumerate(suffixes)}
    own_suffix = [next(suffix_row[key] for key in suffix_keys(words[row]) if key in suffixes) for row in kept]

    shares = {}
    for name, (held, possible) in measures.items():
        prior = np.array([held[rows].sum() / max(1, possible[rows].sum()) for rows in suffixes.values()])
        shares[name] = [*prior, *(held[kept] + PRIOR_WEIGHT * prior[own_suffix]) / (possible[kept] + PRIOR_WEIGHT)]
    listed, nothing = headwords(code), [0] * len(suffixes)
    shares["headword"] = [*nothing, *(words[row] in listed or words[row] + "s" in listed for row in kept)]
    columns = {name: coarse(shares[name]) for name in SHARES} | phrase_columns(tokens, listed)
    np.savez_compressed(
        reference_path(code),
        words=np.frombuffer("\n".join([*suffixes, *(words[row] for row in kept)]).encode(), np.uint8),
        bases=np.frombuffer(
            "\n".join([""] * len(suffixes) + [base_of(words[row], evidence) for row in kept]).encode(), np.uint8
        ),
        per_million=np.array([*nothing, *2 ** (np.rint(np.log2(per_million[kept]) * 4) / 4)], np.float16),
        ending=np.array([*nothing, *ending[kept]], np.uint8),
        topics=np.pad(topic_vectors(tokens, [words[row] for row in kept]), ((len(suffixes), 0), (0, 0))),
        **columns,
    )
    print(f"{code}: {len(kept):,} words, {len(suffixes):,} suffixes, {reference_path(code).stat().st_size:,} bytes")


if __name__ == "__main__":
    for code in sys.argv[1:] or ("de", "en"):
        main(code)
