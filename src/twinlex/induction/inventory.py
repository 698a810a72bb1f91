"""The terms of one language: its words in their base forms and its phrases, with all that is known of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from twinlex.corpus import EncodedText
from twinlex.corpus.counting import document_frequencies
from twinlex.corpus.phrases import Phrase, find_phrases
from twinlex.induction.labels import phrase_label
from twinlex.induction.occurrences import Occurrences
from twinlex.induction.usage import Usage
from twinlex.induction.words import Words
from twinlex.lang import Language
from twinlex.lang.compounds import Split
from twinlex.lexicon.attributes import Attributes, code, find_parts_by_root, spelled_attributes
from twinlex.lexicon.tables import Groups
from twinlex.vectors import Vocabulary

_SURE = float("inf")
_COHESION_OF_WANTED = 0.5
_LEAST_PHRASE_COUNT = 3


@dataclass(frozen=True, eq=False)
class Inventory:
    words: Words
    vocabulary: Vocabulary
    attributes: Attributes
    occurrences: Occurrences
    agreement: dict[str, str]
    """What an adjective ends in before each noun, where the text tells."""

    @classmethod
    def of(
        cls,
        text: EncodedText,
        min_count: int,
        wanted: Iterable[str] = (),
        listed: Iterable[str] = (),
        more_parts: Mapping[str, tuple[str, int]] = {},
    ) -> Self:
        """`wanted` holds keys, such as a glossary's, that are terms however rarely they occur. `listed` holds phrases
        that are terms if they occur often enough."""
        words = Words.of(text, min_count // 3, more_parts)
        known, language = words.text.vocabulary, words.grammar.language
        size = int(np.count_nonzero(known.counts >= min_count))
        counts = dict(zip(known.terms[:size], known.counts[:size].tolist(), strict=True))
        phrases = {phrase.key: phrase for phrase in _phrases(words, min_count)}
        counts |= {key: phrase.count for key, phrase in phrases.items()}
        based = dict.fromkeys(words.base(key) for key in wanted)
        least = dict.fromkeys(map(words.base, listed), min_count) | dict.fromkeys(based, 1)
        extra = [key for key in least if key and key not in counts]
        counts |= {key: count for key, count in Occurrences.count(words.text, extra).items() if count >= least[key]}

        keys = sorted(counts, key=lambda key: -counts[key])
        frequencies = np.array([counts[key] for key in keys], np.int64)
        occurrences = Occurrences.of(words.text, keys, frequencies)
        spread = dict(zip(known.terms, document_frequencies(words.text).tolist(), strict=True))
        documents = np.array(
            [phrases[key].documents if key in phrases else spread.get(key, counts[key]) for key in keys]
        )
        cohesion = np.array(
            [phrases[key].score if key in phrases else _COHESION_OF_WANTED * (" " in key) for key in keys]
        )
        usage = Usage(words, keys, frequencies, documents, cohesion, occurrences)
        kept = np.flatnonzero(usage.worth_keeping() | np.array([key in least for key in keys], bool))

        labels = [phrase_label(usage, row) if " " in keys[row] else words.label(keys[row]) for row in kept.tolist()]
        keys, occurrences = [keys[row] for row in kept.tolist()], occurrences[kept]
        vocabulary = Vocabulary(keys, frequencies[kept], labels)
        splits = [_split_phrase(key, vocabulary, language) if " " in key else words.split(key) for key in keys]
        attributes = spelled_attributes(keys, splits, language, vocabulary.rows)
        find_parts_by_root(attributes, Groups.of(attributes["root"]))
        attributes["split_confidence"] = [
            cut.confidence(counts[key]) if cut else 0 for key, cut in zip(keys, splits, strict=True)
        ]
        attributes["family"] = [
            code(" ".join(words.inflections[word].family for word in key.split(" "))) for key in keys
        ]
        attributes["cohesion"], attributes["word_class"] = cohesion[kept], usage.head_classes[kept]
        attributes["participle"] = [
            spelled if " " in key else words.grammar.participle(key, words.inflections[key], word_class)
            for key, spelled, word_class in zip(
                keys, attributes["participle"].tolist(), attributes["word_class"].tolist(), strict=True
            )
        ]
        attributes["noise"] = usage.noise[kept]
        return cls(words, vocabulary, attributes, occurrences, usage.agreement)

    @property
    def language(self) -> str:
        return self.words.text.language

    def row(self, term: str) -> int | None:
        return self.vocabulary.rows.get(self.words.base(self.words.text.rules.key(term)) or "")

    def forms(self) -> dict[str, int]:
        """The row of every inflected form and variant spelling."""
        rows = self.vocabulary.rows
        found = self.words.inflections.items()
        return {word: rows[one.base] for word, one in found if one.base != word and one.base in rows}


def _phrases(words: Words, min_count: int) -> list[Phrase]:
    return find_phrases(
        words.text,
        min_count=max(min_count, _LEAST_PHRASE_COUNT),
        min_documents=words.grammar.least_phrase_documents,
        min_score=words.grammar.least_cohesion,
    )


def _split_phrase(key: str, vocabulary: Vocabulary, language: Language) -> Split:
    head, genitive, modifier = key.partition(f" {language.genitive} ")
    if genitive:
        return Split(modifier, head, _SURE)
    words = key.split(" ")
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    return Split(*min(cuts, key=lambda cut: max(vocabulary.rows.get(part, len(vocabulary)) for part in cut)), _SURE)
