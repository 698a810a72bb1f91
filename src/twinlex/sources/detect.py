"""The language of documents, and of paragraphs where a document mixes languages.

Detectors err on headings, names and code. So only running prose brings a language into a document, and every other
paragraph joins one of the languages that are there.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import NamedTuple

from twinlex.sources.document import Document

FIRST_CLASS = ("de", "en")
SAMPLE_CHARACTERS = 50_000
LEAST_PROSE_CHARACTERS = 30
EVIDENCE = ((0.25, 60), (0.05, 500), (0.0, 10_000))
"""A further language needs one of these: prose of this share of the document, and of so many characters."""

_PUNCTUATION = ".,;:!?()\"'„“”‚‘’«»•–-"
_NO_TEXT = re.compile(r"[^\w\s.,'’-]|[\x0b\x1c-\x1f\x85]")
_OLD_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}


class DetectedLanguage(NamedTuple):
    language: str | None
    sure: bool = False
    alone: bool = False
    """No trace of another language was found."""


def identify(text: str) -> DetectedLanguage:
    language, sure, alone = _detector()(text[:SAMPLE_CHARACTERS])
    language = _OLD_CODES.get(language or "", language)
    if language is None or len(language) != 2 or language == "un":
        return DetectedLanguage(None)
    return DetectedLanguage(language, sure, alone and len(text) <= SAMPLE_CHARACTERS)


def with_languages(documents: list[Document], split: bool = True) -> list[Document]:
    """One document for each language in each of a file's documents. The language stays None where nothing tells it."""
    found = [[document] if document.language else _parts(document, split) for document in documents]
    present = Counter(part.language for parts in found for part in parts)
    labelled = []
    for document, parts in zip(documents, found, strict=True):
        labelled += parts or [replace(document, language=_best_guess(document.text, present))]
    return labelled


def with_languages_of_one_work(pages: list[Document]) -> list[Document]:
    """As `with_languages`, but a language with too little evidence in the whole work is taken for its main one."""
    parts = with_languages(pages)
    sizes = Counter[str | None]()
    for part in parts:
        sizes[part.language] += len(part.text)
    languages = _established(sizes, sizes.total())
    joined: dict[tuple[str | None, str | None], Document] = {}
    for part in parts:
        language = part.language if part.language in languages else languages[0]
        earlier = joined.get((part.id, language))
        joined[part.id, language] = replace(
            part, language=language, text=f"{earlier.text}\n{part.text}" if earlier else part.text
        )
    return list(joined.values())


def _parts(document: Document, split: bool) -> list[Document]:
    whole = identify(document.text)
    if whole.sure and (not split or (whole.alone and whole.language in FIRST_CLASS)):
        return [replace(document, language=whole.language)]
    paragraphs = document.text.split("\n") if split else []
    verdicts = []
    prose = Counter[str | None]()
    for paragraph in paragraphs:
        verdict, is_prose = _judged(paragraph[:1000], whole.language if whole.sure else None)
        verdicts.append(verdict)
        if is_prose:
            prose[verdict.language] += len(paragraph)
    languages = _established(prose, len(document.text))
    if len(languages) < 2:
        return [replace(document, language=language) for language in languages]
    texts: dict[str | None, list[str]] = {language: [] for language in languages}
    current = next(verdict.language for verdict in verdicts if verdict.sure and verdict.language in texts)
    for paragraph, verdict in zip(paragraphs, verdicts, strict=True):
        if verdict.language in texts and verdict.sure:
            current = verdict.language
        # A mere guess is followed only away from English, which is the guess for most code and many a German heading.
        guessed = verdict.language in texts and verdict.language != "en"
        texts[verdict.language if guessed else current].append(paragraph)
    return [replace(document, text="\n".join(lines), language=language) for language, lines in texts.items()]


@lru_cache(maxsize=4096)  # Headings, labels and lines of code recur.
def _judged(paragraph: str, expected: str | None) -> tuple[DetectedLanguage, bool]:
    """Its language, and whether it is running prose in that language."""
    if (
        expected in FIRST_CLASS
        and len(paragraph) > 60
        and (verdict := identify(paragraph)).language == expected
        and verdict.sure
    ):
        return verdict, True
    if not (words := _plain_words(paragraph)):
        return DetectedLanguage(None), False
    verdict = identify(wording := " ".join(words))
    worded = len(words) >= 4 and len(wording) >= max(LEAST_PROSE_CHARACTERS, 0.6 * len(paragraph.strip()))
    return verdict if len(words) >= 3 else DetectedLanguage(verdict.language), verdict.sure and worded


def _established(prose: Counter[str | None], length: int) -> list[str | None]:
    ranked = prose.most_common()
    return [
        language
        for language, size in ranked
        if {language, ranked[0][0]} <= set(FIRST_CLASS)
        or any(size >= max(share * length, characters) for share, characters in EVIDENCE)
    ]


def _best_guess(text: str, present: Counter[str | None]) -> str | None:
    verdict = identify(text)
    if verdict.language in present or (verdict.language in FIRST_CLASS and (verdict.sure or not present)):
        return verdict.language
    if present:
        return present.most_common(1)[0][0]
    return verdict.language if verdict.sure and len(_plain_words(text[:1000])) >= 4 else None


def _plain_words(text: str) -> list[str]:
    """Without numbers, identifiers and constants, which look English in any language."""
    return list(filter(None, map(_plain_word, (text.lower() if text.isupper() else text).split())))


@lru_cache(maxsize=1 << 16)
def _plain_word(token: str) -> str | None:
    word = token.strip(_PUNCTUATION)
    return word if _is_plain(word) or all(map(_is_plain, re.split("[-'’]", word))) else None


def _is_plain(word: str) -> bool:
    return word.isalpha() and word[1:] == word[1:].lower()


@cache
def _detector() -> Callable[[str], DetectedLanguage]:
    """CLD2 is many times faster, but comes ready-built for fewer platforms."""
    return _cld2() if find_spec("pycld2") else _langid()


def _cld2() -> Callable[[str], DetectedLanguage]:
    import pycld2

    def detect(text: str) -> DetectedLanguage:
        try:
            reliable, _, found = pycld2.detect(text, isPlainText=True)
        except (pycld2.error, ValueError):  # It refuses control characters and unassigned code points.
            text = _NO_TEXT.sub(" ", text)
            reliable, _, found = pycld2.detect(text, isPlainText=True)
        if reliable:
            return DetectedLanguage(found[0][1], sure=True, alone=found[1][1] == "un" and found[0][2] >= 95)
        return DetectedLanguage(
            pycld2.detect(text, isPlainText=True, bestEffort=True, hintLanguageHTTPHeaders="de,en")[2][0][1]
        )

    return detect


def _langid() -> Callable[[str], DetectedLanguage]:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def detect(text: str) -> DetectedLanguage:
        language, probability = identifier.classify(text[:1000])
        return DetectedLanguage(language, sure=probability > 0.7)

    return detect
