"""One large file, read in parts."""

import gzip
import json

import numpy as np
import pytest

from twinlex.corpus import shards
from twinlex.corpus.ingest import ingest
from twinlex.errors import InputError
from twinlex.sources.read import list_files

SENTENCES = ["Die Welle {} dreht sich in dem Lager und wird warm.", "The shaft {} turns in the bearing and gets warm."]


def lines(count=400):
    """With repeats and empty records in every part."""
    texts = (SENTENCES[number % 2].format(f"x{number % 150}") * bool(number % 40) for number in range(count))
    return [json.dumps({"text": text}) for text in texts]


def sharded(sources, folder):
    plan = shards.plan_shards(list_files(sources), 6, folder)
    for number, files in enumerate(plan):
        shards.ingest_shard(files, folder / f"shard{number}", threads=1)
    return shards.merge_shards([folder / f"shard{number}" for number in range(len(plan))]), len(plan)


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(shards, "LEAST_BYTES_TO_CUT", 0)
    monkeypatch.setattr(shards, "_BLOCK_BYTES", 500)


@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("plain.jsonl", str.encode),
        ("packed.jsonl.gz", lambda text: gzip.compress(text.encode())),
        ("windows.ndjson", lambda text: text.replace("\n", "\r\n").encode("utf-16")),
    ],
)
def test_the_parts_make_the_corpus_of_the_whole(tmp_path, name, encode):
    (tmp_path / name).write_bytes(encode("\n".join(lines())))
    (tmp_path / "small.txt").write_text(SENTENCES[0].format("klein"))
    sources = [tmp_path / "small.txt", tmp_path / name, tmp_path / "small.txt"]
    (corpus, count), whole = sharded(sources, tmp_path), ingest(sources, threads=1)
    assert count > 3
    assert corpus.summary() == whole.summary()
    for ours, theirs in ((corpus.text(language), whole.text(language)) for language in ("de", "en")):
        assert ours.vocabulary.labels == theirs.vocabulary.labels
        assert np.array_equal(ours.tokens, theirs.tokens) and np.array_equal(ours.documents, theirs.documents)


def test_a_broken_record_is_named_by_its_line_in_the_whole_file(tmp_path):
    (tmp_path / "large.jsonl").write_text("\n".join([*lines(), '{"text": ', *lines(5)]))
    with pytest.raises(InputError, match=r"large\.jsonl, line 401"):
        sharded(tmp_path / "large.jsonl", tmp_path)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("array.jsonl", ("[\n" + ",\n".join(lines()) + "\n]").encode()),
        ("truncated.jsonl.gz", gzip.compress("\n".join(lines()).encode())[:-40]),
        ("table.csv", "\n".join(["text", *SENTENCES * 200]).encode()),
    ],
    ids=["array", "truncated", "table"],
)
def test_what_cannot_be_cut_at_lines_stays_whole(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    files = list_files(tmp_path / name)
    assert shards.plan_shards(files, 6, tmp_path) == [files]
