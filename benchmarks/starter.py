"""The first minute: the bundled model's accuracy (`score`), and its speed through the command and Python (`speed`)."""

import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time

from common import DATA, SCRATCH, SHARED, TWINLEX, timed

import twinlex

sys.path.append(str(SHARED / "tools"))
from score_terms import fold, score

model = twinlex.load()

if "score" in sys.argv:
    listed = {
        (language, fold(pair[side])) for pair in model.glossary.pairs for side, language in enumerate(model.languages)
    }
    header, *lines = (DATA / "terms-dev.tsv").read_text("utf-8").splitlines()
    outside = [line for line in lines if (line[:2], fold(line.split("\t")[1])) not in listed]
    SCRATCH.mkdir(parents=True, exist_ok=True)
    (SCRATCH / "outside.tsv").write_text("\n".join([header, *outside]), "utf-8")
    command = shutil.which("twinlex", path=sysconfig.get_path("scripts"))
    for band, figures in score("starter", SCRATCH / "outside.tsv", command).items():
        print(f"{band:22}", *(f"{label} {value:.3g}" for label, value in figures.items()))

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
