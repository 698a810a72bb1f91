"""What a build learns from: its two texts, its base, its glossary and its term base."""

import logging
from collections.abc import Iterable, Mapping

import numpy as np

from twinlex.arrays import Ints
from twinlex.corpus import Corpus, EncodedText
from twinlex.corpus.selection import document_hashes, only
from twinlex.errors import InputError
from twinlex.glossary import Glossary
from twinlex.glossary.read import read_glossary
from twinlex.lang import language_name
from twinlex.lexicon.term_base import TermBase
from twinlex.model import STARTER, Model, load
from twinlex.sources.detect import FIRST_CLASS
from twinlex.vectors import Vocabulary

log = logging.getLogger("twinlex")

STANDS_ALONE_FROM = 1_000_000
"""Words in each language."""


def languages_of(corpus: Corpus, base: Model | None, glossary: Glossary | None) -> tuple[str, str]:
    """The base's or the glossary's, or else German and English if the text has both, or else its two largest."""
    sizes = corpus.summary()["tokens"]
    largest = sorted(sizes, key=lambda language: -sizes[language])
    first, second, *_ = (*largest, "", "")
    if base is not None:
        first, second = base.languages
    elif glossary is not None and not set(glossary.languages).isdisjoint(sizes):
        first, second = sorted(glossary.languages)
    elif set(FIRST_CLASS) <= set(sizes) or set(sizes) <= set(FIRST_CLASS):
        first, second = FIRST_CLASS
    elif second:
        first, second = sorted((first, second))
    for language in [one for one in largest if one not in (first, second)]:
        log.warning(f"A model has two languages. Left out: {sizes[language]:,} words of {language_name(language)}.")
    return first, second


def default_base(corpus: Corpus, languages: tuple[str, str]) -> Model | None:
    sizes = corpus.summary()["tokens"]
    if languages != FIRST_CLASS or min(sizes.get(language, 0) for language in languages) >= STANDS_ALONE_FROM:
        return None
    log.info(
        f"With fewer than {STANDS_ALONE_FROM:,} words in a language, the build starts from the bundled model. "
        "--base none prevents that."
    )
    return load(STARTER).with_decisions(None)  # The user's own decisions must not slip into a model unasked.


def two_texts(
    corpus: Corpus, languages: tuple[str, str], base: Model | None
) -> tuple[tuple[EncodedText, EncodedText], Ints]:
    """Without the documents that the base has learned from, and the hashes of all that either has."""
    present = [language for language in languages if language in corpus.languages]
    if len(present) < (1 if base else 2):
        found = " and ".join(map(language_name, corpus.languages))
        needed = " or ".join(map(language_name, languages)) if base else "two languages"
        raise InputError(
            f"All the text is {found}, and the model needs {needed}. "
            "Add documents in another one, or name each source's language: de=journal/ en=manuals/"
        )
    if not any(any(map(str.isalpha, term)) for one in present for term in corpus.text(one).vocabulary.terms):
        raise InputError("The text has no words, only numbers and signs.")
    seen = np.zeros(0, np.uint64) if base is None or base.documents is None else base.documents
    texts, hashes, repeated = [], [seen], 0
    for language in languages:
        text = corpus.text(language) if language in present else _no_text(language, corpus)
        hashes.append(own := document_hashes(text))
        new = ~np.isin(own, seen)
        repeated += int((~new).sum())
        texts.append(text if new.all() else only(text, new) if new.any() else _no_text(language, corpus))
    if repeated:
        log.info(f"The base has learned from {repeated:,} of these documents already. They do not count again.")
    return (texts[0], texts[1]), np.unique(np.concatenate(hashes))


def glossary_for(given: Glossary | None, languages: tuple[str, str], base: Model | None) -> Glossary:
    """A base keeps its own, and the given one has the last word."""
    inherited = base.glossary if base is not None and base.glossary is not None else Glossary(languages)
    if given is None and base is None and set(languages) == set(FIRST_CLASS):
        given = read_glossary("builtin")
    # The given pairs come first, and what they reject stays rejected.
    return (inherited if given is None else given + inherited + given).oriented(*languages)


def term_bases_for(named: object, languages: tuple[str, str], base: Model | None) -> tuple[TermBase, TermBase] | None:
    """The base's, or else the starter's, which comes with the built-in glossary. `named` is the glossary as given."""
    if base is not None and (inherited := _term_bases(base)):
        return inherited
    builtin = base is None if named is None else _names_builtin(named)
    return _term_bases(load(STARTER)) if builtin and languages == FIRST_CLASS else None


def _names_builtin(named: object) -> bool:
    names = named if isinstance(named, Iterable) and not isinstance(named, str | Mapping) else [named]
    return any(isinstance(one, str) and one == "builtin" for one in names)


def _term_bases(model: Model) -> tuple[TermBase, TermBase] | None:
    first, second = (space.analysis.term_base if space.analysis else None for space in model.spaces)
    return (first, second) if first and second else None


def _no_text(language: str, corpus: Corpus) -> EncodedText:
    nothing = np.zeros(1, np.int64)
    return EncodedText(language, Vocabulary.of([]), np.zeros(0, np.uint32), nothing, nothing, corpus.rules)
