"""Function words, which are never worth suggesting or searching for."""

from twinlex.lang.language import language


def stopwords(code: str) -> frozenset[str]:
    return language(code).stopwords
