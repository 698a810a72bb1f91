"""The main job: from documents to a model."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from twinlex.cluster import Runner, runner
from twinlex.corpus import Corpus
from twinlex.corpus.ingest import ingest
from twinlex.errors import InputError
from twinlex.glossary.read import GlossarySource, read_glossary
from twinlex.model import Model, load
from twinlex.native.threads import thread_count
from twinlex.recipes.context import BuildContext
from twinlex.recipes.estimate import check_reading
from twinlex.recipes.inputs import default_base, glossary_for, languages_of, term_bases_for, two_texts
from twinlex.recipes.paper import build_paper
from twinlex.recipes.ranked import BEST, FAST, build_ranked
from twinlex.sources.read import Sources, fingerprint, list_files
from twinlex.storage import StrPath, claim, folder_kind
from twinlex.storage.steps import Step
from twinlex.training.options import Word2Vec

log = logging.getLogger("twinlex")

RECIPES: dict[str, Callable[[BuildContext], Model]] = {
    "best": partial(build_ranked, recipe=BEST),
    "fast": partial(build_ranked, recipe=FAST),
    "paper": build_paper,
}


def build(
    sources: "Sources | Corpus",
    *,
    out: StrPath | None = None,
    glossary: "GlossarySource | None" = None,
    recipe: str = "best",
    base: Model | StrPath | None = None,
    epochs: int | None = None,
    text_column: str | None = None,
    threads: int | None = None,
    seed: int = 0,
    cluster: str | None = None,
) -> Model:
    """Learn a model from documents in two languages, or in one on a `base`.

    German and English text that is too small to stand alone gets the starter as its base, unless `base` is "none".
    With `out` the model is saved there, and a run that was cut short resumes. The user's decisions are not learned
    from, so that they can be taken back: those at `out` stay, and those about the `base` are carried over.
    """
    if recipe not in RECIPES:
        raise InputError(f"recipe must be {', '.join(RECIPES)}, not {recipe!r}.")
    Word2Vec(epochs=1 if epochs is None else epochs, threads=threads, seed=seed)  # Checks them.
    if epochs and recipe != "paper":
        log.warning("epochs has no effect here: only the paper recipe trains word2vec.")
    may_default = base is None and recipe != "paper"
    base = None if base is None or base == "none" else base if isinstance(base, Model) else load(base)
    glossary = list(glossary) if isinstance(glossary, Iterator) else glossary
    if base is not None and not base.ranker:
        raise InputError(
            f"{base.path or 'The base'} was not built by the best or the fast recipe, so nothing can build on it."
        )
    given = None if glossary is None else read_glossary(glossary, base.languages if base else None)

    with nullcontext() if out is None else claim(out, "model") as work, runner(cluster) as machines:
        corpus = read_corpus(sources, work, machines, text_column, threads)
        languages = languages_of(corpus, base, given)
        base = default_base(corpus, languages) if may_default else base
        texts, documents = two_texts(corpus, languages, base)
        known, listed = glossary_for(given, languages, base), term_bases_for(glossary, languages, base)
        context = BuildContext(texts, known, base, epochs, thread_count(threads), seed, machines, work, listed)
        model = RECIPES[recipe](context)
        sizes = {kind: corpus.summary()[kind] for kind in ("documents", "tokens")}
        model = replace(
            model,
            info={"recipe": recipe, "seed": seed, "corpus": sizes} | model.info,
            decisions=base.decisions if base else None,
            documents=documents,
        )
        if out is None:
            return model
        model.save(out)
        del corpus, texts, context, model  # Windows deletes no scratch file that these still map.
    return load(out)


def read_corpus(
    sources: "Sources | Corpus", work: Path | None, machines: Runner, text_column: str | None, threads: int | None
) -> Corpus:
    read = partial(machines.ingest, text_column=text_column, threads=threads)
    if isinstance(sources, Corpus) or not _only_documents_on_disk(sources):
        return ingest(sources, text_column=text_column, threads=threads)
    check_reading(list_files(sources), work)
    if work is None:
        return read(sources)
    step = Step.of(work / "corpus", fingerprint(sources), text_column)
    if step.record is None:
        read(sources, step.folder)
        step.finish({})
    else:
        log.info("Resuming: the documents are read.")
    return Corpus.open(step.folder)


def _only_documents_on_disk(sources: object) -> bool:
    """Only of these can a later run tell whether they have changed, without using them up."""
    if isinstance(sources, Mapping | list | tuple):
        return all(map(_only_documents_on_disk, sources.values() if isinstance(sources, Mapping) else sources))
    if not isinstance(sources, str | os.PathLike):
        return False
    paths = sources, str(sources).partition("=")[2]
    return not any(os.path.isdir(path) and folder_kind(path) for path in paths)  # noqa: PTH112
