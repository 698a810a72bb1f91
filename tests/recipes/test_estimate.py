import logging
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from twinlex.corpus import EncodedText
from twinlex.errors import LimitError
from twinlex.recipes import estimate
from twinlex.sources.files import SourceFile
from twinlex.text import TextRules
from twinlex.training.options import Word2Vec
from twinlex.vectors import Vocabulary


@pytest.fixture
def large_text():
    counts = 3_000_000 // np.arange(1, 500_001)
    tokens = np.broadcast_to(np.uint32(0), counts.sum())
    return EncodedText("de", Vocabulary.of([""] * len(counts), counts), tokens, np.arange(2), np.arange(2), TextRules())


def test_a_long_run_is_announced(large_text, caplog, monkeypatch):
    monkeypatch.setattr(estimate, "free_memory", lambda: 10**12)
    with caplog.at_level(logging.INFO, "twinlex"):
        long = estimate.check_training([large_text], [Word2Vec(epochs=500, threads=1)])
    assert re.search(r"Training will take about \d+ minutes and [\d.]+ GB of memory", caplog.text)
    assert long.memory > 2 * 500_000 * 300 * 4
    assert estimate.check_training([large_text], [Word2Vec(epochs=5, threads=1)]).seconds < long.seconds / 50


def test_a_run_that_cannot_fit_is_refused_with_advice_that_works(large_text, monkeypatch):
    monkeypatch.setattr(estimate, "free_memory", lambda: 10**9)
    with pytest.raises(LimitError, match=r"1\.0 GB is free") as refusal:
        estimate.check_training([large_text], [Word2Vec()])
    advised = int(re.search(r"--min-count (\d+)", str(refusal.value))[1])
    assert estimate.check_training([large_text], [replace(Word2Vec(), min_count=advised)]).memory < 10**9


def test_a_default_build_is_announced_or_refused(large_text, caplog, monkeypatch):
    def check(min_count):
        return estimate.check_ranking([large_text], min_count, 288, [8000], 1)

    monkeypatch.setattr(estimate, "free_memory", lambda: 1.5e9)
    with pytest.raises(LimitError, match="--recipe fast"):
        check(3)
    monkeypatch.setattr(estimate, "_slowness", lambda: 1)
    with caplog.at_level(logging.INFO, "twinlex"):
        assert check(50).memory < 1.5e9
    assert re.search(r"Learning will take about .+ and [\d.]+ GB of memory", caplog.text)
    monkeypatch.setattr(estimate, "_DISK_PER_WORD", 10**9)
    with pytest.raises(LimitError, match="set TMPDIR"):
        check(50)


def test_text_too_large_for_the_disk_is_refused(tmp_path):
    assert estimate.check_reading([SourceFile(Path("scans.pdf"), "de", 10**16, "scans.pdf")]).disk == 0
    with pytest.raises(LimitError, match="larger disk"):
        estimate.check_reading([SourceFile(Path("all.txt"), "de", 10**16, "all.txt")], tmp_path / "new" / "corpus")


@pytest.mark.parametrize(
    "files",
    [
        {  # The limit is on a group above ours.
            "proc/self/cgroup": "0::/jobs/ours\n",
            "sys/fs/cgroup/jobs/ours/memory.max": "max\n",
            "sys/fs/cgroup/jobs/ours/memory.stat": "anon 100\nfile 4000\n",
            "sys/fs/cgroup/jobs/memory.max": "5000\n",
            "sys/fs/cgroup/jobs/memory.stat": "anon 1000\nfile 4000\n",
        },
        {  # The first version, as a container sees it.
            "proc/self/cgroup": "5:cpu:/docker/1\n4:memory:/docker/1\n0::/\n",
            "sys/fs/cgroup/memory/memory.limit_in_bytes": "5000\n",
            "sys/fs/cgroup/memory/memory.stat": "cache 4000\ntotal_rss 1000\n",
        },
    ],
)
def test_a_containers_limit_binds(tmp_path, files):
    assert estimate.free_memory(tmp_path) > 10**6
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    assert estimate.free_memory(tmp_path) == 4000
