"""From documents to the vectors of one language."""

from pathlib import Path
from typing import Any

from twinlex.cluster import runner
from twinlex.errors import InputError
from twinlex.lang.codes import language_code
from twinlex.recipes.estimate import check_training
from twinlex.storage import StrPath
from twinlex.text import TextRules
from twinlex.training import Word2Vec
from twinlex.vectors import Vectors


def train(
    source: Any,
    language: str | None = None,
    options: Word2Vec | None = None,
    *,
    tokenized: bool = False,
    start: Vectors | None = None,
    checkpoint: StrPath | None = None,
    cluster: str | None = None,
) -> Vectors:
    """Train word vectors on files, folders, documents or a corpus.

    `language` is that of the source, or picks one of a corpus or of a mapping of languages to sources.
    `tokenized` text has one sentence a line, split at spaces only.
    Training continues from the vectors `start`, and resumes from the folder `checkpoint` after an interruption.
    """
    options = options or Word2Vec()
    rules = TextRules(pretokenized=True) if tokenized else start.rules if start else None
    code = language_code(language) if language else start.language if start else None
    with runner(cluster) as stages:
        corpus = stages.ingest(source if code is None else {code: source}, rules=rules, threads=options.threads)
        if code is None and len(corpus.languages) > 1:
            raise InputError("The source has text in several languages. Name one, as in de=SOURCE.")
        text = corpus.text(code or corpus.languages[0])
        if cluster is None:
            check_training([text], [options], aligned=False)
        return stages.train(text, options, start=start, checkpoint=None if checkpoint is None else Path(checkpoint))
