"""What the benchmark scripts share: the data, a scratch folder, and whole processes timed."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

import twinlex

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"
DATA = SHARED / "data"
CORPUS = [f"{language}={DATA}/corpus/{language}.jsonl.gz" for language in ("de", "en")]
# Inputs that take long to make, such as gensim's vectors, are kept here between runs.
SCRATCH = Path(os.environ.get("TWINLEX_BENCHMARKS", Path(tempfile.gettempdir()) / "twinlex-benchmarks"))
TWINLEX = [sys.executable, "-m", "twinlex"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    processor_seconds: float
    peak_megabytes: float
    heap_megabytes: float
    """Without mapped files, whose memory the system can take back. Sampled fifty times a second."""

    def __str__(self):
        times = f"{self.seconds:.2f} s, {self.processor_seconds:.2f} s of processor time"
        return f"{times}, {self.peak_megabytes:,.0f} MB, of which {self.heap_megabytes:,.0f} MB heap"


def timed(*command):
    """Run a whole process, with OpenBLAS free to choose its fastest kernels."""
    environment = {k: v for k, v in os.environ.items() if k not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    started = time.perf_counter()
    process = subprocess.Popen([str(part) for part in command], env=environment, stdout=subprocess.DEVNULL)
    with ThreadPoolExecutor(1) as watcher:
        heap = watcher.submit(_largest_heap, psutil.Process(process.pid))
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(seconds, usage.ru_utime + usage.ru_stime, peak, heap.result() / 2**20)


def _largest_heap(process):
    heap = 0
    with suppress(psutil.NoSuchProcess):
        while True:
            memory = process.memory_info()
            heap = max(heap, memory.rss - getattr(memory, "shared", 0))
            time.sleep(0.02)
    return heap


def tokenized(language):
    """The shared corpus as one sentence a line: the same input for twinlex and its peers."""
    path = SCRATCH / f"{language}.txt"
    if not path.exists():
        SCRATCH.mkdir(parents=True, exist_ok=True)
        path.write_bytes(subprocess.check_output([sys.executable, SHARED / "tools" / "tokenized.py", language]))
    return path


def store_weights(fitted):
    """Into the package's defaults, beside the others there."""
    from twinlex.ranker.defaults import FOLDER

    stored = json.loads((FOLDER / "de-en.json").read_text("utf-8")) | fitted
    entries = (f"{json.dumps(name)}: {json.dumps(weights)}" for name, weights in stored.items())
    (FOLDER / "de-en.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


@contextmanager
def shared_job(glossary, base=None):
    """The shared corpus as a build sees it, for scripts that look inside one."""
    from twinlex.cluster import runner
    from twinlex.native.threads import thread_count
    from twinlex.recipes.context import BuildContext

    corpus = twinlex.ingest(CORPUS)
    with runner(None) as local:
        texts = corpus.text("de"), corpus.text("en")
        yield BuildContext(
            texts, twinlex.read_glossary(glossary, ("de", "en")), base, None, thread_count(), 0, local, None
        )
