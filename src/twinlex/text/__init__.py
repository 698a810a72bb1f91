"""How text is cut into terms, the same for the corpus, the glossary and every query."""

from twinlex.text.rules import TextRules

__all__ = ["TextRules"]
