"""Draw docs/images/benchmarks.svg from the tables of docs/benchmarks.md."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGE = (DOCS / "benchmarks.md").read_text("utf-8")
SPEEDS = {
    "Alignment, against VecMap": "`vecmap-semi`",
    "Refinement, against MUSE": "`muse-supervised`",
    "Skip-gram, against gensim": "skip-gram, 5 epochs",
    "Reading vectors, against gensim": "text, 50,000 rows",
    "CBOW, against gensim": "CBOW, 20 epochs",
    "Doc2Vec, against gensim": "PV-DBOW",
    "Tokenising, against gensim": "`twinlex ingest`",
}


def figure(row, pattern):
    """The first match in the first table row that starts so and has one."""
    lines = (line for line in PAGE.splitlines() if line.startswith(f"| {row}"))
    return float(next(match[1] for line in lines if (match := re.search(pattern, line))))


plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "twinlex", "font.size": 10}
picture, (left, right) = plt.subplots(1, 2, figsize=(10, 3), width_ratios=(5, 3), layout="constrained")
ratios = [figure(row, r"([\d.]+)x") for row in SPEEDS.values()]
left.bar_label(
    left.barh(list(SPEEDS), ratios, color="#3b7ddd", log=True), [f"{ratio:g}x" for ratio in ratios], padding=3
)
left.set(title="Times as fast (logarithmic)", xlim=(1, 700))
scores = {
    "twinlex best": figure("Word |", r"(0\.\d+)"),
    "twinlex fast": figure("Word |", r"(0\.\d+) \| 0\.\d+ \|$"),
    "The study's method": figure("`vecmap-semi`", r"\| (0\.\d+), 0"),
}
right.bar_label(
    right.barh(list(scores), list(scores.values()), 0.5, color=["#e8822a", "#e8822a", "#999999"]), fmt="%.2f", padding=3
)
right.set(title="Right translation first (P@1)", xlim=(0, 0.8))
for axes in (left, right):
    axes.invert_yaxis()
    axes.xaxis.set_visible(False)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
picture.savefig(DOCS / "images" / "benchmarks.svg", metadata={"Date": None, "Creator": None})
