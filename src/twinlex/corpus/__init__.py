"""Documents, encoded once as integers on disk."""

from twinlex.corpus.encoded import EncodedText

__all__ = ["EncodedText"]
