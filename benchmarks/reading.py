"""Whole processes that read vectors, beside gensim, and documents, beside the plain way.

python benchmarks/reading.py vectors
python benchmarks/reading.py documents [SOURCE...]
python benchmarks/reading.py exports
"""

import csv
import gzip
import json
import sys
from xml.sax.saxutils import escape

import numpy as np
from common import DATA, SCRATCH, timed

from twinlex.vectors.files import write_word2vec

GENSIM = "from gensim.models import KeyedVectors as K; K.load_word2vec_format({path!r}, binary={binary})"
OURS = "import twinlex; twinlex.load_vectors({path!r}, 'de')"
PLAIN = "import gzip, json\nfor line in gzip.open({path!r}): json.loads(line)"
READ = "from twinlex.sources.read import read_documents\nfor _ in read_documents({sources!r}, threads={threads}): pass"


def python(code, **values):
    return timed(sys.executable, "-c", code.format(**values))


def vector_file(rows, kind):
    """Random numbers, with all digits as gensim writes them, or with four decimals as in fastText's downloads."""
    path = SCRATCH / f"random-{rows}-{kind}"
    if not path.exists():
        matrix = np.random.default_rng(0).normal(0, 0.3, (rows, 300))
        matrix = matrix.round(4) if kind == "short.vec" else matrix
        write_word2vec([f"wälzlager{row}" for row in range(rows)], matrix.astype(np.float32), path)
    return str(path)


def vectors():
    for rows, kind in (
        (5_000, "full.vec"),
        (20_000, "full.vec"),
        (50_000, "full.vec"),
        (50_000, "short.vec"),
        (50_000, "full.bin"),
    ):
        path = vector_file(rows, kind)
        theirs, ours = (python(code, path=path, binary=kind.endswith(".bin")) for code in (GENSIM, OURS))
        print(f"{rows:,} x 300, {kind}: {theirs.seconds / ours.seconds:.1f}x\n  gensim   {theirs}\n  twinlex  {ours}")


def documents(*sources):
    if not sources:
        path = str(DATA / "corpus" / "de.jsonl.gz")
        print(f"gzip and json: {python(PLAIN, path=path)}")
        print(f"language given: {python(READ, sources=f'de={path}', threads=None)}")
        sources = (path,)
    for threads in (1, None):
        print(f"language detected, threads={threads}: {python(READ, sources=sources, threads=threads)}")


def exports():
    """The library's titles and abstracts, written as databases export them."""
    with gzip.open(DATA / "library" / "science.jsonl.gz") as lines:
        records = [
            [" ".join(record.get(key, "").split()) for key in ("title", "text", "date")] + [f"10.5555/{number}"]
            for number, record in enumerate(map(json.loads, lines))
            if record.get("date")
        ]
    shapes = {
        "ris": ("TY  - JOUR\nTI  - {}\nAB  - {}\nPY  - {}\nDO  - {}\nER  - \n", str),
        "bib": (
            "@article{{{3},\ntitle={{{0}}},\nabstract={{{1}}},\nyear={{{2}}},\ndoi={{{3}}}}}\n",
            lambda text: text.translate(dict.fromkeys(map(ord, "{}\\@"))),
        ),
        "xml": (
            '<?xml version="1.0"?>\n<us-patent-grant date-publ="{2}"><invention-title>{0}</invention-title>'
            "<abstract><p>{1}</p></abstract></us-patent-grant>\n",
            escape,
        ),
    }
    SCRATCH.mkdir(parents=True, exist_ok=True)
    with (SCRATCH / "export.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Title", "Abstract", "Year", "DOI"], *records])
    for kind, (shape, written) in shapes.items():
        text = "".join(shape.format(*map(written, record)) for record in records)
        (SCRATCH / f"export.{kind}").write_text(text, encoding="utf-8")
    for kind in ("csv", *shapes):
        print(f"{len(records):,} records, {kind}: {python(READ, sources=str(SCRATCH / f'export.{kind}'), threads=1)}")


if __name__ == "__main__":
    if sys.argv[1:2] not in (["vectors"], ["documents"], ["exports"]):
        sys.exit(__doc__)
    {"vectors": vectors, "documents": documents, "exports": exports}[sys.argv[1]](*sys.argv[2:])
