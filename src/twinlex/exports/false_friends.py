"""Words that are spelled alike in two languages and mean different things: Last and last, Bad and bad."""

from twinlex.lang import language
from twinlex.model import Model

SAME_MEANING = 0.4
"""The cosine of a spelling's two vectors from which it is a loan word: Software and software."""
NOTICEABLE = 0.1
"""How frequent the other meaning must be beside the intended one. Below that, it is mostly a quotation or a name."""

# Model-written. A technical corpus lacks many everyday words, and a glossary alone tells nothing of them.
_LISTED = {
    frozenset({"de", "en"}): frozenset(
        """
        after alter angel art bad bald bang bat beet blank boot brand brat brief bug chef dank dick dose elf
        fade fang fee fell fern fort fund gang gift glut grab gut hang heft hell herb herd hose hub hut kind
        labor lack lag last lied links list listen lose lot lump made mist mode not nut pest pole probe qualm
        rang rank rat rate regal rein rind rock roman rot rum sage sang see seen span spur stab stall stark
        stern stock stuck summer tag tags taste toll ton tot trunk wade wand war wart wetter wider
        """.split()
    )
}


class FalseFriends:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._listed = _LISTED.get(frozenset(model.languages), frozenset())
        self._sizes = {space.language: max(1, int(space.vocabulary.counts.sum())) for space in model.spaces}

    def misleads(self, word: str, code: str) -> bool:
        """Whether a word of this language is also one of the other, with another meaning."""
        other = self._other(code)
        if word in self._listed or word in language(other).stopwords:
            return True
        elsewhere = self._frequency(word, other)
        if not elsewhere or elsewhere < NOTICEABLE * self._frequency(word, code):
            return False
        own, foreign = (self._model.vector(word, one) for one in (code, other))
        return own is None or foreign is None or float(own @ foreign) < SAME_MEANING

    def mostly_means(self, word: str, code: str) -> bool:
        """Whether the model's documents show the word to be more frequent in this language than in the other."""
        return self._frequency(word, code) > self._frequency(word, self._other(code)) > 0

    def _other(self, code: str) -> str:
        return next(one for one in self._model.languages if one != code)

    def _frequency(self, word: str, code: str) -> float:
        vocabulary = self._model.space(code).vocabulary
        row = vocabulary.rows.get(word)
        return 0 if row is None else int(vocabulary.counts[row]) / self._sizes[code]
