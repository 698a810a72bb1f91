"""The long part of a comparison: reading, training and mapping, each step at most once."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from twinlex.cluster import Runner
from twinlex.corpus import Corpus
from twinlex.errors import TwinlexError
from twinlex.glossary import Glossary
from twinlex.model import Model
from twinlex.recipes.build import build
from twinlex.storage import open_folder
from twinlex.storage.steps import Step
from twinlex.study.methods import METHODS, Method
from twinlex.study.naive import naive_model
from twinlex.study.work_folder import Stopwatch, WorkFolder
from twinlex.training import Word2Vec
from twinlex.vectors import Vectors

JUDGE = "judge"
_JUDGE_METHOD = Method("The automatic judge", "judge", "vecmap-semi")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Alignment:
    """All that a worker needs. It shares no disk with us."""

    method: Method
    source: Vectors
    target: Vectors
    glossary: Glossary
    options: Word2Vec


@dataclass
class Runs:
    folder: WorkFolder
    corpus: Corpus
    glossary: Glossary
    """The language that is mapped comes first."""
    options: Word2Vec
    cluster: str | None
    trainings: dict[str, Step] = field(default_factory=dict)
    models: dict[str, Step] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)

    def run(self, names: Sequence[str], runner: Runner) -> None:
        """Make these methods' models. One that fails goes to `failures`, and is tried again by the next comparison."""
        methods = {name: METHODS.get(name, _JUDGE_METHOD) for name in names}
        for vectors in dict.fromkeys(method.vectors for method in methods.values() if method.mapping):
            mapped = {name: method for name, method in methods.items() if method.vectors == vectors}
            with self._reporting(*mapped):
                self._align(mapped, [self._train(vectors, code, runner) for code in self.glossary.languages], runner)
        if "naive" in methods:
            self._make("naive", partial(self._naive, runner), self._repeatable(self.options))

    def run_default_recipe(self) -> None:
        """With its own settings, as `twinlex build` would."""
        self._make("default", self._default_recipe, self.glossary, self.options.seed)

    def settings(self, vectors: str) -> Word2Vec:
        if vectors == "word2vec":
            return self.options
        # Skip-gram makes a prediction for every context word, so it needs a tenth of CBOW's passes.
        skipgram = replace(
            self.options, algorithm="skipgram", epochs=max(min(self.options.epochs, 5), self.options.epochs // 10)
        )
        return replace(skipgram, seed=skipgram.seed + 1) if vectors == JUDGE else replace(skipgram, subwords=True)

    def _train(self, vectors: str, language: str, runner: Runner) -> Step:
        options = self.settings(vectors)
        step = self._step(f"vectors/{vectors}-{language}", self._repeatable(options))
        if step.record is None:
            log.info(f"Training {vectors} on {language}.")
            watch = Stopwatch()
            trained = runner.train(
                self.corpus.text(language), options, checkpoint=self.folder.scratch / f"{step.digest}-{language}"
            )
            replace(trained, context=None).save(step.folder)
            step.finish(watch.read(self.cluster is None))
        self.trainings[f"{vectors}-{language}"] = step
        return step

    def _align(self, methods: dict[str, Method], trainings: Sequence[Step], runner: Runner) -> None:
        inputs = [step.output() for step in trainings], self.glossary, self.options.seed
        steps = {
            name: self._step(f"models/{name}", one.mapping, one.refinements, inputs) for name, one in methods.items()
        }
        self.models |= {name: step for name, step in steps.items() if step.record is not None}
        if not (waiting := [name for name in methods if name not in self.models]):
            return
        source, target = (Vectors.open(step.folder) for step in trainings)
        jobs = [Alignment(methods[name], source, target, self.glossary, self.options) for name in waiting]
        for name, (outcome, times) in zip(waiting, runner.map(align_alone, jobs), strict=True):
            if isinstance(outcome, str):
                self._fail(name, outcome)
            else:
                self._keep(name, steps[name], outcome, times)

    def _make(self, name: str, make: Callable[[Step], Model], *inputs: object) -> None:
        step = self._step(f"models/{name}", *inputs)
        if step.record is not None:
            self.models[name] = step
            return
        with self._reporting(name):
            log.info(f"{METHODS[name].title}: training.")
            watch = Stopwatch()
            self._keep(name, step, make(step), watch.read(self.cluster is None))

    def _naive(self, runner: Runner, step: Step) -> Model:
        first, second = map(self.corpus.text, self.glossary.languages)
        return naive_model(
            first, second, self.options, partial(runner.train, checkpoint=self.folder.scratch / step.digest)
        )

    def _default_recipe(self, step: Step) -> Model:
        threads, seed = self.options.threads, self.options.seed
        return build(
            self.corpus,
            out=step.folder,
            glossary=self.glossary,
            base="none",
            threads=threads,
            seed=seed,
            cluster=self.cluster,
        )

    def _keep(self, name: str, step: Step, model: Model, times: dict[str, float | None]) -> None:
        if model.path is None:  # `build` saves its own.
            model.save(step.folder)
        step.finish(times)
        self.models[name] = step

    def _step(self, name: str, *inputs: object) -> Step:
        return Step.of(self.folder.path / name, self._text_digest, *inputs)

    @cached_property
    def _text_digest(self) -> str:
        if self.corpus.path is None:  # It was made in memory, or from several.
            self.corpus.save(self.folder.path / "corpus")
        return open_folder(self.corpus.path or self.folder.path / "corpus", "corpus").fingerprint

    @staticmethod
    def _repeatable(options: Word2Vec) -> Word2Vec:
        """A change in the number of threads is no reason to train again."""
        return replace(options, threads=None)

    @contextmanager
    def _reporting(self, *names: str) -> Iterator[None]:
        try:
            yield
        except OSError:
            raise  # A full disk would fail every method after it too.
        except Exception as error:
            for name in names:
                if name not in self.models:
                    self._fail(name, _explained(error))

    def _fail(self, name: str, reason: str) -> None:
        self.failures[name] = reason
        log.warning(f"{METHODS.get(name, _JUDGE_METHOD).title} did not run: {reason}")


def align_alone(job: Alignment) -> tuple[Model | str, dict[str, float | None]]:
    """The model, or why there is none: an error raised on a worker would end the other methods too."""
    from twinlex.recipes.align import align

    log.info(f"{job.method.title}: mapping.")
    watch, mapping = Stopwatch(), str(job.method.mapping)
    try:
        model = align(
            job.source,
            job.target,
            mapping,
            job.glossary,
            job.method.refinements,
            seed=job.options.seed,
            threads=job.options.threads,
        )
    except Exception as error:
        return _explained(error), watch.read()
    return model, watch.read()


def _explained(error: Exception) -> str:
    return str(error) if isinstance(error, TwinlexError) else f"{type(error).__name__}: {error}"
