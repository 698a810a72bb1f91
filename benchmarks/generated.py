"""Made-up articles with a natural frequency curve. They measure speed, and never quality."""

import numba
import numpy as np

SENTENCES_PER_ARTICLE = 20
TOPICS = 256
_BEND = 8000
_SYLLABLES = {
    "de": [c + v for c in ("b", "d", "f", "g", "k", "l", "m", "n", "r", "s", "t", "w", "st", "sch") for v in "aeiouä"],
    "en": [v + c for c in ("c", "d", "l", "m", "n", "p", "r", "s", "t", "v", "x", "th", "ng", "ck") for v in "aeiouy"],
}


def word(language, rank):
    """Rarer words are longer, and no two are alike."""
    syllables, rest, parts = _SYLLABLES[language], rank + 1, []
    while rest:
        rest, digit = divmod(rest - 1, len(syllables))
        parts.append(syllables[digit])
    return "".join(parts) + ("" if rank < 20 else "ung" if language == "de" else "ed")


def frequency_curve(tokens, terms, tail=4):
    """Zipf's law, steeper past rank 8,000 as in real text, such that `terms` words occur five times in `tokens`."""
    ranks = np.arange(1.0, tail * terms + 1)
    low, high = 1.0, 4.0
    for _ in range(20):
        slope = (low + high) / 2
        shares = np.minimum(1, (_BEND / ranks) ** (slope - 1)) / (ranks + 1)
        shares /= shares.sum()
        expected = shares * tokens
        under_five = np.exp(-expected) * (1 + expected + expected**2 / 2 + expected**3 / 6 + expected**4 / 24)
        low, high = (slope, high) if (1 - under_five).sum() > terms else (low, slope)
    return shares


def write_articles(path, language, tokens, shares):
    """JSON Lines of about `tokens` words, with capitals, commas and full stops. One sentence in 50 is boilerplate."""
    words = [word(language, rank).encode() for rank in range(len(shares))]
    letters = np.frombuffer(b"".join(word.ljust(24) for word in words), np.uint8).reshape(-1, 24)
    sizes = np.array([len(word) for word in words], np.uint8)
    cumulative = np.cumsum(shares)
    guide = np.searchsorted(cumulative, np.arange(1 << 20) / (1 << 20)).astype(np.int32)
    text, article = np.empty(1 << 25, np.uint8), 0
    with path.open("wb") as file:
        while tokens > 0:
            size, written, article = _fill(text, min(tokens, 1 << 20), article, cumulative, guide, letters, sizes)
            file.write(text[:size].data)
            tokens -= written


_OPENING, _CLOSING = (np.frombuffer(part, np.uint8) for part in (b'{"text": "', b'"}\n'))


@numba.njit
def _random(state):
    """SplitMix64: the next state, and a number below 1."""
    state += np.uint64(0x9E3779B97F4A7C15)
    value = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, (value >> np.uint64(11)) / 2.0**53


@numba.njit
def _fill(text, wanted, article, cumulative, guide, letters, sizes):
    size = written = 0
    while written < wanted:
        article += 1
        text[size : size + len(_OPENING)] = _OPENING
        size += len(_OPENING)
        for sentence in range(SENTENCES_PER_ARTICLE):
            number = article * SENTENCES_PER_ARTICLE + sentence
            if number % 50 == 0:
                number %= 5000
            state, draw = _random(np.uint64(number) * np.uint64(0xD1342543DE82EF95))
            length, before = 4 + int(draw * 25), -1
            for place in range(length):
                state, draw = _random(state)
                rank = guide[int(draw * len(guide))]
                while cumulative[rank] < draw and rank < len(sizes) - 1:
                    rank += 1
                if TOPICS <= rank < len(sizes) - TOPICS:
                    # A rarer word's last digits follow its article or the rarer word before, alike in both languages.
                    topic = (
                        number // SENTENCES_PER_ARTICLE
                        if place % 2 or before < 0
                        else before // TOPICS + 37 * (before % TOPICS)
                    )
                    rank = before = rank - rank % TOPICS + topic % TOPICS
                for at in range(24):
                    text[np.uint64(size + at)] = letters[np.uint64(rank), at]
                if place == 0:
                    text[size] -= ord("a") - ord("A")
                size += sizes[rank]
                if place == length - 1 or state % np.uint64(14) == 0:
                    text[size] = ord(".") if place == length - 1 else ord(",")
                    size += 1
                size += 1
            written += length
        text[size : size + len(_CLOSING)] = _CLOSING
        size += len(_CLOSING)
    return size, written, article
