"""Doc2Vec (Le and Mikolov's paragraph vectors): a vector for each document, trained or inferred."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import xxhash

from twinlex.arrays import Floats, Ints
from twinlex.corpus.encoded import EncodedText
from twinlex.errors import InputError
from twinlex.native.threads import map_threads
from twinlex.storage import Folder, FolderWriter
from twinlex.text import TextRules
from twinlex.training.fitting import fit
from twinlex.training.layout import LONGEST_SPAN, Plan, Weights, new_scratch, new_weights, table
from twinlex.training.loop import train_spans
from twinlex.training.options import Doc2Vec
from twinlex.training.plans import BATCH_TOKENS, Schedule, cut_spans, frequent_vocabulary, make_plan, rate_fall
from twinlex.vectors import Vocabulary


@dataclass(frozen=True, eq=False, repr=False)
class DocumentModel:
    language: str
    vocabulary: Vocabulary
    rules: TextRules
    options: Doc2Vec
    weights: Weights
    losses: list[float]

    @property
    def documents(self) -> Floats:
        """The vectors of the documents that it was trained on."""
        return self.weights.documents[:, : self.options.dim]

    def infer(
        self, texts: EncodedText | Iterable[str], *, epochs: int | None = None, threads: int | None = None
    ) -> Floats:
        """A row for each document, zero if it has no known word. The row depends on that document's words alone."""
        if not isinstance(texts, EncodedText):
            from twinlex.corpus.ingest import encode_texts

            texts = encode_texts([texts] if isinstance(texts, str) else texts, self.language, self.rules)
        if texts.rules != self.rules:
            raise InputError("The text was cut into terms by other rules than the document model's.")
        options = self.options if epochs is None else replace(self.options, epochs=epochs)
        known = self.vocabulary.rows
        rows = np.fromiter((known.get(term, -1) for term in texts.vocabulary.terms), np.int64, len(texts.vocabulary))
        plan = make_plan(_as_one_sentence_each(texts), options, rows, self.vocabulary.counts)._replace(frozen=True)
        weights = self.weights._replace(documents=table(len(plan.sentences) - 1, options.dim))
        batches = np.flatnonzero(np.diff(plan.sentences[:-1] * options.epochs // (8 * BATCH_TOKENS))) + 1
        documents = np.split(np.arange(len(weights.documents)), batches)
        map_threads(lambda batch: _infer(plan, weights, options, batch), documents, threads)
        return np.ascontiguousarray(weights.documents[:, : options.dim])

    def write(self, folder: FolderWriter) -> None:
        folder.meta.update(
            language=self.language, rules=self.rules.to_json(), options=asdict(self.options), losses=self.losses
        )
        self.vocabulary.write(folder)
        for name, rows in self.weights._asdict().items():
            folder.array(name, rows)

    @classmethod
    def read(cls, folder: Folder) -> Self:
        meta, weights = folder.meta, Weights(*map(folder.array, Weights._fields))
        rules, options = TextRules.from_json(meta["rules"]), Doc2Vec(**meta["options"])
        return cls(meta["language"], Vocabulary.read(folder), rules, options, weights, meta["losses"])


def train_doc2vec(text: EncodedText, options: Doc2Vec, *, checkpoint: Path | None = None) -> DocumentModel:
    text = _as_one_sentence_each(text)
    vocabulary, rows = frequent_vocabulary(text, options.min_count)
    size, documents = len(vocabulary), len(text.documents) - 1
    weights = new_weights(size if options.algorithm == "dm" else 0, size, documents, options)
    weights.documents[np.diff(text.sentences) == 0] = 0
    plan = make_plan(text, options, rows, vocabulary.counts)
    schedule = Schedule(cut_spans(text.sentences, text.sentences), options)
    losses = fit(plan, weights, schedule, f"{text.language} documents", checkpoint)
    return DocumentModel(text.language, vocabulary, text.rules, options, weights, losses)


def _as_one_sentence_each(text: EncodedText) -> EncodedText:
    """Doc2Vec's windows reach across sentences."""
    return replace(text, sentences=text.sentences[text.documents], documents=np.arange(len(text.documents)))


def _infer(plan: Plan, weights: Weights, options: Doc2Vec, documents: Ints) -> None:
    scratch, places = new_scratch(plan), weights.places()
    for document in documents.tolist():
        start, stop = plan.sentences[document : document + 2].tolist()
        if start < stop:
            cuts = [*range(start, stop, LONGEST_SPAN), stop]
            spans = np.array([(*span, document) for span in pairwise(cuts)] * options.epochs, np.int64)
            seed = xxhash.xxh3_64_intdigest(plan.rows[plan.tokens[start:stop]].data, options.seed) >> 1
            train_spans(plan, places, scratch, spans, options.first_rate, rate_fall(options, stop - start), seed)
