"""What is particular to each language. Algorithms elsewhere receive a `Language`, and never test for a code."""

from twinlex.lang.codes import language_code, language_name
from twinlex.lang.language import Language, WordClass, language

__all__ = ["Language", "WordClass", "language", "language_code", "language_name"]
