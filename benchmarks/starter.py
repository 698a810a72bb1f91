"""The first minute: the bundled model's accuracy (`score`), and its speed through the command and Python (`speed`)."""

import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time

from common import DATA, SHARED, TWINLEX, timed

import twinlex

sys.path.append(str(SHARED / "tools"))
from score_terms import score

model = twinlex.load()

if "score" in sys.argv:
    command = shutil.which("twinlex", path=sysconfig.get_path("scripts"))
    for terms in (DATA / "library" / "subjects-dev.tsv", DATA / "terms-dev.tsv"):
        for band, figures in score("starter", terms, command).items():
            print(f"{terms.stem} {band:22}", *(f"{label} {value:.3g}" for label, value in figures.items()))

if "speed" in sys.argv:
    for name, command in {
        "import gensim": [sys.executable, "-c", "import gensim"],
        "twinlex --help": [*TWINLEX, "--help"],
        "twinlex suggest welding": [*TWINLEX, "suggest", "welding"],
        "twinlex translate Titanventil": [*TWINLEX, "translate", "Titanventil"],
    }.items():
        print(f"{name}: {statistics.median(timed(*command).seconds for _ in range(3)):.2f} s")
    terms = random.Random(0).sample(model.space("de").vocabulary.labels, 10_000)
    started = time.perf_counter()
    subprocess.run(
        [*TWINLEX, "translate", "-", "--json"], input="\n".join(terms).encode(), capture_output=True, check=True
    )
    print(f"twinlex translate - with {len(terms):,} terms: {time.perf_counter() - started:.2f} s")
    for name, ask in {
        "suggest": model.suggest,
        "translate": model.translate,
        "translate, unseen compound": lambda term: model.translate(f"Titan{term.lower()}"),
    }.items():
        times = []
        for term in terms[:300]:
            started = time.perf_counter()
            ask(term)
            times.append(time.perf_counter() - started)
        print(f"Python {name}: median {1000 * statistics.median(times):.2f} ms")
