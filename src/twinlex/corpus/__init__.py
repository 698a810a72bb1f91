"""Documents, encoded once as integers on disk."""

from twinlex.corpus.corpus import Corpus
from twinlex.corpus.encoded import EncodedText

__all__ = ["Corpus", "EncodedText"]
