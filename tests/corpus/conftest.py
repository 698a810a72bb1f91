from itertools import pairwise

import numpy as np
import pytest

from twinlex.corpus import counting, first_pass, ingest, repeats, spool


@pytest.fixture(scope="session")
def decoded():
    """An EncodedText as documents of sentences of terms, once its counts and their order are checked."""

    def decode(text):
        terms, counts = text.vocabulary.terms, text.vocabulary.counts
        assert np.array_equal(np.bincount(text.tokens, minlength=len(terms)), counts)
        assert np.all(np.diff(counts) <= 0) and np.all(counts > 0) and len(set(terms)) == len(terms)
        assert (text.sentences[-1], text.documents[-1]) == (len(text.tokens), len(text.sentences) - 1)
        sentences = [[terms[row] for row in text.tokens[start:end]] for start, end in pairwise(text.sentences)]
        return [sentences[start:end] for start, end in pairwise(text.documents)]

    return decode


@pytest.fixture
def tiny_blocks(monkeypatch):
    """Small inputs then cross every kind of boundary that large ones do."""
    monkeypatch.setattr(ingest, "BATCH_BYTES", 40)
    monkeypatch.setattr(first_pass, "BATCH_BYTES", 6)
    monkeypatch.setattr(first_pass, "REMEMBERED_CHUNKS", 12)
    monkeypatch.setattr(spool, "BLOCK_TOKENS", 7)
    monkeypatch.setattr(repeats, "BLOCK_TOKENS", 3)
    monkeypatch.setattr(repeats, "BUCKET_SIZE", 5)
    monkeypatch.setattr(counting, "SKETCH_SIZE", 1 << 13)
