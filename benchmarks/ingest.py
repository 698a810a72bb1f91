"""Reading, tokenising and encoding the shared corpus: twinlex against gensim, as whole processes.

python benchmarks/ingest.py
"""

import sys
import tempfile

from common import DATA, TWINLEX, timed

# Tokens are made once, on the fly, and not kept: the least work that gensim can do.
GENSIM = """
import gzip, json, sys
from gensim.models import Word2Vec
from gensim.utils import simple_preprocess
for path in sys.argv[1:]:
    with gzip.open(path, "rt", encoding="utf-8") as records:
        Word2Vec(vector_size=1, workers=2).build_vocab(simple_preprocess(json.loads(line)["text"]) for line in records)
"""

if __name__ == "__main__":
    files = {language: DATA / "corpus" / f"{language}.jsonl.gz" for language in ("de", "en")}
    with tempfile.TemporaryDirectory() as out:
        command = [*TWINLEX, "ingest", *(f"{language}={path}" for language, path in files.items()), "--out", out]
        runs = sorted((timed(*command, "--threads", 2) for _ in range(3)), key=lambda run: run.seconds)
    gensim = timed(sys.executable, "-c", GENSIM, *files.values())
    print(f"twinlex (median of 3): {runs[1]}\ngensim: {gensim}\n{gensim.seconds / runs[1].seconds:.1f}x")
