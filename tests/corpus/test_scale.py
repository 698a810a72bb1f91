import tracemalloc

import numpy as np
import pytest

from twinlex.corpus import EncodedText, counting, ingest, repeats, spool
from twinlex.corpus.counting import count_ngrams, document_frequencies
from twinlex.corpus.first_pass import FirstPass
from twinlex.corpus.merge import merge
from twinlex.corpus.phrases import find_phrases
from twinlex.corpus.recode import recode
from twinlex.sources import Document
from twinlex.text import TextRules
from twinlex.vectors import Vocabulary


def test_ten_times_the_text_needs_under_twice_the_heap(monkeypatch):
    monkeypatch.setattr(ingest, "BATCH_BYTES", 1 << 13)
    monkeypatch.setattr(spool, "BLOCK_TOKENS", 1 << 12)
    monkeypatch.setattr(repeats, "BUCKET_SIZE", 1 << 10)
    monkeypatch.setattr(counting, "SKETCH_SIZE", 1 << 14)
    words = np.array([f"wort{n}" for n in range(500)])

    def heap(documents):
        pick = np.random.default_rng(0)
        texts = ("\n".join(map(" ".join, pick.choice(words, (50, 4)).tolist())) for _ in range(documents))
        tracemalloc.start()
        try:
            text = ingest.ingest((Document(text, "de") for text in texts), threads=1).text("de")
            find_phrases(recode(text, {"wort1": ["wort2", "wort3"]}))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    heap(10)  # Loads the kernels.
    assert heap(2000) < 2 * heap(200)


@pytest.fixture
def far_text(tmp_path):
    """Two sentences that lie across token 2^32, in a file that is a hole up to there."""
    start = 2**32 - 2
    tokens = np.memmap(tmp_path / "tokens", np.uint32, "w+", shape=start + 6)
    tokens[start:] = [0, 1, 2, 0, 1, 2]
    vocabulary = Vocabulary.of(["a", "b", "c"], [2, 2, 2])
    yield EncodedText("en", vocabulary, np.asarray(tokens), start + np.array([0, 3, 6]), np.arange(3), TextRules())
    (tmp_path / "tokens").unlink()


def test_offsets_past_32_bits_are_read(far_text, decoded, monkeypatch):
    assert document_frequencies(far_text).tolist() == [2, 2, 2]
    assert decoded(recode(far_text, {"c": []})) == [[["a", "b"]]] * 2
    assert decoded(merge([FirstPass.of(far_text)], "en", TextRules(), None, deduplicate=True)) == [[["a", "b", "c"]]]
    assert count_ngrams(far_text, 2, np.ones(3, bool), min_count=1).counts.tolist() == [2, 2]


def test_offsets_and_counts_past_32_bits_are_written(monkeypatch):
    drafter = ingest.Drafter(TextRules(), None)
    drafter._tokens.size = 2**32 - 1
    drafter.add_documents(["a b\nc"])
    assert drafter._sentences.finish()[1:].tolist() == [2**32 + 1, 2**32 + 2]

    text = ingest.encode_texts(["a b b"], "en")
    monkeypatch.setattr("twinlex.corpus.merge._count_uses", lambda share: np.array([[2**31, 0], [2**32 - 1, 0]]))
    assert merge([FirstPass.of(text)] * 2, "en", text.rules, None, deduplicate=False).vocabulary.counts.tolist() == [
        2**33 - 2,
        2**32,
    ]
