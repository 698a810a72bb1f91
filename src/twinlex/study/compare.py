"""The whole study on one corpus, as one report."""

import json
import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twinlex.cluster import runner
from twinlex.corpus import Corpus
from twinlex.errors import InputError, TrainingError
from twinlex.evaluation.judge import Judge, open_judge
from twinlex.evaluation.similarity import read_similarity
from twinlex.evaluation.summary import listed
from twinlex.evaluation.terms import TermList, read_terms
from twinlex.glossary import Glossary
from twinlex.glossary.read import GlossarySource, read_glossary
from twinlex.model import Model
from twinlex.recipes.build import read_corpus
from twinlex.recipes.paper import check_paper
from twinlex.sources.read import Sources
from twinlex.storage import StrPath, atomic_file
from twinlex.study.findings import Yardsticks, gather
from twinlex.study.methods import choose_methods
from twinlex.study.report import report_page
from twinlex.study.runs import JUDGE, Runs
from twinlex.study.work_folder import WorkFolder
from twinlex.training import Word2Vec

EPOCHS = 50

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Comparison:
    """What to run and to show, beyond the defaults."""

    options: Word2Vec = Word2Vec(epochs=EPOCHS)  # noqa: RUF009  It is frozen.
    only: Sequence[str] = ()
    skip: Sequence[str] = ()
    similarity: Iterable[StrPath] = ()
    queries: Sequence[str] = ()
    """The terms to draw. The default is the study's, where the corpus has them."""
    judge: Judge | Model | StrPath | None = None
    """The default is trained for the purpose, and takes no part in the comparison."""


def compare(
    sources: "Sources | Corpus",
    out: StrPath,
    *,
    glossary: GlossarySource,
    terms: StrPath | TermList,
    plan: Comparison | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Write the report to `out`, and return the figures, which also go to a JSON file beside it.

    Vectors and models stay in a folder beside it too, so that another run repeats only what changed or failed.
    """
    plan, report = plan or Comparison(), Path(out)
    figures, work = report.with_suffix(".json"), report.with_suffix(".work")
    if report.suffix.lower() not in (".html", ".htm") or report.is_dir():
        raise InputError(f"The report is a web page, so {out} must be a file whose name ends in .html.")
    if figures.exists() and not _holds_figures(figures):
        raise InputError(f"The report's figures would replace {figures}. Give the report another name.")
    names = choose_methods(listed(plan.only), listed(plan.skip))
    pairs = _english_first(read_glossary(glossary))
    yardsticks = Yardsticks(
        read_terms(terms),
        [read_similarity(source) for source in listed(plan.similarity)],
        None if plan.judge is None else open_judge(plan.judge),
        listed(plan.queries),
    )

    with WorkFolder.claimed(work) as folder:
        with runner(cluster) as machines:
            corpus = read_corpus(sources, folder.path, machines, None, plan.options.threads)
            texts = corpus.text(pairs.languages[0]), corpus.text(pairs.languages[1])
            yardsticks = yardsticks.fitted({text.language: text.vocabulary for text in texts}, corpus.rules)
            check_paper(texts, pairs, plan.options)
            runs = Runs(folder, corpus, pairs, plan.options, cluster)
            runs.run(names if yardsticks.judge else [*names, JUDGE], machines)
        if "default" in names:
            runs.run_default_recipe()
        if not runs.models.keys() & names:
            raise TrainingError(f"No method could run. {runs.failures[names[0]]}")
        found = gather(runs, names, yardsticks)
        with atomic_file(figures) as file:
            file.write(json.dumps(found, ensure_ascii=False, indent=1).encode())
        with atomic_file(report) as file:
            file.write(report_page(found))
    log.info(f"Wrote {report} and {figures}. The models are in {work / 'models'}.")
    return found


def _holds_figures(path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(rb'\{\s*"twinlex": "comparison"', file.read(100)) is not None


def _english_first(glossary: Glossary) -> Glossary:
    """The study maps English onto German."""
    return glossary.oriented(*sorted(glossary.languages, key=lambda language: language != "en"))
