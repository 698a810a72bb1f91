"""Recall and speed of the approximate vector search, against an exact product.

python benchmarks/search_recall.py MODEL

The model's English term vectors stand in for documents, and German ones for queries: Sentence-BERT would take hours
to encode as many. Queries from the other language are harder than those that the index measures itself with.
"""

import sys
import tempfile
import time

import numpy as np

import twinlex
from twinlex.search.segments import Rows, Segments
from twinlex.storage import open_folder, write_folder

model = twinlex.load(sys.argv[1])
vectors, german = model.space("en").matrix, model.space("de").matrix
queries, numbers = german[:: len(german) // 200], np.arange(len(vectors))
with tempfile.TemporaryDirectory() as scratch:
    with write_folder(scratch, "index") as folder:
        Segments().write(folder, Rows(vectors, numbers, numbers), [])
    segments = Segments.read(open_folder(scratch, "index"))
    started = time.process_time()
    found = [[one.number for one in segments.nearest(query, 10)] for query in queries]
    milliseconds = 1000 * (time.process_time() - started) / len(queries)
    exact = np.argpartition(-queries @ vectors.T, 10)[:, :10]
    recall = np.mean([np.isin(best, truth) for best, truth in zip(found, exact, strict=True)])
    (segment,) = segments.segments
    print(f"{vectors.shape} vectors in {segment.index.nlist} cells, own measure {segment.folder.meta}")
    print(f"recall of the ten nearest {recall:.3f}, {milliseconds:.1f} ms of processor time a query")
