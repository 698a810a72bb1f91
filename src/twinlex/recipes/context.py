"""What a build has to work with, and the stages that it keeps so that an interrupted run can resume."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import xxhash

from twinlex.cluster import Runner
from twinlex.corpus import EncodedText
from twinlex.corpus.spool import blocks
from twinlex.glossary import Glossary
from twinlex.lexicon.term_base import TermBase
from twinlex.mapping import Pairs
from twinlex.model import Model
from twinlex.native.threads import Spread
from twinlex.storage import open_folder, write_folder
from twinlex.storage.steps import Step
from twinlex.training.options import Word2Vec
from twinlex.vectors import Vectors

log = logging.getLogger("twinlex")


@dataclass(frozen=True, eq=False)
class BuildContext:
    texts: tuple[EncodedText, EncodedText]
    glossary: Glossary
    base: Model | None
    epochs: int | None
    threads: int
    seed: int
    runner: Runner
    work: Path | None
    """For checkpoints. A build that is not saved has none."""
    term_bases: tuple[TermBase, TermBase] | None = None
    """From each language of the glossary."""

    @property
    def fewer_words(self) -> int:
        return min(len(text.tokens) for text in self.texts)

    @property
    def spread(self) -> Spread:
        return partial(self.runner.spread, threads=self.threads)

    @cached_property
    def inputs(self) -> str:
        """Changes whenever the texts do."""
        digest = xxhash.xxh3_64()
        for text in self.texts:
            digest.update("\n".join((text.language, *text.vocabulary.terms)).encode())
            for _, offsets in blocks(text.tokens, text.sentences):
                digest.update(text.tokens[offsets[0] : offsets[-1]].tobytes() + offsets.tobytes())
        return digest.hexdigest()

    def train(self, text: EncodedText, options: Word2Vec) -> Vectors:
        options = replace(options, threads=self.threads, seed=self.seed, epochs=self.epochs or options.epochs)
        if self.work is None:
            return self.runner.train(text, options)
        step = Step.of(self.work / f"{options.algorithm}-{text.language}", self.inputs, replace(options, threads=None))
        if step.record is None:
            checkpoint = self.work / f"training-{text.language}-{step.digest}"
            self.runner.train(text, options, checkpoint=checkpoint).save(step.folder)
            step.finish({})
        else:
            log.info(f"Resuming: the {text.language} {options.algorithm} vectors are trained.")
        return Vectors.open(step.folder)

    def pairs(self, name: str, settings: object, find: Callable[[], Pairs]) -> Pairs:
        if self.work is None:
            return find()
        base = self.base and self.base.fingerprint
        listed = self.term_bases and len(self.term_bases[0].pairs)
        step = Step.of(self.work / name, self.inputs, self.glossary, base, listed, self.seed, settings)
        if step.record is None:
            pairs = find()
            with write_folder(step.folder, "pairs") as folder:
                for part, values in (("source", pairs.source), ("target", pairs.target), ("weights", pairs.weight())):
                    folder.array(part, values)
            step.finish({})
        stored = open_folder(step.folder, "pairs")
        return Pairs(*map(stored.array, ("source", "target", "weights")))
