"""Time `twinlex export` in every format, and gensim's writer on the same vectors.

python benchmarks/exports.py MODEL [FORMAT...]
"""

import sys
import tempfile
from pathlib import Path

from common import TWINLEX, timed

FILES = [
    ("word2vec", "both.bin"),
    ("word2vec", "both.vec"),
    ("projector", "projector.tsv"),
    ("solr", "synonyms.txt"),
    ("csv", "pairs.csv"),
    ("xlsx", "pairs.xlsx"),
    ("tbx", "terms.tbx"),
    ("skos", "terms.ttl"),
    ("deepl", "deepl.csv"),
]
GENSIM = """
import sys, time
from gensim.models import KeyedVectors
vectors = KeyedVectors.load_word2vec_format(sys.argv[1] + "/both.bin", binary=True)
for name in "gensim.bin", "gensim.vec":
    started = time.perf_counter()
    vectors.save_word2vec_format(f"{sys.argv[1]}/{name}", binary=name.endswith(".bin"))
    print(f"{name}, the writing alone: {time.perf_counter() - started:.2f} s", file=sys.stderr)
"""

if __name__ == "__main__":
    model, *wanted = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        for format, name in FILES:
            if wanted and format not in wanted:
                continue
            out = Path(folder, name)
            timing = timed(*TWINLEX, "export", "--model", model, "--format", format, "--out", out)
            print(f"{name} ({out.stat().st_size / 1e6:.1f} MB), the whole command: {timing}", flush=True)
        if not wanted or "word2vec" in wanted:
            timed(sys.executable, "-c", GENSIM, folder)
